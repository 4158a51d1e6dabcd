// run: groups 32 128 1
// run: input 0.0 1048576*i32=-9000..9000
// run: input 0.1 1024*i32=-900..900
// run: output 0.2 1048576*u8
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { ivec4 sums[]; };
layout(binding = 1) readonly restrict buffer B1 { ivec4 bias[]; };
layout(binding = 2) restrict buffer B2 { int bytes[]; };

void main() {
  uint x = gl_GlobalInvocationID.x, i = gl_GlobalInvocationID.y * 256 + x;
  ivec4 v = (clamp((sums[i] + bias[x]) * 77 >> 12, -128, 127) & 255) << ivec4(0, 8, 16, 24);
  bytes[i] = v.x | v.y | v.z | v.w;
}
