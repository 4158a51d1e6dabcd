// What -O must leave: names, lines, decorations, the order of floats, and where the ops stand that
// depend on other invocations or on memory that others write.
// RUN: glslangValidator -V -g --target-env vulkan1.2 %s -o %t.spv
// RUN: spirule %t.spv -O -o %t.1.spv && spirv-val --target-env vulkan1.2 %t.1.spv
// RUN: spirv-dis %t.1.spv | sed '/OpSource GLSL/,/^"$/d' \
// RUN:   | FileCheck %s --implicit-check-not=OpFunctionCall
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require

// CHECK: OpEntryPoint Fragment %main "main" {{.*}}%unread
// CHECK: OpName %colour "colour"
// CHECK-DAG: OpDecorate %unread Location 2
// CHECK-DAG: OpDecorate %idle Binding 3
// CHECK-DAG: OpDecorate %[[EXACT:[0-9]+]] NoContraction
// CHECK-DAG: OpDecorate %[[IMAGE:[0-9]+]] NonUniform
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int which;
layout(location = 2) in float unread;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler bilinear;
layout(binding = 2) volatile buffer Flag { float flag; };
layout(binding = 3) uniform Idle { float x; } idle;

float slope(float x) { return dFdx(x); }
vec4 look(int i) { return texture(nonuniformEXT(sampler2D(textures[i], bilinear)), uv); }

// CHECK-LABEL: %main = OpFunction
void main() {
  float dead = unread * idle.x;
  // CHECK: OpLine %1 26
  // CHECK-NEXT: OpDPdx
  // CHECK: OpGroupNonUniformFAdd
  // CHECK: OpBranchConditional
  // CHECK: OpDPdx
  // CHECK: OpGroupNonUniformFAdd
  // CHECK: OpLabel
  float sum = slope(uv.x) + subgroupAdd(uv.y);
  if (which > 0)
    sum *= slope(uv.x) + subgroupAdd(uv.y);

  // CHECK: %[[FIRST:[0-9]+]] = OpFAdd %float %{{[0-9]+}} %float_1
  // CHECK: OpFAdd %float %[[FIRST]] %float_2
  colour.x = (sum + 1.0) + 2.0;

  // CHECK: OpLoad %float
  // CHECK: OpLoad %float
  // CHECK: OpLoad %float
  dead = flag;
  colour.y = flag - flag;

  // CHECK: OpFMul %float %{{[0-9]+}} %float_3
  precise float exact = uv.x * 3.0;
  colour.z = exact;

  // CHECK: OpSampledImage
  // CHECK: OpImageSampleImplicitLod
  colour.w = look(which).x;
}
