// Exponentials, logarithms, powers and the hyperbolic functions. docs/math.md gives their accuracy.
#ifndef SPIRULE_RULES_MATH_EXPONENTIALS
#define SPIRULE_RULES_MATH_EXPONENTIALS
include "rules/math/Functions.td"
include "rules/math/Series.td"

//===- Exponentials ---------------------------------------------------------------------------===//

// expm1 of at most a half in size.
def ExpM1NearZero : Builder<[Value], Value, (ins $x), [
  (spirv_FMul $x, (Polynomial $x, (ExpM1Series (FloatWidth $x))))]>;

// (ScaledExp r, k) is exp(r) times 2 to the whole number k. Ldexp is undefined on overflow, so the
// power is two factors that cannot overflow.
def ScaledExp : Builder<[Value, Value], Value, (ins (Typed:$r $type), $k), [
  (As:$n (WithScalar $type, I32), (spirv_ConvertFToS (spirv_Select (spirv_IsNan $k), 0, $k))),
  (spirv_ShiftRightArithmetic:$half $n, 1),
  (Fold (From:$y (spirv_FAdd (ExpM1NearZero $r), 1)),
        (Each:$power (List $half, (spirv_ISub $n, $half))),
        (spirv_FMul $y, (spirv_GL_Ldexp (Like $r, 1), $power), (no_contraction true)))]>;

// (ExpOfSum high, low) loses nothing to rounding the sum. `low` is below a half in size.
def ExpOfSum : Builder<[Value, Value], Value>;
def ExpOfSumAsProduct
    : Rule<(ExpOfSum $high, $low), [OnKernel, (spirv_FMul (ExpOf $high), (ExpOf $low))]>;
def ExpOfSumByReduction : Rule<(ExpOfSum $high, $low), [
  OnShader, (Ln2Terms:$terms (FloatWidth $high)),
  (Cond:$x (DoubleLike (TypeOf $high)), (Clamped $high, -800, 800), (Clamped $high, -120, 120)),
  (NearestWhole:$k (spirv_FMul (spirv_FAdd $x, $low), Log2E)),
  (ScaledExp (spirv_FAdd (LessMultiple $x, $k, $terms), $low, (no_contraction true)), $k)]>;

defm Exp : ExpandedForDouble<"exp", [(ExpOfSum $x, (Like $x, (Real "-0.0")))]>;

defm Exp2 : ExpandedForDouble<"exp2", [
  OnShader, (Clamped:$bounded $x, -1100, 1100), (NearestWhole:$k $bounded),
  (ScaledExp (spirv_FMul (spirv_FSub $bounded, $k), Ln2), $k)]>;
def Exp2AsPower
    : Rule<(Exp2Of $x), [OnKernel, (Unless WholeProgram), (spirv_CL_pow (Like $x, 2), $x)]>;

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
  (As:$split (PlainStruct (List $type, (WithScalar $type, I32))), (spirv_GL_FrexpStruct $x)),
  (spirv_CompositeExtract:$fraction $split, (spirv_indices (List 0))),
  (As:$exponent $type,
                (spirv_ConvertSToF (spirv_CompositeExtract $split, (spirv_indices (List 1))))),
  (spirv_FOrdLessThan:$small $fraction, (Real "0.7071067811865476")),
  (spirv_Select:$nearOne $small, (spirv_FAdd $fraction, $fraction), $fraction),
  (spirv_Select:$twos $small, (spirv_FSub $exponent, 1), $exponent),
  (spirv_FSub:$excess $nearOne, 1, (no_contraction true)),
  (FmaOf:$log $twos, (Like $x, $perTwo), (spirv_FMul (Log1pNearZero $excess), $perE)),
  (spirv_Select (spirv_FOrdGreaterThan $x, 0), (spirv_Select (spirv_IsInf $x), $x, $log),
                (spirv_Select (spirv_FOrdEqual $x, 0), (Real "-inf"), (Like $x, NaN)))]>;

defm Log : ExpandedForDouble<"log", [(ScaledLog $x, Ln2, 1)]>;

defm Log2 : Expanded<"log2", anyFloats, [(Like:$scale $x, Log2E), (spirv_FMul (LogOf $x), $scale)]>;
// These two are exact on powers of two.
def Log2ByGLSL
    : UnaryInstruction<"Log2", "GL_Log2", shortFloats, [OnShader, (If WholeProgram)],
                       [Log2Expanded]>;
def Log2OfDouble : Rule<(Log2Of (Typed:$x DoubleLike)), [OnShader, (ScaledLog $x, 1, Log2E)],
                        [Log2Expanded, Log2ByGLSL]>;

defm Log10 : Expanded<"log10", anyFloats, [
  (Like:$scale $x, (Real "0.4342944819032518")), (spirv_FMul (LogOf $x), $scale)]>;

// Between a half and 2, Vulkan bounds only the absolute error of Log.
defm Log1p : Expanded<"log1p", wideFloats, [
  (LogOf:$far (spirv_FAdd (Like $x, 1), $x)),
  (spirv_LogicalAnd:$near (spirv_FOrdGreaterThan $x, (Real "-0.5")), (spirv_FOrdLessThan $x, 1)),
  (spirv_Select $near, (Log1pNearZero $x), $far)]>;

//===- Powers ---------------------------------------------------------------------------------===//

// log2 with a small relative error near 1 too, where a large exponent would magnify that of Log2.
def RelativeLog2 : Builder<[Value], Value, (ins (Typed:$x $type)), [
  (Cond (DoubleLike $type), (Log2Of $x), (Do
    (spirv_FSub:$excess $x, 1, (no_contraction true)),
    (spirv_Select (spirv_FOrdLessThan (AbsOf $excess), (Real "0.5")),
                  (spirv_FMul (Log1pNearZero $excess), Log2E), (spirv_GL_Log2 $x))))]>;

// As in C. GLSL's Pow is undefined for a base that is negative or zero, and inexact near 1.
def PowExpanded : Rule<(PowOf wideFloats, $y), [
  OnShader, (AbsOf:$size $x),
  (spirv_LogicalOr:$extreme (spirv_FOrdEqual $size, 0), (spirv_IsInf $x)),
  (spirv_LogicalEqual:$grows (spirv_FOrdGreaterThan $size, 1), (spirv_FOrdGreaterThan $y, 0)),
  (spirv_Select:$magnitude (spirv_LogicalOr $extreme, (spirv_IsInf $y)),
                           (spirv_Select $grows, (Like $x, Inf), 0),
                           (Exp2Of (spirv_FMul $y, (RelativeLog2 $size)))),
  (spirv_FOrdEqual:$whole (FloorOf $y), $y),
  (spirv_FMul:$half $y, (Real "0.5")),
  (spirv_LogicalAnd:$odd $whole, (spirv_FOrdNotEqual (FloorOf $half), $half)),
  (NegatedIf:$signed (spirv_LogicalAnd $odd, (SignIsSet $x)),
                     (spirv_Select (spirv_FOrdEqual $size, 1), 1, $magnitude)),
  (spirv_LogicalAnd:$complex (spirv_FOrdLessThan $x, 0),
                             (spirv_LogicalNot (spirv_LogicalOr $whole, $extreme))),
  (spirv_LogicalOr:$invalid $complex, (spirv_LogicalOr (spirv_IsNan $x), (spirv_IsNan $y))),
  (spirv_Select (spirv_LogicalOr (spirv_FOrdEqual $x, 1), (spirv_FOrdEqual $y, 0)), 1,
                (spirv_Select $invalid, NaN, $signed))]>;
def PowByOpenCL : Rule<(PowOf $x, $y), [OnKernel, (spirv_CL_pow $x, $y)]>;

// One step of Newton's method removes the error of the power.
defm Cbrt : Expanded<"cbrt", wideFloats, [
  (AbsOf:$size $x), (Like:$third $x, (Real "0.3333333333333333")),
  (Exp2Of:$root (spirv_FMul (Log2Of $size), $third)),
  (spirv_FSub:$error (spirv_FDiv $size, (spirv_FMul $root, $root)), $root, (no_contraction true)),
  (spirv_LogicalAnd:$ordinary (spirv_FOrdGreaterThan $size, 0), (spirv_FOrdLessThan $size, Inf)),
  (spirv_Select $ordinary, (CopySignOf (FmaOf $error, $third, $root), $x), $x)]>;

//===- Hyperbolic functions -------------------------------------------------------------------===//
// Vulkan lets the instructions be their textbook formulas, which cancel near 0 and overflow early.

// exp(x) / 2, which is finite a little further than exp(x).
def HalfExp : Builder<[Value], Value, (ins $x), [
  (ExpOf:$root (spirv_FMul $x, (Real "0.5"))),
  (spirv_FMul (spirv_FMul $root, (Real "0.5"), (no_contraction true)), $root,
              (no_contraction true))]>;

defm Sinh : Expanded<"sinh", wideFloats, [
  (AbsOf:$size $x), (HalfExp:$half $size),
  (spirv_Select (spirv_FOrdLessThan $size, 1), (OddPolynomial $x, (SinhSeries (FloatWidth $x))),
                (CopySignOf (spirv_FSub $half, (spirv_FDiv (Real "0.25"), $half)), $x))]>;

defm Cosh : Expanded<"cosh", wideFloats, [
  (HalfExp:$half (AbsOf $x)), (spirv_FAdd $half, (spirv_FDiv (Real "0.25"), $half))]>;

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
  (spirv_FSub:$t $x, 1, (no_contraction true)),
  (LogOfTwiceOr:$log $x, (spirv_FAdd $t, (SqrtOf (spirv_FMul $t, (spirv_FAdd $x, 1))))),
  (spirv_Select (spirv_FOrdLessThan $x, 1), NaN, $log)]>;

defm Atanh : Expanded<"atanh", wideFloats, [
  (AbsOf:$size $x),
  (LogOf:$log (spirv_FDiv (spirv_FAdd $size, 1), (spirv_FSub 1, $size))),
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
  (spirv_FMul:$rest (spirv_FSub $coarse, $size), (spirv_FAdd $coarse, $size),
                    (no_contraction true)),
  (spirv_FMul:$tail (ExpOfSum (spirv_FNegate (spirv_FMul $coarse, $coarse)), $rest),
                    (ScaledErfc $size)),
  (spirv_Select (spirv_FOrdLessThan $x, 0), (spirv_FSub 2, $tail), $tail)]>;

#endif
