// What fast-math flags allow, and how a driver is told the rest. docs/numbers.md has the table.
#ifndef SPIRULE_RULES_TYPES_FLOATFLAGS
#define SPIRULE_RULES_TYPES_FLOATFLAGS
include "rules/types/Scalars.td"

def FastMath : Option<BoolKey<"fast-math">, 0,
  "Take an op that cannot have fast-math flags, such as vector.contract, to have them all">;

// The flags of an op that has no attribute for them.
def ImpliedFlags : Fn<[], FastMathFlags, (ins), [
  (Cond FastMath, FastMathFlags_fast, FastMathFlags_none)]>;

// The flags that two ops share.
def CommonFlags : Fn<[FastMathFlags, FastMathFlags], FastMathFlags, (ins $a, $b), [
  (Without $a, (Without $a, $b))]>;

// Tests of `$flags`. `withFlags` hands them on to an op.
defvar withFlags = (fastmath $flags);
defvar assumesNoNaN = (Has $flags, FastMathFlags_nnan);
defvar assumesNoInfinity = (Has $flags, FastMathFlags_ninf);
defvar mayApproximate = (Has $flags, FastMathFlags_afn);
defvar mayFuse = (Has $flags, FastMathFlags_contract);
defvar mayRegroup = (Has $flags, FastMathFlags_reassoc);

// Whether these flags allow all that a shader compiler does unless it is told not to.
def MayRearrange : Fn<[FastMathFlags], Bool, (ins $flags), [(And mayFuse, mayRegroup)]>;

// Whether instructions are as loose as Vulkan lets them be. OpenCL's are not.
def HasLooseFloats : Fn<[], Bool, (ins), [(Offers Capability_Shader)]>, Cached;

// The decorations of a float instruction that comes from an op with these flags.
def Marks : Fn<[FastMathFlags], Attribute, (ins $flags), [
  (Cond (And (HasLooseFloats), (Not (MayRearrange $flags))),
        (WithEntry Absent, "no_contraction", UnitAttr), Absent)]>, Cached;

// The key of an instruction that the flags decide on, and of one that an expansion needs as it is.
defvar asFlagged = (MoreAttrs (Marks $flags));
defvar asWritten = (MoreAttrs (Marks FastMathFlags_none));

// `Marks` for the five arithmetic instructions, on which OpenCL takes the flags themselves.
def ArithmeticMarks : Fn<[FastMathFlags], Attribute, (ins $flags), [
  (Fold:$mode (From:$all FPFastMathMode_None),
              (Each:$flag (List FastMathFlags_nnan, FastMathFlags_ninf, FastMathFlags_nsz,
                                FastMathFlags_arcp)),
              (Each:$bit (List FPFastMathMode_NotNaN, FPFastMathMode_NotInf, FPFastMathMode_NSZ,
                               FPFastMathMode_AllowRecip)),
              (Cond (Has $flags, $flag), (Union $all, $bit), $all)),
  (Cond (Or (Eq $mode, FPFastMathMode_None), (Not (IsKernelTarget))), (Marks $flags),
        (WithEntry Absent, "fp_fast_math_mode",
                   (FPFastMathMode (Cond (Eq $flags, FastMathFlags_fast), FPFastMathMode_Fast,
                                         $mode))))]>, Cached;

#endif
