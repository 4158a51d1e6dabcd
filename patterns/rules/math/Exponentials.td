// Exponentials, logarithms, powers and the hyperbolic functions. docs/math.md gives their accuracy.
#ifndef SPIRULE_RULES_MATH_EXPONENTIALS
#define SPIRULE_RULES_MATH_EXPONENTIALS
include "rules/arith/Significands.td"
include "rules/math/Series.td"

//===- Exponentials ---------------------------------------------------------------------------===//

// expm1 of at most a half in size.
def ExpM1NearZero : Builder<[Value], Value, (ins $x), [
  (spirv_FMul $x, (Polynomial $x, (ExpM1Series (FloatWidth $x))))]>;

// (ScaledExp r, k) is exp(r) times 2 to the whole number k.
def ScaledExp : Builder<[Value, Value], Value, (ins (Typed:$r $type), $k), [
  (As:$n (WithScalar $type, I32), (spirv_ConvertFToS (spirv_Select (spirv_IsNan $k), 0, $k))),
  (TimesTwoToThe (spirv_FAdd (ExpM1NearZero $r), 1), $n)]>;

// (ExpOfSum high, low) loses nothing to rounding the sum. `low` is below a half in size.
def ExpOfSum : Builder<[Value, Value], Value>;
def ExpOfSumByReduction : Rule<(ExpOfSum $high, $low), [
  OnShader, (Ln2Terms:$terms (FloatWidth $high)),
  (Cond:$x (DoubleLike (TypeOf $high)), (Clamped $high, -800, 800), (Clamped $high, -120, 120)),
  (NearestWhole:$k (spirv_FMul (spirv_FAdd $x, $low), Log2E)),
  (ScaledExp (spirv_FAdd (LessMultiple $x, $k, $terms), $low, asWritten), $k)]>;

defm Exp : ExpandedForDouble<"exp", [(ExpOfSum $x, (Like $x, (Real "-0.0")))]>;

defm Exp2 : ExpandedForDouble<"exp2", [
  OnShader, (Clamped:$bounded $x, -1100, 1100), (NearestWhole:$k $bounded),
  (ScaledExp (spirv_FMul (spirv_FSub $bounded, $k), Ln2), $k)]>;

defm ExpM1 : Expanded<"expm1", wideFloats, [
  (spirv_FSub:$far (ExpOf $x), 1),
  (spirv_Select (spirv_FOrdLessThan (AbsOf $x), (Real "0.5")), (ExpM1NearZero $x), $far)]>;

//===- Logarithms -----------------------------------------------------------------------------===//

// log1p from -0.5 to 1, as 2 atanh(x / (2 + x)).
def Log1pNearZero : Builder<[Value], Value, (ins $x), [
  (spirv_FDiv:$twice $x, (FmaOf $x, (Like $x, (Real "0.5")), (Like $x, 1))),
  (spirv_FMul:$square (spirv_FMul $twice, $twice), (Real "0.25")),
  (spirv_FMul $twice, (Polynomial $square, (AtanhSeries (FloatWidth $x))))]>;

// (ScaledLog x, perTwo, perE) is the logarithm whose values at 2 and at e are those.
def ScaledLog : Builder<[Value, Float, Float], Value, (ins (Typed:$x $type), $perTwo, $perE), [
  (Is (Normalised $x), (List $fraction, $power)),
  (As:$exponent $type, (spirv_ConvertSToF $power)),
  (spirv_FOrdLessThan:$small $fraction, (Real "0.7071067811865476")),
  (spirv_Select:$nearOne $small, (spirv_FAdd $fraction, $fraction), $fraction),
  (spirv_Select:$twos $small, (spirv_FSub $exponent, 1), $exponent),
  (spirv_FSub:$excess $nearOne, 1, asWritten),
  (FmaOf:$log $twos, (Like $x, $perTwo), (spirv_FMul (Log1pNearZero $excess), $perE)),
  (spirv_Select (spirv_FOrdGreaterThan $x, 0), (spirv_Select (spirv_IsInf $x), $x, $log),
                (spirv_Select (spirv_FOrdEqual $x, 0), (Real "-inf"), (Like $x, NaN)))]>;

// Between a half and 2, Vulkan bounds only the absolute error of Log and Log2.
// (NearOneOr x, perE, far) is the logarithm whose value at e is that, and `far` away from 1.
def NearOneOr : Builder<[Value, Float, Value], Value, (ins $x, $perE, $far), [
  (spirv_FSub:$excess $x, 1, asWritten), (Log1pNearZero:$near $excess),
  (spirv_Select (spirv_FOrdLessThan (AbsOf $excess), (Real "0.5")),
                (Cond (Eq $perE, (Real "1")), $near, (spirv_FMul $near, $perE)), $far)]>;

// The logarithm of a number that is not near 1.
def FarLog : Builder<[Value], Value, (ins $x), [(LogOf $x)]>;
def FarLogByGLSL : Rule<(FarLog singleFloats), [OnShader, (spirv_GL_Log $x)]>;

defvar Log10E = (Real "0.4342944819032518");

// All are exact on 1, and log2 on every power of two.
multiclass Logarithm<string instruction, dag perTwo, dag perE, dag far>
    : Expanded<instruction, (Typed:$x DoubleLike), [OnShader, (ScaledLog $x, perTwo, perE)]> {
  def NAME # OfSingle : Rule<(!cast<Fn>(NAME # "Of") singleFloats), [
    OnShader, (NearOneOr $x, perE, far)], [!cast<Rule>(NAME # "Expanded")]>;
}
defvar Log10Of2 = (Real "0.3010299956639812");
defm Log : Logarithm<"log", Ln2, (Real "1"), (spirv_GL_Log $x, asWritten)>;
defm Log2 : Logarithm<"log2", (Real "1"), Log2E, (spirv_GL_Log2 $x, asWritten)>;
defm Log10
    : Logarithm<"log10", Log10Of2, Log10E, (spirv_FMul (spirv_GL_Log $x, asWritten), Log10E)>;

defm Log1p : Expanded<"log1p", wideFloats, [
  (FarLog:$far (spirv_FAdd (Like $x, 1), $x)),
  (spirv_LogicalAnd:$near (spirv_FOrdGreaterThan $x, (Real "-0.5")), (spirv_FOrdLessThan $x, 1)),
  (spirv_Select $near, (Log1pNearZero $x), $far)]>;

//===- Powers ---------------------------------------------------------------------------------===//

// (PowerOfPositive x, y, flags). GLSL's Pow is inexact near 1, and undefined for a base of 0.
def PowerOfPositive : Builder<[Value, Value, FastMathFlags], Value, (ins $x, $y, ?), [
  (Exp2Of (spirv_FMul $y, (Log2Of $x)))]>;
def ApproximatePowerOfPositive : Rule<(PowerOfPositive singleFloats, $y, $flags), [
  (If mayApproximate), (spirv_GL_Pow $x, $y, asFlagged)]>;

// As in C.
def PowExpanded : Rule<(PowOf wideFloats, $y, $flags), [
  OnShader, (AbsOf:$size $x), (spirv_FOrdEqual:$zero $size, 0),
  (PowerOfPositive:$power $size, $y, $flags),
  (Cond:$extreme assumesNoInfinity, $zero, (spirv_LogicalOr $zero, (spirv_IsInf $x))),
  (Cond:$magnitude assumesNoInfinity, (spirv_Select $zero, 0, $power), (Do
    (spirv_LogicalEqual:$grows (spirv_FOrdGreaterThan $size, 1), (spirv_FOrdGreaterThan $y, 0)),
    (spirv_Select (spirv_FOrdEqual $size, 1), 1,
                  (spirv_Select (spirv_LogicalOr $extreme, (spirv_IsInf $y)),
                                (spirv_Select $grows, (Like $x, Inf), 0), $power)))),
  (spirv_FOrdEqual:$whole (FloorOf $y), $y),
  (spirv_FMul:$half $y, (Real "0.5")),
  (spirv_LogicalAnd:$odd $whole, (spirv_FOrdNotEqual (FloorOf $half), $half)),
  (NegatedIf:$signed (spirv_LogicalAnd $odd, (SignIsSet $x)), $magnitude),
  (Cond assumesNoNaN, (spirv_Select (spirv_FOrdEqual $y, 0), 1, $signed), (Do
    (spirv_LogicalAnd:$complex (spirv_FOrdLessThan $x, 0),
                               (spirv_LogicalNot (spirv_LogicalOr $whole, $extreme))),
    (spirv_LogicalOr:$invalid $complex, (spirv_LogicalOr (spirv_IsNan $x), (spirv_IsNan $y))),
    (spirv_Select (spirv_LogicalOr (spirv_FOrdEqual $x, 1), (spirv_FOrdEqual $y, 0)), 1,
                  (spirv_Select $invalid, NaN, $signed))))]>;
def PowByOpenCL : Rule<(PowOf $x, $y, ?), [OnKernel, (spirv_CL_pow $x, $y)]>;

// One step of Newton's method removes the error of the power.
defm Cbrt : Expanded<"cbrt", wideFloats, [
  (AbsOf:$size $x), (Like:$third $x, (Real "0.3333333333333333")),
  (ExpOf:$root (spirv_FMul (FarLog $size), $third)),
  (spirv_FSub:$error (spirv_FDiv $size, (spirv_FMul $root, $root)), $root, asWritten),
  (spirv_LogicalAnd:$ordinary (spirv_FOrdGreaterThan $size, 0), (spirv_FOrdLessThan $size, Inf)),
  (spirv_Select $ordinary, (CopySignOf (FmaOf $error, $third, $root), $x), $x)]>;

//===- Hyperbolic functions -------------------------------------------------------------------===//
// Vulkan lets the instructions be their textbook formulas, which cancel near 0 and overflow early.

// exp(x) / 2, which is finite a little further than exp(x).
def HalfExp : Builder<[Value], Value, (ins $x), [
  (ExpOf:$root (spirv_FMul $x, (Real "0.5"))),
  (spirv_FMul (spirv_FMul $root, (Real "0.5"), asWritten), $root, asWritten)]>;

// exp(-x) / 2 from exp(x) / 2, where that matters. The divisor stays within OpFDiv's range.
def OppositeHalf : Builder<[Value], Value, (ins $half), [
  (spirv_FDiv (Real "0.25"), (spirv_Select (spirv_FOrdLessThan $half, (Real "0x1p60")), $half,
                                           (Real "0x1p60")))]>;

defm Sinh : Expanded<"sinh", wideFloats, [
  (AbsOf:$size $x), (HalfExp:$half $size),
  (spirv_Select (spirv_FOrdLessThan $size, 1), (OddPolynomial $x, (SinhSeries (FloatWidth $x))),
                (CopySignOf (spirv_FSub $half, (OppositeHalf $half)), $x))]>;

defm Cosh : Expanded<"cosh", wideFloats, [
  (HalfExp:$half (AbsOf $x)), (spirv_FAdd $half, (OppositeHalf $half))]>;

defm Tanh : Expanded<"tanh", wideFloats, [
  (ExpM1Of:$t (spirv_FMul (AbsOf $x), -2)), (CopySignOf (spirv_FDiv $t, (spirv_FAdd $t, 2)), $x)]>;

// (LogOfTwiceOr x, t) is log1p(t), where t is about 2x. For a large x, t overflows on the way.
def LogOfTwiceOr : Builder<[Value, Value], Value, (ins $x, $t), [
  (spirv_FOrdGreaterThan:$large $x, (Real "0x1p60")),
  (Log1pOf:$log (spirv_Select $large, $x, $t)),
  (spirv_Select $large, (spirv_FAdd $log, Ln2), $log)]>;

defm Asinh : Expanded<"asinh", wideFloats, [
  (AbsOf:$size $x), (spirv_FMul:$square $x, $x),
  (spirv_FDiv:$excess $square, (spirv_FAdd (SqrtOf (spirv_FAdd $square, 1)), 1)),
  (CopySignOf (LogOfTwiceOr $size, (spirv_FAdd $size, $excess)), $x)]>;

defm Acosh : Expanded<"acosh", wideFloats, [
  (spirv_FSub:$t $x, 1, asWritten),
  (LogOfTwiceOr:$log $x, (spirv_FAdd $t, (SqrtOf (spirv_FMul $t, (spirv_FAdd $x, 1))))),
  (spirv_Select (spirv_FOrdLessThan $x, 1), NaN, $log)]>;

defm Atanh : Expanded<"atanh", wideFloats, [
  (AbsOf:$size $x),
  (FarLog:$log (spirv_FDiv (spirv_FAdd $size, 1), (spirv_FSub 1, $size))),
  (spirv_Select (spirv_FOrdLessThan $size, (Real "0.334")),
                (OddPolynomial $x, (AtanhSeries (FloatWidth $x))),
                (CopySignOf (spirv_FMul $log, (Real "0.5")), $x))]>;

//===- The error function ---------------------------------------------------------------------===//

// exp(x^2) erfc(x), from 0 to 28.
def ScaledErfc : Builder<[Value], Value, (ins $x), [
  (spirv_FDiv:$t (spirv_FSub $x, (Real "3.75")), (spirv_FAdd $x, (Real "3.75"))),
  (spirv_FDiv (Polynomial $t, (ErfcSeries (FloatWidth $x))),
              (FmaOf $x, (Like $x, 2), (Like $x, 1)))]>;

// The size of x, cut off where erfc is 0 in every type.
def ErfArgument : Builder<[Value], Value, (ins $x), [
  (AbsOf:$size $x), (spirv_Select (spirv_FOrdGreaterThan $size, 28), 28, $size)]>;

defm Erf : Expanded<"erf", wideFloats, [
  (ErfArgument:$size $x),
  (spirv_FMul:$tail (ExpOf (spirv_FNegate (spirv_FMul $size, $size))), (ScaledErfc $size)),
  (spirv_Select (spirv_FOrdLessThan $size, 1), (OddPolynomial $x, (ErfSeries (FloatWidth $x))),
                (CopySignOf (spirv_FSub 1, $tail), $x))]>;

// The square of `coarse` is exact, so the exponential does not magnify a rounding error.
defm Erfc : Expanded<"erfc", wideFloats, [
  (ErfArgument:$size $x),
  (spirv_FMul:$coarse (FloorOf (spirv_FMul $size, 128)), (Real "0x1p-7")),
  (spirv_FMul:$rest (spirv_FSub $coarse, $size), (spirv_FAdd $coarse, $size), asWritten),
  (spirv_FMul:$tail (ExpOfSum (spirv_FNegate (spirv_FMul $coarse, $coarse)), $rest),
                    (ScaledErfc $size)),
  (spirv_Select (spirv_FOrdLessThan $x, 0), (spirv_FSub 2, $tail), $tail)]>;

#endif
