#version 450
#extension GL_ARB_shader_viewport_layer_array : require
layout(binding = 0, row_major) uniform Camera { mat4 view; mat3x4 bones[16]; };
layout(location = 0) in vec4 place;
layout(location = 1) in uvec4 joints;
layout(location = 2) in vec4 weights;
layout(location = 0) out Varying { vec3 normal; flat int id; } next;
invariant gl_Position;
vec3 moved = vec3(0.0);

void blend(uint joint, float weight) { moved += place * bones[joint] * weight; }

void main() {
  for (int i = 0; i < 4; ++i) blend(joints[i], weights[i]);
  precise vec4 exact = view * vec4(moved, 1.0) + place * 0.0;
  gl_Position = exact;
  gl_ClipDistance[0] = exact.y;
  gl_ViewportIndex = gl_InstanceIndex;
  next.normal = inverse(mat3(view)) * moved * determinant(outerProduct(moved, place.xyz));
  next.id = gl_VertexIndex;
}
