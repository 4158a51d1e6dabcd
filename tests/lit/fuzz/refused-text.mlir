// Ill-formed texts that were once accepted.
// RUN: spirule-opt %s --split-input-file --verify-diagnostics

module attributes {acme.limits = #spirv.resource_limits<>} {
  // expected-error @+1 {{expected a type}}
  %0 = ub.poison : #spirv.resource_limits<>
}
// -----
func.func @outer() {
  // expected-error @+1 {{must stand directly in a module}}
  func.func @inner() {
    return
  }
  return
}
// -----
// expected-error @+1 {{breaks a constraint}}
"memref.global"() <{sym_name = "g", type = memref<2xi32>,
                    initial_value = dense<1.0> : tensor<2xvector<2xf32>>}> : () -> ()
