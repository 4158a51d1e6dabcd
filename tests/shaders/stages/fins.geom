#version 450
layout(triangles) in;
layout(triangle_strip, max_vertices = 6) out;
layout(location = 0) in vec3 normal[];
layout(location = 0) out float height;

void corner(int i, float lift) {
  gl_Position = gl_in[i].gl_Position + vec4(normal[i] * lift, 0.0);
  height = lift;
  gl_PointSize = 1.0;
  EmitVertex();
}

void main() {
  for (int layer = 0; layer < 2; ++layer) {
    gl_Layer = layer;
    corner(0, 1.0); corner(1, 1.0); corner(2, float(layer));
    EndPrimitive();
  }
}
