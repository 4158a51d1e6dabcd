"""Every op of the complex dialect, against Python's cmath."""

import cmath
import operator
import struct

from kit import Case, flat, given, kernel, module, result, rounded

POINTS = [0.5 + 0.25j, -1.5 + 2j, 3 - 0.125j, -0.75 - 1j, 2, -2, 1.5j, -0.5j, 1e-4 + 2e-4j]


def atan2(z, w):
    return -1j * cmath.log((w + 1j * z) / cmath.sqrt(w * w + z * z))


UNARY = {
    "neg": operator.neg,
    "conj": complex.conjugate,
    "sign": lambda z: z / abs(z) if z else 0,
    "sqrt": cmath.sqrt,
    "rsqrt": lambda z: 1 / cmath.sqrt(z),
    "exp": cmath.exp,
    "expm1": lambda z: cmath.exp(z) - 1,
    "log": cmath.log,
    "log1p": lambda z: cmath.log(1 + z),
    "sin": cmath.sin,
    "cos": cmath.cos,
    "tan": cmath.tan,
    "tanh": cmath.tanh,
    "abs": abs,
    "angle": cmath.phase,
    "re": lambda z: z.real,
    "im": lambda z: z.imag,
}
BINARY = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": operator.pow,
    "atan2": atan2,
    "eq": operator.eq,
    "neq": operator.ne,
}


def case(name, part, pairs, ops, rtol, atol, capabilities=(), flags=()):
    """Operands and results are f32 in memory, and `part` in between."""
    t, lines, functions = f"complex<{part}>", ["%id = gpu.block_id x"], []
    narrow, widen = ("arith.bitcast",) * 2 if part == "f32" else ("arith.truncf", "arith.extf")
    source, target = f"memref<{len(pairs)}x4xf32>", f"memref<{len(pairs)}x{2 * len(ops)}xf32>"
    lines += [f"%c{k} = arith.constant {k} : index" for k in range(max(4, 2 * len(ops)))]
    for k in range(4):
        lines.append(f"%in{k} = memref.load %in[%id, %c{k}] : {source}")
        lines.append(f"%p{k} = {narrow} %in{k} : f32 to {part}")
    lines += [f"%z = complex.create %p0, %p1 : {t}", f"%w = complex.create %p2, %p3 : {t}"]
    lines += [f"%zero = arith.constant 0.0 : {part}", "%three = arith.constant -3 : i32"]
    for k, op in enumerate(ops):
        if op == "powi":
            text, function = f"%z, %three : {t}, i32", lambda z, _: z**-3
        elif op == "constant":
            text, function = f"[1.5 : {part}, -2.0 : {part}] : {t}", lambda *_: 1.5 - 2j
        elif op in UNARY:
            text, function = f"%z : {t}", lambda z, _, op=op: UNARY[op](z)
        else:
            text, function = f"%z, %w : {t}", BINARY[op]
        functions.append(function)
        lines.append(f"%r{k} = complex.{op} {text}")
        parts = [f"%r{k}", "%zero"]
        if op in ("eq", "neq"):
            lines.append(f"%x{k} = arith.uitofp %r{k} : i1 to {part}")
            parts[0] = f"%x{k}"
        elif op not in ("abs", "angle", "re", "im"):
            parts = [f"%x{k}", f"%y{k}"]
            lines += [f"%x{k} = complex.re %r{k} : {t}", f"%y{k} = complex.im %r{k} : {t}"]
        for at, value in enumerate(parts, 2 * k):
            lines.append(f"%o{at} = {widen} {value} : {part} to f32")
            lines.append(f"memref.store %o{at}, %out[%id, %c{at}] : {target}")
    numbers = [[rounded(part, x) for v in pair for x in (v.real, v.imag)] for pair in pairs]
    wanted = [complex(f(complex(a, b), complex(c, d))) for a, b, c, d in numbers for f in functions]
    text = kernel(name, f"%in: {source}, %out: {target}", "\n".join(lines), (1, 1, 1))
    buffers = [
        given("f32", flat(numbers)),
        result("f32", flat((v.real, v.imag) for v in wanted), rtol, atol),
    ]
    return Case((len(pairs), 1, 1), buffers, entry=name, source=module([text], capabilities),
                flags=flags)


def bitcast_case(part, whole, capabilities):
    """The real part is the lower half. The halves are swapped on the way."""
    t, name = f"complex<{part}>", f"bitcast_{whole}"
    body = f"""
      %c0 = arith.constant 0 : index
      %bits = memref.load %in[%c0] : memref<1x{whole}>
      %z = complex.bitcast %bits : {whole} to {t}
      %same = complex.bitcast %z : {t} to {t}
      %a = complex.re %same : {t}
      %b = complex.im %same : {t}
      %negative = arith.negf %a : {part}
      %w = complex.create %b, %negative : {t}
      %swapped = complex.bitcast %w : {t} to {whole}
      memref.store %swapped, %out[%c0] : memref<1x{whole}>"""
    text = kernel(name, f"%in: memref<1x{whole}>, %out: memref<1x{whole}>", body, (1, 1, 1))
    before, after = (
        int.from_bytes(struct.pack("<2f" if part == "f32" else "<2e", *parts), "little")
        for parts in ((1.5, 7.0), (7.0, -1.5))
    )
    if whole == "f32":
        before, after = (struct.unpack("<f", n.to_bytes(4, "little"))[0] for n in (before, after))
    buffers = [given(whole, [before]), result(whole, [after])]
    return Case((1, 1, 1), buffers, entry=name, source=module([text], capabilities))


def table_case():
    t = "tensor<2xcomplex<bf16>>"
    body = f"""
      %id = gpu.block_id x
      %table = arith.constant dense<[(1.0, 2.0), (3.0, -4.5)]> : {t}
      %z = tensor.extract %table[%id] : {t}
      %part = complex.im %z : complex<bf16>
      %wide = arith.extf %part : bf16 to f32
      memref.store %wide, %out[%id] : memref<2xf32>"""
    text = module([kernel("table", "%out: memref<2xf32>", body, (1, 1, 1))])
    return Case((2, 1, 1), [result("f32", [2.0, -4.5])], entry="table", source=text)


PAIRS = [*zip(POINTS, POINTS[3:] + POINTS[:3]), (1 + 2j, 1 + 2j), (1 + 2j, 1 - 3j)]
EVERY_OP = [*UNARY, *BINARY, "powi", "constant"]
EXTREMES = [(3e30 + 4e30j, 1e30 - 2e30j), (3e-30 - 4e-30j, 2e-30 + 1e-30j), (0j, 2 + 0j)]
# Sums of these parts overflow, and fractions of them are subnormal.
BRINKS = [(2e38 + 2e38j, 2e38 + 2e38j), (2e38 - 3e38j, 4 + 3j), (-3e38 + 3e38j, 3e38 - 1e38j),
          (3e-38 - 2e-38j, 2e-38 + 4e-38j), (3 + 4j, 3e-38 + 2e-38j)]

CASES = [
    case("single", "f32", PAIRS[:8] + PAIRS[9:], EVERY_OP, 1e-4, 1e-5),
    case("half", "f16", PAIRS[:4], EVERY_OP, 2e-3, 1e-4),
    case("extremes", "f32", EXTREMES, ["abs", "sign", "sqrt", "div"], 1e-5, 0),
    case("brinks", "f32", BRINKS, ["sqrt", "rsqrt", "div", "log", "sign"], 1e-5, 0),
    case("far_atan2", "f32", [(3e30 + 4e30j, 1e30 - 2e30j)], ["atan2", "log1p"], 1e-5, 0),
    case("far_exp", "f32", [(89 + 0.8j, 0j)], ["exp", "expm1"], 1e-4, 0),
    case("far_sin", "f32", [(0.8 + 89.7j, 0j), (0.8 - 89.7j, 0j)], ["sin", "cos"], 1e-4, 0),
    case("near_one", "f32", [(1.0001 + 1e-4j, 0j)], ["log"], 1e-5, 0),
    case("fast", "f32", PAIRS[:8], EVERY_OP, 1e-3, 1e-4, flags=["--fast-math"]),
    case("near_zero", "f32", PAIRS[8:9], ["expm1", "log1p", "tanh"], 1e-4, 0),
    case("zero_base", "f32", [(0j, 2 + 0j), (0j, 0j)], ["pow"], 0, 0),
    case("far_tanh", "f32", [(200 + 1j, 0j), (-200 - 2j, 0j)], ["tanh"], 1e-5, 1e-30),
    bitcast_case("f32", "i64", ["Int64"]),
    bitcast_case("f16", "i32", []),
    bitcast_case("f16", "f32", []),
    table_case(),
]
