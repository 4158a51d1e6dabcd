"""Writes seeded GLSL shaders whose control flow and variables are hard on an optimiser.

They compute on integers alone, every loop ends, and every variable is set before it is read.
"""

from __future__ import annotations

import random
from pathlib import Path

HEAD = """// run: groups 1 1 1
// run: output 0.0 64*u32
// run: specialise 0=2
#version 450
layout(local_size_x = 16) in;
layout(binding = 0) buffer Cells { uvec4 cells[]; };
layout(constant_id = 0) const uint MODE = 1u;
struct Inner { uvec2 pair; uint row[3]; };
struct State { uint count; Inner inner; bool flag; };
uint trace = 1u;
uint ring[2];
"""
# Each function has all of these.
PLACES = "a b trace v.x v.z s.count s.inner.pair.y s.inner.row[1] t.row[0]".split()
INDEXED = ["v[{} & 3u]", "s.inner.row[{} % 3u]", "ring[{} & 1u]", "t.pair[{} & 1u]"]
FORMS = [
    *(f"({{}} {op} {{}})" for op in "+-*^&|"),
    "min({}, {})",
    "({} >> ({} & 7u))",
    "uvec2({}, {}).y",
    "uint(int({}) < int({}))",
    "(uvec3(v.zx, {}) + uvec3({})).z",
]


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.functions = self.loops = self.calls = 0
        self.in_main = False
        self.indexed = self.random.sample(INDEXED, self.random.randrange(3))

    def place(self) -> str:
        if self.indexed and self.random.random() < 0.15:
            return self.random.choice(self.indexed).format(self.random.choice("abk"))
        return self.random.choice(PLACES)

    def number(self, depth: int = 2) -> str:
        pick = self.random.random()
        if depth == 0 or pick < 0.2:
            fixed = [f"{self.random.randrange(99)}u", "k", "0u", "1u", "MODE"]
            return self.random.choice([self.place(), self.place(), *fixed])
        if pick < 0.3 and self.functions and self.calls < 3:
            self.calls += 1
            mode = self.random.choice(["0u", "1u", "2u", "b & 1u"])
            return f"f{self.random.randrange(self.functions)}(s, {self.number(0)}, {mode})"
        if pick < 0.4:
            return f"({self.test(depth - 1)} ? {self.number(depth - 1)} : {self.number(0)})"
        return self.random.choice(FORMS).format(self.number(depth - 1), self.number(depth - 1))

    def test(self, depth: int = 1) -> str:
        pick = self.random.random()
        if pick < 0.25:
            return self.random.choice(["k == 0u", "k == 1u", "k < 2u", "true", "false", "s.flag"])
        if pick < 0.45 and depth:
            return f"({self.test(0)} {self.random.choice(['&&', '||'])} {self.test(1)})"
        return f"(({self.number(depth)} & 3u) {self.random.choice(['==', '!=', '<'])} 1u)"

    def leave(self) -> str:
        return "{ cells[i] = uvec4(a, b, trace, s.count); return; }" if self.in_main else (
            f"return {self.number(1)};"
        )

    def block(self, depth: int, exits: tuple[str, ...]) -> str:
        lines = [self.statement(depth, exits) for _ in range(self.random.randrange(4))]
        if self.random.random() < 0.3:
            lines.append(self.random.choice([*exits, *exits, self.leave()]))
        return "{ " + " ".join(lines) + " }"

    def loop(self, depth: int) -> str:
        self.loops += 1
        n, body = f"n{self.loops}", self.block(depth - 1, ("break;", "continue;"))
        return self.random.choice(
            [
                f"for (uint {n} = 0u; {n} < k + (a & 1u) && {n} < 3u; ++{n}) {body}",
                f"for (uint {n} = 0u; {n} < 2u; ++{n}, b += {self.number()}) {body}",
                f"uint {n} = 0u; do {body} while (++{n} < 3u && {self.test()});",
                f"do {body} while (false);",
                f"uint {n} = 0u; while (true) {{ if (++{n} > 2u) {self.leave()} {body} }}",
                f"uint {n} = 0u; while ({self.test()} && {n}++ < 2u) {body}",
            ]
        )

    def statement(self, depth: int, exits: tuple[str, ...]) -> str:
        pick = self.random.random()
        if depth == 0 or pick < 0.4:
            return self.random.choice(
                [
                    f"{self.place()} = {self.number()};",
                    f"{self.place()} += {self.number()};",
                    f"trace = trace * 3u + {self.place()};",
                    f"s.flag = {self.test()};",
                    self.random.choice(["t = s.inner;", "s.inner = t;", "v.yx = t.pair;", "a++;"]),
                    f"t = {self.test()} ? s.inner : Inner(v.zy, uint[](a, b, 7u));",
                    f"v = {self.test()} ? v.wzyx : uvec4(t.pair, v.xy);",
                ]
            )
        if pick < 0.7:
            other = f" else {self.block(depth - 1, exits)}" if self.random.random() < 0.5 else ""
            return f"if ({self.test()}) {self.block(depth - 1, exits)}{other}"
        if pick < 0.9:
            return self.loop(depth)
        labels = self.random.sample(["case 0u:", "case 1u:", "case 2u:", "default:"], 3)
        cases = [f"{label} {self.block(depth - 1, (*exits, 'break;'))}" for label in labels]
        selector = self.random.choice(["k", f"{self.number(1)} & 3u"])
        return f"switch ({selector}) {{ {' '.join(cases)} break; }}"

    def body(self) -> str:
        self.calls = 0
        start = "uint b = a ^ 5u; uvec4 v = uvec4(a, k, 2u, b); Inner t = s.inner;"
        lines = [start, *(self.statement(3, ()) for _ in range(self.random.randint(2, 5)))]
        return "".join(f"  {line}\n" for line in lines)

    def shader(self) -> str:
        text = HEAD
        for _ in range(self.random.randint(1, 4)):
            text += f"uint f{self.functions}(inout State s, uint a, uint k) {{\n"
            text += f"{self.body()}  return a + v.y * t.pair.x + {self.number()};\n}}\n"
            self.functions += 1
        self.in_main = True
        return text + (
            "void main() {\n  uint i = gl_LocalInvocationIndex, a = cells[i].x, k = 1u;\n"
            "  ring = uint[](i, 9u);\n"
            "  State s = State(i, Inner(cells[i].yz, uint[](1u, a, 3u)), i > 4u);\n"
            f"{self.body()}  a += f{self.functions - 1}(s, b, k);\n"
            "  cells[i] = v + uvec4(a, trace + ring[0], s.count + t.row[0], s.inner.row[1]);\n}\n"
        )


def write(folder: Path, count: int) -> list[Path]:
    files = [folder / f"tangled_{seed}.comp" for seed in range(count)]
    for seed, file in enumerate(files):
        file.write_text(Writer(seed).shader())
    return files
