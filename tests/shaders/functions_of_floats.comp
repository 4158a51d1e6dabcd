// Every function of GLSL.std.450 that a compute shader can call.
// run: groups 1 1 1
// run: input 0.0 256*f32=0.2..0.8
// run: output 0.1 1024*f32=0
// run: output 0.2 128*u32=0
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer In { vec4 given[]; };
layout(binding = 1) buffer Floats { vec4 floats[]; };
layout(binding = 2) buffer Words { uvec4 words[]; };
uint next = 0u;
void put(vec4 v) { floats[32u * gl_LocalInvocationIndex + next++] = v; }
void main() {
  uint i = gl_LocalInvocationIndex;
  vec4 a = given[8u * i], b = given[8u * i + 1u], c = given[8u * i + 2u], d = given[8u * i + 3u];
  put(radians(a) + degrees(b));
  put(step(a, b) + smoothstep(vec4(0.3), vec4(0.7), c));
  put(faceforward(a, b, c - d) + refract(normalize(a), normalize(b - c), 0.9));
  put(refract(vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), 1.0 + a.x) + refract(a.x, b.x, c.x));
  mat4 m = mat4(a, b, c, d) + mat4(3.0);
  put(vec4(determinant(m), determinant(mat3(m)), determinant(mat2(m)), faceforward(a.x, b.x, c.x)));
  put(inverse(m) * a);
  put(vec4(inverse(mat3(m)) * b.xyz, 0.0) + (inverse(mat2(m)) * c.xy).xyxy);
  put(outerProduct(a, b.xy) * c.xy);
  vec4 whole;
  put(modf(a * -9.0, whole)); put(whole);
  ivec4 power;
  put(frexp(b * 100.0, power)); put(ldexp(c, power));
  uint bits = floatBitsToUint(d.x);
  put(unpackUnorm4x8(bits) + unpackSnorm4x8(bits));
  put(vec4(unpackUnorm2x16(bits), unpackSnorm2x16(bits)));
  put(mix(a, b, c) + mix(a, b, lessThan(c, d)) + clamp(a, 0.4, 0.6));
  vec4 exact = floor(a * 16.0) / 4.0 - 1.75;
  words[4u * i] = uvec4(packUnorm4x8(exact * 1.0625), packSnorm4x8(exact * 1.0625),
                        packUnorm2x16(exact.xy * 1.0625), packSnorm2x16(exact.zw * 1.0625));
  words[4u * i + 1u].xy = unpackDouble2x32(packDouble2x32(uvec2(bits, 0x40000000u + i)) * 2.0);
}
