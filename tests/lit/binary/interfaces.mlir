// An entry point lists what its version asks for, through calls.
// RUN: spirule %s --target-env=spv1.3 -o %t.spv && spirv-dis %t.spv | FileCheck %s --check-prefix=OLD
// RUN: sed 's|// NEWER ||' %s | spirule - --target-env=spv1.4 -o %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=NEW

// OLD: OpEntryPoint GLCompute %main "main" %id{{$}}
// NEW: OpEntryPoint GLCompute %main "main" %{{id %total|total %id}}{{$}}
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @id built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @total : !spirv.ptr<i32, Workgroup>
  spirv.GlobalVariable @unused : !spirv.ptr<i32, Workgroup>
  spirv.func @note() "None" {
    %id = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>
    %total = spirv.mlir.addressof @total : !spirv.ptr<i32, Workgroup>
    %0 = spirv.Load "Input" %id : i32
    // NEWER %1 = spirv.IAdd %0, %0 {no_signed_wrap} : i32
    spirv.Store "Workgroup" %total, %0 : i32
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.FunctionCall @note() : () -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
