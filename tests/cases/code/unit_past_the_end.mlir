// The last vector of these 255 floats would reach past the buffer, and a scalar is loaded there.
// valid: vulkan1.1
// lacks: OpLoad %v4float
gpu.module @kernels {
  gpu.func @main(%a: memref<255xf32>, %b: memref<256xf32>) kernel
      attributes {known_block_size = array<i32: 32, 1, 1>} {
    %t = gpu.thread_id x
    %c4 = arith.constant 4 : index
    %i = arith.muli %t, %c4 : index
    %c254 = arith.constant 254 : index
    %v = vector.load %a[%i] : memref<255xf32>, vector<4xf32>
    %s = memref.load %a[%c254] : memref<255xf32>
    %w = vector.insert %s, %v[0] : f32 into vector<4xf32>
    vector.store %w, %b[%i] : memref<256xf32>, vector<4xf32>
    gpu.return
  }
}
