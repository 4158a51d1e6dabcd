// Float arithmetic and comparisons, and every Elementwise op on an emulated float.
#ifndef SPIRULE_RULES_ARITH_FLOATS
#define SPIRULE_RULES_ARITH_FLOATS
include "rules/arith/Casts.td"

// Whether an op with these flags must not be fused with, or moved across, its neighbours. A shader
// compiler does both unless it is told not to.
def ForbidsContraction : Fn<[FastMathFlags], Bool, (ins $flags), [
  (And WholeProgram, (Not (IsKernelTarget)), (Not (Has $flags, FastMathFlags_contract)))]>, Cached;

// Whether the extended instructions for minimum and maximum serve an op that puts -0 below +0.
// GLSL.std.450 promises that order, but only to a module that asks to keep signed zeros.
def ZerosAreOrdered : Fn<[FastMathFlags], Bool, (ins $flags), [
  (Or (Has $flags, FastMathFlags_nsz), (And (Not WholeProgram), (Not (IsKernelTarget))))]>;

// The lesser and the greater of two floats that are not NaN.
def LesserFloat : Builder<[Value, Value], Value>;
def LesserFloatCL : Rule<(LesserFloat $a, $b), [(spirv_CL_fmin $a, $b)]>;
def LesserFloatGL : Rule<(LesserFloat $a, $b), [(spirv_GL_FMin $a, $b)], [LesserFloatCL]>;
def GreaterFloat : Builder<[Value, Value], Value>;
def GreaterFloatCL : Rule<(GreaterFloat $a, $b), [(spirv_CL_fmax $a, $b)]>;
def GreaterFloatGL : Rule<(GreaterFloat $a, $b), [(spirv_GL_FMax $a, $b)], [GreaterFloatCL]>;

defvar assumesNoNaN = (Has $flags, FastMathFlags_nnan);

let group = ArithToSPIRV in {

//===- Arithmetic -----------------------------------------------------------------------------===//

// These are exact, so the f32 that holds an f16 needs no rounding.
def LowerNegF : Rule<(arith_negf numericA, (fastmath ?)), [(spirv_FNegate $a)]>;
def LowerRemF : Rule<(arith_remf nativeA, $b, (fastmath ?)), [(spirv_FRem $a, $b)]>;

multiclass Rounding<Op from, Op to> {
  def "" : Rule<(from nativeA, $b, (fastmath $flags)), [
    (Unless (ForbidsContraction $flags)), (to $a, $b)]>;
  def Alone : Rule<(from nativeA, $b, (fastmath $flags)), [
    (If (ForbidsContraction $flags)), (to $a, $b, (no_contraction true))]>;
}
defm LowerAddF : Rounding<arith_addf, spirv_FAdd>;
defm LowerSubF : Rounding<arith_subf, spirv_FSub>;
defm LowerMulF : Rounding<arith_mulf, spirv_FMul>;
defm LowerDivF : Rounding<arith_divf, spirv_FDiv>;

//===- Minimum and maximum --------------------------------------------------------------------===//

// A NaN operand is the result, and -0 is below +0.
multiclass PropagatingNaN<Op from, Fn extreme, Op beats, dag winningZero> {
  def "" : Rule<(from numericA, $b, (fastmath $flags)), [
    (If (ZerosAreOrdered $flags)),
    (extreme:$best $a, $b),
    (Cond assumesNoNaN, $best, (Do
      (spirv_IsNan:$aIsNaN $a), (spirv_IsNan:$bIsNaN $b),
      (spirv_Select $bIsNaN, $b, (spirv_Select $aIsNaN, $a, $best))))]>;
  // Converting to f32 keeps the sign of a zero, and needs no integer of another width.
  def ByComparing : Rule<(from numericA, $b, (fastmath $flags)), [
    (Unless (ZerosAreOrdered $flags)),
    (arith_cmpi:$winsTie (WordOfFloat (AsFloat $b, F32)), 0, winningZero),
    (spirv_Select:$wins (spirv_FOrdEqual $a, $b), $winsTie, (beats $b, $a)),
    (spirv_Select (Cond assumesNoNaN, $wins, (spirv_LogicalOr $wins, (spirv_IsNan $b))), $b, $a)]>;
}
defm LowerMinimumF : PropagatingNaN<arith_minimumf, LesserFloat, spirv_FOrdLessThan, cmpSlt>;
defm LowerMaximumF : PropagatingNaN<arith_maximumf, GreaterFloat, spirv_FOrdGreaterThan, cmpSge>;

// A NaN operand gives the other, as OpenCL's instructions do by themselves.
class IgnoringNaN<Op from, Fn extreme> : Rule<(from numericA, $b, (fastmath $flags)), [
  (extreme:$best $a, $b),
  (Cond (Or assumesNoNaN, (IsKernelTarget)), $best, (Do
    (spirv_IsNan:$aIsNaN $a), (spirv_IsNan:$bIsNaN $b),
    (spirv_Select $bIsNaN, $a, (spirv_Select $aIsNaN, $b, $best))))]>;
def LowerMinNumF : IgnoringNaN<arith_minnumf, LesserFloat>;
def LowerMaxNumF : IgnoringNaN<arith_maxnumf, GreaterFloat>;

//===- Comparisons ----------------------------------------------------------------------------===//

class CompareFloats<Enumerant predicate, Op to>
    : Rule<(arith_cmpf numericA, $b, (cmpf_predicate predicate), (fastmath ?)), [(to $a, $b)]>;
def LowerCmpFOeq : CompareFloats<CmpFPredicate_oeq, spirv_FOrdEqual>;
def LowerCmpFOgt : CompareFloats<CmpFPredicate_ogt, spirv_FOrdGreaterThan>;
def LowerCmpFOge : CompareFloats<CmpFPredicate_oge, spirv_FOrdGreaterThanEqual>;
def LowerCmpFOlt : CompareFloats<CmpFPredicate_olt, spirv_FOrdLessThan>;
def LowerCmpFOle : CompareFloats<CmpFPredicate_ole, spirv_FOrdLessThanEqual>;
def LowerCmpFOne : CompareFloats<CmpFPredicate_one, spirv_FOrdNotEqual>;
def LowerCmpFUeq : CompareFloats<CmpFPredicate_ueq, spirv_FUnordEqual>;
def LowerCmpFUgt : CompareFloats<CmpFPredicate_ugt, spirv_FUnordGreaterThan>;
def LowerCmpFUge : CompareFloats<CmpFPredicate_uge, spirv_FUnordGreaterThanEqual>;
def LowerCmpFUlt : CompareFloats<CmpFPredicate_ult, spirv_FUnordLessThan>;
def LowerCmpFUle : CompareFloats<CmpFPredicate_ule, spirv_FUnordLessThanEqual>;
def LowerCmpFUne : CompareFloats<CmpFPredicate_une, spirv_FUnordNotEqual>;

defvar truthType = (Convert (WithScalar (TypeOf $a), I1));
defvar eitherIsNaN = (spirv_LogicalOr (spirv_IsNan $a), (spirv_IsNan $b));

class CompareNothing<Enumerant predicate, int truth>
    : Rule<(arith_cmpf numericA, ?, (cmpf_predicate predicate), (fastmath ?)),
           [(SpirvInt truthType, truth)]>;
def LowerCmpFFalse : CompareNothing<CmpFPredicate_false, 0>;
def LowerCmpFTrue : CompareNothing<CmpFPredicate_true, 1>;

class CompareOrderedness<Enumerant predicate, int withoutNaN, Op kernel, dag otherwise>
    : Rule<(arith_cmpf numericA, $b, (cmpf_predicate predicate), (fastmath $flags)), [
  (Cond (And assumesNoNaN, (Or WholeProgram, (Not (IsKernelTarget)))),
        (SpirvInt truthType, withoutNaN),
        (Cond (IsKernelTarget), (kernel $a, $b), otherwise))]>;
def LowerCmpFOrd
    : CompareOrderedness<CmpFPredicate_ord, 1, spirv_Ordered, (spirv_LogicalNot eitherIsNaN)>;
def LowerCmpFUno : CompareOrderedness<CmpFPredicate_uno, 0, spirv_Unordered, eitherIsNaN>;

} // group = ArithToSPIRV

//===- Emulated floats ------------------------------------------------------------------------===//

// Whether this is a float type that the target lacks, or a vector of one that need not be split.
def IsEmulatedFloat : Fn<[Type], Bool, (ins $type), [
  (And (FloatLike $type), (Succeeds (Held $type)), (Emulated $type))]>, Cached;

// An f32 has more than twice the precision of any emulated float, so for the basic operations
// rounding its result again gives what rounding once would.
class InF32<dag whichOps> : Rule<(Elementwise:$op $operands), [
  whichOps,
  (Is (ResultsOf $op), (List (Typed $type))),
  (If (Or (IsEmulatedFloat $type), (Any (Each:$x $operands), (IsEmulatedFloat (TypeOf $x))))),
  (Map:$wide (Each:$x $operands), (Cond (IsEmulatedFloat (TypeOf $x)), (AsFloat $x, F32), $x)),
  (Cond (IsEmulatedFloat $type),
        (As $type, (arith_truncf (Rebuild $op, (List (WithScalar $type, F32)), $wide))),
        (Rebuild $op, (List $type), $wide))]>;

// The arith ops that compute on floats, and those that only convert or move them.
defvar computes = (Or arith_negf, arith_addf, arith_subf, arith_mulf, arith_divf, arith_remf,
                      arith_minimumf, arith_maximumf, arith_minnumf, arith_maxnumf, arith_cmpf,
                      arith_sitofp, arith_uitofp, arith_fptosi, arith_fptoui);
defvar converts = (Or arith_extf, arith_truncf, arith_bitcast, arith_select, arith_scaling_extf,
                      arith_scaling_truncf);

let group = ArithToSPIRV in
def ComputeArithInF32 : InF32<(Is (NameOf $op), computes)>;
let group = EmulateFloats in
def ComputeInF32 : InF32<(Is (NameOf $op), (And (Not computes), (Not converts)))>;

#endif
