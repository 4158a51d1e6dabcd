// Integer powers, for every base and exponent.
#ifndef SPIRULE_PROOFS_POWERS
#define SPIRULE_PROOFS_POWERS
include "proofs/Control.td"
include "rules/math/Integers.td"

// (TimesPower factor, x, n) is the factor times x to the unsigned n, as the product of the squares
// that n's bits select.
defm TimesPower : DefineBuilder<[Value, Value, Value], Value, (ins $factor, $base, $exponent), [
  (SourceFrom (TypeOf $base),
    (Map (Each:$first (ScalarsOf $factor)), (Each:$x (ScalarsOf $base)),
         (Each:$n (ScalarsOf $exponent)),
      (Fold:$last (From:$state (List $first, $x)), (Each:$i (Range (WidthOfScalar (TypeOf $n)))),
        (At:$product $state, 0), (At:$square $state, 1),
        (List (Whichever (Has (ShrU (NumberOf $n), $i), 1), (arith_muli $product, $square),
                         $product),
              (arith_muli $square, $square))),
      (ScalarFrom (TypeOf $x), (NumberOf (At $last, 0)),
                  (Or (IsPoison $first), (IsPoison $x), (IsPoison $n)))))]>;
defvar unflagged = FastMathFlags_none;
defm PowerOfMagnitude : DefineBuilder<[Value, Value, FastMathFlags], Value, (ins $x, $n, ?), [
  (TimesPower (ArithInt (TypeOf $x), 1), $x, (math_absi $n))]>;

// A negative power is the quotient of 1 and the positive one, rounded toward zero.
defm Power : Means<[math_ipowi], (ins $base, $exponent), [
  (Map (Each:$x (ScalarsOf $base)), (Each:$n (ScalarsOf $exponent)),
    (PowerOfMagnitude:$power $x, $n, unflagged), (Less:$divides (NumberOf $n), 0),
    (Ensure (Not (And $divides, (Eq (NumberOf $x), 0))), "a power divides by zero"),
    (ScalarFrom (TypeOf $x),
                (Cond (And $divides, (Not (Matches (NumberOf $x), (Or 1, -1)))), 0,
                      (NumberOf $power)),
                (IsPoison $power)))]>;

// That meaning is the usual one, where the solver can look inside products.
defm PowersRepeatProducts : Claim<[
  (EachOf:$type (IntsOfWidths (List 2, 3, 4, 5))), (AnyOpaque:$x $type), (AnyOpaque:$n $type),
  (Suppose (Less 0, (NumberOf $n))),
  (EnsureSame (ArithInt $type, 1), (math_ipowi $x, (ArithInt $type, 0)), "the empty product"),
  (EnsureSame (arith_muli (math_ipowi $x, (arith_subi $n, 1)), $x), (math_ipowi $x, $n),
              "the power")]>;

def : StandInEverywhere<PowerOfSize, PowerOfMagnitude>;

def OutcomeOfSquaring
    : Rule<(LoopOutcome (List $product, $square, $left)), [(TimesPower $product, $square, $left)]>;
def MeasureOfSquaring : Rule<(LoopMeasure (List ?, ?, $left)), [(Use $left)]>;
defm LoopsRaise : Claim<[
  (EachOf:$type (Filter (Each:$each (SampleTypes math_ipowi)), (SignlessLike $each))),
  (AnyOpaque:$x $type), (AnyOpaque:$n $type),
  (EnsureSame (PowerOfMagnitude $x, $n, unflagged), (PowerOfSize $x, $n, unflagged), "the power")],
  [StandIn<PowerOfSize, PowerOfSize>]>;

// A constant power is nothing but products of x. Taking each product as a sum, and x as 1, gives
// how many factors there are.
defm SumOfCounts : DefineBuilder<[Value, Value, FastMathFlags], Value, (ins $a, $b, ?), [
  (arith_addi $a, $b)]>;
defm ConstantPowersCount : Claim<[
  (MergeBranches), (AnyInt:$n), (Suppose (Ne $n, 0)),
  (EnsureSame (ScalarFrom I64, (Max $n, (Neg $n)), false),
              (PowerOfSize (ScalarFrom I64, 1, false), (ArithInt I64, $n), unflagged),
              "the count")],
  [StandIn<PowerOfSize, PowerOfSize>, StandIn<Times, SumOfCounts>]>;
defm ConstantPowersRaise : Claim<[
  (EachOf:$type (List I1, (IntType 3), I8, I64, IndexType, bytePair)), (AnyOpaque:$x $type),
  (ArithInt:$n $type, (Sub (EachOf (Range 17)), 4)),
  (EnsureSame (PowerOfMagnitude $x, $n, unflagged), (PowerOfSize $x, $n, unflagged), "the power")],
  [StandIn<PowerOfSize, PowerOfSize>]>;

#endif
