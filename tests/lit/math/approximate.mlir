// Under `afn`, spirule takes the instruction that it would otherwise expand.
// RUN: spirule %s --emit=mlir | FileCheck %s

// CHECK: spirv.GL.Tanh
// CHECK-NOT: spirv.GL.Tanh
// CHECK: spirv.GL.Exp
// CHECK-NOT: spirv.GL.Tanh
func.func @main(%m: memref<1xf32>) attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%c0] : memref<1xf32>
  %0 = math.tanh %x fastmath<afn> : f32
  %1 = math.tanh %0 : f32
  memref.store %1, %m[%c0] : memref<1xf32>
  return
}
