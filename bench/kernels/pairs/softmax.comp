// run: groups 32 1 1
// run: input 0.0 524288*f32=-4..4
// run: output 0.1 524288*f32=0
#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly restrict buffer B0 { vec4 x[]; };
layout(binding = 1) restrict buffer B1 { vec4 y[]; };

void main() {
  uint i = gl_GlobalInvocationID.x * 64;
  float most = -3.0e38, sum = 0;
  for (uint k = 0; k < 64; ++k) {
    vec4 v = x[i + k];
    most = max(most, max(max(v.x, v.y), max(v.z, v.w)));
  }
  for (uint k = 0; k < 64; ++k) {
    vec4 e = exp(x[i + k] - most);
    sum += e.x + e.y + e.z + e.w;
  }
  for (uint k = 0; k < 64; ++k) y[i + k] = exp(x[i + k] - most) / sum;
}
