"""Barriers, across which invocations really exchange data, and copies that they make together.

A statement here holds all the barriers that it needs, so dropping one never makes a race.
"""

from __future__ import annotations

from contextlib import contextmanager
from dataclasses import replace
from typing import Iterator

import memory
from arenas import carved
from builder import Builder, listed
from memory import WORKGROUP, Memory, copy_between, pick, subview
from program import INDEX, Value, either
from reuse import interfere, repeated, run

LOCAL, FIRST = Value("%local", INDEX), Value("%first", INDEX)


def barrier(g: Builder) -> None:
    if g.uniforms:
        g.line(either("gpu.barrier", "func.call @barrier() : () -> ()"))
        g.current.has_effect = True


def hand_over(g: Builder, roots: frozenset[str], writable: bool) -> None:
    """Gives the invocation other rows of these memories: one of its own, or any to read."""
    with g.statement(has_effect=True, is_leaf=True):
        if not writable:
            local = g.below(g.invocations)
        elif g.chance(0.5):
            local = g.apply("xori", LOCAL, g.uniform_below(g.invocations))
        else:
            local = g.apply("addi", LOCAL, g.uniform_below(g.invocations))
            local = g.apply("remui", local, g.invocations)
        rows = {True: local.name, False: g.apply("addi", FIRST, local).name}
    g.memories[:] = [
        replace(m, row=rows[m.space == WORKGROUP], writable=m.writable and writable)
        if m.roots & roots
        else m
        for m in g.memories
        if m.row or not m.roots & roots
    ]


def use_memory(g: Builder) -> None:
    for _ in range(g.r.randint(1, 3)):
        with g.statement():
            g.r.choice([memory.load, memory.load, memory.store, memory.store, run])(g)
        interfere(g, 0.25)


def exchange(g: Builder) -> None:
    """A phase in which rows have other owners, or a loop of such phases with one barrier each."""
    if not g.uniforms or not (m := pick(g, lambda m: m.row)):
        return
    roots = m.roots.union(*(o.roots for o in g.memories if o.row and g.chance(0.3)))
    indices, writable = memory.somewhere(g, m), g.chance(0.5)
    form = g.r.choice(["once", "once", "leading", "trailing"])

    def at_home() -> None:
        with g.sequence():
            g.pinned[m.name] = indices
            if g.chance(0.7):
                use_memory(g)

    at_home()
    if form != "leading":
        barrier(g)
    with g.sequence() if form == "once" else repeated(g, g.uniform_below(4), uniform=True):
        g.pinned[m.name] = indices
        if form == "leading":
            with g.statement(is_leaf=True):
                barrier(g)
        hand_over(g, roots, writable)
        use_memory(g)
        if form == "trailing":
            with g.statement(is_leaf=True):
                barrier(g)
    if form != "trailing":
        barrier(g)
    at_home()


def pass_along(g: Builder) -> None:
    """Each round reads one row and writes the next, at a distance that a compiler can see."""
    m = pick(g, lambda m: m.row in ("%id", "%local") and m.writable)
    if not g.uniforms or not m:
        return
    indices, following = memory.somewhere(g, m), g.apply("addi", Value(m.row, INDEX), 1)
    has_next = g.compare("ult", LOCAL, g.invocations - 1)
    barrier(g)
    with repeated(g, g.uniform_below(4), uniform=True), g.statement():
        value = memory.load_from(g, m, indices)
        barrier(g)
        g.line(f"scf.if {has_next} {{")
        memory.store_to(g, replace(m, row=following.name), indices, value)
        g.line("}")
        barrier(g)
        g.publish(value)
    g.current.has_effect = True


def uniform_control(g: Builder) -> None:
    if not g.uniforms:
        return
    if g.chance(0.5):
        with repeated(g, g.uniform_below(3), uniform=True):
            g.body()
        return
    g.line(f"scf.if {g.compare('ne', g.uniform_below(3), 0)} {{")
    for closing in ["} else {"] * g.chance(0.5) + ["}"]:
        with g.region(uniform=True):
            g.body()
        g.line(closing)


def slab(g: Builder, m: Memory) -> Memory:
    """The rows of all the workgroup's invocations."""
    if not m.row or m.space == WORKGROUP:
        return memory.whole_of(m)
    whole, scale = memory.whole_of(m), m.sizes[1] if m.is_flat else 1
    sizes = (g.invocations * scale, *whole.sizes[1:])
    view = replace(whole, name=g.name("%m"), sizes=sizes, shape=sizes, layout=(None, whole.strides))
    starts = [g.apply("muli", FIRST, scale)] + [0] * (len(sizes) - 1)
    where = f"[{listed(starts)}] {list(sizes)} {[1] * len(sizes)}"
    g.line(f"{view.name} = memref.subview {m.name}{where} : {m.type} to {view.type}")
    return view


def parity(g: Builder) -> Value:
    """0 for some invocations and 1 for the others, though made of constants."""
    zero, one, odd = g.const(INDEX, 0), g.const(INDEX, 1), g.apply("andi", LOCAL, 1)
    test, form = g.compare("eq", odd, 1), g.r.randrange(5)
    if form == 0:
        arms = f"{{ scf.yield {one} : index }} else {{ scf.yield {zero} : index }}"
        return g.op(f"scf.if {test} -> index {arms}", INDEX)
    if form == 1:
        head = f"{g.name()} = {zero} to {odd} step {one} iter_args({g.name()} = {zero}) -> index"
        return g.op(f"scf.for {head} {{ scf.yield {one} : index }}", INDEX)
    if form == 2:
        cell = g.name()
        g.line(f"{cell} = memref.alloca() : memref<index>")
        g.line(f"memref.store {zero}, {cell}[] : memref<index>")
        g.line(f"scf.if {test} {{ memref.store {one}, {cell}[] : memref<index> }}")
        return g.op(f"memref.load {cell}[] : memref<index>", INDEX)
    if form == 3:
        join, x = g.name("^b"), g.name()
        branch = f"cf.cond_br {test}, {join}({one} : index), {join}({zero} : index)"
        ending = f"{join}({x}: index): scf.yield {x} : index"
        return g.op(f"scf.execute_region -> index {{ {branch}\n{ending} }}", INDEX)
    return g.select(test, one, zero)


@contextmanager
def only_some(g: Builder) -> Iterator[None]:
    """At least one invocation gets inside."""
    if g.chance(0.3):
        trips = g.r.choice([parity(g), g.apply("remui", LOCAL, 3)])
        g.line(f"scf.for {g.name()} = {g.const(INDEX, 0)} to {trips} step {g.const(INDEX, 1)} {{")
    else:
        predicate = g.r.choice(["eq", "ule", "uge"])
        g.line(f"scf.if {g.compare(predicate, LOCAL, g.uniform_below(g.invocations))} {{")
    yield
    g.line("}")


def copy_together(g: Builder, a: Memory, b: Memory) -> bool:
    """Says whether each invocation copies the whole."""
    form = g.r.choice(["all"] * 5 + ["some", "some", "halves", "branch"])
    if form == "halves" and a.sizes[0] % 2 == 0:
        sizes = (a.sizes[0] // 2, *a.sizes[1:])
        starts = [g.apply("muli", parity(g), sizes[0])] + [0] * (len(sizes) - 1)
        where = f"[{listed(starts)}] {list(sizes)} {[1] * len(sizes)}"
        halves = []
        for m in (a, b):
            half = replace(m, name=g.name("%m"), sizes=sizes, shape=sizes, layout=(None, m.strides))
            g.line(f"{half.name} = memref.subview {m.name}{where} : {m.type} to {half.type}")
            halves.append(half)
        copy_between(g, *halves)
        return False
    if form == "some":
        with only_some(g):
            copy_between(g, a, b)
        return False
    if form == "branch":  # The invocations may part ways, though to the same end.
        choice = parity(g) if g.chance(0.5) else g.uniform_below(2)
        g.line(f"scf.if {g.compare('eq', choice, 0)} {{")
        copy_between(g, a, b)
        g.line("} else {")
    copy_between(g, a, b)
    if form == "branch":
        g.line("}")
    return True


def tile(g: Builder) -> None:
    """Copies a part of some memory to workgroup memory, reads it there, and perhaps copies back."""
    m = pick(g, lambda m: (m.row or m.is_constant and not m.is_view) and not m.is_punned)
    if not g.uniforms or not m:
        return
    whole = slab(g, m)
    sizes = tuple(g.r.choice([n, n, g.r.randint(1, n)]) for n in whole.sizes)
    source = whole if sizes == whole.sizes else subview(g, whole, sizes, g.uniform_below)
    padded = (*sizes[:-1], sizes[-1] + g.r.choice([0, 0, 0, 1, 4]))
    to = replace(memory.new_memory(g, m.element, padded), space=WORKGROUP)
    carved(g, [to]) if g.chance(0.4) else memory.allocate(g, to)
    if padded != sizes:
        to = subview(g, to, sizes, g.uniform_below)
    if m.row:
        barrier(g)
    if scribbles := g.chance(0.15):  # Each then copies over what it wrote.
        memory.store_to(g, to, [g.below(n) for n in sizes], g.value(m.element))
    whole_in_each = copy_together(g, source, to)
    if scribbles and not whole_in_each:
        barrier(g)
        copy_between(g, source, to)
    if scribbles or not whole_in_each or g.chance(0.7):
        barrier(g)
    with g.sequence():
        if m.row:
            hand_over(g, m.roots, writable=False)
        seen = replace(to, writable=False, is_view=True)
        g.memories.append(seen)
        g.pinned = {seen.name: [None] * len(sizes)}
        use_memory(g)
        if g.chance(0.6):
            memory.observe_memory(g, seen)
    if m.writable and g.chance(0.4):
        barrier(g)
        copy_together(g, to, subview(g, whole, sizes, g.uniform_below))
    if m.row or g.depth or g.chance(0.3):
        barrier(g)


STATEMENTS = {barrier: 1, exchange: 4, pass_along: 1, uniform_control: 2, tile: 3}
