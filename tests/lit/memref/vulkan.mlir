// What the test device is not asked to bind or run: uniforms, images, given bindings, wide atomics.
// RUN: spirule %s -o %t.spv
// RUN: spirv-val --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK-DAG: OpEntryPoint GLCompute %{{.*}} "resources"
// CHECK-DAG: OpExecutionMode %{{.*}} LocalSize 4 2 1
// CHECK-DAG: OpDecorate %[[SCALE:.*]] DescriptorSet 3
// CHECK-DAG: OpDecorate %[[SCALE]] Binding 7
// CHECK-DAG: %[[SCALE]] = OpVariable %{{.*}} Uniform
// CHECK-DAG: OpTypeImage %float 1D
// CHECK-DAG: OpTypeArray %v4float %uint_3
// CHECK: OpImageFetch
// CHECK: OpAtomicFAddEXT %float
// CHECK: OpAtomicSMax %ulong
// CHECK: OpAtomicCompareExchange %ulong

!uniform = memref<10xf32, #spirv.storage_class<Uniform>>
!image = memref<10xf32, #spirv.storage_class<Image>>
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Sampled1D, Int64, Int64Atomics, Float64, AtomicFloat32AddEXT],
               [SPV_EXT_shader_atomic_float_add]>, #spirv.resource_limits<>>} {
  func.func @resources(
      %scale: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(3, 7), Uniform>},
      %i: index, %weights: !uniform, %texels: !image, %sum: memref<f32>, %long: i64,
      %most: memref<i64>, %product: memref<f64>)
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 2, 1]>} {
    %weight = memref.load %weights[%i] : !uniform
    %texel = memref.load %texels[%i] : !image
    %weighted = arith.mulf %weight, %texel : f32
    %scaled = arith.mulf %weighted, %scale : f32
    %0 = memref.atomic_rmw addf %scaled, %sum[] : (f32, memref<f32>) -> f32
    %1 = memref.atomic_rmw maxs %long, %most[] : (i64, memref<i64>) -> i64
    %wide = arith.extf %0 : f32 to f64
    %2 = memref.atomic_rmw mulf %wide, %product[] : (f64, memref<f64>) -> f64
    return
  }
}
