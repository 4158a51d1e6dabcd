// MLIR's convert-gpu-to-spirv, which writes a kernel's ABI down as attributes and takes the
// target's word for the subgroup size.
#ifndef SPIRULE_MLIR_GPU
#define SPIRULE_MLIR_GPU
include "mlir/Groups.td"
include "rules/abi/Kernels.td"
include "rules/gpu/Reductions.td"

//===- Kernels --------------------------------------------------------------------------------===//

// The `arg_attrs` of a kernel whose arguments are bound: as given for all, or else by position.
def ArgumentAbis : Fn<[Value], Attribute, (ins $function), [
  (KernelInputs:$types $function), (Range:$positions (Length $types)),
  (Filter:$given (Each:$i $positions),
                 (Ne (spirv_interface_var_abi (AttrsOfArgument $function, $i)), Absent)),
  (Cond (Or IsKernelTarget, (Eq $given, $positions)), (arg_attrs $function),
  (Cond (Matches $given, (List)),
        (ArrayAttr (Map (Each:$k $positions), (Each:$type $types),
          (DictAttr (WithEntry (AttrsOfArgument $function, $k), "spirv.interface_var_abi",
            (InterfaceVarAbiAttr 0, $k, (Cond (Matches $type, (Or IsSignless, IsInteger, IsFloat)),
                                       (StorageClass StorageClass_StorageBuffer), Absent)))))),
        (Refuse (Join (List "missing 'spirv.interface_var_abi' attribute at argument ",
                            (Decimal (At (Filter (Each:$n $positions), (Not (Contains $given, $n))),
                                         0)))))))]>;

let group = GPUAsMLIR in
def ConvertKernel : Rule<(gpu_func:$function $body, (gpu_kernel true), OtherAttrs), [
  (KernelInputs:$types $function), (Map:$inputs (Each:$type $types), (Convert $type)),
  (ArgumentAbis:$abis $function),
  (Cond:$kept (Eq (spirv_entry_point_abi $function), Absent),
              (Refuse "missing 'spirv.entry_point_abi' attribute"),
        (WithEntry (WithEntry (WithEntry (AttrsOf $function), "gpu.kernel", Absent),
                              "function_type", Absent),
                   "arg_attrs", $abis)),
  (NewBlock:$entry $inputs),
  (spirv_func (Within (Start $entry),
                      (InlineKernel $function, $body, (Regroup $types, (ArgumentsOf $entry)))),
              (MoreAttrs $kept), (function_type (FunctionType $inputs, (List))),
              (function_control FunctionControl_None))]>;

//===- Modules and sizes ----------------------------------------------------------------------===//

let group = AsMLIR in {

def SizeTypeAsIndex : Rule<(SizeType), [(LoweredIndexType)]>;

def AddressesIfOffered : Rule<(AddressingOfTarget), [
  (Unless (IsKernelTarget)),
  (If (Meets (NeedCapability Capability_PhysicalStorageBufferAddresses))),
  (Use AddressingModel_PhysicalStorageBuffer64)]>;

}

// A later pass gives the function its size.
let group = GPUAsMLIR in
def BlockDimOfUnsizedKernel : Rule<(gpu_block_dim (gpu_dimension $axis), (upper_bound ?)), [
  (Unless (Succeeds (WorkgroupSizeOf (ThisFunction)))), (BuiltInAlong "WorkgroupSize", $axis)]>;

//===- Subgroups ------------------------------------------------------------------------------===//

let group = AsMLIR in {

// The capability may lack its extension.
def RotateIfListed : Rule<(Rotated $value, $delta, $cluster), [
  EachPart<(spirv_GroupNonUniformRotateKHR $part, $delta, $cluster, inSubgroup)>.steps],
  over = [RotateByInstruction, RotateByShuffle]>;

def UniformInstructionIfUniform : Rule<(PrefersUniform (Among ?, true, 0)), [(Use true)]>;

// These two kinds may give either zero.
def ReduceNumbersAsFloats : Rule<(Reduced $kind, (Typed:$value $type), $among), [
  (Is $type, (And IsFloat, (Held Holding_Native))),
  (Is $kind, (Or AllReduceOperation_minnumf, AllReduceOperation_maxnumf)),
  (ExtremeAndNaN $kind, $value, $among)], over = [ReduceNarrowInWords]>;

}

let group = GPUAsMLIR in {

def LowerShuffleOfAllLanes : Rule<(gpu_shuffle $value, $offset, $width, (gpu_mode $mode)), [
  (Is $width, (Const StatedSubgroupSize)),
  (List (FromOtherLane $mode, $value, $offset),
        (Cond (Matches $mode, (Or ShuffleMode_up, ShuffleMode_down)),
              (HasSource $mode, $offset, $width), (SpirvInt I1, 1)))]>;

def RotateAllLanes : Rule<(gpu_rotate $value, (gpu_offset $offset), (gpu_width $width)), [
  (If (Eq $width, StatedSubgroupSize)),
  (List (Rotated $value, (SpirvInt I32, $offset), (SpirvInt I32, $width)), (SpirvInt I1, 1))]>;

def ReduceNumberOverSubgroup : Rule<
  (gpu_subgroup_reduce $value, (gpu_op $kind), (gpu_uniform $uniform), (cluster_size $cluster),
                       (cluster_stride 1)), [
  (Is (Convert (TypeOf $value)), (Not (Or I1, (VectorType ?, ?), (PackType ?)))),
  (Reduced $kind, $value, (Among Scope_Subgroup, $uniform, $cluster))]>;

}

#endif
