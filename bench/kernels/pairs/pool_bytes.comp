// run: groups 16 128 1
// run: input 0.0 2097152*u8
// run: output 0.1 524288*u8
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { int image[]; };
layout(binding = 1) restrict buffer B1 { int result[]; };

ivec4 bytes(int word) { return (ivec4(word) << ivec4(24, 16, 8, 0)) >> 24; }
void main() {
  uint x = gl_LocalInvocationID.x, y = gl_WorkGroupID.y;
  uint pixel = gl_WorkGroupID.x * 8 + gl_LocalInvocationID.y, o = (y * 128 + pixel) * 8 + x;
  ivec4 m = bytes(result[o]);
  for (uint h = 0; h < 2; ++h)
    for (uint w = 0; w < 2; ++w)
      m = max(m, bytes(image[((y * 2 + h) * 256 + pixel * 2 + w) * 8 + x]));
  m = (m & 255) << ivec4(0, 8, 16, 24);
  result[o] = m.x | m.y | m.z | m.w;
}
