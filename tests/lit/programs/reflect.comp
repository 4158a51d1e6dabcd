// Reflection of a binary from another producer: only what the entry point uses is listed.
// RUN: glslangValidator -V --target-env vulkan1.1 %s -o %t.spv
// RUN: spirule %t.spv -o /dev/null --reflect=- | tr -d ' \n' | FileCheck %s
// RUN: glslangValidator -V --target-env vulkan1.3 %s -o %t.spv
// RUN: spirule %t.spv -o /dev/null --reflect=- | tr -d ' \n' | FileCheck %s

// CHECK: "version":"1.{{3|6}}"
// CHECK-SAME: "workgroup_size":[8,4,1],"workgroup_size_ids":[null,7,null],"bindings":[
// CHECK-SAME: {"set":0,"binding":1,"kind":"uniform_buffer","count":1,"name":"uniforms","access":"read"},
// CHECK-SAME: {"set":0,"binding":2,"kind":"combined_image_sampler","count":7,"name":"textures","access":"read","format":"Unknown"},
// CHECK-SAME: {"set":0,"binding":3,"kind":"storage_image","count":1,"name":"image","access":"read","format":"R{{[a-z0-9]+}}"},
// CHECK-SAME: {"set":0,"binding":4,"kind":"storage_buffer","count":1,"name":"Sink","access":"write"},
// CHECK-SAME: {"set":1,"binding":0,"kind":"storage_buffer","count":1,"name":"data","access":"read_write"}],
// CHECK-SAME: "push_constants":[{"offset":0,"size":4,"name":"scale","scalar":"f32"},
// CHECK-SAME: {"offset":16,"size":32,"name":"turn","scalar":""},{"offset":48,"size":12,"name":"taps","scalar":""}]
// CHECK-SAME: "spec_constants":[{"id":0,"name":"PAGES","type":"u32","default":3},
// CHECK-SAME: {"id":1,"name":"SHIFT","type":"i32","default":-2},
// CHECK-SAME: {"id":2,"name":"GAIN","type":"f32","default":0.5},
// CHECK-SAME: {"id":3,"name":"ON","type":"bool","default":true},
// CHECK-SAME: {"id":7,"name":"","type":"u32","default":4}]
#version 450
layout(local_size_x = 8, local_size_y = 4, local_size_y_id = 7) in;
layout(constant_id = 0) const uint PAGES = 3u;
layout(constant_id = 1) const int SHIFT = -2;
layout(constant_id = 2) const float GAIN = 0.5;
layout(constant_id = 3) const bool ON = true;
layout(set = 1, binding = 0) buffer Data { readonly float first; float at[]; } data;
layout(binding = 0) buffer Unused { float at[]; } unused;
layout(binding = 1) uniform Uniforms { vec4 bias; } uniforms;
layout(binding = 2) uniform sampler2D textures[2u * PAGES + 1u];
layout(binding = 3, r32f) readonly uniform image2D image;
layout(binding = 4) writeonly buffer Sink { int shift; };
layout(push_constant) uniform Push { float scale; mat2x4 turn; float taps[3]; } push;

float sampled() { return textureLod(textures[1], vec2(0), 0).x + imageLoad(image, ivec2(0)).x; }
void main() {
  data.at[0] = sampled() * push.scale * GAIN + uniforms.bias.x;
  if (ON) shift = SHIFT;
}
