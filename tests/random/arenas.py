"""Buffers of bytes, and what `memref.view` makes of them."""

from __future__ import annotations

import math
from dataclasses import replace

import memory
from builder import Builder, listed
from memory import PRIVATE, WORKGROUP, Memory
from program import INDEX, Type, Value
from transfers import multiple_below

BYTE = Type("i8")
WHOLE_BYTES = ["i8", "i16", "i32", "i32", "i64", "f16", "bf16", "f32", "f32"]


def bytes_of(element: Type) -> int:
    """On the host, which never needs fewer than the device."""
    bits = 64 if element.element == "index" else memory.on_host(element).bits
    return bits // 8 << (element.lanes - 1).bit_length()


def is_packed(m: Memory) -> bool:
    return memory.device_bits(m.element.element) < 8


def view(g: Builder, source: Memory, shift: Value, m: Memory) -> None:
    sizes = [g.const(INDEX, n) for n, known in zip(m.sizes, m.shape) if known is None]
    where = f"[{shift}][{listed(sizes)}]"
    g.line(f"{m.name} = memref.view {source.name}{where} : {source.type} to {m.type}")


def carved(g: Builder, parts: list[Memory]) -> None:
    """Defines these memrefs as parts of new bytes, side by side."""
    shifts, end = [], 0
    for m in parts:
        size = bytes_of(m.element)
        # Bytes may in turn be seen as any element that fills them.
        step = math.gcd(m.own[0], 8) if m.element == BYTE and m.own else size
        shifts.append(end + -end % step + step * g.r.choice([0, 0, 0, 1, 4]))
        end = shifts[-1] + size * math.prod(m.sizes)
    source = replace(memory.new_memory(g, BYTE, (end + g.r.choice([0, 0, 3]),)), space=m.space)
    memory.allocate(g, source)
    for m, shift in zip(parts, shifts):
        view(g, source, g.const(INDEX, shift), m)


def arena(g: Builder) -> None:
    """Views that lie side by side, or bytes for views that may overlap."""
    space = g.r.choice([PRIVATE * g.target.is_opencl, PRIVATE, WORKGROUP, WORKGROUP])
    if g.chance(0.5):
        parts = [replace(memory.new_memory(g), space=space) for _ in range(g.r.randint(1, 3))]
        # Bytes that the target holds as such cannot be seen as narrower elements.
        parts = [replace(m, element=BYTE) if is_packed(m) else m for m in parts]
        if space == WORKGROUP:
            parts = [memory.with_rows(g, m, "%local", g.invocations) for m in parts]
        parts = [replace(m, is_switched=True) for m in parts]
        carved(g, parts)
        for m in parts:
            memory.fill(g, m)
    else:
        source = replace(memory.new_memory(g, BYTE, (g.r.choice([16, 32, 48]),)), space=space)
        if space == WORKGROUP:
            source = replace(memory.with_rows(g, source, "%local", g.invocations), is_flat=True)
        memory.allocate(g, source)
        elements = g.r.choices(WHOLE_BYTES, k=2)
        parts = [part_of(g, source, Type(g.r.choice(elements))) for _ in elements]
        if g.chance(0.3):
            parts.append(source)
        for m in parts:
            memory.fill(g, m)
    for m in parts:
        memory.introduce(g, m)


def part_of(g: Builder, source: Memory, element: Type) -> Memory:
    """Some of the bytes that are the invocation's to use."""
    size, room = bytes_of(element), source.own[0]
    count = g.r.choice([room // size, g.r.randint(1, room // size)])
    sizes = g.r.choice([(count,), (count,), (2, count // 2) if count > 1 else (1, 1)])
    shift = multiple_below(g, room - size * math.prod(sizes) + 1, size * g.r.choice([1, 1, 4]))
    if source.row:
        shift = g.apply("addi", source.row_start(g), shift)
    shape = tuple(None if g.chance(0.15) else n for n in sizes)
    m = replace(source, name=g.name("%m"), element=element, sizes=sizes, shape=shape, row="")
    m = replace(m, is_flat=False, is_view=True, is_punned=True, is_switched=True)
    view(g, source, shift, m)
    return m


def pun(g: Builder) -> None:
    element = Type(g.r.choice(WHOLE_BYTES))

    def fits(m: Memory) -> bool:
        is_bytes = m.element == BYTE and len(m.sizes) == 1 + m.is_flat and not m.layout
        return is_bytes and not m.is_view and m.own[0] % bytes_of(element) == 0

    if source := memory.pick(g, fits):
        memory.introduce(g, part_of(g, source, element))


STATEMENTS = {pun: 1.5}
