"""The cases of instructions on numbers and booleans."""

import math
import operator
import struct

from calls import (ABOVE_ONE, AS_BOOLS, AS_INT, BOOLS, FLOATS, INTS, ODD, PAIR, SMALL, UNIT, case,
                   simple, tests, u)
from kit import divsi, remsi, rounded, signed


def lowest_bit(n):
    return (n & -n).bit_length() - 1


simple(
    "i32",
    {
        "IAdd": operator.add,
        "ISub": operator.sub,
        "IMul": operator.mul,
        "BitwiseAnd": operator.and_,
        "BitwiseOr": operator.or_,
        "BitwiseXor": operator.xor,
        "GL.SMax": max,
        "GL.SMin": min,
        "CL.s_max": max,
        "CL.s_min": min,
        **dict.fromkeys(["GL.UMax", "CL.u_max"], lambda a, b: max(u(a), u(b))),
        **dict.fromkeys(["GL.UMin", "CL.u_min"], lambda a, b: min(u(a), u(b))),
    },
    INTS,
    INTS,
)
simple(
    "i32",
    {
        "SDiv": divsi,
        "SRem": remsi,
        "SMod": operator.mod,
        "UDiv": lambda a, b: u(a) // u(b),
        "UMod": lambda a, b: u(a) % u(b),
    },
    INTS[:-1],
    SMALL,
)
simple(
    "i32",
    {
        "SNegate": operator.neg,
        "Not": operator.invert,
        "BitCount": lambda a: bin(u(a)).count("1"),
        "BitReverse": lambda a: int(f"{u(a):032b}"[::-1], 2),
        "GL.SAbs": abs,
        "CL.s_abs": abs,
        "GL.SSign": lambda a: (a > 0) - (a < 0),
        "GL.FindILsb": lowest_bit,
        "CopyObject": lambda a: a,
        "GL.FindUMsb": lambda a: u(a).bit_length() - 1,
        "CL.clz": lambda a: 32 - u(a).bit_length(),
        "GL.FindSMsb": lambda a: max(a, ~a).bit_length() - 1,
        "CL.ctz": lambda a: lowest_bit(a) % 33,
    },
    INTS,
)
simple(
    "i32",
    {
        "GL.SClamp": lambda a, b, c: min(max(a, b), c),
        "GL.UClamp": lambda a, b, c: min(max(u(a), b), c),
    },
    INTS,
    [2],
    [9],
)
for name, reference in {
    "LeftLogical": operator.lshift,
    "RightArithmetic": operator.rshift,
    "RightLogical": lambda a, b: u(a) >> b,
}.items():
    case(
        "i32",
        "i32",
        "%n = spirv.SConvert %b : i32 to i8\n" f"%r = spirv.Shift{name} %a, %n : i32, i8",
        reference,
        INTS,
        [0, 5, 31],
    )
case(
    "i32",
    "i32",
    "%n = spirv.UConvert %a : i32 to i16\n%r = spirv.UConvert %n : i16 to i32",
    lambda a: a & 0xFFFF,
    INTS,
)

for offset, count in [(0, 32), (4, 8), (32, 0), (0, 0), (31, 1)]:
    bounds = f"%o = spirv.Constant {offset} : i8\n%n = spirv.Constant {count} : i64\n"
    mask = (1 << count) - 1
    for op, operands, reference in [
        ("UExtract", "%a", lambda a, b, o=offset, m=mask: u(a) >> o & m),
        ("SExtract", "%a", lambda a, b, o=offset, n=count: signed(a >> o, n) if n else 0),
        ("Insert", "%a, %b", lambda a, b, o=offset, m=mask: a & ~(m << o) | (b & m) << o),
    ]:
        case(
            "i32",
            "i32",
            f"{bounds}%r = spirv.BitField{op} {operands}, %o, %n : i32, i8, i64",
            reference,
            INTS,
            SMALL,
        )

for name, wide in {
    "IAddCarry": lambda a, b: u(a) + u(b),
    "SMulExtended": operator.mul,
    "ISubBorrow": lambda a, b: u(a - b) + ((u(a) < u(b)) << 32),
    "UMulExtended": lambda a, b: u(a) * u(b),
}.items():
    for half in (0, 1):
        case(
            "i32",
            "i32",
            f"%w = spirv.{name} %a, %b : {PAIR}\n"
            f"%r = spirv.CompositeExtract %w[{half} : i32] : {PAIR}",
            lambda a, b, f=wide, h=half: f(a, b) >> 32 * h,
            INTS,
            INTS,
        )

ORDERS = {
    "LessThan": operator.lt,
    "LessThanEqual": operator.le,
    "GreaterThan": operator.gt,
    "GreaterThanEqual": operator.ge,
}
tests("i32", {"IEqual": operator.eq, "INotEqual": operator.ne}, SMALL, SMALL)
for name, holds in ORDERS.items():
    tests("i32", {f"S{name}": holds, f"U{name}": lambda a, b, f=holds: f(u(a), u(b))}, SMALL, SMALL)
for name, holds in {**ORDERS, "Equal": operator.eq, "NotEqual": operator.ne}.items():
    tests(
        "f32",
        {
            f"FOrd{name}": lambda a, b, f=holds: a == a and b == b and f(a, b),
            f"FUnord{name}": lambda a, b, f=holds: a != a or b != b or f(a, b),
        },
        ODD,
        ODD,
    )
tests(
    "f32",
    {"Ordered": lambda a, b: a == a and b == b, "Unordered": lambda a, b: a != a or b != b},
    ODD,
    ODD,
)
tests("f32", {"IsNan": math.isnan, "IsInf": math.isinf, "IsFinite": math.isfinite}, ODD)
BOTH = "%v = spirv.CompositeConstruct %p, %q : (i1, i1) -> vector<2xi1>\n"
for text, reference in {
    "%t = spirv.LogicalAnd %p, %q : i1": operator.and_,
    "%t = spirv.LogicalOr %p, %q : i1": operator.or_,
    "%t = spirv.LogicalEqual %p, %q : i1": operator.eq,
    "%t = spirv.LogicalNot %p : i1": lambda a, b: 1 - a,
    "%t = spirv.LogicalNotEqual %p, %q : i1": operator.ne,
    BOTH + "%t = spirv.Any %v : vector<2xi1>": operator.or_,
    BOTH + "%t = spirv.All %v : vector<2xi1>": operator.and_,
}.items():
    case("i32", "i32", f"{AS_BOOLS}{text}\n{AS_INT}", reference, BOOLS, BOOLS)


def both_sets(*names):
    return {
        op: getattr(math, name)
        for name in names
        for op in (f"GL.{name.capitalize()}", f"CL.{name}")
    }


simple(
    "f32",
    {
        "FAdd": operator.add,
        "FSub": operator.sub,
        "FMul": operator.mul,
        "FDiv": operator.truediv,
        "FRem": math.fmod,
        "FMod": operator.mod,
        "CL.fmod": math.fmod,
        "CL.copysign": math.copysign,
        **both_sets("atan2"),
        **dict.fromkeys(["GL.FMax", "GL.NMax", "CL.fmax"], max),
        **dict.fromkeys(["GL.FMin", "GL.NMin", "CL.fmin"], min),
    },
    FLOATS,
    FLOATS,
)
# GLSL.std.450 puts -0 below +0.
ZEROS, AS_BITS = [0.0, -0.0], "\n%r = spirv.Bitcast %t : f32 to i32"
for name in ("FMin", "NMin", "FMax", "NMax"):
    case(
        "f32",
        "i32",
        f"%t = spirv.GL.{name} %a, %b : f32{AS_BITS}",
        lambda *zeros, pick=any if "Min" in name else all: (
            pick(math.copysign(1, zero) < 0 for zero in zeros) << 31
        ),
        ZEROS,
        ZEROS,
    )
simple("f32", both_sets("pow"), ABOVE_ONE, FLOATS)
simple(
    "f32",
    {
        **both_sets(
            "sin",
            "cos",
            "tan",
            "sinh",
            "cosh",
            "tanh",
            "atan",
            "asinh",
            "exp",
            "ceil",
            "floor",
            "trunc",
        ),
        "FNegate": operator.neg,
        "GL.FAbs": abs,
        "CL.fabs": abs,
        "GL.Fract": lambda a: a % 1,
        "GL.FSign": lambda a: math.copysign(1, a),
        "GL.RoundEven": round,
        "CL.rint": round,
        **dict.fromkeys(["GL.Exp2", "CL.exp2"], lambda a: 2**a),
        **dict.fromkeys(["GL.Round", "CL.round"], lambda a: math.copysign(int(abs(a) + 0.5), a)),
        "CL.erf": math.erf,
        "CL.erfc": math.erfc,
        "CL.expm1": math.expm1,
    },
    FLOATS,
)
simple("f32", {**both_sets("asin", "acos", "atanh"), "CL.log1p": math.log1p}, UNIT)
simple(
    "f32",
    {
        **both_sets("acosh", "log", "log2", "sqrt"),
        "CL.log10": math.log10,
        **{f"CL.native_{f}": getattr(math, f) for f in "cos exp log log10 log2 sin tan".split()},
        "CL.native_sqrt": math.sqrt,
        "CL.native_exp2": lambda a: 2**a,
        "CL.native_rsqrt": lambda a: a**-0.5,
        **dict.fromkeys(["GL.InverseSqrt", "CL.rsqrt"], lambda a: a**-0.5),
    },
    ABOVE_ONE,
)
simple("f64", {"CL.cbrt": lambda a: a ** (1 / 3)}, ABOVE_ONE)
simple(
    "f32", {"QuantizeToF16": lambda a: rounded("f16", a) if a > 1e-4 else 0}, [1.0001, 0.3, 1e-6]
)
simple(
    "f32",
    {
        "GL.Fma": lambda a, b, c: a * b + c,
        **dict.fromkeys(["CL.fma", "KHR.Fma"], lambda a, b, c: a * b + c),
        "GL.FClamp": lambda a, b, c: min(max(a, b), c),
        "CL.mix": lambda a, b, c: a + (b - a) * c,
    },
    FLOATS,
    [0.5],
    [2.0],
)
case(
    "f32",
    "f32",
    "%r = spirv.GL.FMix %a : f32, %b : f32, %c : f32 -> f32",
    lambda a, b, c: a * (1 - c) + b * c,
    FLOATS,
    [0.5],
    [0.25],
)
case("f32", "f32", "%r = spirv.GL.Ldexp %a : f32, %one : i32 -> f32", lambda a: 2 * a, FLOATS)
for part, type_ in enumerate(("f32", "i32")):
    case(
        "f32",
        type_,
        "%s = spirv.GL.FrexpStruct %a : f32 -> !spirv.struct<(f32, i32)>\n"
        f"%r = spirv.CompositeExtract %s[{part} : i32] : !spirv.struct<(f32, i32)>",
        lambda a, p=part: math.frexp(a)[p],
        FLOATS,
    )

case("f32", "i32", "%r = spirv.ConvertFToS %a : f32 to i32", int, FLOATS)
case("f32", "i32", "%r = spirv.ConvertFToU %a : f32 to i32", int, [2.5, 3e9])
case("i32", "f64", "%r = spirv.ConvertSToF %a : i32 to f64", float, INTS)
case("i32", "f64", "%r = spirv.ConvertUToF %a : i32 to f64", u, INTS)
case("f64", "f32", "%r = spirv.FConvert %a : f64 to f32", float, FLOATS)
case(
    "f32",
    "i32",
    "%r = spirv.Bitcast %a : f32 to i32",
    lambda a: struct.unpack("<i", struct.pack("<f", a))[0],
    FLOATS,
)
