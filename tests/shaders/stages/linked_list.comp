#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 8) in;
layout(buffer_reference) buffer Node;
layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; vec2 value; };
layout(buffer_reference, buffer_reference_align = 4) coherent buffer Floats { float at[]; };
layout(push_constant) uniform Push { Node head; Floats sums; };

Node skip(Node node, uint count) {
  while (count-- > 0u) {
    if (uint64_t(node.next) == 0ul) return node;
    node = node.next;
  }
  return node + 1;
}

void main() {
  Node node = skip(head, gl_LocalInvocationIndex);
  Floats into = gl_WorkGroupID.x > 0u ? sums : Floats(uint64_t(sums) + 64ul);
  into.at[gl_LocalInvocationIndex] = node.value.x + node.value.y;
}
