"""Every float function, held to a bound in units in the last place.

With SPIRULE_MATH_SAMPLES=N in the environment, it takes N arguments for each and prints the largest
error that it finds: the figures of docs/math.md.
"""

import itertools
import math
import os
import random
from dataclasses import dataclass
from fractions import Fraction
from typing import Callable

import kit
from kit import INF, NAN

MEASURING = "SPIRULE_MATH_SAMPLES" in os.environ
SAMPLES = int(os.environ.get("SPIRULE_MATH_SAMPLES", 768)) // 192 * 192
# The bits of the significand, and the largest exponent.
FORMATS = {"f16": (11, 15), "f32": (24, 127), "f64": (53, 1023)}
EDGES = [0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 2.0, -2.0, 2.5, -3.0, 8.0, INF, -INF, NAN]
NEAREST_POLE = -6381956970095103 * 2.0**797
COS_OF_POLE = -4.687165924254628e-19  # The C library's is 8 units off.
# Near multiples of pi / 2, the nearest f32 and f64 among them, and where the method changes.
NEAR_POLES = (math.pi, -math.pi / 2, 355.0, 252.89820861816406, 4096.0, 4096.0005, 2.0**20,
              2.0**20 + 0.125, 16367173 * 2.0**72, NEAREST_POLE, 3.4e38, 1.79e308)


def c_pow(x, y):
    odd = math.isfinite(y) and y % 2 == 1
    try:
        return math.pow(x, y)
    except (OverflowError, ValueError):
        if x < 0 and y % 1:
            return NAN
        return math.copysign(INF, x) if odd else INF


def logarithm(function, pole=0):
    return lambda x: -INF if x == pole else function(x)


def whole(function):
    return lambda x: math.copysign(function(x), x) if math.isfinite(x) else x


def cos(x):
    return COS_OF_POLE if x == NEAREST_POLE else math.cos(x)


def tan(x):
    return math.sin(x) / COS_OF_POLE if x == NEAREST_POLE else math.tan(x)


def cbrt(x):
    if x == 0 or not math.isfinite(x):
        return x
    root = Fraction(math.copysign(abs(x) ** (1 / 3), x))
    return float((2 * root + Fraction(x) / root**2) / 3)


@dataclass(frozen=True)
class Function:
    name: str
    reference: Callable[..., float]
    span: float  # Half of the arguments are uniform up to this, and the others of every size.
    single: float  # The bounds.
    double: float
    half: float = 2
    arity: int = 1
    hard: tuple = ()  # Arguments to try besides.

    def exact(self, *arguments):
        try:
            return self.reference(*arguments)
        except ValueError:
            return NAN
        except OverflowError:
            return math.copysign(INF, arguments[0]) if self.name == "sinh" else INF


FUNCTIONS = [
    Function("absf", abs, 9, 0, 0, 0),
    Function("ceil", whole(math.ceil), 9, 0, 0, 0),
    Function("floor", whole(math.floor), 9, 0, 0, 0),
    Function("trunc", whole(math.trunc), 9, 0, 0, 0),
    Function("roundeven", whole(round), 9, 0, 0, 0),
    Function("round", whole(lambda x: math.floor(abs(Fraction(x)) + Fraction(1, 2))), 9, 0, 0, 0),
    Function("copysign", math.copysign, 9, 0, 0, 0, arity=2),
    Function("sqrt", math.sqrt, 9, 3, 3),
    Function("rsqrt", lambda x: 1 / math.sqrt(x) if x else math.copysign(INF, x), 9, 3, 3),
    Function("cbrt", cbrt, 9, 2, 2),
    Function("exp", math.exp, 20, 180, 2),
    Function("exp2", lambda x: math.pow(2, x), 20, 180, 2),
    Function("expm1", math.expm1, 2, 180, 4),
    Function("log", logarithm(math.log), 4, 5, 4),
    Function("log2", logarithm(math.log2), 4, 5, 4),
    Function("log10", logarithm(math.log10), 4, 5, 5),
    Function("log1p", logarithm(math.log1p, -1), 2, 5, 4),
    Function("powf", c_pow, 6, 400, 2000, arity=2),
    Function("sin", math.sin, 7, 4, 3, hard=NEAR_POLES),
    Function("cos", cos, 7, 4, 3, hard=NEAR_POLES),
    Function("tan", tan, 1.5, 6, 5, hard=NEAR_POLES),
    Function("asin", math.asin, 1, 5, 5),
    Function("acos", math.acos, 1, 5, 5),
    Function("atan", math.atan, 3, 4, 4),
    Function("atan2", math.atan2, 3, 4, 4, arity=2),
    Function("sinh", math.sinh, 3, 180, 5),
    Function("cosh", math.cosh, 3, 180, 5),
    Function("tanh", math.tanh, 3, 8, 5),
    Function("asinh", math.asinh, 3, 6, 5),
    Function("acosh", math.acosh, 3, 6, 5),
    Function("atanh", lambda x: x * INF if abs(x) == 1 else math.atanh(x), 1, 6, 5),
    Function("erf", math.erf, 4, 4, 4),
    Function("erfc", math.erfc, 10, 8, 8),
]


def nearest(dtype, x):
    try:
        return kit.rounded(dtype, x)
    except OverflowError:
        return math.copysign(INF, x)


def arguments_for(function, dtype):
    """Tuples of arguments, none of them subnormal."""
    generator, (digits, top) = random.Random(function.name), FORMATS[dtype]

    def any_number():
        sign, reach = generator.choice([1, -1]), generator.choice([4, 11, top - 1])
        x = generator.choice([
            generator.uniform(-function.span, function.span),
            generator.uniform(-function.span, function.span),
            sign * 2 ** generator.uniform(-reach, reach),
            sign + generator.uniform(-1, 1) * 2 ** -generator.uniform(0, digits)])
        return nearest(dtype, x) if 2.0 ** (1 - top) <= abs(x) else any_number()

    edges = EDGES + [nearest(dtype, x) for x in function.hard]
    chosen = list(itertools.product(edges, repeat=function.arity))
    return chosen + [tuple(any_number() for _ in range(function.arity))
                     for _ in range(SAMPLES - len(chosen))]


def error_of(got, want, dtype):
    """In units in the last place. A subnormal result may be 0."""
    digits, top = FORMATS[dtype]
    if math.isnan(want) or math.isnan(got):
        return 0 if math.isnan(want) == math.isnan(got) else INF
    if got == want == 0:
        return 0 if math.copysign(1, got) == math.copysign(1, want) else INF
    if got == nearest(dtype, want) and math.isinf(got):
        return 0
    if max(abs(got), abs(want)) <= 2.0 ** (1 - top):
        return 0
    if math.isinf(want):
        return INF
    exponent = math.frexp(max(abs(want), 2.0 ** (1 - top)))[1]
    return abs(got - want) / math.ldexp(1, exponent - digits)


@dataclass(frozen=True)
class Results(kit.Buffer):
    """A row for each function. `after` holds the tuples of arguments."""

    functions: tuple = ()

    def mismatches(self, data):
        found = []
        rows = kit.rows(list(zip(kit.unpack(self.dtype, data, len(self.after)), self.after)),
                        SAMPLES)
        for function, row in zip(self.functions, rows):
            bound = {"f16": function.half, "f32": function.single, "f64": function.double}
            error, got, at = max(((error_of(got, function.exact(*at), self.dtype), got, at)
                                  for got, at in row), key=lambda entry: entry[0])
            if MEASURING:
                print(f"{self.dtype} {function.name}: {error:.1f} at {at}")
            if error > bound[self.dtype]:
                found.append(f"{function.name}{at} is {got!r}, expected {function.exact(*at)!r}")
        return found


def case(name, dtype, lanes, capabilities, functions=FUNCTIONS):
    buffer = f"memref<{len(functions)}x{SAMPLES}x{dtype}>"
    load, store, value = "memref.load", "memref.store", dtype
    if lanes > 1:
        load, store, value = "vector.load", "vector.store", f"vector<{lanes}x{dtype}>"
    types = buffer + f", {value}" * (lanes > 1)
    lines = ["%id = gpu.global_id x", f"%lanes = arith.constant {lanes} : index",
             "%i = arith.muli %id, %lanes : index"]
    for k, function in enumerate(functions):
        operands = [f"%{operand}{k}" for operand in "xy"[:function.arity]]
        lines += [f"%k{k} = arith.constant {k} : index",
                  *(f"{x} = {load} {x[:2]}[%k{k}, %i] : {types}" for x in operands),
                  f"%r{k} = math.{function.name} {', '.join(operands)} : {value}",
                  f"{store} %r{k}, %r[%k{k}, %i] : {types}"]
    text = kit.kernel(name, f"%x: {buffer}, %y: {buffer}, %r: {buffer}", "\n".join(lines),
                      (32, 1, 1))
    arguments = kit.flat(arguments_for(function, dtype) for function in functions)
    return kit.Case((SAMPLES // lanes // 32, 1, 1), [
        kit.given(dtype, [at[0] for at in arguments]),
        kit.given(dtype, [at[-1] for at in arguments]),
        Results(dtype, [0] * len(arguments), arguments, functions=tuple(functions)),
    ], entry=name, source=kit.module([text], capabilities, ["SPV_KHR_16bit_storage"]))


def only(*names):
    return [function for function in FUNCTIONS if function.name in names]


CASES = [
    case("single", "f32", 1, []),
    case("double", "f64", 1, ["Float64"]),
    case("half", "f16", 1, ["Float16", "StorageBuffer16BitAccess"]),
    case("emulated_half", "f16", 1, ["StorageBuffer16BitAccess"]),
    case("split_singles", "f32", 6, [], only("round", "powf", "erfc", "atan2", "tanh")),
    case("doubles", "f64", 2, ["Float64", "Int64"], only("copysign", "cbrt", "log", "sin", "acos")),
]
