// Ids and sizes, from built-in variables.
#ifndef SPIRULE_RULES_GPU_IDS
#define SPIRULE_RULES_GPU_IDS
include "rules/abi/EntryPoints.td"
include "rules/gpu/Modules.td"

// (BuiltInSymbol name, builtIn) is that name, or a longer one if something else has it.
def BuiltInSymbol : Fn<[Str, Str], Str>;
def BuiltInSymbolIfFree : Rule<(BuiltInSymbol $name, $builtIn), [
  (Cond (OrElse (Eq (built_in (SymbolAttrs $name)), $builtIn), true), $name,
        (BuiltInSymbol (Join (List $name, "_")), $builtIn))]>;

// (BuiltInValue name, type) loads the built-in variable of a BuiltIn enumerant's name.
def BuiltInValue : Builder<[Str, Type], Value, (ins $builtIn, $type), [
  (BuiltInSymbol:$symbol (Join (List "__builtin__", $builtIn, "__")), $builtIn),
  (PointerType:$pointer $type, StorageClass_Input),
  (Declare (spirv_GlobalVariable (sym_name $symbol), (spirv_type $pointer), (built_in $builtIn))),
  (spirv_Load (As $pointer, (spirv_mlir_addressof (spirv_variable $symbol))))]>, Hoisted;

// The converted type of the ids and sizes of a dispatch.
def DispatchIdType : Fn<[], Type, (ins), [(Cond (IsKernelTarget), (SizeType), I32)]>;

// One component of a built-in vector, as a converted `index`.
def BuiltInAlong : Builder<[Str, Dimension], Value, (ins $builtIn, $axis), [
  (ResizedUnsigned
    (spirv_CompositeExtract (BuiltInValue $builtIn, (VectorType (List 3), (DispatchIdType))),
                            (spirv_indices (List (Cast Int, $axis)))),
    (LoweredIndexType))]>, Hoisted;

// This invocation's place in its subgroup, as an i32.
defvar LaneId = (BuiltInValue "SubgroupLocalInvocationId", I32);

class AxisRule<Op op, string builtIn>
    : Rule<(op (gpu_dimension $axis), (upper_bound ?)), [(BuiltInAlong builtIn, $axis)]>;
class SubgroupIndexRule<Op op, string builtIn>
    : Rule<(op (upper_bound ?)),
           [(ResizedUnsigned (BuiltInValue builtIn, I32), (LoweredIndexType))]>;

let group = GPUToSPIRV in {

def LowerThreadId : AxisRule<gpu_thread_id, "LocalInvocationId">;
def LowerBlockId : AxisRule<gpu_block_id, "WorkgroupId">;
def LowerGlobalId : AxisRule<gpu_global_id, "GlobalInvocationId">;
def LowerGridDim : AxisRule<gpu_grid_dim, "NumWorkgroups">;

def LowerLaneId : SubgroupIndexRule<gpu_lane_id, "SubgroupLocalInvocationId">;
def LowerSubgroupId : SubgroupIndexRule<gpu_subgroup_id, "SubgroupId">;
def LowerNumSubgroups : SubgroupIndexRule<gpu_num_subgroups, "NumSubgroups">;
def LowerSubgroupSize : SubgroupIndexRule<gpu_subgroup_size, "SubgroupSize">;

// Vulkan fixes the size with the entry point.
def LowerFixedBlockDim : Rule<(gpu_block_dim (gpu_dimension $axis), (upper_bound ?)), [
  (Unless (IsKernelTarget)),
  (IndexConstant (At (WorkgroupSizeOf (ThisFunction)), (Cast Int, $axis)))]>;
def LowerLaunchedBlockDim : Rule<(gpu_block_dim (gpu_dimension $axis), (upper_bound ?)), [
  (If (IsKernelTarget)), (BuiltInAlong "WorkgroupSize", $axis)]>;

}

#endif
