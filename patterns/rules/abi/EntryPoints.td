// What makes a function an entry point, and the memory that its attributions stand for.
#ifndef SPIRULE_RULES_ABI_ENTRY_POINTS
#define SPIRULE_RULES_ABI_ENTRY_POINTS
include "rules/memref/Allocation.td"
include "rules/types/FloatControls.td"

// As `known_block_size`, on a function that is no `gpu.func`.
def gpu_known_block_size : DenseIntsKey<"gpu.known_block_size", 32> { let inherent = false; }

// The sizes in a `spirv.entry_point_abi`, which may be absent.
def SizesInAbi : Fn<[Attribute], Ints, (ins $abi), [
  (OrElse (Do (Is $abi, (EntryPointAbiAttr $sizes, ?, ?)), (Use $sizes)), (List))]>;

// A function's workgroup size along x, y and z. Fails if its attributes do not say.
def WorkgroupSizeOf : Fn<[Value], Ints, (ins $function), [
  (SizesInAbi:$abi (spirv_entry_point_abi $function)),
  (Cond:$sizes (Matches $abi, (List)),
               (Concat (known_block_size $function), (gpu_known_block_size $function)), $abi),
  (Cond (Matches $sizes, (List)),
        (Refuse "the kernel has no workgroup size; add `spirv.entry_point_abi = "
                "#spirv.entry_point_abi<workgroup_size = [x, y, z]>` or `known_block_size = "
                "array<i32: x, y, z>`"),
  (Cond (Any (Each:$size $sizes), (AtMost $size, 0)), (Refuse "a workgroup size must be positive"),
        (Take (Concat $sizes, (List 1, 1)), 3)))]>;

// Whether a binary for the target can state a subgroup size.
def StatesSubgroupSize : Fn<[], Bool, (ins), [
  (Meets (NeedCapability Capability_SubgroupDispatch))]>;

// The subgroup size that a `spirv.entry_point_abi` fixes and the target can state; else 0.
def SubgroupSizeInAbi : Fn<[Attribute], Int, (ins $abi), [
  (OrElse (Do (Is $abi, (EntryPointAbiAttr ?, $size, ?)), (If (StatesSubgroupSize)), (Use $size)),
          0)]>;

// (AnnounceEntryPoint name, workgroupSize, subgroupSize); an empty size and 0 are left out. The
// variables of the interface are listed once the module's version is known.
def AnnounceEntryPoint : Builder<[Str, Ints, Int], Nothing, (ins $name, $sizes, $subgroup), [
  (spirv_EntryPoint (execution_model (Cond IsKernelTarget, ExecutionModel_Kernel,
                                           ExecutionModel_GLCompute)),
                    (spirv_fn $name), (spirv_interface (ArrayAttr (List)))),
  (When (Not (Matches $sizes, (List))),
        (spirv_ExecutionMode (spirv_fn $name), (execution_mode ExecutionMode_LocalSize),
                             (spirv_values $sizes))),
  (When (Ne $subgroup, 0),
        (spirv_ExecutionMode (spirv_fn $name), (execution_mode ExecutionMode_SubgroupSize),
                             (spirv_values (List $subgroup)))),
  (AskForFloatControls $name)]>;

// The types of a function's arguments, if it has no results.
def KernelInputs : Fn<[Value], Types, (ins $function), [
  (Is (function_type $function), (FunctionType $inputs, $results)),
  (Cond (Less 0, (Length $results)), (Refuse "an entry point cannot return a value"),
        (Cond (Less 1024, (Length $inputs)), (Refuse "a kernel is limited to 1,024 arguments"),
              $inputs))]>;

// The dictionary of one of a function's arguments, which may be Absent.
def AttrsOfArgument : Fn<[Value, Int], Attribute, (ins $function, $position), [
  (OrElse (Do (Is (arg_attrs $function), (ArrayAttr $all)),
              (Is (At $all, $position), (DictAttr $entries)),
              (Use $entries)), Absent)]>;

// (InlineKernel function, body, arguments) converts a kernel's body here. The parameters after its
// arguments are attributions: first the workgroup's, whatever their types say, then private ones.
def InlineKernel : Builder<[Value, Region, Values], Values, (ins $function, $body, $arguments), [
  (Drop:$types (TypesOf (ParametersOf $body)), (Length $arguments)),
  (Inline $body, (Concat $arguments,
    (Map (Each:$type $types), (Each:$i (Range (Length $types))),
         (Is $type, (MemRefType $shape, $element, $layout, ?)),
         (Cond:$class (Less $i, (workgroup_attributions $function)), StorageClass_Workgroup,
                      StorageClass_Function),
         (Lift $type,
             (NewBase (WithKnownSizes (MemRefType $shape, $element, $layout, (StorageClass $class)),
                                               (List)))))))]>;

#endif
