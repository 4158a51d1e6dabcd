// Moving values between the lanes of a subgroup: shuffle, rotate and broadcast.
#ifndef SPIRULE_RULES_GPU_SHUFFLES
#define SPIRULE_RULES_GPU_SHUFFLES
include "rules/gpu/Ids.td"

defvar inSubgroup = (execution_scope Scope_Subgroup);

// Steps that give the source value `$value` with `moved`, of `$part`, for each converted part.
class EachPart<dag moved> {
  dag steps = (At (Regroup (List (TypeOf $value)),
                           (Map (Each:$part (Flatten (List $value))), moved)), 0);
}

// (SourceLane mode, offset) is the lane that a shuffle reads.
def SourceLane : Builder<[ShuffleMode, Value], Value>;
def SourceLaneBelow : Rule<(SourceLane ShuffleMode_up, $offset), [(spirv_ISub LaneId, $offset)]>;
def SourceLaneAbove : Rule<(SourceLane ShuffleMode_down, $offset), [(spirv_IAdd LaneId, $offset)]>;

// (FromOtherLane mode, value, offset) is a source value from another lane.
def FromOtherLane : Builder<[ShuffleMode, Value, Value], Value>;
class ShuffleRule<Enumerant mode, Op op, Enumerant needs>
    : Rule<(FromOtherLane mode, $value, $offset), [
  (If (Can needs)), EachPart<(op $part, $offset, inSubgroup)>.steps]>;
def ShuffleByIndex : ShuffleRule<ShuffleMode_idx, spirv_GroupNonUniformShuffle,
                                 Capability_GroupNonUniformShuffle>;
def ShuffleByXor : ShuffleRule<ShuffleMode_xor, spirv_GroupNonUniformShuffleXor,
                               Capability_GroupNonUniformShuffle>;
def ShuffleUp : ShuffleRule<ShuffleMode_up, spirv_GroupNonUniformShuffleUp,
                            Capability_GroupNonUniformShuffleRelative>;
def ShuffleDown : ShuffleRule<ShuffleMode_down, spirv_GroupNonUniformShuffleDown,
                              Capability_GroupNonUniformShuffleRelative>;
def ShuffleRelativeByIndex : Rule<(FromOtherLane $mode, $value, $offset), [
  (Unless (Can Capability_GroupNonUniformShuffleRelative)),
  (Is $mode, (Or ShuffleMode_up, ShuffleMode_down)),
  (FromOtherLane ShuffleMode_idx, $value, (SourceLane $mode, $offset))],
  [ShuffleByIndex, ShuffleByXor]>;

// (HasSource mode, offset, width): whether the lane that a relative shuffle reads takes part.
def HasSource : Builder<[ShuffleMode, Value, Value], Value>;
def HasSourceBelow : Rule<(HasSource ShuffleMode_up, $offset, ?), [
  (spirv_SGreaterThanEqual (SourceLane ShuffleMode_up, $offset), 0)]>;
def HasSourceAbove : Rule<(HasSource ShuffleMode_down, $offset, $width), [
  (spirv_ULessThan (SourceLane ShuffleMode_down, $offset), $width)]>;

// (Rotated value, offset, width) is a source value from further on in its cluster of lanes. The two
// numbers are converted constants.
def Rotated : Builder<[Value, Value, Value], Value>;
def RotateByInstruction : Rule<(Rotated $value, $delta, $cluster), [
  (If (Can Capability_GroupNonUniformRotateKHR)),
  EachPart<(spirv_GroupNonUniformRotateKHR $part, $delta, $cluster, inSubgroup)>.steps]>;
def RotateByShuffle : Rule<(Rotated $value, $offset, (Const $width)), [
  (Unless (Can Capability_GroupNonUniformRotateKHR)),
  (FromOtherLane ShuffleMode_idx, $value,
    (spirv_BitwiseOr (spirv_BitwiseAnd (spirv_IAdd LaneId, $offset), (Sub $width, 1)),
                     (spirv_BitwiseAnd LaneId, (Neg $width))))]>;

defvar StatedSubgroupSize = (subgroup_size (TargetLimits));

let group = CompileOnly in {

// The device's subgroups may not have the size that the target states, so the flag is computed.
def LowerLaneShuffle : Rule<(gpu_shuffle $value, $offset, $width, (gpu_mode $mode)), [
  (FromOtherLane:$result $mode, $value, $offset),
  (spirv_ULessThan:$takesPart LaneId, $width),
  (List $result, (Cond (Matches $mode, (Or ShuffleMode_up, ShuffleMode_down)),
                       (spirv_LogicalAnd $takesPart, (HasSource $mode, $offset, $width)),
                       $takesPart))]>;

def LowerBroadcastFirst
    : Rule<(gpu_subgroup_broadcast $value, (List),
                                   (broadcast_type BroadcastType_first_active_lane)), [
  EachPart<(spirv_GroupNonUniformBroadcastFirst $part, inSubgroup)>.steps]>;

}

let group = GPUToSPIRV in {

def LowerRotate : Rule<(gpu_rotate $value, (gpu_offset $offset), (gpu_width $width)), [
  (If (AtMost $width, StatedSubgroupSize)),
  (SpirvInt:$delta I32, $offset), (SpirvInt:$cluster I32, $width),
  (List (Rotated $value, $delta, $cluster), (spirv_ULessThan LaneId, $cluster))]>;

// A lane that is no constant would raise the version to 1.5, which a shuffle does not.
def LowerBroadcastOfLane : Rule<
  (gpu_subgroup_broadcast $value, (List $lane), (broadcast_type BroadcastType_specific_lane)), [
  (Cond (And (Can Capability_GroupNonUniformBallot), (Matches $lane, (Const ?))),
        EachPart<(spirv_GroupNonUniformBroadcast $part, $lane, inSubgroup)>.steps,
        (FromOtherLane ShuffleMode_idx, $value, $lane))]>;

}

#endif
