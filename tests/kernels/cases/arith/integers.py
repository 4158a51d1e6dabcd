"""Every integer op of arith and index, at native and emulated widths, on the edges of each."""

import operator
import random

from _table import ALL_TYPES, Table, width
from kit import divsi, remsi, signed, unsigned

ORDERS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}


def pairs(bits):
    top, chance = 1 << bits - 1, random.Random(bits)
    numbers = (0, 1, 2, 3, 7, bits - 1, -1, -2, -3, top - 1, top, top + 1)
    edges = {unsigned(n, bits) for n in numbers}
    found = [(a, b) for a in sorted(edges) for b in sorted(edges)]
    found += [(chance.getrandbits(bits), chance.getrandbits(bits) >> k % bits) for k in range(24)]
    return [a for a, _ in found], [b for _, b in found]


def references(bits):
    """By the name in arith, then in index. Each takes unsigned numbers."""

    def on_signed(function):
        return lambda a, b: function(signed(a, bits), signed(b, bits))

    def quotient(function):
        traps = (-(1 << bits - 1), -1)
        return on_signed(lambda a, b: function(a, b) if b and (a, b) != traps else None)

    def shift(function):
        return lambda a, b: function(a, b) if b < bits else None

    return {
        ("addi", "add"): operator.add,
        ("subi", "sub"): operator.sub,
        ("muli", "mul"): operator.mul,
        ("andi", "and"): operator.and_,
        ("ori", "or"): operator.or_,
        ("xori", "xor"): operator.xor,
        ("divsi", "divs"): quotient(divsi),
        ("ceildivsi", "ceildivs"): quotient(lambda a, b: -(-a // b)),
        ("floordivsi", "floordivs"): quotient(operator.floordiv),
        ("remsi", "rems"): on_signed(lambda a, b: remsi(a, b) if b else None),
        ("divui", "divu"): lambda a, b: a // b if b else None,
        ("ceildivui", "ceildivu"): lambda a, b: -(-a // b) if b else None,
        ("remui", "remu"): lambda a, b: a % b if b else None,
        ("maxsi", "maxs"): on_signed(max),
        ("minsi", "mins"): on_signed(min),
        ("maxui", "maxu"): max,
        ("minui", "minu"): min,
        ("shli", "shl"): shift(operator.lshift),
        ("shrui", "shru"): shift(operator.rshift),
        ("shrsi", "shrs"): shift(lambda a, b: signed(a, bits) >> b),
    }, {
        "eq": operator.eq,
        "ne": operator.ne,
        **{f"u{name}": test for name, test in ORDERS.items()},
        **{f"s{name}": on_signed(test) for name, test in ORDERS.items()},
    }


def add_two_results(table, t, bits):
    def product(a, b):
        return signed(a, bits) * signed(b, bits)

    table.define("sum:2", f"arith.addui_extended %a, %b : <{t}>, <i1>")
    table.row("%sum#0", t, operator.add)
    table.row("%sum#1", "i1", lambda a, b: a + b >> bits)
    for op, exact in (("mulsi", product), ("mului", operator.mul)):
        table.define(f"{op}:2", f"arith.{op}_extended %a, %b : <{t}>")
        table.row(f"%{op}#0", t, exact)
        table.row(f"%{op}#1", t, lambda a, b, exact=exact: exact(a, b) >> bits)


def add_casts(table, t, bits, capabilities):
    def keep(a, _):
        return a

    def extend(a, _):
        return signed(a, bits)

    longs = ["i40", "i64"] * ("Int64" in capabilities or bits > 32)
    for other in ["i1", "i5", "i8", "i16", "i32", *longs]:
        if t == "index":
            table.row(f"arith.index_cast %a : <index> to <{other}>", other, extend)
            table.row(f"arith.index_castui %a : <index> to <{other}>", other, keep)
        elif width(other) > bits:
            table.row(f"arith.extsi %a : <{t}> to <{other}>", other, extend)
            table.row(f"arith.extui %a : <{t}> to <{other}>", other, keep)
        elif width(other) < bits:
            table.row(f"arith.trunci %a : <{t}> to <{other}>", other, keep)
    if t != "index":
        table.row(f"arith.index_cast %a : <{t}> to <index>", "index", extend)
        table.row(f"arith.index_castui %a : <{t}> to <index>", "index", keep)


def arith_case(t, capabilities=(), lanes=0, index_bits=32):
    bits = width(t, index_bits)
    left, right = pairs(bits)
    name = f"{t}_{'all' if capabilities else 'bare'}"
    table = Table(name, capabilities, {"a": (t, left), "b": (t, right)}, lanes, index_bits)
    ops, tests = references(bits)
    for (op, _), reference in ops.items():
        table.row(f"arith.{op} %a, %b : <{t}>", t, reference)
    for predicate, test in tests.items():
        table.row(f"arith.cmpi {predicate}, %a, %b : <{t}>", "i1", test)
    if index_bits == 32:  # llvm-spirv 15, on the way to OpenCL, lacks OpIAddCarry.
        add_two_results(table, t, bits)
    add_casts(table, t, bits, capabilities)
    return table.case()


def chain_case(t, seed):
    """Ops on the results of others, whose upper bits the compiler may think it knows."""
    bits, chance = width(t), random.Random(seed)
    left, right = pairs(bits)
    table = Table(f"chain_{t}_{seed}", (), {"a": (t, left), "b": (t, right)})
    ops, tests = references(bits)
    values = {"%a": dict(zip(zip(left, right), left)), "%b": dict(zip(zip(left, right), right))}
    for n in sorted({0, 1, 2, 3, 4, bits - 1, -1, 1 << bits - 1}):
        table.define(f"c{n}", f"arith.constant {signed(n, bits)} : {t}")
        values[f"%c{n}"] = dict.fromkeys(values["%a"], unsigned(n, bits))
    constants = list(values)[2:]
    varying = ["%a", "%b"]
    while len(varying) < 70:
        x, y = chance.choice(varying[-6:] + ["%a", "%b"]), chance.choice(varying + constants * 4)
        x, y = (y, x) if chance.random() < 0.2 else (x, y)
        (op, _), reference = chance.choice(list(ops.items()))
        found = {key: reference(values[x][key], values[y][key]) for key in values[x]}
        if None in found.values() or len(set(found.values())) == 1:
            continue
        name = f"%v{len(varying)}"
        table.define(name[1:], f"arith.{op} {x}, {y} : {t}")
        values[name] = {key: unsigned(n, bits) for key, n in found.items()}
        varying.append(name)
        predicate, test = chance.choice(list(tests.items()))
        table.row(name, t, lambda *key: values[name][key])
        table.row(
            f"arith.cmpi {predicate}, {name}, {y} : {t}",
            "i1",
            lambda *key: test(values[name][key], values[y][key]),
        )
    return table.case()


def index_case(bits):
    left, right = pairs(bits)
    operands = {"a": ("index", left), "b": ("index", right)}
    table = Table(f"index_ops_{bits}", ["Int64"], operands, index_bits=bits)
    ops, tests = references(bits)
    for (_, op), reference in ops.items():
        table.row(f"index.{op} %a, %b", "index", reference)
    for predicate, test in tests.items():
        table.row(f"index.cmp {predicate}(%a, %b)", "i1", test)
    for t in ("i1", "i8", "i32", "i64"):
        for op, extend in (("casts", signed), ("castu", unsigned)):
            table.define(f"{op}_{t}", f"index.{op} %a : index to {t}")
            table.row(f"%{op}_{t}", t, lambda a, _: extend(a, bits))
            back = f"index.{op} %{op}_{t} : {t} to index"
            table.row(back, "index", lambda a, _: extend(a, min(width(t), bits)))
    for t in ("si8", "ui8", "si32", "si64"):
        table.define(t, f"index.castu %a : index to {t}")
        back = f"index.casts %{t} : {t} to index"
        table.row(back, "index", lambda a, _: signed(a, min(width(t), bits)))
    table.row("index.sizeof", "index", lambda *_: bits)
    table.row("index.constant 4294967303", "index", lambda *_: 4294967303)
    table.row("index.bool.constant true", "i1", lambda *_: 1)
    return table.case()


CASES = [
    *(arith_case(t) for t in ("i1", "i3", "i8", "i16", "i24", "i32", "i40", "i64")),
    *(arith_case(t, ALL_TYPES) for t in ("i8", "i16", "i40", "i64", "index")),
    *(arith_case(t, lanes=lanes) for t, lanes in (("i1", 3), ("i8", 2), ("i32", 4), ("i16", 1))),
    *(chain_case(t, seed) for seed, t in enumerate(("i4", "i8", "i8", "i16", "i31", "i32"))),
    arith_case("i64", lanes=2),
    arith_case("index", ALL_TYPES, index_bits=64),
    index_case(32),
    index_case(64),
]
