// A tensor of pairs of words is no number, so a bitcast to one is refused like any other.
// RUN: not spirule %s --capability=Float64 -o %t 2>&1 | FileCheck %s

func.func @f(%a: memref<2xf64>, %b: memref<2xi64>, %i: index) attributes {
    gpu.kernel, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  %x = memref.load %a[%i] : memref<2xf64>
  %floats = tensor.splat %x : tensor<2xf64>
  // CHECK: [[@LINE+1]]:{{[0-9]+}}: error: {{.*}}'arith.bitcast'
  %bits = arith.bitcast %floats : tensor<2xf64> to tensor<2xi64>
  %y = tensor.extract %bits[%i] : tensor<2xi64>
  memref.store %y, %b[%i] : memref<2xi64>
  return
}
