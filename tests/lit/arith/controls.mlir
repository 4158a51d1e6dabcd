// An entry point asks for each float control that the target offers, at the widths that it may use.
// RUN: spirule %s --target-env=vulkan1.2 -o %t.spv \
// RUN:   --capability=Float16,SignedZeroInfNanPreserve,RoundingModeRTE,DenormPreserve
// RUN: spirv-val --target-env vulkan1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --implicit-check-not=Preserve --implicit-check-not=RTE
// RUN: spirule %s --target-env=opencl1.2 --emit=mlir | FileCheck %s --check-prefix=CL \
// RUN:   --implicit-check-not=ContractionOff
// RUN: spirule %s --target-env=vulkan1.2 --capability=SignedZeroInfNanPreserve --fast-math \
// RUN:   --emit=mlir | not grep Preserve

// CHECK: OpCapability DenormPreserve
// CHECK: OpCapability SignedZeroInfNanPreserve
// CHECK: OpCapability RoundingModeRTE
// CHECK: %halves SignedZeroInfNanPreserve 16
// CHECK: %halves SignedZeroInfNanPreserve 32
// CHECK: %halves RoundingModeRTE 16
// CHECK: %halves RoundingModeRTE 32
// CHECK: %halves DenormPreserve 16
// CHECK: %halves DenormPreserve 32
// CL: @halves "ContractionOff"
gpu.module @kernels {
  gpu.func @integers(%m: memref<i32>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %x = memref.load %m[] : memref<i32>
    %y = arith.muli %x, %x : i32
    memref.store %y, %m[] : memref<i32>
    gpu.return
  }
  gpu.func @halves(%m: memref<f16>) kernel attributes {known_block_size = array<i32: 1, 1, 1>} {
    %x = memref.load %m[] : memref<f16>
    %y = arith.mulf %x, %x : f16
    memref.store %y, %m[] : memref<f16>
    gpu.return
  }
}
