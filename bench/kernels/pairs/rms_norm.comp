// run: groups 32 1 1
// run: input 0.0 512000*f32=-1..1
// run: input 0.1 250*f32=-1..1
// run: output 0.2 512000*f32=0
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly restrict buffer B0 { vec2 x[]; };
layout(binding = 1) readonly restrict buffer B1 { vec2 weights[]; };
layout(binding = 2) restrict buffer B2 { vec2 y[]; };

void main() {
  uint i = gl_GlobalInvocationID.x * 125;
  float sum = 0;
  for (uint k = 0; k < 125; ++k) sum += dot(x[i + k], x[i + k]);
  float scale = inversesqrt(sum / 250);
  for (uint k = 0; k < 125; ++k) y[i + k] = x[i + k] * scale * weights[k];
}
