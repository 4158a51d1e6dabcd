// The circular functions and their inverses. docs/math.md gives their accuracy.
#ifndef SPIRULE_RULES_MATH_TRIGONOMETRY
#define SPIRULE_RULES_MATH_TRIGONOMETRY
include "rules/math/Functions.td"
include "rules/math/Series.td"

defvar Pi = (Real "3.141592653589793");
defvar HalfPi = (Real "1.5707963267948966");

// The sine and the cosine of an f64. The quarter turns are counted in floats, which cannot
// overflow.
def SinAndCos : Builder<[Value], Values, (ins $x), [
  (NearestWhole:$k (spirv_FMul $x, (Real "0.6366197723675814"))),
  (Clamped:$rest (LessMultiple $x, $k, (HalfPiTerms 64)), (Real "-0.8"), (Real "0.8")),
  (spirv_Select:$sin (spirv_FOrdEqual $x, 0), $x, (OddPolynomial $rest, (SinSeries 64))),
  (Polynomial:$cos (spirv_FMul $rest, $rest), (CosSeries 64)),
  (LessMultiple:$quadrant $k, (FloorOf (spirv_FMul $k, (Real "0.25"))), (List (Real "4"))),
  (spirv_FOrdEqual:$second $quadrant, 1),
  (spirv_LogicalOr:$swapped $second, (spirv_FOrdEqual $quadrant, 3)),
  (List (NegatedIf (spirv_FOrdGreaterThan $quadrant, 1), (spirv_Select $swapped, $cos, $sin)),
        (NegatedIf (spirv_LogicalOr $second, (spirv_FOrdEqual $quadrant, 2)),
                   (spirv_Select $swapped, $sin, $cos)))]>;

defm Sin : ExpandedForDouble<"sin", [(At (SinAndCos $x), 0)]>;
defm Cos : ExpandedForDouble<"cos", [(At (SinAndCos $x), 1)]>;
defm Tan : ExpandedForDouble<"tan",
                             [(SinAndCos:$both $x), (spirv_FDiv (At $both, 0), (At $both, 1))]>;

// Vulkan allows the inverse instructions an error of 4096 in the last place.

// (AcuteAngle y, x) is atan(y / x) for two numbers that are not negative.
def AcuteAngle : Builder<[Value, Value], Value, (ins $y, $x), [
  (spirv_FOrdGreaterThan:$steep $y, $x),
  (spirv_FDiv:$ratio (spirv_Select $steep, $x, $y), (spirv_Select $steep, $y, $x)),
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
  (SqrtOf (spirv_FMul (spirv_FSub 1, $x), (spirv_FAdd $x, 1), (no_contraction true)))]>;

defm Atan : Expanded<"atan", wideFloats, [(CopySignOf (AcuteAngle (AbsOf $x), (Like $x, 1)), $x)]>;
defm Asin : Expanded<"asin", wideFloats, [(CopySignOf (AcuteAngle (AbsOf $x), (OtherLeg $x)), $x)]>;
defm Acos : Expanded<"acos", wideFloats, [(UpperAngle (OtherLeg $x), $x)]>;

def Atan2Expanded : Rule<(Atan2Of $y, wideFloats), [
  OnShader, (CopySignOf (UpperAngle (AbsOf $y), $x), $y)]>;
def Atan2ByOpenCL : Rule<(Atan2Of $y, $x), [OnKernel, (spirv_CL_atan2 $y, $x)]>;

#endif
