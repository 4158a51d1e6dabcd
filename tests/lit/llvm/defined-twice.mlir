// An execution mode stands once for an entry point, and the symbols made for the CPU must be free.
// RUN: not spirule %s --emit=llvm -o - 2>&1 | FileCheck %s --check-prefix=CPU
// RUN: not spirule %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=BINARY
// RUN: sed 's/.* 2, 1, 1$/spirv.GlobalVariable @main_workgroup_size : !spirv.ptr<i32, Private>/' %s > %t.mlir
// RUN: not spirule %t.mlir --emit=llvm -o - 2>&1 | FileCheck %s --check-prefix=CPU

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  // CPU: .mlir:[[@LINE+2]]:{{[0-9]+}}: error: the symbol 'main_workgroup_size' is defined twice
  // BINARY: .mlir:[[@LINE+1]]:3: error: the entry point has this execution mode already
  spirv.ExecutionMode @main "LocalSize", 2, 1, 1
}
