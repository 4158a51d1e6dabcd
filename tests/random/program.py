"""A generated kernel: its types, its tree of statements, and its text for each side.

A statement has no undefined behaviour whatever values it is given. So any of them can be dropped,
or replaced by fresh values, and that is all that shrinking does.
"""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from typing import Iterator, NamedTuple, Union

INVOCATIONS = 16
FRACTION_BITS = {"f16": 10, "bf16": 7, "f32": 23, "f64": 52}
NAME = re.compile(r"[%@]\w+")
CHOICE = re.compile("«(.*?)¦(.*?)»", re.DOTALL)


def either(device: object, host: object) -> str:
    """Text that differs between spirule's input and the judge's. It does not nest."""
    return f"«{device}¦{host}»" if device != host else str(device)


def for_device(text: str) -> str:
    return CHOICE.sub(lambda match: match[1], text)


def for_host(text: str) -> str:
    return CHOICE.sub(lambda match: match[2], text)


class Type(NamedTuple):
    """A scalar, or with a shape a vector."""

    element: str
    shape: tuple[int, ...] | None = None

    def __str__(self) -> str:
        if self.shape is None:
            return self.element
        return f"vector<{''.join(f'{n}x' for n in self.shape)}{self.element}>"

    @property
    def is_float(self) -> bool:
        return self.element in FRACTION_BITS

    @property
    def is_int(self) -> bool:
        return not self.is_float and self.element != "index"

    @property
    def bits(self) -> int:
        return 32 if self.element == "index" else int(self.element.lstrip("bfi"))

    @property
    def lanes(self) -> int:
        return math.prod(self.shape or ())

    def of(self, element: str) -> Type:
        return Type(element, self.shape)

    def shaped(self, shape: object) -> Type:
        return Type(self.element, None if shape is None else tuple(shape))


I1, I32, INDEX = Type("i1"), Type("i32"), Type("index")


@dataclass(eq=False)
class Value:
    name: str
    type: Type
    used: bool = False

    def __str__(self) -> str:
        return self.name


@dataclass(eq=False)
class Statement:
    parts: list[Union[str, list[Statement]]] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)
    defines: list[str] = field(default_factory=list)  # Memrefs and symbols: nothing can stand in.
    has_effect: bool = False
    is_leaf: bool = False


@dataclass
class Argument:
    """A buffer. `data` has the bits of each scalar, in memory order."""

    name: str
    type: str
    element: Type
    data: list[int]
    descriptor: list[int]  # Offset, sizes and strides.
    push: list[int]
    by_address: bool = False
    is_distinct: bool = False  # It has `llvm.noalias`.
    same_as: str = ""  # An earlier argument whose memory it is.


@dataclass
class Kernel:
    name: str
    size: tuple[int, int, int]
    arguments: list[Argument]
    body: list[Statement]
    symbols: list[Statement]
    attributions: list[tuple[str, str, str]]  # Kind, name, type.

    @property
    def groups(self) -> tuple[int, int, int]:
        return INVOCATIONS // math.prod(self.size), 1, 1


def walk(block: list[Statement]) -> Iterator[Statement]:
    for statement in block:
        yield statement
        for part in statement.parts:
            if isinstance(part, list):
                yield from walk(part)


class Printer:
    """Prints backwards, so that it knows what is used. `stand_in` gives lines for a value."""

    def __init__(self, dropped: frozenset[Statement], stand_in) -> None:
        self._dropped, self._stand_in = dropped, stand_in
        self._used: set[str] = set()
        self.printed: list[Statement] = []

    def _lines(self, block: list[Statement], indent: str) -> list[str]:
        lines = []
        for statement in reversed(block):
            needed = [value for value in statement.results if value.name in self._used]
            parts = statement.parts
            if self._used.isdisjoint(statement.defines):
                if statement in self._dropped:
                    parts = [line for value in needed for line in self._stand_in(value)]
                elif not needed and not statement.has_effect:
                    continue
                elif not statement.is_leaf:
                    self.printed.append(statement)
            for part in reversed(parts):
                if isinstance(part, list):
                    lines += self._lines(part, indent + "  ")
                else:
                    self._used.update(NAME.findall(part))
                    lines.append(indent + part)
        return lines

    def text(self, kernel: Kernel) -> str:
        body = "\n".join(reversed(self._lines(kernel.body, "  ")))
        symbols = "".join(f"{line}\n" for line in reversed(self._lines(kernel.symbols, "")))
        arguments = ", ".join(f"{a.name}: {a.type}" for a in kernel.arguments)
        promised = ", ".join(
            f"{a.name}: {a.type}{' {llvm.noalias}' * a.is_distinct}" for a in kernel.arguments
        )
        memory = ""
        for kind in ("workgroup", "private"):
            own = [(n, t) for k, n, t in kernel.attributions if k == kind and n in self._used]
            if own:
                memory += f" {kind}({', '.join(f'{n}: {for_device(t)}' for n, t in own)})"
        abi = f"#spirv.entry_point_abi<workgroup_size = {list(kernel.size)}>"
        head = either(
            f"gpu.func @{kernel.name}({for_device(promised)}){memory} kernel "
            f"attributes {{spirv.entry_point_abi = {abi}}} {{",
            f"func.func @{kernel.name}(%id: index, {for_host(arguments)}) {{",
        )
        return f"{symbols}{head}\n{body}\n  {either('gpu', 'func')}.return\n}}\n"
