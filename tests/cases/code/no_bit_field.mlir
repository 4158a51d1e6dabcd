// These bits may reach past the word, where a bit field is undefined.
// valid: vulkan1.1
// lacks: OpBitField
gpu.module @kernels {
  gpu.func @main(%a: memref<64xi32>) kernel
      attributes {known_block_size = array<i32: 32, 1, 1>} {
    %t = gpu.thread_id x
    %w = memref.load %a[%t] : memref<64xi32>
    %n = arith.index_cast %t : index to i32
    %s = arith.shrui %w, %n : i32
    %x = arith.trunci %s : i32 to i8
    %p = arith.extsi %x : i8 to i32
    %q = arith.extui %x : i8 to i32
    %r = arith.muli %p, %q : i32
    memref.store %r, %a[%t] : memref<64xi32>
    gpu.return
  }
}
