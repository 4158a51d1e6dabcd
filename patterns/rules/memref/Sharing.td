// What a shader's memory needs so that a barrier hands one invocation's writes to the others.
//
// Under the GLSL450 memory model, workgroup memory needs nothing, and a buffer must be Coherent.
// Vulkan's model bars that decoration: each access says that it is shared, and the barrier makes
// the writes available and visible.
#ifndef SPIRULE_RULES_MEMREF_SHARING
#define SPIRULE_RULES_MEMREF_SHARING
include "ops/GPU.td"
include "rules/memref/Types.td"

// The compiler sets it, and lowers the module again, when it finds both matrices and sharing.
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

// OpenCL 2 has C11's scopes and orders. Other versions have one of each for barriers, and one for
// atomics.
def LacksOrderedAtomics : Fn<[], Bool, (ins), [
  (And IsKernelTarget, (Not (Meets (NeedCapability Capability_GenericPointer))))]>, Cached;

// The order of a barrier.
def SharingSemantics : Fn<[], MemorySemantics, (ins), [
  (Cond (And LacksOrderedAtomics, (Eq (TargetVersion), 0)), MemorySemantics_SequentiallyConsistent,
        (Union MemorySemantics_AcquireRelease,
               (Cond VulkanMemory,
                     (Union MemorySemantics_MakeAvailable, MemorySemantics_MakeVisible),
                     MemorySemantics_None)))]>, Cached;

// All memory that invocations share.
def SharedMemory : Fn<[], MemorySemantics, (ins), [
  (Union MemorySemantics_WorkgroupMemory,
         (Cond IsKernelTarget, MemorySemantics_CrossWorkgroupMemory,
               MemorySemantics_UniformMemory))]>;

// The invocations that share memory of a class, and so the scope of its atomics.
def ScopeOfClass : Fn<[StorageClass], Scope, (ins $class), [
  (Cond (And (Eq $class, StorageClass_Workgroup), (Not LacksOrderedAtomics)), Scope_Workgroup,
        Scope_Device)]>;

// Whether an atomic update can order other accesses at all.
def CanOrderUpdates : Fn<[], Bool, (ins), [(Not IsWebGPU)]>, Hook;

// Set on a kernel in which nothing could tell whether its atomic updates order other accesses.
def relaxed_atomics : UnitKey<"spirule.relaxed_atomics"> { let inherent = false; }

// The semantics with which an atomic update of the source acquires and releases.
def UpdateOrder : Fn<[], MemorySemantics, (ins), [
  (Cond (OrElse (relaxed_atomics (ThisFunction)), false), MemorySemantics_None,
        (Union (SharingSemantics), (SharedMemory)))]>;

// The scope of such an update in memory of a class. Lavapipe 22 takes an order within the workgroup
// for a barrier that all invocations must reach, so a shader names a wider scope.
def UpdateScope : Fn<[StorageClass], Scope, (ins $class), [
  (Cond (Or IsKernelTarget, VulkanMemory, (Eq (UpdateOrder), MemorySemantics_None)),
        (ScopeOfClass $class), Scope_Device)]>;

// Before and after relaxed atomics, it gives them that order.
def UpdateFence : Builder<[StorageClass], Nothing, (ins $class), [
  (When (Ne (UpdateOrder), MemorySemantics_None),
        (spirv_MemoryBarrier (memory_scope (Cond LacksOrderedAtomics, Scope_Workgroup,
                                                 (UpdateScope $class))),
                             (memory_semantics (UpdateOrder))))]>;

// The ops of this name in the function being rewritten.
def OpsNamed : Prim<[OpName], Values>, LooksAround;

// Set on a kernel that shares memory through a device address.
def coherent_addresses : UnitKey<"spirule.coherent_addresses"> { let inherent = false; }

// The type of an address whose memory is Coherent. It has no variable to decorate.
def CoherentAddress : Fn<[Type], Type,
    (ins (PointerType (StructType ?, $members, $offsets, ?), $class)), [
  (PointerType (StructType Absent, $members, $offsets,
                           (List (Decorated 0, Decoration_Coherent, Absent))), $class)]>;

// The type in which a phi or a select gives a converted value. Any address that it chooses from may
// be Coherent.
def ChosenType : Fn<[Type], Type, (ins $type), [
  (Cond (And (Matches $type, (PointerType ?, StorageClass_PhysicalStorageBuffer)),
             (Not VulkanMemory), (OrElse (coherent_addresses (ThisFunction)), false)),
        (OrElse (CoherentAddress $type), $type), $type)]>;

#endif
