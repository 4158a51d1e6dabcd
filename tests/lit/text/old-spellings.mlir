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

// CHECK: gpu.module @of19 {
"gpu.module"() ({
  gpu.func @g(%v: vector<2xf32>, %m: memref<4xf32>, %n: i32) {
    // CHECK-NEXT: gpu.func
    // CHECK-NEXT: vector.shuffle %arg0, %arg0 [3, 0]
    %0 = "vector.shuffle"(%v, %v) <{mask = [3, 0]}> : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
    // CHECK-NEXT: memref.assume_alignment %arg1, 16
    "memref.assume_alignment"(%m) <{alignment = 16 : i32}> : (memref<4xf32>) -> ()
    // CHECK-NEXT: gpu.printf "%d", %arg2 : i32
    gpu.printf "%d" %n : i32
    // CHECK-NEXT: gpu.printf "none"{{$}}
    gpu.printf "none"
    %1 = arith.addi %n, %n : i32
    gpu.return
  }
  "gpu.module_end"() : () -> ()
}) {sym_name = "of19"} : () -> ()
