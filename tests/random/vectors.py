"""Statements of the vector dialect that touch no memory."""

from __future__ import annotations

from builder import Builder, listed
from elementwise import whole
from program import Type, Value

MOST_LANES = 24
INT_KINDS = "add mul minsi maxsi minui maxui and or xor".split()
FLOAT_KINDS = "add minimumf maximumf minnumf maxnumf".split()


def vector_type(g: Builder, least: int = 1, most: int = 9) -> Type:
    shape = g.r.choice(g.shapes)
    while shape is None or not least <= len(shape) <= most:
        shape = g.new_shape()
    return Type(g.element(), shape)


def vector(g: Builder, least: int = 1, most: int = 9) -> Value:
    found = g.existing(
        lambda t: t.shape is not None and least <= len(t.shape) <= most and t.lanes <= MOST_LANES
    )
    return found or g.value(vector_type(g, least, most))


def kind_for(g: Builder, type: Type) -> str:
    return g.r.choice(FLOAT_KINDS if type.is_float else INT_KINDS)


def mask(g: Builder, shape: tuple[int, ...]) -> Value:
    type = Type("i1", shape)
    if g.chance(0.4):
        return g.value(type)
    if g.chance(0.3):
        sizes = [g.r.randint(1, n) for n in shape] if g.chance(0.9) else [0] * len(shape)
        return g.op(f"vector.constant_mask {sizes} : {type}", type)
    ends = [g.apply("subi", g.below(n + 4), 1) for n in shape]
    return g.op(f"vector.create_mask {listed(ends)} : {type}", type)


def maybe_masked(g: Builder, shape: tuple[int, ...], text: str, result: Type) -> Value:
    # MLIR puts a number near 0, not an infinity, in the masked lanes of these two kinds.
    if g.chance(0.25) and "imumf" not in text:
        lanes = mask(g, shape)
        text = f"vector.mask {lanes} {{ {text} }} : {lanes.type} -> {result}"
    return g.op(text, result)


def make(g: Builder) -> None:
    type, choice = vector_type(g, 0), g.r.random()
    if choice < 0.15 and type.shape:
        g.publish(mask(g, type.shape))
    elif choice < 0.25:
        steps = Type("index", (type.lanes,))
        g.publish(g.resize(g.op(f"vector.step : {steps}", steps), g.element("int"), signed=True))
    elif choice < 0.6:
        scalars = [g.value(type.shaped(None)) for _ in range(type.lanes)]
        g.publish(g.op(f"vector.from_elements {listed(scalars)} : {type}", type))
    else:
        tail = type.shape[g.r.randint(0, len(type.shape)) :]
        source = g.value(type.shaped([g.r.choice([1, n, n]) for n in tail] or None))
        g.publish(g.op(f"vector.broadcast {source} : {source.type} to {type}", type))


def extract_or_insert(g: Builder) -> None:
    v = vector(g, 0)
    shape = v.type.shape
    count = g.r.randint(min(1, len(shape)), len(shape))
    part = v.type.shaped(shape[count:] or None)
    position = [g.r.randrange(n) for n in shape[:count]]
    if shape and count == len(shape) and g.chance(0.5):
        # MLIR lowers a dynamic position only in the last dimension.
        position[-1] = g.below(shape[-1])
    if g.chance(0.5):
        g.publish(g.op(f"vector.extract {v}[{listed(position)}] : {part} from {v.type}", part))
    else:
        text = f"vector.insert {g.value(part)}, {v}[{listed(position)}] : {part} into {v.type}"
        g.publish(g.op(text, v.type))


def to_elements(g: Builder) -> None:
    v = vector(g)
    scalars = g.ops(f"vector.to_elements {v} : {v.type}", [v.type.shaped(None)] * v.type.lanes)
    g.publish(*g.r.sample(scalars, min(2, len(scalars))))


def shuffle(g: Builder) -> None:
    a = vector(g)
    rows, *rest = a.type.shape
    b = g.value(a.type.shaped([g.r.choice([rows, g.r.randint(1, 5)]), *rest]))
    picks = [g.r.randrange(rows + b.type.shape[0]) for _ in range(g.r.choice([rows, 1, 2, 3, 4]))]
    text = f"vector.shuffle {a}, {b} {picks} : {a.type}, {b.type}"
    g.publish(g.op(text, a.type.shaped([len(picks), *rest])))


def strided_slice(g: Builder) -> None:
    v = vector(g)
    shape = v.type.shape
    sizes = [g.r.randint(1, n) for n in shape]
    offsets = [g.r.randint(0, n - size) for n, size in zip(shape, sizes)]
    count = g.r.randint(1, len(shape))
    if g.chance(0.5):
        part = v.type.shaped([*sizes[:count], *shape[count:]])
        where = f"offsets = {offsets[:count]}, sizes = {sizes[:count]}, strides = {[1] * count}"
        g.publish(g.op(f"vector.extract_strided_slice {v} {{{where}}} : {v.type} to {part}", part))
    else:
        part = g.value(v.type.shaped(sizes[-count:]))
        where = f"offsets = {offsets}, strides = {[1] * count}"
        text = f"vector.insert_strided_slice {part}, {v} {{{where}}} : {part.type} into {v.type}"
        g.publish(g.op(text, v.type))


def transpose(g: Builder) -> None:
    v = vector(g, 2)
    order = g.r.sample(range(len(v.type.shape)), len(v.type.shape))
    type = v.type.shaped(v.type.shape[i] for i in order)
    g.publish(g.op(f"vector.transpose {v}, {order} : {v.type} to {type}", type))


def factors(g: Builder, count: int) -> list[int]:
    shape = []
    for _ in range(g.r.randint(0, 2)):
        shape.append(g.r.choice([n for n in range(1, count + 1) if count % n == 0]))
        count //= shape[-1]
    return [*shape, count]


def shape_cast(g: Builder) -> None:
    v = vector(g, 0)
    g.publish(g.reshape(v, factors(g, v.type.lanes)))


def interleave(g: Builder) -> None:
    v = vector(g)
    *rest, last = v.type.shape
    # MLIR 22 cannot lower a deinterleave of `index`.
    if last % 2 == 0 and g.chance(0.7) and v.type.element != "index":
        half = v.type.shaped([*rest, last // 2])
        g.publish(*g.ops(f"vector.deinterleave {v} : {v.type} -> {half}", [half] * 2))
    else:
        type = v.type.shaped([*rest, last * 2])
        g.publish(g.op(f"vector.interleave {v}, {g.value(v.type)} : {v.type} -> {type}", type))


def bitcast(g: Builder) -> None:
    v = vector(g)
    *rest, last = v.type.shape
    for _ in range(0 if v.type.element == "index" else 8):  # Its width differs on the host.
        to = Type(g.new_element())
        lanes, left = divmod(last * v.type.bits, to.bits)
        type = to.shaped([*rest, lanes])
        # LLVM folds a constant wrongly unless one width divides the other.
        divides = max(to.bits, v.type.bits) % min(to.bits, v.type.bits) == 0
        if not left and divides and type.lanes <= 32:
            if v.type.bits == 64 and to.bits == 16:
                v = g.leaf(v.type)  # Mesa 22 loses the last quarter of a constant.
            g.publish(g.tame(g.op(f"vector.bitcast {v} : {v.type} to {type}", type)))
            return


def reduction(g: Builder) -> None:
    type = vector_type(g, 1, 1)
    scalar = type.shaped(None)
    operands = [whole(g, type)] + ([whole(g, scalar)] if g.chance(0.5) else [])
    text = f"vector.reduction <{kind_for(g, type)}>, {listed(operands)} : {type} into {scalar}"
    g.publish(g.tame(maybe_masked(g, type.shape, text, scalar)))


def multi_reduction(g: Builder) -> None:
    type = vector_type(g, g.r.randint(1, 2))
    rank = len(type.shape)
    reduced = sorted(g.r.sample(range(rank), g.r.randint(1, rank)))
    result = type.shaped([n for i, n in enumerate(type.shape) if i not in reduced] or None)
    operands = f"<{kind_for(g, type)}>, {whole(g, type)}, {whole(g, result)}"
    text = f"vector.multi_reduction {operands} {reduced} : {type} to {result}"
    g.publish(g.tame(maybe_masked(g, type.shape, text, result)))


def scan(g: Builder) -> None:
    type = vector_type(g)
    axis = g.r.randrange(len(type.shape))
    rest = type.shaped(type.shape[:axis] + type.shape[axis + 1 :])
    how = f"inclusive = {g.r.choice(['true', 'false'])}, reduction_dim = {axis} : i64"
    operands = f"<{kind_for(g, type)}>, {whole(g, type)}, {whole(g, rest)}"
    results = g.ops(f"vector.scan {operands} {{{how}}} : {type}, {rest}", [type, rest])
    g.publish(*map(g.tame, results))


def outer_product(g: Builder) -> None:
    a = vector_type(g, 1, 1)
    b = a.shaped(g.r.choice([None, [1], [2], [3]]))
    result = a.shaped(a.shape + (b.shape or ()))
    operands = listed([whole(g, a), whole(g, b)])
    if g.chance(0.7):
        operands += f", {whole(g, result)} {{kind = #vector.kind<{kind_for(g, a)}>}}"
    g.publish(g.tame(g.op(f"vector.outerproduct {operands} : {a}, {b}", result)))


def contract(g: Builder) -> None:
    dims = g.r.choice(["k,k,", "mk,k,m", "k,kn,n", "mk,kn,mn", "bk,bk,b", "kl,kl,", "bmk,bk,bm"])
    sizes = {d: g.r.randint(1, 4 if d == "k" else 3) for d in sorted(set(dims) - {","})}
    orders = [g.r.sample(d, len(d)) for d in dims.split(",")]
    element = narrow = g.element()
    if element in ("i32", "f32") and g.chance(0.6):
        narrow = "i8" if element == "i32" else "f16"
    a, b, c = (
        Type(e, tuple(sizes[d] for d in order) or None)
        for e, order in zip((narrow, narrow, element), orders)
    )
    maps = listed([f"affine_map<({listed(sizes)}) -> ({listed(order)})>" for order in orders])
    kinds = listed(['"reduction"' if d in "kl" else '"parallel"' for d in sizes])
    how = f"indexing_maps = [{maps}], iterator_types = [{kinds}], kind = #vector.kind<add>"
    x, y, sums = (whole(g, type) for type in (a, b, c))

    def text(x: Value, y: Value) -> str:
        return f"vector.contract {{{how}}} {x}, {y}, {sums} : {x.type}, {y.type} into {c}"

    # MLIR lowers only some contractions of mixed types.
    start, extend = len(g.current.parts), "extf" if c.is_float else "extsi"
    result = g.op(
        text(*(v if narrow == element else g.cast(extend, v, element) for v in (x, y))), c
    )
    g.only_on_host(start, f"{result} = {text(x, y)}")
    g.publish(g.tame(result))


STATEMENTS = {
    make: 3,
    extract_or_insert: 4,
    to_elements: 0.5,
    shuffle: 2,
    strided_slice: 2,
    transpose: 1,
    shape_cast: 1,
    interleave: 1,
    bitcast: 2,
    reduction: 1.5,
    multi_reduction: 1,
    scan: 0.5,
    outer_product: 0.5,
    contract: 0.7,
}
