module attributes {gpu.container_module} {
  gpu.module @ints {
    gpu.func @twice(%a: memref<8xi32>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      %i = gpu.thread_id x
      %v = memref.load %a[%i] : memref<8xi32>
      %w = arith.addi %v, %v : i32
      memref.store %w, %a[%i] : memref<8xi32>
      gpu.return
    }
  }
  gpu.module @longs {
    gpu.func @square(%a: memref<8xi64>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
      %i = gpu.thread_id x
      %v = memref.load %a[%i] : memref<8xi64>
      %w = arith.muli %v, %v : i64
      memref.store %w, %a[%i] : memref<8xi64>
      gpu.return
    }
  }
}
