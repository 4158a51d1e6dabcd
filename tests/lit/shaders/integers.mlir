// -O on integer instructions whose operands are known, in a shader and in an OpenCL kernel.
// RUN: split-file %s %t
// RUN: spirule %t/shader.mlir -O --validate --emit=mlir | FileCheck %t/shader.mlir
// RUN: spirule %t/kernel.mlir -O --validate --emit=mlir | FileCheck %t/kernel.mlir

//--- shader.mlir
#a = #spirv.linkage_attributes<linkage_name = "a", linkage_type = <Export>>
#b = #spirv.linkage_attributes<linkage_name = "b", linkage_type = <Export>>
#c = #spirv.linkage_attributes<linkage_name = "c", linkage_type = <Export>>
spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []> {
  // CHECK-LABEL: @extremes
  // CHECK-NEXT: spirv.Constant dense<[5, -3, 2, 9]>
  spirv.func @extremes() -> vector<4xi32> "None" attributes {linkage_attributes = #a} {
    %minus = spirv.Constant -3 : i32
    %two = spirv.Constant 2 : i32
    %five = spirv.Constant 5 : i32
    %nine = spirv.Constant 9 : i32
    %0 = spirv.GL.SMax %minus, %five : i32
    %1 = spirv.GL.UMax %minus, %five : i32
    %2 = spirv.GL.SClamp %minus, %two, %nine : i32
    %3 = spirv.GL.UClamp %minus, %two, %nine : i32
    %r = spirv.CompositeConstruct %0, %1, %2, %3 : (i32, i32, i32, i32) -> vector<4xi32>
    spirv.ReturnValue %r : vector<4xi32>
  }

  // CHECK-LABEL: @negated
  // CHECK-NEXT: spirv.Select %arg0, %arg2, %arg1
  spirv.func @negated(%c: i1, %x: i32, %y: i32) -> i32 "None" attributes {linkage_attributes = #b} {
    %not = spirv.LogicalNot %c : i1
    %r = spirv.Select %not, %x, %y : i1, i32
    spirv.ReturnValue %r : i32
  }

  // Only the dividend that cannot be negative is divided without a sign.
  // CHECK-LABEL: @divided
  // CHECK: spirv.UDiv
  // CHECK: spirv.SDiv %arg0
  spirv.func @divided(%x: i32) -> i32 "None" attributes {linkage_attributes = #c} {
    %seven = spirv.Constant 7 : i32
    %part = spirv.ShiftRightLogical %x, %seven : i32, i32
    %0 = spirv.SDiv %part, %seven : i32
    %1 = spirv.SDiv %x, %seven : i32
    %r = spirv.IAdd %0, %1 : i32
    spirv.ReturnValue %r : i32
  }
}

//--- kernel.mlir
#a = #spirv.linkage_attributes<linkage_name = "a", linkage_type = <Export>>
#b = #spirv.linkage_attributes<linkage_name = "b", linkage_type = <Export>>
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses, Linkage], []> {
  // CHECK-LABEL: @extremes
  // CHECK-NEXT: spirv.Constant dense<[-3, 5, 5, -3]>
  spirv.func @extremes() -> vector<4xi32> "None" attributes {linkage_attributes = #a} {
    %minus = spirv.Constant -3 : i32
    %five = spirv.Constant 5 : i32
    %0 = spirv.CL.s_min %minus, %five : i32
    %1 = spirv.CL.s_max %minus, %five : i32
    %2 = spirv.CL.u_min %minus, %five : i32
    %3 = spirv.CL.u_max %minus, %five : i32
    %r = spirv.CompositeConstruct %0, %1, %2, %3 : (i32, i32, i32, i32) -> vector<4xi32>
    spirv.ReturnValue %r : vector<4xi32>
  }

  // CHECK-LABEL: @magnitude
  // CHECK-NOT: s_abs
  // CHECK: spirv.ReturnValue
  spirv.func @magnitude(%x: i32) -> i32 "None" attributes {linkage_attributes = #b} {
    %one = spirv.Constant 1 : i32
    %half = spirv.ShiftRightLogical %x, %one : i32, i32
    %r = spirv.CL.s_abs %half : i32
    spirv.ReturnValue %r : i32
  }
}
