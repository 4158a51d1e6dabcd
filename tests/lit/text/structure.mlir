// Values, blocks, regions and unknown ops are read and printed exactly as mlir-opt does.
// RUN: mlir-opt %s --allow-unregistered-dialect | grep . > %t.custom
// RUN: mlir-opt %s --allow-unregistered-dialect --mlir-print-op-generic | grep . > %t.generic
// RUN: spirule-opt %s --allow-unregistered-dialect | grep . | diff - %t.custom
// RUN: spirule-opt %t.generic --allow-unregistered-dialect | grep . | diff - %t.custom
// RUN: spirule-opt %s --allow-unregistered-dialect --mlir-print-op-generic | grep . | diff - %t.generic

func.func private @declared(i32 {acme.in}, f32) -> (i32 {acme.out = 1})

// A use may come before its definition in the text, and a block may be unreachable.
func.func @blocks(%flag: i1, %n: i32) -> i32 attributes {acme.note = "kept"} {
  cf.br ^define
^use(%x: i32):
  %sum = arith.addi %later, %pair#1 overflow<nsw> {acme.kept} : i32
  cf.switch %x : i32, [default: ^exit(%sum : i32), 1: ^use(%x : i32), 2: ^exit(%n : i32)]
^define:
  %later = arith.constant 4 : i32
  %pair:2 = "acme.two"() : () -> (f32, i32)
  cf.cond_br %flag, ^use(%n : i32), ^exit(%later : i32)
^exit(%result: i32):
  return %result : i32
^never:
  cf.br ^use(%sum : i32)
}

// Sibling regions reuse names, and names that look alike stay apart.
func.func @names(%0: i1, %00: i32, %a-b.c$: i32, %a_long_name_one: i32, %a_long_name_two: f32) {
  %4000000000, %r:2 = "acme.three"(%00, %a-b.c$) : (i32, i32) -> (i8, i16, i32)
  %1 = scf.if %0 -> i32 {
    %same = arith.constant 1 : i32
    scf.yield %same : i32
  } else {
    %same = arith.muli %r#1, %a_long_name_one : i32
    scf.yield %same : i32
  }
  %same = arith.constant 1 : i32
  %again = arith.constant 1 : i32
  %cast = builtin.unrealized_conversion_cast %4000000000, %r#0 : i8, i16 to i64
  func.call @labelled(%1) : (i32) -> ()
  return
}

func.func @labelled(i32) {
^entry(%x: i32):
  "acme.regions"() <{size = 4 : i64}> ({}, {^bb0:}, {
  ^first(%y: i32):
    "acme.jump"(%x)[^second] : (i32) -> ()
  ^second:
    "acme.end"(%y) : (i32) -> ()
  }) {note} : () -> ()
  "acme.graph"() ({
    %a = "acme.node"(%b) : (i32) -> i32
    %b = "acme.node"(%a) : (i32) -> i32
  }) : () -> ()
  "acme.unknown_terminator"() : () -> ()
}

%outside = "acme.global"() : () -> i32
module @"inner module" attributes {acme.level = 2} {
  %outside_too = unrealized_conversion_cast to i32
  func.func nested @blocks() {
    return
  }
  module {}
}
"acme.user"(%outside) : (i32) -> ()
