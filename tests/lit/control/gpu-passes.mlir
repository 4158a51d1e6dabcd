// RUN: spirule-opt %s --split-input-file --convert-gpu-to-spirv -o %t
// RUN: mlir-opt %t --split-input-file | FileCheck %s
// RUN: spirule-opt %s --split-input-file --test-convert-to-spirv="convert-gpu-modules nest-in-gpu-module" \
// RUN:   | FileCheck %s --check-prefix=NESTED
#abi = #spirv.entry_point_abi<workgroup_size = [16, 2, 1]>
!acc = !gpu.mma_matrix<16x16xf16, "COp">
!ints = !gpu.mma_matrix<16x16xi32, "COp">
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.6,
  [Shader, Float16, StorageBuffer16BitAccess, CooperativeMatrixKHR, GroupNonUniformClustered,
   GroupNonUniformRotateKHR, GroupNonUniformShuffle, GroupNonUniformShuffleRelative,
   GroupNonUniformArithmetic], [SPV_KHR_subgroup_rotate, SPV_KHR_cooperative_matrix]>,
  #spirv.resource_limits<subgroup_size = 16>>} {
// NESTED: gpu.module @shader {
// NESTED-NEXT: spirv.module @__spv__shader
// CHECK: spirv.module @__spv__shader Logical GLSL450
gpu.module @shader {
  // CHECK: spirv.func @helper() "None"
  gpu.func @helper() { gpu.return }

  // CHECK-LABEL: spirv.func @lanes
  gpu.func @lanes(%x: f32, %n: i32) kernel attributes {spirv.entry_point_abi = #abi} {
    %all = arith.constant 16 : i32
    // CHECK: spirv.GroupNonUniformShuffleXor <Subgroup> %arg0, %arg1
    // CHECK-NEXT: spirv.Constant true
    %a:2 = gpu.shuffle xor %x, %n, %all : f32
    // CHECK: spirv.GroupNonUniformShuffleUp
    // CHECK: spirv.SGreaterThanEqual
    %b:2 = gpu.shuffle up %x, %n, %all : f32
    // CHECK: spirv.GroupNonUniformRotateKHR <Subgroup> %arg0, %{{.*}}, cluster_size(
    %c:2 = gpu.rotate %x, 4, 16 : f32
    // CHECK: spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %arg0 cluster_size(
    %d = gpu.subgroup_reduce add %x cluster(size = 4) : (f32) -> f32
    // Only integers order the two zeros.
    // CHECK: spirv.GroupNonUniformSMax <Subgroup> <Reduce>
    %e = gpu.subgroup_reduce maximumf %x : (f32) -> f32
    // CHECK: spirv.GroupNonUniformFMin <Subgroup> <Reduce> %arg0
    // CHECK: spirv.GroupNonUniformUMin
    %f = gpu.subgroup_reduce minnumf %x : (f32) -> f32
    // CHECK: spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|UniformMemory|WorkgroupMemory>
    gpu.barrier
    gpu.return
  }

  // CHECK-LABEL: spirv.func @matrices
  gpu.func @matrices(%m: memref<32x32xf16>, %i: index, %x: f16, %n: i32) kernel
      attributes {spirv.entry_point_abi = #abi} {
    // CHECK: spirv.KHR.CooperativeMatrixLoad {{.*}} <RowMajor> {{.*}} MatrixA>
    // CHECK: spirv.KHR.CooperativeMatrixLoad {{.*}} <ColumnMajor> {{.*}} MatrixB>
    %a = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index}
        : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
    %b = gpu.subgroup_mma_load_matrix %m[%i, %i] {leadDimension = 32 : index, transpose}
        : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "BOp">
    // CHECK: spirv.CompositeConstruct %arg2
    // CHECK: %[[D:.*]] = spirv.KHR.CooperativeMatrixMulAdd
    %c = gpu.subgroup_mma_constant_matrix %x : !acc
    %d = gpu.subgroup_mma_compute %a, %b, %c
        : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !acc
    // CHECK-COUNT-2: spirv.MatrixTimesScalar %[[D]], %arg2
    %0 = gpu.subgroup_mma_elementwise mulf %d, %c : (!acc, !acc) -> !acc
    %1 = gpu.subgroup_mma_elementwise mulf %c, %d : (!acc, !acc) -> !acc
    // CHECK-NEXT: spirv.FMul
    // CHECK-NEXT: spirv.FAdd
    // CHECK-NEXT: spirv.FSub
    // CHECK-NEXT: spirv.FDiv
    // CHECK-NEXT: spirv.FNegate
    // CHECK-NEXT: spirv.FConvert
    %2 = gpu.subgroup_mma_elementwise mulf %0, %1 : (!acc, !acc) -> !acc
    %3 = gpu.subgroup_mma_elementwise addf %2, %d : (!acc, !acc) -> !acc
    %4 = gpu.subgroup_mma_elementwise subf %3, %d : (!acc, !acc) -> !acc
    %5 = gpu.subgroup_mma_elementwise divf %4, %d : (!acc, !acc) -> !acc
    %6 = gpu.subgroup_mma_elementwise negatef %5 : (!acc) -> !acc
    %7 = gpu.subgroup_mma_elementwise extf %6 : (!acc) -> !gpu.mma_matrix<16x16xf32, "COp">
    // CHECK: spirv.IAdd
    // CHECK-NEXT: spirv.ISub
    // CHECK-NEXT: spirv.IMul
    // CHECK-NEXT: spirv.SDiv
    // CHECK-NEXT: spirv.UDiv
    // CHECK-NEXT: spirv.SNegate
    %k = gpu.subgroup_mma_constant_matrix %n : !ints
    %8 = gpu.subgroup_mma_elementwise addi %k, %k : (!ints, !ints) -> !ints
    %9 = gpu.subgroup_mma_elementwise subi %k, %8 : (!ints, !ints) -> !ints
    %10 = gpu.subgroup_mma_elementwise muli %k, %9 : (!ints, !ints) -> !ints
    %11 = gpu.subgroup_mma_elementwise divs %k, %10 : (!ints, !ints) -> !ints
    %12 = gpu.subgroup_mma_elementwise divu %k, %11 : (!ints, !ints) -> !ints
    %13 = gpu.subgroup_mma_elementwise negates %12 : (!ints) -> !ints
    // CHECK: spirv.CompositeExtract %{{.*}}[1 : i32]
    // CHECK: spirv.CompositeInsert %{{.*}}[1 : i32]
    // CHECK: spirv.KHR.CooperativeMatrixStore
    %one = arith.constant 1 : index
    %e = gpu.subgroup_mma_extract_thread_local %6[%one] : !acc -> f16
    %f = gpu.subgroup_mma_insert_thread_local %e, %d[%one] : f16, !acc -> !acc
    gpu.subgroup_mma_store_matrix %f, %m[%i, %i] {leadDimension = 32 : index} : !acc, memref<32x32xf16>
    gpu.return
  }
}
// CHECK: gpu.module @shader
// CHECK: gpu.func @lanes
}

// -----

// CHECK-LABEL: gpu.module @opencl
// CHECK-NEXT: spirv.module @__spv__opencl Physical32 OpenCL
// CHECK: built_in("WorkgroupSize")
// CHECK: spirv.GroupFAdd <Workgroup> <Reduce>
// CHECK: func.func @k(%arg0: f32) attributes {gpu.kernel}
// CHECK-NEXT: return
gpu.module @opencl [#spirv.target_env<#spirv.vce<v1.3, [Kernel, Addresses, Groups], []>,
                                      #spirv.resource_limits<>>] {
  gpu.func @k(%x: f32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    %n = gpu.block_dim x
    %r = gpu.all_reduce add %x {} : (f32) -> f32
    gpu.return
  }
}
