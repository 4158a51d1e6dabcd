// env: vulkan1.1 vulkan1.2 vulkan1.3
#version 450
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x_id = 0) in;
layout(constant_id = 0) const uint LANES = 32u;
layout(constant_id = 1) const uint ROWS = 2u;
layout(constant_id = 2) const int COLUMNS = 1;
layout(constant_id = 3) const bool BIAS = false;
const uint PADDED = LANES + (LANES > 16u ? 1u : 0u);
struct Block { float16_t scale; uint8_t nibbles[16]; };
layout(binding = 0) readonly buffer Weights { Block blocks[]; };
layout(binding = 1) readonly buffer Input { f16vec4 quads[]; };
layout(binding = 2) buffer Output { float sums[]; } outputs[2];
layout(push_constant) uniform Shape { uint width; uint64_t seed; } shape;
shared float partial[COLUMNS][ROWS][PADDED];

vec4 dequantise(uint block, uint at) {
  u8vec2 pair = u8vec2(blocks[block].nibbles[at], blocks[block].nibbles[at + 1u]);
  return (vec4(pair & uint8_t(15), pair >> 4) - 8.0) * float(blocks[block].scale);
}

void reduce(inout float own[COLUMNS][ROWS], uint lane) {
  [[unroll]] for (int c = 0; c < COLUMNS; ++c)
    [[unroll]] for (uint r = 0u; r < ROWS; ++r) partial[c][r][lane] = subgroupAdd(own[c][r]);
  barrier();
  [[dont_unroll]] for (uint step = gl_WorkGroupSize.x / 2u; step > 0u; step >>= 1) {
    if (lane < step) partial[0][0][lane] += partial[0][0][lane + step];
    barrier();
  }
}

void main() {
  uint lane = gl_LocalInvocationID.x;
  float own[COLUMNS][ROWS];
  for (int c = 0; c < COLUMNS; ++c) for (uint r = 0u; r < ROWS; ++r) own[c][r] = 0.0;
  for (uint at = lane; at < shape.width; at += LANES)
    for (uint r = 0u; r < ROWS; ++r)
      own[0][r] = fma(dot(dequantise(at + r, at % 8u), vec4(quads[at])), 0.5, own[0][r]);
  reduce(own, lane);
  f16vec2 pair = subgroupMax(subgroupShuffleXor(quads[lane].xy, 1u));
  float more = subgroupClusteredAdd(float(pair.x), 4u) + subgroupShuffleUp(own[0][0], 1u) +
               subgroupQuadSwapHorizontal(own[0][0]) + subgroupQuadBroadcast(own[0][0], 1u);
  uvec4 ballot = subgroupBallot(more > 0.0);
  if (subgroupAny(BIAS) || subgroupInverseBallot(ballot) || subgroupBallotBitExtract(ballot, 3u))
    more += float(subgroupBallotBitCount(ballot) + subgroupBroadcastFirst(uint(shape.seed >> 32)));
  if (subgroupElect()) outputs[COLUMNS - 1].sums[gl_WorkGroupID.x] = partial[0][0][0] + more;
  memoryBarrier();
}
