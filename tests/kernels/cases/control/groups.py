"""Ids, shuffles and reductions, on a device with subgroups of 8."""

import math
import operator
from functools import reduce

from _rows import Rows
from kit import INF, NAN, Case, Inputs, kernel, module, result, signed, unsigned

SIZE = 8
words = Inputs(5).words(24, 32)
floats = [NAN, 1, -2, 0.5, 4, -INF, 2, 1] + [NAN] * 8 + [3, -0.0, 0.0, 2, 0.25, 8, 1, INF]
powers = [(-1) ** n * 2.0 ** (n % 3 - 1) for n in range(24)]
GROUP = ["GroupNonUniform", "GroupNonUniformArithmetic", "GroupNonUniformShuffle"]


def subgroup(values, i):
    return values[i - i % SIZE:][:SIZE]


def last(values, parity):
    return [n for n in values if n % 2 == parity][-1]


def integer_kinds(bits):
    def by(pick, view):
        return lambda a, b: pick(a, b, key=lambda n: view(n, bits))

    return {
        "add": operator.add, "mul": operator.mul, "and": operator.and_, "or": operator.or_,
        "xor": operator.xor, "minui": by(min, unsigned), "maxui": by(max, unsigned),
        "minsi": by(min, signed), "maxsi": by(max, signed),
    }


def extreme(pick, spreads):
    def combine(a, b):
        numbers = [n for n in (a, b) if not math.isnan(n)]
        return NAN if len(numbers) < (2 if spreads else 1) else pick(numbers)

    return combine


FLOAT_KINDS = {
    "add": (operator.add, powers), "mul": (operator.mul, powers),
    "minnumf": (extreme(min, False), floats), "maxnumf": (extreme(max, False), floats),
    "minimumf": (extreme(min, True), floats), "maximumf": (extreme(max, True), floats),
}


def reduction(rows, name, op, combine, members, dtype="i32", inputs=None, narrow=None):
    """`members` picks the values that an invocation's result combines."""
    body, finish = f"%y = {op.format('%x')} : ({dtype}) -> {dtype}", lambda n: n
    if narrow:
        body = f"""%n = arith.trunci %x : i32 to i{narrow}
          %r = {op.format('%n')} : (i{narrow}) -> i{narrow}
          %y = arith.extsi %r : i{narrow} to i32"""
        finish = lambda n: signed(n, narrow)  # noqa: E731
    rows.add(name, body, whole=lambda xs, i: finish(reduce(combine, members(xs, i))),
             dtype=dtype, inputs=inputs)


def shuffles(rows):
    sources = {"xor": lambda lane: lane ^ 3, "idx": lambda lane: 3,
               "up": lambda lane: lane - 3, "down": lambda lane: lane + 3}
    for mode, source in sources.items():
        for width in (4, 8):
            def shuffled(xs, i, source=source, width=width):
                lane = i % SIZE
                valid = lane < width and 0 <= source(lane) < width
                return subgroup(xs, i)[source(lane)] if valid else 7

            rows.add(f"shuffle_{mode}_{width}", f"""%v = vector.broadcast %x : i32 to vector<6xi32>
              %r, %valid = gpu.shuffle {mode} %v, %k3, %k{width} : vector<6xi32>
              %e = vector.extract %r[5] : i32 from vector<6xi32>
              %y = arith.select %valid, %e, %k7 : i32""", whole=shuffled)


def clusters(rows, kinds):
    for kind in kinds:
        for stride in (1, 2):
            def members(xs, i, stride=stride):
                first = i - i % (4 * stride) + i % stride
                return xs[first:first + 4 * stride:stride]

            reduction(rows, f"cluster_{kind}_{stride}",
                      f"gpu.subgroup_reduce {kind} {{}} cluster(size = 4, stride = {stride})",
                      integer_kinds(32)[kind], members)


full = Rows(words, capabilities=GROUP + ["GroupNonUniformShuffleRelative", "GroupNonUniformBallot"])
shuffles(full)
clusters(full, ["add", "maxsi"])
for kind, combine in integer_kinds(32).items():
    reduction(full, f"subgroup_{kind}", f"gpu.subgroup_reduce {kind} {{}}", combine, subgroup)
for bits, kinds in ((8, ["minsi", "maxui", "mul"]), (1, ["add", "minsi"])):
    for kind in kinds:
        reduction(full, f"subgroup_{kind}_i{bits}", f"gpu.subgroup_reduce {kind} {{}} uniform",
                  integer_kinds(bits)[kind], subgroup, narrow=bits)
for kind, (combine, inputs) in FLOAT_KINDS.items():
    reduction(full, f"subgroup_{kind}_f32", f"gpu.subgroup_reduce {kind} {{}}", combine, subgroup,
              "f32", inputs)
full.add("subgroup_of_halves", """%h = arith.truncf %x : f32 to f16
  %v = vector.broadcast %h : f16 to vector<5xf16>
  %r = gpu.subgroup_reduce add %v : (vector<5xf16>) -> vector<5xf16>
  %e = vector.extract %r[4] : f16 from vector<5xf16>
  %y = arith.extf %e : f16 to f32""", whole=lambda xs, i: sum(subgroup(xs, i)), dtype="f32",
         inputs=powers)
full.add("rotate", """%r, %valid = gpu.rotate %x, 3, 4 : i32
  %y = arith.select %valid, %r, %k7 : i32""",
         whole=lambda xs, i: subgroup(xs, i)[(i + 3) % 4] if i % SIZE < 4 else 7)
full.add("broadcasts", """%a = gpu.subgroup_broadcast %x, first_active_lane : i32
  %b = gpu.subgroup_broadcast %x, specific_lane %k5 : i32
  %s = gpu.subgroup_id : index
  %lane = arith.index_cast %s : index to i32
  %c = gpu.subgroup_broadcast %x, specific_lane %lane : i32
  %ab = arith.addi %a, %b : i32
  %y = arith.xori %ab, %c : i32""",
         whole=lambda xs, i: subgroup(xs, i)[0] + subgroup(xs, i)[5] ^ subgroup(xs, i)[i // SIZE])

longs = Inputs(6).words(16, 64) + [2**40 + n for n in Inputs(7).words(8, 32)]
for kind, combine in integer_kinds(64).items():
    reduction(full, f"subgroup_{kind}_i64", f"gpu.subgroup_reduce {kind} {{}}", combine, subgroup,
              "i64", longs)
full.add("shuffle_i64", "%y, %valid = gpu.shuffle xor %x, %k3, %k8 : i64",
         whole=lambda xs, i: xs[i ^ 3], dtype="i64", inputs=longs)

plain = Rows(words, capabilities=GROUP)
shuffles(plain)

# The workgroup has two dimensions, and its size is no power of two.
whole = Rows(words, size=(6, 4, 1))
for kind, combine in integer_kinds(32).items():
    reduction(whole, f"all_{kind}", f"gpu.all_reduce {kind} {{}} uniform {{{{}}}}", combine,
              lambda xs, i: xs)
reduction(whole, "all_minsi_i8", "gpu.all_reduce minsi {} uniform {{}}", integer_kinds(8)["minsi"],
          lambda xs, i: xs, narrow=8)
for kind, (combine, inputs) in FLOAT_KINDS.items():
    reduction(whole, f"all_{kind}_f32", f"gpu.all_reduce {kind} {{}} {{{{}}}}", combine,
              lambda xs, i: xs, "f32", inputs)
whole.add("all_by_region_in_loop", """%y = scf.for %j = %c0 to %c2 step %c1
      iter_args(%v = %x) -> i32 {
    %last_odd = gpu.all_reduce %v uniform {
    ^bb0(%a: i32, %b: i32):
      %odd = arith.trunci %b : i32 to i1
      cf.cond_br %odd, ^right, ^left
    ^right:
      gpu.yield %b : i32
    ^left:
      gpu.yield %a : i32
    } : (i32) -> i32
    %next = arith.addi %last_odd, %x : i32
    scf.yield %next : i32
  }""",
          whole=lambda xs, i: xs[i] + last(xs, parity=1) + last(xs, parity=0))


def ids_case():
    """Each invocation writes all its ids and sizes."""
    size, groups = (8, 2, 2), (2, 3, 2)
    ops = [f"{op} {axis}" for op in ("thread_id", "block_id", "global_id", "block_dim", "grid_dim")
           for axis in "xyz"]
    ops += ["lane_id", "subgroup_id : index", "num_subgroups : index", "subgroup_size : index"]
    table = f"memref<4x6x16x{len(ops)}xi32>"
    body = "".join(f"%v{n} = gpu.{op}\n" for n, op in enumerate(ops)) + "".join(
        f"""%w{n} = arith.index_cast %v{n} : index to i32
          %c{n} = arith.constant {n} : index
          memref.store %w{n}, %out[%v8, %v7, %v6, %c{n}] : {table}
        """ for n in range(len(ops)))
    wanted = []
    for place in ((x, y, z) for z in range(4) for y in range(6) for x in range(16)):
        local = [p % s for p, s in zip(place, size)]
        wanted += [*local, *(p // s for p, s in zip(place, size)), *place, *size, *groups]
        wanted += [local[0], local[1] + 2 * local[2], 4, SIZE]
    source = module([kernel("ids", f"%out: {table}", body, size)], ["GroupNonUniform"])
    return Case(groups, [result("i32", wanted)], entry="ids", source=source)


CASES = full.cases() + plain.cases("without relative shuffles") + whole.cases() + [ids_case()]
