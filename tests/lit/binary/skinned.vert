// RUN: glslangValidator -V %s -o %t.spv
// RUN: sh %S/Inputs/same.sh %t.spv vulkan1.0
// RUN: mlir-opt %t.spv.mlir | FileCheck %s
// RUN: spirv-opt -O %t.spv -o %t.opt.spv && sh %S/Inputs/same.sh %t.opt.spv vulkan1.0

// CHECK: !spirv.struct<Camera, (!spirv.matrix<4 x vector<4xf32>> [0, RowMajor, MatrixStride=16]
// CHECK: spirv.mlir.loop
// CHECK: spirv.EntryPoint "Vertex" @main
#version 450
layout(binding = 0) uniform Camera { layout(row_major) mat4 view; mat4 bones[16]; } camera;
layout(binding = 1) uniform sampler2D heights;
layout(push_constant) uniform Draw { float lift; } draw;
layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 joints;
layout(location = 2) in vec4 weights;
layout(location = 0) out Varyings { vec2 uv; flat uint instance; } varyings;
invariant gl_Position;

const vec2 corners[3] = vec2[](vec2(0), vec2(1, 0), vec2(0, 1));

void main() {
  mat4 skin = mat4(0);
  for (uint i = 0u; i < 4u; i++)
    skin += camera.bones[joints[i]] * weights[i];
  varyings.uv = corners[gl_VertexIndex % 3];
  varyings.instance = gl_InstanceIndex;
  precise float height = textureLod(heights, varyings.uv, 0.0).r * draw.lift + position.y;
  gl_Position = camera.view * skin * vec4(position.x, height, position.z, 1);
}
