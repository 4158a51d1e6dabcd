// -g writes the lines and names that loc(...) gives, and nothing for an op without one.
// RUN: spirule %s -g --validate -o - | spirv-dis | FileCheck %s
// RUN: spirule %s -o - | spirv-dis | FileCheck %s --check-prefix=PLAIN
// PLAIN-NOT: {{OpLine|OpString}}

// CHECK-DAG: %[[MODEL:.*]] = OpString "model.py"
// CHECK-DAG: %[[LAYERS:.*]] = OpString "layers.py"
// CHECK-DAG: OpName %scratch "scratch"
// CHECK:      OpLine %[[MODEL]] 2 1
// CHECK-NEXT: %scratch = OpVariable
// CHECK:      OpLine %[[LAYERS]] 7 3
// CHECK:      %activation = OpLoad
// CHECK-NEXT: OpNoLine
// CHECK-NEXT: OpFMul
// CHECK:      OpLine %[[MODEL]] 41 9
// CHECK:      OpSelectionMerge
// CHECK-NEXT: OpBranchConditional
// CHECK-NEXT: OpLabel
// CHECK-NEXT: OpLine %[[MODEL]] 41 9
// CHECK:      OpStore
#layer = loc("layers.py":7:3)
gpu.module @kernels {
  gpu.func @main(%o: memref<64xf32>, %at: index) kernel
      attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
    %own = memref.alloca() : memref<64xf32> loc("scratch"("model.py":2:1))
    %i = gpu.thread_id x
    %x = memref.load %o[%i] : memref<64xf32> loc("activation"(#layer))
    %y = arith.mulf %x, %x : f32
    memref.store %y, %own[%i] : memref<64xf32>
    %z = memref.load %own[%at] : memref<64xf32>
    %big = arith.cmpf ogt, %z, %x : f32
    scf.if %big {
      memref.store %y, %o[%i] : memref<64xf32> loc("model.py":41:9)
    } loc("model.py":41:9)
    gpu.return
  }
}
