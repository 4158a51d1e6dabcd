"""Every float op of arith, bit for bit, in native and emulated formats."""

import math
import operator
import random
from fractions import Fraction

from _floats import FORMATS, MODES, may_flush, negative
from _table import ALL_TYPES, Table, width
from kit import signed

SMALL = [name for name in FORMATS if width(name) <= 8]
RELATIONS = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}


def label(stem, capabilities):
    return "_".join([stem, *(["all"] if capabilities == ALL_TYPES else capabilities or ["bare"])])


def exactly(function):
    """The exact result. Python's floats settle zeros, infinities and NaNs."""

    def reference(x, y):
        if function is operator.truediv and y == 0:
            return None  # Vulkan leaves it open.
        if isinstance(x, Fraction) and isinstance(y, Fraction):
            return function(x, y) or 0.0
        return function(float(x), float(y))

    return reference


def extreme(pick, keeps_nan):
    def reference(x, y):
        if x != x or y != y:
            return math.nan if keeps_nan else y if x != x else x
        if x == y == 0 and not keeps_nan:
            return None
        return pick(x, y, key=lambda v: (v, not negative(v)))

    return reference


def remainder(x, y):
    if y == 0 or y != y or not math.isfinite(x):
        return math.nan
    if x == 0 or math.isinf(y):
        return x
    return x - math.trunc(x / y) * y or math.copysign(0.0, x)


OPS = {
    "addf": exactly(operator.add),
    "subf": exactly(operator.sub),
    "mulf": exactly(operator.mul),
    "divf": exactly(operator.truediv),
    "remf": remainder,
    "minimumf": extreme(min, True),
    "maximumf": extreme(max, True),
    "minnumf": extreme(min, False),
    "maxnumf": extreme(max, False),
}


def on_numbers(function, source, target=None, mode="to_nearest_even"):
    """A reference on bits, from one on numbers. Without a `target`, it gives an integer."""

    def reference(*codes):
        numbers = [FORMATS[source].decode(code) for code in codes]
        if any(may_flush(x, source) for x in numbers):
            return None
        found = function(*numbers)
        if found is None or target is None:
            return found
        exact = Fraction(found) if found and math.isfinite(found) else found
        return None if may_flush(exact, target) else FORMATS[target].encode(found, mode)

    return reference


def arithmetic_case(t, capabilities=(), lanes=0):
    form, chance = FORMATS[t], random.Random(t)
    pairs = [(a, b) for a in form.edges() for b in form.edges()[:2] + form.edges()[2::3]]
    for _ in range(60):
        a = chance.getrandbits(width(t))
        pairs.append((a, a ^ chance.getrandbits(form.fraction + 2) ^ chance.choice([0, form.sign])))
        pairs.append((a, chance.getrandbits(width(t))))
    operands = {name: (t, [pair[i] for pair in pairs]) for i, name in enumerate("ab")}
    table = Table(label(t, capabilities), capabilities, operands, lanes)
    for op, function in OPS.items():
        table.row(f"arith.{op} %a, %b : <{t}>", t, on_numbers(finite(function), t, t))
    table.row(f"arith.negf %a : <{t}>", t, on_numbers(lambda x, _: -x, t, t))
    table.row(f"math.absf %a : <{t}>", t, on_numbers(lambda x, _: abs(x), t, t))
    tests = {"ord": lambda x, y: x == x and y == y, "uno": lambda x, y: x != x or y != y}
    tests |= {"true": lambda *_: True, "false": lambda *_: False}
    for name, holds in RELATIONS.items():
        tests[f"o{name}"] = lambda x, y, holds=holds: x == x and y == y and holds(x, y)
        tests[f"u{name}"] = lambda x, y, holds=holds: x != x or y != y or holds(x, y)
    for predicate, test in tests.items():
        table.row(f"arith.cmpf {predicate}, %a, %b : <{t}>", "i1", on_numbers(test, t))
    table.define("less", f"arith.cmpf olt, %a, %b : <{t}>")
    chosen = on_numbers(lambda x, y: x if x < y else y, t, t)
    table.row(f"arith.select %less, %a, %b : {'<i1>, ' * bool(lanes)}<{t}>", t, chosen)
    for op, pick in (("minimumf", min), ("maximumf", max), ("minnumf", min), ("maxnumf", max)):
        plain = on_numbers(lambda x, y: pick(x, y) if x == x and y == y and x != y else None, t, t)
        for flags in ("nnan", "nnan, nsz"):
            table.row(f"arith.{op} %a, %b fastmath<{flags}> : <{t}>", t, plain)
    table.define("half", f"arith.constant {'dense<0.5>' if lanes else 0.5} : <{t}>")
    halved = on_numbers(lambda x, _: x / 2, t, t)
    table.row(f"arith.mulf %a, %half fastmath<contract> : <{t}>", t, halved)
    for number in (0.0, -0.0, 2.0):
        name = f"bound{form.encode(number)}"
        table.define(name, f"arith.constant {f'dense<{number}>' if lanes else number} : <{t}>")
        bound = Fraction(number) or number
        for op in ("minimumf", "maximumf", "remf"):
            with_bound = on_numbers(lambda x, _: OPS[op](x, bound), t, t)
            table.row(f"arith.{op} %a, %{name} : <{t}>", t, with_bound)
    return table.case()


def finite(function):
    """Keeps a result within the range of Python's floats."""

    def reference(x, y):
        found = function(x, y)
        huge = isinstance(found, Fraction) and abs(found) >= 2**1024 - 2**970
        return (math.inf if found > 0 else -math.inf) if huge else found

    return reference


def near_ties(source, target):
    """Codes of `source` at, beside and halfway between the numbers of `target`."""
    wide, narrow, chance = FORMATS[source], FORMATS[target], random.Random(target)
    sizes = [code for code in narrow.edges() if code <= narrow.largest]
    sizes += [2, 3, *(chance.randrange(narrow.largest) for _ in range(5))]
    codes = list(wide.edges())
    for size in sizes:
        low = Fraction(narrow.decode(size))
        step = abs(Fraction(narrow.decode(size + (1 if size < narrow.largest else -1))) - low)
        for code in (wide.encode(low), wide.encode(low + step / 2), wide.encode(low + step)):
            codes += [max(code + k, 0) | sign for k in (-1, 0, 1) for sign in (0, wide.sign)]
    return codes


def narrowing_case(source, targets, capabilities=(), modes=MODES, lanes=0):
    codes = [code for target in targets for code in near_ties(source, target)]
    name = label(f"{source}_to_{targets[0]}", capabilities)
    table = Table(name, capabilities, {"a": (source, codes)}, lanes)
    for target in targets:
        for mode in ["", *modes]:
            reference = on_numbers(lambda x: x, source, target, mode or "to_nearest_even")
            table.row(f"arith.truncf %a {mode} : <{source}> to <{target}>", target, reference)
    return table.case()


def widening_case(capabilities):
    """Every code of the small formats, and the edges of the others."""
    sources = [*SMALL, "f16", "bf16", "f32"]
    chance = random.Random(0)
    operands = {}
    for t in sources:
        codes = list(range(256)) if t in SMALL else FORMATS[t].edges()
        operands[t] = (t, codes + [chance.getrandbits(32) for _ in range(256 - len(codes))])
    table = Table(label("extf", capabilities), capabilities, operands)
    for k, source in enumerate(sources):
        targets = ["f32", "f64"] if "Float64" in capabilities else ["f32"]
        for target in targets + ["f16", "bf16"] * (source == "f8E4M3FN"):
            if width(target) > width(source):
                same = on_numbers(lambda x: x, source, target)
                text = f"arith.extf %{source} : {source} to {target}"
                table.row(text, target, lambda *codes: same(codes[k]))
    return table.case()


def integer_case(capabilities, integers, floats):
    """Ties of every format, with and without a bit far below them."""
    numbers = [0, 1, 2, 127, 128, 255, 2049, 2051, 65519, 65520, 1 << 31, 1 << 63]
    for power in (16, 24, 25, 30, 37, 38, 45, 52, 53, 62):
        numbers += [(1 << power) + (tie << power - 8) + k for tie in (1, 3) for k in (-1, 0, 1)]
    numbers += [-n for n in numbers]
    operands = {t: (t, numbers) for t in integers}
    for t in floats:
        operands[t] = (t, [FORMATS[t].encode(Fraction(n * 7, 8) or 0.0) for n in numbers])
    table = Table(label("integers", capabilities), capabilities, operands)
    for i, whole in enumerate(integers):
        bits = width(whole)
        for k, real in enumerate(floats, len(integers)):
            encode = FORMATS[real].encode
            there = f"%{whole} : {whole} to {real}"
            table.row(f"arith.sitofp {there}", real, lambda *v: encode(signed(v[i], bits)))
            table.row(f"arith.uitofp {there}", real, lambda *v: encode(v[i]))
            for op, least in (("fptosi", -(1 << bits - 1)), ("fptoui", 0)):
                cut = on_numbers(lambda x: truncated(x, least, least + (1 << bits)), real)
                table.row(f"arith.{op} %{real} : {real} to {whole}", whole, lambda *v: cut(v[k]))
    return table.case()


def truncated(x, least, limit):
    return math.trunc(x) if math.isfinite(x) and least <= math.trunc(x) < limit else None


def scaling_case():
    scales = [1, 100, 120, 126, 127, 128, 130, 140, 255]
    numbers = [0.0, 0.3, -1.0, 2.75, -5.0, 100.0]
    f32, f8 = FORMATS["f32"], FORMATS["f8E4M3FN"]
    rows = [(x, s) for x in numbers for s in scales]
    operands = {
        "narrow": ("f8E4M3FN", [f8.encode(x) for x, _ in rows]),
        "wide": ("f32", [f32.encode(x) for x, _ in rows]),
        "scale": ("f8E8M0FNU", [s for _, s in rows]),
        "loose": ("f32", [s << 23 | 0x600000 for _, s in rows]),
    }
    table = Table("scaling", (), operands)

    def scaled(x, scale, sign, target):
        if scale == 255:
            return target.nan
        exact = x * Fraction(2) ** (sign * (scale - 127))
        return None if scale == 1 else target.encode(exact)

    for name, t in (("scale", "f8E8M0FNU"), ("loose", "f32")):
        table.row(
            f"arith.scaling_extf %narrow, %{name} : f8E4M3FN, {t} to f32",
            "f32",
            lambda narrow, _, scale, __: scaled(f8.decode(narrow), scale, 1, f32),
        )
        table.row(
            f"arith.scaling_truncf %wide, %{name} : f32, {t} to f8E4M3FN",
            "f8E4M3FN",
            lambda _, wide, scale, __: scaled(f32.decode(wide), scale, -1, f8),
        )
    return table.case()


def unfused_case():
    """A fused multiply-add, or a compiler that reorders, would give other bits."""
    f32, chance = FORMATS["f32"], random.Random(2)
    codes = [[f32.encode(chance.uniform(1, 9) * size) for _ in range(16)] for size in (1, 1000)]
    table = Table("unfused", (), {"a": ("f32", codes[0]), "b": ("f32", codes[1])})

    def near(x):
        return f32.decode(f32.encode(x))

    table.define("sum", "arith.addf %a, %b : f32")
    kept = on_numbers(lambda x, y: near(x + y) - y, "f32", "f32")
    table.row("arith.subf %sum, %b : f32", "f32", kept)
    table.define("product", "arith.mulf %a, %a : f32")
    rounded_twice = on_numbers(lambda x, _: near(x * x) - x, "f32", "f32")
    table.row("arith.subf %product, %a : f32", "f32", rounded_twice)
    return table.case()


def fused(x, y, z):
    if all(isinstance(v, Fraction) for v in (x, y)) and math.isfinite(z):
        return finite(lambda p, q: p + Fraction(q) or 0.0)(x * y, z)
    return z if isinstance(x, Fraction) and isinstance(y, Fraction) else float(x) * float(y) + z


def fma_case(t, capabilities=(), lanes=0):
    """Sums that cancel, and products that overflow. A narrow float also has a tie broken."""
    form, chance = FORMATS[t], random.Random(t)
    one, unit = form.bias << form.fraction, 1 << form.fraction
    rows = [(form.largest, one + unit, form.largest | form.sign), (form.largest,) * 3]
    rows += [(a, one, c) for a in form.edges()[::4] for c in (0, form.sign, form.largest + 1)]
    for _ in range(80):
        a, b = (one + chance.randrange(-form.bias // 3 * unit, form.bias // 3 * unit) for _ in "ab")
        product = form.encode(form.decode(a) * form.decode(b)) ^ form.sign
        rows += [(a, b, product), (a, b, product + chance.randrange(-unit >> 7, unit >> 7 | 1))]
        if width(t) < 32:
            rows += [(one + chance.randrange(unit >> 1) * 2 + 1, one + unit // 2,
                      chance.choice([1, unit]) | chance.choice([0, form.sign]))]
    operands = {name: (t, [row[i] for row in rows]) for i, name in enumerate("abc")}
    table = Table(label(f"fma_{t}", capabilities), capabilities, operands, lanes)
    table.row(f"math.fma %a, %b, %c : <{t}>", t, on_numbers(fused, t, t))
    return table.case()


def rearranged_case(t, lanes=0):
    """Whole numbers, whose sums and products are the same however flags let them be rounded."""
    form, numbers = FORMATS[t], [(a, b) for a in range(-3, 4) for b in (-4, -1, 2, 4)]
    operands = {name: (t, [form.encode(Fraction(pair[i]) or 0.0) for pair in numbers])
                for i, name in enumerate("ab")}
    table = Table(f"rearranged_{t}", (), operands, lanes)
    for k, flags in enumerate(["contract", "reassoc,contract", "fast"]):
        tail = f"fastmath<{flags}> : <{t}>"
        table.define(f"p{k}", f"arith.mulf %a, %b {tail}")
        for n, (text, function) in enumerate([
            (f"addf %p{k}, %b", lambda x, y: x * y + y),
            (f"addf %b, %p{k}", lambda x, y: x * y + y),
            (f"subf %p{k}, %b", lambda x, y: x * y - y),
            (f"subf %b, %p{k}", lambda x, y: y - x * y),
            (f"divf %p{k}, %b", lambda x, _: x),
            ("remf %a, %b", remainder),
        ]):
            table.row(f"arith.{text} {tail}", t, on_numbers(
                lambda x, y: function(x, y) or None, t, t))
    return table.case()


def rounding_trick_case(t):
    """`contract` lets no two sums regroup, nor skip a rounding between them."""
    form = FORMATS[t]
    codes = [form.encode(x) for x in (2.3, 0.5, 1.5, -2.7, 7, 3.5)]
    table = Table(f"rounding_trick_{t}", (), {"a": (t, codes)})
    table.define("big", f"arith.constant {1.5 * 2**form.fraction} : {t}")
    table.define("sum", f"arith.addf %a, %big fastmath<contract> : {t}")
    table.row(f"arith.subf %sum, %big fastmath<contract> : {t}", t, on_numbers(round, t, t))
    return table.case()


def round_trip_case():
    """Conversions and functions that a driver would cancel."""
    f32 = FORMATS["f32"]
    table = Table("round_trips", ["Float16"], {
        "n": ("i32", [16777217, -33554435, 5]),
        "x": ("f32", [f32.encode(x) for x in (100.0, 2049.0, 1e30)]),
    })
    table.define("real", "arith.sitofp %n : i32 to f32")
    table.row("arith.fptosi %real : f32 to i32", "i32",
              lambda n, _: f32.decode(f32.encode(signed(n, 32))))
    table.define("half", "arith.truncf %x : f32 to f16")
    table.row("arith.extf %half : f16 to f32", "f32",
              lambda _, x: f32.encode(FORMATS["f16"].decode(FORMATS["f16"].encode(f32.decode(x)))))
    table.define("huge", "math.exp %x : f32")
    table.row("math.log %huge : f32", "f32", lambda *_: f32.encode(math.inf))
    return table.case()


CASES = [
    *(arithmetic_case(t) for t in ("f32", "f16", "bf16", "f8E4M3FN")),
    *(arithmetic_case(t, ALL_TYPES) for t in ("f16", "f64")),
    arithmetic_case("f16", ["Float16"]),
    arithmetic_case("f16", lanes=3),
    arithmetic_case("f32", lanes=2),
    narrowing_case("f32", ["f16", "bf16"]),
    narrowing_case("f32", ["f8E4M3FN", "f8E5M2FNUZ", "f4E2M1FN"], lanes=2),
    narrowing_case("f32", SMALL, ["Int8"], modes=[]),
    narrowing_case("f32", ["f16"], ALL_TYPES),
    narrowing_case("f16", ["f8E5M2"], ["Float16"], modes=[]),
    narrowing_case("f64", ["f32", "f16", "bf16"], ALL_TYPES),
    narrowing_case("f64", ["f16"], ["Int64", "Float64"], modes=[]),
    widening_case(()),
    widening_case(ALL_TYPES),
    integer_case((), ["i1", "i8", "i32"], ["f32", "f16", "bf16", "f8E5M2"]),
    integer_case(ALL_TYPES, ["i16", "i40", "i64"], ["f64", "f16", "bf16"]),
    integer_case(["Float64"], ["i40", "i64"], ["f64", "f32", "f16", "bf16"]),
    scaling_case(),
    unfused_case(),
    *(fma_case(t) for t in ("f32", "f16", "bf16", "f8E5M2")),
    *(fma_case(t, ALL_TYPES, lanes=2) for t in ("f16", "f64")),
    *(rearranged_case(t) for t in ("f32", "f16", "bf16")),
    rearranged_case("f16", lanes=3),
    *(rounding_trick_case(t) for t in ("f32", "f16")),
    round_trip_case(),
]
