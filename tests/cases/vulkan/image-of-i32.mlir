// An image's format and its reads must agree in sign (VUID-StandaloneSpirv-Image-04965).
// valid: vulkan1.1
// lacks: \A(?!(?s:.*)SignExtend)(?s:.*)OpTypeImage %uint .* R32i$
gpu.module @kernels {
  gpu.func @main(%image: memref<8x8xi32, #spirv.storage_class<Image>>, %o: memref<64xi32>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    %i = gpu.thread_id x
    %r = memref.load %image[%i, %i] : memref<8x8xi32, #spirv.storage_class<Image>>
    memref.store %r, %o[%i] : memref<64xi32>
    gpu.return
  }
}
