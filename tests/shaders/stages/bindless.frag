#version 450
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) uniform sampler2D pages[];
layout(binding = 1) buffer Table { vec4 entries[]; } tables[];
layout(binding = 2, r32ui) uniform uimage2D counts;
layout(binding = 3) writeonly uniform image2D picture;
layout(input_attachment_index = 0, binding = 4) uniform subpassInput before;
layout(location = 0) flat in int page;
layout(location = 0) out vec4 colour;

vec4 lookUp(int which) { return texture(pages[nonuniformEXT(which)], gl_FragCoord.xy); }

void main() {
  int next = page + 0;
  colour = lookUp(next) + tables[nonuniformEXT(next)].entries[gl_SampleID] + subpassLoad(before);
  bool early = helperInvocationEXT();
  if (colour.a == 0.0) demote;
  if (early == helperInvocationEXT()) imageAtomicAdd(counts, ivec2(page), 1u);
  imageStore(picture, textureSize(pages[0], 0), textureGather(pages[1], vec2(0.5), 2));
  gl_FragDepth = float(tables[2].entries.length());
}
