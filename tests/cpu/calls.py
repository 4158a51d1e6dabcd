"""Puts a SPIR-V instruction in a function of its own, and calls that with edge values."""

import ctypes
import itertools
import math

import host
from kit import signed, unsigned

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
