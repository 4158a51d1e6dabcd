// As with mlir-translate, an empty struct is a Block in the binary and not in the text, and a tensor
// of replicated zeros is a null constant.
// RUN: spirule-opt %s --emit=spv -o %t.spv
// RUN: spirule-opt %t.spv | tee %t.mlir | FileCheck %s
// RUN: spirule-opt %t.mlir --emit=spv -o %t.again.spv
// RUN: cmp %t.spv %t.again.spv
// CHECK: !spirv.ptr<!spirv.struct<()>, Uniform>
// CHECK: spirv.Constant dense<0> : !spirv.arm.tensor<2x2xi32>
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @nothing bind(0, 0) : !spirv.ptr<!spirv.struct<()>, Uniform>
  spirv.func @zeros() -> !spirv.arm.tensor<2x2xi32> "None" {
    %0 = spirv.EXT.ConstantCompositeReplicate [0 : i32] : !spirv.arm.tensor<2x2xi32>
    spirv.ReturnValue %0 : !spirv.arm.tensor<2x2xi32>
  }
}
