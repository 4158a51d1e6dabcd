"""The state of generation: scopes, fresh values, and the checksum that makes values visible.

Two invariants let the device and the host agree to the bit. An `index` in scope fits 32 signed
bits. A float in scope is +0, or finite and between 2^-10 and 2^12 in size.
"""

from __future__ import annotations

import math
import random
import struct
from contextlib import contextmanager
from typing import Callable, Iterator, Sequence

from program import FRACTION_BITS, I32, INDEX, Argument, Statement, Type, Value
from program import either, for_device, for_host
from targets import Target

WORDS = [Value(f"%w{i}", I32) for i in range(3)]  # Each invocation's inputs, in every function.
DEEPEST = 3


def listed(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))


def float_bits(element: str, number: float) -> int:
    if element == "bf16":
        return float_bits("f32", number) >> 16
    code = {"f16": "<e", "f32": "<f", "f64": "<d"}[element]
    return int.from_bytes(struct.pack(code, number), "little")


def literal(type: Type, numbers: Sequence[float], shape: Sequence[int] = ()) -> str:
    """Nested lists of this shape. An int given for a float type is its bits."""
    if shape:
        step = len(numbers) // shape[0]
        rows = (numbers[i : i + step] for i in range(0, len(numbers), step))
        return f"[{listed([literal(type, row, shape[1:]) for row in rows])}]"
    number = numbers[0]
    if type.is_float:
        return f"0x{number:X}" if isinstance(number, int) else f"{number:.17e}"
    if type.element == "i1":
        return "true" if number & 1 else "false"
    half = 1 << type.bits - 1
    return str((number + half) % (2 * half) - half)


class Builder:
    def __init__(self, r: random.Random, target: Target, name: str) -> None:
        self.r, self.target, self.kernel_name = r, target, name
        self.scope: list[Value] = []
        self.memories: list = []
        self.block: list[Statement] = []
        self.current = Statement()
        self.symbols: list[Statement] = []
        self.functions: list = []
        self.arguments: list[Argument] = []
        self.attributions: list[tuple[str, str, str]] = []
        self.menu: dict[Callable, float] = {}  # What makes a statement, and how often.
        self.nesting: set[Callable] = set()  # Those that make further statements.
        self.budget = 0
        self.depth = 0
        self.size = (1, 1, 1)
        self.pinned: dict[str, list[Value]] = {}  # By memref, the indices that accesses favour.
        # Indices that a workgroup agrees on. Empty where only some invocations may be.
        self.uniforms: list[str] = []
        self.is_plain = False  # Whether memory mostly has the types and sizes of real kernels.
        self._count = 0
        self.elements = [self.new_element() for _ in range(3)]
        self.shapes = [None, None, self.new_shape(), self.new_shape()]

    @property
    def invocations(self) -> int:
        return math.prod(self.size)

    def chance(self, odds: float) -> bool:
        return self.r.random() < odds

    def new_element(self, kind: str = "") -> str:
        if kind == "float" or (not kind and self.chance(0.3)):
            return self.r.choice(["f16", "bf16", "f32"] + ["f64"] * self.target.has("Float64"))
        odd = self.r.randint(2, 63)
        return f"i{self.r.choice([1, 2, 4, 8, 8, 16, 16, 32, odd, odd, 64, 64])}"

    def new_shape(self) -> tuple[int, ...]:
        if self.chance(0.6):
            return (self.r.choice([1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9]),)
        rank = self.r.choice([0, 2, 2, 2, 2, 2, 2, 2, 3, 3])
        while True:
            shape = tuple(self.r.randint(1, 5) for _ in range(rank))
            if Type("i1", shape).lanes <= 12:
                return shape

    def element(self, kind: str = "") -> str:
        """Mostly one of the kernel's few favourites, so that values meet."""
        fitting = [e for e in self.elements if not kind or Type(e).is_float == (kind == "float")]
        return self.r.choice(fitting) if fitting and self.chance(0.85) else self.new_element(kind)

    def type(self, kind: str = "") -> Type:
        return Type(self.element(kind), self.r.choice(self.shapes))

    def number(self, type: Type) -> int:
        """The bits of a scalar, often an edge of its type."""
        r, bits = self.r, type.bits
        if type.is_float:
            size = r.choice([0.0, 1.0, 0.5, 2.0, r.randint(1, 20) / 2, 2 ** r.uniform(-6, 6)])
            number = -size if size and self.chance(0.4) else size
            # Mesa makes -0 of a choice between -1 and 0, as Vulkan allows.
            return float_bits(type.element, -1.5 if number == -1 else number)
        top, power = 1 << bits - 1, 1 << r.randrange(bits)
        edge = r.choice([0, 1, -1, top, top - 1, power, power - 1, -power, r.randint(-9, 9)])
        return (edge if self.chance(0.6) else r.getrandbits(bits)) % (2 * top)

    # Writing ops.

    def name(self, prefix: str = "%v") -> str:
        self._count += 1
        return f"{prefix}{self._count}"

    def fresh(self, type: Type) -> Value:
        return Value(self.name(), type)

    def line(self, text: str) -> None:
        self.current.parts.append(text)

    def op(self, text: str, type: Type) -> Value:
        value = self.fresh(type)
        self.line(f"{value} = {text}")
        return value

    def ops(self, text: str, types: Sequence[Type]) -> list[Value]:
        values = [self.fresh(type) for type in types]
        self.line(f"{listed(values)} = {text}" if values else text)
        return values

    def only_on_host(self, start: int, device: str) -> None:
        """The statement's lines from `start` on spell out, for MLIR, what `device` says."""
        host = "\n".join(self.current.parts[start:])
        self.current.parts[start:] = [either(for_device(device), for_host(host))]

    def const(self, type: Type, *numbers: float) -> Value:
        """One number for all lanes, or one for each."""
        text = literal(type, numbers, type.shape if len(numbers) > 1 else ())
        if type.shape is not None:
            text = f"dense<{text}>"
        return self.op(f"arith.constant {text}" + f" : {type}" * (str(type) != "i1"), type)

    def apply(self, name: str, first: Value, *rest: Value | float, flags: str = "") -> Value:
        others = [v if isinstance(v, Value) else self.const(first.type, v) for v in rest]
        name = name if "." in name else f"arith.{name}"
        return self.op(f"{name} {listed([first, *others])}{flags} : {first.type}", first.type)

    def cast(self, name: str, value: Value, element: str) -> Value:
        type = value.type.of(element)
        return self.op(f"arith.{name} {value} : {value.type} to {type}", type)

    def resize(self, value: Value, element: str, signed: bool = False) -> Value:
        old, new = value.type.bits, Type(element).bits
        if "index" in (element, value.type.element):
            return self.cast("index_cast" if signed else "index_castui", value, element)
        name = "trunci" if new < old else "extsi" if signed else "extui"
        return value if old == new else self.cast(name, value, element)

    def compare(self, predicate: str, a: Value, b: Value | float) -> Value:
        b = b if isinstance(b, Value) else self.const(a.type, b)
        name = "cmpf" if a.type.is_float else "cmpi"
        return self.op(f"arith.{name} {predicate}, {a}, {b} : {a.type}", a.type.of("i1"))

    def select(self, condition: Value, a: Value, b: Value) -> Value:
        types = [condition.type] * (condition.type.shape is not None) + [a.type]
        return self.op(f"arith.select {condition}, {a}, {b} : {listed(types)}", a.type)

    def reshape(self, value: Value, shape: Sequence[int]) -> Value:
        type = value.type.shaped(shape)
        return self.op(f"vector.shape_cast {value} : {value.type} to {type}", type)

    def tame(self, value: Value) -> Value:
        """Restores the invariant on floats."""
        if not value.type.is_float:
            return value
        size = self.apply("math.absf", value)
        low, high = self.compare("oge", size, 2.0**-10), self.compare("ole", size, 2.0**12)
        other = self.const(value.type, self.r.choice([0.0, 0.75, -3.0]))
        return self.select(self.apply("andi", low, high), value, other)

    # Statements and scopes.

    @contextmanager
    def statement(self, **properties: bool) -> Iterator[Statement]:
        """A statement that is begun inside another goes before it."""
        outer, self.current = self.current, Statement(**properties)
        yield self.current
        self.block.append(self.current)
        self.scope += self.current.results
        self.current = outer

    def publish(self, *values: Value) -> None:
        self.current.results += [value for value in values if value not in self.scope]

    @contextmanager
    def region(self, arguments: Sequence[Value] = (), uniform: bool = False) -> Iterator[None]:
        """Lines that are written inside follow the region's statements, as its terminator."""
        outer = self.block, self.scope, self.memories, self.pinned, self.uniforms
        self.pinned, self.uniforms = {**self.pinned}, [*self.uniforms] if uniform else []
        self.block, self.scope, self.memories = [], [*self.scope, *arguments], [*self.memories]
        self.current.parts.append(self.block)
        self.depth += 1
        yield
        self.observe_all(self.scope[len(outer[1]) :])
        self.depth -= 1
        self.block, self.scope, self.memories, self.pinned, self.uniforms = outer

    @contextmanager
    def sequence(self) -> Iterator[None]:
        """Statements that belong to the one at hand, though no op holds them."""
        self.current.has_effect = True
        self.depth -= 1
        with self.region(uniform=True):
            yield
        self.depth += 1

    def statements(self, count: int) -> None:
        for _ in range(count):
            may_nest = self.depth < DEEPEST and self.budget > 0
            menu = {k: w for k, w in self.menu.items() if may_nest or k not in self.nesting}
            (make,) = self.r.choices(list(menu), list(menu.values()))
            self.budget -= 1
            with self.statement(has_effect=make in self.nesting):
                make(self)

    def body(self) -> None:
        self.statements(self.r.randint(0, 3 if self.budget > 0 else 1))

    # Finding values.

    def leaf(self, type: Type) -> Value:
        """A value made from the inputs."""
        word = self.r.choice(WORDS)
        if type.shape is not None:
            words = type.of("i32")
            word = self.op(f"vector.broadcast {word} : i32 to {words}", words)
            factors = [self.r.choice([1, self.r.getrandbits(32) | 1]) for _ in range(type.lanes)]
            word = self.apply("muli", word, self.const(words, *factors))
        if type.is_float and self.chance(0.3):
            return self.cast("sitofp", self.apply("shrsi", word, 27), type.element)
        if type.bits > 32 and (type.is_float or self.chance(0.7)):
            high = self.apply("shli", self.resize(word, "i64"), 32)
            low = self.apply("shrsi", self.apply("shli", word, 1), self.r.choice([0, 1, 31]))
            word = self.apply("ori", high, self.resize(low, "i64"))
        if type.is_float:
            fraction = FRACTION_BITS[type.element]
            keep = 1 << type.bits - 1 | (8 << fraction) - 1
            raw = self.apply("andi", self.resize(word, f"i{type.bits}"), keep)
            raw = self.apply("addi", raw, float_bits(type.element, 0.125))
            return self.cast("bitcast", raw, type.element)
        if type.bits < word.type.bits and self.chance(0.5):
            word = self.apply(self.r.choice(["shrsi", "shrui"]), word, word.type.bits - type.bits)
        if word in WORDS and type == I32:
            return self.apply("xori", word, self.r.choice([-1, self.r.choice(WORDS)]))
        return self.resize(word, type.element, signed=True)

    def constant(self, type: Type) -> Value:
        count = 1 if self.chance(0.4) else type.lanes
        return self.const(type, *(self.number(type) for _ in range(count)))

    def existing(self, fits: Callable[[Type], bool]) -> Value | None:
        found = [value for value in self.scope if fits(value.type)]
        if not found or self.chance(0.15):
            return None
        value = self.r.choice(found[-2:] if self.chance(0.6) else found)
        value.used = True
        return value

    def value(self, type: Type) -> Value:
        value = self.existing(type.__eq__)
        if not value:
            with self.statement(is_leaf=True):
                value = self.constant(type) if self.chance(0.25) else self.leaf(type)
                self.publish(value)
            value.used = True
        return value

    def some(self, kind: str = "") -> Value:
        """An integer, a float, or with no kind anything."""
        fits = {"int": lambda t: t.is_int, "float": lambda t: t.is_float, "": lambda t: True}
        return self.existing(fits[kind]) or self.value(self.type(kind))

    def below(self, limit: int) -> Value:
        """An index from 0 to limit - 1."""
        if limit == 1 or self.chance(0.3):
            return self.const(INDEX, self.r.randrange(limit))
        source = self.existing(lambda t: t.shape is None and not t.is_float) or self.value(I32)
        if source.type != I32:
            source = self.resize(source, "i32")
        return self.resize(self.apply("remui", source, limit), "index", self.chance(0.5))

    def uniform_below(self, limit: int) -> Value:
        """The same for all invocations of a workgroup."""
        if limit == 1 or self.chance(0.25):
            return self.const(INDEX, self.r.randrange(limit))
        source = Value(self.r.choice(self.uniforms[-2:] + self.uniforms), INDEX)
        return self.apply("remui", self.apply("addi", source, self.r.randrange(4)), limit)

    # The checksum.

    def observe(self, value: Value) -> None:
        with self.statement(has_effect=True):
            if value.type.is_float:
                value = self.cast("bitcast", value, f"i{value.type.bits}")
            if value.type.bits > 32:
                high = self.resize(self.apply("shrui", value, 32), "i32")
                value = self.apply("addi", self.apply("muli", high, 77), self.resize(value, "i32"))
            value = self.resize(value, "i32", self.chance(0.5))
            if value.type.shape is not None:
                lanes = value.type.lanes
                value = value if value.type.shape == (lanes,) else self.reshape(value, [lanes])
                value = self.apply(
                    "muli", value, self.const(value.type, *range(3, 3 + 2 * lanes, 2))
                )
                value = self.op(f"vector.reduction <add>, {value} : {value.type} into i32", I32)
            old = self.op("memref.load %sum[] : memref<i32>", I32)
            new = self.apply("addi", self.apply("muli", old, 1000003), value)
            self.line(f"memref.store {new}, %sum[] : memref<i32>")

    def observe_all(self, values: Sequence[Value]) -> None:
        for value in values:
            if not value.used or self.chance(0.1):
                self.observe(value)

    def begin_checksum(self) -> None:
        self.line("%sum = memref.alloca() : memref<i32>")
        self.line(f"memref.store {self.const(I32, 1)}, %sum[] : memref<i32>")
