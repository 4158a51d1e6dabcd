// Which of the capabilities that a spirv.module `requires` it can be found not to need.
#ifndef SPIRULE_RULES_REQUIREMENTS_STATED
#define SPIRULE_RULES_REQUIREMENTS_STATED
include "rules/requirements/Needs.td"

// Whether the rules know of every use. Vulkan asks for many others where the grammar does not, as
// for an array of descriptors or an image without a format, and so those stay declared.
def IsAccountedFor : Fn<[Capability], Bool, (ins $capability), [
  (Matches $capability, !dag(Or, !foreach(name, [
    "Shader", "Kernel", "Matrix", "Addresses", "Linkage", "GenericPointer", "Vector16", "Groups",
    "Int8", "Int16", "Int64", "Int64Atomics", "Float16", "Float16Buffer", "Float64",
    "StorageBuffer8BitAccess", "UniformAndStorageBuffer8BitAccess", "StoragePushConstant8",
    "StorageBuffer16BitAccess", "StorageUniform16", "StoragePushConstant16", "StorageInputOutput16",
    "GroupNonUniform", "GroupNonUniformVote", "GroupNonUniformArithmetic", "GroupNonUniformBallot",
    "GroupNonUniformShuffle", "GroupNonUniformShuffleRelative", "GroupNonUniformClustered",
    "GroupNonUniformQuad", "GroupNonUniformRotateKHR", "PhysicalStorageBufferAddresses",
    "VulkanMemoryModel", "VulkanMemoryModelDeviceScope", "CooperativeMatrixKHR", "DotProduct",
    "DotProductInputAll", "DotProductInput4x8Bit", "DotProductInput4x8BitPacked",
    "AtomicFloat16AddEXT", "AtomicFloat32AddEXT", "AtomicFloat64AddEXT", "AtomicFloat16MinMaxEXT",
    "AtomicFloat32MinMaxEXT", "AtomicFloat64MinMaxEXT", "BFloat16TypeKHR", "BFloat16DotProductKHR",
    "BFloat16CooperativeMatrixKHR"], !cast<Enumerant>("Capability_" # name)), ?))]>, Hook;

#endif
