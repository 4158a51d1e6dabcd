// A fold of the least or greatest float puts -0 below +0, whichever comes first.
// RUN: spirule %s -O --validate --emit=mlir | FileCheck %s

#a = #spirv.linkage_attributes<linkage_name = "a", linkage_type = <Export>>
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  // CHECK: spirv.Constant dense<[-0.{{[0e+]+}}, -0.{{[0e+]+}}, 0.{{[0e+]+}}, 0.{{[0e+]+}}]>
  spirv.func @extremes() -> vector<4xf32> "None" attributes {linkage_attributes = #a} {
    %plus = spirv.Constant 0.0 : f32
    %minus = spirv.Constant -0.0 : f32
    %0 = spirv.GL.FMin %plus, %minus : f32
    %1 = spirv.GL.FMin %minus, %plus : f32
    %2 = spirv.GL.FMax %plus, %minus : f32
    %3 = spirv.GL.FMax %minus, %plus : f32
    %r = spirv.CompositeConstruct %0, %1, %2, %3 : (f32, f32, f32, f32) -> vector<4xf32>
    spirv.ReturnValue %r : vector<4xf32>
  }
}
