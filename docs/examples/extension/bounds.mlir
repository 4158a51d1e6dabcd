// The greatest value that 3 - 2 * x can have, where x was measured to within 0.25.
gpu.module @kernels {
  gpu.func @bounds(%data: memref<64xf32>) kernel
      attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.thread_id x
    %x = memref.load %data[%i] : memref<64xf32>
    %measured = acme.around %x +- 0.25 : f32
    %mapped = acme.map %measured by #acme.linear<-2, 3> : !acme.interval<f32>
    %most = acme.upper %mapped : !acme.interval<f32>
    memref.store %most, %data[%i] : memref<64xf32>
    gpu.return
  }
}
