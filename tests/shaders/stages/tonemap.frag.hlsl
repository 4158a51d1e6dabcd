Texture2D<float4> scene : register(t0);
SamplerState nearest : register(s1);
struct In { float4 place : SV_Position; float2 uv : TEXCOORD0; };
struct Out { float4 colour : SV_Target0; float depth : SV_Depth; };
float3 curve(float3 x) { return x * rcp(1 + x); }
Out main(In given) {
  Out result = (Out)0;
  float4 c = scene.Sample(nearest, given.uv) + scene.Load(int3(given.place.xy, 0));
  clip(c.a - 0.1);
  result.colour = float4(lerp(c.rgb, curve(c.rgb), ddx(given.uv.x)), fmod(c.a, 2));
  return result;
}
