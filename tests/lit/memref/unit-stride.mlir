// A row with a stride of 1 and no offset is reshaped as one without a layout is.
// RUN: spirule-opt %s --split-input-file --verify-diagnostics | FileCheck %s

!row = memref<6xi8, strided<[1]>>
// CHECK: memref.expand_shape
func.func @plain(%a: !row) {
  %0 = memref.expand_shape %a [[0, 1]] output_shape [3, 2] : !row into memref<3x2xi8>
  return
}

// -----

!row = memref<6xi8, strided<[1]>>
func.func @strided(%a: !row) {
  // expected-error @+1 {{the layout that follows from it}}
  %0 = memref.expand_shape %a [[0, 1]] output_shape [3, 2] : !row into memref<3x2xi8, strided<[2, 1]>>
  return
}
