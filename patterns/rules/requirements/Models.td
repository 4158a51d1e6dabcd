// The addressing and memory model of a module, which follow from what it declares.
#ifndef SPIRULE_RULES_REQUIREMENTS_MODELS
#define SPIRULE_RULES_REQUIREMENTS_MODELS
include "rules/Interface.td"
include "rules/requirements/Needs.td"

// (AddressingFor attributes, declared), from the module's attributes and the capabilities that its
// contents need. Device addresses are declared only where they are used.
def AddressingFor : Fn<[Attribute, CapabilitySet], AddressingModel,
    (ins $attributes, (CapabilityClosure $declared)), [
  (addressing_model:$given $attributes),
  (Cond (Matches $given, (Or AddressingModel_Physical32, AddressingModel_Physical64)), $given,
  (Cond (Contains $declared, Capability_PhysicalStorageBufferAddresses),
        AddressingModel_PhysicalStorageBuffer64,
  (Cond (And (IsKernelTarget), (Meets (NeedCapability Capability_Addresses))),
        (Cond (Or (Eq (LoweredIndexType), I64),
                  (And Use32BitIndex, (Meets (NeedCapability Capability_Int64)))),
              AddressingModel_Physical64, AddressingModel_Physical32),
        AddressingModel_Logical)))]>, Hook;

// The same for the memory model. A shader's cooperative matrices exist only in Vulkan's.
def MemoryModelFor : Fn<[Attribute, CapabilitySet], MemoryModel,
    (ins $attributes, (CapabilityClosure $declared)), [
  (Cond (Or (Contains $declared, Capability_VulkanMemoryModel),
            (And (Contains $declared, Capability_CooperativeMatrixKHR), (Not (IsKernelTarget)))),
        MemoryModel_Vulkan,
  (Cond (Ne (Lookup $attributes, "memory_model"), Absent), (memory_model $attributes),
  (Cond (IsKernelTarget), MemoryModel_OpenCL, MemoryModel_GLSL450)))]>, Hook;

// Whether an alternative is the last resort. No Vulkan device takes a module that declares Kernel.
def LastResort : Fn<[Need], Bool, (ins $need), [
  (And (Eq $need, (NeedCapability Capability_Kernel)), (Not (IsKernelTarget)))]>, Hook;

// The version that MLIR's spirv-update-vce gives a module with this capability, at the least.
def CustomaryVersion : Fn<[Capability], Int, (ins $capability), [
  (Cond (Eq $capability, Capability_VulkanMemoryModel), 5,
  (Cond (Matches $capability, (Or Capability_CooperativeMatrixKHR, Capability_DotProduct)), 6,
  (Cond (Eq $capability, Capability_MeshShadingEXT), 4, 0)))]>, Hook;

#endif
