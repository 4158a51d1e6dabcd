"""What only integers that are pairs of words need, and f64 constants on a target without f64."""

import random
from fractions import Fraction

from _floats import FORMATS, MODES
from _table import Table
from kit import Buffer, Case, divsi, kernel, module, signed, unsigned


def division_case():
    """Divisors of every length, and digits that are guessed too high."""
    chance = random.Random(3)
    halves = [0, 1, 0x7FFF, 0x8000, 0x8001, 0xFFFE, 0xFFFF]
    divisors = [chance.getrandbits(64) >> k | 1 << 63 - k for k in range(64)]
    divisors += [sum(chance.choice(halves) << 16 * k for k in range(n)) or 1
                 for n in (2, 2, 3, 4) for _ in range(60)]
    rows = []
    for b in divisors:
        whole = chance.getrandbits(64) // b * b
        rows += [(whole, b), (unsigned(whole - 1, 64), b), (2**64 - 1, b),
                 (sum(chance.choice(halves) << 16 * k for k in range(4)), b)]
    table = Table("division", (), {name: ("i64", [row[i] for row in rows])
                                   for i, name in enumerate("ab")})
    table.row("arith.divui %a, %b : i64", "i64", lambda a, b: a // b)
    table.row("arith.remui %a, %b : i64", "i64", lambda a, b: a % b)
    for n in (1 << 40, 1000003):
        table.define(f"c{n}", f"arith.constant {n} : i64")
        table.row(f"arith.divui %a, %c{n} : i64", "i64", lambda a, _, n=n: a // n)
        table.row(f"arith.remui %a, %c{n} : i64", "i64", lambda a, _, n=n: a % n)
        table.row(f"arith.divsi %a, %c{n} : i64", "i64", lambda a, _, n=n: divsi(signed(a, 64), n))
    return table.case()


def mixed_case():
    """Pairs from narrower integers, in vectors, as constants, and through control flow."""
    chance = random.Random(4)
    edges = [0, 1, -1, 2**31, 2**32 - 1, 2**32, -(2**32), 2**63 - 1, 2**40 + 5, 5]
    table = Table("mixed", (), {"a": ("i64", edges + [chance.getrandbits(64) for _ in range(22)])})
    for bits in (1, 8, 32):
        table.define(f"n{bits}", f"arith.trunci %a : i64 to i{bits}")
        table.define(f"s{bits}", f"arith.extsi %n{bits} : i{bits} to i64")
        table.row(f"%s{bits}", "i64", lambda a: signed(a, bits))
        table.row(f"arith.extui %n{bits} : i{bits} to i64", "i64", lambda a: unsigned(a, bits))
    for name, n in (("zero", 0), ("one", 1), ("less", -3), ("step", 2**62 + 1), ("top", 2**63 - 1)):
        table.define(name, f"arith.constant {n} : i64")
    table.row("arith.muli %s32, %s8 : i64", "i64", lambda a: signed(a, 32) * signed(a, 8))
    table.row("arith.muli %s32, %less : i64", "i64", lambda a: signed(a, 32) * -3)
    table.define("i", "arith.index_castui %n1 : i1 to index")
    table.define("v", "arith.constant dense<[-7, 1099511627776]> : vector<2xi64>")
    table.define("w", "vector.insert %a, %v[0] : i64 into vector<2xi64>")
    table.define("x", "vector.shuffle %v, %w [2, 1, 0] : vector<2xi64>, vector<2xi64>")
    table.row("vector.reduction <add>, %x : vector<3xi64> into i64", "i64", lambda a: a + 2**40 - 7)
    table.row("vector.extract %x[%i] : i64 from vector<3xi64>", "i64",
              lambda a: 2**40 if a % 2 else a)
    table.define("bytes", "vector.bitcast %w : vector<2xi64> to vector<16xi8>")
    table.row("vector.extract %bytes[5] : i8 from vector<16xi8>", "i8", lambda a: a >> 40)
    table.define("three", "vector.from_elements %a, %less, %a : vector<3xi64>")
    table.define("odd", "vector.bitcast %three : vector<3xi64> to vector<4xi48>")
    table.define("odd1", "vector.extract %odd[1] : i48 from vector<4xi48>")
    table.row("arith.extui %odd1 : i48 to i64", "i64",
              lambda a: unsigned(a, 64) >> 48 | unsigned(-3, 32) << 16)
    table.define("shorts", "vector.bitcast %odd : vector<4xi48> to vector<12xi16>")
    table.row("vector.extract %shorts[10] : i16 from vector<12xi16>", "i16", lambda a: a >> 32)
    table.define("t", "arith.constant dense<[8589934593, -2]> : tensor<2xi64>")
    table.row("tensor.extract %t[%i] : tensor<2xi64>", "i64", lambda a: -2 if a % 2 else 2**33 + 1)
    table.define("c", "complex.bitcast %a : i64 to complex<f32>")
    table.row("complex.bitcast %c : complex<f32> to i64", "i64", lambda a: a if a < 2**41 else None)
    table.define("loop:2", """scf.for %j = %zero to %top step %step iter_args(%p = %a, %q = %one)
        -> (i64, i64) : i64 {
      %sum = arith.addi %p, %j : i64
      scf.yield %q, %sum : i64, i64
    }""")
    table.row("%loop#0", "i64", lambda a: a)
    table.row("%loop#1", "i64", lambda _: 2**62 + 2)
    table.row("""scf.execute_region -> i64 {
      cf.switch %a : i64, [default: ^end(%a : i64), 5: ^end(%less : i64),
                           1099511627781: ^end(%step : i64)]
    ^end(%r: i64):
      scf.yield %r : i64
    }""", "i64", lambda a: {5: -3, 2**40 + 5: 2**62 + 1}.get(a, a))
    return table.case()


def double_constants_case():
    """Each is just past a tie of some format, where rounding twice would go wrong."""
    table = Table("double_constants", (), {"a": ("i32", [0])})
    numbers = [1e-5, -0.1, 1e300, -0.0, 1.5, 1 + 2.0**-24, -1 - 2.0**-11 - 2.0**-40,
               1 + 2.0**-4 + 2.0**-50]
    for k, x in enumerate(numbers):
        table.define(f"c{k}", f"arith.constant {FORMATS['f64'].encode(x):#x} : f64")
        for t in ("f32", "f16", "f8E5M2"):
            for mode in ["", *MODES]:
                code = FORMATS[t].encode(Fraction(x) or x, mode or "to_nearest_even")
                table.row(f"arith.truncf %c{k} {mode} : f64 to {t}", t, lambda _: code)
    table.define("v", "arith.constant dense<[0.1, 0.7]> : vector<2xf64>")
    table.define("w", "arith.truncf %v : vector<2xf64> to vector<2xf32>")
    table.row("vector.extract %w[1] : f32 from vector<2xf32>", "f32",
              lambda _: FORMATS["f32"].encode(0.7))
    return table.case()


def viewed_doubles_case():
    """Without Int64, an f64 is read and written in bytes that are held as words."""
    text = kernel("viewed_doubles", "%bytes: memref<32xi8>", """
      %t = gpu.thread_id x
      %c0 = arith.constant 0 : index
      %doubles = memref.view %bytes[%c0][] : memref<32xi8> to memref<4xf64>
      %x = memref.load %doubles[%t] : memref<4xf64>
      %y = arith.addf %x, %x : f64
      memref.store %y, %doubles[%t] : memref<4xf64>""", (4, 1, 1))
    x = [0.1, -3.5, 1e300, 7.0]
    return Case((1, 1, 1), [Buffer("f64", x, [2 * v for v in x])], "viewed_doubles",
                module([text], ["Float64"]))


CASES = [viewed_doubles_case(), division_case(), mixed_case(), double_constants_case()]
