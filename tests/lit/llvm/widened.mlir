// A buffer of floats that became one of vectors may still be aligned as floats.
// RUN: spirule --emit=llvm %s | FileCheck %s

// CHECK: llvm.load {{.*}}alignment = 4 {{.*}} -> vector<4xf32>
// CHECK: llvm.store {{.*}}alignment = 4 {{.*}} : vector<4xf32>
gpu.module @kernels {
  gpu.func @copy(%a: memref<4xf32>, %b: memref<4xf32>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    memref.copy %a, %b : memref<4xf32> to memref<4xf32>
    gpu.return
  }
}
