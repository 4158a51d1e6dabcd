"""The math ops whose results are exact: those on integers, integer powers and the float tests."""

import itertools
import math

import kit
from kit import INF, NAN

COUNT = 128


def table_kernel(name, inputs, output, steps, capabilities, lanes=1):
    """`inputs` are the buffers behind %x, %y and %z. Each step is text that ends in an op of the
    output type, with `{}` for the shape, and the function that it computes."""
    shape = f"{lanes}x"
    arguments = [f"%{x}s: memref<{COUNT}x{buffer.dtype}>" for x, buffer in zip("xyz", inputs)]
    results = f"memref<{len(steps)}x{COUNT}x{output}>"
    lines = ["%id = gpu.global_id x", f"%lanes = arith.constant {lanes} : index",
             "%i = arith.muli %id, %lanes : index"]
    lines += [f"%{x} = vector.load %{x}s[%i] : memref<{COUNT}x{b.dtype}>, vector<{shape}{b.dtype}>"
              for x, b in zip("xyz", inputs)]
    for k, (text, _) in enumerate(steps):
        *before, last = text.replace("{}", shape).replace("%t", f"%t{k}_").split("; ")
        lines += [*before, f"%r{k} = {last}", f"%k{k} = arith.constant {k} : index",
                  f"vector.store %r{k}, %rs[%k{k}, %i] : {results}, vector<{shape}{output}>"]
    text = kit.kernel(name, ", ".join([*arguments, f"%rs: {results}"]), "\n".join(lines),
                      (16, 1, 1))
    expected = [f(*values) for _, f in steps for values in zip(*(b.before for b in inputs))]
    return kit.Case((COUNT // lanes // 16, 1, 1),
                    [*inputs, kit.result(output, expected, rtol=1e-6)],
                    entry=name, source=kit.module([text], capabilities))


def integer_power(x, n, bits):
    if n < 0:
        return x ** (-n % 2) if abs(x) == 1 else 0
    return pow(x, n, 1 << bits)


def integers(dtype, capabilities=(), lanes=1):
    bits = 32 if dtype == "index" else int(dtype[1:])
    wide = "i64" if bits > 32 else "i32"
    casts = {"index": ("index_cast",) * 2, wide: ("bitcast",) * 2}
    narrow, widen = casts.get(dtype, ("trunci", "extsi"))
    here, there = f"vector<{{}}{dtype}>", f"vector<{{}}{wide}>"
    literal = min(5, bits - 1) or "false"

    def step(text, function):
        return (f"%tx = arith.{narrow} %x : {there} to {here}"
                f"; %ty = arith.{narrow} %y : {there} to {here}"
                f"; %tc = arith.constant dense<{literal}> : {here}"
                f"; %tr = math.{text} : {here}; arith.{widen} %tr : {here} to {there}",
                lambda x, y: kit.signed(function(kit.signed(x, bits), kit.signed(y, bits)), bits))

    inputs = kit.Inputs(bits)
    xs = inputs.words(COUNT // 2, int(wide[1:])) + [1 << k % bits for k in range(COUNT // 2)]
    ys = inputs.ints(COUNT, -3, 40, [0, -3, -3, 2**31 - 1])
    steps = [
        step("absi %tx", lambda x, _: abs(x)),
        step("ctpop %tx", lambda x, _: bin(kit.unsigned(x, bits)).count("1")),
        step("ctlz %tx", lambda x, _: bits - kit.unsigned(x, bits).bit_length()),
        step("cttz %tx", lambda x, _: (x & -x).bit_length() - 1 if x else bits),
        step("ipowi %tx, %ty", lambda x, n: integer_power(x, n, bits)),
        step("ipowi %tx, %tc", lambda x, _: x ** min(5, bits - 1)),
    ]
    return table_kernel("_".join([dtype, *capabilities]),
                        [kit.given(wide, xs), kit.given(wide, ys)], wide,
                        steps, capabilities, lanes)


def powers(dtype, capabilities=(), lanes=1):
    here, single = f"vector<{{}}{dtype}>", "vector<{}f32>"
    narrow, widen = {"f16": ("truncf", "extf"), "f32": ("bitcast",) * 2}[dtype]

    def step(text, function):
        return (f"%tx = arith.{narrow} %x : {single} to {here}; {text}; "
                f"arith.{widen} %tr : {here} to {single}",
                lambda *at: kit.rounded(dtype, function(*at)))

    def constant(n):
        return step(f"%tn = arith.constant dense<{n}> : vector<{{}}i8>; "
                    f"%tr = math.fpowi %tx, %tn : {here}, vector<{{}}i8>", lambda x, _: x**n)

    def bounded(low, high):
        return (f"%tl = arith.constant dense<{low}> : {here}; "
                f"%th = arith.constant dense<{high}> : {here}")

    xs, ns = zip(*itertools.product([-3.0, -2.0, -1.0, -0.5, 0.25, 1.0, 1.5, 4.0],
                                    [*range(-7, 8), 3]))
    steps = [
        step(f"%tr = math.fpowi %tx, %y : {here}, vector<{{}}i32>", pow),
        constant(0), constant(1), constant(6), constant(-3),
        step(f"%tn = arith.constant dense<3.0> : {here}; %tr = math.powf %tx, %tn : {here}",
             lambda x, _: x**3),
        step(f"%tr = math.fma %tx, %tx, %tx : {here}", lambda x, _: x * x + x),
        step(f"{bounded(-1.5, 1.25)}; %tr = math.clampf %tx to [%tl, %th] : {here}",
             lambda x, _: max(min(x, 1.25), -1.5)),
    ]
    if dtype == "f32":
        steps += [step(f"%tr, %tc = math.sincos %tx : {here}", lambda x, _: math.sin(x)),
                  step(f"%ts, %tr = math.sincos %tx : {here}", lambda x, _: math.cos(x))]
    return table_kernel("_".join(["powers", dtype, *capabilities]),
                        [kit.given("f32", xs), kit.given("i32", ns)], "f32", steps, capabilities,
                        lanes)


def tests(dtype, least, capabilities=(), lanes=1):
    here = f"vector<{{}}{dtype}>"
    cast = {"f32": "bitcast", "f64": "extf"}.get(dtype, "truncf")
    edges = [0.0, -0.0, INF, -INF, NAN, 2.0**-14, -(2.0**-15), 2.0**-24, 1.0, -32768.0]
    steps = [(f"%tx = arith.{cast} %x : vector<{{}}f32> to {here}; %tr = math.{name} %tx : {here}; "
              "arith.extui %tr : vector<{}i1> to vector<{}i32>", function)
             for name, function in [("isnan", math.isnan), ("isinf", math.isinf),
                                    ("isfinite", math.isfinite),
                                    ("isnormal", lambda x: least <= abs(x) < INF)]]
    return table_kernel("_".join(["tests", dtype, *capabilities]),
                        [kit.given("f32", (edges * COUNT)[:COUNT])], "i32", steps, capabilities,
                        lanes)


CASES = [
    integers("i1"), integers("i8", lanes=2), integers("i16", ["Int16"]), integers("i32", lanes=8),
    integers("index"), integers("i48", ["Int64"]), integers("i64", ["Int64"], lanes=2),
    integers("i48"), integers("i64", lanes=2),
    powers("f32", lanes=2), powers("f16"), powers("f16", ["Float16"]),
    tests("f32", 2.0**-126, lanes=8), tests("f64", 2.0**-1022, ["Float64"]),
    tests("bf16", 2.0**-126),
    tests("f16", 2.0**-14), tests("f16", 2.0**-14, ["Float16"], lanes=2),
]
