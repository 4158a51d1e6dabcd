// env: vulkan1.1 vulkan1.2 vulkan1.3
#version 450
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_debug_printf : require
layout(local_size_x = 64) in;
layout(binding = 0) workgroupcoherent buffer State { uint flag; float total; uint data[]; };
layout(binding = 1) volatile buffer Clock { uint ticks; };
shared uint ticket;
void main() {
  uint start = ticks;
  if (gl_LocalInvocationIndex == 0u) ticket = atomicAdd(flag, 1u);
  controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared,
                 gl_SemanticsAcquireRelease);
  while (atomicLoad(flag, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire) < ticket) {}
  data[ticket] = data[0] + ticks - start;
  debugPrintfEXT("%u", ticket);
  atomicAdd(total, 1.0);
}
