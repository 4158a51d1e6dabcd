"""Reductions, scans and products of every kind, with and without masks."""

import math
import operator
from dataclasses import replace
from functools import reduce

from _program import case, positions
from kit import unsigned

UNSIGNED = {"key": lambda x: x % 2**32}
COMMON = {"add": operator.add, "mul": operator.mul}
INTEGER = {
    **COMMON, "minsi": min, "maxsi": max, "and": operator.and_, "or": operator.or_,
    "xor": operator.xor, "minui": lambda a, b: min(a, b, **UNSIGNED),
    "maxui": lambda a, b: max(a, b, **UNSIGNED),
}
FLOAT = {**COMMON, "minnumf": min, "maxnumf": max, "minimumf": min, "maximumf": max}
DOTS = ["--capability=DotProduct,DotProductInput4x8BitPacked",
        "--extension=SPV_KHR_integer_dot_product"]


def kinds(p):
    return FLOAT if "f" in p.dtype else INTEGER


def masked(mask, text):
    return f"vector.mask {mask} {{ {text} }} : {mask.type} -> {{}}"


def reducing(p):
    acc = p.given(None)
    for shape in [(), (1,), (3,), (6,), (9,)]:
        a = p.given(shape)
        for kind, combine in kinds(p).items():
            p.expect(f"vector.reduction <{kind}>, {a} : {a.type} into {{}}", None,
                     lambda: reduce(combine, a.flat))
        p.expect(f"vector.reduction <add>, {a}, {acc} : {a.type} into {{}}", None,
                 lambda: sum(a.flat) + acc[()])
    a, on = p.given((3,)), p.mask((3,))
    for kind, combine in kinds(p).items():
        p.expect(masked(on, f"vector.reduction <{kind}>, {a}, {acc} : {a.type} into {{}}"), None,
                 lambda: reduce(combine, [x for x, m in zip(a.flat, on.flat) if m], acc[()]))
    some = p.value(f"vector.insert {p.op('arith.constant true')}, {on}[1] : i1 into {{}}", (3,),
                   lambda k: k == 1 or on[k], "i1")
    for kind, combine in kinds(p).items():
        p.expect(masked(some, f"vector.reduction <{kind}>, {a} : {a.type} into {{}}"), None,
                 lambda: reduce(combine, [x for x, m in zip(a.flat, some.flat) if m]))
    for shape, dims in [((2, 3), [0]), ((2, 3), [0, 1]), ((2, 3, 3), [1]), ((2, 2, 3), [2, 0])]:
        kept = [d for d in range(len(shape)) if d not in dims]
        a, on, start = p.given(shape), p.mask(shape), p.given(tuple(shape[d] for d in kept) or None)

        def terms(at):
            return [k for k in positions(shape) if tuple(k[d] for d in kept) == at]

        text = f"vector.multi_reduction <add>, {a}, {start} {dims} : {a.type} to {{}}"
        p.expect(text, start.shape, lambda *at: start[at] + sum(a[k] for k in terms(at)))
        p.expect(masked(on, text), start.shape,
                 lambda *at: start[at] + sum(a[k] for k in terms(at) if on[k]))


def scanning(p):
    for shape, dim, inclusive in [((5,), 0, True), ((3, 2), 0, False), ((2, 3, 2), 1, True),
                                  ((2, 3), 1, False)]:
        a, start = p.given(shape), p.given(shape[:dim] + shape[dim + 1:])
        name = f"%s{len(p.lines)}"
        p.lines.append(f"{name}:2 = vector.scan <add>, {a}, {start} {{reduction_dim = {dim}, "
                       f"inclusive = {str(inclusive).lower()}}} : {a.type}, {start.type}")
        sums = p.named(f"{name}#0", shape, lambda *at: sum(
            (a[(*at[:dim], k, *at[dim + 1:])] for k in range(at[dim] + inclusive)),
            0 if inclusive else start[at[:dim] + at[dim + 1:]]))
        p.check(sums)
        p.check(p.named(f"{name}#1", start.shape,
                        lambda *at: sums[(*at[:dim], shape[dim] - 1, *at[dim:])]))


def contract(p, formula, sizes, kind="add", use_mask=False, dtype=None):
    loops, operands = list(sizes), formula.split(",")
    a, b = (p.given(tuple(sizes[d] for d in dims)) for dims in operands[:2])
    acc = (p.load if dtype else p.given)(tuple(sizes[d] for d in operands[2]) or None)
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(dims)})>"
                     for dims in operands)
    iterators = ", ".join('"parallel"' if d in operands[2] else '"reduction"' for d in loops)
    text = (f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{iterators}], "
            f"kind = #vector.kind<{kind}>}} {a}, {b}, {acc} : {a.type}, {b.type} into {{}}")
    on = p.mask(tuple(sizes.values())) if use_mask else None
    result = dict(acc.lanes)
    for point in positions(sizes.values()):
        i, j, k = (tuple(point[loops.index(d)] for d in dims) for dims in operands)
        if not on or on[point]:
            result[k] = kinds(p)[kind](result[k], a[i] * b[j])
    p.expect(masked(on, text) if on else text, acc.shape, lambda *at: result[at], dtype)


def multiplying(p):
    largest = "maxnumf" if "f" in p.dtype else "maxsi"
    contract(p, "k,k,", {"k": 5})
    contract(p, "ik,kj,ij", {"i": 2, "j": 3, "k": 2}, dtype=p.wide)
    contract(p, "bki,bk,ib", {"b": 2, "k": 3, "i": 2}, largest)
    contract(p, "ik,jk,ji", {"i": 2, "j": 2, "k": 2}, use_mask=True)
    a, b, x, acc, on = p.given((2,)), p.given((3,)), p.given(None), p.given((2, 3)), p.mask((2, 3))
    types = f"{a.type}, {b.type}"
    p.expect(f"vector.outerproduct {a}, {b} : {types}", (2, 3), lambda i, j: a[i] * b[j])
    p.expect(f"vector.outerproduct {a}, {x} : {a.type}, {x.type}", (2,), lambda i: a[i] * x[()])
    p.expect(f"vector.outerproduct {a}, {b}, {acc} {{kind = #vector.kind<{largest}>}} : {types}",
             (2, 3),
             lambda i, j: max(acc[i, j], a[i] * b[j]))
    p.expect(masked(on, f"vector.outerproduct {a}, {b}, {acc} : {types}"), (2, 3),
             lambda i, j: acc[i, j] + on[i, j] * a[i] * b[j])
    other = p.given((2, 3))
    p.expect(f"vector.mask {on}, {other} {{ vector.yield {acc} : {{}} }} : {on.type} -> {{}}",
             (2, 3),
             lambda *at: (other, acc)[on[at]][at])
    m, n = p.given((6,)), p.given((3,))
    p.expect(f"vector.matrix_multiply {m}, {n} {{lhs_rows = 2 : i32, lhs_columns = 3 : i32, "
             f"rhs_columns = 1 : i32}} : ({m.type}, {n.type}) -> {{}}", (2,),
             lambda i: sum(m[2 * k + i] * n[k] for k in range(3)))
    if "f" in p.dtype:
        p.expect(f"vector.fma {acc}, {other}, {acc} : {{}}", (2, 3),
                 lambda *at: acc[at] * (other[at] + 1))
        for lanes in (3, 9):
            u, v = p.given((lanes,)), p.given((lanes,))
            product = p.op(f"arith.mulf {u}, {v} fastmath<contract> : {u.type}")
            for flags in ("none", "reassoc", "reassoc,contract"):
                p.expect(f"vector.reduction <add>, {product}, {x} fastmath<{flags}> : {u.type} "
                         "into {}", None, lambda: sum(map(operator.mul, u.flat, v.flat), x[()]))


def in_order(p):
    """Each of these overflows, or loses a term, in another order."""
    for kind, lanes, start, want in [("add", [1e8, 1.0, -1e8, 1.0], 0.0, 1.0),
                                     ("mul", [2.0**100, 2.0**100], 2.0**-100, 2.0**100)]:
        shape, one = (len(lanes),), p.given(None)
        zero = p.op(f"arith.subf {one}, {one} : f32")
        acc = p.op(f"arith.addf {zero}, {p.op(f'arith.constant {start:.9e} : f32')} : f32")
        terms = p.value(f"arith.constant dense<[{', '.join(f'{x:.9e}' for x in lanes)}]> : {{}}",
                        shape, lambda k: lanes[k])
        p.expect(f"vector.reduction <{kind}>, {terms}, {acc} : {terms.type} into f32", None,
                 lambda: want)


def byte_products(p):
    contract(p, "k,k,", {"k": 7}, dtype="i32")
    contract(p, "ik,kj,ij", {"i": 2, "j": 3, "k": 4}, dtype="i32")
    casts = {"extsi": lambda x: x, "extui": lambda x: unsigned(x, 8)}
    for shape, (left, first), (right, second) in [
        (shape, one, other) for shape in [(4,), (2, 5)] for one in casts.items()
        for other in casts.items()
    ]:
        a, b, acc = p.given(shape), p.given(shape), p.load(shape[:-1] or None)
        x = p.value(f"arith.{left} {a} : {a.type} to {{}}", shape, lambda *k: first(a[k]), "i32")
        y = p.value(f"arith.{right} {b} : {b.type} to {{}}", shape, lambda *k: second(b[k]), "i32")
        m = p.value(f"arith.muli {x}, {y} : {{}}", shape, lambda *k: x[k] * y[k], "i32")
        text = (f"vector.multi_reduction <add>, {m}, {acc} [1] : {m.type} to {{}}" if acc.shape
                else f"vector.reduction <add>, {m}, {acc} : {m.type} into {{}}")
        p.expect(text, acc.shape,
                 lambda *at: acc[at] + sum(m[(*at, k)] for k in range(shape[-1])), "i32")


def not_numbers(p):
    a = p.given((3,))
    nan = p.op("arith.constant 0x7FC00000 : f32")
    holed = p.op(f"vector.insert {nan}, {a}[1] : f32 into {a.type}")
    for kind, want in [("minimumf", math.nan), ("maximumf", math.nan), ("minnumf", min(a[0], a[2])),
                       ("maxnumf", max(a[0], a[2]))]:
        p.expect(f"vector.reduction <{kind}>, {holed} : {a.type} into f32", None, lambda: want)


CASES = [
    *(case(build, dtype) for build in (reducing, multiplying) for dtype in ("i8", "f32")),
    case(multiplying, "f16"),
    case(reducing, "f16", ["Float16"], rtol=1e-3),
    replace(case(multiplying, "f32"), flags=["--fast-math"], label="under --fast-math"),
    case(in_order, "f32"),
    *(replace(case(byte_products, "i8", types), flags=DOTS) for types in ([], ["Int8"])),
    case(scanning, "i32"),
    case(not_numbers, "f32"),
]
