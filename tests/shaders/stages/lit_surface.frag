#version 450
struct Light { vec3 place; float reach; vec3 colour; int kind; };
layout(binding = 0) uniform Scene { Light lights[4]; mat3 turn; int count; } scene;
layout(binding = 1) uniform texture2D albedo;
layout(binding = 2) uniform sampler linear;
layout(binding = 3) uniform sampler2DShadow shadows;
layout(binding = 4) uniform samplerCube sky;
layout(location = 0) in vec3 place;
layout(location = 1) in vec3 normal;
layout(location = 2) centroid in vec2 uv;
layout(location = 0) out vec4 colour;
layout(constant_id = 0) const int TAPS = 3;

vec4 fetch(texture2D image, sampler how, vec2 at) { return texture(sampler2D(image, how), at); }

float shadow(vec3 at) {
  if (at.z > 1.0) return 1.0;
  float sum = 0.0;
  for (int i = -TAPS; i <= TAPS; ++i) {
    float lit = textureOffset(shadows, at + vec3(float(i) * 0.01), ivec2(1, -1));
    if (lit < 0.0) return 0.0;
    sum += lit;
  }
  return sum / float(2 * TAPS + 1);
}

void cutOut(float alpha) { if (alpha < 0.1) discard; }

vec3 shade(Light light, vec3 n, out float fade) {
  vec3 towards = light.place - place;
  fade = 1.0 - smoothstep(0.0, light.reach, length(towards));
  switch (light.kind) {
  case 0: return light.colour * max(dot(n, normalize(towards)), 0.0);
  case 1: fade *= step(0.5, fade);
  case 2: return light.colour * pow(fade, 2.0);
  default: break;
  }
  return texture(sky, refract(towards, n, 0.9)).rgb;
}

void main() {
  vec4 base = fetch(albedo, linear, interpolateAtSample(uv, 1));
  vec2 slope = dFdx(uv) + dFdyFine(uv);
  float unused = fwidth(place.x) + textureLod(sky, place, 1.0).x;
  cutOut(base.a);
  vec3 n = faceforward(scene.turn * normal, place, normal), sum = vec3(0.0);
  for (int i = 0; i < scene.count; ++i) {
    float fade;
    vec3 one = shade(scene.lights[i], n, fade);
    if (fade == 0.0) continue;
    sum += one * fade * textureGrad(sampler2D(albedo, linear), uv, slope, slope).x;
  }
  colour.rgb = sum * base.rgb * shadow(place);
  colour.a = gl_FrontFacing ? base.a : textureQueryLod(sky, n).x;
}
