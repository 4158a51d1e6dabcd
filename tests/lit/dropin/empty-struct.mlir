// An empty struct is a Block in the binary and not in the text, as with mlir-translate.
// RUN: spirule-opt %s --emit=spv -o %t.spv
// RUN: spirule-opt %t.spv | tee %t.mlir | FileCheck %s
// RUN: spirule-opt %t.mlir --emit=spv -o %t.again.spv
// RUN: spirv-dis %t.again.spv | FileCheck %s --check-prefix=BINARY
// CHECK: !spirv.ptr<!spirv.struct<()>, Uniform>
// BINARY: OpDecorate %{{.*}} Block
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.GlobalVariable @nothing bind(0, 0) : !spirv.ptr<!spirv.struct<()>, Uniform>
}
