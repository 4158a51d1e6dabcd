// Matrices by rows and by columns, with padding and without, whole and in parts.
// run: groups 1 1 1
// run: input 0.0 64*f32=1..2
// run: input 0.1 256*f32=1..2
// run: output 0.2 512*f32=0
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 4) in;
struct Frame { mat3x2 turn; float scale; };
layout(binding = 0, std140) readonly buffer Padded { mat2 twos[2]; layout(row_major) mat2x3 tall; };
layout(binding = 1, std430, row_major) readonly buffer Rows { mat4 square; Frame frames[]; };
struct Result { mat3x2 whole; vec2 column; float entry; mat2 two; vec4 product; };
layout(binding = 2, std430, row_major) buffer Out { Result results[]; };
void main() {
  uint i = gl_LocalInvocationIndex;
  Frame frame = frames[i];
  results[i].whole = frame.turn * frame.scale;
  results[i].whole[i % 3u] = frames[i + 1u].turn[2];
  results[i].whole[1][i & 1u] = tall[i & 1u][i % 3u];
  results[i].column = twos[i & 1u][i / 2u];
  results[i].entry = square[i][3u - i];
  results[i].two = twos[1] * mat2(tall);
  results[i].product = square * square[i];
}
