"""Accesses of whole vectors: plain, masked and indexed ones, and transfers."""

from __future__ import annotations

from builder import Builder, listed
from memory import Memory, pick, read, somewhere, stored, tamed, written
from program import INDEX, Type, Value, either, for_device, for_host
from vectors import mask


def has_rows(m: Memory) -> bool:
    return m.element.shape is None and m.element != INDEX and m.strides[-1] == 1


def vector_access(g: Builder) -> None:
    if not (m := pick(g, has_rows)):
        return
    lanes = g.r.randint(1, min(m.own[-1], 6))
    type, stores = m.element.shaped([lanes]), m.writable and g.chance(0.5)
    form = g.r.choice(["plain", "plain", "masked", "compressed", "indexed"])
    start = g.r.randint(0, m.own[-1] - lanes)
    place = m.at(g, [g.below(n) for n in m.own[:-1]] + [g.below(start + 1)])
    types, operands = [m.type], [place]
    if form == "indexed":
        offsets = g.r.sample(range(m.own[-1] - start), lanes)
        offsets = g.const(type.of(g.r.choice(["i32", "index", "i8", "i16"])), *offsets)
        types, operands = [m.type, offsets.type], [f"{place}[{offsets}]"]
    if form != "plain":
        operands.append(mask(g, type.shape))
        types.append(type.of("i1"))
    name = {
        "plain": ("load", "store"),
        "masked": ("maskedload", "maskedstore"),
        "compressed": ("expandload", "compressstore"),
        "indexed": ("gather", "scatter"),
    }[form][stores]
    if stores or form != "plain":
        operands.insert(0 if form == "plain" else 2, written(g, g.value(type)))
    text = f"vector.{name} {listed(operands)} : {listed([*types, stored(type)])}"
    if stores:
        g.current.has_effect = True
        g.line(text)
    else:
        g.publish(tamed(g, m, read(g, text + f" into {stored(type)}" * (form != "plain"), type)))


def multiple_below(g: Builder, limit: int, unit: int) -> Value:
    """An index below the limit, which the unit divides."""
    count = -(-limit // unit)
    if unit == 1 or g.chance(0.2):
        return g.below(limit) if unit == 1 else g.const(INDEX, unit * g.r.randrange(count))
    if unit & unit - 1 or g.chance(0.5):
        return g.apply("muli", g.below(count), unit)
    if g.chance(0.5):
        return g.apply("shli", g.below(count), unit.bit_length() - 1)
    return g.apply("andi", g.below(limit), -unit)


def hidden(g: Builder, read: str, type: Type) -> str:
    """MLIR's unrolling takes a `vector.insert` that uses a read to insert it, and crashes if it
    inserts into it. A region hides the user."""
    inner, kept = g.name(), stored(type)
    body = f"{{\n{inner} = {read}\nscf.yield {inner} : {kept}\n}}"
    return either(for_device(read), for_host(f"scf.execute_region -> {kept} {body}"))


def transfer(g: Builder) -> None:
    if not (m := pick(g, lambda m: m.element.shape is None and m.element != INDEX)):
        return
    stores, first = m.writable and g.chance(0.5), bool(m.row) and not m.is_flat
    dims = g.r.sample(range(len(m.own)), g.r.randint(1, min(2, len(m.own))))
    if g.chance(0.5):
        dims = list(range(len(m.own)))[-len(dims) :]
    if not stores and g.chance(0.15):
        dims.insert(g.r.randint(0, len(dims)), None)
    shape = [g.r.randint(1, 5 if len(dims) == 1 else 3) for _ in dims]
    if g.is_plain and g.chance(0.7):
        shape[-1] = g.r.choice([2, 4, 4, 8])
    if m.is_flat:  # What lies past a row is another's.
        shape = [min(n, m.own[0]) for n in shape]
    inside = [d is None or (n <= m.own[d] and g.chance(0.4)) for d, n in zip(dims, shape)]
    indices = somewhere(g, m)
    for d, n, promised in zip(dims, shape, inside):
        if d is not None:
            # One that promises nothing may fit, just not fit, or start past the end.
            beyond = 0 if promised or m.is_flat else g.r.choice([0, 1, 1, n - 1, n, n + 2])
            indices[d] = multiple_below(g, max(1, m.own[d] - n + 1 + beyond), g.r.choice([1, n]))
    type, place = m.element.shaped(shape), m.at(g, indices)
    inputs = listed([f"d{i}" for i in range(len(m.own) + first)])
    outputs = listed([0 if d is None else f"d{d + first}" for d in dims])
    permutation = f"affine_map<({inputs}) -> ({outputs})>"
    how = f"{{in_bounds = {str(inside).lower()}, permutation_map = {permutation}}}"
    lanes = None
    if None not in dims and g.chance(0.35):
        lanes = mask(g, tuple(n for _, n in sorted(zip(dims, shape))))

    def masked(head: str, types: str, arrow: str) -> str:
        text = f"{head}{f', {lanes}' if lanes else ''} {how} : {types}"
        if not lanes or g.chance(0.5):
            return text
        around = f"vector.mask {lanes} {{ {head} {how} : {types} }} : {lanes.type}{arrow}"
        return either(for_device(around), for_host(text))

    if stores:
        g.current.has_effect = True
        value = written(g, g.value(type))
        g.line(masked(f"vector.transfer_write {value}, {place}", f"{stored(type)}, {m.type}", ""))
    else:
        head = f"vector.transfer_read {place}, {written(g, g.value(m.element))}"
        text = masked(head, f"{m.type}, {stored(type)}", f" -> {type}")
        g.publish(tamed(g, m, read(g, hidden(g, text, type) if len(shape) > 1 else text, type)))


STATEMENTS = {vector_access: 1.5, transfer: 1.5}
