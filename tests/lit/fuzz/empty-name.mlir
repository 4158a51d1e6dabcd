// Text output is verified before it is printed.
// RUN: not spirule %s --emit=mlir --target-env=spv1.3 --capability=Linkage 2>&1 | FileCheck %s

// CHECK: [[@LINE+2]]:1: error: 'spirv.func' op needs the attribute 'sym_name'
// CHECK: note: this is about what the input was lowered to
func.func @""() {
  return
}
