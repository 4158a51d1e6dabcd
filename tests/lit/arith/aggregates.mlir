// From SPIR-V 1.4, one condition selects a whole array.
// RUN: spirule %s --target-env=spv1.4 --capability=Linkage -o %t.spv
// RUN: spirv-val --target-env spv1.4 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// CHECK: OpSelect %_arr_float
!pair = !spirv.array<2 x f32>
func.func @choose(%p: i1, %a: !pair, %b: !pair) -> !pair {
  %0 = arith.select %p, %a, %b : !pair
  return %0 : !pair
}
