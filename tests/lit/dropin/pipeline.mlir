// The usual pipeline gives what mlir-opt's does, byte for byte.
// DEFINE: %{passes} = --pass-pipeline='builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))'
// RUN: mlir-opt %{passes} %s | mlir-opt > %t
// RUN: spirule-opt %{passes} %s | mlir-opt | diff %t -

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
  #spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @negate(%m: memref<4x8xf32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %row = gpu.block_id x
      %column = gpu.thread_id x
      %x = memref.load %m[%row, %column] : memref<4x8xf32>
      %y = arith.negf %x : f32
      memref.store %y, %m[%row, %column] : memref<4x8xf32>
      gpu.return
    }
  }
}
