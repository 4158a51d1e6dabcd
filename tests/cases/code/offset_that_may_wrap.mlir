// A product of words may wrap to an index that is in bounds, so its factor is not divided.
// valid: vulkan1.1
// has: OpShiftRightArithmetic
gpu.module @kernels {
  gpu.func @main(%a: memref<256xf32>, %b: memref<4xf32>, %x: i32) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %n = arith.index_cast %x : i32 to index
    %i = arith.muli %n, %c4 : index
    %v = vector.load %a[%i] : memref<256xf32>, vector<4xf32>
    vector.store %v, %b[%c0] : memref<4xf32>, vector<4xf32>
    gpu.return
  }
}
