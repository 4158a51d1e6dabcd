// run: groups 2 1 1
// run: input 0.0 256*u32
// run: output 0.1 512*u32
#version 450
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
// Integers of every width and floats, over bytes and over halves, with no narrow arithmetic allowed.
layout(local_size_x = 32) in;

layout(binding = 0, std430) readonly buffer A { int8_t inBytes[]; };
layout(binding = 0, std430) readonly buffer B { uint8_t inUnsigned[]; };
layout(binding = 0, std430) readonly buffer C { int16_t inShorts[]; };
layout(binding = 0, std430) readonly buffer D { uint64_t inLongs[]; };
layout(binding = 1, std430) buffer E { uint16_t shorts[]; };
layout(binding = 1, std430) buffer F { uint64_t longs[]; };
layout(binding = 1, std430) buffer G { vec2 pairs[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  shorts[i] = uint16_t(int(inBytes[i]) * int(inShorts[i + 3u]) + int(uint(inUnsigned[i + 1u])));
  longs[16u + i] = inLongs[i] * 3ul;
  pairs[80u + i] = vec2(float(int(inShorts[i])), float(uint(shorts[600u + i])));
}
