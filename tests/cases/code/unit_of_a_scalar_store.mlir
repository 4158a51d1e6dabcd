// No store is to a part of a vector, so one scalar store keeps the buffer in scalars.
// valid: vulkan1.1
// lacks: OpLoad %v4float
gpu.module @kernels {
  gpu.func @main(%a: memref<256xf32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %c4 = arith.constant 4 : index
    %i = arith.muli %t, %c4 : index
    %v = vector.load %a[%i] : memref<256xf32>, vector<4xf32>
    %s = vector.reduction <add>, %v : vector<4xf32> into f32
    memref.store %s, %a[%i] : memref<256xf32>
    gpu.return
  }
}
