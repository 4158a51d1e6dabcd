// Quotients and functions of complex numbers. None overflows or underflows before its result does.
#ifndef SPIRULE_RULES_ARITH_COMPLEXFUNCTIONS
#define SPIRULE_RULES_ARITH_COMPLEXFUNCTIONS
include "rules/arith/Complex.td"
include "rules/arith/Significands.td"

//===- Lengths --------------------------------------------------------------------------------===//

// (LongAndRatio a, b, flags) gives the size of the longer part, and the square of the shorter's
// ratio to it.
def LongAndRatio : Builder<[Value, Value, FastMathFlags], Values, (ins $a, $b, $flags), [
  (math_absf:$x $a), (math_absf:$y $b),
  (arith_cmpf:$swaps $x, $y, cmpOlt),
  (arith_select:$long $swaps, $y, $x), (arith_select:$short $swaps, $x, $y),
  (arith_select:$ratio (arith_cmpf $x, $y, cmpOeq), 1, (arith_divf $short, $long, withFlags)),
  (List $long, (arith_mulf $ratio, $ratio, withFlags))]>;

// The length of a vector, and its logarithm.
def Hypotenuse : Builder<[Value, Value, FastMathFlags], Value, (ins $a, $b, $flags), [
  (Is (LongAndRatio $a, $b, $flags), (List $long, $square)),
  (arith_mulf $long, (math_sqrt (arith_addf $square, 1, withFlags), withFlags), withFlags)]>;
def LogOfLength : Builder<[Value, Value, FastMathFlags], Value, (ins $a, $b, $flags), [
  (Is (LongAndRatio $a, $b, $flags), (List $long, $square)),
  (arith_addf (math_log $long, withFlags),
              (arith_mulf (math_log1p $square, withFlags), (Real "0.5"), withFlags), withFlags)]>;

// (Balanced parts, flags, factor) multiplies parts that are near either end of their type's range
// by a power of 16, so that sums and fractions of them are not. After them it gives 1, or 2 to the
// `factor` for each 16 that they lost.
def Balanced : Builder<[Values, FastMathFlags, Int], Values, (ins $parts, $flags, $factor), [
  (Is $parts, (List (Typed:$first $type), (Rest $others))), (TopExponent:$top $first),
  (Fold:$size (From:$sum (math_absf $first)), (Each:$part $others),
              (arith_addf $sum, (math_absf $part), withFlags)),
  (arith_cmpf:$large (PowerOfTwo (Sub $top, 3)), $size, cmpOlt),
  (arith_cmpf:$small $size, (PowerOfTwo (Sub 64, $top)), cmpOlt),
  (Map:$powers (Each:$bits (List -4, $factor)),
               (arith_select $large, (PowerOfTwo $bits),
                             (arith_select $small,
                                           (ArithFloat $type, (PowerOfTwo (Mul $bits, -16))),
                                           1))),
  (Concat (Map (Each:$part $parts), (arith_mulf $part, (At $powers, 0), withFlags)),
          (Drop $powers, 1))]>;

//===- Exponentials ---------------------------------------------------------------------------===//

// (TimesSquare x, root, flags) is finite wherever it can be, and zero for an x that is.
def TimesSquare : Builder<[Value, Value, FastMathFlags], Value, (ins $x, $root, $flags), [
  (ZeroOr $x, (arith_mulf (arith_mulf $x, $root, withFlags), $root, withFlags))]>;

// The root of exp(x).
def RootOfExp : Builder<[Value, FastMathFlags], Value, (ins $x, $flags), [
  (math_exp (arith_mulf $x, (Real "0.5"), withFlags), withFlags)]>;

// (TimesHyperbolic p, q, x, flags) gives p cosh x and q sinh x.
def TimesHyperbolic : Builder<[Value, Value, Value, FastMathFlags], Values,
    (ins $p, $q, $x, $flags), [
  (math_absf:$size $x), (RootOfExp:$root $size, $flags), (arith_cmpf:$far 40, $size, cmpOlt),
  (ArithFloat:$half (TypeOf $x), (Real "0.5")),
  (Map (Each:$factor (List $p, $q)), (Each:$share (List $half, (math_copysign $half, $x))),
       (Each:$near (List (math_cosh $x, withFlags), (math_sinh $x, withFlags))),
       (arith_select $far, (TimesSquare (arith_mulf $factor, $share, withFlags), $root, $flags),
                     (arith_mulf $factor, $near, withFlags)))]>;

let group = ComplexToSPIRV in {

//===- Quotients ------------------------------------------------------------------------------===//

// Smith's method: both sides are divided by the divisor's longer part. A divisor of zero gives
// infinities, and an infinite one zeros.
def ExpandComplexDiv : OnNumbers<complex_div, [
  (Is (Balanced (List $a, $b), $flags, 4), (List $e, $f, $above)),
  (Is (Balanced (List $c, $d), $flags, -4), (List $g, $h, $below)),
  (arith_cmpf:$swaps (math_absf $g), (math_absf $h), cmpOlt),
  (arith_select:$long $swaps, $h, $g), (arith_select:$short $swaps, $g, $h),
  (arith_select:$ratio (math_isinf $short), 0,
                       (ZeroOr $short, (arith_divf $short, $long, withFlags))),
  (arith_mulf:$divisor $long, (arith_addf (arith_mulf $ratio, $ratio, withFlags), 1, withFlags),
                       withFlags),
  (arith_select:$p $swaps, $f, $e), (arith_select:$q $swaps, $e, $f),
  (arith_mulf:$scale $above, $below, withFlags),
  (Is (Map (Each:$sum
              (List (arith_addf $p, (ZeroOr $ratio, (arith_mulf $q, $ratio, withFlags)), withFlags),
                    (arith_subf $q, (ZeroOr $ratio, (arith_mulf $p, $ratio, withFlags)),
                                withFlags))),
           (arith_mulf (arith_divf $sum, $divisor, withFlags), $scale, withFlags)),
      (List $along, $across)),
  (ComplexLike $z, $along, (arith_select $swaps, (arith_negf $across), $across))]>;

// As C compilers do under fast math, this takes the squares to be in range.
def ComplexDivInRange
    : Rule<(complex_div $z, $w, (fastmath FastMathFlags_fast:$flags)), partsOfZ # partsOfW # [
  (arith_addf:$norm (arith_mulf $c, $c, withFlags), (arith_mulf $d, $d, withFlags), withFlags),
  (complex_mul:$product (complex_create $a, $b), (complex_create $c, (arith_negf $d)), withFlags),
  (ComplexLike $z, (arith_divf (complex_re $product), $norm, withFlags),
                   (arith_divf (complex_im $product), $norm, withFlags))]>;

//===- Lengths and roots ----------------------------------------------------------------------===//

def ExpandComplexAbs : OnNumber<complex_abs, [
  (AsFloat (Hypotenuse $a, $b, $flags), (PartType (TypeOf $z)))]>;
def ExpandComplexAngle : OnNumber<complex_angle, [
  (AsFloat (math_atan2 $b, $a, withFlags), (PartType (TypeOf $z)))]>;
def ExpandComplexSign : OnNumber<complex_sign, [
  (Is (Balanced (List $a, $b), $flags, 0), (List $x, $y, ?)), (Hypotenuse:$size $x, $y, $flags),
  (ComplexLike $z, (ZeroOr $x, (arith_divf $x, $size, withFlags)),
                   (ZeroOr $y, (arith_divf $y, $size, withFlags)))]>;

// The root's longer part comes from a sum and the other from a quotient, so nothing cancels.
def ExpandComplexSqrt : OnNumber<complex_sqrt, [
  (Is (Balanced (List $a, $b), $flags, 2), (List $x, $y, $scale)),
  (arith_addf:$sum (Hypotenuse $x, $y, $flags), (math_absf $x), withFlags),
  (arith_mulf:$long (math_sqrt (arith_mulf $sum, (Real "0.5"), withFlags), withFlags), $scale,
                    withFlags),
  (arith_select:$short (math_isinf $b), $b,
                       (ZeroOr $b,
                               (arith_divf $b, (arith_addf $long, $long, withFlags), withFlags))),
  (arith_cmpf:$left $a, 0, cmpOlt),
  (ComplexLike $z, (arith_select $left, (math_absf $short), $long),
                   (arith_select $left, (math_copysign $long, $b), $short))]>;
def ExpandComplexRsqrt : OnNumber<complex_rsqrt, [
  (complex_create:$one (ArithFloat (TypeOf $a), 1), (ArithFloat (TypeOf $a), 0)),
  (RoundedLike $z, (complex_div $one, (complex_sqrt (complex_create $a, $b), withFlags),
                                withFlags))]>;

//===- Exponentials and logarithms ------------------------------------------------------------===//

defvar sinAndCosOfB = (Is (ResultsOf (math_sincos $b, withFlags)), (List $sin, $cos));

def ExpandComplexExp : OnNumber<complex_exp, [
  (RootOfExp:$root $a, $flags), sinAndCosOfB,
  (ComplexLike $z, (TimesSquare $cos, $root, $flags), (TimesSquare $sin, $root, $flags))]>;
// cos b - 1 is -2 sin^2 (b/2), which keeps its digits near zero.
def ExpandComplexExpm1 : OnNumber<complex_expm1, [
  (RootOfExp:$root $a, $flags), sinAndCosOfB,
  (math_sin:$half (arith_mulf $b, (Real "0.5"), withFlags), withFlags),
  (arith_select:$grown (arith_cmpf 40, $a, cmpOlt), (TimesSquare $cos, $root, $flags),
                       (arith_mulf (math_expm1 $a, withFlags), $cos, withFlags)),
  (ComplexLike $z, (arith_subf $grown, (arith_mulf (arith_addf $half, $half, withFlags), $half,
                                                   withFlags), withFlags),
                   (TimesSquare $sin, $root, $flags))]>;
def ExpandComplexLog : OnNumber<complex_log, [
  (ComplexLike $z, (LogOfLength $a, $b, $flags), (math_atan2 $b, $a, withFlags))]>;
// Near zero, the squared length of 1 + z is 1 + a (2 + a) + b^2.
def ExpandComplexLog1p : OnNumber<complex_log1p, [
  (arith_addf:$shifted $a, 1, withFlags),
  (arith_addf:$excess (arith_mulf $a, (arith_addf $a, 2, withFlags), withFlags),
                      (arith_mulf $b, $b, withFlags), withFlags),
  (ComplexLike $z, (arith_select (arith_cmpf (math_absf $excess), (Real "0.5"), cmpOlt),
                                 (arith_mulf (math_log1p $excess, withFlags), (Real "0.5"),
                                             withFlags),
                                 (LogOfLength $shifted, $b, $flags)),
                   (math_atan2 $b, $shifted, withFlags))]>;

// Zero to the power of zero is one, and to a power with a positive real part it is zero.
def ExpandComplexPow : OnNumbers<complex_pow, [
  (complex_log:$log (complex_create $a, $b), withFlags),
  (complex_exp:$power (complex_mul (complex_create $c, $d), $log, withFlags), withFlags),
  (arith_andi:$vanishes (arith_andi (arith_cmpf $a, 0, cmpOeq), (arith_cmpf $b, 0, cmpOeq)),
                        (arith_cmpf 0, $c, cmpOlt)),
  (arith_andi:$isOne (arith_cmpf $c, 0, cmpOeq), (arith_cmpf $d, 0, cmpOeq)),
  (ComplexLike $z, (arith_select $isOne, 1, (arith_select $vanishes, 0, (RealOf $power))),
                   (arith_select (arith_ori $isOne, $vanishes), 0, (ImaginaryOf $power)))]>;
def ExpandComplexPowi : Rule<(complex_powi $z, $n, (fastmath $flags)), [
  (Working:$base $z),
  (As:$exponent (PartType (TypeOf $base)), (arith_sitofp $n)),
  (complex_create:$power $exponent, (ArithFloat (TypeOf $exponent), 0)),
  (RoundedLike $z, (complex_pow $base, $power, withFlags))]>;

//===- Circular functions ---------------------------------------------------------------------===//

defvar sinAndCosOfA = (Is (ResultsOf (math_sincos $a, withFlags)), (List $sin, $cos));

def ExpandComplexSin : OnNumber<complex_sin, [
  sinAndCosOfA, (TimesHyperbolic:$parts $sin, $cos, $b, $flags),
  (ComplexLike $z, (At $parts, 0), (At $parts, 1))]>;
def ExpandComplexCos : OnNumber<complex_cos, [
  sinAndCosOfA, (TimesHyperbolic:$parts $cos, (arith_negf $sin), $b, $flags),
  (ComplexLike $z, (At $parts, 0), (At $parts, 1))]>;
// In terms of tanh a and 1 / cosh a, which stay finite however large a is.
def ExpandComplexTanh : OnNumber<complex_tanh, [
  (math_tanh:$along $a, withFlags), (math_tan:$across $b, withFlags),
  (arith_divf:$sech 1, (math_cosh $a, withFlags), withFlags),
  (arith_mulf:$both $along, $across, withFlags),
  (arith_addf:$divisor (arith_mulf $both, $both, withFlags), 1, withFlags),
  (ComplexLike $z,
    (arith_divf (arith_addf $along, (arith_mulf $both, $across, withFlags), withFlags), $divisor,
                withFlags),
    (arith_divf (TimesSquare $across, $sech, $flags), $divisor, withFlags))]>;
// tan z is -i tanh iz.
def ExpandComplexTan : OnNumber<complex_tan, [
  (complex_tanh:$turned (complex_create (arith_negf $b), $a), withFlags),
  (ComplexLike $z, (ImaginaryOf $turned), (arith_negf (RealOf $turned)))]>;
// atan2(z, w) is -i log((w + iz) / sqrt(w^2 + z^2)), whatever factor the two share.
def ExpandComplexAtan2 : OnNumbers<complex_atan2, [
  (Fold:$largest (From:$size (math_absf $a)), (Each:$part (List $b, $c, $d)),
                 (arith_maxnumf $size, (math_absf $part), withFlags)),
  (Is (Map (Each:$part (List $a, $b, $c, $d)), (arith_divf $part, $largest, withFlags)),
      (List $e, $f, $g, $h)),
  (complex_create:$y $e, $f), (complex_create:$x $g, $h),
  (complex_add:$squares (complex_mul $x, $x, withFlags), (complex_mul $y, $y, withFlags),
                        withFlags),
  (complex_create:$sum (arith_subf $g, $f, withFlags), (arith_addf $h, $e, withFlags)),
  (complex_log:$turned (complex_div $sum, (complex_sqrt $squares, withFlags), withFlags),
                       withFlags),
  (ComplexLike $z, (ImaginaryOf $turned), (arith_negf (RealOf $turned)))]>;

} // group = ComplexToSPIRV

#endif
