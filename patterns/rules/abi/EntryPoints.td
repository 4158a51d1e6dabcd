// What makes a function an entry point, and the memory that its attributions stand for.
#ifndef SPIRULE_RULES_ABI_ENTRY_POINTS
#define SPIRULE_RULES_ABI_ENTRY_POINTS
include "rules/memref/Allocation.td"
include "rules/memref/Overlap.td"
include "rules/types/FloatControls.td"

// As `known_block_size`, on a function that is no `gpu.func`.
def gpu_known_block_size : DenseIntsKey<"gpu.known_block_size", 32> { let inherent = false; }

// The sizes in a `spirv.entry_point_abi`, which may be absent.
def SizesInAbi : Fn<[Attribute], Ints, (ins $abi), [
  (OrElse (Do (Is $abi, (EntryPointAbiAttr $sizes, ?, ?)), (Use $sizes)), (List))]>;

def DefaultWorkgroupSize : Option<DenseIntsKey<"workgroup-size">, 0,
  "The workgroup size of a kernel that states none">;

def AlongThreeAxes : Fn<[Ints], Ints, (ins $sizes), [(Take (Concat $sizes, (List 1, 1)), 3)]>;

// The workgroup size that a function's attributes or the options state. It is empty if none does.
def StatedWorkgroupSize : Fn<[Value], Ints, (ins $function), [
  (SizesInAbi:$abi (spirv_entry_point_abi $function)),
  (Cond:$known (Matches (known_block_size $function), (List)), (gpu_known_block_size $function),
               (known_block_size $function)),
  (Cond:$sizes (Matches $abi, (List)),
               (Cond (Matches $known, (List)), DefaultWorkgroupSize, $known), $abi),
  (Cond (Matches $sizes, (List)), $sizes,
  (Cond (Or (Less 3, (Length $sizes)), (Any (Each:$size $sizes), (AtMost $size, 0))),
        (Refuse "a workgroup size is one to three positive numbers"),
  (Cond (Or (Matches $known, (List)), (Eq (AlongThreeAxes $known), (AlongThreeAxes $sizes))),
        (AlongThreeAxes $sizes),
        (Refuse "spirv.entry_point_abi gives another workgroup size than known_block_size, with "
                "which the kernel is launched"))))]>;

// A function's workgroup size along x, y and z. Fails if nothing says.
def WorkgroupSizeOf : Fn<[Value], Ints, (ins $function), [
  (StatedWorkgroupSize:$sizes $function),
  (Cond (Matches $sizes, (List)),
        (Refuse "the kernel has no workgroup size; add `spirv.entry_point_abi = "
                "#spirv.entry_point_abi<workgroup_size = [x, y, z]>` or `known_block_size = "
                "array<i32: x, y, z>`, or give --workgroup-size"),
        $sizes)]>;

// Whether a binary for the target can state a subgroup size.
def StatesSubgroupSize : Fn<[], Bool, (ins), [
  (Meets (NeedCapability Capability_SubgroupDispatch))]>;

// The subgroup size that a `spirv.entry_point_abi` fixes and the target can state; else 0.
def SubgroupSizeInAbi : Fn<[Attribute], Int, (ins $abi), [
  (OrElse (Do (Is $abi, (EntryPointAbiAttr ?, $size, ?)), (If (StatesSubgroupSize)), (Use $size)),
          0)]>;

// The subgroup size that a kernel asks for, or 0. A Vulkan host asks for it with the pipeline.
def RequiredSubgroupSize : Fn<[Value], Int, (ins $function), [
  (OrElse:$size (Do (Is (spirv_entry_point_abi $function), (EntryPointAbiAttr ?, $asked, ?)),
                    (Use $asked)), 0),
  (TargetLimits:$limits),
  (Cond:$only (Eq (Lookup $limits, "subgroup_size"), Absent), 0, (subgroup_size $limits)),
  (Cond:$least (Eq (min_subgroup_size $limits), 0), $only, (min_subgroup_size $limits)),
  (Cond:$most (Eq (max_subgroup_size $limits), 0), $only, (max_subgroup_size $limits)),
  (Cond (Eq $size, 0), 0,
  (Cond (Or (Less $size, (Max $least, 1)), (And (Ne $most, 0), (Less $most, $size)),
            (Ne (PopCount $size), 1)),
        (Refuse (Join (List "the target has no subgroups of ", (Decimal $size)))),
  (Cond (And IsKernelTarget, (Not StatesSubgroupSize),
             (Not (And (Eq $least, $size), (Eq $most, $size)))),
        (Refuse "asking for a subgroup size needs the capability SubgroupDispatch"), $size)))]>,
  Hook;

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

// (AttributionAlignment function, index) is the `llvm.align` of one, or 0.
def AttributionAlignment : Fn<[Value, Int], Int, (ins $function, $i), [
  (workgroup_attributions:$shared $function),
  (OrElse (Do (Is (Cond (Less $i, $shared), (workgroup_attrib_attrs $function),
                        (private_attrib_attrs $function)), (ArrayAttr $all)),
              (Is (At $all, (Cond (Less $i, $shared), $i, (Sub $i, $shared))), (DictAttr $attrs)),
              (Is (Lookup $attrs, "llvm.align"), (IntAttr ?, $bytes)), (Use $bytes)), 0)]>;

// (OwnMemory attribution, class, alignment) is new memory of a class, whatever the type's space
// says.
def OwnMemory : Builder<[Value, StorageClass, Int], Value,
    (ins (Typed:$memref (MemRefType:$type $shape, $element, $layout, ?)), $class, $alignment), [
  (WithKnownSizes:$placed (MemRefType $shape, $element, $layout, (StorageClass $class)), (List)),
  (Lift $type, (NewBase $placed, $alignment, $memref))]>;

// (InlineKernel function, body, arguments) converts a kernel's body here. The parameters after its
// arguments are attributions: first the workgroup's, then private ones.
def InlineKernel : Builder<[Value, Region, Values], Values, (ins $function, $body, $arguments), [
  (Drop:$own (ParametersOf $body), (Length $arguments)),
  (Inline $body, (Concat $arguments,
    (Map (Each:$memref $own), (Each:$i (Range (Length $own))),
         (OwnMemory $memref, (Cond (Less $i, (workgroup_attributions $function)),
                                   StorageClass_Workgroup, StorageClass_Function),
                    (AttributionAlignment $function, $i)))))]>;

#endif
