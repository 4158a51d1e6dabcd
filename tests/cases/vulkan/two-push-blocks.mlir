// An entry point may use one push-constant block (VUID-StandaloneSpirv-OpEntryPoint-06674).
// error: (?i)push
!block = !spirv.ptr<!spirv.struct<(f32 [0])>, PushConstant>
gpu.module @kernels {
  spirv.GlobalVariable @own : !block
  gpu.func @main(%d: memref<?x?xf32>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %t = gpu.thread_id x
    %p = spirv.mlir.addressof @own : !block
    %z = spirv.Constant 0 : i32
    %q = spirv.AccessChain %p[%z] : !block, i32 -> !spirv.ptr<f32, PushConstant>
    %s = spirv.Load "PushConstant" %q : f32
    memref.store %s, %d[%t, %t] : memref<?x?xf32>
    gpu.return
  }
}
