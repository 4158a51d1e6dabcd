// Float constants that are truncated. Front ends write an f64 even for a target that has none.
#ifndef SPIRULE_RULES_ARITH_CONSTANTS
#define SPIRULE_RULES_ARITH_CONSTANTS
include "passes/ToSPIRV.td"
include "rules/arith/Floats.td"
include "rules/arith/Values.td"
include "rules/vector/Splitting.td"

// The encodings in a FloatAttr or a DenseAttr, as it holds them.
def HeldNumbers : Fn<[Attribute], Ints>;
def HeldInScalar : Rule<(HeldNumbers (FloatAttr ?, $n)), [(List $n)]>;
def HeldInDense : Rule<(HeldNumbers (DenseAttr ?, $numbers)), [(Use $numbers)]>;

// (ConstantOfBits type, encodings) is a source float or vector.
def ConstantOfBits : Builder<[Type, Ints], Value, (ins $type, $bits), [
  (arith_constant (value (Cond (Not (IsVector $type)), (FloatAttr $type, (At $bits, 0)),
                         (Cond (Eq (Length $bits), 1), (DenseAttr $type, $bits),
                               (DenseOf $type, $bits)))))]>;

// The f32 of a number that is rounded toward zero, and whether that loses anything.
def InnerSingle : Fn<[Float], Int, (ins $x), [
  (FloatBits:$near F32, $x),
  (Cond (And (Less (SizeKey $x), (SizeKey (FloatFromBits F32, $near))),
             (Less (SizeKey $x), (SizeKey Inf))), (Sub $near, 1), $near)]>;
def MissesSingle : Fn<[Float], Bool, (ins $x), [
  (And (Less (SizeKey $x), (SizeKey Inf)),
       (Ne (SizeKey $x), (SizeKey (FloatFromBits F32, (InnerSingle $x)))))]>;

// (RoundedSingle x, mode). The last bit of an f64 moves a tie outward, and nothing else past one.
def RoundedSingle : Fn<[Float, RoundingMode], Int, (ins $x, $mode), [
  (InnerSingle:$inner $x), (Less:$isNegative (FloatBits F64, $x), 0),
  (Cond (Not (MissesSingle $x)), $inner,
  (Cond (Eq $mode, RoundingMode_to_nearest_away),
        (FloatBits F32, (FloatFromBits F64, (BitOr (FloatBits F64, $x), 1))),
        (Cond (Eq $mode, (Cond $isNegative, RoundingMode_downward, RoundingMode_upward)),
              (Add $inner, 1), $inner)))]>;

defvar truncatesDouble
    = (arith_truncf:$op (And (arith_constant (value $literal)), (Typed DoubleLike)),
                        (roundingmode $mode), (fastmath ?));
defvar isToEven = (Matches $mode, (Not (Or RoundingMode_to_nearest_away, RoundingMode_downward,
                                           RoundingMode_upward, RoundingMode_toward_zero)));
defvar numbersInLiteral = (Map:$numbers (Each:$bits (HeldNumbers $literal)),
                                        (FloatFromBits F64, $bits));

def ConstantsFirst : Group<[ArithToSPIRV, SplitVectors]> { let joins = [Compile]; }

let group = ConstantsFirst in {

// It has no parts, so any op but those below finds that its type does not convert.
def DeferDouble : Rule<(arith_constant:$op (value (Or (FloatAttr F64, ?),
                                                      (DenseAttr (VectorType ?, F64), ?)))), [
  (Unless (Offers Capability_Float64)), (Pack (TypeOf $op), (List))]>;

// By way of an f32 that is rounded to odd, which rounds as the number itself does.
def TruncateConstantToOdd : Rule<truncatesDouble, [
  (Unless (Eq (ScalarOf (TypeOf $op)), F32)), numbersInLiteral,
  (Map:$sticky (Each:$x $numbers), (BitOr (InnerSingle $x), (Cast Int, (MissesSingle $x)))),
  (arith_truncf (ConstantOfBits (WithScalar (TypeOf $op), F32), $sticky), (roundingmode $mode))]>;

def TruncateConstantByMode : Rule<truncatesDouble, [
  (If (Eq (ScalarOf (TypeOf $op)), F32), (Not isToEven)), numbersInLiteral,
  (ConstantOfBits (TypeOf $op), (Map (Each:$x $numbers), (RoundedSingle $x, $mode)))]>;

def TruncateConstantToNearest : Rule<truncatesDouble, [
  (Is (ScalarOf (TypeOf $op)), (Or:$to F32, F16, BF16Type)),
  (If isToEven), numbersInLiteral,
  (ConstantOfBits (TypeOf $op), (Map (Each:$x $numbers), (FloatBits $to, $x)))],
  [TruncateConstantToOdd, TruncateConstantByMode]>;

}

#endif
