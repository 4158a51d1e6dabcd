// Under OpenCL, arguments are parameters, and dynamic sizes follow them.
// RUN: spirule %s --target-env=opencl2.0 -o %t.spv
// RUN: spirv-val --target-env opencl2.0 %t.spv
// RUN: spirule %s --target-env=opencl2.0 --emit=mlir | FileCheck %s

// CHECK-DAG: spirv.GlobalVariable @table {{.*}} UniformConstant>
// CHECK-DAG: spirv.GlobalVariable @calls {{.*}} CrossWorkgroup>
// CHECK: spirv.func @gather(
// CHECK-SAME: !spirv.ptr<f32, CrossWorkgroup>,
// CHECK-SAME: !spirv.ptr<i32, CrossWorkgroup>,
// CHECK-SAME: !spirv.ptr<i{{8|32}}, Workgroup>,
// CHECK-SAME: vector<3xf32>,
// CHECK-SAME: i{{8|32}},
// CHECK-SAME: i32, %{{.*}}: i32, %{{.*}}: i32) "None"
// CHECK: spirv.EntryPoint "Kernel" @gather
// CHECK-NOT: LocalSize

gpu.module @kernels {
  memref.global constant @table : memref<2xf32> = dense<[1.0, 2.0]>
  memref.global @calls : memref<index> = dense<0>
  gpu.func @gather(%x: memref<?x?xf32>, %sums: memref<4xf16, #spirv.storage_class<StorageBuffer>>, %local: memref<?xi1, 3>,
                   %pair: vector<3xf32>, %flag: i1) workgroup(%tile: memref<4xf32, 3>) kernel {
    %i = gpu.thread_id x
    %table = memref.get_global @table : memref<2xf32>
    %calls = memref.get_global @calls : memref<index>
    %address = memref.extract_aligned_pointer_as_index %x : memref<?x?xf32> -> index
    memref.store %address, %calls[] : memref<index>
    memref.store %flag, %local[%i] : memref<?xi1, 3>
    %a = memref.load %table[%i] : memref<2xf32>
    %b = vector.extract %pair[1] : f32 from vector<3xf32>
    %c = memref.load %x[%i, %i] : memref<?x?xf32>
    memref.store %a, %tile[%i] : memref<4xf32, 3>
    memref.store %b, %x[%i, %i] : memref<?x?xf32>
    %half = arith.truncf %c : f32 to f16
    %0 = memref.atomic_rmw addf %half, %sums[%i] : (f16, memref<4xf16, #spirv.storage_class<StorageBuffer>>) -> f16
    gpu.return
  }
}
