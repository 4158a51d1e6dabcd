// Integer and boolean arithmetic, and comparisons.
#ifndef SPIRULE_RULES_ARITH_INTEGERS
#define SPIRULE_RULES_ARITH_INTEGERS
include "rules/types/Bits.td"

// The first operand of an op, `$a`, by how it is held.
defvar boolA = (Typed:$a (Held Holding_Bool));
defvar nativeA = (Typed:$a (Held Holding_Native));
defvar widenedA = (Typed:$a (Held Holding_Widened));
// Where the upper bits of what holds it do not matter.
defvar numericA = (Typed:$a (Held (Or Holding_Native, Holding_Widened)));

// An emulated source integer, extended, as a source value of its `Container`.
def WideSigned : Builder<[Value], Value, (ins (Typed:$v $type)), [
  (Lift (Container $type), (SignExtended $v))]>;
def WideUnsigned : Builder<[Value], Value, (ins (Typed:$v $type)), [
  (Lift (Container $type), (ZeroExtended $v))]>;

// Whether the target has NoSignedWrap and NoUnsignedWrap.
def HasWrapDecorations : Fn<[], Bool, (ins), [
  (Meets (EnumerantNeeds (Decoration Decoration_NoSignedWrap)))]>, Cached;

// The magnitude of a converted integer, to be read as unsigned.
def Magnitude : Builder<[Value], Value>;
def MagnitudeCL : Rule<(Magnitude $v), [(spirv_CL_s_abs $v)]>;
def MagnitudeGL : Rule<(Magnitude $v), [(spirv_GL_SAbs $v)], [MagnitudeCL]>;

// The quotient toward zero takes one step if it is inexact and lies on the wrong side. Nothing here
// overflows where the op is defined.
class StepQuotient<Op from, dag signsAgree, Op step, dag first = nativeA>
    : Rule<(from first, $b), [
  (arith_divsi:$quotient $a, $b),
  (arith_andi:$steps (arith_cmpi (arith_muli $quotient, $b), $a, cmpNe),
                     (arith_cmpi (arith_xori $a, $b), 0, signsAgree)),
  (arith_select $steps, (step $quotient, 1), $quotient)]>;

let group = ArithToSPIRV in {

//===- Ops that wrap --------------------------------------------------------------------------===//

// A promise that an i8 does not overflow says nothing of the i32 that holds it, so only an integer
// that is held as itself keeps its flags.
multiclass Wrapping<Op from, Op to, dag first = numericA> {
  def "" : Rule<(from first, $b, (overflowFlags ?)), [(to $a, $b)]>;
  def NoWrap : Rule<(from nativeA, $b, (overflowFlags (Not:$flags IntegerOverflowFlags_none))), [
    (If (HasWrapDecorations)),
    (to $a, $b, (no_signed_wrap (Has $flags, IntegerOverflowFlags_nsw)),
                (no_unsigned_wrap (Has $flags, IntegerOverflowFlags_nuw)))], [!cast<Rule>(NAME)]>;
}
defm LowerAddI : Wrapping<arith_addi, spirv_IAdd>;
defm LowerSubI : Wrapping<arith_subi, spirv_ISub>;
defm LowerMulI : Wrapping<arith_muli, spirv_IMul>;
defm LowerShlI : Wrapping<arith_shli, spirv_ShiftLeftLogical, nativeA>;
def WidenShlI : Rule<(arith_shli widenedA, $b, (overflowFlags ?)), [
  (spirv_ShiftLeftLogical $a, (ZeroExtended $b))]>;

def LowerAndI : Rule<(arith_andi numericA, $b), [(spirv_BitwiseAnd $a, $b)]>;
def LowerOrI : Rule<(arith_ori numericA, $b), [(spirv_BitwiseOr $a, $b)]>;
def LowerXorI : Rule<(arith_xori numericA, $b), [(spirv_BitwiseXor $a, $b)]>;

//===- Ops that read every bit ----------------------------------------------------------------===//

// `exact` only adds poison, so it may go.
class LowerExact<Op from, Op to> : Rule<(from nativeA, $b, (isExact ?)), [(to $a, $b)]>;
def LowerDivSI : LowerExact<arith_divsi, spirv_SDiv>;
def LowerDivUI : LowerExact<arith_divui, spirv_UDiv>;
def LowerShrSI : LowerExact<arith_shrsi, spirv_ShiftRightArithmetic>;
def LowerShrUI : LowerExact<arith_shrui, spirv_ShiftRightLogical>;
def LowerRemUI : Rule<(arith_remui nativeA, $b), [(spirv_UMod $a, $b)]>;

multiclass InEitherSet<Op from, Op shader, Op kernel> {
  def CL : Rule<(from nativeA, $b), [(kernel $a, $b)]>;
  def GL : Rule<(from nativeA, $b), [(shader $a, $b)], [!cast<Rule>(NAME # "CL")]>;
}
defm LowerMaxSI : InEitherSet<arith_maxsi, spirv_GL_SMax, spirv_CL_s_max>;
defm LowerMinSI : InEitherSet<arith_minsi, spirv_GL_SMin, spirv_CL_s_min>;
defm LowerMaxUI : InEitherSet<arith_maxui, spirv_GL_UMax, spirv_CL_u_max>;
defm LowerMinUI : InEitherSet<arith_minui, spirv_GL_UMin, spirv_CL_u_min>;

// Vulkan leaves OpSRem undefined for a negative operand.
def LowerRemSI : Rule<(arith_remsi nativeA, $b), [
  (spirv_UMod:$size (Magnitude (Lowered $a)), (Magnitude (Lowered $b))),
  (spirv_Select (spirv_SLessThan $a, 0), (spirv_SNegate $size), $size)]>;

def ExpandCeilDivSI : StepQuotient<arith_ceildivsi, cmpSge, arith_addi>;
def ExpandFloorDivSI : StepQuotient<arith_floordivsi, cmpSlt, arith_subi>;
def ExpandCeilDivUI : Rule<(arith_ceildivui nativeA, $b), [
  (Convert:$type (TypeOf $a)),
  (SpirvInt:$zero $type, 0), (SpirvInt:$one $type, 1),
  (spirv_IAdd:$quotient (spirv_UDiv (spirv_ISub $a, $one), $b), $one),
  (spirv_Select (spirv_IEqual $a, $zero), $zero, $quotient)]>;

// An emulated integer takes the same op on its extended operands.
class Widen<Op op, Fn first, Fn second = first> : Rule<(op widenedA, $b, OtherAttrs), [
  (Lowered (op (first $a), (second $b)))]>;
def WidenDivSI : Widen<arith_divsi, WideSigned>;
def WidenCeilDivSI : Widen<arith_ceildivsi, WideSigned>;
def WidenFloorDivSI : Widen<arith_floordivsi, WideSigned>;
def WidenRemSI : Widen<arith_remsi, WideSigned>;
def WidenMaxSI : Widen<arith_maxsi, WideSigned>;
def WidenMinSI : Widen<arith_minsi, WideSigned>;
def WidenShrSI : Widen<arith_shrsi, WideSigned, WideUnsigned>;
def WidenDivUI : Widen<arith_divui, WideUnsigned>;
def WidenCeilDivUI : Widen<arith_ceildivui, WideUnsigned>;
def WidenRemUI : Widen<arith_remui, WideUnsigned>;
def WidenMaxUI : Widen<arith_maxui, WideUnsigned>;
def WidenMinUI : Widen<arith_minui, WideUnsigned>;
def WidenShrUI : Widen<arith_shrui, WideUnsigned>;

//===- Booleans -------------------------------------------------------------------------------===//

// As a signed number, true is -1.
class OnBools<Op from, Op to> : Rule<(from boolA, $b, OtherAttrs), [(to $a, $b)]>;
def BoolAndI : OnBools<arith_andi, spirv_LogicalAnd>;
def BoolMulI : OnBools<arith_muli, spirv_LogicalAnd>;
def BoolMinUI : OnBools<arith_minui, spirv_LogicalAnd>;
def BoolMaxSI : OnBools<arith_maxsi, spirv_LogicalAnd>;
def BoolOrI : OnBools<arith_ori, spirv_LogicalOr>;
def BoolMaxUI : OnBools<arith_maxui, spirv_LogicalOr>;
def BoolMinSI : OnBools<arith_minsi, spirv_LogicalOr>;
def BoolXorI : OnBools<arith_xori, spirv_LogicalNotEqual>;
def BoolAddI : OnBools<arith_addi, spirv_LogicalNotEqual>;
def BoolSubI : OnBools<arith_subi, spirv_LogicalNotEqual>;

// The only divisor is true, and the only shift is by false.
class KeepBool<Op from> : Rule<(from boolA, ?, OtherAttrs), [(Lowered $a)]>;
def BoolDivSI : KeepBool<arith_divsi>;
def BoolDivUI : KeepBool<arith_divui>;
def BoolCeilDivSI : KeepBool<arith_ceildivsi>;
def BoolCeilDivUI : KeepBool<arith_ceildivui>;
def BoolFloorDivSI : KeepBool<arith_floordivsi>;
def BoolShlI : KeepBool<arith_shli>;
def BoolShrSI : KeepBool<arith_shrsi>;
def BoolShrUI : KeepBool<arith_shrui>;
defvar falseLikeA = (SpirvInt (Convert (TypeOf $a)), 0);
def BoolRemSI : Rule<(arith_remsi boolA, ?), [falseLikeA]>;
def BoolRemUI : Rule<(arith_remui boolA, ?), [falseLikeA]>;

//===- Two results ----------------------------------------------------------------------------===//

def LowerAddUIExtended : Rule<(arith_addui_extended nativeA, $b), [
  (spirv_IAddCarry:$pair $a, $b),
  (spirv_CompositeExtract:$sum $pair, (spirv_indices (List 0))),
  (List $sum, (spirv_IEqual (spirv_CompositeExtract $pair, (spirv_indices (List 1))), 1))]>;
def WidenAddUIExtended : Rule<(arith_addui_extended widenedA, $b), [
  (BitWidth:$bits (TypeOf $a)),
  (spirv_IAdd:$sum (ZeroExtended $a), (ZeroExtended $b)),
  (List $sum, (spirv_UGreaterThan $sum, (LowMask $bits)))]>;
def BoolAddUIExtended : Rule<(arith_addui_extended boolA, $b), [
  (List (spirv_LogicalNotEqual $a, $b), (spirv_LogicalAnd $a, $b))]>;

multiclass WideProduct<Op from, Op to, Fn wide> {
  defvar fitsTwice = (AtMost (Mul 2, (BitWidth (TypeOf $a))), (BitWidth (Convert (TypeOf $a))));
  def Lower # NAME : Rule<(from nativeA, $b), [
    (to:$pair $a, $b),
    (List (spirv_CompositeExtract $pair, (spirv_indices (List 0))),
          (spirv_CompositeExtract $pair, (spirv_indices (List 1))))]>;
  def Widen # NAME : Rule<(from widenedA, $b), [
    (If fitsTwice), (BitWidth:$bits (TypeOf $a)),
    (spirv_IMul:$product (wide $a), (wide $b)),
    (List $product, (spirv_ShiftRightLogical $product, $bits))]>;
  def Widen # NAME # AcrossWords : Rule<(from widenedA, $b), [
    (Unless fitsTwice), (BitWidth:$bits (TypeOf $a)), (SpareBits:$spare (Lowered $a), $bits),
    (to:$pair (wide $a), (wide $b)),
    (spirv_CompositeExtract:$low $pair, (spirv_indices (List 0))),
    (spirv_CompositeExtract:$high $pair, (spirv_indices (List 1))),
    (List $low, (spirv_BitwiseOr (spirv_ShiftRightLogical $low, $bits),
                                 (spirv_ShiftLeftLogical $high, $spare)))]>;
  def Bool # NAME : Rule<(from boolA, $b), [(List (spirv_LogicalAnd $a, $b), falseLikeA)]>;
}
defm MulSIExtended : WideProduct<arith_mulsi_extended, spirv_SMulExtended, WideSigned>;
defm MulUIExtended : WideProduct<arith_mului_extended, spirv_UMulExtended, WideUnsigned>;

//===- Comparisons ----------------------------------------------------------------------------===//

class CompareInts<Enumerant predicate, Op to>
    : Rule<(arith_cmpi nativeA, $b, (cmpi_predicate predicate)), [(to $a, $b)]>;
def LowerCmpIEq : CompareInts<CmpIPredicate_eq, spirv_IEqual>;
def LowerCmpINe : CompareInts<CmpIPredicate_ne, spirv_INotEqual>;
def LowerCmpISlt : CompareInts<CmpIPredicate_slt, spirv_SLessThan>;
def LowerCmpISle : CompareInts<CmpIPredicate_sle, spirv_SLessThanEqual>;
def LowerCmpISgt : CompareInts<CmpIPredicate_sgt, spirv_SGreaterThan>;
def LowerCmpISge : CompareInts<CmpIPredicate_sge, spirv_SGreaterThanEqual>;
def LowerCmpIUlt : CompareInts<CmpIPredicate_ult, spirv_ULessThan>;
def LowerCmpIUle : CompareInts<CmpIPredicate_ule, spirv_ULessThanEqual>;
def LowerCmpIUgt : CompareInts<CmpIPredicate_ugt, spirv_UGreaterThan>;
def LowerCmpIUge : CompareInts<CmpIPredicate_uge, spirv_UGreaterThanEqual>;

defvar signedOrder = (Or CmpIPredicate_slt, CmpIPredicate_sle, CmpIPredicate_sgt,
                         CmpIPredicate_sge);

// Sign extension keeps every order, but a mask is cheaper unless both are extended already.
def WidenCmpI : Rule<(arith_cmpi widenedA, $b, (cmpi_predicate $predicate)), [
  (BitWidth:$bits (TypeOf $a)),
  (Cond (Or (Matches $predicate, signedOrder),
            (And (IsSignExtended (Lowered $a), $bits), (IsSignExtended (Lowered $b), $bits))),
        (arith_cmpi (WideSigned $a), (WideSigned $b), (cmpi_predicate $predicate)),
        (arith_cmpi (WideUnsigned $a), (WideUnsigned $b), (cmpi_predicate $predicate)))]>;

def BoolCmpIEq : Rule<(arith_cmpi boolA, $b, cmpEq), [(spirv_LogicalEqual $a, $b)]>;
def BoolCmpINe : Rule<(arith_cmpi boolA, $b, cmpNe), [(spirv_LogicalNotEqual $a, $b)]>;
def BoolCmpIOrder : Rule<(arith_cmpi boolA, $b, (cmpi_predicate $predicate)), [
  (WithScalar:$word (TypeOf $a), I32), (Convert:$type $word),
  (Cond:$truth (Matches $predicate, signedOrder), -1, 1),
  (arith_cmpi (Lift $word, (ChooseInt $a, $type, $truth)),
              (Lift $word, (ChooseInt $b, $type, $truth)),
              (cmpi_predicate $predicate))]>;

} // group = ArithToSPIRV

#endif
