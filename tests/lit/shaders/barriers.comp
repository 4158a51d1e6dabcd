// A barrier stays where it was, and a load does not pass it. A fixed constant folds the branch.
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spirule %t.spv -O -o - | spirv-dis | FileCheck %s --check-prefixes=CHECK,OPEN
// RUN: spirule %t.spv -O --spec-constant=0=false --validate -o - | spirv-dis \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FIXED --implicit-check-not=OpBranch
// RUN: spirule %t.spv -O -O0 -o - | spirv-dis | FileCheck %s --check-prefix=PLAIN
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 64) in;
layout(constant_id = 0) const bool TWICE = true;
layout(binding = 0) buffer Data { uint16_t cells[]; };
shared uint total;

// The module can only store 16 bits, so it may have no such constant.
// CHECK-NOT: OpConstant %ushort
// CHECK-LABEL: %main = OpFunction
// CHECK: OpLoad %uint %total
// CHECK-NEXT: OpControlBarrier
// CHECK-NEXT: OpLoad %uint %total
// OPEN: OpBranchConditional %TWICE
// OPEN: OpControlBarrier
// FIXED-NOT: OpControlBarrier
// CHECK: OpUConvert %ushort %uint_7
// CHECK-NOT: OpFunctionCall
// PLAIN: OpFunctionCall
uint change() {
  uint before = total;
  barrier();
  return total - before;
}
void keep(uint at, uint n) { cells[at] = uint16_t(n); }

void main() {
  uint n = change();
  if (TWICE)
    n += change();
  keep(n, 7u);
}
