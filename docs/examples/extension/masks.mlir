gpu.module @kernels {
  gpu.func @masks(%data: memref<64xi32>, %a: i32, %b: i32) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.thread_id x
    %x = memref.load %data[%i] : memref<64xi32>
    %some = arith.andi %x, %a : i32
    %others = arith.andi %x, %b : i32
    %both = arith.ori %some, %others : i32
    memref.store %both, %data[%i] : memref<64xi32>
    gpu.return
  }
}
