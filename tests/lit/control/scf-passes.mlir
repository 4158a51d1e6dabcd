// The passes give MLIR's op sequences, with variables for results.
// RUN: spirule-opt %s --convert-scf-to-spirv | mlir-opt | FileCheck %s

// CHECK-LABEL: spirv.func @choose
// CHECK: %[[VAR:.*]] = spirv.Variable
// CHECK: spirv.BranchConditional %arg0
// CHECK: spirv.Store "Function" %[[VAR]], %arg1
// CHECK: spirv.Store "Function" %[[VAR]], %arg2
// CHECK: spirv.Load "Function" %[[VAR]]
func.func @choose(%c: i1, %a: f32, %b: f32) -> f32 {
  %r = scf.if %c -> f32 { scf.yield %a : f32 } else { scf.yield %b : f32 }
  return %r : f32
}

// The result is set before the loop, which may not run, and the last step stops at the bound.
// CHECK-LABEL: spirv.func @count
// CHECK: %[[VAR:.*]] = spirv.Variable
// CHECK-NEXT: spirv.Store "Function" %[[VAR]], %arg3
// CHECK-NEXT: spirv.mlir.loop
// CHECK: ^bb1(%[[I:.*]]: i32, %{{.*}}: f32):
// CHECK: %[[LEFT:.*]] = spirv.ISub %arg1, %[[I]]
// CHECK: %[[STEP:.*]] = spirv.GL.UMin %arg2, %[[LEFT]]
// CHECK: spirv.IAdd %[[I]], %[[STEP]]
func.func @count(%from: index, %to: index, %by: index, %x: f32) -> f32 {
  %r = scf.for %i = %from to %to step %by iter_args(%a = %x) -> f32 {
    %b = arith.addf %a, %a : f32
    scf.yield %b : f32
  }
  return %r : f32
}

// A selection cannot stand in a loop's header.
// CHECK-LABEL: spirv.func @repeat
// CHECK: ^bb1(%{{.*}}: i32):
// CHECK-NEXT: spirv.Branch ^bb2
// CHECK: spirv.mlir.selection
// CHECK: spirv.BranchConditional %arg0, ^bb3(%{{.*}} : i32), ^bb4
func.func @repeat(%c: i1, %n: i32) -> i32 {
  %r = scf.while (%a = %n) : (i32) -> i32 {
    scf.if %c {}
    scf.condition(%c) %a : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %r : i32
}

// CHECK-LABEL: spirv.func @left_for_mapping
// CHECK: scf.parallel
func.func @left_for_mapping(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {}
  return
}

// CHECK-LABEL: func.func @two_results
func.func @two_results(%x: f32) -> (f32, f32) { return %x, %x : f32, f32 }
