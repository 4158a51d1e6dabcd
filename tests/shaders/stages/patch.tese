#version 450
layout(triangles, fractional_odd_spacing, cw) in;
layout(location = 0) in vec3 corner[];
layout(location = 1) patch in float size;
void main() {
  mat3 corners = mat3(corner[0], corner[1], corner[2]);
  corners[1][2] += size;
  float whole, part = modf(size, whole);
  gl_Position = vec4(corners * gl_TessCoord, whole + part);
}
