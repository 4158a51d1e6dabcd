// Each op that has no lowering says why, and a pass leaves it.
// RUN: spirule-opt %s --test-convert-to-spirv --explain -o %t 2>&1 | FileCheck %s
// RUN: mlir-opt %t | FileCheck %s --check-prefix=LEFT
// LEFT: gpu.launch_func
// LEFT: gpu.spgemm_copy
// LEFT: gpu.subgroup_mma_elementwise
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
  #spirv.vce<v1.6, [Shader, Float16, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]>,
  #spirv.resource_limits<>>} {
// CHECK: runs on the host
gpu.binary @compiled [#gpu.object<#nvvm.target, "code">]

func.func @host(%n: index, %k: i32, %m: memref<8xi32>, %any: memref<*xi32>, %f: () -> ()) {
  // CHECK: --gpu-kernel-outlining
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %g = %n)
      threads(%h, %i, %j) in (%l = %n, %o = %n, %p = %n) { gpu.terminator }
  // CHECK-COUNT-9: runs on the host
  gpu.launch_func @compiled::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
  gpu.wait
  gpu.set_default_device %k
  %new = gpu.alloc () : memref<8xi32>
  gpu.memcpy %new, %m : memref<8xi32>, memref<8xi32>
  gpu.memset %new, %k : memref<8xi32>, i32
  gpu.dealloc %new : memref<8xi32>
  gpu.host_register %any : memref<*xi32>
  gpu.host_unregister %any : memref<*xi32>
  // CHECK-COUNT-21: sparse matrix library
  %s = gpu.create_coo %n, %n, %n, %m, %m, %m : memref<8xi32>, memref<8xi32>, memref<8xi32>
  %0 = gpu.create_coo_aos %n, %n, %n, %m, %m : memref<8xi32>, memref<8xi32>
  %1 = gpu.create_csr %n, %n, %n, %m, %m, %m : memref<8xi32>, memref<8xi32>, memref<8xi32>
  %2 = gpu.create_csc %n, %n, %n, %m, %m, %m : memref<8xi32>, memref<8xi32>, memref<8xi32>
  %3 = gpu.create_bsr %n, %n, %n, %n, %n, %m, %m, %m : memref<8xi32>, memref<8xi32>, memref<8xi32>
  %4 = gpu.create_2to4_spmat {PRUNE_ONLY} %n, %n, %m : memref<8xi32>
  %t = gpu.create_dn_tensor %m, %n : index into memref<8xi32>
  %5:3 = gpu.spmat_get_size %s
  gpu.set_csr_pointers %s, %m, %m, %m : memref<8xi32>, memref<8xi32>, memref<8xi32>
  %6 = gpu.spmv_buffer_size %s, %t, %t into f32
  gpu.spmv %s{TRANSPOSE}, %t, %t, %m : memref<8xi32> into f32
  %7 = gpu.spmm_buffer_size %s, %t, %t : index into f32
  gpu.spmm %s, %t, %t, %m : memref<8xi32> into f32
  %8 = gpu.sddmm_buffer_size %t, %t, %s into f32
  gpu.sddmm %t, %t, %s, %m : memref<8xi32> into f32
  %work = gpu.spgemm_create_descr
  %9 = gpu.spgemm_work_estimation_or_compute {COMPUTE} %s, %s, %s, %work, %n, %m : f32 into memref<8xi32>
  gpu.spgemm_copy %s, %s, %s, %work : f32
  gpu.spgemm_destroy_descr %work
  gpu.destroy_dn_tensor %t
  gpu.destroy_sp_mat %s
  // CHECK: no pointers to functions
  call_indirect %f() : () -> ()
  return
}

func.func @device(%n: index, %h: f16, %m: memref<16x16xf16>) {
  // CHECK-COUNT-4: no clusters
  %0 = gpu.cluster_id x
  %1 = gpu.cluster_dim x
  %2 = gpu.cluster_block_id x
  %3 = gpu.cluster_dim_blocks x
  // CHECK: must be able to store its elements
  %column = gpu.subgroup_mma_load_matrix %m[%n, %n] {leadDimension = 15 : index}
      : memref<16x16xf16> -> !gpu.mma_matrix<16x1xf16, "COp">
  // CHECK: must be aligned to 16 bytes
  %a = gpu.subgroup_mma_load_matrix %m[%n, %n] {leadDimension = 18 : index}
      : memref<16x16xf16> -> !gpu.mma_matrix<16x16xf16, "COp">
  // CHECK: no minimum or maximum
  %b = gpu.subgroup_mma_elementwise maxf %a, %a
      : (!gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp">)
      -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}
}
