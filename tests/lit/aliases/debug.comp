// Lines and names stay, and debug information of a variable that is gone describes none.
// RUN: glslangValidator -V -gV %s -o %t.spv
// RUN: spirule %t.spv --unify-aliased --validate -o %t.out.spv
// RUN: spirv-dis %t.out.spv | FileCheck %s

// CHECK: OpName %kept "kept"
// CHECK-NOT: OpName %gone
// CHECK: [[NONE:%[0-9]+]] = OpExtInst %void %{{[0-9]+}} DebugInfoNone
// CHECK-NEXT: DebugGlobalVariable {{.*}} [[NONE]]
// CHECK: DebugLine
// CHECK: OpBitcast
#version 450
layout(binding = 0) buffer Kept { uint values[]; } kept;
layout(binding = 0) buffer Gone { float values[]; } gone;

void main() { kept.values[1] = uint(gone.values[0]); }
