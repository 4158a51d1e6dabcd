// An offset is counted in vectors from the start, so nothing is shifted.
// valid: vulkan1.1
// has: OpLoad %v4float
// lacks: OpShift
gpu.module @kernels {
  gpu.func @main(%a: memref<64x512xf32>, %b: memref<256xf32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %c4 = arith.constant 4 : index
    %i = arith.muli %t, %c4 : index
    %y = gpu.block_id x
    %c8 = arith.constant 8 : index
    %j = arith.addi %i, %c8 : index
    %row = memref.subview %a[%y, %j] [1, 8] [1, 1]
        : memref<64x512xf32> to memref<8xf32, strided<[1], offset: ?>>
    %v = vector.load %row[%c4] : memref<8xf32, strided<[1], offset: ?>>, vector<4xf32>
    vector.store %v, %b[%i] : memref<256xf32>, vector<4xf32>
    gpu.return
  }
}
