// What is left of an entry point's ABI, since no execution mode says it, still has its needs.
// RUN: spirule-opt %s --pass-pipeline='builtin.module(spirv.module(spirv-update-vce))' | FileCheck %s

// CHECK: requires #spirv.vce<v1.0, [SignedZeroInfNanPreserve{{.*}}], [SPV_KHR_float_controls]>
spirv.module Logical GLSL450 attributes {spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.4, [Shader, SignedZeroInfNanPreserve], []>, #spirv.resource_limits<>>} {
  spirv.func @k() "None" attributes {
      spirv.entry_point_abi = #spirv.entry_point_abi<target_width = 32>} {
    spirv.Return
  }
}
