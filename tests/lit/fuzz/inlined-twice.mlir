// A loop that one rule builds and another rebuilds keeps its condition.
// RUN: spirule %s --emit=mlir | FileCheck %s

// CHECK: %[[GOES_ON:.+]] = spirv.INotEqual %{{.+}} : i32
// CHECK-NEXT: spirv.mlir.selection
// CHECK-NEXT: spirv.BranchConditional %[[GOES_ON]],
gpu.module @kernels {
  gpu.func @power(%xs: memref<2xf32>, %ns: memref<2xi8>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %i = gpu.global_id x
    %x = vector.load %xs[%i] : memref<2xf32>, vector<2xf32>
    %n = vector.load %ns[%i] : memref<2xi8>, vector<2xi8>
    %r = math.fpowi %x, %n : vector<2xf32>, vector<2xi8>
    vector.store %r, %xs[%i] : memref<2xf32>, vector<2xf32>
    gpu.return
  }
}
