// RUN: glslangValidator -V -g --target-env vulkan1.2 %s -o %t.spv
// RUN: sh %S/Inputs/same.sh %t.spv vulkan1.2
// RUN: FileCheck %s < %t.spv.mlir
// RUN: spirv-opt -O %t.spv -o %t.opt.spv && sh %S/Inputs/same.sh %t.opt.spv vulkan1.2
// RUN: glslangValidator -V -gVS %s -o %t.debug.spv && spirule %t.debug.spv -o %t.again.spv
// RUN: spirv-dis --raw-id %t.debug.spv | sort > %t.before
// RUN: spirv-dis --raw-id %t.again.spv | sort | diff %t.before -

// CHECK-DAG: spirv.GlobalVariable @albedo bind(0, 1) : !spirv.ptr<!spirv.sampled_image<!spirv.image<f32, Dim2D
// CHECK-DAG: spirv.GlobalVariable @material bind(0, 0) : !spirv.ptr<!spirv.struct<Material, ({{.*}}Block>, Uniform>
// CHECK-DAG: spirv.SpecConstant @taps spec_id(3) = 4 : si32
// CHECK-DAG: spirv.Kill
// CHECK-DAG: spirv.ImageSampleImplicitLod
// CHECK: spirv.EntryPoint "Fragment" @main
#version 450
layout(constant_id = 3) const int taps = 4;
layout(binding = 0) uniform Material { vec4 tint; mat3 turn; float cutoff; vec2 offsets[4]; } material;
layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) uniform texture2DArray layers;
layout(binding = 3) uniform samplerShadow comparer;
layout(binding = 4, rgba8) uniform writeonly image2D history;
layout(input_attachment_index = 0, binding = 5) uniform subpassInput below;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int layer;
layout(location = 0) out mediump vec4 colour;

void main() {
  float weights[taps * 2];
  vec4 sum = vec4(0);
  for (int i = 0; i < taps; ++i) {
    weights[i] = fwidth(uv.x);
    if (weights[i] > 0.5)
      continue;
    sum += texture(albedo, uv + material.offsets[i], 1.0) * weights[i];
  }
  if (sum.a < material.cutoff)
    discard;
  float lit = texture(sampler2DArrayShadow(layers, comparer), vec4(uv, layer, gl_FragCoord.z));
  colour = vec4(material.turn * sum.rgb, lit) * material.tint + subpassLoad(below) +
           textureGatherOffset(albedo, uv, ivec2(1, -1), 2);
  imageStore(history, textureSize(albedo, 0) - 1, colour);
}
