"""Buffers, the kernel's own memory, views of them, and accesses.

An invocation writes only its own row of a shared buffer. Rows are not whole words, so packed
elements of different invocations are neighbours.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from builder import Builder, listed, literal
from elementwise import condition
from program import INDEX, INVOCATIONS, Argument, Type, Value, either, for_device, for_host
from vectors import factors, mask

ADDRESS = "#spirv.storage_class<PhysicalStorageBuffer>"
WORKGROUP, PRIVATE = "#gpu.address_space<workgroup>", "#gpu.address_space<private>"
Known = tuple[int | None, ...]  # None is a `?`.


def on_host(type: Type) -> Type:
    """LLVM packs a vector's bits but not an array's, so the host keeps whole bytes in memory."""
    return type.of(f"i{max(8, 1 << (type.bits - 1).bit_length())}") if type.is_int else type


def stored(type: Type) -> str:
    return either(type, on_host(type))


def row_major(shape: Known) -> Known:
    tails = (shape[i + 1 :] for i in range(len(shape)))
    return tuple(None if None in tail else math.prod(tail) for tail in tails)


def shown(number: int | None) -> str:
    return "?" if number is None else str(number)


@dataclass(frozen=True)
class Memory:
    name: str
    element: Type
    sizes: tuple[int, ...]  # As they are at run time.
    shape: Known
    layout: tuple[int | None, Known] | None = None  # Offset and strides.
    space: str = ""
    row: str = ""  # The only first index that this invocation may use.
    writable: bool = True
    is_constant: bool = False  # No view of it is writable either.

    @property
    def type(self) -> str:
        text = "".join(f"{shown(n)}x" for n in self.shape) + stored(self.element)
        if self.layout:
            offset, strides = self.layout
            text += f", strided<[{listed([shown(n) for n in strides])}], offset: {shown(offset)}>"
        return f"memref<{text}{either(', ' + self.space, '') if self.space else ''}>"

    @property
    def strides(self) -> Known:
        return self.layout[1] if self.layout else row_major(self.shape)

    @property
    def own(self) -> tuple[int, ...]:
        return self.sizes[bool(self.row) :]

    def at(self, indices: list) -> str:
        return f"{self.name}[{listed([self.row] * bool(self.row) + indices)}]"


def new_element(g: Builder) -> Type:
    element = "index" if g.chance(0.04) and g.target.index_bits == 32 else g.element()
    return Type(element, (g.r.choice([1, 2, 3, 4, 4, 5, 8]),) if g.chance(0.15) else None)


def new_sizes(g: Builder) -> tuple[int, ...]:
    return g.r.choice([(g.r.randint(1, 11),), (g.r.randint(1, 4), g.r.randint(1, 6))])


def device_bits(element: str) -> int:
    bits = Type(element).bits
    return bits if bits in (2, 4) else max(8, 1 << (bits - 1).bit_length())


def argument(g: Builder, m: Memory, plain: bool = False) -> tuple[Memory, Argument]:
    """Gives a buffer a random layout, and follows docs/abi.md in passing it."""
    offset, strides, push = 0, row_major(m.sizes), []
    if not plain:
        if g.target.has("PhysicalStorageBufferAddresses") and g.chance(0.4):
            m = replace(m, space=ADDRESS)
        elif g.chance(0.3):
            m = replace(m, space="#spirv.storage_class<StorageBuffer>")
        if g.chance(0.3):
            m = replace(m, shape=tuple(g.r.choice([None, n]) for n in m.sizes))
        if g.chance(0.25):
            offset, step = g.r.randint(0, 5), g.r.choice([1, 1, 1, 2])
            strides = tuple(step * n for n in row_major([n + g.r.randint(0, 1) for n in m.sizes]))
            known = [g.r.choice([None, n, n]) for n in (offset, *strides)]
            m = replace(m, layout=(known[0], tuple(known[1:])))
    descriptor = [offset, *m.sizes, *strides]
    written = [m.layout[0], *m.shape, *m.strides] if m.layout else [0, *m.shape]
    push = [number for number, known in zip(descriptor, written) if known is None]
    count = offset + 1 + sum((n - 1) * stride for n, stride in zip(m.sizes, strides))
    if len(push) == 1 and m.shape[0] is None and m.space != ADDRESS and not g.target.is_opencl:
        if m.layout:  # Whether its length gives its size is not settled by the ABI.
            m, push = replace(m, shape=m.sizes), []
        elif strides[0] * m.element.lanes * device_bits(m.element.element) % 32 == 0:
            push = []
    pool = [g.number(m.element) for _ in range(23)]
    data = g.r.choices(pool, k=count * m.element.lanes)
    return m, Argument(m.name, m.type, m.element, data, descriptor, push, m.space == ADDRESS)


def buffer(g: Builder) -> tuple[Memory, Argument]:
    writable = g.chance(0.6)
    sizes = (INVOCATIONS,) * writable + new_sizes(g)
    m, row = Memory(g.name("%m"), new_element(g), sizes, sizes), "%id" * writable
    return argument(g, replace(m, row=row, writable=writable, is_constant=not writable))


def number_argument(g: Builder) -> Argument:
    """A scalar or a vector, which on the host is a memref of one, as it is for the device."""
    m = Memory(g.name("%m"), new_element(g), (), ())
    value = read(g, f"memref.load {m.name}[] : {m.type}", m.element)
    g.only_on_host(0, "")
    g.current.defines.append(value.name)
    g.scope.append(value)
    data = [g.number(m.element) for _ in range(m.element.lanes)]
    name, type = either(value, m.name), either(m.element, for_host(m.type))
    return Argument(name, type, m.element, data, [0], [])


def read(g: Builder, text: str, type: Type) -> Value:
    """The result of an op that reads `stored(type)`."""
    if on_host(type) == type:
        return g.op(text, type)
    value = g.fresh(type)
    narrowed = f"\n{value} = arith.trunci {value}h : {on_host(type)} to {type}"
    g.line(either(f"{value} = {for_device(text)}", f"{value}h = {for_host(text)}{narrowed}"))
    return value


def written(g: Builder, value: Value) -> str:
    """An operand of type `stored(value.type)`."""
    if on_host(value.type) == value.type:
        return value.name
    wide = g.name()
    g.line(either("", f"{wide} = arith.extui {value} : {value.type} to {on_host(value.type)}"))
    return either(value, wide)


def introduce(g: Builder, m: Memory) -> None:
    g.current.defines.append(m.name)
    g.memories.append(m)


def begin_loops(g: Builder, sizes: tuple[int, ...]) -> list[Value]:
    counters, zero, one = [g.fresh(INDEX) for _ in sizes], g.const(INDEX, 0), g.const(INDEX, 1)
    for counter, size in zip(counters, sizes):
        g.line(f"scf.for {counter} = {zero} to {g.const(INDEX, size)} step {one} {{")
    return counters


def fill(g: Builder, m: Memory) -> None:
    values, counters = [g.value(m.element) for _ in range(2)], begin_loops(g, m.own)
    value = g.select(g.compare("eq", counters[-1], 1), *values)
    g.line(f"memref.store {written(g, value)}, {m.at(counters)} : {m.type}")
    g.line("}" * len(counters))


def own_memory(g: Builder, invocations: int) -> tuple[str, str, str] | None:
    """Workgroup or private memory, as an op or as the attribution that is returned."""
    shared, attribution = g.chance(0.5), None
    sizes = (invocations,) * shared + new_sizes(g)
    space = WORKGROUP if shared else g.r.choice(["", PRIVATE])
    space = space or PRIVATE * g.target.is_opencl  # There, memory is handed on by its type.
    m = Memory(g.name("%m"), new_element(g), sizes, sizes, None, space, "%local" * shared)
    if space and g.chance(0.5):
        attribution = ("workgroup" if shared else "private", m.name, m.type)
    else:
        name = either(g.r.choice(["alloc", "alloca"]), "alloca")
        g.line(f"{m.name} = memref.{name}() : {m.type}")
    fill(g, m)
    introduce(g, m)
    return attribution


def table(g: Builder) -> None:
    sizes, symbol = new_sizes(g), g.name(f"@{g.kernel_name}_table")
    m = Memory(g.name("%m"), Type(g.element()), sizes, sizes, writable=False, is_constant=True)
    numbers = [g.number(m.element) for _ in range(math.prod(sizes))]
    data = either(*(literal(type, numbers, sizes) for type in (m.element, on_host(m.element))))
    with g.statement() as definition:
        g.line(f'memref.global "private" constant {symbol} : {m.type} = dense<{data}>')
        definition.defines.append(symbol)
    g.symbols.append(g.block.pop())
    g.line(f"{m.name} = memref.get_global {symbol} : {m.type}")
    introduce(g, m)


def pick(g: Builder, fits=lambda m: True) -> Memory | None:
    found = [m for m in g.memories if fits(m)]
    return g.r.choice(found[-2:] if g.chance(0.5) else found) if found else None


def subview(g: Builder, m: Memory, wanted: tuple[int, ...] | None = None) -> Memory:
    """With `wanted`, the view has these sizes, and a type that says no more."""
    offset, entries, kept = m.layout[0] if m.layout else 0, [], []
    if m.row:
        offset, entries = None, [(m.row, 1, 1)]
    for i, (limit, stride) in enumerate(zip(m.own, m.strides[bool(m.row) :])):
        size = wanted[i] if wanted else g.r.choice([limit, g.r.randint(min(2, limit), limit)])
        step = g.r.choice([1, g.r.randint(1, (limit - 1) // (size - 1)) if size > 1 else 1])
        room = limit - (size - 1) * step
        start = g.r.randrange(room) if g.chance(0.5) else g.below(room)
        known_size = size if wanted or (size > 1 and g.chance(0.7)) else None
        known_step = step if g.chance(0.85) else None
        entries.append(
            (start, known_size or g.const(INDEX, size), known_step or g.const(INDEX, step))
        )
        if start != 0:
            static = isinstance(start, int) and None not in (offset, stride)
            offset = offset + start * stride if static else None
        kept.append((size, known_size, stride and known_step and stride * step))
    if m.row and 1 in (known for _, known, _ in kept):  # Which 1 is dropped would be ambiguous.
        return m
    sizes, shape, strides = zip(*kept)
    view = replace(m, name=g.name("%m"), sizes=sizes, shape=shape, layout=(offset, strides), row="")
    lists = " ".join(f"[{listed(column)}]" for column in zip(*entries))
    g.line(f"{view.name} = memref.subview {m.name}{lists} : {m.type} to {view.type}")
    return view


def forget(g: Builder, m: Memory, shape: Known) -> Memory:
    view = replace(m, name=g.name("%m"), shape=shape, layout=(None, (None,) * len(shape)))
    g.line(f"{view.name} = memref.cast {m.name} : {m.type} to {view.type}")
    return view


def reshaped(g: Builder, m: Memory) -> Memory:
    """For a static memref without gaps."""
    sizes, rank = tuple(factors(g, math.prod(m.sizes))), len(m.sizes)
    flat = (math.prod(sizes),)

    def view(shape: tuple[int, ...]) -> Memory:
        layout = (m.layout[0], row_major(shape)) if m.layout and m.layout[0] != 0 else None
        return replace(m, name=g.name("%m"), sizes=shape, shape=shape, layout=layout)

    line, result = view(flat) if rank > 1 else m, view(sizes)
    if not m.layout and g.chance(0.4):
        where = f"offset: [0], sizes: {list(sizes)}, strides: {list(row_major(sizes))}"
        types = f"{m.type} to {result.type}"
        g.line(f"{result.name} = memref.reinterpret_cast {m.name} to {where} : {types}")
        return result
    if rank > 1:
        groups = [list(range(rank))]
        g.line(f"{line.name} = memref.collapse_shape {m.name} {groups} : {m.type} into {line.type}")
    if len(sizes) == 1:
        return line
    how = f"{[list(range(len(sizes)))]} output_shape {list(sizes)}"
    types = f"{line.type} into {result.type}"
    g.line(f"{result.name} = memref.expand_shape {line.name} {how} : {types}")
    return result


def chosen(g: Builder, m: Memory) -> Memory:
    """One of two views, perhaps of different buffers."""
    other = pick(g, lambda o: (o.element, o.space, len(o.own)) == (m.element, m.space, len(m.own)))
    sizes = tuple(map(min, m.own, other.own))
    a, b = subview(g, m, sizes), subview(g, other, sizes)
    if a.row or b.row:
        return m
    a, b = forget(g, a, sizes), forget(g, b, sizes)
    view = replace(a, name=g.name("%m"), writable=a.writable and b.writable, is_constant=False)
    test = condition(g)
    if g.chance(0.4):
        g.line(f"{view.name} = arith.select {test}, {a.name}, {b.name} : {a.type}")
    elif g.chance(0.5):
        arms = [f"{{ scf.yield {v.name} : {a.type} }}" for v in (a, b)]
        g.line(f"{view.name} = scf.if {test} -> ({a.type}) {arms[0]} else {arms[1]}")
    else:
        i, x, y, spare = (g.name() for _ in range(4))
        bounds = f"{g.const(INDEX, 0)} to {g.below(4)} step {g.const(INDEX, 1)}"
        carried = f"iter_args({x} = {a.name}, {y} = {b.name}) -> ({a.type}, {a.type})"
        g.line(f"{view.name}, {spare} = scf.for {i} = {bounds} {carried} {{")
        g.line(f"scf.yield {y}, {x} : {a.type}, {a.type} }}")
    return view


def make_view(g: Builder) -> None:
    if not (m := pick(g)):
        return
    choice = g.r.random()
    if choice < 0.15:
        view = chosen(g, m)
    elif m.row or choice < 0.4:
        view = subview(g, m)
    elif choice < 0.75 and m.shape == m.sizes and m.strides == row_major(m.sizes):
        view = reshaped(g, m)
    elif len(m.sizes) == 2 and choice < 0.9:
        layout = (m.layout[0] if m.layout else 0, m.strides[::-1])
        view = replace(
            m, name=g.name("%m"), sizes=m.sizes[::-1], shape=m.shape[::-1], layout=layout
        )
        types = f"{m.type} to {view.type}"
        g.line(f"{view.name} = memref.transpose {m.name} (i, j) -> (j, i) : {types}")
    else:
        view = forget(g, m, tuple(g.r.choice([None, n]) for n in m.shape))
    if view is not m:
        introduce(g, view)


def dimension(g: Builder) -> None:
    if m := pick(g):
        g.publish(g.op(f"memref.dim {m.name}, {g.below(len(m.sizes))} : {m.type}", INDEX))


def load(g: Builder) -> None:
    if m := pick(g):
        g.publish(read(g, f"memref.load {m.at([g.below(n) for n in m.own])} : {m.type}", m.element))


def store(g: Builder) -> None:
    if m := pick(g, lambda m: m.writable):
        g.current.has_effect = True
        value = written(g, g.value(m.element))
        g.line(f"memref.store {value}, {m.at([g.below(n) for n in m.own])} : {m.type}")


def update(g: Builder, m: Memory, kind: str, operand: Value, is_used: bool = True) -> Value:
    """The host runs one invocation at a time, and LLVM has no atomics of odd widths."""
    place, type = m.at([g.below(n) for n in m.own]), m.element
    start = len(g.current.parts)
    old = read(g, f"memref.load {place} : {m.type}", type)
    name = kind + "i" * (kind in ("mins", "maxs", "minu", "maxu"))
    new = operand if kind == "assign" else g.apply(name, old, operand)
    g.line(f"memref.store {written(g, new)}, {place} : {m.type}")
    atomic = f"{old} = memref.atomic_rmw {kind} {operand}, {place} : ({type}, {m.type}) -> {type}"
    if kind != "assign" and g.chance(0.15) and not g.target.is_webgpu:
        x, y = g.name(), g.name()
        atomic = (
            f"{old} = memref.generic_atomic_rmw {place} : {m.type} {{ ^bb0({x}: {type}): "
            f"{y} = arith.{name} {x}, {operand} : {type}\nmemref.atomic_yield {y} : {type} }}"
        )
    if has_atomic(g, kind, type, is_used):
        g.only_on_host(start, atomic)
    g.current.has_effect = True
    return old


def has_atomic(g: Builder, kind: str, type: Type, is_used: bool) -> bool:
    if not g.target.is_webgpu or (kind[:3] in ("min", "max") and not is_used):
        return True
    if type.bits == 32:
        return kind in "addi andi ori xori minu maxu assign".split()
    return kind in ("andi", "ori", "xori") and type.bits <= 16


ATOMIC_KINDS = "addi muli andi ori xori mins maxs minu maxu".split()


def is_atomic(type: Type) -> bool:
    return type.is_int and type.shape is None and type.bits <= 32


def atomic(g: Builder) -> None:
    if m := pick(g, lambda m: m.writable and is_atomic(m.element)):
        g.publish(update(g, m, g.r.choice([*ATOMIC_KINDS, "assign"]), g.value(m.element)))


def float_atomic(g: Builder) -> None:
    if m := pick(g, lambda m: m.writable and str(m.element) in ("f16", "bf16", "f32")):
        g.publish(update(g, m, g.r.choice(["maximumf", "minnumf", "assign"]), g.value(m.element)))


def copy(g: Builder) -> None:
    """From memory that nothing writes, so that the two cannot overlap."""
    m = pick(g, lambda m: m.writable and not m.row)
    source = m and pick(g, lambda o: (o.element, len(o.own)) == (m.element, len(m.own)))
    if source and source.is_constant:
        sizes = tuple(map(min, m.own, source.own))
        a, b = subview(g, source, sizes), subview(g, m, sizes)
        start, counters = len(g.current.parts), begin_loops(g, sizes)
        value = g.op(f"memref.load {a.at(counters)} : {a.type}", m.element)
        g.line(f"memref.store {value}, {b.at(counters)} : {b.type}" + " }" * len(sizes))
        # MLIR would call its runtime library.
        g.only_on_host(start, f"memref.copy {a.name}, {b.name} : {a.type} to {b.type}")
        g.current.has_effect = True


def has_rows(m: Memory) -> bool:
    return m.element.shape is None and m.element != INDEX and m.strides[-1] == 1


def vector_access(g: Builder) -> None:
    if not (m := pick(g, has_rows)):
        return
    lanes = g.r.randint(1, min(m.own[-1], 6))
    type, stores = m.element.shaped([lanes]), m.writable and g.chance(0.5)
    form = g.r.choice(["plain", "plain", "masked", "compressed", "indexed"])
    start = g.r.randint(0, m.own[-1] - lanes)
    place = m.at([g.below(n) for n in m.own[:-1]] + [g.below(start + 1)])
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
        g.publish(read(g, text + f" into {stored(type)}" * (form != "plain"), type))


def transfer(g: Builder) -> None:
    if not (m := pick(g, lambda m: m.element.shape is None and m.element != INDEX)):
        return
    stores, first = m.writable and g.chance(0.5), bool(m.row)
    dims = g.r.sample(range(len(m.own)), g.r.randint(1, min(2, len(m.own))))
    if g.chance(0.5):
        dims = list(range(len(m.own)))[-len(dims) :]
    if not stores and g.chance(0.15):
        dims.insert(g.r.randint(0, len(dims)), None)
    shape = [g.r.randint(1, 5 if len(dims) == 1 else 3) for _ in dims]
    inside = [d is None or (n <= m.own[d] and g.chance(0.5)) for d, n in zip(dims, shape)]
    limits = list(m.own)
    for d, n, promised in zip(dims, shape, inside):
        if d is not None and promised:
            limits[d] -= n - 1
    type, place = m.element.shaped(shape), m.at([g.below(n) for n in limits])
    inputs = listed([f"d{i}" for i in range(len(m.sizes))])
    outputs = listed([0 if d is None else f"d{d + first}" for d in dims])
    permutation = f"affine_map<({inputs}) -> ({outputs})>"
    how = f"{{in_bounds = {str(inside).lower()}, permutation_map = {permutation}}}"
    if None not in dims and g.chance(0.3):
        how = f", {mask(g, tuple(n for _, n in sorted(zip(dims, shape))))} {how}"
    if stores:
        g.current.has_effect = True
        value = written(g, g.value(type))
        g.line(f"vector.transfer_write {value}, {place} {how} : {stored(type)}, {m.type}")
    else:
        padding = written(g, g.value(m.element))
        text = f"vector.transfer_read {place}, {padding} {how} : {m.type}, {stored(type)}"
        if len(shape) > 1:
            # MLIR's unrolling takes a `vector.insert` that uses the read to insert it, and crashes
            # if it inserts into it. A region hides the user.
            inner, kept = g.name(), stored(type)
            body = f"{{\n{inner} = {text}\nscf.yield {inner} : {kept}\n}}"
            text = either(for_device(text), for_host(f"scf.execute_region -> {kept} {body}"))
        g.publish(read(g, text, type))


STATEMENTS = {
    load: 4,
    store: 4,
    make_view: 4,
    table: 0.4,
    dimension: 0.3,
    atomic: 1,
    float_atomic: 0.5,
    copy: 1,
    vector_access: 1.5,
    transfer: 1,
}
