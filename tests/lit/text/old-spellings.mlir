// What MLIR once wrote is read, and printed as it writes it now.
// RUN: spirule-opt %s | mlir-opt | FileCheck %s

// CHECK: spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>
module attributes {spv.target_env = #spv.target_env<#spv.vce<v1.0, [Shader], []>, #spv.resource_limits<>>} {
  // CHECK: func.func @f(%arg0: !spirv.ptr<!spirv.array<4 x f32>, Function>, %arg1: i32)
  func @f(%array: !spv.ptr<!spv.array<4 x f32>, Function>, %i: i32) {
    // CHECK: spirv.AccessChain %arg0[%arg1] : {{.*}}, i32 -> !spirv.ptr<f32, Function>
    %element = spv.AccessChain %array[%i] : !spv.ptr<!spv.array<4 x f32>, Function>
    %0 = spv.Load "Function" %element : f32
    // CHECK: spirv.GL.Sqrt
    %1 = spv.GLSL.Sqrt %0 : f32
    // CHECK: spirv.CL.sqrt
    %2 = "spv.OCL.sqrt"(%1) : (f32) -> f32
    return
  }
}
