// RUN: spirule %s --module=vulkan --rename-entry=k=main -o /dev/null --reflect=- | tr -d ' \n' \
// RUN:   | FileCheck %s
// CHECK:      "name":"main"
// CHECK-SAME: "arguments":[{"type":"memref<?x4xi8>","element":"i8","element_shape":[],"scalar":"i8","scalar_bits":8,
// CHECK-SAME: "data":{"in":"binding","set":0,"binding":0},"shape":[null,4],"offset":{"in":"type","value":0},
// CHECK-SAME: "sizes":[{"in":"length"},{"in":"type","value":4}],
// CHECK-SAME: {"type":"memref<?x?xvector<2xi64>>","element":"vector<2xi64>","element_shape":[2]
// CHECK-SAME: "sizes":[{"in":"push_constants","offset":0,"size":4},{"in":"push_constants","offset":4,"size":4}],
// CHECK-SAME: "strides":[{"in":"sizes"},{"in":"type","value":1}]}],
// CHECK-SAME: "workgroup_memory":800,"subgroup_size":32,"vulkan_limits":{
// CHECK-SAME: "maxComputeSharedMemorySize":800,"maxComputeWorkGroupInvocations":64,
// CHECK-SAME: "maxPerStageDescriptorStorageBuffers":2,"maxPushConstantsSize":8}
// CHECK-SAME: "vulkan":{"version":"1.1","extensions":["VK_EXT_subgroup_size_control","VK_KHR_shader_atomic_int64",
// CHECK-SAME: "VK_KHR_shader_subgroup_extended_types"],"features":["shaderInt64","shaderSharedInt64Atomics",
// CHECK-SAME: "shaderSubgroupExtendedTypes","subgroupSizeControl"],
// CHECK-SAME: "properties":["VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"],"unknown":[]}

// RUN: sed 's/size = 800/size = 799/' %s | not spirule - --module=vulkan 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LIMIT
// LIMIT: error: the kernel @k has 800 bytes of workgroup memory, and the target's max_compute_shared_memory_size is 799

!shared = memref<100xi64, #gpu.address_space<workgroup>>
gpu.module @vulkan [#spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int64, Int64Atomics, GroupNonUniformArithmetic], []>,
    #spirv.resource_limits<max_compute_shared_memory_size = 800>>] {
  gpu.func @k(%a: memref<?x4xi8>, %b: memref<?x?xvector<2xi64>>) workgroup(%w: !shared) kernel
      attributes {spirv.entry_point_abi =
          #spirv.entry_point_abi<workgroup_size = [32, 2, 1], subgroup_size = 32>} {
    %i = gpu.thread_id x
    %j = gpu.thread_id y
    %byte = memref.load %a[%i, %j] : memref<?x4xi8>
    %wide = arith.extsi %byte : i8 to i64
    %old = memref.atomic_rmw addi %wide, %w[%i] : (i64, !shared) -> i64
    %sum = gpu.subgroup_reduce add %old : (i64) -> i64
    %pair = vector.broadcast %sum : i64 to vector<2xi64>
    memref.store %pair, %b[%i, %j] : memref<?x?xvector<2xi64>>
    gpu.return
  }
}

// RUN: spirule %s --module=opencl --target-env=opencl1.2 -o /dev/null --reflect=- | tr -d ' \n' \
// RUN:   | FileCheck %s --check-prefix=CL --implicit-check-not=vulkan
// CL:      "data":{"in":"parameter","index":0}{{.*}}"sizes":[{"in":"parameter","index":3}]
// CL-SAME: "parameters":[{"kind":"global","size":8,"name":""},{"kind":"local","size":8,"name":""},
// CL-SAME: {"kind":"value","size":16,"name":""},{"kind":"value","size":{{4|8}},"name":""}]
gpu.module @opencl {
  gpu.func @k(%a: memref<?xf32>, %b: !shared, %c: vector<3xf32>) kernel { gpu.return }
}
