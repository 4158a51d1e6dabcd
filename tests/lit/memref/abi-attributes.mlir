// The ABI in MLIR's two steps.
// RUN: spirule-opt --convert-gpu-to-spirv %s | FileCheck %s --check-prefix=WRITTEN
// RUN: spirule-opt --convert-gpu-to-spirv --spirv-lower-abi-attrs %s > %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt %t > /dev/null

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>} {
  // WRITTEN: spirv.func @scale(
  // WRITTEN-SAME: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0), StorageBuffer>}
  // WRITTEN-SAME: {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>}

  // CHECK: spirv.GlobalVariable @__workgroup_mem__0 :
  // CHECK: spirv.GlobalVariable @scale_arg_0 bind(0, 0) : !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
  // CHECK: spirv.GlobalVariable @scale_arg_1 bind(0, 1)
  // CHECK: spirv.func @scale() "None"
  // CHECK-NOT: entry_point_abi
  // CHECK: spirv.EntryPoint "GLCompute" @scale, @scale_arg_0, @scale_arg_1, @__workgroup_mem__0
  // CHECK-NEXT: spirv.ExecutionMode @scale "LocalSize", 8, 1, 1
  gpu.module @kernels {
    gpu.func @scale(%x: f32, %m: memref<8xf32>) workgroup(%tile: memref<8xf32, 3>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %i = gpu.thread_id x
      memref.store %x, %m[%i] : memref<8xf32>
      memref.store %x, %tile[%i] : memref<8xf32, 3>
      gpu.return
    }
  }

  // CHECK: spirv.GlobalVariable @nested_arg_0 bind(2, 5) : !spirv.ptr<!spirv.struct<(!spirv.ptr<f32, PhysicalStorageBuffer> [0], !spirv.array<2 x vector<3xf32>, stride=16> [16], !spirv.rtarray<!spirv.struct<(vector<2xf32> [0], i32 [8])>, stride=16> [48])>, StorageBuffer>
  // CHECK: spirv.func @nested() "None" attributes {spirv.entry_point_abi = #spirv.entry_point_abi<subgroup_size = 32>}
  // CHECK: spirv.AccessChain {{.*}} -> !spirv.ptr<!spirv.array<2 x vector<3xf32>, stride=16>, StorageBuffer>
  spirv.module Logical GLSL450 {
    spirv.func @nested(
        %p: !spirv.ptr<!spirv.struct<(!spirv.ptr<f32, PhysicalStorageBuffer>, !spirv.array<2 x vector<3xf32>>, !spirv.rtarray<!spirv.struct<(vector<2xf32>, i32)>>)>, StorageBuffer>
            {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 5)>}) "None" attributes {
        spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1], subgroup_size = 32>} {
      %one = spirv.Constant 1 : i32
      %0 = spirv.AccessChain %p[%one]
          : !spirv.ptr<!spirv.struct<(!spirv.ptr<f32, PhysicalStorageBuffer>, !spirv.array<2 x vector<3xf32>>, !spirv.rtarray<!spirv.struct<(vector<2xf32>, i32)>>)>, StorageBuffer>, i32
          -> !spirv.ptr<!spirv.array<2 x vector<3xf32>>, StorageBuffer>
      spirv.Return
    }
  }
}
