// Where most accesses are of two floats, the wider one is split rather than they.
// valid: vulkan1.1
// has: OpLoad %v2float
// lacks: OpLoad %(v4)?float 
gpu.module @kernels {
  gpu.func @main(%a: memref<4x256xf32>, %b: memref<256xf32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %c4 = arith.constant 4 : index
    %i = arith.muli %t, %c4 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %v = vector.load %a[%c0, %i] : memref<4x256xf32>, vector<4xf32>
    %x = vector.load %a[%c1, %i] : memref<4x256xf32>, vector<2xf32>
    %y = vector.load %a[%c2, %i] : memref<4x256xf32>, vector<2xf32>
    %w = vector.interleave %x, %y : vector<2xf32> -> vector<4xf32>
    %r = arith.addf %v, %w : vector<4xf32>
    vector.store %r, %b[%i] : memref<256xf32>, vector<4xf32>
    gpu.return
  }
}
