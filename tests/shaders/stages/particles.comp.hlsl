// env: vulkan1.0 vulkan1.1
struct Particle { float3 place; float age; float4x4 turn; };
RWStructuredBuffer<Particle> particles : register(u0);
RWByteAddressBuffer counters : register(u1);
cbuffer Step : register(b2) { float dt; uint count; float3x3 wind; };
groupshared float oldest[64];
static float drag = 0.99;

float3 push(inout Particle p, float3 force) {
  if (p.age > 10) { p.age = 0; return 0; }
  p.age += dt;
  return mul(wind, force) * drag;
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  Particle p = particles[min(id.x, count - 1)];
  [unroll] for (int i = 0; i < 3; ++i) p.place += push(p, p.turn[i].xyz);
  oldest[lane] = saturate(p.age);
  GroupMemoryBarrierWithGroupSync();
  [branch] if (all(p.place > 0)) { uint was; counters.InterlockedAdd(0, asuint(oldest[0]), was); }
  [flatten] if (id.x < count) particles[id.x] = p;
}
