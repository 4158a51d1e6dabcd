// RUN: not spirule-opt %s --split-input-file --spirv-unify-aliased-resource 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR < %t

// Each module has its own answer for the same names, and keeps its place.
// CHECK-LABEL: spirv.module @first
// CHECK-NEXT: spirv.GlobalVariable @b bind(0, 0) :
// CHECK-NEXT: spirv.func @read
// CHECK-LABEL: func.func private @between
// CHECK-LABEL: spirv.module @second
// CHECK-NEXT: spirv.GlobalVariable @a bind(0, 0)
// CHECK-NEXT: spirv.GlobalVariable @b bind(0, 1)
// CHECK-NEXT: spirv.func @read
!block = !spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>
spirv.module @first Logical GLSL450 {
  spirv.GlobalVariable @a bind(0, 0) {aliased} : !block
  spirv.GlobalVariable @b bind(0, 0) {aliased} : !block
  spirv.func @read() -> !spirv.struct<(f32 [0])> "None" {
    %b = spirv.mlir.addressof @b : !block
    %all = spirv.Load "StorageBuffer" %b : !spirv.struct<(f32 [0])>
    spirv.ReturnValue %all : !spirv.struct<(f32 [0])>
  }
}
func.func private @between()
spirv.module @second Logical GLSL450 {
  spirv.GlobalVariable @a bind(0, 0) {aliased} : !block
  spirv.GlobalVariable @b bind(0, 1) {aliased} : !block
  spirv.func @read() -> !spirv.struct<(f32 [0])> "None" {
    %b = spirv.mlir.addressof @b : !block
    %all = spirv.Load "StorageBuffer" %b : !spirv.struct<(f32 [0])>
    spirv.ReturnValue %all : !spirv.struct<(f32 [0])>
  }
}

// -----

spirv.module Logical GLSL450 {
  // ERROR: modules.mlir:[[@LINE+1]]:3: error: aliases cannot be unified in a spirv.module that holds another
  spirv.module Logical GLSL450 {
  }
}
