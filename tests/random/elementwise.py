"""Statements of arith, math, index and affine.apply, on scalars and vectors."""

from __future__ import annotations

import math

import kit
from builder import Builder, float_bits, listed
from program import I1, I32, INDEX, Type, Value

INT_PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()


def wrapping(g: Builder) -> None:
    a = g.some("int")
    name = g.r.choice("addi subi muli andi ori xori minsi maxsi minui maxui".split())
    b = g.constant(a.type) if g.chance(0.25) else g.value(a.type)
    g.publish(g.apply(name, *g.r.sample([a, b], 2)))


def without_overflow(g: Builder) -> None:
    a = g.some("int")
    if a.type.bits >= 4:
        signed, half = g.chance(0.5), (a.type.bits + 1) // 2
        x, y = (g.apply("shrsi" if signed else "shrui", v, half) for v in (a, g.value(a.type)))
        name = g.r.choice(["addi", "muli", "shli"] + ["subi"] * signed)
        flags = " overflow<nsw>" if signed else " overflow<nuw>"
        g.publish(g.apply(name, x, g.r.randint(0, half) if name == "shli" else y, flags=flags))


def no_extended_word(g: Builder, a: Value) -> Value:
    """Mesa 22 miscompares an extended word with a constant, also where spirule cannot see one."""
    return g.apply("xori", a, g.resize(g.leaf(a.type.of("i1")), a.type.element))


def divisor(g: Builder, a: Value, signed: bool) -> Value:
    type = a.type
    if g.chance(0.35) and type.bits > 1:
        numbers = [g.number(type) for _ in range(g.r.choice([1, type.lanes]))]
        return g.const(type, *(n if 0 < n < (1 << type.bits) - signed else 1 for n in numbers))
    b = g.value(type)
    bad = g.compare("eq", b, 0)
    if signed:
        least = g.compare("eq", a, 1 << type.bits - 1)
        bad = g.apply("ori", bad, g.apply("andi", least, g.compare("eq", b, -1)))
    return g.select(bad, g.const(type, 1), b)


def division(g: Builder) -> None:
    a = g.some("int")
    signed = a.type.bits > 1 and g.chance(0.6)
    if signed and a.type.bits > 32:
        a = no_extended_word(g, a)  # Its sign is tested.
    names = "divsi remsi ceildivsi floordivsi" if signed else "divui remui ceildivui"
    g.publish(g.apply(g.r.choice(names.split()), a, divisor(g, a, signed)))


def shift(g: Builder) -> None:
    a = g.some("int")
    bits = a.type.bits
    if bits == 1 or g.chance(0.5):
        count = g.r.choice([1, a.type.lanes])
        amount = g.const(a.type, *(g.r.randrange(bits) for _ in range(count)))
    elif bits & bits - 1:
        amount = g.apply("remui", g.value(a.type), bits)
    else:
        amount = g.apply("andi", g.value(a.type), bits - 1)
    g.publish(g.apply(g.r.choice(["shli", "shrsi", "shrui"]), a, amount))


def flat_on_host(g: Builder, name: str, operands: list[Value], elements: list[str]) -> None:
    """For the ops that MLIR lowers only on vectors of rank 1."""

    def text(values: list[Value]) -> str:
        carry = f", {values[0].type.of('i1')}" * ("addui" in name)
        return f"{name} {listed(values)} : {values[0].type}{carry}"

    type, start = operands[0].type, len(g.current.parts)
    if type.shape is None:
        g.publish(*g.ops(text(operands), [Type(element) for element in elements]))
        return
    flat = [g.reshape(value, [type.lanes]) for value in operands]
    results = g.ops(text(flat), [flat[0].type.of(element) for element in elements])
    results = [g.reshape(value, type.shape) for value in results]
    g.only_on_host(start, f"{listed(results)} = {text(operands)}")
    g.publish(*results)


def extended(g: Builder) -> None:
    a = g.some("int")
    name, high = g.r.choice([("addui", "i1"), ("mulsi", a.type.element), ("mului", a.type.element)])
    flat_on_host(g, f"arith.{name}_extended", [a, g.value(a.type)], [a.type.element, high])


def counting(g: Builder) -> None:
    a = g.some("int")
    flat_on_host(g, "math." + g.r.choice(["absi", "ctlz", "cttz", "ctpop"]), [a], [a.type.element])


def with_specials(g: Builder, value: Value) -> Value:
    if g.chance(0.5):
        return value
    special = float_bits(value.type.element, float(g.r.choice(["nan", "nan", "inf", "-inf"])))
    return g.select(g.value(value.type.of("i1")), g.const(value.type, special), value)


def compared(g: Builder, a: Value) -> Value:
    b = g.constant(a.type) if g.chance(0.3) else g.value(a.type)
    if a.type.is_float:
        return g.compare(g.r.choice(FLOAT_PREDICATES), with_specials(g, a), with_specials(g, b))
    predicates = INT_PREDICATES[:6] if a.type.element == "index" else INT_PREDICATES
    if a.type.bits > 32 and g.chance(0.3):
        a = g.resize(g.value(a.type.of("i32")), a.type.element, signed=True)
        b = g.const(a.type, kit.signed(g.number(I32), 32))
    elif a.type.bits > 32:
        a = no_extended_word(g, a)
    return g.compare(g.r.choice(predicates), a, b)


def condition(g: Builder) -> Value:
    scalar = g.existing(lambda type: type.shape is None)
    return compared(g, scalar) if scalar and g.chance(0.5) else g.value(I1)


def comparison(g: Builder) -> None:
    g.publish(compared(g, g.some()))


def selection(g: Builder) -> None:
    a = g.some()
    test = condition(g) if g.chance(0.4) else compared(g, g.value(a.type))
    g.publish(g.select(test, a, g.value(a.type)))


def conversion(g: Builder) -> None:
    a, to, signed = g.some(), Type(g.element()), g.chance(0.5)
    if a.type.element == "index":
        g.publish(g.resize(a, g.element("int"), signed=True))
    elif a.type.is_int and to.is_int:
        g.publish(g.resize(a, to.element, signed))
    elif a.type.is_int:
        g.publish(g.tame(g.cast("sitofp" if signed else "uitofp", a, to.element)))
    elif to.is_int:
        limit = 2.0 ** min(to.bits - signed, 13)
        above = g.compare("oge", a, -limit) if signed else g.compare("ogt", a, -1.0)
        fits = g.apply("andi", above, g.compare("olt", a, limit))
        a = g.select(fits, a, g.const(a.type, 0.5))
        g.publish(g.cast("fptosi" if signed else "fptoui", a, to.element))
    elif to.bits > a.type.bits:
        g.publish(g.cast("extf", a, to.element))
    elif to.bits < a.type.bits:
        g.publish(g.cast("truncf", a, to.element))


def bitcast(g: Builder) -> None:
    type = g.type("float")
    integer = f"i{type.bits}"
    if g.chance(0.5):
        g.publish(g.cast("bitcast", g.value(type), integer))
    else:
        g.publish(g.tame(g.cast("bitcast", g.value(type.of(integer)), type.element)))


def float_binary(g: Builder) -> None:
    a = g.some("float")
    b = g.constant(a.type) if g.chance(0.25) else g.value(a.type)
    name = g.r.choice("addf subf mulf divf minimumf maximumf minnumf maxnumf math.copysign".split())
    if name[:3] in ("min", "max"):
        a, b = with_specials(g, a), with_specials(g, b)
    if name == "math.copysign" and a.type.element == "bf16":
        # LLVM 22 for x86 can lose the sign in bf16.
        start, wide = len(g.current.parts), [g.cast("extf", v, "f32") for v in (a, b)]
        result = g.cast("truncf", g.apply(name, *wide), "bf16")
        g.only_on_host(start, f"{result} = {name} {a}, {b} : {a.type}")
    else:
        result = g.apply(name, a, b)
    g.publish(g.tame(result))


def float_unary(g: Builder) -> None:
    a = g.some("float")
    name = g.r.choice("negf absf ceil floor trunc round roundeven isnan isinf isfinite".split())
    if name.startswith("is"):
        a = with_specials(g, a)
        start, predicate = len(g.current.parts), {"isnan": "uno", "isinf": "oeq"}.get(name, "olt")
        result = g.compare(predicate, g.apply("math.absf", a), float_bits(a.type.element, math.inf))
        g.only_on_host(start, f"{result} = math.{name} {a} : {a.type}")
        g.publish(result)
    else:
        g.publish(g.tame(g.apply(name if name == "negf" else f"math.{name}", a)))


def whole(g: Builder, type: Type, bits: int = 3) -> Value:
    """Any integers, or floats so small and whole that no order of operations rounds."""
    if not type.is_float:
        return g.value(type)
    return g.cast("sitofp", g.value(type.of(f"i{bits}")), type.element)


def float_exact(g: Builder) -> None:
    type = g.type("float")
    a, b = whole(g, type, 4), whole(g, type, 4)
    if g.chance(0.5):
        g.publish(g.tame(g.apply("math.fma", a, b, whole(g, type, 6))))
    else:
        g.publish(g.tame(g.apply("remf", a, g.r.choice([2.0, -4.0, 0.5, 8.0]))))


def index_op(g: Builder) -> None:
    """Computes what does not depend on the width of index: 32 bits here, 64 on the host."""
    signed = g.chance(0.6)
    names = "divs rems ceildivs floordivs mins maxs shrs" if signed else "divu remu ceildivu shru"
    name = g.r.choice(f"{names} add sub mul and or xor shl cmp".split())
    a = g.value(I32)
    if "div" in name or "rem" in name:
        b = divisor(g, a, signed)
    else:
        b = g.apply("andi", g.value(I32), 31) if name.startswith("sh") else g.value(I32)
    x, y = (g.op(f"index.cast{'us'[signed]} {v} : i32 to index", INDEX) for v in (a, b))
    if name == "cmp":
        predicate = g.r.choice(INT_PREDICATES[:6] if signed else INT_PREDICATES[6:])
        g.publish(g.op(f"index.cmp {predicate}({x}, {y})", I1))
        return
    result = g.op(
        f"index.{name} {x}, {y}" if g.chance(0.5) else f"arith.{name}i {x}, {y} : index", INDEX
    )
    result = g.resize(result, "i32")
    g.publish(g.resize(result, "index", signed=True) if g.chance(0.5) else result)


def affine_expression(g: Builder, depth: int = 3) -> str:
    if depth == 0 or g.chance(0.2):
        return g.r.choice(["d0", "d1", "s0", str(g.r.randint(-9, 9))])
    left, name = affine_expression(g, depth - 1), g.r.choice("+ - * mod floordiv ceildiv".split())
    right = affine_expression(g, depth - 1) if name in "+-" else g.r.randint(1, 9)
    return f"({left} {name} {right})"


def affine_op(g: Builder) -> None:
    d0, d1 = (g.resize(g.value(Type("i8")), "index", signed=True) for _ in range(2))
    name = g.r.choice(["apply", "min", "max", "delinearize"])
    if name == "delinearize":
        basis = listed([g.r.randint(1, 5) for _ in range(2)])
        text = f"affine.delinearize_index {g.below(200)} into ({basis}) : index, index, index"
        g.publish(*g.ops(text, [INDEX] * 3))
        return
    results = listed([affine_expression(g) for _ in range(1 if name == "apply" else 2)])
    symbol = g.const(INDEX, g.r.randint(-20, 20))
    text = f"affine.{name} affine_map<(d0, d1)[s0] -> ({results})>({d0}, {d1})[{symbol}]"
    g.publish(g.op(text, INDEX))


STATEMENTS = {
    wrapping: 8,
    without_overflow: 1,
    division: 4,
    shift: 4,
    extended: 1.5,
    counting: 1.5,
    comparison: 2,
    selection: 2,
    conversion: 6,
    bitcast: 1,
    float_binary: 4,
    float_unary: 1.5,
    float_exact: 0.5,
    index_op: 1.5,
    affine_op: 0.5,
}
