// run: groups 64 1 1
// run: input 0.0 524288*u32
// run: input 0.1 131072*f16=-1..1
// run: input 0.2 1024*f32=-1..1
// run: output 0.3 4096*f32=-1..1
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly restrict buffer B0 { int weights[]; };
layout(binding = 1) readonly restrict buffer B1 { uint scales[]; };
layout(binding = 2) readonly restrict buffer B2 { vec4 x[]; };
layout(binding = 3) restrict buffer B3 { float y[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  float s = y[i];
  for (uint g = 0; g < 32; ++g) {
    float scale = unpackHalf2x16(scales[i * 16 + g / 2] >> g % 2 * 16).x;
    for (uint k = g * 4; k < g * 4 + 4; ++k) {
      ivec4 w = ivec4(weights[i * 128 + k]);
      s += dot(vec4(w << ivec4(28, 24, 20, 16) >> 28) * scale, x[2 * k]);
      s += dot(vec4(w << ivec4(12, 8, 4, 0) >> 28) * scale, x[2 * k + 1]);
    }
  }
  y[i] = s;
}
