"""Accesses that an optimiser would like to join, to keep in registers or to move out of loops."""

from __future__ import annotations

from contextlib import contextmanager
from dataclasses import replace
from typing import Iterator

import memory
from builder import Builder, listed
from elementwise import condition
from memory import Memory, load_from, pick, read, somewhere, store_to, stored, tamed, written
from program import INDEX, Value
from transfers import has_rows, hidden, multiple_below


def access(g: Builder, m: Memory, indices: list, shape: tuple[int, ...] | None, value=None):
    """Loads, or with a value stores, a scalar or a vector that is in bounds."""
    if shape is None:
        return store_to(g, m, indices, value) if value else load_from(g, m, indices)
    type, place = m.element.shaped(shape), m.at(g, indices)
    how = f"{{in_bounds = [{listed([g.r.choice(['true', 'true', 'false']) for _ in shape])}]}}"
    is_transfer = len(shape) > 1 or g.chance(0.4)
    if value:
        g.current.has_effect = True
        operands, types = f"{written(g, value)}, {place}", [m.type, stored(type)]
        if is_transfer:
            return g.line(f"vector.transfer_write {operands} {how} : {listed(types[::-1])}")
        return g.line(f"vector.store {operands} : {listed(types)}")
    if is_transfer:
        place += f", {written(g, g.value(m.element))} {how}"
    text = f"vector.{'transfer_read' if is_transfer else 'load'} {place} : {m.type}, {stored(type)}"
    return tamed(g, m, read(g, hidden(g, text, type) if len(shape) > 1 else text, type))


def pin(g: Builder, m: Memory, indices: list[Value]) -> None:
    """Also in another argument of the same shape, which may be the same memory."""
    g.pinned.update({o.name: indices for o in g.memories if o.own == m.own})


def interfere(g: Builder, odds: float) -> None:
    while g.chance(odds):
        if g.chance(0.5):
            g.statements(1)
        else:
            with g.statement():
                g.r.choice([memory.load, memory.store, memory.store, memory.atomic])(g)


def run(g: Builder) -> None:
    """Pieces that cover a run of elements, or nearly."""
    if not (m := pick(g, lambda m: has_rows(m) and m.own[-1] > 1)):
        return
    length = g.r.choice([n for n in (2, 4, 4, 4, 8, 8, 16) if n <= m.own[-1]])
    skew = g.r.randint(1, m.own[-1] - length) if m.own[-1] > length and g.chance(0.2) else 0
    unit = g.r.choice([length] * 4 + [length // 2, 1])
    outer = somewhere(g, m)[:-1]
    base = multiple_below(g, m.own[-1] - length - skew + 1, unit)
    pieces, start = [], skew
    while (left := skew + length - start) > 0:
        lanes = g.r.choice([None, None, None, 1, 2, 2, 3, 4, 4, 8, left])
        if (lanes or 1) <= left:
            pieces += [(start, lanes)] * g.r.choices([0, 1, 2], [1, 20, 1])[0]
            start += lanes or 1
    if g.chance(0.5):
        g.r.shuffle(pieces)
    stores, odds = m.writable and g.chance(0.6), g.r.choice([0, 0, 0.1, 0.3])
    near = g.apply("addi", base, skew + g.r.randrange(length))
    with g.sequence():
        pin(g, m, [*outer, near])
        for start, lanes in pieces:
            with g.statement():
                shape = lanes and (lanes,)
                is_store = m.writable and stores != g.chance(0.05)
                value = g.value(m.element.shaped(shape)) if is_store else None
                index = g.apply("addi", base, start) if start else base
                if loaded := access(g, m, [*outer, index], shape, value):
                    g.publish(loaded)
            interfere(g, odds)


def revisit(g: Builder) -> None:
    """Any statements, whose accesses favour one element."""
    if m := pick(g):
        indices = somewhere(g, m)
        with g.sequence():
            pin(g, m, indices)
            for _ in range(g.r.randint(2, 5)):
                with g.statement():
                    g.r.choice([memory.load, memory.store])(g)
                interfere(g, 0.4)


@contextmanager
def repeated(g: Builder, trips: Value, uniform: bool) -> Iterator[None]:
    i, zero, one = g.fresh(INDEX), g.const(INDEX, 0), g.const(INDEX, 1)
    is_while = g.chance(0.15)
    if is_while:
        left = g.fresh(INDEX)
        g.op(f"scf.while ({left} = {zero}) : (index) -> index {{", INDEX)
        g.line(f"scf.condition({g.compare('slt', left, trips)}) {left} : index")
        g.line(f"}} do {{ ^bb0({i}: index):")
    else:
        g.line(f"scf.for {i} = {zero} to {trips} step {one} {{")
    with g.region([i], uniform):
        g.uniforms += [i.name] * bool(g.uniforms)
        yield
    if is_while:
        g.line(f"scf.yield {g.apply('addi', i, one)} : index")
    g.line("}")


def accumulate(g: Builder) -> None:
    """A loop that reads, or updates, one place. Where it does not, the place may be forbidden."""
    if not (m := pick(g)):
        return
    shape, indices = None, somewhere(g, m)
    if has_rows(m) and g.chance(0.4):
        shape = tuple(g.r.randint(1, min(n, 4)) for n in m.own[-g.r.randint(1, 2) :])
        for d, n in zip(range(-len(shape), 0), shape):
            indices[d] = multiple_below(g, m.own[d] - n + 1, n)
    uniform = bool(g.uniforms) and g.chance(0.4)
    trips = g.uniform_below(4) if uniform else g.below(4)
    guard = condition(g) if g.chance(0.25) else None
    safe, allowed = m, guard or g.compare("sgt", trips, 0)
    if m.row and g.chance(0.4):
        row = Value(m.row, INDEX)
        m = replace(m, row=g.select(allowed, row, g.apply("xori", row, 1)).name)
    elif g.chance(0.3):
        indices = [g.select(allowed, indices[0], g.const(INDEX, 1 << 24)), *indices[1:]]
        safe = None
    loads, stores = g.r.choice([(True, True)] * 3 + [(True, False), (False, True)])
    with repeated(g, trips, uniform):
        if safe:
            pin(g, safe, indices)
        interfere(g, 0.2)
        with g.statement(has_effect=True):
            if guard:
                g.line(f"scf.if {guard} {{")
            with g.region():
                type = m.element.shaped(shape or m.element.shape)
                value = g.value(type)
                if loads or not m.writable:
                    with g.statement():
                        old = access(g, m, indices, shape)
                        if type.element != "index":
                            old = g.tame(g.apply("addf" if type.is_float else "addi", old, value))
                        g.publish(value := old)
                interfere(g, 0.15)
                if stores and m.writable:
                    value.used = g.chance(0.7)
                    with g.statement():
                        access(g, m, indices, shape, value)
            if guard:
                g.line("}")
        interfere(g, 0.2)


def sweep(g: Builder) -> None:
    """A loop along a row, by elements or by tiles, of which the last may be shorter."""
    if not (m := pick(g, has_rows)):
        return
    size, outer = m.own[-1], somewhere(g, m)[:-1]
    step, is_tiled = g.r.choice([(1, False)] * 4 + [(2, False), (2, True), (4, True), (3, True)])
    first = g.r.choice([g.const(INDEX, 0), g.const(INDEX, 0), multiple_below(g, size, 4)])
    end = g.const(INDEX, g.r.choice([size, g.r.randint(0, size)]))
    end = end if g.chance(0.6) else multiple_below(g, size + 1, g.r.choice([1, 4]))
    k, stride = g.fresh(INDEX), g.const(INDEX, step)
    g.line(f"scf.for {k} = {first} to {end} step {stride} {{")
    with g.region([k]):
        pin(g, m, [*outer, k])
        for _ in range(g.r.randint(1, 3)):
            with g.statement():
                if is_tiled:
                    rest = f"affine_map<(k)[n] -> (-k + n, {step})>({k})[{end}]"
                    masked(g, m, [*outer, k], [g.op(f"affine.min {rest}", INDEX)], (step,))
                else:
                    g.r.choice([memory.load, memory.store])(g)
            interfere(g, 0.1)
    g.line("}")


def masked(g: Builder, m: Memory, indices: list, counts: list[Value], shape: tuple) -> None:
    """Reads so many elements, and perhaps writes others back."""
    type, place = m.element.shaped(shape), m.at(g, indices)
    lanes = g.op(f"vector.create_mask {listed(counts)} : {type.of('i1')}", type.of("i1"))
    how = f"{lanes} {{in_bounds = [{listed([g.r.choice(['true', 'false'])] * len(shape))}]}}"
    text = f"vector.transfer_read {place}, {written(g, g.value(m.element))}, {how}"
    text += f" : {m.type}, {stored(type)}"
    old = tamed(g, m, read(g, hidden(g, text, type) if len(shape) > 1 else text, type))
    g.publish(old)
    if m.writable and g.chance(0.7):
        new = written(g, g.tame(g.apply("addf" if type.is_float else "addi", old, g.value(type))))
        g.line(f"vector.transfer_write {new}, {place}, {how} : {stored(type)}, {m.type}")
        g.current.has_effect = True


def accumulate_masked(g: Builder) -> None:
    if not (m := pick(g, has_rows)):
        return
    shape = tuple(g.r.randint(1, 4) for _ in m.own[-g.r.randint(1, 2) :])
    indices = somewhere(g, m)
    ends = [g.const(INDEX, n) for n in m.own]
    rooms = [g.apply("subi", end, index) for end, index in zip(ends, indices)][-len(shape) :]
    counts = [g.apply("minsi", room, g.below(6)) for room in rooms]
    with repeated(g, g.below(4), uniform=False):
        with g.statement():
            masked(g, m, indices, counts, shape)
        interfere(g, 0.15)


STATEMENTS = {sweep: 4, accumulate_masked: 1, run: 6, revisit: 2, accumulate: 4}
