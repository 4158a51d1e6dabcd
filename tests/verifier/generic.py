"""MLIR's generic form as a tree, and the cutting of a file into one small module for each op."""

from __future__ import annotations

import copy
import re
from dataclasses import dataclass, field
from typing import Iterator

TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|->|>=|<=|[][(){}<>,]')
OP = re.compile(r'(?:(%\w+)(?::(\d+))? = )?"([^"]+)"\(([^)]*)\)(\[[^]]*\])?(.*)')
CONSTANTS = ("arith.constant", "index.constant", "spirv.Constant", "llvm.mlir.constant")
MODULES = ("builtin.module", "gpu.module", "spirv.module")


def split(text: str) -> list[str]:
    """At the commas outside all brackets."""
    parts, depth, start = [], 0, 0
    for token in TOKEN.finditer(text):
        depth += (token[0] in "([{<") - (token[0] in ")]}>")
        if token[0] == "," and depth == 0:
            parts.append(text[start : token.start()].strip())
            start = token.end()
    return parts + [text[start:].strip()] if text.strip() else []


def bracketed(text: str) -> tuple[str, str]:
    """What the first bracket holds, and what follows its partner."""
    depth = 0
    for token in TOKEN.finditer(text):
        depth += (token[0] in "([{<") - (token[0] in ")]}>")
        if depth == 0:
            return text[1 : token.start()], text[token.end() :].strip()
    raise ValueError(text)


@dataclass(eq=False)
class Value:
    type: str


@dataclass(eq=False)
class Block:
    label: str
    arguments: list[Value] = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)


@dataclass(eq=False)
class Op:
    name: str
    operands: list[Value] = field(default_factory=list)
    results: list[Value] = field(default_factory=list)
    successors: str = ""
    properties: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)
    regions: list[list[Block]] = field(default_factory=list)

    def blocks(self) -> list[Block]:
        return [block for region in self.regions for block in region]

    def walk(self) -> Iterator[Op]:
        yield self
        for block in self.blocks():
            for op in block.ops:
                yield from op.walk()

    def values(self) -> list[Value]:
        """Those that are defined here."""
        return [
            value
            for op in self.walk()
            for value in op.results + [a for block in op.blocks() for a in block.arguments]
        ]

    def symbol(self) -> str | None:
        name = re.search(r'sym_name = "([^"]*)"', ",".join(self.properties + self.attributes))
        return name[1] if name else None


def parse(text: str) -> Op:
    values: dict[str, Value] = {}
    root = Op("", regions=[[Block("")]])
    stack = [root]

    def value(name: str) -> Value:
        return values.setdefault(name if "#" in name else name + "#0", Value(""))

    def finish(op: Op, rest: str) -> None:
        if rest.startswith("{"):
            entries, rest = bracketed(rest)
            op.attributes = split(entries)
        types = bracketed(rest[2:])[1][3:]
        for result, type_ in zip(
            op.results, split(bracketed(types)[0]) if types[0] == "(" else [types]
        ):
            result.type = type_

    for line in map(str.strip, text.split("{-#")[0].splitlines()):
        if line == "}, {":
            stack[-1].regions.append([])
        elif line.startswith("})"):
            finish(stack.pop(), line[2:].strip())
        elif label := re.match(r"(\^\w+)(?:\((.*)\))?:(?:  //.*)?$", line):
            stack[-1].regions[-1].append(block := Block(label[1]))
            for name, type_ in (argument.split(": ", 1) for argument in split(label[2] or "")):
                block.arguments.append(value(name))
                value(name).type = type_
        elif match := OP.match(line):
            results = (
                [value(f"{match[1]}#{i}") for i in range(int(match[2] or 1))] if match[1] else []
            )
            op = Op(match[3], [value(name) for name in split(match[4])], results, match[5] or "")
            region = stack[-1].regions[-1]
            if not region:
                region.append(Block("^bb0"))
            region[-1].ops.append(op)
            rest = match[6].strip()
            if rest.startswith("<"):
                entries, rest = bracketed(rest)
                op.properties = split(entries[1:-1])
            if rest == "({":
                op.regions.append([])
                stack.append(op)
            else:
                finish(op, rest)
    return root.blocks()[0].ops[0]


def show(root: Op) -> str:
    names: dict[Value, str] = {}

    def named(values: list[Value], typed: bool = False) -> str:
        return ", ".join(
            names.setdefault(v, f"%v{len(names)}") + f": {v.type}" * typed for v in values
        )

    def of_region(blocks: list[Block]) -> str:
        return (
            "{\n"
            + "".join(
                f"{block.label}({named(block.arguments, True)}):\n".replace("():", ":")
                + "".join(map(of_op, block.ops))
                for block in blocks
            )
            + "}"
        )

    def of_op(op: Op) -> str:
        inputs, outputs = (
            ", ".join(value.type for value in values) for values in (op.operands, op.results)
        )
        return (
            f"{named(op.results)} = " * bool(op.results)
            + f'"{op.name}"({named(op.operands)}){op.successors}'
            + f" <{{{', '.join(op.properties)}}}>" * bool(op.properties)
            + f" ({', '.join(map(of_region, op.regions))})" * bool(op.regions)
            + f" {{{', '.join(op.attributes)}}}" * bool(op.attributes)
            + f" : ({inputs}) -> ({outputs})\n"
        )

    return of_op(root)


def alone(op: Op, constants: dict[Value, Op]) -> Op:
    """A function that holds the op and the constants that it takes. The rest are arguments."""
    inside = set(op.values())
    taken = list(dict.fromkeys(v for inner in op.walk() for v in inner.operands if v not in inside))
    ops = [constants[value] for value in taken if value in constants] + [op, Op("func.return")]
    return Op(
        "func.func",
        regions=[[Block("^bb0", [v for v in taken if v not in constants], ops)]],
        properties=['sym_name = "seed"'],
    )


def pieces(root: Op) -> Iterator[tuple[Op, Op]]:
    """Each op that can stand alone, and a module with it and the symbols that it names."""
    constants = {op.results[0]: op for op in root.walk() if op.name in CONSTANTS}
    for module in (op for op in root.walk() if op.name in MODULES):
        members = [op for op in module.blocks()[0].ops if op.name not in MODULES]
        for member in members:
            inner = [
                op for parent in member.walk() for block in parent.blocks() for op in block.ops[:-1]
            ]
            for op, holder in [(member, member)] + [(op, alone(op, constants)) for op in inner]:
                named = set(re.findall(r"@(\w+)", show(holder)))
                ops = [
                    other for other in members if other.symbol() in named and other is not holder
                ] + [holder]
                around = module if op is member else Op("builtin.module")
                piece = Op(
                    around.name,
                    [],
                    [],
                    "",
                    around.properties,
                    around.attributes,
                    [[Block("^bb0", [], ops)]],
                )
                if len(list(piece.walk())) <= 16:
                    yield copy.deepcopy((op, piece))


def with_signature(module: Op) -> Op:
    """Gives the function that `alone` made the type that its arguments have now."""
    for op in module.walk():
        if op.symbol() == "seed":
            inputs = ", ".join(value.type for value in op.blocks()[0].arguments)
            op.properties = [f"function_type = ({inputs}) -> ()", 'sym_name = "seed"']
    return module
