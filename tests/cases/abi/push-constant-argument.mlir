// An argument may ask to be pushed.
// valid: vulkan1.1
// has: OpVariable \S+ PushConstant
gpu.module @kernels {
  gpu.func @main(%o: memref<64xf32>,
                 %s: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), PushConstant>}) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %i = gpu.thread_id x
    memref.store %s, %o[%i] : memref<64xf32>
    gpu.return
  }
}
