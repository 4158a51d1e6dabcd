// naga rejects an atomic whose operand is the phi of an earlier loop, so it is given a copy.
// RUN: spirule %s --target-env=webgpu --validate --emit=mlir | FileCheck %s
// RUN: spirule %s --emit=mlir | not grep CopyObject

// CHECK: %[[COPY:.*]] = {{.*}}spirv.CopyObject
// CHECK-NEXT: spirv.AtomicXor {{.*}}, %[[COPY]]
gpu.module @kernels {
  gpu.func @main(%all: memref<i32>, %n: i32) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %one = arith.constant 1 : i32
    %product = scf.for %i = %one to %n step %one iter_args(%p = %one) -> i32 : i32 {
      %next = arith.muli %p, %i : i32
      scf.yield %next : i32
    }
    %old = memref.atomic_rmw xori %product, %all[] : (i32, memref<i32>) -> i32
    gpu.return
  }
}
