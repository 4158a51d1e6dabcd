// RUN: spirule-opt %s --split-input-file --verify-diagnostics --convert-gpu-to-spirv | FileCheck %s

#abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>
!halves = memref<16x16xf16, #spirv.storage_class<StorageBuffer>>
!matrix = !gpu.mma_matrix<8x8xf16, "COp">
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.6,
  [Shader, Float16, CooperativeMatrixKHR, GroupNonUniformArithmetic, GroupNonUniformRotateKHR],
  [SPV_KHR_cooperative_matrix, SPV_KHR_subgroup_rotate]>, #spirv.resource_limits<>>} {
gpu.module @m {
  // Without 16-bit storage, element 8 * 16 + 8 is in word 68, and a row has 8 words.
  // CHECK-LABEL: spirv.func @words
  // CHECK: %[[WORD:.*]] = spirv.Constant 68
  // CHECK: %[[FIRST:.*]] = spirv.AccessChain %arg0[%{{.*}}, %[[WORD]]]
  // CHECK: %[[STRIDE:.*]] = spirv.Constant 8
  // CHECK: spirv.KHR.CooperativeMatrixLoad %[[FIRST]], %[[STRIDE]], <RowMajor> : !spirv.ptr<i32,
  gpu.func @words(%m: !halves) kernel attributes {spirv.entry_point_abi = #abi} {
    %i = arith.constant 8 : index
    %0 = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 16 : index} : !halves -> !matrix
    gpu.return
  }

  // CHECK-LABEL: spirv.func @lanes
  // CHECK-NEXT: spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %arg0
  // CHECK: cluster_size(%[[WIDTH:.*]]) :
  // CHECK: spirv.ULessThan %{{.*}}, %[[WIDTH]]
  gpu.func @lanes(%byte: i8, %x: f32) kernel attributes {spirv.entry_point_abi = #abi} {
    %0 = gpu.subgroup_reduce add %byte : (i8) -> i8
    %1:2 = gpu.rotate %x, 1, 4 : f32
    gpu.return
  }
}
}

// -----

!halves = memref<16x9xf16, #spirv.storage_class<StorageBuffer>>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.6,
  [Shader, Float16, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]>, #spirv.resource_limits<>>} {
gpu.module @m {
  gpu.func @odd(%m: !halves, %i: index) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
    // expected-error-re @+1 {{failed to legalize operation 'gpu.subgroup_mma_load_matrix': {{.*}} aligned to 16 bytes}}
    %0 = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 9 : index} : !halves -> !gpu.mma_matrix<8x8xf16, "COp">
    gpu.return
  }
}
}
