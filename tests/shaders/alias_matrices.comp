// run: groups 1 1 1
// run: input 0.0 1024*f32=-4..4
// run: output 0.1 2048*f32
#version 450
// Matrices in both orders, whole and by column and lane, and a struct that holds an array.
layout(local_size_x = 8) in;

struct Cell { float weights[3]; mat2 turn; ivec2 at; };

layout(binding = 0, std430) readonly buffer Columns { mat3 columns[]; };
layout(binding = 0, std430, row_major) readonly buffer Rows { vec4 header; mat2x4 rows[]; };
layout(binding = 0, std430) readonly buffer Cells { Cell cells[]; };
layout(binding = 1, std430, row_major) buffer Turned { mat3 turned[]; };
layout(binding = 1, std430) buffer Quads { vec4 quads[]; };
layout(binding = 1, std430) buffer Copies { Cell copies[]; };

void main() {
  int i = int(gl_GlobalInvocationID.x);
  turned[i] = columns[i + 1];
  turned[8 + i][i % 3] = columns[i][2 - i % 3] * rows[i][i & 1][i & 3];
  quads[64 + i] = rows[i] * header.xy + rows[i + 2][1];
  Cell cell = cells[i];
  cell.weights[i % 3] += cells[uint(i) + 1u].weights[(i + 1) % 3];
  copies[64 + i] = cell;
}
