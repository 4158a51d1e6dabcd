// Vulkan bars SequentiallyConsistent (VUID-StandaloneSpirv-MemorySemantics-10866), which the built-
// in validator does not know.
// flags: --target-env=vulkan1.1
// error: (?i)sequential|semantics
gpu.module @kernels {
  gpu.func @main(%a: memref<64xf32>, %o: memref<64xf32>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %i = gpu.thread_id x
    %x = memref.load %a[%i] : memref<64xf32>
    spirv.MemoryBarrier <Device>, <SequentiallyConsistent|UniformMemory>
    %r = arith.addf %x, %x : f32
    memref.store %r, %o[%i] : memref<64xf32>
    gpu.return
  }
}
