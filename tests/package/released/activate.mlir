gpu.module @kernels {
  gpu.func @activate(%data: memref<64xf32>, %tags: memref<64xi32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.thread_id x
    %x = memref.load %data[%i] : memref<64xf32>
    %positive = acme.relu %x : f32
    %negative = arith.negf %positive : f32
    memref.store %negative, %data[%i] : memref<64xf32>
    %tag = acme.hash "activate"
    memref.store %tag, %tags[%i] : memref<64xi32>
    gpu.return
  }
}
