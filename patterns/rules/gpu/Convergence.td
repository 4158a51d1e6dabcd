// What differs between invocations. engine/dialects/passes/Convergence.cpp follows it through a
// kernel.
#ifndef SPIRULE_RULES_GPU_CONVERGENCE
#define SPIRULE_RULES_GPU_CONVERGENCE
include "rules/gpu/Mapping.td"

def Varies : Enum<"", "|">;
def Varies_Never : Enumerant<Varies, "never", 0>;
def Varies_InWorkgroup : Enumerant<Varies, "in_workgroup", 1>;
def Varies_InGrid : Enumerant<Varies, "in_grid", 2>;
defvar everywhere = (Union Varies_InWorkgroup, Varies_InGrid);

// Whether a function's workgroup is known to be one invocation wide along an axis.
def IsFlatAlong : Fn<[Value, Dimension], Bool, (ins $function, $axis), [
  (OrElse (Eq (At (StatedWorkgroupSize $function), (Cast Int, $axis)), 1), false)]>;

// How all that is read from new memory of this type varies.
def VariesInMemory : Fn<[Type], Varies, (ins $type), [
  (Cond (OrElse (Eq (MappedClass $type), StorageClass_Workgroup), false), Varies_InGrid,
        everywhere)]>, Hook;

// (VariesByItself op, function, hasEffect) is how an op's results vary if its operands do not.
def VariesByItself : Fn<[Value, Value, Bool], Varies, (ins ?, ?, $hasEffect), [
  (Cond $hasEffect, everywhere, Varies_Never)]>, Hook;
def ThreadIdVaries : Rule<(VariesByItself (gpu_thread_id (gpu_dimension $axis)), $function, ?), [
  (Cond (IsFlatAlong $function, $axis), Varies_Never, Varies_InWorkgroup)]>;
def GlobalIdVaries : Rule<(VariesByItself (gpu_global_id (gpu_dimension $axis)), $function, ?), [
  (Cond (IsFlatAlong $function, $axis), Varies_InGrid, everywhere)]>;
def PlaceInWorkgroupVaries
    : Rule<(VariesByItself (Or gpu_lane_id, gpu_subgroup_id), ?, ?), [(Use Varies_InWorkgroup)]>;
def BlockIdVaries : Rule<(VariesByItself gpu_block_id, ?, ?), [(Use Varies_InGrid)]>;
def NewMemoryVaries : Rule<(VariesByItself allocation:$op, ?, ?), [(VariesInMemory (TypeOf $op))]>;
def GlobalVaries : Rule<(VariesByItself (memref_get_global:$op), ?, ?), [
  (Cond (IsBuffer (TypeOf $op)), Varies_Never, (VariesInMemory (TypeOf $op)))]>;
def SpirvLoadVaries : Rule<(VariesByItself spirv_Load, ?, ?), [(Use everywhere)]>;

// Whether an op shows that a kernel is written for the invocations of a workgroup together.
def TellsInvocationsApart : Fn<[OpName], Bool, (ins $op), [
  (Matches $op, (Or gpu_thread_id, gpu_global_id, gpu_lane_id, gpu_subgroup_id, gpu_barrier,
                    gpu_all_reduce, gpu_subgroup_reduce, gpu_shuffle, gpu_rotate,
                    gpu_subgroup_broadcast, gpu_subgroup_mma_load_matrix,
                    gpu_subgroup_mma_store_matrix, func_call, spirv_Load, spirv_ControlBarrier))]>,
  Hook;

#endif
