// What a shader's memory needs so that a barrier hands one invocation's writes to the others.
//
// Under the GLSL450 memory model, workgroup memory needs nothing, and a buffer must be Coherent.
// Vulkan's model bars that decoration: each access says that it is shared, and the barrier makes
// the writes available and visible.
#ifndef SPIRULE_RULES_MEMREF_SHARING
#define SPIRULE_RULES_MEMREF_SHARING
include "ops/GPU.td"
include "rules/memref/Types.td"

// The compiler sets it, and lowers the module again, when it finds both matrices and barriers.
def VulkanMemory : Option<BoolKey<"vulkan-memory">, 0,
  "Mark accesses and barriers as the Vulkan memory model asks">;

// Whether a cooperative matrix would put a module under the Vulkan memory model.
def MatricesNeedVulkanMemory : Fn<[], Bool, (ins), [
  (And (Not IsKernelTarget), (Meets (NeedCapability Capability_CooperativeMatrixKHR)),
       (Meets (NeedCapability Capability_VulkanMemoryModel)))]>, Hook, Cached;

// The memory operands that every access through this type of pointer has.
def SharingOperands : Fn<[Type], MemoryAccess, (ins (PointerType ?, $class)), [
  (Cond (And VulkanMemory, (Matches $class, (Or StorageClass_StorageBuffer, StorageClass_Workgroup,
                                                StorageClass_PhysicalStorageBuffer))),
        MemoryAccess_NonPrivatePointer, MemoryAccess_None)]>;

// The semantics that every barrier has.
def SharingSemantics : Fn<[], MemorySemantics, (ins), [
  (Union MemorySemantics_AcquireRelease,
         (Cond VulkanMemory, (Union MemorySemantics_MakeAvailable, MemorySemantics_MakeVisible),
               MemorySemantics_None))]>;

// The ops of this name in the function being rewritten.
def OpsNamed : Prim<[OpName], Values>;

// The block arguments of the function being rewritten that are memrefs, and that some op may write,
// itself or through a view.
def WrittenArguments : Prim<[], Values>;

// Those that must be Coherent. A function with a barrier is inlined, so the kernel shows them all.
def CoherentArguments : Fn<[], Values, (ins), [
  (Cond (Or VulkanMemory, (Matches (OpsNamed gpu_barrier), (List))), (List), (WrittenArguments))]>;

// The type of an address whose memory is Coherent. It has no variable to decorate.
def CoherentAddress : Fn<[Type], Type,
    (ins (PointerType (StructType ?, $members, $offsets, ?), $class)), [
  (PointerType (StructType Absent, $members, $offsets,
                           (List (Decorated 0, Decoration_Coherent, Absent))), $class)]>;

#endif
