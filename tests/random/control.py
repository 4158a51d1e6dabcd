"""Control flow and calls."""

from __future__ import annotations

from dataclasses import replace

import memory
from builder import WORDS, Builder, listed
from elementwise import condition
from program import I32, INDEX, Type, Value


def some_types(g: Builder) -> list[Type]:
    known = [value.type for value in g.scope[-4:]]
    types = [g.r.choice([*known, g.type()]) for _ in range(g.r.choice([0, 1, 1, 2, 2]))]
    return types + types[: g.chance(0.3)]  # Two of a type can trade places.


def typed(values: list[Value]) -> str:
    return f"{listed(values)} : {listed([v.type for v in values])}" if values else ""


def declared(values: list[Value]) -> str:
    return listed([f"{v}: {v.type}" for v in values])


def values_of(g: Builder, types: list[Type]) -> list[Value]:
    return [g.value(type) for type in types]


def yielding(g: Builder, types: list[Type], arguments=()) -> None:
    with g.region(arguments):
        g.body()
        g.line(f"scf.yield {typed(values_of(g, types))}")


def branch(g: Builder) -> None:
    types = some_types(g)
    g.publish(*g.ops(f"scf.if {condition(g)} -> ({listed(types)}) {{", types))
    yielding(g, types)
    if types or g.chance(0.5):
        g.line("} else {")
        yielding(g, types)
    g.line("}")


def switch(g: Builder) -> None:
    types = some_types(g)
    arrow = f" -> {listed(types)}" if types else ""
    g.publish(*g.ops(f"scf.index_switch {g.apply('subi', g.below(5), 1)}{arrow}", types))
    for case in [*g.r.sample(range(-1, 5), g.r.randint(0, 3)), None]:
        g.line("default {" if case is None else f"case {case} {{")
        yielding(g, types)
        g.line("}")


def bindings(g: Builder, types: list[Type]) -> tuple[list[Value], str]:
    carried = [g.fresh(type) for type in types]
    return carried, listed([f"{v} = {g.value(v.type)}" for v in carried])


def counted_loop(g: Builder) -> None:
    types, counter = some_types(g), g.r.choice([INDEX, Type(g.element("int"))])
    counter = counter if counter.bits >= 5 else INDEX
    unsigned = counter != INDEX and g.chance(0.25)
    # MLIR's loop adds the step without a test, so the bounds stay 4 below the type's end.
    top = (1 << counter.bits - (not unsigned)) - 1
    base = g.r.choice(
        [0, 0, top - 11, top // 2 - 3 if unsigned else -3, 0 if unsigned else -top - 1]
    )

    def near(start: int, count: int) -> Value:
        if g.chance(0.4):
            return g.const(counter, start + g.r.randrange(count))
        offset = g.below(count)
        offset = offset if counter == INDEX else g.resize(offset, counter.element)
        return g.apply("addi", offset, start)

    bounds = f"{near(base, 3)} to {near(base, 7)} step {near(1, g.r.choice([1, 4]))}"
    (carried, first), i = bindings(g, types), g.fresh(counter)
    i.used = g.chance(0.5)
    text = f"scf.for {'unsigned ' * unsigned}{i} = {bounds}"
    text += f" iter_args({first}) -> ({listed(types)})" * bool(types)
    g.publish(*g.ops(f"{text}{f' : {counter}' * (counter != INDEX)} {{", types))
    yielding(g, types, [i, *carried])
    g.line("}")


def while_loop(g: Builder) -> None:
    before, after = some_types(g), some_types(g)
    (carried, first), fuel, left = bindings(g, before), g.fresh(INDEX), g.fresh(INDEX)
    first = listed([f"{fuel} = {g.below(4)}"] + [first] * bool(first))
    signature = f"({listed([INDEX, *before])}) -> ({listed([INDEX, *after])})"
    g.publish(*g.ops(f"scf.while ({first}) : {signature} {{", [INDEX, *after]))
    with g.region(carried):
        g.body()
        go = g.compare("sgt", fuel, 0)
        go = g.apply("andi", go, condition(g)) if g.chance(0.5) else go
        g.line(f"scf.condition({go}) {typed([fuel, *values_of(g, after)])}")
    passed = [g.fresh(type) for type in after]
    g.line(f"}} do {{ ^bb0({declared([left, *passed])}):")
    with g.region(passed):
        g.body()
        g.line(f"scf.yield {typed([g.apply('subi', left, 1), *values_of(g, before)])}")
    g.line("}")


def graph(g: Builder, leave) -> None:
    """Blocks with any forward edges, and edges back to dominators while fuel lasts."""
    count = g.r.randint(2, 6)
    forward: list[list[int]] = [[] for _ in range(count)]
    for block in range(1, count):
        forward[g.r.randrange(max(0, block - 3), block)].append(block)
    dominators = [{0}] + [set(range(count)) for _ in range(count - 1)]
    for block, edges in enumerate(forward):
        while block < count - 1 and len(edges) < 3 and g.chance(0.4 if edges else 0.8):
            edges.append(g.r.randrange(block + 1, count))
        g.r.shuffle(edges)
        for to in edges:
            dominators[to] &= dominators[block] | {to}
    labels = [g.name("^b") for _ in range(count)]
    arguments = [[g.fresh(type) for type in some_types(g)[:2]] if i else [] for i in range(count)]
    fuels = [g.const(I32, 3)] + [g.fresh(I32) for _ in range(count - 1)]
    scopes: list[list[Value]] = []

    def edge(to: int, fuel: Value) -> str:
        return f"{labels[to]}({typed([fuel, *values_of(g, [v.type for v in arguments[to]])])})"

    for block, edges in enumerate(forward):
        fuel, inherited = fuels[block], []
        if block:
            g.line(f"{labels[block]}({declared([fuel, *arguments[block]])}):")
            inherited = scopes[max(dominators[block] - {block})]
        start = len(g.scope)
        with g.region(inherited + arguments[block]):
            g.statements(g.r.randint(0, 2))
            if block and g.chance(0.4):
                go = g.apply("andi", g.compare("sgt", fuel, 0), condition(g))
                back = edge(g.r.choice(sorted(dominators[block] - {0})), g.apply("subi", fuel, 1))
                on = edge(edges.pop(), fuel) if len(edges) == 1 else g.name("^b")
                if g.chance(0.5):
                    g.line(f"cf.cond_br {go}, {back}, {on}")
                else:
                    g.line(f"cf.cond_br {g.apply('xori', go, 1)}, {on}, {back}")
                if "(" in on:
                    scopes.append(g.scope[start:])
                    continue
                g.line(f"{on}:")
            targets = [edge(to, fuel) for to in edges]
            if not targets:
                leave()
            elif len(targets) == 1:
                g.line(f"cf.br {targets[0]}")
            elif len(targets) == 2 and g.chance(0.8):
                g.line(f"cf.cond_br {condition(g)}, {listed(targets)}")
            else:
                type = Type(g.element("int"))
                type = type if type.bits >= 4 else I32
                flag = g.apply("subi", g.resize(g.below(5), type.element), 2)
                keys = ["default", *g.r.sample(range(-2, 3), 4)]
                cases = listed([f"{key}: {to}" for key, to in zip(keys, targets)])
                g.line(f"cf.switch {flag} : {type}, [{cases}]")
            scopes.append(g.scope[start:])


def execute_region(g: Builder) -> None:
    types = some_types(g)
    g.publish(*g.ops(f"scf.execute_region -> ({listed(types)}) {{", types))
    graph(g, lambda: g.line(f"scf.yield {typed(values_of(g, types))}"))
    g.line("}")


def passable(type: Type) -> Type:
    """LLVM 22 for x86 garbles some vectors of odd widths that a function returns."""
    return type if type.shape is None else memory.on_host(type)


def define_function(g: Builder) -> tuple:
    """It takes the inputs, values and perhaps a memref, and gives its checksum first."""
    name, results = g.name(f"@{g.kernel_name}_f"), list(map(passable, some_types(g)))
    parameters = [g.fresh(passable(type)) for type in some_types(g)]
    m = memory.pick(g, lambda m: not m.row) if g.chance(0.4) else None
    outer = g.block, g.scope, g.memories
    g.block, g.scope, g.memories = [], list(parameters), [replace(m, name="%view")] if m else []

    def leave() -> None:
        checksum = g.op("memref.load %sum[] : memref<i32>", I32)
        g.line(f"func.return {typed([checksum, *values_of(g, results)])}")

    with g.statement() as definition:
        definition.defines.append(name)
        signature = declared(WORDS + parameters) + (f", %view: {m.type}" if m else "")
        g.line(f"func.func private {name}({signature}) -> ({listed([I32, *results])}) {{")
        g.begin_checksum()
        if g.chance(0.5):
            graph(g, leave)
        else:
            with g.region():
                g.statements(3)
                leave()
        g.line("}")
    g.symbols.append(definition)
    g.block, g.scope, g.memories = outer
    return name, [p.type for p in parameters], m, results


def call(g: Builder) -> None:
    usable = [f for f in g.functions if f[2] is None or f[2] in g.memories]
    if not usable or g.chance(0.3):
        g.functions.append(define_function(g))
        usable = g.functions[-1:]
    name, parameters, m, results = g.r.choice(usable)
    operands = listed(WORDS + values_of(g, parameters) + ([m.name] if m else []))
    types = listed([I32] * len(WORDS) + parameters + ([m.type] if m else []))
    results = [I32, *results]
    g.publish(*g.ops(f"func.call {name}({operands}) : ({types}) -> ({listed(results)})", results))


STATEMENTS = {branch: 3, switch: 0.7, counted_loop: 2, while_loop: 1, execute_region: 1, call: 1}
