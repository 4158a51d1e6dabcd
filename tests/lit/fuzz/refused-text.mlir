// Ill-formed texts that were once accepted.
// RUN: spirule-opt %s --split-input-file --verify-diagnostics

module attributes {acme.limits = #spirv.resource_limits<>} {
  // expected-error @+1 {{expected a type}}
  %0 = ub.poison : #spirv.resource_limits<>
}
// -----
// expected-error @+1 {{needs a name}}
"gpu.module"() ({
^entry:
}) : () -> ()
// -----
func.func @outer() {
  // expected-error @+1 {{must stand directly in a module}}
  func.func @inner() {
    return
  }
  return
}
// -----
// expected-error @+1 {{needs an initial value with the shape and the elements of memref<2xi32>}}
"memref.global"() <{sym_name = "g", type = memref<2xi32>,
                    initial_value = dense<1.0> : tensor<2xvector<2xf32>>}> : () -> ()
// -----
func.func @outer() {
  // expected-error @+1 {{cannot stand in a function}}
  builtin.module {
  }
  return
}
// -----
spirv.module Logical GLSL450 {
  // expected-error @+1 {{needs an initializer that fits !spirv.ptr<!spirv.array<4 x f32>,}}
  spirv.GlobalVariable @table initializer(dense<[1, 2]> : tensor<2xi32>)
      : !spirv.ptr<!spirv.array<4 x f32>, Private>
}
// -----
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    // expected-error @+1 {{must stand directly in 'builtin.module', 'gpu.module' or}}
    spirv.ExecutionMode @main "LocalSize", 1, 1, 1
    spirv.Return
  }
}
// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{'spirv.IAdd' op needs 2 operands, but has 1}}
  %0 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%x) : (i32) -> i32
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @+1 {{'vector.transfer_read' op needs}}
  %0 = spirv.SpecConstantOperation wraps "vector.transfer_read"(%x, %x) : (i32, i32) -> i32
  return
}
// -----
// expected-error @+1 {{a memref of memrefs cannot have an initial value}}
memref.global @g : memref<2xmemref<4xi32>> = dense<[1, 2]>
// -----
// expected-error @+1 {{needs numbers that fit 32 bits}}
module attributes {acme.abi = #spirv.entry_point_abi<local_size = dense<4294967296> : vector<3xi64>>} {
}
