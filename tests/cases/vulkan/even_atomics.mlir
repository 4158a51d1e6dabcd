// All invocations run the same rounds, so the kernel needs no count of arrivals.
// valid: vulkan1.1
// has: OpAtomicIAdd
// lacks: OpControlBarrier
gpu.module @kernels {
  gpu.func @main(%next: memref<i32>, %out: memref<?xi32>, %n: index) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %one = arith.constant 1 : i32
    scf.for %round = %c0 to %n step %c1 {
      %ticket = memref.atomic_rmw addi %one, %next[] : (i32, memref<i32>) -> i32
      %slot = arith.index_castui %ticket : i32 to index
      memref.store %one, %out[%slot] : memref<?xi32>
    }
    gpu.return
  }
}
