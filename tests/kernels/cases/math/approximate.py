"""What `afn` buys must still be the function, to three digits, where a kernel would use it."""

import math
from dataclasses import replace

import kit

COUNT = 64
# The function, and the range of its arguments.
FUNCTIONS = {
    **{name: (getattr(math, name), -3, 3) for name in "sin cos atan sinh cosh asinh exp".split()},
    **{name: (getattr(math, name), -0.9, 0.9) for name in "tan asin acos atanh log1p".split()},
    **{name: (getattr(math, name), 1, 90) for name in "log log2 log10 acosh sqrt".split()},
    "exp2": (lambda x: 2**x, -3, 3),
    "expm1": (math.expm1, -3, 3),
    "rsqrt": (lambda x: x**-0.5, 1, 90),
    "tanh": (math.tanh, -200, 200),
    "erf": (math.erf, -6, 6),
    "powf": (lambda x: round(x) ** round(x), -4, 4),
}


def case(dtype, flags, capabilities=(), tolerance=1e-3):
    buffer, inputs = f"memref<{len(FUNCTIONS)}x{COUNT}xf32>", kit.Inputs(1)
    narrow, widen = ("bitcast", "bitcast") if dtype == "f32" else ("truncf", "extf")
    lines, given, wanted = ["%i = gpu.global_id x"], [], []
    for k, (name, (function, low, high)) in enumerate(FUNCTIONS.items()):
        xs = inputs.floats(COUNT, low, high, [high / 64 + max(low, 0), low, high], dtype)
        xs = [float(round(x)) for x in xs] if name == "powf" else xs
        given, wanted = given + xs, wanted + [function(x) for x in xs]
        operands = ", ".join([f"%x{k}"] * (1 + (name == "powf")))
        lines += [f"%k{k} = arith.constant {k} : index",
                  f"%a{k} = memref.load %in[%k{k}, %i] : {buffer}",
                  f"%x{k} = arith.{narrow} %a{k} : f32 to {dtype}",
                  f"%y{k} = math.{name} {operands} fastmath<{flags}> : {dtype}",
                  f"%b{k} = arith.{widen} %y{k} : {dtype} to f32",
                  f"memref.store %b{k}, %out[%k{k}, %i] : {buffer}"]
    name = "_".join([dtype, flags, *capabilities])
    text = kit.kernel(name, f"%in: {buffer}, %out: {buffer}", "\n".join(lines))
    buffers = [kit.given("f32", given), kit.result("f32", wanted, tolerance, tolerance)]
    return kit.Case((1, 1, 1), buffers, entry=name, source=kit.module([text], capabilities))


CASES = [
    case("f32", "afn"),
    case("f32", "fast"),
    case("f16", "fast", tolerance=3e-3),
    case("f16", "afn", ["Float16"], tolerance=3e-2),
    case("f32", "afn").on_opencl(),
    replace(case("f32", "none"), flags=["--fast-math"]),
]
