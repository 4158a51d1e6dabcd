// A matrix is loaded only from a buffer or workgroup memory (VUID-StandaloneSpirv-Pointer-08973).
// flags: --target-env=vulkan1.3 --capability=CooperativeMatrixKHR,Float16,StorageBuffer16BitAccess
// flags: --extension=SPV_KHR_cooperative_matrix
// error: (?i)matri
gpu.module @kernels {
  memref.global "private" constant @ones : memref<16x16xf16> = dense<1.0>
  gpu.func @main(%o: memref<16x16xf16>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %a = memref.get_global @ones : memref<16x16xf16>
    %m = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 16 : index}
        : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
    gpu.subgroup_mma_store_matrix %m, %o[%c0, %c0] {leadDimension = 16 : index}
        : !gpu.mma_matrix<16x16xf16, "COp">, memref<16x16xf16>
    gpu.return
  }
}
