"""Each SPIR-V instruction in a function of its own, called with edge values."""

import ctypes
import itertools
import math
import operator
import struct

import host
from kit import divsi, remsi, rounded, signed, unsigned

INTS = [0, 1, -1, 5, -7, 12, 2**31 - 1, -(2**31)]
SMALL = [1, -1, 5, -7, 12]
FLOATS = [0.25, -0.75, 2.5, -3.5, 9.0]
ODD = [1.0, -2.0, math.inf, math.nan]
UNIT, ABOVE_ONE, BOOLS = [0.25, -0.75, 0.5], [1.5, 9.0], [0, 1]
C_TYPES = {"i32": ctypes.c_int32, "f32": ctypes.c_float, "f64": ctypes.c_double}
V2, V3, V4, M2 = (
    "vector<2xf32>",
    "vector<3xf32>",
    "vector<4xf32>",
    "!spirv.matrix<2 x vector<2xf32>>",
)
PAIR = "!spirv.struct<(i32, i32)>"

# Each is the type of %a, %b and %c, the type of %r, the body, the arguments, and the reference.
CASES = []


def case(takes, gives, body, reference, *arguments):
    CASES.append((takes, gives, body, list(itertools.product(*arguments)), reference))


def u(n):
    return unsigned(n, 32)


def simple(type_, ops, *arguments):
    operands = ", ".join(f"%{name}" for name in "abc"[: len(arguments)])
    for name, reference in ops.items():
        case(type_, type_, f"%r = spirv.{name} {operands} : {type_}", reference, *arguments)


AS_INT = "%r = spirv.Select %t, %one, %zero : i1, i32"
AS_BOOLS = "%p = spirv.INotEqual %a, %zero : i32\n%q = spirv.INotEqual %b, %zero : i32\n"


def tests(type_, ops, *arguments):
    operands = ", ".join(f"%{name}" for name in "ab"[: len(arguments)])
    for name, reference in ops.items():
        case(
            type_, "i32", f"%t = spirv.{name} {operands} : {type_}\n{AS_INT}", reference, *arguments
        )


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


def vectors(body, type_, reference):
    """With %v = (a, b), %w = (b, c), %x = (a, b, c) and the matrix %m of the columns %v and %w."""
    given = (
        f"%v = spirv.CompositeConstruct %a, %b : (f32, f32) -> {V2}\n"
        f"%w = spirv.CompositeConstruct %b, %c : (f32, f32) -> {V2}\n"
        f"%x = spirv.CompositeConstruct %v, %c : ({V2}, f32) -> {V3}\n"
        f"%m = spirv.CompositeConstruct %v, %w : ({V2}, {V2}) -> {M2}\n{body}\n"
    )
    paths = {
        "f32": [None],
        V2: ["0", "1"],
        V3: ["0", "1", "2"],
        V4: ["0", "3"],
        M2: ["0 : i32, 1", "1 : i32, 0"],
    }[type_]
    for i, path in enumerate(paths):
        pick = f"CompositeExtract %y[{path} : i32] : {type_}" if path else "CopyObject %y : f32"
        case(
            "f32",
            "f32",
            f"{given}%r = spirv.{pick}",
            lambda *abc, i=i: reference(*abc)[i],
            [0.25],
            [-0.75],
            [2.5],
        )


vectors(f"%y = spirv.Dot %v, %w : {V2} -> f32", "f32", lambda a, b, c: [a * b + b * c])
vectors(
    f"%y = spirv.GL.Distance %v, %w : {V2}, {V2} -> f32",
    "f32",
    lambda a, b, c: [math.hypot(a - b, b - c)],
)
vectors(
    f"%y = spirv.GL.Normalize %v : {V2}", V2, lambda a, b, c: [n / math.hypot(a, b) for n in (a, b)]
)
vectors(
    f"%y = spirv.GL.Reflect %v, %w : {V2}",
    V2,
    lambda a, b, c: [i - 2 * (a * b + b * c) * n for i, n in ((a, b), (b, c))],
)
vectors(
    f"%z = spirv.VectorShuffle [3 : i32, 0 : i32, 4 : i32] %x, %v : {V3}, {V2} -> {V3}\n"
    f"%y = spirv.GL.Cross %x, %z : {V3}",
    V3,
    lambda a, b, c: [b * b - c * a, c * a - a * b, a * a - b * a],
)
vectors(
    f"%y = spirv.VectorShuffle [3 : i32, 0 : i32] %v, %w : {V2}, {V2} -> {V2}",
    V2,
    lambda a, b, c: [c, a],
)
vectors(f"%y = spirv.VectorExtractDynamic %x[%one] : {V3}, i32", "f32", lambda a, b, c: [b])
vectors(f"%y = spirv.VectorInsertDynamic %c, %v[%zero] : {V2}, i32", V2, lambda a, b, c: [c, b])
vectors(
    f"%y = spirv.CompositeInsert %c, %m[0 : i32, 1 : i32] : f32 into {M2}",
    M2,
    lambda a, b, c: [c, b],
)
vectors(f"%y = spirv.CompositeInsert %c, %v[1 : i32] : f32 into {V2}", V2, lambda a, b, c: [a, c])
vectors(f"%y = spirv.MatrixTimesScalar %m, %c : {M2}, f32", M2, lambda a, b, c: [b * c, b * c])
vectors(
    f"%y = spirv.VectorTimesMatrix %w, %m : {V2}, {M2} -> {V2}",
    V2,
    lambda a, b, c: [b * a + c * b, b * b + c * c],
)
vectors(
    f"%n = spirv.CompositeConstruct %w, %w : ({V2}, {V2}) -> {M2}\n"
    f"%t = spirv.Transpose %n : {M2} -> {M2}\n"
    f"%y = spirv.MatrixTimesMatrix %m, %t : {M2}, {M2} -> {M2}",
    M2,
    lambda a, b, c: [b * b + c * b, a * c + b * c],
)
vectors(
    f"%p = spirv.GL.PackHalf2x16 %v : {V2} -> i32\n%y = spirv.GL.UnpackHalf2x16 %p : i32 -> {V2}",
    V2,
    lambda a, b, c: [a, b],
)
vectors(
    f"%f = spirv.CompositeConstruct %v, %w : ({V2}, {V2}) -> {V4}\n"
    f"%p = spirv.GL.PackSnorm4x8 %f : {V4} -> i32\n%y = spirv.GL.UnpackSnorm4x8 %p : i32 -> {V4}",
    V4,
    lambda a, b, c: [32 / 127, 1],
)


def on_variable(type_, body, reference, values):
    """%p points at %a. The result is what the body gives as %old, plus twice what it leaves."""
    add = "IAdd" if type_ == "i32" else "FAdd"
    case(
        type_,
        type_,
        f"%p = spirv.Variable : !spirv.ptr<{type_}, Function>\n"
        f'spirv.Store "Function" %p, %a : {type_}\n{body} : !spirv.ptr<{type_}, Function>\n'
        f'%new = spirv.Load "Function" %p : {type_}\n%twice = spirv.{add} %new, %new : {type_}\n'
        f"%r = spirv.{add} %old, %twice : {type_}",
        lambda a, b: a + 2 * reference(a, b),
        values,
        values,
    )


for name, reference in {
    "Exchange": lambda a, b: b,
    "IAdd": operator.add,
    "ISub": operator.sub,
    "And": operator.and_,
    "Or": operator.or_,
    "Xor": operator.xor,
    "SMax": max,
    "SMin": min,
    "UMax": lambda a, b: max(u(a), u(b)),
    "UMin": lambda a, b: min(u(a), u(b)),
}.items():
    on_variable(
        "i32", f"%old = spirv.Atomic{name} <Device> <AcquireRelease> %p, %b", reference, SMALL
    )
for name, reference in {"FAdd": operator.add, "FMax": max, "FMin": min}.items():
    on_variable("f32", f"%old = spirv.EXT.Atomic{name} <Device> <None> %p, %b", reference, FLOATS)
for name, step in {"IIncrement": 1, "IDecrement": -1, "Load": 0}.items():
    on_variable(
        "i32", f"%old = spirv.Atomic{name} <Device> <None> %p", lambda a, b, s=step: a + s, SMALL
    )
on_variable(
    "i32",
    "%old = spirv.CopyObject %a : i32\nspirv.MemoryBarrier <Device>, <AcquireRelease>\n"
    "spirv.AtomicStore <Device> <Release> %p, %b",
    lambda a, b: b,
    SMALL,
)
for name in ("CompareExchange", "CompareExchangeWeak"):
    on_variable(
        "i32",
        f"%old = spirv.Atomic{name} <Device> <None> <None> %p, %b, %one",
        lambda a, b: b if a == 1 else a,
        SMALL,
    )

# Padding that LLVM would not choose: the word at byte 28 is the second element of the array.
SPACED = "!spirv.struct<(i32 [0], !spirv.array<2 x i32, stride=12> [16])>"
TO_SPACED, TO_INT = f"!spirv.ptr<{SPACED}, Function>", "!spirv.ptr<i32, Function>"
SPACED_VARIABLE = f"""
%row = spirv.CompositeConstruct %b, %c : (i32, i32) -> !spirv.array<2 x i32, stride=12>
%s = spirv.CompositeConstruct %a, %row : (i32, !spirv.array<2 x i32, stride=12>) -> {SPACED}
%first = spirv.Variable : {TO_SPACED}
%p = spirv.Variable : {TO_SPACED}
spirv.Store "Function" %first, %s : {SPACED}
spirv.CopyMemory "Function" %p, "Function" %first : {SPACED}
%seven = spirv.Constant 7 : i32
"""
for body in [
    f"%q = spirv.AccessChain %p[%one, %one] : {TO_SPACED}, i32, i32 -> {TO_INT}",
    f"%q = spirv.InBoundsAccessChain %p[%one, %one] : {TO_SPACED}, i32, i32 -> {TO_INT}",
    f"%w = spirv.Bitcast %p : {TO_SPACED} to {TO_INT}\n"
    f"%q = spirv.PtrAccessChain %w[%seven] : {TO_INT}, i32 -> {TO_INT}",
    f"%n = spirv.Bitcast %p : {TO_SPACED} to vector<2xi32>\n"
    f"%w = spirv.Bitcast %n : vector<2xi32> to {TO_INT}\n"
    f"%q = spirv.InBoundsPtrAccessChain %w[%seven] : {TO_INT}, i32 -> {TO_INT}",
    f"%n = spirv.ConvertPtrToU %p : {TO_SPACED} to i64\n%k = spirv.Constant 28 : i64\n"
    f"%at = spirv.IAdd %n, %k : i64\n%q = spirv.ConvertUToPtr %at : i64 to {TO_INT}",
]:
    case(
        "i32",
        "i32",
        f'{SPACED_VARIABLE}{body}\n%r = spirv.Load "Function" %q : i32',
        lambda a, b, c: c,
        [1],
        [2],
        [3],
    )

GRID = "!spirv.array<2 x !spirv.array<3 x i32>>"
for literal, want in {
    f"dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32> : {GRID}": 6,
    f"dense<0> : tensor<2x3xi32> : {GRID}": 0,
}.items():
    case(
        "i32",
        "i32",
        f"%g = spirv.Constant {literal}\n"
        f"%r = spirv.CompositeExtract %g[1 : i32, 2 : i32] : {GRID}",
        lambda a, w=want: w,
        [0],
    )


def bytes_of(n, is_signed):
    return [(signed if is_signed else unsigned)(n >> shift, 8) for shift in (0, 8, 16, 24)]


def dot(a, b, name):
    first, second = bytes_of(a, name != "UDot"), bytes_of(b, name == "SDot")
    return sum(x * y for x, y in zip(first, second))


for name in ("SDot", "UDot", "SUDot"):
    low, high, seen = (0, 2**32 - 1, u) if name == "UDot" else (-(2**31), 2**31 - 1, int)
    case(
        "i32",
        "i32",
        "%p = spirv.Bitcast %a : i32 to vector<4xi8>\n%q = spirv.Bitcast %b : i32 to vector<4xi8>\n"
        f"%r = spirv.{name} %p, %q : vector<4xi8> -> i32",
        lambda a, b, n=name: dot(a, b, n),
        INTS,
        INTS,
    )
    case(
        "i32",
        "i32",
        f"%r = spirv.{name}AccSat %a, %b, %c, <PackedVectorFormat4x8Bit> : i32 -> i32",
        lambda a, b, c, n=name, x=low, y=high, s=seen: min(max(dot(a, b, n) + s(c), x), y),
        INTS,
        SMALL,
        INTS,
    )

case("i32", "i32", "%r = spirv.KHR.Expect %a, %one : (i32, i32) -> i32", lambda a: a, SMALL)
simple(
    "f32",
    {"GL.NClamp": lambda a, b, c: b if math.isnan(a) else min(max(a, b), c)},
    ODD,
    [-1.0],
    [1.5],
)
HALVES = "!spirv.struct<(f32, f32)>"
for n in (0, 1):
    case(
        "f32",
        "f32",
        f"%s = spirv.GL.ModfStruct %a : (f32) -> {HALVES}\n"
        f"%r = spirv.CompositeExtract %s[{n} : i32] : {HALVES}",
        lambda a, n=n: math.modf(a)[n],
        [*FLOATS, math.inf],
    )
case(
    "f32",
    "i32",
    "%p = spirv.Variable : !spirv.ptr<i32, Function>\n"
    "%f = spirv.GL.Frexp %a, %p : (f32, !spirv.ptr<i32, Function>) -> f32\n"
    '%r = spirv.Load "Function" %p : i32',
    lambda a: math.frexp(a)[1],
    FLOATS,
)


def source():
    text = ""
    for n, (takes, gives, body, _, _) in enumerate(CASES):
        text += (
            f'spirv.func @f{n}(%a: {takes}, %b: {takes}, %c: {takes}) -> {gives} "None" {{\n'
            "%zero = spirv.Constant 0 : i32\n%one = spirv.Constant 1 : i32\n"
            f"{body}\nspirv.ReturnValue %r : {gives}\n}}\n"
        )
    return f"spirv.module Logical GLSL450 {{\n{text}}}\n"


def check(compiler, scratch):
    path = scratch / "instructions.mlir"
    path.write_text(source())
    library = host.load(compiler, path)
    wrong = []
    for n, (takes, gives, body, calls, reference) in enumerate(CASES):
        function = library[f"f{n}"]
        function.argtypes, function.restype = [C_TYPES[takes]] * 3, C_TYPES[gives]
        for arguments in calls:
            got, want = function(*(*arguments, 0, 0)[:3]), reference(*arguments)
            if not (
                got == signed(want, 32) if gives == "i32" else math.isclose(got, want, rel_tol=1e-6)
            ):
                wrong.append(f"{body.splitlines()[-2:]} of {arguments} is {got}, not {want}")
                break
    if wrong:
        raise host.Failure("\n".join(wrong))
