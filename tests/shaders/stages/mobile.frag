#version 310 es
precision mediump float;
precision mediump int;
layout(binding = 0) uniform mediump sampler2D image;
layout(binding = 1) uniform Tint { mat4 mixing; vec4 rows[2]; highp float time; int mode; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
layout(constant_id = 3) const float GAIN = 1.5;
layout(constant_id = 4) const int STEPS = 2;
const vec3 WEIGHTS[3] = vec3[](vec3(0.25), vec3(0.5), vec3(0.25));

float luma(vec3 c) { return dot(c, vec3(0.3, 0.6, 0.1)); }

void main() {
  vec4 c = mixing * texture(image, uv);
  highp float exact = time * 1000.0;
  float coarse = exact;
  for (int i = 0; i < STEPS + 1; ++i) c.rgb += WEIGHTS[i] * texelFetch(image, ivec2(i), 0).bgr;
  bvec3 dark = lessThan(c.rgb, vec3(luma(c.rgb)));
  c.rgb = mix(-c.rgb, abs(c.zyx), dark) * GAIN;
  int bits = (mode << 2) | ~mode;
  c.w = mode > 1 && bits != 3 ? fract(coarse) : rows[mode & 1][mode] + float(bits % 3);
  colour = clamp(transpose(mixing) * c, 0.0, 1.0) + vec4(cross(c.xyz, c.wzy), distance(c, rows[0]));
}
