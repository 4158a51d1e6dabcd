// Bytes whose view moves are words, also on a target that has bytes.
// flags: --target-env=vulkan1.3 --capability=Int8
// valid: vulkan1.3
// has: Workgroup %v2uint
// lacks: OpAtomic|Workgroup %uchar
gpu.module @kernels {
  gpu.func @main(%a: memref<256xf16>, %n: index) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %c4 = arith.constant 4 : index
    %i = arith.muli %t, %c4 : index
    %c16 = arith.constant 16 : index
    %shift = arith.muli %n, %c16 : index
    %bytes = memref.alloc() : memref<1024xi8, 3>
    %tile = memref.view %bytes[%shift][] : memref<1024xi8, 3> to memref<256xf16, 3>
    %v = vector.load %a[%i] : memref<256xf16>, vector<4xf16>
    vector.store %v, %tile[%i] : memref<256xf16, 3>, vector<4xf16>
    gpu.barrier
    %j = arith.xori %i, %c4 : index
    %w = vector.load %tile[%j] : memref<256xf16, 3>, vector<4xf16>
    vector.store %w, %a[%i] : memref<256xf16>, vector<4xf16>
    gpu.return
  }
}
