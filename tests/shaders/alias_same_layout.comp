// run: groups 2 1 1
// run: output 0.0 u32=1..5 u32 128*(f16=-2..2 2*u8 f32=-2..2)
#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
// Two views that differ only in their qualifiers keep their layout, and so need no capability.
layout(local_size_x = 32) in;

struct Item { float16_t scale; uint8_t low; uint8_t high; float total; };

layout(binding = 0, std430) readonly buffer Before { uint step; uint spare; Item before[]; };
layout(binding = 0, std430) writeonly coherent buffer After { uint unused; uint count; Item after[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  after[64u + i].total = float(before[i].scale) * float(uint(before[i].high) + step);
  if (i == 0u)
    count = uint(before.length()) + uint(after.length());
}
