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

// An old constant keeps its place, and a load and a variable stay though nothing uses them.
// CHECK-LABEL: @order
// CHECK-NEXT: spirv.Constant 0
// CHECK-NEXT: spirv.Constant 9
// CHECK-NEXT: spirv.Variable
// CHECK-NEXT: spirv.Load
func.func @order(%x: i32, %p: !spirv.ptr<f32, Private>) -> (i32, i32) {
  %zero = spirv.Constant 0 : i32
  %nine = spirv.Constant 9 : i32
  %variable = spirv.Variable : !spirv.ptr<f32, Function>
  %loaded = spirv.Load "Private" %p : f32
  %0 = spirv.IMul %x, %zero : i32
  return %nine, %0 : i32, i32
}

// CHECK-LABEL: @constant_first
// CHECK: %[[ONE:.*]] = spirv.Constant 1
// CHECK: spirv.IAddCarry %arg0, %[[ONE]]
// CHECK-NEXT: spirv.SMulExtended %arg0, %[[ONE]]
// CHECK-NEXT: spirv.CompositeConstruct %arg0,
!pair = !spirv.struct<(i32, i32)>
func.func @constant_first(%x: i32) -> (!pair, !pair, !pair) {
  %one = spirv.Constant 1 : i32
  %0 = spirv.IAddCarry %one, %x : !pair
  %1 = spirv.SMulExtended %one, %x : !pair
  %2 = spirv.UMulExtended %one, %x : !pair
  return %0, %1, %2 : !pair, !pair, !pair
}

// CHECK-LABEL: @poison
// CHECK-NEXT: %[[POISON:.*]] = ub.poison
// CHECK-NEXT: return %[[POISON]]
func.func @poison(%x: i32) -> i32 {
  %p = ub.poison : i32
  %0 = spirv.IAdd %x, %p : i32
  %1 = spirv.ISub %0, %x : i32
  %2 = spirv.IMul %x, %1 : i32
  %3 = spirv.BitwiseAnd %2, %x : i32
  %4 = spirv.BitwiseOr %x, %3 : i32
  %5 = spirv.BitwiseXor %4, %x : i32
  return %5 : i32
}

// The second insert is passed by, but not the third, which replaces the whole row.
// CHECK-LABEL: @inserts
// CHECK: %[[NEW:.*]] = spirv.CompositeExtract
// CHECK-NEXT: return %arg2, %[[NEW]]
!grid = !spirv.array<2 x vector<2xf32>>
func.func @inserts(%grid: !grid, %row: vector<2xf32>, %x: f32) -> (f32, f32) {
  %0 = spirv.CompositeInsert %x, %grid[0 : i32, 1 : i32] : f32 into !grid
  %1 = spirv.CompositeInsert %row, %0[1 : i32] : vector<2xf32> into !grid
  %2 = spirv.CompositeInsert %row, %1[0 : i32] : vector<2xf32> into !grid
  %old = spirv.CompositeExtract %1[0 : i32, 1 : i32] : !grid
  %new = spirv.CompositeExtract %2[0 : i32, 1 : i32] : !grid
  return %old, %new : f32, f32
}

// Two constants of `index` do not become one that a 32-bit target would refuse.
// CHECK-LABEL: @wide_index
// CHECK-NOT: 4294967296
// CHECK-COUNT-2: arith.muli
func.func @wide_index(%x: index) -> index {
  %n = arith.constant 65536 : index
  %0 = arith.muli %x, %n : index
  %1 = arith.muli %0, %n : index
  return %1 : index
}
