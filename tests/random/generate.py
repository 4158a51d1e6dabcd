"""Whole kernels."""

from __future__ import annotations

import random

import arenas
import control
import elementwise
import memory
import ranges
import reuse
import sharing
import transfers
import vectors
from builder import WORDS, Builder
from program import I32, INDEX, INVOCATIONS, Kernel, Statement, Type, Value, either
from targets import Target

SIZES = [(16, 1, 1), (16, 1, 1), (8, 1, 1), (4, 2, 1), (4, 4, 1), (2, 2, 2), (1, 4, 1)]
PLAIN_ELEMENTS = ["f32", "f32", "i32", "i32", "i8", "i8", "i16", "f16", "bf16", "i4", "i64"]
IO = f"memref<{INVOCATIONS}x{len(WORDS)}xi32>"


def prologue(g: Builder) -> None:
    """Defines %id, %local, %group and %first, the id of the workgroup's first invocation."""
    count = g.const(INDEX, g.invocations)
    start = len(g.current.parts)
    g.line("%group = gpu.block_id x")
    if g.size[0] == g.invocations:
        g.line("%local = gpu.thread_id x")
    else:
        local = g.op("gpu.thread_id z", INDEX)
        local = g.apply("muli", local, g.op("gpu.block_dim y", INDEX))
        local = g.apply("addi", local, g.op("gpu.thread_id y", INDEX))
        local = g.apply("muli", local, g.op("gpu.block_dim x", INDEX))
        g.line(f"%local = arith.addi {local}, {g.op('gpu.thread_id x', INDEX)} : index")
    first = f"%first = arith.muli %group, {count} : index"
    g.line(first)
    is_global = g.size[0] == g.invocations and g.chance(0.6)
    g.line("%id = gpu.global_id x" if is_global else "%id = arith.addi %first, %local : index")
    device = "\n  ".join(g.current.parts[start:])
    operands = f"%id, {count} : index\n"
    g.current.parts[start:] = [
        either(device, f"%local = arith.remui {operands}%group = arith.divui {operands}{first}")
    ]
    for i, word in enumerate(WORDS):
        g.line(f"{word} = memref.load %io[%id, {g.const(INDEX, i)}] : {IO}")
    common = g.op(f"memref.load %io[%first, {g.const(INDEX, 1)}] : {IO}", I32)
    g.uniforms = [g.resize(g.apply("shrui", common, 20), "index").name, "%group"]
    g.begin_checksum()


def choose_menu(g: Builder) -> None:
    """Each kernel leaves out some families and stresses others."""
    g.is_plain, g.budget = g.chance(0.45), 14
    g.nesting = {*control.STATEMENTS, *reuse.STATEMENTS, *sharing.STATEMENTS}
    accesses = {**memory.STATEMENTS, **transfers.STATEMENTS, **arenas.STATEMENTS}
    families = [(elementwise.STATEMENTS, 0.15 if g.is_plain else 1)]
    if g.is_plain:
        # One odd access can stop the optimiser for a whole buffer, so most kinds stay out.
        g.elements = g.r.sample(PLAIN_ELEMENTS, 2)
        kept = [make for make in accesses if make in (memory.load, memory.store) or g.chance(0.5)]
        families += [({make: accesses[make] for make in kept}, 1), (control.STATEMENTS, 0.5)]
        families += [(f.STATEMENTS, g.r.choice([0, 1, 1, 3])) for f in (reuse, sharing, ranges)]
    else:
        for family in (vectors.STATEMENTS, accesses, control.STATEMENTS):
            families.append((family, g.r.choice([0, 0.5, 1, 4])))
        families += [(f.STATEMENTS, g.r.choice([0, 0, 1])) for f in (reuse, sharing, ranges)]
    g.menu = {make: weight * share for family, weight in families for make, share in family.items()}


def generate(seed: int, target: Target, name: str) -> Kernel:
    r = random.Random(seed)
    g = Builder(r, target, name)
    choose_menu(g)
    g.size, sizes = r.choice(SIZES), (INVOCATIONS, len(WORDS))
    _, io = memory.argument(g, memory.Memory("%io", I32, sizes, sizes), plain=True)
    io.is_distinct = g.chance(0.7)
    g.arguments.append(io)
    with g.statement(has_effect=True, is_leaf=True):
        prologue(g)
    for _ in range(r.randint(1, 3) if g.menu[memory.load] else 0):
        with g.statement():
            r.choices([memory.buffer, memory.own_memory, arenas.arena], [6, 3, 1])[0](g)
    if g.chance(0.15) and not target.is_opencl:  # clrun passes only buffers and sizes.
        with g.statement():
            g.arguments.append(memory.number_argument(g))
    g.statements(r.randint(4, 10))
    if g.chance(0.1) and memory.is_atomic(element := Type(g.element("int"))):
        # All invocations meet in this buffer, with one kind of update, whose order cannot show.
        m, argument = memory.argument(g, memory.Memory("%all", element, (5,), (5,)))
        g.arguments.append(argument)
        with g.statement():
            kinds = [k for k in memory.ATOMIC_KINDS if memory.has_atomic(g, k, element, False)]
            memory.update(g, m, r.choice(kinds), g.value(element), is_used=False)
    for m in g.memories:
        if m.writable and m.name not in [a.name for a in g.arguments] and g.chance(0.8):
            if g.chance(0.5):
                memory.observe_memory(g, m)
                continue
            with g.statement():
                g.publish(memory.load_from(g, m, memory.somewhere(g, m)))
    g.observe_all(list(g.scope))
    with g.statement(has_effect=True, is_leaf=True):
        checksum = g.op("memref.load %sum[] : memref<i32>", I32)
        g.line(f"memref.store {checksum}, %io[%id, {g.const(INDEX, 0)}] : {IO}")
    return Kernel(name, g.size, g.arguments, g.block, g.symbols, g.attributions)


def stand_in(value: Value, target: Target) -> list[str]:
    """Lines that define a value from the inputs alone."""
    g = Builder(random.Random(value.name), target, "")
    g.current = Statement()
    last = g.leaf(value.type).name
    text = "\n".join(g.current.parts).replace(f"{last} =", "% =").replace("%v", f"{value}_")
    return text.replace("% =", f"{value} =").splitlines()
