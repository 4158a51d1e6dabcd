// run: groups 8 8 1
// run: input 0.0 65536*f32=-1..1
// run: input 0.1 65536*f32=-1..1
// run: output 0.2 65536*f32=-1..1
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { vec4 a[]; };
layout(binding = 1) readonly restrict buffer B1 { vec4 b[]; };
layout(binding = 2) restrict buffer B2 { vec4 c[]; };

void main() {
  uint x = gl_GlobalInvocationID.x, i = gl_GlobalInvocationID.y * 256;
  vec4 s0 = c[i + x], s1 = c[i + 64 + x], s2 = c[i + 128 + x], s3 = c[i + 192 + x];
  for (uint k = 0; k < 64; ++k) {
    uint j = k * 256 + x;
    mat4 m = mat4(b[j], b[j + 64], b[j + 128], b[j + 192]);
    s0 += m * a[i + k]; s1 += m * a[i + 64 + k];
    s2 += m * a[i + 128 + k]; s3 += m * a[i + 192 + k];
  }
  c[i + x] = s0; c[i + 64 + x] = s1; c[i + 128 + x] = s2; c[i + 192 + x] = s3;
}
