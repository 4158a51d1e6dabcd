"""Small changes to the types, shapes, attributes, operands and regions of an op."""

from __future__ import annotations

import re
from random import Random

from generic import Block, Op, Value, split

SCALAR = re.compile(r"(?<![a-wyzA-Z_.%@])(?:[su]?i\d+|b?f\d+|index)\b")
NUMBER = re.compile(r"(?<![a-wyzA-Z_.\d%^#])-?\d+(?![.\d])|\?")
SHAPED = re.compile(r"(vector|memref|tensor)<((?:(?:\d+|\?|\[\d+\]|\*)x)*)(.*)>")
LIST = re.compile(
    r"(?<=\[)[^][]*(?=\])|(?<=\[)\[[^][]*\](?:, \[[^][]*\])*(?=\])|(?<=: )[^<>=]*(?=>)"
    r"|(?<=-> \()[^()]*(?=\))"
)
ENUMERANT = re.compile(r"(#[\w.]+<(?:\w+ )?)([\w|, ]+)>")
SCALARS = ["i1", "i8", "i16", "i32", "i64", "si32", "ui32", "index", "f16", "bf16", "f32", "f64"]
OTHERS = [
    "vector<4xf32>",
    "vector<4xi32>",
    "vector<2x4xi1>",
    "vector<f32>",
    "vector<[4]xf32>",
    "tensor<4xf32>",
    "tensor<*xi32>",
    "memref<4xf32>",
    "memref<?x4xi32>",
    "memref<*xf32>",
    "complex<f32>",
    "none",
]
ATTRIBUTES = [
    "unit",
    "1 : i32",
    "2 : i64",
    "1.0 : f32",
    '"text"',
    "[]",
    "[0]",
    "array<i64: 1>",
    "f32",
    "@symbol",
    "affine_map<(d0) -> (d0)>",
    "dense<1> : vector<2xi32>",
]


class Mutator:
    def __init__(self, rng: Random, enumerants: dict[str, list[str]]) -> None:
        self.rng, self.enumerants = rng, enumerants

    def change(self, pattern: re.Pattern[str], text: str, new) -> str:
        if not (matches := list(pattern.finditer(text))):
            return text
        match = self.rng.choice(matches)
        return text[: match.start()] + new(match) + text[match.end() :]

    def number(self, text: str) -> str:
        def near(match: re.Match[str]) -> str:
            n = 4 if match[0] == "?" else int(match[0])
            return str(self.rng.choice([n + 1, n + 1, n - 1, 2 * n, n // 2, 0, 1, -1, "?", n]))

        return self.change(NUMBER, text, near)

    def scalar(self, text: str) -> str:
        return self.change(SCALAR, text, lambda _: self.rng.choice(SCALARS))

    def reorder(self, items: list) -> list:
        """Drops, repeats or swaps one."""
        items = list(items)
        if items:
            i, j, how = (
                self.rng.randrange(len(items)),
                self.rng.randrange(len(items)),
                self.rng.randrange(3),
            )
            if how == 0:
                del items[i]
            elif how == 1:
                items.insert(i, items[j])
            else:
                items[i], items[j] = items[j], items[i]
        return items

    def items(self, text: str) -> str:
        return self.change(
            LIST, text, lambda match: ", ".join(self.reorder(split(match[0]) or ["1"]))
        )

    def enumerant(self, text: str) -> str:
        return self.change(
            ENUMERANT,
            text,
            lambda m: f"{m[1]}{self.rng.choice(self.enumerants.get(m[1], [m[2]]))}>",
        )

    def shape(self, text: str) -> str:
        if not (match := SHAPED.fullmatch(text)):
            return self.rng.choice([f"vector<4x{text}>", f"tensor<4x{text}>", f"vector<1x{text}>"])
        kind, sizes, (element, *rest) = match[1], match[2].split("x")[:-1], split(match[3])
        how = self.rng.randrange(8)
        if how == 0:
            return element
        if how == 1:
            kind, rest = self.rng.choice(["vector", "memref", "tensor"]), []
        elif how == 2 and kind == "vector":
            sizes = [
                f"[{size}]" if self.rng.random() < 0.6 and size.isdigit() else size.strip("[]")
                for size in sizes
            ]
        elif how in (2, 3) and kind == "memref":
            strides = ", ".join(self.rng.choice(["1", "2", "?"]) for _ in sizes)
            rest = self.rng.choice(
                [rest[1:], rest[:1] + ["3"], [f"strided<[{strides}], offset: ?>"]]
            )
        elif how == 4:
            sizes.insert(self.rng.randint(0, len(sizes)), self.rng.choice(["1", "2"]))
        else:
            sizes = self.reorder(sizes)
        return f"{kind}<{''.join(size + 'x' for size in sizes)}{', '.join([element, *rest])}>"

    def type(self, text: str) -> str:
        def other(_: str) -> str:
            return self.rng.choice(SCALARS + OTHERS)

        def storage(text: str) -> str:
            names = ["Function", "Workgroup", "StorageBuffer", "Generic", "Input", "CrossWorkgroup"]
            return self.change(re.compile("|".join(names)), text, lambda _: self.rng.choice(names))

        return self.some(
            text, [self.scalar] * 2 + [self.number] * 3 + [self.shape] * 3 + [other, storage]
        )

    def some(self, text: str, ways: list) -> str:
        return next((new for _ in range(8) if (new := self.rng.choice(ways)(text)) != text), text)

    def entries(self, entries: list[str]) -> None:
        index = self.rng.randrange(len(entries))
        name, _, value = entries[index].partition(" = ")
        if not value or self.rng.random() < 0.1:
            del entries[index]
        elif self.rng.random() < 0.1:
            entries[index] = f"{name} = {self.rng.choice(ATTRIBUTES)}"
        else:
            ways = [self.number] * 3 + [self.items] * 2 + [self.enumerant] * 3 + [self.scalar]
            entries[index] = f"{name} = {self.some(value, ways)}"

    def operands(self, op: Op) -> None:
        """Drops or repeats one. Where the op counts its groups, the count follows."""
        index, more = self.rng.randrange(len(op.operands)), self.rng.random() < 0.5
        op.operands[index : index + 1] = [op.operands[index]] * (2 * more)
        for i, entry in enumerate(op.properties):
            if match := re.fullmatch(r"(operandSegmentSizes = array<i32: )([\d, ]+)>", entry):
                sizes = list(map(int, split(match[2])))
                group = next((g for g in range(len(sizes)) if sum(sizes[: g + 1]) > index), 0)
                sizes[group] += 1 if more else -1
                op.properties[i] = f"{match[1]}{', '.join(map(str, sizes))}>"

    def structure(self, op: Op, used: set[Value]) -> None:
        block = self.rng.choice(op.blocks()) if op.blocks() else Block("")
        values = block.arguments if op.blocks() and self.rng.random() < 0.5 else op.results
        how = self.rng.randrange(6 if op.blocks() else 2)
        if how == 0 and values and values[-1] not in used:
            values.pop()
        elif how <= 1:
            values.append(Value(self.rng.choice([value.type for value in values] + ["index"])))
        elif how == 2 and block.ops:
            block.ops.pop()
        elif how == 3 and block.ops:
            block.ops[-1] = Op(
                self.rng.choice(["scf.yield", "affine.yield", "gpu.return", "func.return"]),
                block.ops[-1].operands,
            )
        elif how == 4:
            self.rng.choice(op.regions).clear()
        else:
            op.regions = op.regions[:-1] if self.rng.random() < 0.5 else op.regions + [[]]

    def apply(self, focus: Op, module: Op) -> None:
        """Changes `focus`, an op in it, or a symbol that it names."""
        symbols = [op for op in module.blocks()[0].ops if op.symbol() != "seed"]
        op = self.rng.choice(list(focus.walk()) + [focus] * 3 + symbols)
        own = (
            op.operands + op.results + [value for block in op.blocks() for value in block.arguments]
        )
        how = self.rng.random()
        if how < 0.3 and own:
            value = self.rng.choice(own)
            value.type = self.type(value.type)
        elif how < 0.55 and own:
            # Of a type that values share, or of one part of many types, so that more still fits.
            old = self.rng.choice(own).type
            if self.rng.random() < 0.5 and (
                parts := SCALAR.findall(old) + re.findall(r"\d+x", old)
            ):
                old = self.rng.choice(parts)
                new = self.rng.choice(
                    ["1x", "3x", "8x", "?x", "[4]x", "2x2x", ""] if old[0].isdigit() else SCALARS
                )
            else:
                new = self.type(old)
            for value in module.values():
                value.type = re.sub(
                    rf"(?<![a-wyz\d]){re.escape(old)}" + r"\b" * old[-1].isdigit(), new, value.type
                )
        elif how < 0.85 and (op.properties or op.attributes):
            self.entries(op.properties or op.attributes)
        elif how < 0.93 and op.operands:
            self.operands(op)
        else:
            self.structure(op, {value for user in module.walk() for value in user.operands})
