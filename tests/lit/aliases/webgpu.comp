// Unification leaves nothing that WebGPU's readers lack or mistake.
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spirule %t.spv --unify-aliased --target-env=webgpu --validate -o %t.out.spv \
// RUN:   --capability=Float16,StorageBuffer16BitAccess 2>&1 | count 0
// RUN: spirv-dis %t.out.spv | FileCheck %s \
// RUN:   --implicit-check-not=OpSMod --implicit-check-not=OpAtomicUMax --implicit-check-not=v2half

// CHECK-COUNT-3: Binding
// CHECK-NOT: Binding
// CHECK: UnpackHalf2x16
// CHECK: OpAtomicCompareExchange
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require

layout(binding = 0) buffer A { float16_t halves[]; };
layout(binding = 0) buffer B { float floats[]; };
layout(binding = 1) buffer C { vec4 quads[]; };
layout(binding = 1) buffer D { float lanes[]; };
layout(binding = 2) buffer E { uint counts[]; };
layout(binding = 2) buffer F { int peaks[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  float16_t weight = halves[i];
  floats[i] = float(weight * weight) + lanes[i] + quads[i].x;
  atomicMax(peaks[0], int(atomicAdd(counts[1], 1u)));
  atomicMax(counts[2], i);
}
