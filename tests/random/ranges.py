"""Arithmetic on ids and other bounded numbers, with constants at the edges of their ranges.

Each number comes with all the values that it may have, so that nothing is undefined and an `index`
computes the same in 32 bits as in 64.
"""

from __future__ import annotations

import math
import operator
from typing import NamedTuple

import kit
from builder import Builder
from elementwise import INT_PREDICATES
from program import I32, INDEX, INVOCATIONS, Type, Value

SIGNED = {
    "addi": operator.add,
    "subi": operator.sub,
    "muli": operator.mul,
    "andi": operator.and_,
    "ori": operator.or_,
    "xori": operator.xor,
    "minsi": min,
    "maxsi": max,
    "divsi": kit.divsi,
    "remsi": kit.remsi,
    "floordivsi": operator.floordiv,
    "ceildivsi": lambda a, b: -(-a // b),
    "shli": operator.lshift,
    "shrsi": operator.rshift,
}
UNSIGNED = {
    "minui": min,
    "maxui": max,
    "divui": operator.floordiv,
    "remui": operator.mod,
    "ceildivui": SIGNED["ceildivsi"],
    "shrui": operator.rshift,
}


class Bounded(NamedTuple):
    value: Value
    numbers: frozenset[int]  # Signed.


def an_id(g: Builder) -> Bounded:
    axis, groups = g.r.choice([0, 0, 0, 1, 2]), INVOCATIONS // g.invocations
    size, blocks = g.size[axis], groups if axis == 0 else 1
    name, numbers = g.r.choice(
        [("thread_id", range(size))] * 3
        + [("global_id", range(size * blocks)), ("block_id", range(blocks))] * 2
        + [("block_dim", [size]), ("grid_dim", [blocks])]
    )
    start = len(g.current.parts)
    thread = g.apply("divui", Value("%local", INDEX), math.prod(g.size[:axis]))
    thread = g.apply("remui", thread, size)
    block = g.apply("remui", Value("%group", INDEX), blocks)
    first = g.apply("muli", block, size)
    value = {"thread_id": thread, "block_id": block, "global_id": g.apply("addi", first, thread)}
    value = value.get(name) or g.const(INDEX, numbers[0])
    bound = f" upper_bound {max(numbers) + name.endswith('id')}" * g.chance(0.4)
    g.only_on_host(start, f"{value} = gpu.{name} {'xyz'[axis]}{bound}")
    return Bounded(value, frozenset(numbers))


def start(g: Builder) -> Bounded:
    if g.uniforms and g.chance(0.7):  # Never in a function, which has no %local.
        return an_id(g)
    limit = g.r.choice([2, 3, 4, 7, 8, 16])
    name, operand, numbers = g.r.choice(
        [
            ("remui", limit, range(limit)),
            ("remsi", limit, range(1 - limit, limit)),
            ("andi", limit - 1, range(limit)),
            ("shrsi", 28, range(-8, 8)),
        ]
    )
    return Bounded(g.apply(name, g.value(I32), operand), frozenset(numbers))


def edge(g: Builder, a: Bounded) -> int:
    low, high, top = min(a.numbers), max(a.numbers), 1 << a.value.type.bits - 1
    power = 1 << max(-low, high).bit_length()
    close = g.r.choice([low, high, high, -low, -high, power, power // 2, top - high, -top - low])
    close = g.r.choice([close, close, top // max(high, 1), g.r.choice([2, 3, 4, 8, -2, -4, 16])])
    return kit.signed(close + g.r.choice([-1, 0, 0, 0, 1]), a.value.type.bits)


def operand_for(g: Builder, a: Bounded, earlier: list[Bounded], number: int) -> Bounded:
    alike = [b for b in earlier if b.value.type == a.value.type]
    if g.chance(0.25):
        return g.r.choice(alike)
    return Bounded(g.const(a.value.type, number), frozenset([number]))


def combined(g: Builder, a: Bounded, earlier: list[Bounded]) -> Bounded:
    """Gives `a` where the op that it draws would be undefined."""
    name, type = g.r.choice([*SIGNED, *UNSIGNED, "addi", "subi", "muli", "muli"]), a.value.type
    bits, is_shift = type.bits, name.startswith("sh")
    b = operand_for(g, a, earlier, g.r.choice([1, 2, 3, bits - 1]) if is_shift else edge(g, a))
    if g.chance(0.2) and not is_shift:
        a, b = b, a
    if is_shift and not b.numbers <= set(range(bits)):
        return a
    if ("div" in name or "rem" in name) and b.numbers & {0, -1}:
        return a
    pairs = [(x, y) for x in a.numbers for y in b.numbers]
    if len(pairs) > 500 or (name in UNSIGNED and type == INDEX and min(map(min, pairs)) < 0):
        return a
    if name in UNSIGNED:
        pairs = [(kit.unsigned(x, bits), kit.unsigned(y, bits)) for x, y in pairs]
    exact = {{**SIGNED, **UNSIGNED}[name](x, y) for x, y in pairs}
    numbers = frozenset(kit.signed(n, bits) for n in exact)
    if type == INDEX and numbers != exact:
        return a
    promises = numbers == exact and name in ("addi", "subi", "muli", "shli") and g.chance(0.3)
    return Bounded(g.apply(name, a.value, b.value, flags=" overflow<nsw>" * promises), numbers)


def resized(g: Builder, a: Bounded) -> Bounded:
    old, to = a.value.type, Type(g.r.choice(["i4", "i8", "i16", "i32", "i32", "i64", "index"]))
    signed = g.chance(0.5) or (INDEX in (old, to) and min(a.numbers) < 0)
    if to == old or (to == INDEX and max(map(abs, a.numbers)) >= 1 << 31):
        return a
    numbers = a.numbers if signed else (kit.unsigned(n, old.bits) for n in a.numbers)
    value = g.resize(a.value, to.element, signed)
    return Bounded(value, frozenset(kit.signed(n, to.bits) for n in numbers))


def tested(g: Builder, a: Bounded, earlier: list[Bounded]) -> Value:
    b = operand_for(g, a, earlier, edge(g, a))
    if a.value.type.bits > 32:  # See no_extended_word.
        return g.compare("eq", g.resize(a.value, "i32"), g.resize(b.value, "i32"))
    return g.compare(g.r.choice(INT_PREDICATES), *g.r.sample([a.value, b.value], 2))


def chain(g: Builder, *first: Bounded) -> list[Bounded]:
    earlier = list(first)
    for _ in range(g.r.randint(1, 5)):
        a = earlier[-1] if g.chance(0.8) else g.r.choice(earlier)
        earlier.append(resized(g, a) if g.chance(0.2) else combined(g, a, earlier))
        if g.chance(0.3):
            g.publish(tested(g, earlier[-1], earlier))
    if earlier[-1].value not in [a.value for a in first]:
        g.publish(earlier[-1].value)
    return earlier


def arithmetic(g: Builder) -> None:
    chain(g, start(g), start(g))


def guarded(g: Builder) -> None:
    """What a test says of a number holds in one arm only."""
    a = start(g)
    g.line(f"scf.if {tested(g, a, [a])} {{")
    for closing in ("} else {", "}"):
        with g.region(), g.statement():
            chain(g, a)
        g.line(closing)
    g.current.has_effect = True


def counted(g: Builder) -> None:
    """A loop from one bounded number to another, which also carries one."""
    low, step = start(g), g.r.choice([1, 1, 2, 3, 4, 8])
    type, reach = low.value.type, g.r.choice([0, 1, 2, 4, 7, 8, 9])
    if g.chance(0.4):
        low = Bounded(g.const(type, first := g.r.choice([0, 0, 4, -3])), frozenset([first]))
    end = max(low.numbers) + reach
    high = g.const(type, end) if g.chance(0.6) else g.apply("addi", low.value, reach)
    i, carried, by = g.fresh(type), g.fresh(type), g.r.choice([1, 4, -2])
    head = f"{i} = {low.value} to {high} step {g.const(type, step)}"
    head += f" iter_args({carried} = {low.value}) -> ({type})" + f" : {type}" * (type != INDEX)
    g.publish(g.op(f"scf.for {head} {{", type))
    counts = [(n, k) for n in low.numbers for k in range(-(-(end - n) // step) or 1)] or [(0, 0)]
    with g.region(), g.statement():
        numbers = Bounded(carried, frozenset(n + k * by for n, k in counts))
        chain(g, numbers, Bounded(i, frozenset(n + k * step for n, k in counts)))
    g.line(f"scf.yield {g.apply('addi', carried, by)} : {type} }}")
    g.current.has_effect = True


STATEMENTS = {arithmetic: 4, guarded: 1, counted: 2}
