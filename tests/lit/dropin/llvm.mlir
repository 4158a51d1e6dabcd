// The order of a converted module, and the warning for a client without address spaces.
// RUN: mlir-opt --convert-spirv-to-llvm %s | mlir-opt > %t
// RUN: spirule-opt --convert-spirv-to-llvm %s | mlir-opt | diff %t -
// RUN: spirule-opt --convert-spirv-to-llvm=client-api=Metal %s 2>&1 | FileCheck %s
// RUN: not spirule-opt --convert-spirv-to-llvm=client-api=Glide %s 2>&1 | FileCheck %s --check-prefix=BAD
// CHECK: warning: address space mapping for client 'Metal' not implemented
// BAD: 'client-api' takes Unknown, Metal, OpenCL, Vulkan or WebGPU

spirv.module @named Logical GLSL450 {
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 4, 2, 1
  spirv.ExecutionMode @main "DenormPreserve", 32
}
