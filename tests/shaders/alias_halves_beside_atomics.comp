// run: groups 2 1 1
// run: output 0.0 u64=0 126*u32 128*f16=-4..4 128*f16=-4..4
// run: output 0.1 u32=0 63*u32 128*f16=-4..4
// run: unify --capability=Float16
#version 450
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_ARB_gpu_shader_int64 : require
// Floats and halves inside cells that atomics fix at 64 and at 32 bits.
layout(local_size_x = 32) in;

layout(binding = 0, std430) buffer Totals { uint64_t totals[]; };
layout(binding = 0, std430) buffer Floats { float floats[]; };
layout(binding = 0, std430) buffer Halves { float16_t halves[]; };
layout(binding = 1, std430) buffer Counts { uint counts[]; };
layout(binding = 1, std430) buffer Samples { uint header[64]; float16_t samples[]; };

void main() {
  uint i = gl_GlobalInvocationID.x;
  atomicAdd(totals[0], uint64_t(i) << 30);
  floats[2u + i] = float(halves[256u + i]) * 2.0;
  halves[384u + i] = halves[320u + i];
  atomicAdd(counts[0], i);
  samples[i] = float16_t(float(samples[64u + i]) * 0.5);
}
