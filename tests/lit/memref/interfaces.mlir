// What the passes say of a kernel's buffers, and of a graph's tensors.
// RUN: spirule-opt --split-input-file --convert-gpu-to-spirv --spirv-lower-abi-attrs %s > %t
// RUN: FileCheck %s < %t
// RUN: mlir-opt --split-input-file %t > /dev/null
// RUN: spirule-opt --split-input-file --decorate-spirv-composite-type-layout %s \
// RUN:   | mlir-opt --split-input-file | FileCheck %s --check-prefix=LAYOUT

module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, SignedZeroInfNanPreserve], [SPV_KHR_float_controls]>,
    #spirv.resource_limits<>>} {
  // CHECK: @k_arg_0 bind(0, 0) {aliased, coherent} :
  // CHECK: @k_arg_1 bind(0, 1) {coherent} :
  // CHECK: spirv.ExecutionMode @k "SignedZeroInfNanPreserve", 32
  gpu.module @kernels {
    gpu.func @k(%a: memref<f32>, %b: memref<f32> {llvm.noalias}) kernel attributes {
        spirv.entry_point_abi =
            #spirv.entry_point_abi<workgroup_size = [8, 1, 1], target_width = 32>} {
      %x = memref.load %a[] : memref<f32>
      gpu.barrier
      memref.store %x, %b[] : memref<f32>
      gpu.return
    }
  }
}

// -----

!tensor = !spirv.arm.tensor<1x16xi8>
module attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.5, [VulkanMemoryModel, Shader, Int8, TensorsARM, GraphARM],
               [SPV_ARM_tensors, SPV_ARM_graph]>, #spirv.resource_limits<>>} {
  // CHECK: @main_arg_0 bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<1x16xi8>, UniformConstant>
  // CHECK: @main_res_0 bind(0, 1)
  // CHECK: spirv.ARM.GraphEntryPoint @main, @main_arg_0, @main_res_0
  // CHECK-NOT: interface_var_abi
  spirv.module Logical Vulkan {
    spirv.ARM.Graph @main(%x: !tensor {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>})
        -> (!tensor {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1)>})
        attributes {entry_point = true} {
      spirv.ARM.GraphOutputs %x : !tensor
    }
  }
}

// -----

!light = !spirv.ptr<!spirv.struct<(f32, !spirv.struct<(i32, vector<3xf32>)>)>, StorageBuffer>
!inner = !spirv.ptr<!spirv.struct<(i32, vector<3xf32>)>, StorageBuffer>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>,
                                                        #spirv.resource_limits<>>} {
  // LAYOUT: @light bind(0, 0) : {{.*}}(f32 [0], !spirv.struct<(i32 [0], vector<3xf32> [16])> [16])
  // LAYOUT: @own : !spirv.ptr<!spirv.struct<(f32, i32)>, Private>
  // LAYOUT: spirv.AccessChain {{.*}} -> !spirv.ptr<!spirv.struct<(i32 [0], vector<3xf32> [16])>
  // LAYOUT: spirv.Load {{.*}} : !spirv.struct<(i32 [0], vector<3xf32> [16])>
  spirv.module Logical GLSL450 {
    spirv.GlobalVariable @light bind(0, 0) : !light
    spirv.GlobalVariable @own : !spirv.ptr<!spirv.struct<(f32, i32)>, Private>
    spirv.func @read() -> i32 "None" {
      %one = spirv.Constant 1 : i32
      %all = spirv.mlir.addressof @light : !light
      %part = spirv.AccessChain %all[%one] : !light, i32 -> !inner
      %whole = spirv.Load "StorageBuffer" %part : !spirv.struct<(i32, vector<3xf32>)>
      %first = spirv.CompositeExtract %whole[0 : i32] : !spirv.struct<(i32, vector<3xf32>)>
      spirv.ReturnValue %first : i32
    }
  }
}
