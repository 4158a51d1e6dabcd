// mlir-opt is the judge.
// RUN: mlir-opt --allow-unregistered-dialect --canonicalize %s | grep . > %t.expected
// RUN: spirule-opt --allow-unregistered-dialect --canonicalize %s | grep . > %t.actual
// RUN: diff %t.expected %t.actual

func.func @known_branch(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %true, ^join(%x : i32), ^other
^other:
  "test.use"() : () -> ()
  cf.br ^join(%y : i32)
^join(%r: i32):
  return %r : i32
}

func.func @known_switch(%x: i32, %y: i32) -> i32 {
  %two = arith.constant 2 : i32
  cf.switch %two : i32, [default: ^join(%x : i32), 1: ^join(%two : i32), 2: ^join(%y : i32)]
^join(%r: i32):
  return %r : i32
}

func.func @only_default(%x: i32) {
  cf.switch %x : i32, [default: ^end, 1: ^end]
^end:
  return
}

func.func @past_blocks(%x: i32, %p: i1) -> i32 {
  cf.switch %x : i32, [default: ^pass(%x : i32), 1: ^test, 5: ^pass(%x : i32), 7: ^work]
^test:
  cf.cond_br %p, ^pass(%x : i32), ^work
^work:
  %v = "test.make"() : () -> i32
  cf.br ^pass(%v : i32)
^pass(%a: i32):
  cf.br ^end(%a : i32)
^end(%r: i32):
  return %r : i32
}

func.func @one_block(%x: i32, %y: i32, %p: i1) -> i32 {
  cf.cond_br %p, ^end(%x : i32), ^end(%y : i32)
^end(%r: i32):
  return %r : i32
}

func.func @only_goes_round(%x: i32) {
  cf.br ^loop(%x : i32)
^loop(%a: i32):
  %b = arith.muli %a, %a : i32
  %p = "test.make"() : () -> i1
  cf.cond_br %p, ^loop(%b : i32), ^end
^end:
  return
}

func.func @known_regions(%x: i32) -> (i32, i32, i32) {
  %false = arith.constant false
  %c4 = arith.constant 4 : index
  %0 = scf.if %false -> i32 {
    scf.yield %x : i32
  } else {
    %v = "test.make"() : () -> i32
    scf.yield %v : i32
  }
  %1 = scf.index_switch %c4 -> i32
  case 4 {
    %v = "test.make"(%0) : (i32) -> i32
    scf.yield %v : i32
  }
  default {
    scf.yield %x : i32
  }
  %2 = scf.execute_region -> i32 {
    %v = "test.make"(%1) : (i32) -> i32
    scf.yield %v : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

func.func @short_loops(%x: i32, %n: index) -> (i32, i32, i32) {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %0 = scf.for %i = %c5 to %c2 step %c2 iter_args(%a = %x) -> i32 {
    %v = "test.make"(%a) : (i32) -> i32
    scf.yield %v : i32
  }
  %1 = scf.for %i = %n to %n step %c2 iter_args(%a = %0) -> i32 {
    %v = "test.make"(%a) : (i32) -> i32
    scf.yield %v : i32
  }
  %2 = scf.for %i = %c2 to %c5 step %c5 iter_args(%a = %1) -> i32 {
    %v = "test.make"(%a, %i) : (i32, index) -> i32
    scf.yield %v : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

func.func @fewer_results(%x: i32, %y: i32, %p: i1) -> (i32, i32) {
  %0:3 = scf.if %p -> (i32, i32, i32) {
    %v = "test.make"() : () -> i32
    scf.yield %x, %v, %v : i32, i32, i32
  } else {
    scf.yield %y, %x, %y : i32, i32, i32
  }
  return %0#0, %0#2 : i32, i32
}

func.func @on_not(%p: i1) {
  %true = arith.constant true
  %q = arith.xori %p, %true : i1
  scf.if %q {
  } else {
    "test.use"() : () -> ()
  }
  return
}

func.func @carrying_less(%x: i32, %y: i32, %n: index, %m: index) -> (i32, i32) {
  %0:3 = scf.for %i = %n to %m step %n iter_args(%a = %x, %b = %y, %c = %x) -> (i32, i32, i32) {
    %v = "test.make"(%a, %b) : (i32, i32) -> i32
    scf.yield %a, %v, %v : i32, i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

func.func @while_with_less(%x: i32, %y: i32) -> (i32, i32) {
  %0:3 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32, i32) {
    %v:2 = "test.make"(%a, %b) : (i32, i32) -> (i32, i1)
    scf.condition(%v#1) %v#0, %x, %a : i32, i32, i32
  } do {
  ^bb0(%c: i32, %d: i32, %e: i32):
    %v = "test.make"(%c, %d) : (i32, i32) -> i32
    scf.yield %v, %y : i32, i32
  }
  return %0#0, %0#1 : i32, i32
}

func.func @no_effect(%x: i32, %n: index, %p: i1) {
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i32 {
    scf.yield %x : i32
  }
  scf.if %p {
    %v = arith.muli %0, %x : i32
  }
  return
}
