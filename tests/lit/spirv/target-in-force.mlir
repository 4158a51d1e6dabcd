// Which target a lowering sees.
// RUN: spirule-opt --convert-arith-to-spirv --split-input-file %s | FileCheck %s

// With no target, there is only Shader.
// CHECK-LABEL: @by_default
// CHECK: spirv.IAdd %{{.*}} : i32
func.func @by_default(%a: i8) -> i8 {
  %0 = arith.addi %a, %a : i8
  return %0 : i8
}

// -----

// The innermost target wins, and a gpu.module's first SPIR-V target counts as one.
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], []>, #spirv.resource_limits<>>} {
  // CHECK-LABEL: @outer
  // CHECK: spirv.IAdd %{{.*}} {no_signed_wrap} : i32
  func.func @outer(%a: i32) -> i32 {
    %0 = arith.addi %a, %a overflow<nsw> : i32
    return %0 : i32
  }
  gpu.module @kernels [#nvvm.target, #spirv.target_env<#spirv.vce<v1.0, [Shader, Int8], []>, #spirv.resource_limits<>>] {
    // CHECK-LABEL: @inner
    // CHECK: spirv.IAdd %{{[a-z0-9]*}}, %{{[a-z0-9]*}} : i8
    func.func @inner(%a: i8) -> i8 {
      %0 = arith.addi %a, %a overflow<nsw> : i8
      return %0 : i8
    }
  }
}
