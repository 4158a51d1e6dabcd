// The variables that the compiler declares avoid the names that the input has taken.
// RUN: spirule %s --emit=mlir --target-env=opencl1.2 -o %t.mlir && FileCheck %s < %t.mlir
// RUN: spirule %t.mlir --target-env=opencl1.2 -o %t.spv && spirv-val %t.spv

// CHECK-DAG: spirv.GlobalVariable @__builtin__GlobalInvocationId___ built_in("GlobalInvocationId")
// CHECK-DAG: spirv.GlobalVariable @__builtin__GlobalInvocationId__ {{.*}}UniformConstant
// CHECK-DAG: spirv.GlobalVariable @printfMsg0_k_ initializer
// CHECK-DAG: spirv.GlobalVariable @printfMsg0_k {{.*}}UniformConstant
gpu.module @m {
  memref.global constant @__builtin__GlobalInvocationId__ : memref<2xi32> = dense<[1, 2]>
  memref.global constant @printfMsg0_k : memref<2xi32> = dense<[3, 4]>
  gpu.func @k() kernel {
    %i = gpu.global_id x
    %a = memref.get_global @__builtin__GlobalInvocationId__ : memref<2xi32>
    %b = memref.get_global @printfMsg0_k : memref<2xi32>
    %x = memref.load %a[%i] : memref<2xi32>
    %y = memref.load %b[%i] : memref<2xi32>
    gpu.printf "%d %d", %x, %y : i32, i32
    gpu.return
  }
}
