// RUN: spirule %s -o %t.spv && spirv-val %t.spv && spirv-dis %t.spv | FileCheck %s
// CHECK: OpMemoryModel Physical64 OpenCL
// CHECK-DAG: BuiltIn GlobalInvocationId
// CHECK-DAG: BuiltIn WorkgroupSize
gpu.module @kernels [#spirv.target_env<#spirv.vce<v1.2, [Kernel, Addresses, Int8, Int64, Groups],
                                                  []>, #spirv.resource_limits<>>] {
  gpu.func @k(%a: memref<64xi32>, %b: memref<64xi32>, %f: memref<64xf32>) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<>} {
    %i = gpu.global_id x
    %n = gpu.block_dim x
    %low = arith.cmpi ult, %i, %n : index
    // A physical pointer can be chosen at run time.
    // CHECK: OpPhi %_ptr_CrossWorkgroup
    %m = scf.if %low -> memref<64xi32> { scf.yield %a : memref<64xi32> }
         else { scf.yield %b : memref<64xi32> }
    %x = memref.load %m[%i] : memref<64xi32>
    // CHECK: OpGroupIAdd %uint %uint_2 Reduce
    // CHECK: OpGroupUMin %uint %uint_3 Reduce
    // CHECK: OpGroupUMax
    // CHECK: OpGroupSMin
    // CHECK: OpGroupSMax
    // CHECK: OpGroupFAdd
    %0 = gpu.all_reduce add %x {} : (i32) -> i32
    %1 = gpu.subgroup_reduce minui %0 uniform : (i32) -> i32
    %2 = gpu.subgroup_reduce maxui %1 uniform : (i32) -> i32
    %3 = gpu.subgroup_reduce minsi %2 uniform : (i32) -> i32
    %4 = gpu.subgroup_reduce maxsi %3 uniform : (i32) -> i32
    %y = memref.load %f[%i] : memref<64xf32>
    %5 = gpu.all_reduce add %y uniform {} : (f32) -> f32
    // AcquireRelease, WorkgroupMemory and CrossWorkgroupMemory.
    // CHECK: OpControlBarrier %uint_2 %uint_2 %uint_776
    gpu.barrier
    // CHECK: printf
    gpu.printf "%d %f %d\n", %4, %5, %low : i32, f32, i1
    gpu.return
  }
}
