// With Vector16, vectors of 8 and 16 stay whole beside those that are split.
// RUN: spirule %s -o %t.spv
// RUN: spirv-val --target-env opencl2.0 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s

// CHECK: OpCapability Vector16
// CHECK: OpExtInst %v16float {{%[0-9]+}} fma
// CHECK: OpVectorShuffle %v4float
// CHECK: OpFAdd %v4float
// CHECK: OpDot %float
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.0, [Kernel, Addresses, Int64, Vector16], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<?xf32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
      %i = gpu.global_id x
      %zero = arith.constant 0.0 : f32
      %0 = vector.transfer_read %m[%i], %zero : memref<?xf32>, vector<16xf32>
      %1 = vector.fma %0, %0, %0 : vector<16xf32>
      %2 = vector.shape_cast %1 : vector<16xf32> to vector<2x8xf32>
      %3 = arith.addf %2, %2 : vector<2x8xf32>
      %4 = vector.extract %3[1] : vector<8xf32> from vector<2x8xf32>
      %5 = vector.reduction <add>, %4 fastmath<reassoc> : vector<8xf32> into f32
      memref.store %5, %m[%i] : memref<?xf32>
      gpu.return
    }
  }
}
