// `math.fma` takes the instruction that rounds once, unless its flags allow the other.
// RUN: spirule %s --target-env=vulkan1.3 --capability=FMAKHR --extension=SPV_KHR_fma --emit=mlir \
// RUN:   | FileCheck %s
// CHECK: [Shader, FMAKHR], [SPV_KHR_fma]
// CHECK: spirv.KHR.Fma
// CHECK-NEXT: spirv.GL.Fma
func.func @main(%m: memref<1xf32>) attributes {gpu.known_block_size = array<i32: 1, 1, 1>,
                                               spirv.entry_point_abi = #spirv.entry_point_abi<>} {
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%c0] : memref<1xf32>
  %0 = math.fma %x, %x, %x : f32
  %1 = math.fma %0, %x, %x fastmath<contract> : f32
  memref.store %1, %m[%c0] : memref<1xf32>
  return
}
