// A view that may start at any half shares its words with other invocations.
// valid: vulkan1.1
// has: OpAtomicOr %uint %\w+ %uint_2 
gpu.module @kernels {
  gpu.func @main(%a: memref<256xf16>, %n: index) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %c4 = arith.constant 4 : index
    %i = arith.muli %t, %c4 : index
    %shift = arith.addi %n, %n : index
    %bytes = memref.alloc() : memref<1024xi8, 3>
    %tile = memref.view %bytes[%shift][] : memref<1024xi8, 3> to memref<256xf16, 3>
    %v = vector.load %a[%i] : memref<256xf16>, vector<4xf16>
    vector.store %v, %tile[%i] : memref<256xf16, 3>, vector<4xf16>
    gpu.barrier
    %w = memref.load %tile[%t] : memref<256xf16, 3>
    memref.store %w, %a[%t] : memref<256xf16>
    gpu.return
  }
}
