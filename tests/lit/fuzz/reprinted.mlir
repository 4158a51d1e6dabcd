// Texts that once printed as something that could not be read.
// RUN: spirule-opt %s | spirule-opt --mlir-print-op-generic | spirule-opt | FileCheck %s

spirv.module Logical GLSL450 {
  spirv.GlobalVariable @"\22" : !spirv.ptr<f32, Private>
  // CHECK: linkage_name = ""
  spirv.func @f() "None" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "", linkage_type = <Export>>} {
    // CHECK: %_22_addr = spirv.mlir.addressof @"\22"
    %0 = spirv.mlir.addressof @"\22" : !spirv.ptr<f32, Private>
    spirv.Return
  }
}

func.func @no_bits(%flag: i0) {
  // CHECK: 0: ^bb1
  cf.switch %flag : i0, [default: ^end, 7: ^end]
^end:
  return
}

// CHECK: #spirv.resource_limits<subgroup_size = 7>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [], []>,
                                                        {subgroup_size = 7 : i8}>} {
}
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [], []>,
                                                        {subgroup_size = true}>} {
}
