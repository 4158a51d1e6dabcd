// What has no SPIR-V is refused with the reason.
// RUN: split-file %s %t
// RUN: not spirule %t/print.mlir -o %t/out 2>&1 | FileCheck %s --check-prefix=PRINT
// RUN: not spirule %t/large.mlir -o %t/out 2>&1 | FileCheck %s --check-prefix=LARGE
// RUN: not spirule %t/vscale.mlir -o %t/out 2>&1 | FileCheck %s --check-prefix=SCALABLE
// RUN: not spirule %t/step.mlir -o %t/out 2>&1 | FileCheck %s --check-prefix=SCALABLE
// RUN: not spirule %t/constant.mlir -o %t/out 2>&1 | FileCheck %s --check-prefix=SCALABLE

// PRINT: error: {{.*}}vector.print
// PRINT: the host's runtime library
// LARGE: error:
// LARGE: a vector has at most 4096 elements
// SCALABLE: error:
// SCALABLE: SPIR-V has no scalable vectors

//--- print.mlir
func.func @main() attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  vector.print str "text"
  return
}

//--- large.mlir
func.func @main() attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  %0 = vector.constant_mask [1, 1] : vector<4000000000x4000000000xi1>
  return
}

//--- vscale.mlir
func.func @main() attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  %0 = vector.vscale
  return
}

//--- constant.mlir
func.func @main() attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  %0 = ub.poison : vector<[4]xf32>
  return
}

//--- step.mlir
func.func @main() attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
  %0 = vector.step : vector<[4]xindex>
  return
}
