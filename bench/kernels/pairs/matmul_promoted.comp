// run: groups 12 12 1
// run: input 0.0 36864*f32=-1..1
// run: input 0.1 36864*f32=-1..1
// run: output 0.2 36864*f32=-1..1
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { vec4 a[]; };
layout(binding = 1) readonly restrict buffer B1 { vec4 b[]; };
layout(binding = 2) restrict buffer B2 { vec2 c[]; };

shared vec4 p[64];
shared vec2 q[128];
void main() {
  uvec2 g = gl_WorkGroupID.xy, t = gl_LocalInvocationID.xy;
  uint n = gl_LocalInvocationIndex, i = gl_GlobalInvocationID.y * 192 + gl_GlobalInvocationID.x;
  vec2 s0 = c[i], s1 = c[i + 96];
  for (uint k = 0; k < 12; ++k) {
    p[n] = a[(g.y * 16 + n / 4) * 48 + k * 4 + n % 4];
    vec4 v = b[(k * 16 + n / 4) * 48 + g.x * 4 + n % 4];
    q[2 * n] = v.xy; q[2 * n + 1] = v.zw;
    barrier();
    for (uint l = 0; l < 4; ++l) {
      uint j = l * 32 + t.x;
      mat4x2 m = mat4x2(q[j], q[j + 8], q[j + 16], q[j + 24]);
      s0 += m * p[t.y * 8 + l]; s1 += m * p[t.y * 8 + 4 + l];
    }
    barrier();
  }
  c[i] = s0; c[i + 96] = s1;
}
