// gpu.subgroup_reduce and gpu.all_reduce.
#ifndef SPIRULE_RULES_GPU_REDUCTIONS
#define SPIRULE_RULES_GPU_REDUCTIONS
include "rules/gpu/Barriers.td"
include "rules/gpu/Shuffles.td"
include "rules/memref/Interface.td"
include "rules/scf/Loops.td"
include "rules/types/FloatFlags.td"

class ReduceKind<string name> { Enumerant kind = !cast<Enumerant>("AllReduceOperation_" # name); }

//===- Two values -----------------------------------------------------------------------------===//

// Two source values, combined as a reduction of this kind does.
def ReducedPair : Builder<[AllReduceOperation, Value, Value], Value>;
foreach name = ["add", "mul"] in
  def CombineBy_ # name : Rule<(ReducedPair ReduceKind<name>.kind, $a, $b), [
    (Cond (FloatLike (TypeOf $a)),
          (!cast<Op>("arith_" # name # "f") $a, $b, (fastmath ImpliedFlags)),
          (!cast<Op>("arith_" # name # "i") $a, $b))]>;
foreach name = ["and", "or", "xor"] in
  def CombineBy_ # name : Rule<(ReducedPair ReduceKind<name>.kind, $a, $b), [
    (!cast<Op>("arith_" # name # "i") $a, $b)]>;
foreach name = ["minui", "minsi", "maxui", "maxsi", "minnumf", "maxnumf", "minimumf", "maximumf"] in
  def CombineBy_ # name : Rule<(ReducedPair ReduceKind<name>.kind, $a, $b), [
    (!cast<Op>("arith_" # name) $a, $b)]>;

//===- Group instructions ---------------------------------------------------------------------===//

def Participants : Sort;
// Who takes part in a reduction, and whether all of them are known to. A `cluster` of 0 is none.
def Among : Ctor<(fields Scope:$scope, Bool:$uniform, Int:$cluster), Participants>;

// Whether to use an OpGroup instruction rather than an OpGroupNonUniform one. Vulkan has only the
// latter, so that is preferred, but it reaches no further than the subgroup.
def PrefersUniform : Fn<[Participants], Bool, (ins (Among $scope, $uniform, $cluster)), [
  (And $uniform, (Eq $cluster, 0),
       (Or (Eq $scope, Scope_Workgroup), (Not (Can Capability_GroupNonUniformArithmetic))))]>;

// (GroupReduced kind, isFloat, value, participants) is one instruction on a converted value. It
// leaves open what NaN does.
def GroupReduced : Builder<[AllReduceOperation, Bool, Value, Participants], Value>;

multiclass GroupReduce<string kind, bit isFloat, string instruction, string uniformOp = ""> {
  def NonUniform
      : Rule<(GroupReduced ReduceKind<kind>.kind, isFloat, $value, (Among $scope, ?, $cluster)), [
    (If (Eq $scope, Scope_Subgroup)),
    (Eq:$whole $cluster, 0),
    (If (Can (Cond $whole, Capability_GroupNonUniformArithmetic,
                   Capability_GroupNonUniformClustered))),
    (!cast<Op>("spirv_GroupNonUniform" # instruction) $value,
      (Cond $whole, (List), (List (SpirvInt I32, $cluster))), (execution_scope $scope),
      (group_operation (Cond $whole, GroupOperation_Reduce, GroupOperation_ClusteredReduce)))]>;
  if !ne(uniformOp, "") then
    def Uniform
        : Rule<(GroupReduced ReduceKind<kind>.kind, isFloat, $value, (Among:$among $scope, ?, ?)), [
      (If (PrefersUniform $among)),
      (!cast<Op>("spirv_" # uniformOp) $value, (execution_scope $scope),
                                       (group_operation GroupOperation_Reduce))],
      [!cast<Rule>(NAME # "NonUniform")]>;
}
defm SumInts : GroupReduce<"add", false, "IAdd", "GroupIAdd">;
defm SumFloats : GroupReduce<"add", true, "FAdd", "GroupFAdd">;
defm MultiplyInts : GroupReduce<"mul", false, "IMul", "KHR_GroupIMul">;
defm MultiplyFloats : GroupReduce<"mul", true, "FMul", "KHR_GroupFMul">;
defm LeastUnsigned : GroupReduce<"minui", false, "UMin", "GroupUMin">;
defm LeastSignedInt : GroupReduce<"minsi", false, "SMin", "GroupSMin">;
defm LeastFloat : GroupReduce<"minnumf", true, "FMin", "GroupFMin">;
defm GreatestUnsigned : GroupReduce<"maxui", false, "UMax", "GroupUMax">;
defm GreatestSignedInt : GroupReduce<"maxsi", false, "SMax", "GroupSMax">;
defm GreatestFloat : GroupReduce<"maxnumf", true, "FMax", "GroupFMax">;
defm AndBits : GroupReduce<"and", false, "BitwiseAnd">;
defm OrBits : GroupReduce<"or", false, "BitwiseOr">;
defm XorBits : GroupReduce<"xor", false, "BitwiseXor">;

//===- Any type -------------------------------------------------------------------------------===//

defvar leastFloat = (Or AllReduceOperation_minnumf, AllReduceOperation_minimumf);
defvar extremeFloat = (Or leastFloat, AllReduceOperation_maxnumf, AllReduceOperation_maximumf);
defvar spreadsNaN = (Or AllReduceOperation_minimumf, AllReduceOperation_maximumf);

// A source value, reduced with group instructions.
def Reduced : Builder<[AllReduceOperation, Value, Participants], Value>;

def ReduceNative : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (Is $type, (Held Holding_Native)), (Unless (Matches $kind, extremeFloat)),
  (Lift $type, (GroupReduced $kind, (FloatLike $type), (Lowered $value), $among))]>;

// A source integer of a float's bits, and back, such that signed integers order as floats do.
def OrderedBits : Builder<[Value], Value, (ins (Typed:$bits $type)), [
  (ElementBits:$width $type),
  (arith_xori $bits, (arith_shrui (arith_shrsi $bits, (Sub $width, 1)), 1))]>;

// The instructions leave NaN and the order of zeros open, and integers do not. NaN becomes the
// integer that always or never wins, which is the encoding of a NaN again.
def ReduceExtremeAsIntegers : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (Is $type, (Held Holding_Native)), (If (Matches $kind, extremeFloat)),
  (ElementBits:$width $type), (WithScalar:$integers $type, (IntType $width)),
  (If (Succeeds (Convert $integers))),
  (Matches:$least $kind, leastFloat),
  (Use:$forNaN (Cond (Eq $least, (Matches $kind, spreadsNaN)), (BitNot (LowMask (Sub $width, 1))),
                     (LowMask (Sub $width, 1)))),
  (arith_select:$keys (arith_cmpf $value, $value, (cmpf_predicate CmpFPredicate_uno)),
    (As $integers, (arith_constant (value (IntOfType $integers, $forNaN)))),
    (OrderedBits (As $integers, (arith_bitcast $value)))),
  (Reduced:$winner (Cond $least, AllReduceOperation_minsi, AllReduceOperation_maxsi), $keys,
                   $among),
  (As $type, (arith_bitcast (OrderedBits $winner)))]>;

// The instruction skips NaN. A second one finds whether any value was NaN, or all were.
def ExtremeAndNaN : Builder<[AllReduceOperation, Value, Participants], Value>;
def ExtremeByTwoReductions : Rule<(ExtremeAndNaN $kind, (Typed:$value $type), $among), [
  (GroupReduced:$number
    (Cond (Matches $kind, leastFloat), AllReduceOperation_minnumf, AllReduceOperation_maxnumf),
    true, (Lowered $value), $among),
  (Reduced:$isNaN
    (Cond (Matches $kind, spreadsNaN), AllReduceOperation_maxui, AllReduceOperation_minui),
    (arith_cmpf $value, $value, (cmpf_predicate CmpFPredicate_uno)), $among),
  (arith_select $isNaN, (As $type, (arith_constant (value (FloatOfType $type, (Real "nan"))))),
                (Lift $type, $number))]>;

// Without integers of its width, a third finds whether any value has the sign that wins among
// zeros.
def ReduceExtremeAndNaN : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (Is $type, (Held Holding_Native)), (If (Matches $kind, extremeFloat)),
  (ExtremeAndNaN:$extreme $kind, $value, $among),
  (Cond (Matches $kind, spreadsNaN),
    (Do (Cond:$single (Less (ElementBits $type), 32),
                      (As (WithScalar $type, F32), (arith_extf $value)),
                      (As (WithScalar $type, F32), (arith_truncf $value))),
        (As:$bits (WithScalar $type, I32), (arith_bitcast $single)),
        (Reduced:$isNegative
          (Cond (Matches $kind, leastFloat), AllReduceOperation_maxui, AllReduceOperation_minui),
          (arith_cmpi $bits, 0, (cmpi_predicate CmpIPredicate_slt)), $among),
        (arith_select (arith_cmpf $extreme, 0, (cmpf_predicate CmpFPredicate_oeq)),
          (arith_select $isNegative,
                        (As $type, (arith_constant (value (FloatOfType $type, (Real "-0.0"))))),
                        (As $type, (arith_constant (value (FloatOfType $type, 0))))),
          $extreme)),
    $extreme)]>;

// A source integer in a wider type, in which a reduction of this kind gives the same.
def ExtendedToReduce : Builder<[AllReduceOperation, Value, Type], Value,
    (ins $kind, $value, $wide), [
  (Cond (Matches $kind, (Or AllReduceOperation_minsi, AllReduceOperation_maxsi)),
        (As $wide, (arith_extsi $value)), (As $wide, (arith_extui $value)))]>;

def ReduceWidened : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (Is $type, (Held (Or Holding_Bool, Holding_Widened, Holding_Encoded))),
  (Cond (FloatLike $type),
    (As $type, (arith_truncf (Reduced $kind, (As (WithScalar $type, F32), (arith_extf $value)),
                                      $among))),
    (Do (WithScalar:$wide $type, (Cond (Less (ElementBits $type), 32), I32, I64)),
        (As $type, (arith_trunci (Reduced $kind, (ExtendedToReduce $kind, $value, $wide),
                                          $among)))))],
  [ReduceNative, ReduceExtremeAsIntegers, ReduceExtremeAndNaN]>;

def ReducePieces : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (Is (Convert $type), (PackType ?)),
  (Pack $type, (Map (Each:$piece (Parts $value)), (Reduced $kind, $piece, $among)))],
  [ReduceNative, ReduceExtremeAsIntegers, ReduceExtremeAndNaN, ReduceWidened]>;

// The low bits of these results depend on no others, so an emulated integer needs no extension.
def ReduceLowBits : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (Is $type, (And IntegerLike, (Held Holding_Widened))),
  (Is $kind, (Or AllReduceOperation_add, AllReduceOperation_mul, AllReduceOperation_and,
                 AllReduceOperation_or, AllReduceOperation_xor)),
  (Lift $type, (GroupReduced $kind, false, (Lowered $value), $among))],
  [ReduceNative, ReduceExtremeAsIntegers, ReduceExtremeAndNaN, ReduceWidened, ReducePieces]>;

// OpenCL's group instructions take only scalars.
def ReduceLanes : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (If (IsKernelTarget), (IsVector $type)),
  (FromLanes $type, (Map (Each:$lane (Lanes $value)), (Reduced $kind, $lane, $among)))],
  [ReduceLowBits]>;

// Those that are not GroupNonUniform take no integer narrower than 32 bits.
def ReduceNarrowInWords : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (If (IsKernelTarget), (PrefersUniform $among)), (Is $type, (IntType (Or 8, 16))),
  (As $type, (arith_trunci (Reduced $kind, (ExtendedToReduce $kind, $value, I32), $among)))],
  [ReduceLanes]>;

//===- Through workgroup memory ---------------------------------------------------------------===//

// This invocation's place in its workgroup, as a source `index`.
def PlaceInWorkgroup : Builder<[], Value, (ins), [
  (Lift IndexType, (ResizedUnsigned (BuiltInValue "LocalInvocationIndex", (DispatchIdType)),
                                    (LoweredIndexType)))]>;

// In round r, each 2^(r+1)th invocation takes in the slot 2^r further on. The earlier value is
// always on the left, so a region need not commute.
def AllReduceRound : Rule<
  (Iteration (gpu_all_reduce ?, $body, (gpu_optional_op $kind)), (List $round), (List $slots)), [
  (Is (TypeOf $slots), (MemRefType (List $count), ?, ?, ?)),
  (PlaceInWorkgroup:$place),
  (arith_shli:$distance (Lift IndexType, (IndexConstant 1)), $round),
  (arith_addi:$partner $place, $distance),
  (arith_andi:$phase $place, (arith_subi (arith_addi $distance, $distance), 1)),
  (spirv_LogicalAnd:$combines (spirv_IEqual $phase, 0), (spirv_ULessThan $partner, $count)),
  (NewBlock:$taken (List)), (NewBlock:$merge (List)),
  (Selection (Within
    (spirv_BranchConditional $combines, $taken, $merge),
    (Start $taken),
    (LoadElement:$left $slots, (List $place), PlainAccess),
    (LoadElement:$right $slots, (List $partner), PlainAccess),
    (StoreElement (Cond (Matches (BlocksOf $body), (List)), (ReducedPair $kind, $left, $right),
                        (At (Inline $body, (List $left, $right)), 0)),
                  $slots, (List $place), PlainAccess),
    (spirv_Branch $merge),
    (Merge $merge, (List))), (List)),
  (WorkgroupBarrier MemorySemantics_WorkgroupMemory),
  (List $slots)]>;

let group = CompileOnly in {

def LowerSubgroupReduce : Rule<
  (gpu_subgroup_reduce $value, (gpu_op $kind), (gpu_uniform $uniform), (cluster_size $cluster),
                       (cluster_stride 1)), [
  (Reduced $kind, $value, (Among Scope_Subgroup, $uniform, $cluster))]>;

// The instructions' clusters have no gaps, and a target may lack them. So partners swap and
// combine.
def LowerClusterReduceByShuffles : Rule<
  (gpu_subgroup_reduce $value, (gpu_op $kind), (gpu_uniform ?), (cluster_size $cluster),
                       (cluster_stride $stride)), [
  (If (Less 0, $cluster)),
  (If (Or (Ne $stride, 1), (Not (Can Capability_GroupNonUniformClustered)))),
  (Fold (From:$total $value), (Each:$round (Range (TrailingZeros $cluster))),
    (ReducedPair $kind, $total,
                 (FromOtherLane ShuffleMode_xor, $total, (SpirvInt I32, (Shl $stride, $round)))))],
  [LowerSubgroupReduce]>;

}

let group = GPUToSPIRV in {

def LowerAllReduceThroughMemory
    : Rule<(gpu_all_reduce:$op (Typed:$value $type), ?, (gpu_optional_op ?), (gpu_uniform ?)), [
  (Product:$count (WorkgroupSizeOf (ThisFunction))),
  (As:$slots (MemRefType (List $count), $type, Absent, (StorageClass StorageClass_Workgroup)),
             (memref_alloc (List), (List))),
  (StoreElement $value, $slots, (List (PlaceInWorkgroup)), PlainAccess),
  (WorkgroupBarrier MemorySemantics_WorkgroupMemory),
  (Map:$bounds (Each:$bound (List 0, (Sub 64, (LeadingZeros (Sub $count, 1))), 1)),
    (Lift IndexType, (IndexConstant $bound))),
  (LoopNest $op, false, $bounds, (List), (List $slots)),
  (LoadElement:$total $slots, (Take $bounds, 1), PlainAccess),
  // The op may run again, and must not overwrite the result before all have read it.
  (WorkgroupBarrier MemorySemantics_WorkgroupMemory),
  (Use $total)]>;

// OpenCL's group instructions reach the whole workgroup. Vulkan's do not.
def LowerAllReduceByInstruction
    : Rule<(gpu_all_reduce $value, $body, (gpu_optional_op $kind), (gpu_uniform ?)), [
  (If (IsKernelTarget)), (Is (BlocksOf $body), (List)),
  (Reduced $kind, $value, (Among Scope_Workgroup, true, 0))],
  [LowerAllReduceThroughMemory]>;

}

#endif
