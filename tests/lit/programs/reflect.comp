// Reflection of a binary from another producer: only what the entry point uses is listed.
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spirule %t.spv -o /dev/null --reflect=- | FileCheck %s

// CHECK: "version": "1.3"
// CHECK: "workgroup_size": [8, 4, 1]
// CHECK-NEXT: "bindings": [
// CHECK-NEXT: {"set": 0, "binding": 1, "kind": "uniform_buffer", "count": 1, "name": "uniforms"},
// CHECK-NEXT: {"set": 0, "binding": 2, "kind": "combined_image_sampler", "count": 3, "name": "textures"},
// CHECK-NEXT: {"set": 0, "binding": 3, "kind": "storage_image", "count": 1, "name": "image"},
// CHECK-NEXT: {"set": 1, "binding": 0, "kind": "storage_buffer", "count": 1, "name": "data"}
// CHECK-NEXT: ]
// CHECK-NEXT: "push_constants": [
// CHECK-NEXT: {"offset": 0, "size": 4, "name": "scale"},
// CHECK-NEXT: {"offset": 16, "size": 32, "name": "turn"},
// CHECK-NEXT: {"offset": 48, "size": 12, "name": "taps"}
#version 450
layout(local_size_x = 8, local_size_y = 4) in;
layout(set = 1, binding = 0) buffer Data { float at[]; } data;
layout(binding = 0) buffer Unused { float at[]; } unused;
layout(binding = 1) uniform Uniforms { vec4 bias; } uniforms;
layout(binding = 2) uniform sampler2D textures[3];
layout(binding = 3, r32f) uniform image2D image;
layout(push_constant) uniform Push { float scale; mat2x4 turn; float taps[3]; } push;

float sampled() { return textureLod(textures[1], vec2(0), 0).x + imageLoad(image, ivec2(0)).x; }
void main() { data.at[0] = sampled() * push.scale + uniforms.bias.x; }
