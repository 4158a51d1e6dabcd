// run: groups 8 8 1
// run: input 0.0 62500*f32=-1..1
// run: input 0.1 64000*f32=-1..1
// run: output 0.2 64000*f32=-1..1
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { float a[]; };
layout(binding = 1) readonly restrict buffer B1 { vec4 b[]; };
layout(binding = 2) restrict buffer B2 { vec4 c[]; };

void main() {
  uint x = gl_GlobalInvocationID.x, y = gl_GlobalInvocationID.y * 4;
  vec4 s[4];
  for (uint r = 0; r < 4; ++r) s[r] = y + r < 250 ? c[(y + r) * 64 + x] : vec4(0);
  for (uint k = 0; k < 250; k += 4)
    for (uint l = 0; l < 4; ++l)
      if (k + l < 250) {
        vec4 v = b[(k + l) * 64 + x];
        for (uint r = 0; r < 4; ++r)
          if (y + r < 250) s[r] += a[(y + r) * 250 + k + l] * v;
      }
  for (uint r = 0; r < 4; ++r)
    if (y + r < 250) c[(y + r) * 64 + x] = s[r];
}
