// Exact steps on the significand and the exponent of a converted f32 or f64, and the branch in
// which a lowering takes them for the few operands that need it.
#ifndef SPIRULE_RULES_ARITH_SIGNIFICANDS
#define SPIRULE_RULES_ARITH_SIGNIFICANDS
include "ops/SCF.td"
include "rules/math/Functions.td"
include "rules/vector/Lanes.td"

//===- Slow paths -----------------------------------------------------------------------------===//

// Whether any lane of a converted boolean is true.
def AnyLane : Builder<[Value], Value, (ins (Typed:$tests $type)), [
  (Fold (From:$any (Component $tests, 0)), (Each:$i (Drop (Range (LaneCount $type)), 1)),
        (spirv_LogicalOr $any, (Component $tests, $i)))]>;
let group = CompileOnly in
def AnyLaneAtOnce : Rule<(AnyLane (Typed:$tests (VectorType ?, ?))), [(spirv_Any $tests)]>;

// `Rarely<...>.values` has the `rare` values in the lanes where the test holds, and the `usual`
// ones in the others. The step that gives the former runs only if there is such a lane.
class Rarely<dag test, dag rare, dag usual> {
  dag values = (Do (Use:$needed test), (Use:$plain usual),
    (Map (Each:$chosen (ResultsOf (As (TypesOf $plain), (scf_if (AnyLane $needed),
           (Within (scf_yield (Map (Each:$slow rare), (Each:$quick $plain),
                                   (Cond (IsVector (TypeOf $needed)),
                                         (spirv_Select $needed, $slow, $quick), $slow)))),
           (Within (scf_yield $plain)))))),
         (Lowered $chosen)));
}

//===- Significands ---------------------------------------------------------------------------===//

// The bits of the significand, and the largest exponent.
def Precision : Fn<[Value], Int, (ins $x), [(Cond (Eq (FloatWidth $x), 64), 53, 24)]>;
def TopExponent : Fn<[Value], Int, (ins $x), [
  (Cond (Eq (FloatWidth $x), 64), 1023, (Cond (Eq (FloatWidth $x), 32), 127, 15))]>;
def PowerOfTwo : Fn<[Int], Float, (ins $n), [(FloatFromBits F64, (Shl (Add 1023, $n), 52))]>,
  Cached;

// A normal number as a fraction from a half up to 1 in size, and an i32 exponent.
def FractionAndExponent : Builder<[Value], Values, (ins (Typed:$x $type)), [
  (As:$both (PlainStruct (List $type, (WithScalar $type, I32))), (spirv_GL_FrexpStruct $x)),
  (Map (Each:$i (Range 2)), (spirv_CompositeExtract $both, (spirv_indices (List $i))))]>;

// The same for a subnormal too, which Mesa's Frexp takes for a normal number.
def Normalised : Builder<[Value], Values, (ins $x), [
  (spirv_FOrdLessThan:$small (AbsOf $x), (PowerOfTwo -100)),
  (Is (FractionAndExponent (spirv_Select $small, (spirv_FMul $x, (PowerOfTwo 64), asWritten), $x)),
      (List $fraction, $exponent)),
  (List $fraction, (spirv_Select $small, (spirv_ISub $exponent, 64), $exponent))]>;

// (TimesTwoToThe x, n). Ldexp is undefined on overflow, so the power is two factors that cannot
// overflow.
def TimesTwoToThe : Builder<[Value, Value], Value, (ins $x, $n), [
  (spirv_ShiftRightArithmetic:$half $n, 1),
  (Fold (From:$y $x), (Each:$power (List $half, (spirv_ISub $n, $half))),
        (spirv_FMul $y, (spirv_GL_Ldexp (Like $x, 1), $power), asWritten))]>;

// A fraction as the sum of two that have half its bits, so that their products are exact.
def Halved : Builder<[Value], Values, (ins $x), [
  (Div:$bits (Precision $x), 2),
  (spirv_FMul:$high (NearestWhole (spirv_FMul $x, (PowerOfTwo $bits), asWritten)),
                    (PowerOfTwo (Neg $bits)), asWritten),
  (List $high, (spirv_FSub $x, $high, asWritten))]>;

//===- Division -------------------------------------------------------------------------------===//

// (Quotient x, y), also of f16. Vulkan promises nothing of a divisor whose reciprocal is subnormal.
def Quotient : Builder<[Value, Value], Value, (ins $x, $y), [
  (spirv_Select:$scale (spirv_FOrdGreaterThan (AbsOf $y), (PowerOfTwo (Sub (TopExponent $y), 1))),
                       (Like $y, (Real "0.25")), 1),
  (spirv_FDiv (spirv_FMul $x, $scale), (spirv_FMul $y, $scale), asWritten)]>;

#endif
