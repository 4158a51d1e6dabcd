// RUN: glslangValidator -V --target-env vulkan1.3 %s -o %t.spv
// RUN: sh %S/Inputs/same.sh %t.spv vulkan1.3
// RUN: FileCheck %s < %t.spv.mlir

// CHECK: !spirv.struct<Node, (!spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer> [0]
// CHECK: spirule.visible_scope = 5
// CHECK: spirv.SpecConstantOperation wraps "spirv.IMul"
// CHECK: set = "NonSemantic.DebugPrintf"
#version 450
#pragma use_vulkan_memory_model
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_debug_printf : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint rounds = 2;

layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) buffer Node { Node next; uint value; };
layout(binding = 0) coherent buffer Root { Node head; uint total; };
shared uint partial[gl_WorkGroupSize.x];

void main() {
  Node node = head;
  uint sum = 0u;
  do {
    sum += node.value;
    node = node.next;
  } while (sum < rounds * 3u);
  partial[gl_LocalInvocationIndex] = subgroupAdd(sum);
  barrier();
  debugPrintfEXT("sum \"%u\"", sum);
  atomicAdd(total, partial[0], gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
