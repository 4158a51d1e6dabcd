// Nine floats hold two whole vectors. A type of three would be longer than the buffer.
// valid: vulkan1.1
// has: OpTypeArray %v4float %uint_2
// lacks: OpTypeArray %v4float %uint_3
gpu.module @kernels {
  gpu.func @main(%a: memref<9xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %v = vector.load %a[%c0] : memref<9xf32>, vector<4xf32>
    vector.store %v, %a[%c4] : memref<9xf32>, vector<4xf32>
    gpu.return
  }
}
