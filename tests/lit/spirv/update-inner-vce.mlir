// A pipeline may name a spirv.module inside another.
// RUN: spirule-opt %s --pass-pipeline='builtin.module(spirv.module(spirv.module(spirv-update-vce)))' | FileCheck %s
// CHECK: spirv.module @outer Logical GLSL450 {
// CHECK-NEXT: spirv.module @inner Logical GLSL450 requires #spirv.vce<v1.0, [Shader
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  spirv.module @outer Logical GLSL450 {
    spirv.module @inner Logical GLSL450 {
    }
  }
}
