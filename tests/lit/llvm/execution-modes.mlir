// On the CPU the workgroup size becomes a constant for the caller, and other modes are dropped.
// RUN: spirule %s --emit=llvm -o - | FileCheck %s --implicit-check-not=ExecutionMode \
// RUN:   --implicit-check-not=llvm.mlir.global

// CHECK: llvm.mlir.global {{.*}}@main_workgroup_size(dense<[8, 2, 1]>
spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Kernel, Addresses], []> {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @main
  spirv.ExecutionMode @main "ContractionOff"
  spirv.ExecutionMode @main "LocalSize", 8, 2, 1
}
