// The passes that give kernels a target and a workgroup size do what MLIR's do.
// DEFINE: %{passes} = --spirv-attach-target='module=^first$ ver=v1.3 caps=Shader,Int8 exts=SPV_KHR_8bit_storage client_api=Vulkan vendor=AMD device_type=DiscreteGPU device_id=7' \
// DEFINE:   --spirv-attach-target --spirv-attach-target --test-spirv-entry-point-abi='workgroup-size=8,2 subgroup-size=16'
// RUN: spirule-opt %{passes} %s | FileCheck %s
// RUN: mlir-opt %{passes} %s | FileCheck %s
// RUN: not spirule-opt --spirv-attach-target=vendor=Nobody %s 2>&1 | FileCheck %s --check-prefix=VENDOR
// RUN: not spirule-opt --spirv-attach-target='module=(' %s 2>&1 | FileCheck %s --check-prefix=REGEX

// VENDOR: has no vendor 'Nobody'
// REGEX: needs a regular expression

// CHECK: gpu.module @first [#spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<>>, #spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>]
gpu.module @first {
  // CHECK: @bare() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 2, 1], subgroup_size = 16>}
  gpu.func @bare() kernel {
    gpu.return
  }
  // CHECK: @sized() kernel {{.*}}workgroup_size = [4, 4, 4]>}
  gpu.func @sized() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 4, 4]>} {
    gpu.return
  }
  // CHECK: @helper() {
  gpu.func @helper() {
    gpu.return
  }
}

// CHECK: gpu.module @first_not [#spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>]
gpu.module @first_not {
}
