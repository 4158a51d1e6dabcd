// run: groups 4 8 64
// run: input 0.0 69696*f32=-1..1
// run: input 0.1 4608*f32=-1..1
// run: output 0.2 131072*f32=-1..1
#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0) readonly restrict buffer B0 { vec4 image[]; };
layout(binding = 1) readonly restrict buffer B1 { float weights[]; };
layout(binding = 2) restrict buffer B2 { float result[]; };

void main() {
  uvec3 g = gl_GlobalInvocationID;
  uint o = (g.z * 64 + g.y) * 32 + g.x;
  float s = result[o];
  for (uint h = 0; h < 3; ++h)
    for (uint w = 0; w < 3; ++w)
      for (uint k = 0; k < 4; ++k) {
        uint j = ((h * 3 + w) * 16 + k * 4) * 32 + g.x;
        s += dot(image[((g.z + h) * 66 + g.y + w) * 4 + k],
                 vec4(weights[j], weights[j + 32], weights[j + 64], weights[j + 96]));
      }
  result[o] = s;
}
