// run: groups 1 1 1
// run: input 0.0 101*f32=-4..4
// run: output 0.1 64*u32
#version 450
// Lengths that the smallest vector cannot measure, and doubles beside floats.
layout(local_size_x = 8) in;

layout(binding = 0, std430) readonly buffer Pairs { vec2 pairs[]; };
layout(binding = 0, std430) readonly buffer Tail { float first[3]; float tail[]; };
layout(binding = 0, std430) readonly buffer Triples { vec3 triples[]; };
layout(binding = 1, std430) buffer Words { uvec2 words[]; };
layout(binding = 1, std430) buffer Doubles { dvec2 doubles[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  words[i] = uvec2(tail.length() + pairs.length(), triples.length()) + i;
  doubles[4u + i] = dvec2(pairs[i]) * double(tail[tail.length() - 1] + triples[i].z + first[i % 3u]);
}
