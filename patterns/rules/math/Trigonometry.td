// The circular functions and their inverses. docs/math.md gives their accuracy.
#ifndef SPIRULE_RULES_MATH_TRIGONOMETRY
#define SPIRULE_RULES_MATH_TRIGONOMETRY
include "rules/arith/Significands.td"
include "rules/arith/Words.td"
include "rules/math/Series.td"

defvar Pi = (Real "3.141592653589793");
defvar HalfPi = (Real "1.5707963267948966");

//===- Quarter turns --------------------------------------------------------------------------===//
// Each of these gives an angle as an i32 whose low bits count quarter turns, and a rest of at most
// an eighth of a turn in size.

// Up to this size, the count times each of `HalfPiTerms` but the last is exact.
def FewTurnsLimit : Fn<[Value], Float, (ins $x), [
  (PowerOfTwo (Cond (Eq (FloatWidth $x), 64), 20, 12))]>;

// A sum that has no room for a fraction has the count in its low bits.
def FewTurns : Builder<[Value], Values, (ins (Typed:$x $type)), [
  (NearestWhole:$k (spirv_FMul $x, (Real "0.6366197723675814"))),
  (ResizedFloat:$single $k, (WithScalar $type, F32), FastMathFlags_fast),
  (List (Lowered (WordOfFloat (spirv_FAdd $single, (Real "0x1.8p23"), asWritten))),
        (LessMultiple $x, $k, (HalfPiTerms (FloatWidth $x))))]>;

// (BitsFrom table, place, count) gives so many words, the lowest first, of the bits that start at a
// place in a table. The table's other words are a power of two, so a few selections reach any.
def BitsFrom : Builder<[Ints, Value, Int], Values, (ins $table, (Typed:$place $type), $count), [
  (Fold:$near (From:$words (Map (Each:$word $table), (ArithInt $type, $word))),
              (Each:$stage (Reverse (Range (TrailingZeros (Sub (Length $table), $count))))),
    (Shl:$step 1, $stage), (arith_cmpi:$skips (arith_andi $place, (Mul $step, 32)), 0, cmpNe),
    (Map (Each:$far (Drop $words, $step)),
         (Each:$close (Take $words, (Sub (Length $words), $step))),
         (arith_select $skips, $far, $close))),
  (arith_andi:$shift $place, 31), (arith_xori:$back $shift, 31),
  (Reverse (Map (Each:$high (Take $near, $count)), (Each:$low (Drop $near, 1)),
                (arith_ori (arith_shli $high, $shift),
                           (arith_shrui (arith_shrui $low, 1), $back))))]>;

// The words of a positive fraction, the lowest first.
def WordsOfFraction : Builder<[Value], Values, (ins (Typed:$fraction $type)), [
  (WithScalar:$word $type, I32), (spirv_FMul:$scaled $fraction, (PowerOfTwo 32)),
  (Concat (Cond (SingleLike $type), (List),
                (List (As $word, (spirv_ConvertFToU
                  (spirv_FMul (spirv_FSub $scaled, (FloorOf $scaled), asWritten),
                              (PowerOfTwo 32)))))),
          (List (As $word, (spirv_ConvertFToU $scaled))))]>;

// Payne and Hanek's way: the significand times those bits of 1 / (2 pi) that give no whole turns.
// A negative rest is complemented first, so that its words do not cancel.
def ManyTurns : Builder<[Value], Values, (ins (Typed:$x $type)), [
  (Is (FractionAndExponent (AbsOf $x)), (List $fraction, $exponent)),
  (WordsOfFraction:$digits $fraction), (Mul:$count (Length $digits), 3),
  (WordProduct:$turns $digits, (BitsFrom (TurnBits (FloatWidth $x)), (arith_subi $exponent, 1),
                                         $count), $count),
  (arith_shrui:$quarters (arith_addi (Last $turns), 0x20000000), 30),
  (arith_subi:$top (Last $turns), (arith_shli $quarters, 30)), (arith_shrsi:$sign $top, 31),
  (Map:$parts (Each:$word (Replace $turns, (Sub $count, 1), $top)),
              (As $type, (spirv_ConvertUToF (arith_xori $word, $sign)))),
  (Fold:$size (From:$sum (At $parts, 0)), (Each:$part (Drop $parts, 1)),
              (FmaOf $sum, (Like $x, (PowerOfTwo -32)), $part)),
  (spirv_FOrdLessThan:$backward $x, 0),
  (List (spirv_Select $backward, (spirv_SNegate $quarters), $quarters),
        (NegatedIf (spirv_LogicalNotEqual $backward, (spirv_INotEqual $sign, 0)),
                   (spirv_FMul $size, (Real "0x1.921fb54442d18p-30"))))]>;

def Turns : Builder<[Value], Values, (ins $x), [
  (AbsOf:$size $x),
  (Use Rarely<(spirv_LogicalAnd (spirv_FOrdGreaterThan $size, (FewTurnsLimit $x)),
                                (spirv_FOrdLessThan $size, Inf)),
              (ManyTurns $x), (FewTurns $x)>.values)]>;

//===- Sine, cosine and tangent ---------------------------------------------------------------===//
// Vulkan lets the instructions be off by 2^-11 up to pi, and by anything past it.

// The count of quarter turns, and the sine and the cosine of the rest.
def OnCircle : Builder<[Value], Values, (ins $x), [
  (Is (Turns $x), (List $quarters, $rest)), (spirv_FMul:$square $rest, $rest),
  (List $quarters, (spirv_FMul $rest, (Polynomial $square, (SinSeries (FloatWidth $x)))),
        (Polynomial $square, (CosSeries (FloatWidth $x))))]>;

// Whether a count has this bit.
def HasTurn : Builder<[Value, Int], Value, (ins $quarters, $bit), [
  (spirv_INotEqual (spirv_BitwiseAnd $quarters, $bit), 0)]>;

// (SineAt point, more) is the sine so many quarter turns past what `OnCircle` gave.
def SineAt : Builder<[Values, Int], Value, (ins (List $first, $sin, $cos), $more), [
  (Cond:$quarters (Eq $more, 0), $first, (spirv_IAdd $first, $more)),
  (NegatedIf (HasTurn $quarters, 2), (spirv_Select (HasTurn $quarters, 1), $cos, $sin))]>;

defm Sin : Expanded<"sin", wideFloats, [OnShader, (SineAt (OnCircle $x), 0)]>;
defm Cos : Expanded<"cos", wideFloats, [OnShader, (SineAt (OnCircle $x), 1)]>;
defm Tan : Expanded<"tan", wideFloats, [
  OnShader, (Is (OnCircle $x), (List $quarters, $sin, $cos)), (HasTurn:$odd $quarters, 1),
  (spirv_FDiv (spirv_Select $odd, (spirv_FNegate $cos), $sin), (spirv_Select $odd, $sin, $cos))]>;

//===- Their inverses -------------------------------------------------------------------------===//
// Vulkan allows the inverse instructions an error of 4096 in the last place.

// (AcuteAngle y, x) is atan(y / x) for two numbers that are not negative.
def AcuteAngle : Builder<[Value, Value], Value, (ins $y, $x), [
  (spirv_FOrdGreaterThan:$steep $y, $x),
  (Quotient:$ratio (spirv_Select $steep, $x, $y), (spirv_Select $steep, $y, $x)),
  (spirv_Select:$diagonal (spirv_FOrdEqual $x, 0), $x, 1),
  (OddPolynomial:$angle (spirv_Select (spirv_FOrdEqual $y, $x), $diagonal, $ratio),
                        (AtanSeries (FloatWidth $x))),
  (spirv_Select $steep, (spirv_FSub HalfPi, $angle), $angle)]>;

// (UpperAngle y, x) is atan2 for a y that is not negative.
def UpperAngle : Builder<[Value, Value], Value, (ins $y, $x), [
  (AcuteAngle:$angle $y, (AbsOf $x)),
  (spirv_Select (SignIsSet $x), (spirv_FSub Pi, $angle), $angle)]>;

// sqrt(1 - x^2)
def OtherLeg : Builder<[Value], Value, (ins $x), [
  (SqrtOf (spirv_FMul (spirv_FSub 1, $x), (spirv_FAdd $x, 1), asWritten))]>;

defm Atan : Expanded<"atan", wideFloats, [(CopySignOf (AcuteAngle (AbsOf $x), (Like $x, 1)), $x)]>;
defm Asin : Expanded<"asin", wideFloats, [(CopySignOf (AcuteAngle (AbsOf $x), (OtherLeg $x)), $x)]>;
defm Acos : Expanded<"acos", wideFloats, [(UpperAngle (OtherLeg $x), $x)]>;

def Atan2Expanded : Rule<(Atan2Of $y, wideFloats), [
  OnShader, (CopySignOf (UpperAngle (AbsOf $y), $x), $y)]>;
def Atan2ByOpenCL : Rule<(Atan2Of $y, $x), [OnKernel, (spirv_CL_atan2 $y, $x)]>;

#endif
