// Shuffles, and reductions that have one result in any order, among the first few invocations of a
// subgroup.
#ifndef SPIRULE_PROOFS_SUBGROUPS
#define SPIRULE_PROOFS_SUBGROUPS
include "mlir/GPU.td"
include "proofs/Formats.td"
include "proofs/MemRefs.td"
include "proofs/Vectors.td"
include "rules/gpu/Reductions.td"

defm LaneIdOnly : DefineBuilder<[Str, Type], Value, (ins "SubgroupLocalInvocationId", $type), [
  (ConvertedFrom $type, (List (ScalarFrom $type, (ThisInvocation), false)))]>;
defm DefaultLimits : Define<[], Attribute, (ins), [(Use Absent)]>;
defm OffersOrNot : Define<[Capability], Bool, (ins $capability), [(OffersCapability $capability)]>;
defvar inOneSubgroup = [StandIn<BuiltInValue, LaneIdOnly>, StandIn<TargetLimits, DefaultLimits>,
                        StandIn<Can, OffersOrNot>];
def : StandInsFor<["rules/gpu/Shuffles.td", "rules/gpu/Reductions.td", "mlir/GPU.td"],
                  inOneSubgroup>;

defm AnyInEach : DefineBuilder<[Type], Value, (ins $type), [
  (SourceFrom $type, (Map (Each:$scalar (ScalarTypesOf $type)),
                          (ScalarFrom $scalar, (AnyIntInEach), false)))]>;

//===- Shuffles -------------------------------------------------------------------------------===//

// Poison if there is no such invocation.
defm FromInvocation : Define<[Value, Int], Values, (ins $value, $lane), [
  (Map (Each:$scalar (ScalarsOf $value)), (ScalarAt (InEachInvocation $scalar), $lane))]>;
defm UnsignedNumber : DefineBuilder<[Value], Int, (ins $n), [(Unsigned (DefinedNumber $n), 32)]>;
defm RotatedLane : Define<[Int, Int], Int, (ins $by, $cluster), [
  (RemU:$within (ThisInvocation), $cluster),
  (Add (Sub (ThisInvocation), $within), (RemU (Add $within, $by), $cluster))]>;

multiclass Exchanges<list<Op> ops, dag lane> : Means<ops, (ins $value, $given), [
  (UnsignedNumber:$n $given), (FromInvocation $value, lane)]>;
defm Moves : Exchanges<[spirv_GroupNonUniformShuffle, spirv_GroupNonUniformBroadcast], (Use $n)>;
defm Moves : Exchanges<[spirv_GroupNonUniformShuffleXor], (BitXor (ThisInvocation), $n)>;
defm Moves : Exchanges<[spirv_GroupNonUniformShuffleUp], (Sub (ThisInvocation), $n)>;
defm Moves : Exchanges<[spirv_GroupNonUniformShuffleDown], (Add (ThisInvocation), $n)>;
defm Moves : Means<[spirv_GroupNonUniformBroadcastFirst], (ins $value),
                   [(FromInvocation $value, 0)]>;
defm Moves : Means<[spirv_GroupNonUniformRotateKHR], (ins $value, $by, (List $cluster)), [
  (FromInvocation $value, (RotatedLane (UnsignedNumber $by), (UnsignedNumber $cluster)))]>;

defm WhereValid : Define<[Bool, Values], Values, (ins $valid, $scalars), [
  (Concat (Map (Each:$scalar $scalars), (PoisonedIf (Not $valid), $scalar)),
          (List (ScalarFrom I1, (Cast Int, $valid), false)))]>;
defm Moves : Means<[gpu_shuffle], (ins $value, $offset, $width), [
  (DefinedNumber:$n $offset), (UnsignedNumber:$count $width), (gpu_mode:$mode $_op),
  (Ensure (AtMost 0, $n), "an offset is negative"),
  (Cond:$lane (Eq $mode, ShuffleMode_idx), $n,
        (Cond (Eq $mode, ShuffleMode_xor), (BitXor (ThisInvocation), $n),
              (Add (ThisInvocation), (Cond (Eq $mode, ShuffleMode_up), (Neg $n), $n)))),
  (WhereValid (And (LessU (ThisInvocation), $count),
                   (Or (Matches $mode, (Or ShuffleMode_idx, ShuffleMode_xor)),
                       (LessU $lane, $count))),
              (FromInvocation $value, $lane))]>;
defm Moves : Means<[gpu_rotate], (ins $value), [
  (WhereValid (LessU (ThisInvocation), (gpu_width $_op)),
              (FromInvocation $value, (RotatedLane (gpu_offset $_op), (gpu_width $_op))))]>;
defm Moves : Means<[gpu_subgroup_broadcast], (ins $value, $lanes), [
  (FromInvocation $value, (Fold (From:$_first 0), (Each:$lane $lanes), (UnsignedNumber $lane)))]>;

// Eight invocations.
defvar someMoved = [
  (FormSubgroup 3), (AnyInEach:$value (EachOf (List I8, F32, (VectorType (List 5), I1))))];
def AnySubgroupShuffle : Rule<(Instance gpu_shuffle, ?), someMoved # [
  (gpu_shuffle $value, (AnyInEach I32), (AnySource I32), (gpu_mode
    (EachOf (List ShuffleMode_idx, ShuffleMode_xor, ShuffleMode_up, ShuffleMode_down))))]>;
def AnyRotate : Rule<(Instance gpu_rotate, ?), someMoved # [
  (gpu_rotate $value, (gpu_offset (Unsigned (AnyInt), 5)),
              (gpu_width (Shl 1, (EachOf (Range 6)))))]>;
def AnySubgroupBroadcast : Rule<(Instance gpu_subgroup_broadcast, ?), someMoved # [
  (Take:$lanes (List (AnySource I32)), (EachOf (Range 2))),
  (gpu_subgroup_broadcast $value, $lanes, (broadcast_type
    (Cond (Matches $lanes, (List)), BroadcastType_first_active_lane,
          BroadcastType_specific_lane)))]>;

//===- Reductions -----------------------------------------------------------------------------===//

defvar integerKinds = ["add", "mul", "minui", "minsi", "maxui", "maxsi", "and", "or", "xor"];
defvar extremeKinds = ["minnumf", "maxnumf", "minimumf", "maximumf"];
def PairUnder : Builder<[AllReduceOperation, Value, Value], Value>;
foreach name = integerKinds in
  def PairUnder_ # name : Rule<(PairUnder ReduceKind<name>.kind, $a, $b), [
    (CombinedInOrder !cast<Enumerant>("CombiningKind_" # name), (List $a, $b))]>;
foreach name = extremeKinds in
  def PairUnder_ # name
      : Rule<(PairUnder ReduceKind<name>.kind, $a, $b), [(!cast<Op>("arith_" # name) $a, $b)]>;

// (OverCluster kind, value, size, stride). A size of 0 is the whole subgroup.
defm OverCluster : DefineBuilder<[AllReduceOperation, Value, Int, Int], Values,
                                 (ins $kind, $value, $given, $stride), [
  (Map (Each:$scalar (ScalarsOf $value)),
    (InEachInvocation:$all $scalar), (Cond:$size (Eq $given, 0), (Length $all), $given),
    (Map:$totals (Each:$lane (Range (Length $all))),
      (Sub:$first $lane, (Mul (Rem (Div $lane, $stride), $size), $stride)),
      (Fold (From:$total (At $all, $first)), (Each:$k (Drop (Range $size), 1)),
            (PairUnder $kind, $total, (At $all, (Add $first, (Mul $k, $stride)))))),
    (Cond (Eq $size, (Length $all)), (At $totals, 0), (ScalarAt $totals, (ThisInvocation))))]>;
defm Reduces : Means<[gpu_subgroup_reduce], (ins $value), [
  (OverCluster (gpu_op $_op), $value, (cluster_size $_op), (cluster_stride $_op))]>;
// Scans and other scopes have no meaning here.
defm ReducesSubgroup : DefineBuilder<[Value, Bool], Nothing, (ins $op, $hasClusters), [
  (Ensure (And (Eq (execution_scope $op), Scope_Subgroup),
               (Eq (group_operation $op),
                   (Cond $hasClusters, GroupOperation_ClusteredReduce, GroupOperation_Reduce))),
          "a group instruction does not reduce the subgroup or its clusters")]>;
foreach names = [["add", "IAdd", "GroupIAdd"], ["mul", "IMul", "KHR_GroupIMul"],
                 ["minui", "UMin", "GroupUMin"], ["minsi", "SMin", "GroupSMin"],
                 ["maxui", "UMax", "GroupUMax"], ["maxsi", "SMax", "GroupSMax"],
                 ["and", "BitwiseAnd"], ["or", "BitwiseOr"], ["xor", "BitwiseXor"]] in {
  defm Reduces : Means<[!cast<Op>("spirv_GroupNonUniform" # names[1])], (ins $value, $sizes), [
    (ReducesSubgroup $_op, (Matches $sizes, (List ?))),
    (OverCluster ReduceKind<names[0]>.kind, $value, (OrElse (NumberOf (Last $sizes)), 0), 1)]>;
  foreach uniform = !tail(!tail(names)) in
    defm Reduces : Means<[!cast<Op>("spirv_" # uniform)], (ins $value), [
      (ReducesSubgroup $_op, false), (OverCluster ReduceKind<names[0]>.kind, $value, 0, 1)]>;
}

class EachReduceKind<list<string> names> {
  dag step = (EachOf !dag(List, !foreach(name, names, ReduceKind<name>.kind), ?));
}
// Four invocations: all together, or in pairs that lie side by side or apart. Shuffles combine
// products in an order of their own, which the solver follows only in few bits.
def AnySubgroupReduce : Rule<(Instance gpu_subgroup_reduce, ?), [
  (FormSubgroup 2), (EachOf:$cluster (List 0, 2, 4)),
  (Cond:$stride (Eq $cluster, 2), (EachOf (List 1, 2)), 1),
  (EachOf:$type (Cond (Eq $cluster, 0), (List I1, (IntType 5), I8, I16, I32, (IntType 40),
                                              (VectorType (List 5), I8)), (List (IntType 3)))),
  // Pairs.td has the integers of two words.
  (Suppose (Not (IsPaired $type))),
  (gpu_subgroup_reduce (AnyInEach $type), (gpu_op EachReduceKind<integerKinds>.step),
                       (gpu_uniform (Eq (EachOf (Range 2)), 1)), (cluster_size $cluster),
                       (cluster_stride $stride))]>;

foreach name = ["SMin", "UMin", "SMax", "UMax"] in {
  defvar op = !cast<Op>("spirv_GroupNonUniform" # name);
  def AnyGroup # name : Rule<(Instance op, ?), [
    (FormSubgroup 2), (EachOf:$type (List I32, (SignedType 32), (VectorType (List 2), I32))),
    (Take:$sizes (List (SpirvInt I32, 2)), (EachOf (Range 2))),
    (op (ConvertedFrom $type, (ScalarsOf (AnyInEach $type))), $sizes,
        (execution_scope Scope_Subgroup),
        (group_operation (Cond (Matches $sizes, (List)), GroupOperation_Reduce,
                               GroupOperation_ClusteredReduce)))]>;
}

foreach name = ["add", "mul"] in
  defm FloatPairsReduce_ # name : Claim<[
    (AnySource:$a F32), (AnySource:$b F32),
    (Refines (List (ReducedPair ReduceKind<name>.kind, $a, $b)),
             (Within (List (PairUnder ReduceKind<name>.kind, $a, $b))))]>;
defm FloatPairsReduce : Claim<[
  (Use:$kind EachReduceKind<extremeKinds>.step), (AnySource:$a F32), (AnySource:$b F32),
  (Refines (List (ReducedPair $kind, $a, $b)), (Within (List (PairUnder $kind, $a, $b))))]>;
// A sum or product of floats has no one value, but it takes the instruction for floats.
defm ReducedAsItsKind : DefineBuilder<[AllReduceOperation, Bool, Value, Participants], Value,
                                      (ins ?, $isFloat, $value, ?), [
  (Ensure (Eq $isFloat, (FloatLike (TypeOf $value))), "floats are taken for integers"),
  (Use $value)]>;
defm FloatsReduceAsFloats : Claim<[
  (AnySource:$value (EachOf (List F32, (VectorType (List 2), F32)))),
  (Reduced EachReduceKind<["add", "mul"]>.step, $value, (Among Scope_Subgroup, false, 0))],
  inOneSubgroup # [StandIn<GroupReduced, ReducedAsItsKind>]>;
defm FloatsReduceAsIntegers : Claim<[
  (Suppose (InCompile)), (FormSubgroup 1), (Use:$kind EachReduceKind<extremeKinds>.step),
  (AnyInEach:$value F32),
  (Refines (List (Reduced $kind, $value, (Among Scope_Subgroup, false, 0))),
           (Within (OverCluster $kind, $value, 0, 1)))],
  inOneSubgroup>;
defm NarrowFloatsReduceInSingles : Claim<[
  (Suppose (InCompile)), (FormSubgroup 1), (Use:$kind AllReduceOperation_maximumf),
  (EachOf:$type (List F16, (NamedFloatType "f8E5M2", 8))), (AnyInEach:$value $type),
  (Unless (Eq (Held $type), Holding_Native)),
  (Refines (List (Reduced $kind, $value, (Among Scope_Subgroup, false, 0))), (Within
    (List (As $type,
              (arith_truncf (Last (OverCluster $kind, (As F32, (arith_extf $value)), 0, 1)))))))],
  inOneSubgroup>;

#endif
