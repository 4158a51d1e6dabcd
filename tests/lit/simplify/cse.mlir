// mlir-opt is the judge of both passes.
// RUN: mlir-opt --allow-unregistered-dialect --cse %s | grep . > %t.expected
// RUN: spirule-opt --allow-unregistered-dialect --cse %s | grep . > %t.actual
// RUN: diff %t.expected %t.actual
// RUN: mlir-opt --allow-unregistered-dialect --reconcile-unrealized-casts %s | grep . > %t.expected
// RUN: spirule-opt --allow-unregistered-dialect --reconcile-unrealized-casts %s | grep . > %t.actual
// RUN: diff %t.expected %t.actual

func.func @expressions(%a: i32, %b: i32, %p: i1) -> (i32, i32, i32, i32, i32) {
  %unused = arith.xori %a, %b : i32
  %0 = arith.addi %a, %b : i32
  %1 = arith.addi %a, %b : i32
  %flagged = arith.addi %a, %b overflow<nsw> : i32
  %2 = arith.subi %0, %a : i32
  %3 = arith.subi %1, %a : i32
  %other = arith.subi %a, %1 : i32
  %x:2 = arith.mului_extended %2, %b : i32
  %y:2 = arith.mului_extended %3, %b : i32
  %4 = arith.ori %x#1, %a : i32
  %5 = arith.ori %y#1, %a : i32
  scf.if %p {
    %outer = arith.addi %a, %b : i32
    %inner = arith.muli %a, %b : i32
    "test.use"(%outer, %inner, %flagged) : (i32, i32, i32) -> ()
  }
  %after = arith.muli %a, %b : i32
  return %other, %y#0, %4, %5, %after : i32, i32, i32, i32, i32
}

func.func @blocks(%a: i32, %p: i1) -> i32 {
  %0 = arith.muli %a, %a : i32
  cf.cond_br %p, ^left, ^right
^left:
  %1 = arith.muli %a, %a : i32
  %2 = arith.addi %1, %0 : i32
  return %2 : i32
^right:
  %3 = arith.addi %0, %0 : i32
  return %3 : i32
}

func.func @casts(%a: index, %b: f32) -> (index, index, f32, i64) {
  %0 = builtin.unrealized_conversion_cast %a : index to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i16
  %2 = builtin.unrealized_conversion_cast %1 : i16 to index
  %3 = builtin.unrealized_conversion_cast %a, %b : index, f32 to i64
  %4:2 = builtin.unrealized_conversion_cast %3 : i64 to index, f32
  %kept = builtin.unrealized_conversion_cast %b : f32 to i64
  return %2, %4#0, %4#1, %kept : index, index, f32, i64
}
