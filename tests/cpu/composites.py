"""The cases of instructions on vectors, matrices, structs and memory."""

import math
import operator

from calls import FLOATS, INTS, M2, ODD, SMALL, V2, V3, V4, case, simple, u
from kit import signed, unsigned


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
