"""What the suite needs to know about a SPIR-V binary that spirv-val accepts."""

from __future__ import annotations

import struct
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "kernels"))

from target import CAPABILITIES  # noqa: E402

OP_CAPABILITY, OP_TYPE_POINTER, OP_VARIABLE, OP_DECORATE, OP_MEMBER_DECORATE = 17, 32, 59, 71, 72
BINDING, DESCRIPTOR_SET = 33, 34
NAMES = {number: name for name, (number, _) in CAPABILITIES.items()}
# A buffer may keep a promise only if every view made it, and must keep any view's demand.
PROMISES = {24: "NonWritable", 25: "NonReadable"}
DEMANDS = {21: "Volatile", 23: "Coherent"}


@dataclass(frozen=True)
class View:
    """A variable that has a descriptor."""

    decorations: set[int]  # Its own and those of its block's members.


@dataclass(frozen=True)
class Module:
    capabilities: set[str]
    views: dict[str, list[View]]  # By slot, which is written SET.BINDING.

    def aliased(self) -> list[str]:
        return sorted(slot for slot, views in self.views.items() if len(views) > 1)

    def violations(self, original: Module, allowed: list[str]) -> list[str]:
        """Why this cannot stand in for the original, though it may run the same on one device."""
        if self.views.keys() != original.views.keys():
            return [f"has the buffers {sorted(self.views)}, not {sorted(original.views)}"]
        offered = set()
        pending = [*original.capabilities, *allowed]
        while pending:
            number, implied = CAPABILITIES.get(pending[-1], (-1, []))
            offered.add(NAMES.get(number, pending[-1]))
            pending[-1:] = implied
        found = [f"adds the capability {name}" for name in sorted(self.capabilities - offered)]
        for slot, views in self.views.items():
            for number, name in (PROMISES | DEMANDS).items():
                old = [number in view.decorations for view in original.views[slot]]
                new = [number in view.decorations for view in views]
                if number in PROMISES and all(new) and not all(old):
                    found.append(f"buffer {slot} became {name}")
                if number in DEMANDS and any(old) and not any(new):
                    found.append(f"buffer {slot} lost {name}")
        return found


def read(path: Path) -> Module:
    data = path.read_bytes()
    order = "<" if data[0] == 0x03 else ">"
    words = struct.unpack(f"{order}{len(data) // 4}I", data)
    capabilities: set[str] = set()
    pointees: dict[int, int] = {}
    # By id, then by decoration: where its operand is among the words.
    decorations: dict[int, dict[int, int]] = defaultdict(dict)
    views: dict[str, list[View]] = {}
    at = 5
    while at < len(words):
        length, opcode = divmod(words[at], 1 << 16)
        operands = words[at + 1 : at + length]
        if opcode == OP_CAPABILITY:
            capabilities.add(NAMES.get(operands[0], str(operands[0])))
        elif opcode == OP_DECORATE:
            decorations[operands[0]][operands[1]] = at + 3
        elif opcode == OP_MEMBER_DECORATE:
            decorations[operands[0]][operands[2]] = at + 4
        elif opcode == OP_TYPE_POINTER:
            pointees[operands[0]] = operands[2]
        elif opcode == OP_VARIABLE and {DESCRIPTOR_SET, BINDING} <= decorations[operands[1]].keys():
            own, block = decorations[operands[1]], decorations[pointees[operands[0]]]
            slot = f"{words[own[DESCRIPTOR_SET]]}.{words[own[BINDING]]}"
            views.setdefault(slot, []).append(View({*own, *block}))
        at += max(length, 1)
    return Module(capabilities, views)
