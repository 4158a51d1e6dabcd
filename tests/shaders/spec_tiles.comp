// Lengths, offsets and the workgroup's size come from specialisation constants.
// run: groups 2 1 1
// run: input 0.0 256*u32
// run: input 0.1 4*u32
// run: output 0.2 64*u32=0
// run: specialise 0=8 1=4 2=-3 3=false
#version 450
layout(local_size_x = 4, local_size_x_id = 0, local_size_y = 2) in;
layout(constant_id = 1) const uint TILE = 3u;
layout(constant_id = 2) const int SHIFT = -2;
layout(constant_id = 3) const bool SWAP = true;
const uint SPAN = SWAP && TILE > 1u ? 2u * TILE + uint(-SHIFT) : 1u;
const ivec2 SIDES = ivec3(gl_WorkGroupSize).yx + ivec2(SHIFT, 1);
layout(binding = 0) readonly buffer In { uint given[]; };
layout(binding = 1) readonly buffer Keys { uint keys[TILE]; };
layout(binding = 2) buffer Out { uint sums[]; };
uint fold(uint tile[SPAN]) {
  uint sum = 0u;
  for (int k = 0; k < tile.length(); ++k) sum = sum * 3u + tile[k];
  return sum;
}
void main() {
  uint i = gl_WorkGroupID.x * gl_WorkGroupSize.x * gl_WorkGroupSize.y + gl_LocalInvocationIndex;
  uint tile[SPAN];
  for (uint k = 0u; k < SPAN; ++k) tile[SWAP ? SPAN - 1u - k : k] = given[i + k] ^ keys[k % TILE];
  bvec4 picks = bvec4(SWAP, i > 3u, false, SHIFT < 0);
  picks[i & 3u] = !picks[(i + 1u) & 3u];
  sums[i] = fold(tile) + uint(SIDES.x * 7 + SIDES.y + int(TILE) / 2) + uint(picks.y) + uint(all(picks.xw));
}
