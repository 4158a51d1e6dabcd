// run: groups 2 1 1
// run: output 0.0 4*i32=0 124*u32
#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
// Atomics fix the element at 32 bits, so the stores of bytes and halves become atomics too. Neither
// needs a capability beyond storage.
layout(local_size_x = 32) in;

struct Pixel { uint8_t red; int8_t green; uint16_t depth; };

layout(binding = 0, std430) buffer Bytes { uint8_t bytes[]; };
layout(binding = 0, std430) buffer Counters { int counters[]; };
layout(binding = 0, std430) buffer Flags { uint flags[]; };
layout(binding = 0, std430) buffer Pixels { Pixel pixels[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  bytes[16u + i] = uint8_t(uint(bytes[80u + (i ^ 5u)]) + i);
  pixels[64u + i].depth = uint16_t(int(pixels[64u + i].green) * 3);
  atomicMin(counters[0], 7 - int(i));
  atomicOr(flags[1], 1u << (i & 31u));
  if (i == 3u)
    flags[3] = atomicCompSwap(flags[2], 0u, 9u) + 1u;
}
