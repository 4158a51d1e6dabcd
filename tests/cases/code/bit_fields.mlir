// A packed element is extended, or replaced in a private word, by one instruction.
// valid: vulkan1.1
// has: OpBitFieldSExtract
// has: OpBitFieldUExtract
// has: OpBitFieldInsert
// lacks: OpShiftRightArithmetic
gpu.module @kernels {
  gpu.func @main(%a: memref<64xi8>, %b: memref<64xi4>, %c: memref<64xi32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %own = memref.alloca() : memref<64xi8>
    %x = memref.load %a[%t] : memref<64xi8>
    %y = memref.load %b[%t] : memref<64xi4>
    memref.store %x, %own[%t] : memref<64xi8>
    %j = arith.index_castui %y : i4 to index
    %z = memref.load %own[%j] : memref<64xi8>
    %r = arith.extsi %z : i8 to i32
    memref.store %r, %c[%t] : memref<64xi32>
    gpu.return
  }
}
