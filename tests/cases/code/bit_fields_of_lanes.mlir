// One lane of a packed vector is extended by one instruction.
// valid: vulkan1.1
// has: OpBitFieldSExtract
// has: OpBitFieldUExtract
// lacks: OpShift
gpu.module @kernels {
  gpu.func @main(%a: memref<256xi8>, %c: memref<64xi32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %c4 = arith.constant 4 : index
    %i = arith.muli %t, %c4 : index
    %v = vector.load %a[%i] : memref<256xi8>, vector<4xi8>
    %x = vector.extract %v[1] : i8 from vector<4xi8>
    %y = vector.extract %v[2] : i8 from vector<4xi8>
    %p = arith.extsi %x : i8 to i32
    %q = arith.extui %y : i8 to i32
    %r = arith.muli %p, %q : i32
    memref.store %r, %c[%t] : memref<64xi32>
    gpu.return
  }
}
