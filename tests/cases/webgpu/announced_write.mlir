// The last workgroup reads what the others wrote, which only an ordered update would let it see.
// flags: --target-env=webgpu
// error: atomics order no other access
gpu.module @kernels {
  gpu.func @main(%parts: memref<64xi32>, %done: memref<i32>, %total: memref<i32>) kernel
      attributes {known_block_size = array<i32: 1, 1, 1>} {
    %group = gpu.block_id x
    %first = arith.constant 0 : index
    %one = arith.constant 1 : i32
    %others = arith.constant 63 : i32
    memref.store %one, %parts[%group] : memref<64xi32>
    %before = memref.atomic_rmw addi %one, %done[] : (i32, memref<i32>) -> i32
    %last = arith.cmpi eq, %before, %others : i32
    scf.if %last {
      %part = memref.load %parts[%first] : memref<64xi32> // <- here
      memref.store %part, %total[] : memref<i32>
    }
    gpu.return
  }
}
