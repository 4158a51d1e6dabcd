// The passes reduce floats with float instructions where they have no integer of that width.
// RUN: spirule-opt %s --convert-gpu-to-spirv | mlir-opt | FileCheck %s
#abi = #spirv.entry_point_abi<workgroup_size = [16, 1, 1]>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.5,
  [Shader, Float64, Groups, GroupNonUniformArithmetic, PhysicalStorageBufferAddresses], []>,
  #spirv.resource_limits<>>} {
// CHECK: spirv.module @__spv__m PhysicalStorageBuffer64 GLSL450
gpu.module @m {
  gpu.func @k(%x: f32, %wide: f64) kernel attributes {spirv.entry_point_abi = #abi} {
    // CHECK: spirv.GroupFMin <Subgroup> <Reduce> %arg0
    %a = gpu.subgroup_reduce minnumf %x uniform : (f32) -> f32
    // One finds the number, one any NaN, and one the sign of a zero.
    // CHECK: spirv.GroupNonUniformFMax <Subgroup> <Reduce> %arg1
    // CHECK: spirv.GroupNonUniformUMax
    // CHECK: spirv.GroupNonUniformUMin
    %b = gpu.subgroup_reduce maximumf %wide : (f64) -> f64
    gpu.return
  }
}
}
