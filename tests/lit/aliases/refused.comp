// A group that cannot be unified stays as it is, and the others are unified.
// RUN: glslangValidator -V --target-env vulkan1.2 %s -o %t.spv
// RUN: spirule %t.spv --unify-aliased -o %t.out.spv 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: spirv-val --target-env vulkan1.2 %t.out.spv
// RUN: spirv-dis %t.out.spv | grep ' Binding ' | count 9

// CHECK-DAG: warning: the 2 variables of set 0, binding 0 are not unified: the target lacks a capability; allow it with --capability=Float16
// CHECK-DAG: warning: the 2 variables of set 0, binding 1 are not unified: it has atomics on types that no one element can serve
// CHECK-DAG: warning: the 2 variables of set 1, binding 2 are not unified: 'table' and 'image' are different kinds of resource
// CHECK-DAG: warning: the 2 variables of set 0, binding 3 are not unified: 'sized' cannot serve for {{.*}}, and cannot change: an access chain goes through a type that has no fixed layout
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_ARB_gpu_shader_int64 : require
layout(constant_id = 0) const int count = 4;

layout(binding = 0) buffer A { float16_t halves[]; };
layout(binding = 0) buffer B { float floats[]; };
layout(binding = 1) buffer C { uint narrow[]; };
layout(binding = 1) buffer D { uint64_t wide[]; };
layout(set = 1, binding = 2) buffer E { float values[]; } table;
layout(set = 1, binding = 2) uniform sampler2D image;
layout(binding = 3) buffer F { float values[count]; } sized;
layout(binding = 3) buffer G { uint bits[]; };
layout(binding = 4) buffer H { uint words[]; };
layout(binding = 4) buffer I { vec2 pairs[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  floats[i] = float(halves[i]) + table.values[i] + textureLod(image, pairs[i], 0).x;
  halves[i] = halves[i + 1];
  atomicAdd(narrow[0], bits[i] + words[i]);
  atomicAdd(wide[1], uint64_t(sized.values[i]));
}
