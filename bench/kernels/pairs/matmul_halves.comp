// run: groups 8 8 1
// run: input 0.0 32768*f16=-1..1
// run: input 0.1 32768*f16=-1..1
// run: output 0.2 65536*f32=-1..1
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { uvec4 a[]; };
layout(binding = 1) readonly restrict buffer B1 { uvec4 b[]; };
layout(binding = 2) restrict buffer B2 { vec4 c[]; };

shared uvec2 p[128], q[128];
vec4 halves(uvec2 w) { return vec4(unpackHalf2x16(w.x), unpackHalf2x16(w.y)); }
void main() {
  uvec2 g = gl_WorkGroupID.xy, t = gl_LocalInvocationID.xy;
  uint n = gl_LocalInvocationIndex, i = gl_GlobalInvocationID.y * 256 + gl_GlobalInvocationID.x;
  vec4 s[4];
  for (uint r = 0; r < 4; ++r) s[r] = c[i + r * 64];
  for (uint k = 0; k < 8; ++k) {
    uvec4 u = a[(g.y * 32 + n / 2) * 16 + k * 2 + n % 2];
    uvec4 v = b[(k * 16 + n / 4) * 32 + g.x * 4 + n % 4];
    p[2 * n] = u.xy; p[2 * n + 1] = u.zw;
    q[2 * n] = v.xy; q[2 * n + 1] = v.zw;
    barrier();
    for (uint l = 0; l < 4; ++l) {
      uint j = l * 32 + t.x;
      mat4 m = mat4(halves(q[j]), halves(q[j + 8]), halves(q[j + 16]), halves(q[j + 24]));
      for (uint r = 0; r < 4; ++r) s[r] += m * halves(p[(t.y * 4 + r) * 4 + l]);
    }
    barrier();
  }
  for (uint r = 0; r < 4; ++r) c[i + r * 64] = s[r];
}
