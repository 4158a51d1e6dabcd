// A spirv type brings the validator in, even where there is no spirv op.
// RUN: not spirule %s --target-env=vulkan1.3 --capability=Linkage -o %t 2>&1 | FileCheck %s

// CHECK: error: the SPIR-V is not valid: {{.*}}GLSLPacked
func.func @f(%a: !spirv.struct<(f32, i32), GLSLPacked, Block>) {
  return
}
