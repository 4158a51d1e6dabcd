// RUN: spirule-opt %s --split-input-file --verify-diagnostics --emit=spv -o %t.spv

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @long_constant() -> !spirv.array<2000000000 x i32> "None" {
    // expected-error@+1 {{an instruction holds at most 65,535}}
    %0 = spirv.Constant dense<1> : tensor<2000000000xi32> : !spirv.array<2000000000 x i32>
    spirv.ReturnValue %0 : !spirv.array<2000000000 x i32>
  }
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  // expected-error@+1 {{the decoration BuiltIn cannot take this value}}
  spirv.GlobalVariable @id built_in("Nothing") : !spirv.ptr<i32, Input>
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @"a\00b"() "None" {
    spirv.Return
  }
  // expected-error@+1 {{a SPIR-V string cannot hold a NUL character}}
  spirv.EntryPoint "GLCompute" @"a\00b"
}

// -----

// expected-error@+1 {{needs a 'vce_triple'}}
spirv.module Logical GLSL450 {
}
