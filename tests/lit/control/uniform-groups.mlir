// RUN: spirule-opt %s --test-convert-to-spirv | mlir-opt | FileCheck %s
gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.3, [Kernel, Addresses, Groups, GroupUniformArithmeticKHR],
                                                  [SPV_KHR_uniform_group_instructions]>, #spirv.resource_limits<>>] {
  gpu.func @k(%x: f32, %n: i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    // CHECK: spirv.KHR.GroupFMul <Workgroup> <Reduce> %arg0
    // CHECK: spirv.KHR.GroupIMul <Subgroup> <Reduce> %arg1
    // CHECK: spirv.GroupSMin <Subgroup> <Reduce>
    // CHECK: spirv.GroupFMax <Workgroup> <Reduce> %arg0
    %0 = gpu.all_reduce mul %x uniform {} : (f32) -> f32
    %1 = gpu.subgroup_reduce mul %n uniform : (i32) -> i32
    %2 = gpu.subgroup_reduce minimumf %x uniform : (f32) -> f32
    %3 = gpu.all_reduce maxnumf %x uniform {} : (f32) -> f32
    gpu.return
  }
}
