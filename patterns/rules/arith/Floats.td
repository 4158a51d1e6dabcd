// Float arithmetic and comparisons.
#ifndef SPIRULE_RULES_ARITH_FLOATS
#define SPIRULE_RULES_ARITH_FLOATS
include "rules/arith/Remainders.td"
include "rules/math/Fma.td"

// The encoding of a number's magnitude as an f64, which orders as the magnitude does.
def SizeKey : Fn<[Float], Int, (ins $x), [(BitAnd (FloatBits F64, $x), (LowMask 63))]>;

// Whether a source float is known to be small enough for OpFDiv to divide by.
def IsModest : Fn<[Value], Bool, (ins ?), [(Use false)]>;
def ModestConstant : Rule<(IsModest (And:$y arith_constant, (ConstFloat $number))), [
  (AtMost (SizeKey $number), (SizeKey (PowerOfTwo (Sub (TopExponent $y), 1))))]>;
def ModestExtension : Rule<(IsModest (arith_extf:$y (Typed $from))), [
  (And (SingleOrDouble (TypeOf $y)), (Not (Matches (ScalarOf $from), (Or BF16Type, scaleType))))]>;
def ModestResult : Rule<(IsModest (Or:$y arith_sitofp, arith_uitofp, math_sqrt)), [
  (SingleOrDouble (TypeOf $y))], [ModestConstant, ModestExtension]>;

// The lesser and the greater of two floats that are not NaN.
def LesserFloat : Builder<[Value, Value], Value>;
def LesserFloatCL : Rule<(LesserFloat $a, $b), [(spirv_CL_fmin $a, $b)]>;
def LesserFloatGL : Rule<(LesserFloat $a, $b), [(spirv_GL_FMin $a, $b)], [LesserFloatCL]>;
def GreaterFloat : Builder<[Value, Value], Value>;
def GreaterFloatCL : Rule<(GreaterFloat $a, $b), [(spirv_CL_fmax $a, $b)]>;
def GreaterFloatGL : Rule<(GreaterFloat $a, $b), [(spirv_GL_FMax $a, $b)], [GreaterFloatCL]>;

//===- Arithmetic -----------------------------------------------------------------------------===//

defvar asArithmetic = (MoreAttrs (ArithmeticMarks $flags));

let group = ArithToSPIRV in {

// It is exact, so the f32 that holds an f16 needs no rounding.
def LowerNegF : Rule<(arith_negf numericA, (fastmath ?)), [(spirv_FNegate $a)]>;

class Rounding<Op from, Op to>
    : Rule<(from nativeA, $b, (fastmath $flags)), [(to $a, $b, asArithmetic)]>;
def LowerAddF : Rounding<arith_addf, spirv_FAdd>;
def LowerSubF : Rounding<arith_subf, spirv_FSub>;
def LowerMulF : Rounding<arith_mulf, spirv_FMul>;

defvar dividesAtOnce = (Or (Not (HasLooseFloats)), (Has $flags, FastMathFlags_arcp), mayApproximate,
                           (IsModest $b));
def LowerDivF : Rule<(arith_divf nativeA, $b, (fastmath $flags)), [
  (If dividesAtOnce), (spirv_FDiv $a, $b, asArithmetic)]>;
def ScaleDivF : Rule<(arith_divf nativeA, $b, (fastmath $flags)), [
  (Unless dividesAtOnce), (Quotient (Lowered $a), (Lowered $b))]>;

}

// `contract` on both lets a product and a sum be one instruction. It lets nothing regroup.
defvar fusedProduct = (arith_mulf numericA, $b, (fastmath $inner));
class Fusing<dag sum, dag factor, dag term, list<Rule> over> : Rule<sum, [
  (If (Has $inner, FastMathFlags_contract), (Has $outer, FastMathFlags_contract)),
  (MultiplyAdd factor, $b, term, (CommonFlags $inner, $outer))], over>;

let group = CompileOnly in {
  def FuseFirstTerm : Fusing<(arith_addf fusedProduct, $c, (fastmath $outer)), (Use $a), (Use $c),
                             [LowerAddF]>;
  def FuseSecondTerm : Fusing<(arith_addf $c, fusedProduct, (fastmath $outer)), (Use $a), (Use $c),
                              [LowerAddF, FuseFirstTerm]>;
  def FuseMinuend : Fusing<(arith_subf fusedProduct, $c, (fastmath $outer)), (Use $a),
                           (arith_negf $c), [LowerSubF]>;
  def FuseSubtrahend : Fusing<(arith_subf $c, fusedProduct, (fastmath $outer)), (arith_negf $a),
                              (Use $c), [LowerSubF, FuseMinuend]>;
}

//===- Minimum and maximum --------------------------------------------------------------------===//

// A NaN operand is the result, and -0 is below +0. No instruction promises either.
multiclass PropagatingNaN<Op from, Fn extreme, Op beats, Op beatsOrNaN, dag winningZero,
                          int losingZero> {
  defvar ignoresZeros = (Has $flags, FastMathFlags_nsz);
  let group = ArithToSPIRV in {
    def "" : Rule<(from numericA, $b, (fastmath $flags)), [
      (If ignoresZeros),
      (extreme:$best $a, $b),
      (Cond assumesNoNaN, $best, (Do
        (spirv_IsNan:$aIsNaN $a), (spirv_IsNan:$bIsNaN $b),
        (spirv_Select $bIsNaN, $b, (spirv_Select $aIsNaN, $a, $best))))]>;
    // Converting to f32 keeps the sign of a zero, and needs no integer of another width.
    def ByComparing : Rule<(from numericA, $b, (fastmath $flags)), [
      (Unless ignoresZeros),
      (FlaggedAs:$single $b, F32, (Without $flags, FastMathFlags_ninf)),
      (arith_cmpi:$winsTie (WordOfFloat $single), 0, winningZero),
      (spirv_Select:$wins (spirv_FOrdEqual $a, $b), $winsTie, (beats $b, $a)),
      (spirv_Select (Cond assumesNoNaN, $wins, (spirv_LogicalOr $wins, (spirv_IsNan $b))), $b,
                    $a)]>;
    // A bound that wins every tie takes one comparison.
    def WithBound : Rule<(from numericA, (And:$b arith_constant, (ConstFloat $bound)),
                               (fastmath $flags)), [
      (Unless (And ignoresZeros, assumesNoNaN), (Eq (FloatBits F64, $bound), losingZero)),
      (If (AtMost (SizeKey $bound), (SizeKey Inf))),
      (spirv_Select (beatsOrNaN $a, $b), $a, $b)],
      [!cast<Rule>(NAME), !cast<Rule>(NAME # "ByComparing")]>;
  }
}
defm LowerMinimumF : PropagatingNaN<arith_minimumf, LesserFloat, spirv_FOrdLessThan,
                                    spirv_FUnordLessThan, cmpSlt, 0>;
defm LowerMaximumF : PropagatingNaN<arith_maximumf, GreaterFloat, spirv_FOrdGreaterThan,
                                    spirv_FUnordGreaterThan, cmpSge, !shl(1, 63)>;

// A NaN operand gives the other, as OpenCL's instructions do by themselves.
multiclass IgnoringNaN<Op from, Fn extreme, Op instruction> {
  let group = ArithToSPIRV in
  def "" : Rule<(from numericA, $b, (fastmath $flags)), [
    (extreme:$best $a, $b),
    (Cond (Or assumesNoNaN, (IsKernelTarget)), $best, (Do
      (spirv_IsNan:$aIsNaN $a), (spirv_IsNan:$bIsNaN $b),
      (spirv_Select $bIsNaN, $a, (spirv_Select $aIsNaN, $b, $best))))]>;
  let group = CompileOnly in
  def AtOnce : Rule<(from numericA, $b, (fastmath $flags)), [
    (Unless assumesNoNaN, (IsKernelTarget)), (instruction $a, $b, asFlagged)]>;
}
defm LowerMinNumF : IgnoringNaN<arith_minnumf, LesserFloat, spirv_GL_NMin>;
defm LowerMaxNumF : IgnoringNaN<arith_maxnumf, GreaterFloat, spirv_GL_NMax>;

//===- Comparisons ----------------------------------------------------------------------------===//

let group = ArithToSPIRV in {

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
  (Cond assumesNoNaN, (SpirvInt truthType, withoutNaN),
        (Cond (IsKernelTarget), (kernel $a, $b), otherwise))]>;
def LowerCmpFOrd
    : CompareOrderedness<CmpFPredicate_ord, 1, spirv_Ordered, (spirv_LogicalNot eitherIsNaN)>;
def LowerCmpFUno : CompareOrderedness<CmpFPredicate_uno, 0, spirv_Unordered, eitherIsNaN>;

} // group = ArithToSPIRV

#endif
