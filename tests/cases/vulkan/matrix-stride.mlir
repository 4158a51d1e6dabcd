// Rows of 34 bytes break the alignment of 16 that a matrix load needs (VUID-RuntimeSpirv-
// OpCooperativeMatrixLoadKHR-08986).
// flags: --target-env=vulkan1.3 --capability=CooperativeMatrixKHR,Float16,StorageBuffer16BitAccess
// flags: --extension=SPV_KHR_cooperative_matrix
// error: (?i)align|stride|leadDimension
gpu.module @kernels {
  gpu.func @main(%a: memref<16x17xf16>, %o: memref<16x16xf16>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %c0 = arith.constant 0 : index
    %m = gpu.subgroup_mma_load_matrix %a[%c0, %c0] {leadDimension = 17 : index}
        : memref<16x17xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
    gpu.subgroup_mma_store_matrix %m, %o[%c0, %c0] {leadDimension = 16 : index}
        : !gpu.mma_matrix<16x16xf16, "COp">, memref<16x16xf16>
    gpu.return
  }
}
