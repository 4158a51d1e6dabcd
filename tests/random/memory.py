"""Buffers, the kernel's own memory, views of them, and accesses.

An invocation writes only its own row of a shared buffer. Rows are not whole words, so packed
elements of different invocations are neighbours. Rows change hands only at barriers: sharing.py.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from builder import Builder, listed, literal
from elementwise import condition
from program import INDEX, INVOCATIONS, Argument, Statement, Type, Value
from program import either, for_device, for_host
from vectors import factors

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
    is_flat: bool = False  # Its rows lie end to end in one dimension.
    is_view: bool = False
    is_punned: bool = False  # Its floats may hold any bits.
    is_switched: bool = False  # A choice of it may become a switch, as for a memref.view.
    is_chosen: bool = False  # At run time, or it is a view of such a memory.
    roots: frozenset[str] = frozenset()  # The shared memories that it may be a part of.

    @property
    def type(self) -> str:
        shape = [None if None in self.shape else math.prod(self.shape)]
        shape = shape if self.is_flat else self.shape
        text = "".join(f"{shown(n)}x" for n in shape) + stored(self.element)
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

    def row_start(self, g: Builder) -> Value:
        return g.apply("muli", Value(self.row, INDEX), self.sizes[1])

    def at(self, g: Builder, indices: list) -> str:
        if self.is_flat:
            return f"{self.name}[{g.apply('addi', self.row_start(g), indices[0])}]"
        return f"{self.name}[{listed([self.row] * bool(self.row) + indices)}]"


def new_element(g: Builder) -> Type:
    if g.is_plain and g.chance(0.9):
        return Type(g.r.choice(g.elements))
    element = "index" if g.chance(0.04) and g.target.index_bits == 32 else g.element()
    return Type(element, (g.r.choice([1, 2, 3, 4, 4, 5, 8]),) if g.chance(0.15) else None)


def new_sizes(g: Builder) -> tuple[int, ...]:
    if g.is_plain and g.chance(0.8):
        rows = (g.r.randint(1, 4),) * g.chance(0.35)
        return (*rows, g.r.choice([2, 4, 4, 6, 8, 8, 8, 12, 16] + [16, 24, 32] * (not rows)))
    return g.r.choice([(g.r.randint(1, 11),), (g.r.randint(1, 4), g.r.randint(1, 6))])


def device_bits(element: str) -> int:
    bits = Type(element).bits
    return bits if bits in (2, 4) else max(8, 1 << (bits - 1).bit_length())


def whole_of(m: Memory) -> Memory:
    """All rows, with the dimensions that its type has."""
    if not m.is_flat:
        return replace(m, row="")
    size = math.prod(m.sizes)
    shape = (None if None in m.shape else size,)
    return replace(m, sizes=(size,), shape=shape, row="", is_flat=False)


def with_rows(g: Builder, m: Memory, row: str, count: int) -> Memory:
    sizes, is_flat = (count, *m.sizes), len(m.sizes) == 1 and g.chance(0.4)
    return replace(m, sizes=sizes, shape=sizes, row=row, is_flat=is_flat, roots=frozenset([m.name]))


def new_memory(g: Builder, element: Type | None = None, sizes: tuple[int, ...] = ()) -> Memory:
    sizes = sizes or new_sizes(g)
    return Memory(g.name("%m"), element or new_element(g), sizes, sizes)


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
        if g.chance(0.25) and not m.is_flat:
            offset, step = g.r.choice([0, 1, 2, 3, 4, 5, 8]), g.r.choice([1, 1, 1, 2])
            gaps = [g.r.choice([0, 0, 1, 4]) for _ in m.sizes]
            strides = tuple(step * n for n in row_major([n + gap for n, gap in zip(m.sizes, gaps)]))
            if g.chance(0.2):  # Neighbours belong to different invocations.
                strides = row_major(m.sizes[::-1])[::-1]
            known = [g.r.choice([None, n, n]) for n in (offset, *strides)]
            m = replace(m, layout=(known[0], tuple(known[1:])))
    flat = whole_of(m) if m.is_flat else m
    strides = strides[-len(flat.sizes) :]
    descriptor = [offset, *flat.sizes, *strides]
    written = [m.layout[0], *m.shape, *m.strides] if m.layout else [0, *flat.shape]
    push = [number for number, known in zip(descriptor, written) if known is None]
    count = offset + 1 + sum((n - 1) * stride for n, stride in zip(flat.sizes, strides))
    if len(push) == 1 and flat.shape[0] is None and m.space != ADDRESS and not g.target.is_opencl:
        if m.layout:  # Whether its length gives its size is not settled by the ABI.
            m, push = replace(m, shape=m.sizes), []
        elif strides[0] * m.element.lanes * device_bits(m.element.element) % 32 == 0:
            push = []
    pool = [g.number(m.element) for _ in range(23)]
    data = g.r.choices(pool, k=count * m.element.lanes)
    return m, Argument(m.name, m.type, m.element, data, descriptor, push, m.space == ADDRESS)


def buffer(g: Builder) -> None:
    m = new_memory(g)
    if g.chance(0.6):
        m, passed = argument(g, with_rows(g, m, "%id", INVOCATIONS))
    else:
        m, passed = argument(g, replace(m, writable=False, is_constant=True))
    g.arguments.append(passed)
    g.memories.append(m)
    if m.writable and g.chance(0.35) and g.target.may_overlap():
        bind_again(g, m, passed)
    else:
        passed.is_distinct = g.chance(0.6)


def bind_again(g: Builder, m: Memory, first: Argument) -> None:
    """One more argument with the same memory, perhaps as integers of another width."""
    twin, passed = replace(m, name=g.name("%m"), writable=g.chance(0.6)), first
    to = Type(g.r.choice(["i8", "i16", "i32"]))
    last, left = divmod(m.sizes[-1] * m.element.bits, to.bits)
    if str(m.element) in ("i8", "i16", "i32") and not m.layout and not left and g.chance(0.5):
        sizes = (*m.sizes[:-1], last)
        twin, passed = argument(g, replace(twin, element=to, sizes=sizes, shape=sizes), plain=True)
    g.arguments.append(replace(passed, name=twin.name, same_as=m.name))
    g.memories.append(twin)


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


def tamed(g: Builder, m: Memory, value: Value) -> Value:
    return g.tame(value) if m.is_punned else value


def load_from(g: Builder, m: Memory, indices: list) -> Value:
    return tamed(g, m, read(g, f"memref.load {m.at(g, indices)} : {m.type}", m.element))


def store_to(g: Builder, m: Memory, indices: list, value: Value) -> None:
    g.current.has_effect = True
    g.line(f"memref.store {written(g, value)}, {m.at(g, indices)} : {m.type}")


def somewhere(g: Builder, m: Memory) -> list[Value]:
    pinned = g.pinned.get(m.name, [None] * len(m.own))
    return [index if index and g.chance(0.85) else g.below(n) for index, n in zip(pinned, m.own)]


def introduce(g: Builder, m: Memory) -> None:
    g.current.defines.append(m.name)
    g.memories.append(m)


def begin_loops(g: Builder, sizes: tuple[int, ...]) -> list[Value]:
    counters, zero, one = [g.fresh(INDEX) for _ in sizes], g.const(INDEX, 0), g.const(INDEX, 1)
    for counter, end in zip(counters, [g.const(INDEX, size) for size in sizes]):
        g.line(f"scf.for {counter} = {zero} to {end} step {one} {{")
    return counters


def fill(g: Builder, m: Memory) -> None:
    values, counters = [g.value(m.element) for _ in range(2)], begin_loops(g, m.own)
    store_to(g, m, counters, g.select(g.compare("eq", counters[-1], 1), *values))
    g.line("}" * len(counters))


def declare(g: Builder, symbol: str, text: str) -> None:
    g.symbols.append(Statement([text], defines=[symbol]))


def allocate(g: Builder, m: Memory) -> None:
    """Workgroup or private memory, as an op or an attribution."""
    device = f"{m.name} = memref.{g.r.choice(['alloc', 'alloca'])}() : {for_device(m.type)}"
    host = f"{m.name} = memref.alloca() {{alignment = 64}} : {for_host(m.type)}"
    if m.space and g.chance(0.5):
        g.attributions.append(("workgroup" if m.space == WORKGROUP else "private", m.name, m.type))
        device = ""
    if m.space == WORKGROUP:
        symbol, type = g.name(f"@{g.kernel_name}_shared"), for_host(m.type)
        text = f'memref.global "private" {symbol} : {type} = uninitialized {{alignment = 64}}'
        declare(g, symbol, either("", text))
        host = f"{m.name} = memref.get_global {symbol} : {type}"
    g.line(either(device, host))


def own_memory(g: Builder) -> None:
    unnamed = PRIVATE * g.target.is_opencl  # There, memory is handed on by its type.
    m = replace(new_memory(g), space=g.r.choice([unnamed, PRIVATE, WORKGROUP, WORKGROUP]))
    if m.space == WORKGROUP:
        m = with_rows(g, m, "%local", g.invocations)
    allocate(g, m)
    fill(g, m)
    introduce(g, m)


def observe_memory(g: Builder, m: Memory) -> None:
    """Takes all that the invocation may read of it into the checksum."""
    with g.statement(has_effect=True):
        counters = begin_loops(g, m.own)
        with g.region(), g.statement():
            g.publish(load_from(g, m, counters))
        g.line("}" * len(counters))


def table(g: Builder) -> None:
    sizes, symbol = new_sizes(g), g.name(f"@{g.kernel_name}_table")
    m = Memory(g.name("%m"), Type(g.element()), sizes, sizes, writable=False, is_constant=True)
    numbers = [g.number(m.element) for _ in range(math.prod(sizes))]
    data = either(*(literal(type, numbers, sizes) for type in (m.element, on_host(m.element))))
    declare(g, symbol, f'memref.global "private" constant {symbol} : {m.type} = dense<{data}>')
    g.line(f"{m.name} = memref.get_global {symbol} : {m.type}")
    introduce(g, m)


def pick(g: Builder, fits=lambda m: True) -> Memory | None:
    found = [m for m in g.memories if fits(m)]
    if (pinned := [m for m in found if m.name in g.pinned]) and g.chance(0.7):
        return g.r.choice(pinned)
    return g.r.choice(found[-2:] if g.chance(0.5) else found) if found else None


def subview(g: Builder, m: Memory, wanted: tuple[int, ...] | None = None, below=None) -> Memory:
    """With `wanted`, the view has these sizes, and a type that says no more."""
    offset, entries, kept = m.layout[0] if m.layout else 0, [], []
    if m.row:
        offset, entries = None, [(m.row, 1, 1)] * (not m.is_flat)
    for i, (limit, stride) in enumerate(zip(m.own, m.strides[bool(m.row) :])):
        size = wanted[i] if wanted else g.r.choice([limit, g.r.randint(min(2, limit), limit)])
        step = g.r.choice([1, g.r.randint(1, (limit - 1) // (size - 1)) if size > 1 else 1])
        room = limit - (size - 1) * step
        start = g.r.randrange(room) if g.chance(0.5) else (below or g.below)(room)
        if m.is_flat:
            start = g.apply("addi", m.row_start(g), start)
        known_size = size if wanted or (size > 1 and g.chance(0.7)) else None
        known_step = step if g.chance(0.85) else None
        entries.append(
            (start, known_size or g.const(INDEX, size), known_step or g.const(INDEX, step))
        )
        if start != 0:
            static = isinstance(start, int) and None not in (offset, stride)
            offset = offset + start * stride if static else None
        kept.append((size, known_size, stride and known_step and stride * step))
    if m.row and not m.is_flat and 1 in (known for _, known, _ in kept):
        return m  # Which 1 is dropped would be ambiguous.
    sizes, shape, strides = zip(*kept)
    view = replace(m, name=g.name("%m"), sizes=sizes, shape=shape, layout=(offset, strides))
    view = replace(view, row="", is_flat=False, is_view=True)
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
    if m.layout and not line.layout:
        line = replace(line, layout=(0, (1,)))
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
    # No view of a choice can be a candidate of a switch.
    is_switched = a.is_switched or b.is_switched or other is not m
    if a.row or b.row or is_switched and (a.is_chosen or b.is_chosen):
        return m
    a, b = forget(g, a, sizes), forget(g, b, sizes)
    view = replace(a, name=g.name("%m"), writable=a.writable and b.writable, is_constant=False)
    view = replace(view, roots=a.roots | b.roots, is_punned=a.is_punned or b.is_punned)
    view, test = replace(view, is_chosen=True, is_switched=is_switched), condition(g)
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
        introduce(g, replace(view, is_view=True))


def dimension(g: Builder) -> None:
    if m := pick(g, lambda m: not m.is_flat):
        g.publish(g.op(f"memref.dim {m.name}, {g.below(len(m.sizes))} : {m.type}", INDEX))


def load(g: Builder) -> None:
    if m := pick(g):
        g.publish(load_from(g, m, somewhere(g, m)))


def store(g: Builder) -> None:
    if m := pick(g, lambda m: m.writable):
        store_to(g, m, somewhere(g, m), g.value(m.element))


def update(g: Builder, m: Memory, kind: str, operand: Value, is_used: bool = True) -> Value:
    """The host runs one invocation at a time, and LLVM has no atomics of odd widths."""
    place, type = m.at(g, somewhere(g, m)), m.element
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
    """WebGPU refuses a kernel that could see, by an update's result, what another has written."""
    if not g.target.is_webgpu:
        return True
    if is_used:
        return False
    if kind in ("andi", "ori", "xori"):
        return type.bits <= 16 or type.bits == 32
    return kind[:3] in ("min", "max") or (kind, type.bits) == ("addi", 32)


ATOMIC_KINDS = "addi muli andi ori xori mins maxs minu maxu".split()


def is_atomic(type: Type) -> bool:
    return type.is_int and type.shape is None and type.bits <= 32


def atomic(g: Builder) -> None:
    if m := pick(g, lambda m: m.writable and is_atomic(m.element)):
        g.publish(update(g, m, g.r.choice([*ATOMIC_KINDS, "assign"]), g.value(m.element)))


def float_atomic(g: Builder) -> None:
    floats = ("f16", "bf16", "f32")
    if m := pick(g, lambda m: m.writable and not m.is_punned and str(m.element) in floats):
        g.publish(update(g, m, g.r.choice(["maximumf", "minnumf", "assign"]), g.value(m.element)))


def copy_between(g: Builder, a: Memory, b: Memory) -> None:
    """As one op, as loops or as two transfers."""
    start, counters = len(g.current.parts), begin_loops(g, a.sizes)
    value = g.op(f"memref.load {a.at(g, counters)} : {a.type}", a.element)
    g.line(f"memref.store {value}, {b.at(g, counters)} : {b.type}" + " }" * len(counters))
    g.current.has_effect = True
    if a.element.shape is None and a.element != INDEX and 16 < math.prod(a.sizes) < 99:
        if g.chance(0.4):
            type, zero, pad, whole = a.element.shaped(a.sizes), g.name(), g.name(), g.name()
            corner = f"[{listed([zero] * len(a.sizes))}]"
            return g.only_on_host(start, (
                f"{zero} = arith.constant 0 : index\n{pad} = ub.poison : {a.element}\n"
                f"{whole} = vector.transfer_read {a.name}{corner}, {pad} : {a.type}, {type}\n"
                f"vector.transfer_write {whole}, {b.name}{corner} : {type}, {b.type}"
            ))
    if g.chance(0.65):  # MLIR would call its runtime library.
        g.only_on_host(start, f"memref.copy {a.name}, {b.name} : {a.type} to {b.type}")


def copy(g: Builder) -> None:
    """From memory that nothing writes, so that the two cannot overlap."""
    m = pick(g, lambda m: m.writable and not m.row)
    source = m and pick(g, lambda o: (o.element, len(o.own)) == (m.element, len(m.own)))
    if source and source.is_constant and not source.is_punned:
        sizes = tuple(map(min, m.own, source.own))
        copy_between(g, subview(g, source, sizes), subview(g, m, sizes))


STATEMENTS = {
    load: 4,
    store: 4,
    make_view: 4,
    table: 0.4,
    dimension: 0.3,
    atomic: 1,
    float_atomic: 0.5,
    copy: 1,
}
