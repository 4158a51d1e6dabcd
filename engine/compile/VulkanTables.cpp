// A test holds these against Vulkan's registry, as far as the installed one goes.
#include "compile/VulkanTables.h"

#include "llvm/ADT/StringExtras.h"

namespace spirule::vulkan {
namespace {

constexpr Extension kExtensions[] = {
    {"VK_KHR_storage_buffer_storage_class", 1, "SPV_KHR_storage_buffer_storage_class"},
    {"VK_KHR_16bit_storage", 1, "SPV_KHR_16bit_storage",
     "storageBuffer16BitAccess uniformAndStorageBuffer16BitAccess storagePushConstant16 "
     "storageInputOutput16",
     0, "VK_KHR_storage_buffer_storage_class"},
    {"VK_KHR_variable_pointers", 1, "SPV_KHR_variable_pointers",
     "variablePointersStorageBuffer variablePointers", 0, "VK_KHR_storage_buffer_storage_class"},
    {"VK_KHR_multiview", 1, "SPV_KHR_multiview", "multiview"},
    {"VK_KHR_device_group", 1, "SPV_KHR_device_group"},
    {"VK_KHR_shader_draw_parameters", 1, "SPV_KHR_shader_draw_parameters", "shaderDrawParameters"},

    {"VK_KHR_8bit_storage", 2, "SPV_KHR_8bit_storage",
     "storageBuffer8BitAccess uniformAndStorageBuffer8BitAccess storagePushConstant8", 0,
     "VK_KHR_storage_buffer_storage_class"},
    {"VK_KHR_shader_float16_int8", 2, "", "shaderFloat16 shaderInt8"},
    {"VK_KHR_shader_atomic_int64", 2, "", "shaderBufferInt64Atomics shaderSharedInt64Atomics"},
    {"VK_KHR_shader_float_controls", 2, "SPV_KHR_float_controls"},
    {"VK_KHR_shader_subgroup_extended_types", 2, "", "shaderSubgroupExtendedTypes"},
    {"VK_KHR_buffer_device_address", 2, "SPV_KHR_physical_storage_buffer", "bufferDeviceAddress"},
    {"VK_KHR_vulkan_memory_model", 2, "SPV_KHR_vulkan_memory_model",
     "vulkanMemoryModel vulkanMemoryModelDeviceScope"},
    {"VK_EXT_scalar_block_layout", 2, "", "scalarBlockLayout"},
    {"VK_EXT_descriptor_indexing", 2, "SPV_EXT_descriptor_indexing",
     "runtimeDescriptorArray shaderInputAttachmentArrayDynamicIndexing "
     "shaderUniformTexelBufferArrayDynamicIndexing shaderStorageTexelBufferArrayDynamicIndexing "
     "shaderUniformBufferArrayNonUniformIndexing shaderSampledImageArrayNonUniformIndexing "
     "shaderStorageBufferArrayNonUniformIndexing shaderStorageImageArrayNonUniformIndexing "
     "shaderInputAttachmentArrayNonUniformIndexing shaderUniformTexelBufferArrayNonUniformIndexing "
     "shaderStorageTexelBufferArrayNonUniformIndexing"},
    {"VK_EXT_shader_viewport_index_layer", 2, "SPV_EXT_shader_viewport_index_layer"},

    {"VK_KHR_shader_non_semantic_info", 3, "SPV_KHR_non_semantic_info"},
    {"VK_KHR_shader_integer_dot_product", 3, "SPV_KHR_integer_dot_product",
     "shaderIntegerDotProduct", 1000280000},
    {"VK_KHR_shader_terminate_invocation", 3, "SPV_KHR_terminate_invocation",
     "shaderTerminateInvocation", 1000215000},
    {"VK_EXT_shader_demote_to_helper_invocation", 3, "SPV_EXT_demote_to_helper_invocation",
     "shaderDemoteToHelperInvocation", 1000276000},
    {"VK_EXT_subgroup_size_control", 3, "", "subgroupSizeControl computeFullSubgroups", 1000225002},
    {"VK_KHR_zero_initialize_workgroup_memory", 3, "", "shaderZeroInitializeWorkgroupMemory",
     1000325000},
    {"VK_KHR_maintenance4", 3, "", "maintenance4", 1000413000},

    {"VK_KHR_shader_subgroup_rotate", 4, "SPV_KHR_subgroup_rotate",
     "shaderSubgroupRotate shaderSubgroupRotateClustered", 1000416000},
    {"VK_KHR_shader_float_controls2", 4, "SPV_KHR_float_controls2", "shaderFloatControls2",
     1000528000, "VK_KHR_shader_float_controls"},
    {"VK_KHR_shader_expect_assume", 4, "SPV_KHR_expect_assume", "shaderExpectAssume", 1000544000},

    {"VK_EXT_shader_atomic_float", kNeverCore, "SPV_EXT_shader_atomic_float_add",
     "shaderBufferFloat32Atomics shaderBufferFloat32AtomicAdd shaderBufferFloat64Atomics "
     "shaderBufferFloat64AtomicAdd shaderSharedFloat32Atomics shaderSharedFloat32AtomicAdd "
     "shaderSharedFloat64Atomics shaderSharedFloat64AtomicAdd shaderImageFloat32Atomics "
     "shaderImageFloat32AtomicAdd sparseImageFloat32Atomics sparseImageFloat32AtomicAdd",
     1000260000},
    {"VK_EXT_shader_atomic_float2", kNeverCore,
     "SPV_EXT_shader_atomic_float_min_max SPV_EXT_shader_atomic_float16_add",
     "shaderBufferFloat16Atomics shaderBufferFloat16AtomicAdd shaderBufferFloat16AtomicMinMax "
     "shaderBufferFloat32AtomicMinMax shaderBufferFloat64AtomicMinMax shaderSharedFloat16Atomics "
     "shaderSharedFloat16AtomicAdd shaderSharedFloat16AtomicMinMax shaderSharedFloat32AtomicMinMax "
     "shaderSharedFloat64AtomicMinMax shaderImageFloat32AtomicMinMax "
     "sparseImageFloat32AtomicMinMax",
     1000273000, "VK_EXT_shader_atomic_float"},
    {"VK_EXT_shader_image_atomic_int64", kNeverCore, "SPV_EXT_shader_image_int64",
     "shaderImageInt64Atomics sparseImageInt64Atomics", 1000234000},
    {"VK_KHR_workgroup_memory_explicit_layout", kNeverCore,
     "SPV_KHR_workgroup_memory_explicit_layout",
     "workgroupMemoryExplicitLayout workgroupMemoryExplicitLayoutScalarBlockLayout "
     "workgroupMemoryExplicitLayout8BitAccess workgroupMemoryExplicitLayout16BitAccess",
     1000336000},
    {"VK_KHR_cooperative_matrix", kNeverCore, "SPV_KHR_cooperative_matrix",
     "cooperativeMatrix cooperativeMatrixRobustBufferAccess", 1000506000},
    {"VK_KHR_shader_bfloat16", kNeverCore, "SPV_KHR_bfloat16",
     "shaderBFloat16Type shaderBFloat16DotProduct shaderBFloat16CooperativeMatrix", 1000141000},
    {"VK_KHR_shader_fma", kNeverCore, "SPV_KHR_fma",
     "shaderFmaFloat16 shaderFmaFloat32 shaderFmaFloat64", 1000579000},
    {"VK_EXT_shader_replicated_composites", kNeverCore, "SPV_EXT_replicated_composites",
     "shaderReplicatedComposites", 1000564000},
    {"VK_EXT_buffer_device_address", kNeverCore, "SPV_EXT_physical_storage_buffer"},
    {"VK_EXT_shader_subgroup_ballot", kNeverCore, "SPV_KHR_shader_ballot"},
    {"VK_EXT_shader_subgroup_vote", kNeverCore, "SPV_KHR_subgroup_vote"},
};

constexpr Capability kCapabilities[] = {
    {"Shader"},
    {"Matrix"},
    {"InputAttachment"},
    {"Sampled1D"},
    {"Image1D"},
    {"SampledBuffer"},
    {"ImageBuffer"},
    {"ImageQuery"},
    {"DerivativeControl"},
    {"StorageImageExtendedFormats"},
    {"DeviceGroup"},
    {"ShaderNonUniform"},
    {"SubgroupBallotKHR"},
    {"SubgroupVoteKHR"},
    {"ShaderViewportIndexLayerEXT"},

    {"Int8", "shaderInt8"},
    {"Int16", "shaderInt16"},
    {"Int64", "shaderInt64"},
    {"Float16", "shaderFloat16"},
    {"Float64", "shaderFloat64"},
    {"BFloat16TypeKHR", "shaderBFloat16Type"},
    {"BFloat16DotProductKHR", "shaderBFloat16DotProduct"},
    {"BFloat16CooperativeMatrixKHR", "shaderBFloat16CooperativeMatrix"},
    {"CooperativeMatrixKHR", "cooperativeMatrix"},
    {"ReplicatedCompositesEXT", "shaderReplicatedComposites"},
    {"DotProduct", "shaderIntegerDotProduct"},
    {"DotProductInputAll", "shaderIntegerDotProduct"},
    {"DotProductInput4x8Bit", "shaderIntegerDotProduct"},
    {"DotProductInput4x8BitPacked", "shaderIntegerDotProduct"},
    {"ExpectAssumeKHR", "shaderExpectAssume"},
    {"FMAKHR", "shaderFmaFloat#"},
    {"FloatControls2", "shaderFloatControls2"},
    {"DenormPreserve", "shaderDenormPreserveFloat#"},
    {"DenormFlushToZero", "shaderDenormFlushToZeroFloat#"},
    {"SignedZeroInfNanPreserve", "shaderSignedZeroInfNanPreserveFloat#"},
    {"RoundingModeRTE", "shaderRoundingModeRTEFloat#"},
    {"RoundingModeRTZ", "shaderRoundingModeRTZFloat#"},

    {"StorageBuffer8BitAccess", "storageBuffer8BitAccess"},
    {"UniformAndStorageBuffer8BitAccess", "uniformAndStorageBuffer8BitAccess"},
    {"StoragePushConstant8", "storagePushConstant8"},
    {"StorageBuffer16BitAccess", "storageBuffer16BitAccess"},
    {"UniformAndStorageBuffer16BitAccess", "uniformAndStorageBuffer16BitAccess"},
    {"StoragePushConstant16", "storagePushConstant16"},
    {"StorageInputOutput16", "storageInputOutput16"},
    {"VariablePointersStorageBuffer", "variablePointersStorageBuffer"},
    {"VariablePointers", "variablePointers"},
    {"PhysicalStorageBufferAddresses", "bufferDeviceAddress"},
    {"VulkanMemoryModel", "vulkanMemoryModel"},
    {"VulkanMemoryModelDeviceScope", "vulkanMemoryModelDeviceScope"},
    {"WorkgroupMemoryExplicitLayoutKHR", "workgroupMemoryExplicitLayout"},
    {"WorkgroupMemoryExplicitLayout8BitAccessKHR", "workgroupMemoryExplicitLayout8BitAccess"},
    {"WorkgroupMemoryExplicitLayout16BitAccessKHR", "workgroupMemoryExplicitLayout16BitAccess"},

    {"Int64Atomics", "shader*Int64Atomics"},
    {"Int64ImageEXT", "shaderImageInt64Atomics"},
    {"AtomicFloat16AddEXT", "shader*Float16AtomicAdd"},
    {"AtomicFloat32AddEXT", "shader*Float32AtomicAdd"},
    {"AtomicFloat64AddEXT", "shader*Float64AtomicAdd"},
    {"AtomicFloat16MinMaxEXT", "shader*Float16AtomicMinMax"},
    {"AtomicFloat32MinMaxEXT", "shader*Float32AtomicMinMax"},
    {"AtomicFloat64MinMaxEXT", "shader*Float64AtomicMinMax"},

    {"GroupNonUniform", "VK_SUBGROUP_FEATURE_BASIC_BIT"},
    {"GroupNonUniformVote", "VK_SUBGROUP_FEATURE_VOTE_BIT"},
    {"GroupNonUniformArithmetic", "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"},
    {"GroupNonUniformBallot", "VK_SUBGROUP_FEATURE_BALLOT_BIT"},
    {"GroupNonUniformShuffle", "VK_SUBGROUP_FEATURE_SHUFFLE_BIT"},
    {"GroupNonUniformShuffleRelative", "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT"},
    {"GroupNonUniformClustered", "VK_SUBGROUP_FEATURE_CLUSTERED_BIT"},
    {"GroupNonUniformQuad", "VK_SUBGROUP_FEATURE_QUAD_BIT"},
    {"GroupNonUniformRotateKHR", "shaderSubgroupRotate"},

    {"UniformBufferArrayDynamicIndexing", "shaderUniformBufferArrayDynamicIndexing"},
    {"SampledImageArrayDynamicIndexing", "shaderSampledImageArrayDynamicIndexing"},
    {"StorageBufferArrayDynamicIndexing", "shaderStorageBufferArrayDynamicIndexing"},
    {"StorageImageArrayDynamicIndexing", "shaderStorageImageArrayDynamicIndexing"},
    {"InputAttachmentArrayDynamicIndexing", "shaderInputAttachmentArrayDynamicIndexing"},
    {"UniformTexelBufferArrayDynamicIndexing", "shaderUniformTexelBufferArrayDynamicIndexing"},
    {"StorageTexelBufferArrayDynamicIndexing", "shaderStorageTexelBufferArrayDynamicIndexing"},
    {"UniformBufferArrayNonUniformIndexing", "shaderUniformBufferArrayNonUniformIndexing"},
    {"SampledImageArrayNonUniformIndexing", "shaderSampledImageArrayNonUniformIndexing"},
    {"StorageBufferArrayNonUniformIndexing", "shaderStorageBufferArrayNonUniformIndexing"},
    {"StorageImageArrayNonUniformIndexing", "shaderStorageImageArrayNonUniformIndexing"},
    {"InputAttachmentArrayNonUniformIndexing", "shaderInputAttachmentArrayNonUniformIndexing"},
    {"UniformTexelBufferArrayNonUniformIndexing",
     "shaderUniformTexelBufferArrayNonUniformIndexing"},
    {"StorageTexelBufferArrayNonUniformIndexing",
     "shaderStorageTexelBufferArrayNonUniformIndexing"},
    {"RuntimeDescriptorArray", "runtimeDescriptorArray"},

    {"StorageImageReadWithoutFormat", "shaderStorageImageReadWithoutFormat"},
    {"StorageImageWriteWithoutFormat", "shaderStorageImageWriteWithoutFormat"},
    {"StorageImageMultisample", "shaderStorageImageMultisample"},
    {"ImageMSArray", "shaderStorageImageMultisample"},
    {"ImageGatherExtended", "shaderImageGatherExtended"},
    {"ImageCubeArray", "imageCubeArray"},
    {"SampledCubeArray", "imageCubeArray"},
    {"SparseResidency", "shaderResourceResidency"},
    {"MinLod", "shaderResourceMinLod"},

    {"Geometry", "geometryShader"},
    {"Tessellation", "tessellationShader"},
    {"GeometryPointSize", "shaderTessellationAndGeometryPointSize"},
    {"TessellationPointSize", "shaderTessellationAndGeometryPointSize"},
    {"ClipDistance", "shaderClipDistance"},
    {"CullDistance", "shaderCullDistance"},
    {"SampleRateShading", "sampleRateShading"},
    {"InterpolationFunction", "sampleRateShading"},
    {"MultiViewport", "multiViewport"},
    {"MultiView", "multiview"},
    {"DrawParameters", "shaderDrawParameters"},
    {"ShaderLayer", "shaderOutputLayer"},
    {"ShaderViewportIndex", "shaderOutputViewportIndex"},
    {"DemoteToHelperInvocation", "shaderDemoteToHelperInvocation"},
};

} // namespace

Span<Extension> extensions() { return kExtensions; }
Span<Capability> capabilities() { return kCapabilities; }

const Extension *extensionOf(std::string_view feature) {
  for (const Extension &extension : kExtensions)
    if (llvm::is_contained(llvm::split(extension.features, ' '), llvm::StringRef(feature)))
      return &extension;
  return nullptr;
}

} // namespace spirule::vulkan
