// run: groups 128 1 1
// run: input 0.0 131136*f32=-1..1
// run: input 0.1 3072*f32=-1..1
// run: output 0.2 131072*f32=-1..1
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { vec4 image[]; };
layout(binding = 1) readonly restrict buffer B1 { vec4 weights[]; };
layout(binding = 2) restrict buffer B2 { vec4 result[]; };

void main() {
  uint x = gl_LocalInvocationID.x, pixel = gl_WorkGroupID.x * 32 + gl_LocalInvocationID.y * 4;
  uint o = pixel * 8 + x;
  vec4 s[4];
  for (uint r = 0; r < 4; ++r) s[r] = result[o + r * 8];
  for (uint k = 0; k < 8; ++k)
    for (uint w = 0; w < 3; ++w) {
      uint j = (w * 8 + k) * 32 + x;
      mat4 m = mat4(weights[j], weights[j + 8], weights[j + 16], weights[j + 24]);
      for (uint r = 0; r < 4; ++r)
        s[r] += m * image[(pixel + r + w) * 8 + k];
    }
  for (uint r = 0; r < 4; ++r) result[o + r * 8] = s[r];
}
