// run: groups 2 1 1
// run: input 0.0 64*f32=-2..2 256*f16=-4..4 64*f16=-4..4
// run: output 0.1 64*f32 256*f16
// run: output 0.2 64*f32 64*f16
#version 450
#extension GL_EXT_shader_16bit_storage : require
// Halves that are only converted need no Float16, alone or as vectors.
layout(local_size_x = 32) in;

layout(binding = 0, std430) readonly buffer Scales { float scales[]; };
layout(binding = 0, std430) readonly buffer Quads { f16vec4 quads[]; };
layout(binding = 0, std430) readonly buffer Halves { float16_t halves[]; };
layout(binding = 1, std430) buffer Peaks { float peaks[]; };
layout(binding = 1, std430) buffer Scaled { f16vec4 scaled[]; };
layout(binding = 2, std430) buffer Sums { float sums[]; };
layout(binding = 2, std430) buffer Rounded { float16_t rounded[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  vec4 product = vec4(quads[32u + i]) * scales[i];
  scaled[32u + i] = f16vec4(product);
  peaks[i] = max(product.x, product.w);
  sums[i] = product.y + float(halves[384u + i]);
  rounded[128u + i] = float16_t(product.z);
}
