// Forms that mlir-opt 22 cannot read back, or no longer reads.
// RUN: spirule-opt %s | spirule-opt | FileCheck %s

// CHECK: #spirv.vce<v1.0, [Shader, NotInventedYet], [SPV_VENDOR_future]>, #spirv.resource_limits<subgroup_size = 16>
module attributes {spv.target_env = #spv.target_env<
    #spv.vce<v1.0, [Shader, NotInventedYet], [SPV_VENDOR_future]>, {subgroup_size = 16 : i32}>} {
  // CHECK: spirv.GlobalVariable @table initializer(dense<[1, 2]> : tensor<2xi32>)
  spirv.module Logical GLSL450 {
    spirv.GlobalVariable @table initializer(dense<[1, 2]> : tensor<2xi32>) : !spirv.ptr<!spirv.array<2 x i32>, Private>

    // CHECK-LABEL: @old_chains
    // CHECK-SAME: workgroup_size = [8, 1, 1]
    // CHECK-COUNT-2: spirv.AccessChain %{{.*}} : !spirv.ptr<!spirv.array<4 x f32, stride=4>, Workgroup>, i32 -> !spirv.ptr<f32, Workgroup>
    spv.func @old_chains(%p: !spv.ptr<!spv.array<4 x f32 [4]>, Workgroup>, %i: i32) "None"
        attributes {spirv.entry_point_abi = #spv.entry_point_abi<local_size = dense<[8, 1, 1]> : vector<3xi32>>} {
      %0 = spv.AccessChain %p[%i] : !spv.ptr<!spv.array<4 x f32 [4]>, Workgroup>
      %1 = spv.AccessChain %p[%i] : !spv.ptr<!spv.array<4 x f32 [4]>, Workgroup>, i32
      spv.Return
    }

    // A member of a recursive struct points to the whole struct.
    // CHECK-LABEL: @next
    // CHECK: spirv.Load "PhysicalStorageBuffer" %{{.*}} : !spirv.ptr<!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, PhysicalStorageBuffer>)>, PhysicalStorageBuffer>
    spirv.func @next(%p: !spirv.ptr<!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, PhysicalStorageBuffer>)>, PhysicalStorageBuffer>) "None" {
      %c = spirv.Constant 0 : i32
      %0 = spirv.AccessChain %p[%c] : !spirv.ptr<!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, PhysicalStorageBuffer>)>, PhysicalStorageBuffer>
      %1 = "spirv.Load"(%0) : (!spirv.ptr<!spirv.ptr<!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, PhysicalStorageBuffer>)>, PhysicalStorageBuffer>, PhysicalStorageBuffer>) -> !spirv.ptr<!spirv.struct<node, (!spirv.ptr<!spirv.struct<node>, PhysicalStorageBuffer>)>, PhysicalStorageBuffer>
      spirv.Return
    }

    // CHECK-LABEL: @others
    // CHECK: spirv.INTEL.SubgroupBlockWrite "CrossWorkgroup" %{{.*}}, %{{.*}} : i32
    // CHECK: spirv.Constant dense<1> : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
    // CHECK: spirv.AccessChain %{{.*}} -> !spirv.ptr<i32, Function>
    // CHECK: spirv.Constant dense<[1, 2]> : !spirv.arm.tensor<2xi32>
    // CHECK: spirv.ArrayLength %{{.*}}[0] :
    // CHECK: spirv.AtomicLoad <Device> <None>
    // CHECK: spirv.Any
    spirv.func @others(%p: !spirv.ptr<i32, CrossWorkgroup>, %i: i32, %b: vector<2xi1>,
                       %s: !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>) "None" {
      spirv.INTEL.SubgroupBlockWrite %p, %i : i32
      %0 = spirv.Constant dense<1> : !spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>
      %v = spirv.Variable init(%0) : !spirv.ptr<!spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, Function>
      %e = spirv.AccessChain %v[%i] : !spirv.ptr<!spirv.coopmatrix<8x8xi32, Subgroup, MatrixA>, Function>
      %1 = spirv.Constant dense<[1, 2]> : !spirv.arm.tensor<2xi32>
      %2 = spirv.ArrayLength %s[0] : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32>)>, StorageBuffer>
      %3 = spirv.AtomicLoad <Device> <None> %p : !spirv.ptr<i32, CrossWorkgroup>
      %4 = spirv.Any %b : vector<2xi1>
      spirv.Return
    }
  }
}
