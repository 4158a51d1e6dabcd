"""Writes a kernel of vector ops together with what each invocation must give."""

import itertools
import math
import random
from dataclasses import dataclass

import kit

INVOCATIONS = 8
INPUTS = 96
WIDE = {"i1": "i32", "i8": "i32", "i16": "i32", "f16": "f32", "bf16": "f32"}


def positions(shape):
    return list(itertools.product(*map(range, shape)))


def vector_type(shape, dtype):
    """A shape of None is a scalar."""
    return dtype if shape is None else f"vector<{''.join(f'{n}x' for n in shape)}{dtype}>"


@dataclass
class Value:
    name: str
    shape: tuple | None
    dtype: str
    lanes: dict

    def __str__(self):
        return self.name

    def __getitem__(self, position):
        return self.lanes[position if isinstance(position, tuple) else (position,)]

    @property
    def type(self):
        return vector_type(self.shape, self.dtype)

    @property
    def flat(self):
        return list(self.lanes.values())


class Program:
    """One invocation, whose number is `i` here and `%i` in the kernel."""

    def __init__(self, dtype, i):
        self.dtype, self.wide, self.i = dtype, WIDE.get(dtype, dtype), i
        self.random = random.Random(i)
        low, high = (0, 1) if dtype == "i1" else (-4, 4)
        self.inputs = [self.random.randint(low, high) for _ in range(INPUTS)]
        self.lines, self.outputs, self.taken = ["%i = gpu.global_id x"], [], 0

    def op(self, text):
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return name

    def index(self, n):
        return self.op(f"arith.constant {n} : index")

    def dynamic(self, modulus, shift=0):
        """An index that differs between invocations, as a name and a number."""
        name = self.op(f"arith.remui %i, {self.index(modulus)} : index")
        return self.op(f"arith.addi {name}, {self.index(shift)} : index"), self.i % modulus + shift

    def value(self, text, shape, lane, dtype=None):
        """An op with its result. `{}` in the text stands for the result's type."""
        dtype = dtype or self.dtype
        name = self.op(text.replace("{}", vector_type(shape, dtype)))
        return self.named(name, shape, lane, dtype)

    def named(self, name, shape, lane, dtype=None):
        return Value(name, shape, dtype or self.dtype,
                     {p: lane(*p) for p in positions(shape or ())})

    def load(self, shape):
        count = math.prod(shape or ())
        start = self.taken % (INPUTS - count)
        self.taken += count
        flat = vector_type((count,), self.wide)
        name = self.op(f"vector.load %in[%i, {self.index(start)}] : !in, {flat}")
        if shape is None:
            name = self.op(f"vector.extract {name}[0] : {self.wide} from {flat}")
        else:
            name = self.op(f"vector.shape_cast {name} : {flat} to {vector_type(shape, self.wide)}")
        return Value(name, shape, self.wide, dict(zip(positions(shape or ()), self.inputs[start:])))

    def given(self, shape):
        wide = self.load(shape)
        if self.wide == self.dtype:
            return wide
        return self.value(f"arith.trunc{self.wide[0]} {wide} : {wide.type} to {{}}", shape,
                          lambda *p: wide[p])

    def mask(self, shape):
        x = self.load(shape)
        number, test = ("0.0", "cmpf ogt") if self.wide[0] == "f" else ("0", "cmpi sgt")
        zero = self.op(f"arith.constant dense<{number}> : {x.type}")
        return self.value(f"arith.{test}, {x}, {zero} : {x.type}", shape, lambda *p: x[p] > 0, "i1")

    def check(self, x):
        name, lanes, wide = x.name, x.flat, vector_type(x.shape, self.wide)
        if x.dtype != self.wide:
            cast = "extf" if "f" in x.dtype else {"i1": "extui", "index": "index_cast"}.get(
                x.dtype, "extsi")
            name = self.op(f"arith.{cast} {x} : {x.type} to {wide}")
        if x.dtype[0] == "i" and x.dtype not in ("i1", "index"):
            lanes = [kit.signed(lane, int(x.dtype[1:])) for lane in lanes]
        flat = vector_type((len(lanes),), self.wide)
        cast = "broadcast" if x.shape is None else "shape_cast"
        name = self.op(f"vector.{cast} {name} : {wide} to {flat}")
        at = self.index(len(self.outputs))
        self.lines.append(f"vector.store {name}, %out[%i, {at}] : !out, {flat}")
        self.outputs += lanes

    def expect(self, text, shape, lane, dtype=None):
        self.check(self.value(text, shape, lane, dtype))


def case(build, dtype, capabilities=(), rtol=0.0):
    """Runs `build` on the program of each invocation. The text must not depend on which."""
    programs = [Program(dtype, i) for i in range(INVOCATIONS)]
    for program in programs:
        build(program)
    first = programs[0]
    assert all(program.lines == first.lines for program in programs)
    aliases = (f"!in = memref<{INVOCATIONS}x{INPUTS}x{first.wide}>\n"
               f"!out = memref<{INVOCATIONS}x{len(first.outputs)}x{first.wide}>\n")
    name = "_".join([build.__name__, dtype, *capabilities])
    text = kit.kernel(name, "%in: !in, %out: !out", "\n".join(first.lines), (INVOCATIONS, 1, 1))
    return kit.Case((1, 1, 1), [
        kit.given(first.wide, kit.flat(p.inputs for p in programs)),
        kit.result(first.wide, kit.flat(p.outputs for p in programs), rtol),
    ], entry=name, source=aliases + kit.module([text], capabilities))
