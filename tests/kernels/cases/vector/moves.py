"""The ops that make vectors or move lanes, on vectors that are whole and that are split."""

import kit
from _program import Value, case, positions, vector_type


def making(p):
    x = p.given(None)
    for shape in [(), (1,), (3,), (9,), (2, 2)]:
        p.expect(f"vector.broadcast {x} : {x.type} to {{}}", shape, lambda *_: x[()])
    p.expect(f"vector.splat {x} : {{}}", (5,), lambda _: x[()])
    for source, shape in [((), (2,)), ((3,), (2, 3)), ((2, 1), (2, 2, 3)), ((4,), (4,))]:
        a = p.given(source)
        p.expect(f"vector.broadcast {a} : {a.type} to {{}}", shape, lambda *at: a[tuple(
            i % n for i, n in zip(at[len(at) - len(source):], source))])
    for shape in [(3,), (2, 3)]:
        a = p.given(shape)
        count = len(a.flat)
        p.lines.append(f"%e{count}:{count} = vector.to_elements {a} : {a.type}")
        backwards = ", ".join(f"%e{count}#{k}" for k in reversed(range(count)))
        p.expect(f"vector.from_elements {backwards} : {{}}", (count,), lambda k: a.flat[-1 - k])


def permuting(p):
    for shape, order in [((2, 3), (1, 0)), ((2, 3, 2), (2, 0, 1)), ((1, 5), (1, 0))]:
        a = p.given(shape)
        p.expect(f"vector.transpose {a}, {list(order)} : {a.type} to {{}}",
                 tuple(shape[d] for d in order),
                 lambda *at: a[tuple(at[order.index(d)] for d in range(len(order)))])
    a = p.given((6,))
    p.expect(f"vector.flat_transpose {a} {{rows = 2 : i32, columns = 3 : i32}} : {{}} -> {{}}",
             (6,),
             lambda k: a[k // 3 + k % 3 * 2])
    for m, n, mask in [(4, 3, [6, 0, 4]), (1, 3, [0, 3]), (7, 6, [12, 0, 5, 8, 4, 5, 6]),
                       (2, 2, [3])]:
        a, b = p.given((m,)), p.given((n,))
        p.expect(f"vector.shuffle {a}, {b} {mask} : {a.type}, {b.type}", (len(mask),),
                 lambda k: (a.flat + b.flat)[mask[k]])
    a, b = p.given((2, 3)), p.given((1, 3))
    rows = p.value(f"vector.shuffle {a}, {b} [2, -1, 1] : {a.type}, {b.type}", (3, 3),
                   lambda i, j: a[1, j] if i else b[0, j])
    p.expect(f"vector.extract {rows}[2] : {{}} from {rows.type}", (3,), lambda j: rows[2, j])
    for shape in [(1,), (2,), (2, 3)]:
        a, b = p.given(shape), p.given(shape)
        both = p.value(f"vector.interleave {a}, {b} : {a.type} -> {{}}",
                       (*shape[:-1], shape[-1] * 2),
                       lambda *at: (a, b)[at[-1] % 2][(*at[:-1], at[-1] // 2)])
        p.check(both)
        name = f"%d{len(p.lines)}"
        p.lines.append(f"{name}:2 = vector.deinterleave {both} : {both.type} -> {a.type}")
        for k, half in enumerate((a, b)):
            p.check(Value(f"{name}#{k}", shape, p.dtype, half.lanes))


def slicing(p):
    for shape, offsets, sizes in [((4,), [1], [2]), ((11,), [3], [6]), ((3, 5), [1, 2], [2, 3]),
                                  ((3, 2), [1], [1]), ((3,), [2], [1])]:
        a, inner = p.given(shape), shape[len(sizes):]
        p.expect(f"vector.extract_strided_slice {a} {{offsets = {offsets}, sizes = {sizes}, "
                 f"strides = {[1] * len(sizes)}}} : {a.type} to {{}}", (*sizes, *inner),
                 lambda *at: a[tuple(i + o for i, o in zip(at, offsets + [0]))])
    for part, shape, offsets in [((2,), (4,), [1]), ((1,), (6,), [5]), ((2, 2), (3, 4), [1, 1]),
                                 ((3,), (2, 5), [1, 2])]:
        a, whole = p.given(part), p.given(shape)
        padded = {(0,) * (len(shape) - len(part)) + at: x for at, x in a.lanes.items()}
        p.expect(f"vector.insert_strided_slice {a}, {whole} {{offsets = {offsets}, strides = "
                 f"{[1] * len(part)}}} : {a.type} into {{}}", shape,
                 lambda *at: padded.get(tuple(i - o for i, o in zip(at, offsets)), whole[at]))


def indexing(p):
    """None stands for an index that is known only at run time."""
    for shape, position in [((), []), ((1,), [None]), ((4,), [2]), ((4,), [None]), ((3,), [None]),
                            ((5,), [4]), ((7,), [None]), ((3, 2), [1]), ((3, 2), [None]),
                            ((2, 3), [1, None]), ((2, 3, 2), [None, 1, None])]:
        names, at = [], ()
        for size, index in zip(shape, position):
            name, number = p.dynamic(size) if index is None else (str(index), index)
            names, at = [*names, name], (*at, number)
        where, inner = f"[{', '.join(names)}]", shape[len(at):] or None
        a, part = p.given(shape), p.given(inner)
        p.expect(f"vector.extract {a}{where} : {{}} from {a.type}", inner, lambda *k: a[at + k])
        p.expect(f"vector.insert {part}, {a}{where} : {part.type} into {{}}", shape,
                 lambda *k: part[k[len(at):]] if k[:len(at)] == at else a[k])
    a, x, (name, at) = p.given((6,)), p.given(None), p.dynamic(6)
    word = p.op(f"arith.index_cast {name} : index to i32")
    p.expect(f"vector.extractelement {a}[{word} : i32] : {a.type}", None, lambda: a[at])
    p.expect(f"vector.insertelement {x}, {a}[{name} : index] : {{}}", (6,),
             lambda k: x[()] if k == at else a[k])
    poison = p.op(f"ub.poison : {a.type}")
    one = p.op(f"vector.insert {x}, {poison}[{p.index(1)}] : {x.type} into {a.type}")
    p.expect(f"vector.extract {one}[1] : {{}} from {a.type}", None, lambda: x[()])


def counting(p):
    for n in (1, 3, 6):
        p.expect("vector.step : {}", (n,), lambda k: k, "index")
    p.expect("vector.constant_mask [1] : {}", (), lambda: 1, "i1")
    p.expect("vector.constant_mask [2, 1] : {}", (3, 2), lambda i, j: i < 2 and j < 1, "i1")
    (rows, m), (columns, n) = p.dynamic(5, -1), p.dynamic(7, -2)
    p.expect(f"vector.create_mask {columns} : {{}}", (3,), lambda k: k < n, "i1")
    p.expect(f"vector.create_mask {rows}, {columns} : {{}}", (2, 3), lambda i, j: i < m and j < n,
             "i1")
    p.expect(f"vector.create_mask {rows}, {p.index(2)} : {{}}", (2, 3),
             lambda i, j: i < m and j < 2, "i1")


def elementwise(p):
    a, b, on = p.given((3, 3)), p.given((3, 3)), p.mask((3, 3))
    table = p.value("arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : {}", (3, 3),
                    lambda i, j: 3 * i + j + 1)
    p.expect(f"arith.muli {a}, {table} : {{}}", (3, 3), lambda *at: a[at] * table[at])
    p.expect(f"arith.select {on}, {a}, {b} : {on.type}, {{}}", (3, 3),
             lambda *at: (b, a)[on[at]][at])
    early = p.op(f"arith.cmpi ult, %i, {p.index(3)} : index")
    p.expect(f"arith.select {early}, {a}, {b} : {{}}", (3, 3), lambda *at: (b, a)[p.i < 3][at])
    p.lines.append(f"%low, %high = arith.mulsi_extended {a}, {b} : {a.type}")
    p.check(p.named("%high", (3, 3), lambda *at: -(a[at] * b[at] < 0)))
    p.expect(f"scf.for %k = {p.index(0)} to %i step {p.index(1)} "
             f"iter_args(%sum = {a}) -> ({{}}) {{\n"
             f"%next = arith.addi %sum, {b} : {{}}\nscf.yield %next : {{}}\n}}", (3, 3),
             lambda *at: a[at] + p.i * b[at])


def casting(p, pairs):
    """Each vector of integers goes through the first type to the second, and is checked there."""
    for shape, first, second in pairs:
        seed = p.load(shape)
        scale = p.op(f"arith.constant dense<0x2F5B3D17> : {seed.type}")
        x = p.value(f"arith.muli {seed}, {scale} : {{}}", shape, lambda *at: seed[at] * 0x2F5B3D17)
        for dtype in (first, second):
            old, new = int(x.dtype[1:]), int(dtype[1:])
            whole = sum(kit.unsigned(lane, old) << k * old for k, lane in enumerate(x.flat))
            shape = (*x.shape[:-1], x.shape[-1] * old // new) if x.shape else ()
            order = positions(shape)
            x = p.value(f"vector.bitcast {x} : {x.type} to {vector_type(shape, dtype)}", shape,
                        lambda *at: kit.unsigned(whole >> order.index(at) * new, new), dtype)
        p.check(x)


def narrow_casts(p):
    casting(p, [((1,), "i8", "i16"), ((3,), "i16", "i4"), ((2, 1), "i1", "i32"), ((), "f32", "i32"),
                ((3,), "i24", "i12"), ((5,), "i32", "i8")])


def wide_casts(p):
    casting(p, [((2,), "f64", "i32"), ((6,), "f64", "i16"), ((4,), "f64", "i32")])


CASES = [
    *(case(build, "i32")
      for build in (making, permuting, slicing, indexing, counting, elementwise)),
    *(case(build, dtype) for build, dtype in
      [(making, "i1"), (indexing, "i1"), (permuting, "f16"), (elementwise, "i8"),
       (narrow_casts, "i32")]),
    case(narrow_casts, "i32", ["Int8", "Int16"]),
    case(wide_casts, "i32", ["Float64"]),
    case(slicing, "f64", ["Float64"]),
]
