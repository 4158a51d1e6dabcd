// run: groups 8 8 1
// run: input 0.0 65536*u8
// run: input 0.1 65536*u8
// run: output 0.2 65536*i32
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { int a[]; };
layout(binding = 1) readonly restrict buffer B1 { int b[]; };
layout(binding = 2) restrict buffer B2 { ivec4 c[]; };

ivec4 bytes(int word) { return (ivec4(word) << ivec4(24, 16, 8, 0)) >> 24; }
void main() {
  uint x = gl_GlobalInvocationID.x, i = gl_GlobalInvocationID.y * 256;
  ivec4 s[4];
  for (uint r = 0; r < 4; ++r) s[r] = c[i + r * 64 + x];
  for (uint k = 0; k < 64; ++k) {
    ivec4 m[4];
    for (uint l = 0; l < 4; ++l) m[l] = bytes(b[(k * 4 + l) * 64 + x]) + 5;
    for (uint r = 0; r < 4; ++r) {
      ivec4 u = bytes(a[i + r * 64 + k]) - 3;
      s[r] += u.x * m[0] + u.y * m[1] + u.z * m[2] + u.w * m[3];
    }
  }
  for (uint r = 0; r < 4; ++r) c[i + r * 64 + x] = s[r];
}
