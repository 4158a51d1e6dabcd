"""Ordered atomics in loops whose rounds differ: lavapipe 22 takes each for a barrier."""

from functools import reduce
from operator import xor

from kit import Buffer, Case, given, kernel, module, result

N = 43  # The last subgroup is not full.
ROW = f"memref<{N}xi32>"
SHARED = f"memref<{N}xi32, #gpu.address_space<workgroup>>"
rounds = [i * 7 % 23 if i >= 8 else 0 for i in range(N)]
sums = [n * (n - 1) // 2 for n in rounds]
# Each invocation has a counter of its own, so the tickets are known.
LOOP = f"""%i = gpu.thread_id x
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %n = memref.load %rounds[%i] : {ROW}
  %sum = scf.for %j = %k0 to %n step %k1 iter_args(%s = %k0) -> i32 : i32 {{
    %ticket = memref.atomic_rmw addi %k1, %counters[%i] : (i32, {ROW}) -> i32
    %more = arith.addi %s, %ticket : i32
    scf.yield %more : i32
  }}
"""
STORE = f"memref.store %sum, %out[%i] : {ROW}"
MIRROR = f"""%last = arith.constant {N - 1} : index
  %far = arith.subi %last, %i : index
  %tile = memref.alloc() : {SHARED}
  memref.store %sum, %tile[%i] : {SHARED}
  gpu.barrier
  %other = memref.load %tile[%far] : {SHARED}
  memref.store %other, %out[%i] : {ROW}"""
REDUCE = f"""%total = gpu.all_reduce add %sum {{}} : (i32) -> i32
  memref.store %total, %out[%i] : {ROW}"""
ASSERT = f"""%fits = arith.cmpi sge, %sum, %k0 : i32
  cf.assert %fits, "negative"
  {STORE}"""
LATER = f"""gpu.barrier
  %back = scf.for %j = %k0 to %n step %k1 iter_args(%s = %sum) -> i32 : i32 {{
    %mixed = arith.xori %s, %j : i32
    scf.yield %mixed : i32
  }}
  memref.store %back, %out[%i] : {ROW}"""
ENDINGS = {"store": (STORE, sums), "barrier": (MIRROR, sums[::-1]), "assert": (ASSERT, sums),
           "reduce": (REDUCE, [sum(sums)] * N),
           "loop": (LATER, [reduce(xor, range(n), s) for n, s in zip(rounds, sums)])}
ARGUMENTS = f"%rounds: {ROW}, %counters: {ROW}, %out: {ROW}"
SOURCE = module(kernel(f"then_{name}", ARGUMENTS, LOOP + text, (N, 1, 1))
                for name, (text, _) in ENDINGS.items())
CASES = [Case((1, 1, 1), [given("i32", rounds), Buffer("i32", [0] * N, rounds), result("i32", out)],
              f"then_{name}", SOURCE) for name, (_, out) in ENDINGS.items()]
