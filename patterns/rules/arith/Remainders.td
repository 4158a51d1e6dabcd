// The exact remainder of two floats. Vulkan's OpFRem is `x - y * trunc(x / y)`.
#ifndef SPIRULE_RULES_ARITH_REMAINDERS
#define SPIRULE_RULES_ARITH_REMAINDERS
include "rules/arith/Casts.td"
include "rules/arith/Significands.td"

// (ShiftedRest rest, divisor, places) is what is left of `rest` times 2 to the `places`, by a
// divisor that is a fraction. It may be negative. Each round takes so few places that the digit
// times half of the divisor's bits is exact, and that any device's quotient is near enough.
def ShiftedRest : Builder<[Value, Value, Value], Value,
    (ins (Typed:$first $type), $divisor, (Typed:$places $counter)), [
  (Halved:$halves $divisor), (List:$types $type, $counter),
  (As:$loop $types, (scf_while (List $first, $places),
    (Within (Parameters:$state $types),
            (scf_condition (AnyLane (spirv_SGreaterThan (At $state, 1), 0)), $state)),
    (Within (Parameters:$state $types),
      (spirv_GL_SClamp:$step (At $state, 1), 0, (Cond (DoubleLike $type), 16, 9)),
      (spirv_GL_Ldexp:$shifted (At $state, 0), $step),
      (NearestWhole:$digit (spirv_FDiv $shifted, $divisor)),
      (scf_yield (Fold (From:$rest $shifted), (Each:$half $halves),
                       (spirv_FSub $rest, (spirv_FMul $digit, $half, asWritten), asWritten)),
                 (spirv_ISub (At $state, 1), $step))))),
  (Lowered (At (ResultsOf $loop), 0))]>;

// Of converted f32 or f64, by long division of their significands.
def LongRemainder : Builder<[Value, Value], Value, (ins $x, $y), [
  (AbsOf:$size $x), (AbsOf:$modulus $y),
  (spirv_LogicalAnd:$defined (spirv_FOrdLessThan $size, Inf), (spirv_FOrdGreaterThan $modulus, 0)),
  (spirv_LogicalAnd:$divides $defined, (spirv_FOrdGreaterThanEqual $size, $modulus)),
  (Is (Normalised $size), (List $dividend, $high)),
  (Is (Normalised $modulus), (List $divisor, $low)),
  (ShiftedRest:$rest (spirv_FMul $dividend, (Real "0.5"), asWritten), $divisor,
                     (spirv_Select $divides, (spirv_IAdd (spirv_ISub $high, $low), 1), 0)),
  (spirv_Select:$positive (spirv_FOrdLessThan $rest, 0), (spirv_FAdd $rest, $divisor, asWritten),
                          $rest),
  (spirv_Select $divides, (CopySignOf (TimesTwoToThe $positive, $low), $x),
                (spirv_Select $defined, $x, NaN))]>;

let group = ArithToSPIRV in {

def RemainderByLongDivision : Rule<(arith_remf nativeA, $b, (fastmath ?)), [
  (If (HasLooseFloats), (SingleOrDouble (TypeOf $a))), (LongRemainder (Lowered $a), (Lowered $b))]>;
def RemainderOfHalves : Rule<(arith_remf nativeA, $b, (fastmath $flags)), [
  (If (HasLooseFloats)), (Unless (SingleOrDouble (TypeOf $a))),
  (AsFloat (arith_remf (AsFloat $a, F32), (AsFloat $b, F32), withFlags), F16)]>;

// Scaling by a power of two is exact, and by one of at least 1 it cannot overflow.
def RemainderByPowerOfTwo : Rule<(arith_remf nativeA, (ConstFloat $y), (fastmath ?)), [
  (If (HasLooseFloats), (SingleOrDouble (TypeOf $a))),
  (BitAnd:$bits (FloatBits F64, $y), (LowMask 63)), (Sub:$n (ShrU $bits, 52), 1023),
  (If (Eq (Unsigned $bits, 52), 0), (LessU $n, 100)),
  (AbsOf:$size (Lowered $a)),
  (FloorOf:$whole (spirv_FMul $size, (PowerOfTwo (Neg $n)), asWritten)),
  (CopySignOf (spirv_FSub $size, (spirv_FMul $whole, (PowerOfTwo $n), asWritten), asWritten),
              (Lowered $a))], [RemainderByLongDivision]>;

def ApproximateRemainder : Rule<(arith_remf nativeA, $b, (fastmath $flags)), [
  (If (HasLooseFloats), mayApproximate), (spirv_FRem $a, $b, asFlagged)],
  [RemainderByLongDivision, RemainderOfHalves, RemainderByPowerOfTwo]>;

def RemainderByOpenCL : Rule<(arith_remf nativeA, $b, (fastmath ?)), [
  (Unless (HasLooseFloats)), (spirv_CL_fmod $a, $b)]>;

}

#endif
