// MLIR's folds and canonical forms of floats in `arith`.
#ifndef SPIRULE_RULES_CANONICAL_FLOATS
#define SPIRULE_RULES_CANONICAL_FLOATS
include "rules/canonical/Integers.td"

// For these, rounding a double's sum, product or quotient once more gives the right result.
defvar foldedFloat = (Or F16, BF16Type, F32, F64);

def IsNaN : Fn<[Float], Bool, (ins $x), [(Not (FloatAtMost $x, $x))]>;
// `(FloatPattern $bits)` matches a float constant, or a vector of one, by its bits as a double.
def FloatPattern : Fn<[Value], Int, (ins (And arith_constant, (ConstFloat $x))), [
  (FloatBits F64, $x)]>, View;
def FloatLanes : Fn<[Value], ListOf<Float>, (ins (And:$c arith_constant, (Typed $type))), [
  (Is (ScalarOf $type), foldedFloat:$scalar),
  (Map (Each:$bits (ConstantLanes $c)), (FloatFromBits $scalar, $bits))]>, View;
// The constant of an op's type. A NaN is left to the device, which chooses its bits.
def FloatsLike : Builder<[Value, ListOf<Float>], Value, (ins (Typed $type), $lanes), [
  (Is (ScalarOf $type), foldedFloat:$scalar), (Unless (Any (Each:$x $lanes), (IsNaN $x))),
  (arith_constant (value (LiteralOfLanes $type,
                                         (Map (Each:$x $lanes), (FloatBits $scalar, $x)))))]>;

// Of two zeros, the negative one is less.
def IsLesserFloat : Fn<[Float, Float], Bool, (ins $x, $y), [
  (Or (FloatLess $x, $y),
      (And (FloatAtMost $x, $y), (Less (FloatBits F64, $x), (FloatBits F64, $y))))]>;

// A predicate is a set of outcomes: 1 for equal, 2 for greater, 4 for less and 8 for unordered.
def NumbersCompare : Fn<[CmpFPredicate, Float, Float], Bool, (ins $p, $x, $y), [
  (At:$outcomes (List 0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 13, 14, 8, 15), (Cast Int, $p)),
  (Has $outcomes, (Cond (FloatLess $x, $y), 4,
                        (Cond (FloatLess $y, $x), 2, (Cond (FloatAtMost $x, $y), 1, 8))))]>;

class FoldFloats<Op op, list<dag> lane>
    : Rule<(op:$op (FloatLanes $xs), (FloatLanes $ys), OtherAttrs), [
  (FloatsLike $op, !con((Map (Each:$x $xs), (Each:$y $ys)), !dag(Map, lane, ?)))]>;
defvar bothAreNumbers = (Unless (IsNaN $x), (IsNaN $y));
class KeepsFloat<Op op, int pattern> : Rule<(op $x, (FloatPattern pattern), OtherAttrs), [
  (Use $x)]>;
defvar signBit = !shl(1, 63);
defvar oneBits = 0x3FF0000000000000;
defvar infinityBits = 0x7FF0000000000000;

let group = Folds in {

foreach name = ["Add", "Sub", "Mul", "Div"] in
  def FoldFloat # name : FoldFloats<!cast<Op>("arith_" # !tolower(name) # "f"),
                                    [(!cast<Prim>("Float" # name) $x, $y)]>;
foreach op = [arith_maximumf, arith_maxnumf] in
  def Fold_ # op : FoldFloats<op, [bothAreNumbers, (Cond (IsLesserFloat $x, $y), $y, $x)]>;
foreach op = [arith_minimumf, arith_minnumf] in
  def Fold_ # op : FoldFloats<op, [bothAreNumbers, (Cond (IsLesserFloat $x, $y), $x, $y)]>;
def FoldNegF : Rule<(arith_negf:$op (FloatLanes $xs), OtherAttrs), [
  (FloatsLike $op, (Map (Each:$x $xs), (FloatNeg $x)))]>;
def FoldCmpF
    : Rule<(arith_cmpf:$op (FloatLanes $xs), (FloatLanes $ys), (cmpf_predicate $p), OtherAttrs), [
  (arith_constant (value (LiteralOfLanes (TypeOf $op),
    (Map (Each:$x $xs), (Each:$y $ys), (Cast Int, (NumbersCompare $p, $x, $y))))))]>;

def FoldExtF : Rule<(arith_extf:$op (FloatLanes $xs), OtherAttrs), [(FloatsLike $op, $xs)]>;
def FoldExactTruncF : Rule<(arith_truncf:$op (FloatLanes $xs), OtherAttrs), [
  (ScalarOf:$scalar (TypeOf $op)),
  (If (All (Each:$x $xs), (Eq (FloatBits F64, (FloatFromBits $scalar, (FloatBits $scalar, $x))),
                              (FloatBits F64, $x)))),
  (FloatsLike $op, $xs)]>;
foreach pair = [["sitofp", "Signed"], ["uitofp", "Unsigned"]] in
  def Fold_ # pair[0] : Rule<(!cast<Op>("arith_" # pair[0]):$op arith_constant:$c), [
    (BitWidth:$bits (TypeOf $c)), (If (AtMost $bits, 53)),
    (FloatsLike $op, (Map (Each:$n (ConstantLanes $c)),
                          (FloatOfInt (!cast<Prim>(pair[1]) $n, $bits))))]>;
foreach pair = [["fptosi", "Signed"], ["fptoui", "Unsigned"]] in
  def Fold_ # pair[0] : Rule<(!cast<Op>("arith_" # pair[0]):$op (FloatLanes $xs)), [
    (BitWidth:$bits (TypeOf $op)), (Map:$lanes (Each:$x $xs), (IntOfFloat $x)),
    (If (Less $bits, 64), (All (Each:$n $lanes), (Eq (!cast<Prim>(pair[1]) $n, $bits), $n))),
    (arith_constant (value (LiteralOfLanes (TypeOf $op), (HeldAs $bits, $lanes))))]>;

def AddNegativeZero : KeepsFloat<arith_addf, signBit>;
def SubtractPositiveZero : KeepsFloat<arith_subf, 0>;
def MultiplyByFloatOne : KeepsFloat<arith_mulf, oneBits>;
def DivideByFloatOne : KeepsFloat<arith_divf, oneBits>;
def MaximumOfLeast : KeepsFloat<arith_maximumf, !or(signBit, infinityBits)>;
def MinimumOfGreatest : KeepsFloat<arith_minimumf, infinityBits>;
foreach op = [arith_maximumf, arith_minimumf, arith_maxnumf, arith_minnumf] in
  def Itself_ # op : Rule<(op $x, $x, OtherAttrs), [(Use $x)]>;
foreach op = [arith_maxnumf, arith_minnumf] in
  def PastNaN_ # op : Rule<(op $x, (And arith_constant, (ConstFloat $y)), OtherAttrs), [
    (If (IsNaN $y)), (Use $x)]>;
def MultiplyByFloatZero
    : Rule<(arith_mulf ?, (FloatPattern:$zero (Or 0, signBit)), (fastmath $flags)), [
  (If (Has $flags, FastMathFlags_nnan), (Has $flags, FastMathFlags_nsz)), (Use $zero)]>;

def NegateFloatTwice : Rule<(arith_negf (arith_negf $x), OtherAttrs), [(Use $x)]>;
def TruncateExtendedFloat : Rule<(arith_truncf:$op (arith_extf (Typed:$x $type)), OtherAttrs), [
  (If (Eq (TypeOf $op), $type), (Matches (ScalarOf $type), (Or F16, BF16Type, F32)),
      (Matches (ScalarOf (TypeOf (At (OperandsOf $op), 0))), (Or F32, F64))),
  (Use $x)]>;

} // group = Folds

let group = Canonical in
foreach op = [arith_mulf, arith_divf] in
  def BothNegated_ # op : Rule<(op (arith_negf $x), (arith_negf $y), (fastmath $flags)), [
    (op $x, $y, (fastmath $flags))]>;

#endif
