// What glslang cannot fold, since it reaches the ops as arguments, and -O can.
// run: groups 1 1 1
// run: input 0.0 8*f32=0.5..2
// run: output 0.1 256*u32=0
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In { vec4 given[]; };
layout(binding = 1) buffer Out { uvec4 words[]; };
uint next = 0u;
void put(uvec4 v) { words[next++] = v; }
void put(ivec4 v) { put(uvec4(v)); }
void put(vec4 v) { put(floatBitsToUint(v)); }

void floats(vec4 a, vec4 b, float c, float one, float zero) {
  put(a + b); put(a - b); put(a * b); put(a / 4.0 / vec4(2, -8, 0.5, 1)); put(a * c);
  put(min(a, b)); put(max(a, b)); put(-a); put(abs(a)); put(floor(a)); put(sqrt(vec4(c * c)));
  put(uvec4(lessThan(a, b))); put(uvec4(lessThanEqual(a, b))); put(uvec4(equal(a, b)));
  put(uvec4(greaterThan(a, b))); put(uvec4(greaterThanEqual(a, b))); put(uvec4(notEqual(a, b)));
  put(ivec4(a)); put(uvec4(abs(b)));
  // These stay: the first overflows, and the second would be +0 for -0.
  put(vec4(c * 3e38, given[1].x + zero, 0, 0));
  vec4 x = given[0];
  put(vec4(one * x.x, x.y / one, x.z - zero, -(-x.w))); put(x * one);
}

void integers(int n, uint u, int low) {
  put(vec4(n, u, u + 16777216u, n * 16777217));
  ivec4 x = floatBitsToInt(given[0]);
  put(ivec4(x.x + x.y - x.y, x.x - x.y + x.y, x.z + 9 - n, x.w - n + 4));
  put(ivec4(x.x - n - 2, x.y | n | 64, x.z ^ n ^ 5, x.x + -x.y));
  put(ivec4(x.x - -x.y, min(x.x, x.x), max(x.y, x.y), clamp(n, low, 2)));
  uint y = uint(x.x);
  bool odd = (y & 8u) != 0u;
  put(uvec4(min(y, y), max(y, y), clamp(u, 3u, 9u), odd && odd));
  put(uvec4(odd || odd, uint(odd) == 0u, uint(odd) != 0u, !odd ? 4u : 6u));
}

struct Pair { vec2 place; float rest[2]; };
Pair copied(Pair p) { return Pair(p.place, p.rest); }

void composites(int lane, vec2 low) {
  vec4 x = given[0], y = given[1], v = x;
  v[lane] = y[lane];
  put(v);
  v.x = 1.0; v.y = y.x; v.z = y.y + 1.0; v.w = 2.0;
  put(v);
  v = x; v.y = y.x; v.y = y.z;
  put(v);
  v = x; v.z = x.z;
  put(v);
  v = vec4(low, low); v.w = x.x;
  put(v); put(v.wzyx);
  v = x.wzyx; put(v.yxwz);
  v = vec4(x.xy + y.xy, y.zw * x.zw); put(vec4(v.w));
  Pair pairs[2] = Pair[](Pair(low, float[](3.0, low.x)), copied(Pair(x.xy, float[](y.x, y.y))));
  Pair chosen = pairs[int(x.x) & 1];
  put(vec4(copied(chosen).place, chosen.rest[0], chosen.rest[1]));
}

void main() {
  floats(vec4(1.5, -2.25, 0.1, 7), vec4(0.3, -2.25, 1e-3, 16777216), 3.0, 1.0, 0.0);
  integers(-7, 4000000001u, -3);
  composites(2, vec2(5, 6));
}
