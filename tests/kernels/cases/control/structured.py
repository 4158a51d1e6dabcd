"""Every op of scf, func and cf that can stand in a kernel."""

from _rows import Rows
from kit import signed

TOP = 2**31 - 1
rows = Rows([0, 1, 2, 3, 5, 7, 8, 13, -1, -6, 100, 127, 128, 200, 255, 300])


def count_rounds(name, setup, header, each):
    rows.add(name, f"""{setup}
      %y = scf.for {header.replace("CARRY", "iter_args(%n = %k5) -> i32")} {{
        %m = arith.addi %n, %k1 : i32
        scf.yield %m : i32
      }}""", lambda x: 5 + len(each(x)))


count_rounds("for_signed", "", "%j = %k2 to %x step %k3 CARRY : i32", lambda x: range(2, x, 3))
count_rounds(
    "for_near_top",
    f"%top = arith.constant {TOP} : i32\n%n0 = arith.andi %x, %k7 : i32\n"
    "%from = arith.subi %top, %n0 : i32",
    "%j = %from to %top step %k4 CARRY : i32", lambda x: range(0, x & 7, 4))
count_rounds(
    "for_unsigned",
    "%top = arith.constant -2 : i32\n%by = arith.constant 0x60000000 : i32",
    "unsigned %j = %x to %top step %by CARRY : i32",
    lambda x: range(x % 2**32, 2**32 - 2, 0x60000000))
BYTES = "%b = arith.trunci %x : i32 to i8\n%by = arith.constant 100 : i8\n"
count_rounds("for_unsigned_i8", BYTES + "%from = arith.constant 3 : i8",
             "unsigned %j = %from to %b step %by CARRY : i8", lambda x: range(3, x % 256, 100))
rows.add("for_i8", BYTES + """%top = arith.constant 127 : i8
  %y = scf.for %j = %b to %top step %by iter_args(%sum = %k0) -> i32 : i8 {
    %w = arith.extsi %j : i8 to i32
    %next = arith.addi %sum, %w : i32
    scf.yield %next : i32
  }""", lambda x: sum(range(signed(x, 8), 127, 100)))
rows.add("for_swaps_packs", """%n = arith.index_cast %x : i32 to index
  %ones = arith.constant dense<1> : vector<2x3xi32>
  %xs = vector.broadcast %x : i32 to vector<2x3xi32>
  %r:2 = scf.for %j = %c0 to %n step %c1 iter_args(%a = %ones, %b = %xs)
      -> (vector<2x3xi32>, vector<2x3xi32>) {
    %sum = arith.addi %a, %ones : vector<2x3xi32>
    %other = arith.addi %b, %ones : vector<2x3xi32>
    scf.yield %other, %sum : vector<2x3xi32>, vector<2x3xi32>
  }
  %y = vector.extract %r#0[1, 2] : i32 from vector<2x3xi32>""",
         lambda x: (x if x > 0 and x % 2 else 1) + max(x, 0))

rows.function("""func.func private @halved(%x: i32) -> i32 {
    %limit = arith.constant 1000 : i32
    %small = arith.cmpi slt, %x, %limit : i32
    cf.cond_br %small, ^expected, ^never
  ^never:
    ub.unreachable
  ^expected:
    %one = arith.constant 1 : i32
    %half = arith.shrsi %x, %one : i32
    return %half : i32
  }""")
rows.add("passes_unreachable", "%y = func.call @halved(%x) : (i32) -> i32", lambda x: x >> 1)

VIEW = "memref<1xi32, strided<[1], offset: ?>>"
rows.add("carries_views", f"""%odd = arith.trunci %x : i32 to i1
  %first = memref.subview %in[%i] [1] [1] : ROW to {VIEW}
  %looped = scf.for %j = %c0 to %i step %c1 iter_args(%v = %first) -> {VIEW} {{
    %next = memref.subview %in[%j] [1] [1] : ROW to {VIEW}
    scf.yield %next : {VIEW}
  }}
  %view = scf.if %odd -> {VIEW} {{ scf.yield %first : {VIEW} }}
          else {{ scf.yield %looped : {VIEW} }}
  %y = memref.load %view[%c0] : {VIEW}""",
         whole=lambda xs, i: xs[i] if xs[i] % 2 else xs[max(i - 1, 0)])
rows.add("view_leaves_loop", f"""%y = scf.execute_region -> i32 {{
    cf.br ^head(%c0 : index)
  ^head(%j: index):
    %more = arith.cmpi ult, %j, %c8 : index
    cf.cond_br %more, ^look, ^none
  ^look:
    %view = memref.subview %in[%j] [1] [1] : ROW to {VIEW}
    %next = arith.addi %j, %c1 : index
    %hit = arith.cmpi eq, %next, %i : index
    cf.cond_br %hit, ^found, ^head(%next : index)
  ^found:
    %v = memref.load %view[%c0] : {VIEW}
    scf.yield %v : i32
  ^none:
    %true = arith.constant true
    cf.assert %true, "holds"
    scf.yield %k4 : i32
  }}""",
         whole=lambda xs, i: xs[i - 1] if 1 <= i <= 8 else 4)


PAIR, SECOND = "memref<2xi32>", "memref<1xi32, strided<[1], offset: 1>>"
TWO_BUFFERS = f"""%a = memref.alloca() : {PAIR}
  %b = memref.alloca() : {PAIR}
  memref.store %x, %a[%c1] : {PAIR}
  memref.store %k5, %b[%c1] : {PAIR}
  %odd = arith.trunci %x : i32 to i1
"""
rows.add("double_buffering", TWO_BUFFERS + f"""%r:2 = scf.for %j = %c0 to %i step %c1
      iter_args(%from = %a, %to = %b) -> ({PAIR}, {PAIR}) {{
    %view = memref.subview %from[1] [1] [1] : {PAIR} to {SECOND}
    %v = memref.load %view[%c0] : {SECOND}
    %w = arith.addi %v, %k3 : i32
    memref.copy %from, %to : {PAIR} to {PAIR}
    memref.store %w, %to[%c1] : {PAIR}
    scf.yield %to, %from : {PAIR}, {PAIR}
  }}
  %y = memref.load %r#0[%c1] : {PAIR}""", whole=lambda xs, i: xs[i] + 3 * i)
rows.add("buffers_through_branches", TWO_BUFFERS + f"""%big = arith.cmpi sgt, %x, %k7 : i32
  %selected = arith.select %odd, %a, %b : {PAIR}
  cf.br ^head(%selected, %big : {PAIR}, i1)
^head(%m: {PAIR}, %again: i1):
  %no = arith.constant false
  cf.cond_br %again, ^head(%a, %no : {PAIR}, i1), ^done
^done:
  %y = memref.load %m[%c1] : {PAIR}""", lambda x: x if x % 2 or x > 7 else 5)

rows.add("while_with_nested_test", """%r:2 = scf.while (%a = %x, %n = %k0)
      : (i32, i32) -> (i32, i32) {
    %positive = arith.cmpi sgt, %a, %k0 : i32
    %go = scf.if %positive -> i1 {
      %big = arith.cmpi sgt, %a, %k2 : i32
      scf.yield %big : i1
    } else {
      scf.yield %positive : i1
    }
    scf.condition(%go) %n, %a : i32, i32
  } do {
  ^bb0(%n: i32, %a: i32):
    %half = arith.shrui %a, %k1 : i32
    %m = arith.addi %n, %k1 : i32
    scf.yield %half, %m : i32, i32
  }
  %y = arith.addi %r#0, %k0 : i32""", lambda x: sum(x >> n > 2 for n in range(31)))
rows.add("while_gives_what_it_loaded", """%r:2 = scf.while (%j = %c0) : (index) -> (index, i32) {
    %v = memref.load %in[%j] : ROW
    %go = arith.cmpi slt, %v, %x : i32
    scf.condition(%go) %j, %v : index, i32
  } do {
  ^bb0(%j: index, %v: i32):
    %next = arith.addi %j, %c1 : index
    scf.yield %next : index
  }
  %y = arith.addi %r#1, %k0 : i32""", lambda x: max(x, 0))
rows.add("known_ifs", """%yes = arith.constant true
  %no = arith.constant false
  scf.if %no { memref.store %k1, %in[%i] : ROW }
  %y = scf.if %yes -> i32 { scf.yield %x : i32 } else { scf.yield %k1 : i32 }""", lambda x: x)
rows.add("switches", """%n = arith.index_cast %x : i32 to index
  %a = scf.index_switch %n -> i32 default { scf.yield %k1 : i32 }
  %y = scf.index_switch %n -> i32
  case -6 { scf.yield %k6 : i32 }
  case 300 { scf.yield %k3 : i32 }
  default { scf.yield %a : i32 }""", lambda x: {-6: 6, 300: 3}.get(x, 1))
rows.add("narrow_switches", """%b = arith.trunci %x : i32 to i8
  %odd = arith.trunci %x : i32 to i1
  %y = scf.execute_region -> i32 {
    cf.switch %b : i8, [default: ^parity, 255: ^done(%k7 : i32), 44: ^done(%k8 : i32)]
  ^parity:
    cf.switch %odd : i1, [default: ^done(%k2 : i32), 1: ^done(%k3 : i32)]
  ^done(%r: i32):
    scf.yield %r : i32
  }""", lambda x: {255: 7, 44: 8}.get(x % 256, 2 + x % 2))
rows.add("parallel", """%r:2 = scf.parallel (%a, %b) = (%c0, %c1) to (%i, %c6) step (%c1, %c2)
      init (%x, %k1) -> (i32, i32) {
    %p = arith.muli %a, %b : index
    %q = arith.index_cast %p : index to i32
    scf.reduce(%q, %q : i32, i32) {
    ^bb0(%l: i32, %m: i32):
      %s = arith.addi %l, %m : i32
      scf.reduce.return %s : i32
    }, {
    ^bb0(%l: i32, %m: i32):
      %s = arith.maxsi %l, %m : i32
      scf.reduce.return %s : i32
    }
  }
  %y = arith.subi %r#0, %r#1 : i32""",
         whole=lambda xs, i: xs[i] + 9 * sum(range(i)) - max(1, 5 * (i - 1)))
rows.add("forall", """%cell = memref.alloca() : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  scf.forall (%a, %b) = (1, %c2) to (%i, 7) step (2, %c3) {
    %p = arith.muli %a, %b : index
    %q = arith.index_cast %p : index to i32
    %old = memref.load %cell[] : memref<i32>
    %new = arith.addi %old, %q : i32
    memref.store %new, %cell[] : memref<i32>
  }
  %y = memref.load %cell[] : memref<i32>""", whole=lambda xs, i: xs[i] + 7 * sum(range(1, i, 2)))

rows.function("""func.func private @nothing() attributes {no_inline} { return }
func.func @spread(%x: i32, %b: i8) -> (vector<8xi32>, i8) {
  %v = vector.broadcast %x : i32 to vector<8xi32>
  %twice = arith.addi %b, %b : i8
  return %v, %twice : vector<8xi32>, i8
}
func.func private @element(%m: memref<16xi32>, %i: index) -> i32 {
  %c8 = arith.constant 8 : index
  %low = arith.cmpi ult, %i, %c8 : index
  cf.cond_br %low, ^load, ^size
^load:
  %v = memref.load %m[%i] : memref<16xi32>
  return %v : i32
^size:
  %s = func.call @outer_size() : () -> i32
  return %s : i32
}
func.func private @same(%m: memref<16xi32>) -> memref<16xi32> { return %m : memref<16xi32> }
func.func private @outer_size() -> i32 {
  %s = func.call @size() : () -> i32
  return %s : i32
}
func.func private @size() -> i32 {
  %n = gpu.block_dim x
  %s = arith.index_cast %n : index to i32
  return %s : i32
}
func.func private @unused(%x: f64) -> f64 {
  %r = func.call @unused(%x) : (f64) -> f64
  return %r : f64
}""")
rows.add("calls", """func.call @nothing() : () -> ()
  %b = arith.trunci %x : i32 to i8
  %r:2 = func.call @spread(%x, %b) : (i32, i8) -> (vector<8xi32>, i8)
  %lane = vector.extract %r#0[6] : i32 from vector<8xi32>
  %w = arith.extsi %r#1 : i8 to i32
  %y = arith.addi %lane, %w : i32""", lambda x: x + signed(2 * x, 8))
rows.add("inlined_calls", """%m = func.call @same(%in) : (ROW) -> ROW
  %a = func.call @element(%m, %i) : (ROW, index) -> i32
  %b = func.call @element(%m, %c3) : (ROW, index) -> i32
  %y = arith.addi %a, %b : i32""", whole=lambda xs, i: (xs[i] if i < 8 else 16) + xs[3])

SHARED = "memref<16xi32, #gpu.address_space<workgroup>>"
rows.add("barrier_after_branches", f"""%shared = memref.alloc() : {SHARED}
  %odd = arith.trunci %x : i32 to i1
  %big = arith.cmpi sgt, %x, %k7 : i32
  cf.cond_br %odd, ^odd, ^store(%x : i32)
^odd:
  cf.cond_br %big, ^store(%k1 : i32), ^small
^small:
  cf.br ^store(%k2 : i32)
^store(%v: i32):
  memref.store %v, %shared[%i] : {SHARED}
  gpu.barrier
  %other = arith.xori %i, %c8 : index
  %y = memref.load %shared[%other] : {SHARED}""",
         whole=lambda xs, i: xs[i ^ 8] if xs[i ^ 8] % 2 == 0 else 1 if xs[i ^ 8] > 7 else 2)

CASES = rows.cases()
