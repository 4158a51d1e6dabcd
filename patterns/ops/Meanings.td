// Integer arithmetic at a given width, for the `means`, `undefined` and `poison` of ops.
// Every function takes numbers that are sign-extended from the width, which comes last.
#ifndef SPIRULE_OPS_MEANINGS
#define SPIRULE_OPS_MEANINGS
include "prelude/Primitives.td"

// Declares a function of `$a`, `$b` and `$width`, and defines it by its steps.
multiclass AtWidth<Sort result, list<dag> steps> {
  def NAME : Fn<[Int, Int, Int], result>;
  def NAME # Is : Rule<(!cast<Fn>(NAME) $a, $b, $width), steps>;
}

// The least signed number of a width.
def LeastSigned : Fn<[Int], Int, (ins $width), [(Shl -1, (Sub $width, 1))]>;

// Whether a shift by this amount, at this width, has no result.
def ShiftsTooFar : Fn<[Int, Int], Bool, (ins $by, $width), [(Not (LessU $by, $width))]>;

// Whether the exact result differs from the one that is cut to the width.
defm AddOverflowsS : AtWidth<Bool, [
  (Signed:$sum (Add $a, $b), $width), (Less (BitAnd (BitXor $a, $sum), (BitXor $b, $sum)), 0)]>;
defm AddOverflowsU : AtWidth<Bool, [(LessU (Signed (Add $a, $b), $width), $a)]>;
defm SubOverflowsS : AtWidth<Bool, [
  (Less (BitAnd (BitXor $a, $b), (BitXor $a, (Signed (Sub $a, $b), $width))), 0)]>;
defm SubOverflowsU : AtWidth<Bool, [(LessU (Unsigned $a, $width), (Unsigned $b, $width))]>;

// The upper half of the product of twice the width.
defm UpperProductS : AtWidth<Int, [
  (Signed (BitOr (ShrU (Mul $a, $b), $width), (Shl (MulHighS $a, $b), (Sub 64, $width))), $width)]>;
defm UpperProductU : AtWidth<Int, [
  (Unsigned:$x $a, $width), (Unsigned:$y $b, $width),
  (BitOr (ShrU (Mul $x, $y), $width), (Shl (MulHighU $x, $y), (Sub 64, $width)))]>;

defm MulOverflowsS : AtWidth<Bool, [
  (Ne (UpperProductS $a, $b, $width), (ShrS (Signed (Mul $a, $b), $width), 63))]>;
defm MulOverflowsU : AtWidth<Bool, [(Ne (UpperProductU $a, $b, $width), 0)]>;
defm ShlOverflowsS : AtWidth<Bool, [(Ne (ShrS (Signed (Shl $a, $b), $width), $b), $a)]>;
defm ShlOverflowsU : AtWidth<Bool, [
  (Ne (ShrU (Unsigned (Shl $a, $b), $width), $b), (Unsigned $a, $width))]>;

// Whether a signed division has no result: by zero, or of the least number by -1.
defm DivisionTrapsS : AtWidth<Bool, [
  (Or (Eq $b, 0), (And (Eq $a, (LeastSigned $width)), (Eq $b, -1)))]>;

// Signed quotients that round up and down. They fail on a divisor of 0.
def QuotientUp : Fn<[Int, Int], Int, (ins $a, $b), [
  (Add (Div $a, $b), (Cond (And (Ne (Rem $a, $b), 0), (AtMost 0, (BitXor $a, $b))), 1, 0))]>;
def QuotientDown : Fn<[Int, Int], Int, (ins $a, $b), [
  (Sub (Div $a, $b), (Cond (And (Ne (Rem $a, $b), 0), (Less (BitXor $a, $b), 0)), 1, 0))]>;
// The unsigned quotient that rounds up.
defm QuotientUpU : AtWidth<Int, [
  (Unsigned:$x $a, $width), (Unsigned:$y $b, $width),
  (Add (DivU $x, $y), (Cond (Ne (RemU $x, $y), 0), 1, 0))]>;

#endif
