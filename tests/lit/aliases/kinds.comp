// Uniform buffers, arrays of descriptors and addresses, which the shader tests cannot bind.
// RUN: glslangValidator -V --target-env vulkan1.2 %s -o %t.spv
// RUN: spirule %t.spv --unify-aliased --capability=Float16 -o %t.out.spv 2>&1 | count 0
// RUN: spirv-val --target-env vulkan1.2 %t.out.spv
// RUN: spirule %t.out.spv --emit=mlir | FileCheck %s

// CHECK-DAG: bind(0, 0) : !spirv.ptr<!spirv.struct<{{.*}}(!spirv.array<5 x vector<4xi32>, stride=16> [0]), Block>, Uniform>
// CHECK-DAG: bind(0, 1) : !spirv.ptr<!spirv.rtarray<!spirv.struct<Floats,
// CHECK-DAG: bind(0, 2)
// CHECK-DAG: bind(0, 3)
// CHECK-NOT: bind(
// CHECK: spirv.Bitcast %{{.*}} : vector<2xi32> to !spirv.ptr<
#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_16bit_storage : require
layout(buffer_reference, std430) buffer Far { float value; };

layout(binding = 0) uniform Camera { mat4 view; float16_t exposure; } camera;
layout(binding = 0) uniform Raw { uint words[4]; uint16_t flags; } raw;
layout(binding = 1) buffer Floats { float values[]; } floats[];
layout(binding = 1) buffer Pairs { ivec3 values[]; } triples[];
layout(binding = 2) buffer Links { Far links[]; };
layout(binding = 2) buffer Numbers { float numbers[]; };
layout(binding = 3) uniform sampler2D near;
layout(binding = 3) uniform sampler2D far;

void main() {
  uint i = gl_GlobalInvocationID.x;
  vec4 seen = camera.view * textureLod(near, vec2(0), 0) * float(camera.exposure);
  floats[nonuniformEXT(i)].values[raw.words[i]] = seen.x + float(raw.flags) + links[i].value;
  triples[nonuniformEXT(i)].values[triples[i].values.length() - 1] = ivec3(textureLod(far, seen.yz, 0));
  links[i + 1] = links[uint(numbers[i])];
}
