"""Vectors in memory. The whole buffer is checked after each store, so a stray one shows."""

from _program import case, positions, vector_type

ROWS, COLUMNS = 3, 5


class Scratch:
    """A private memref filled from the inputs, and what it should hold."""

    def __init__(self, p, dynamic=False):
        self.p, self.type = p, f"memref<{ROWS}x{COLUMNS}x{p.dtype}>"
        self.whole = self.name = p.op(f"memref.alloca() : {self.type}")
        self.whole_type, self.origin = self.type, f"[{p.index(0)}, {p.index(0)}]"
        first = p.given((ROWS, COLUMNS))
        self.lanes = dict(first.lanes)
        p.lines.append(f"vector.store {first}, {self}{self.origin} : {self.type}, {first.type}")
        if dynamic:
            self.type = f"memref<?x?x{p.dtype}, strided<[?, 1], offset: ?>>"
            self.name = p.op(f"memref.cast {self} : {self.whole_type} to {self.type}")

    def __str__(self):
        return self.name

    def check(self):
        self.p.expect(f"vector.load {self.whole}{self.origin} : {self.whole_type}, {{}}",
                      (ROWS, COLUMNS), lambda *at: self.lanes[at])


def masking(p):
    m = Scratch(p)
    (row, r), (column, c) = p.dynamic(ROWS), p.dynamic(2)
    at, on, other, x = f"{m}[{row}, {column}]", p.mask((4,)), p.given((4,)), p.given((4,))
    tail = f"{on}, {other} : {m.type}, {on.type}, {{}} into {{}}"
    before = [sum(on.flat[:k]) for k in range(4)]
    p.expect(f"vector.load {at} : {m.type}, {{}}", (), lambda: m.lanes[r, c])
    p.expect(f"vector.maskedload {at}, {tail}", (4,), lambda k: m.lanes[r, c + k]
             if on[k] else other[k])
    p.expect(f"vector.expandload {at}, {tail}", (4,),
             lambda k: m.lanes[r, c + before[k]] if on[k] else other[k])
    known = p.op(f"vector.constant_mask [2] : {on.type}")
    p.expect(f"vector.maskedload {at}, {known}, {other} : {m.type}, {on.type}, {{}} into {{}}",
             (4,),
             lambda k: m.lanes[r, c + k] if k < 2 else other[k])
    for op, mask, lanes, steps in [("maskedstore", on, on.flat, range(4)),
                                   ("compressstore", on, on.flat, before),
                                   ("maskedstore", known, [1, 1, 0, 0], range(4))]:
        p.lines.append(f"vector.{op} {at}, {mask}, {x} : {m.type}, {on.type}, {x.type}")
        m.lanes.update({(r, c + step): x[k] for k, step in enumerate(steps) if lanes[k]})
        m.check()


def scattering(p):
    m, (row, r) = Scratch(p), p.dynamic(ROWS)
    steps = p.value("arith.constant dense<[[2, -1], [0, -2]]> : {}", (2, 2),
                    lambda i, j: [[2, -1], [0, -2]][i][j], "i8")
    on, also, other, x = p.mask((2, 2)), p.mask((2, 2)), p.given((2, 2)), p.given((2, 2))
    at = f"{m}[{row}, {p.index(2)}][{steps}], {on}"
    types = f"{m.type}, {steps.type}, {on.type}, {x.type}"
    gather = f"vector.gather {at}, {other} : {types} into {{}}"
    p.expect(gather, (2, 2), lambda *k: m.lanes[r, 2 + steps[k]] if on[k] else other[k])
    p.expect(f"vector.mask {also} {{ {gather} }} : {also.type} -> {{}}", (2, 2),
             lambda *k: m.lanes[r, 2 + steps[k]] if on[k] and also[k] else other[k])
    p.lines.append(f"vector.scatter {at}, {x} : {types}")
    m.lanes.update({(r, 2 + steps[k]): x[k] for k in positions((2, 2)) if on[k]})
    m.check()


def transfer(p, m, shape, dims, masks=""):
    """`dims` gives the memref's dimension for each of the vector's, or None for a broadcast."""
    (row, r), (column, c), padding = p.dynamic(ROWS), p.dynamic(COLUMNS), p.given(None)
    results = ", ".join("0" if d is None else f"d{d}" for d in dims)
    promises = ", ".join("true" if d is None else "false" for d in dims)
    attrs = f"{{permutation_map = affine_map<(d0, d1) -> ({results})>, in_bounds = [{promises}]}}"
    used = [dims.index(d) for d in (0, 1) if d in dims]
    on = p.mask(tuple(shape[k] for k in used)) if masks else None

    def element(at):
        place = tuple(start + (at[dims.index(d)] if d in dims else 0) for d,
                      start in enumerate((r, c)))
        return place if place in m.lanes and (not on or on[tuple(at[k] for k in used)]) else None

    own, at = f", {on}" if masks == "own" else "", f"{m}[{row}, {column}]"
    read = f"vector.transfer_read {at}, {padding}{own} {attrs} : {m.type}, {{}}"
    if masks == "around":
        other = p.given(shape)
        p.expect(f"vector.mask {on}, {other} {{ {read} }} : {on.type} -> {{}}", shape, lambda *k: (
            m.lanes.get(element(k), padding[()]) if on[tuple(k[d] for d in used)] else other[k]))
        read = f"vector.mask {on} {{ {read} }} : {on.type} -> {{}}"
    p.expect(read, shape, lambda *k: m.lanes.get(element(k), padding[()]))
    if None not in dims:
        x = p.given(shape)
        write = f"vector.transfer_write {x}, {at}{own} {attrs} : {x.type}, {m.type}"
        p.lines.append(f"vector.mask {on} {{ {write} }} : {on.type}"
                       if masks == "around" else write)
        m.lanes.update({element(k): x[k] for k in positions(shape) if element(k)})
        m.check()


def transferring(p):
    m = Scratch(p, dynamic=True)
    transfer(p, m, (), [])
    transfer(p, m, (5,), [1])
    transfer(p, m, (3, 2), [1, 0], "own")
    transfer(p, m, (2, 3), [0, None], "own")
    transfer(p, m, (2,), [0], "around")


def unpacking(p):
    """As --convert-vector-to-scf leaves a transfer: a whole vector's memory, seen by rows."""
    whole, (row, r) = p.given((ROWS, COLUMNS)), p.dynamic(ROWS)
    whole_type, new = f"memref<{whole.type}>", p.given((COLUMNS,))
    rows_type = f"memref<{ROWS}x{new.type}>"
    memory = p.op(f"memref.alloca() : {whole_type}")
    rows = p.op(f"vector.type_cast {memory} : {whole_type} to {rows_type}")
    p.lines.append(f"memref.store {whole}, {memory}[] : {whole_type}")
    p.expect(f"memref.load {rows}[{row}] : {rows_type}", (COLUMNS,), lambda k: whole[r, k])
    p.lines.append(f"memref.store {new}, {rows}[{row}] : {rows_type}")
    p.expect(f"memref.load {memory}[] : {whole_type}", (ROWS, COLUMNS),
             lambda i, k: new[k] if i == r else whole[i, k])


def viewing(p):
    m, (row, r) = Scratch(p), p.dynamic(ROWS)
    row_type = vector_type((COLUMNS,), p.dtype)
    rows_type = f"memref<{ROWS}x{row_type}>"
    rows = p.op(f"vector.type_cast {m} : {m.type} to {rows_type}")
    p.expect(f"vector.load {rows}[{row}] : {rows_type}, {{}}", (COLUMNS,), lambda k: m.lanes[r, k])
    padding = p.given((COLUMNS,))
    p.expect(f"vector.transfer_read {rows}[{row}], {padding} : {rows_type}, {{}}", (2, COLUMNS),
             lambda i, k: m.lanes.get((r + i, k), padding[k]))
    two = p.given((2, COLUMNS))
    p.lines.append(f"vector.transfer_write {two}, {rows}[{row}] : {two.type}, {rows_type}")
    m.lanes.update({(r + i, k): x for (i, k), x in two.lanes.items() if r + i < ROWS})
    p.lines.append(f"vector.store {padding}, {rows}[{p.index(1)}] : {rows_type}, {row_type}")
    m.lanes.update({(1, k): padding[k] for k in range(COLUMNS)})
    m.check()


def tables(p):
    numbers, (column, c), padding = [[3, 1, 4], [1, 5, 9]], p.dynamic(3), p.given(None)
    table = p.op(f"arith.constant dense<{numbers}> : tensor<2x3xi32>")
    p.expect(f"vector.transfer_read {table}[{p.index(0)}, {column}], {padding} : "
             "tensor<2x3xi32>, {}", (2, 2),
             lambda i, j: numbers[i][c + j] if c + j < 3 else padding[()])
    steps, on, other = p.op("vector.step : vector<3xindex>"), p.mask((3,)), p.given((3,))
    p.expect(f"vector.gather {table}[{p.index(1)}, {p.index(0)}][{steps}], {on}, {other} : "
             f"tensor<2x3xi32>, vector<3xindex>, {on.type}, {{}} into {{}}", (3,),
             lambda k: numbers[1][k] if on[k] else other[k])
    origin = f"[{p.index(0)}, {p.index(0)}]"
    table = p.op(f"vector.scatter {table}{origin}[{steps}], {on}, {other} : "
                 f"tensor<2x3xi32>, vector<3xindex>, {on.type}, {other.type} -> tensor<2x3xi32>")
    table = p.op(f"vector.transfer_write {other}, {table}[{p.index(1)}, {column}] : "
                 f"{other.type}, tensor<2x3xi32>")
    rows = [[other[k] if on[k] else numbers[0][k] for k in range(3)], numbers[1][:c] + other.flat]
    p.expect(f"vector.transfer_read {table}{origin}, {padding} : tensor<2x3xi32>, {{}}", (2, 3),
             lambda i, j: rows[i][j])


CASES = [
    *(case(build, "i32") for build in (masking, scattering, transferring, viewing, tables)),
    case(masking, "i8"),
    case(viewing, "f16"),
    *(case(unpacking, dtype) for dtype in ("i32", "i8")),
]
