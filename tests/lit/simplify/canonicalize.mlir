// RUN: spirule-opt --allow-unregistered-dialect --pass-pipeline='builtin.module(func.func(canonicalize{test-convergence}))' %s | FileCheck %s

// Constants gather at the start, once each, and dead code goes.
// CHECK-LABEL: @constants
// CHECK-NEXT: %[[SEVEN:.*]] = arith.constant 7 : i32
// CHECK-NEXT: "test.use"(%[[SEVEN]])
// CHECK-NEXT: scf.if
// CHECK-NEXT: "test.use"(%[[SEVEN]])
func.func @constants(%p: i1, %x: i32) {
  %dead = arith.muli %x, %x : i32
  %a = arith.constant 7 : i32
  "test.use"(%a) : (i32) -> ()
  scf.if %p {
    %three = arith.constant 3 : i32
    %four = arith.constant 4 : i32
    %b = arith.addi %three, %four : i32
    "test.use"(%b) : (i32) -> ()
  }
  return
}

// What is undefined is not folded.
// CHECK-LABEL: @undefined
// CHECK: spirv.SDiv
// CHECK: spirv.UMod
// CHECK: spirv.ShiftLeftLogical
// CHECK: spirv.SRem
func.func @undefined() -> (i32, i32, i32, i32) {
  %least = spirv.Constant -2147483648 : i32
  %minus = spirv.Constant -1 : i32
  %zero = spirv.Constant 0 : i32
  %0 = spirv.SDiv %least, %minus : i32
  %1 = spirv.UMod %least, %zero : i32
  %2 = spirv.ShiftLeftLogical %least, %minus : i32, i32
  %3 = spirv.SRem %least, %minus : i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

// The sum comes first.
// CHECK-LABEL: @carry
// CHECK: %[[ZERO:.*]] = spirv.Constant 0
// CHECK: spirv.CompositeConstruct %arg0, %[[ZERO]]
func.func @carry(%x: i32) -> !spirv.struct<(i32, i32)> {
  %zero = spirv.Constant 0 : i32
  %0 = spirv.IAddCarry %x, %zero : !spirv.struct<(i32, i32)>
  return %0 : !spirv.struct<(i32, i32)>
}

// CHECK-LABEL: @chains
// CHECK-NEXT: %[[PLACE:.*]] = spirv.AccessChain %arg0[%arg1, %arg2]
// CHECK-NEXT: spirv.Load "Private" %[[PLACE]]
!rows = !spirv.ptr<!spirv.array<2 x !spirv.array<3 x f32>>, Private>
!row = !spirv.ptr<!spirv.array<3 x f32>, Private>
func.func @chains(%base: !rows, %i: i32, %j: i32) -> f32 {
  %row = spirv.AccessChain %base[%i] : !rows, i32 -> !row
  %place = spirv.AccessChain %row[%j] : !row, i32 -> !spirv.ptr<f32, Private>
  %0 = spirv.Load "Private" %place : f32
  return %0 : f32
}

// CHECK-LABEL: @stores
// CHECK-NEXT: %[[CHOSEN:.*]] = spirv.Select %arg0, %arg3, %arg4
// CHECK-NEXT: spirv.Store "Private" %arg1, %[[CHOSEN]] ["Volatile"]
// CHECK-NEXT: spirv.mlir.selection
func.func @stores(%p: i1, %here: !spirv.ptr<f32, Private>, %there: !spirv.ptr<f32, Private>,
                  %a: f32, %b: f32) {
  spirv.mlir.selection {
    spirv.BranchConditional %p, ^yes, ^no
  ^no:
    spirv.Store "Private" %here, %b ["Volatile"] : f32
    spirv.Branch ^merge
  ^yes:
    spirv.Store "Private" %here, %a ["Volatile"] : f32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  spirv.mlir.selection {
    spirv.BranchConditional %p, ^yes, ^no
  ^yes:
    spirv.Store "Private" %here, %a : f32
    spirv.Branch ^merge
  ^no:
    spirv.Store "Private" %there, %b : f32
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}
