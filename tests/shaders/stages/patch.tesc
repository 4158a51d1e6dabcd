#version 450
layout(vertices = 3) out;
layout(location = 0) in vec3 place[];
layout(location = 0) out vec3 corner[];
layout(location = 1) patch out float size;
void main() {
  corner[gl_InvocationID] = place[gl_InvocationID];
  vec3 before = corner[0];
  barrier();
  if (gl_InvocationID != 0) return;
  size = distance(corner[0], corner[1]) + before.x;
  gl_TessLevelOuter = float[](size, size, size, 0.0);
  gl_TessLevelInner[0] = size;
}
