#version 450
layout(local_size_x = 4) in;
struct Row { vec3 point; float weight; };
layout(std430, binding = 0) readonly buffer Rows { Row rows[]; };
layout(std430, binding = 1) buffer Sums { float sums[]; };
layout(constant_id = 0) const int bias = 3;
const int doubled = bias * 2;
int calls = 0;

void main() {
  uint i = gl_GlobalInvocationID.x;
  Row row = rows[i];
  float sum = row.weight;
  for (int lane = 0; lane < 8; ++lane) {
    if (lane == 3) break;
    sum += row.point[lane];
  }
  switch (i % 4) {
    case 0: break;
    case 1: sum *= 10.0; break;
    default: sum *= 3.0;
  }
  calls += 1;
  sums[i] = sum + float(rows.length() + doubled + calls);
}
