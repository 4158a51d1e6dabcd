// MLIR's sequences for ops of the arith dialect.
#ifndef SPIRULE_MLIR_ARITH
#define SPIRULE_MLIR_ARITH
include "mlir/Groups.td"
include "rules/arith/Floats.td"

let group = ArithAsMLIR in {

// MLIR's sequence takes the least integer for positive, as it equals its own magnitude. The last
// step corrects that.
def LowerRemSIStepwise : Rule<(arith_remsi nativeA, $b), [
  (ElementBits:$bits (TypeOf $a)),
  (Magnitude:$dividend (Lowered $a)),
  (spirv_UMod:$size $dividend, (Magnitude (Lowered $b))),
  (spirv_IEqual:$unchanged $a, $dividend),
  (spirv_SNegate:$negative $size),
  (spirv_Select:$signed $unchanged, $size, $negative),
  (spirv_Select (spirv_IEqual $a, (LeastSigned $bits)), $negative, $signed)]>;

// The steps after the cast change nothing that can be seen; MLIR has them.
def MaskTruncI : Rule<(arith_trunci:$result $v, (overflowFlags ?)), [
  (Is (TypeOf $result), (Held:$type Holding_Widened)),
  (ZeroExtendedFrom (CastSigned $v, $type), (BitWidth $type))]>;
def SelectTruncI : Rule<(arith_trunci:$result $v, (overflowFlags ?)), [
  (Is (TypeOf $result), (Held:$type Holding_Bool)),
  (ChooseInt (CastSigned $v, $type), (Convert $type), 1)]>;

// The device rounds, if need be twice.
def TruncateDoubleAtOnce : Rule<truncates, [
  toNative, (Unless (Matches $mode, anyMode)), (Is (ScalarOf (TypeOf $a)), F64),
  (ResizedFloat (Lowered $a), (Convert $type), $_flags)]>;

// OpenCL's OpFRem is its `fmod`.
def RemainderInCore : Rule<(arith_remf nativeA, $b, (fastmath ?)), [
  (Unless (HasLooseFloats)), (spirv_FRem $a, $b)]>;

class TestOrderedness<Enumerant predicate, Op to>
    : Rule<(arith_cmpf numericA, $b, (cmpf_predicate predicate), (fastmath ?)), [
  (If (IsKernelTarget)), (to $a, $b)]>;
def OrderedWhateverFlags : TestOrderedness<CmpFPredicate_ord, spirv_Ordered>;
def UnorderedWhateverFlags : TestOrderedness<CmpFPredicate_uno, spirv_Unordered>;

}

#endif
