"""Runs a shader through --emit=llvm, one invocation after another."""

from __future__ import annotations

import sys
from pathlib import Path

import header

sys.path.append(str(Path(__file__).resolve().parent.parent / "cpu"))

import host  # noqa: E402

Failure = host.Failure


def dispatch(compiler: Path, binary: Path, case: header.Case, *flags: str) -> header.Buffers:
    library = host.load(compiler, binary, "--rename-entry=main=shader", *flags)
    memories = {slot: host.Memory(data) for slot, data in case.buffers.items()}
    for slot, memory in memories.items():
        name = "set{}_binding{}".format(*slot.split("."))
        host.bind(library, name, memory.address)
        host.bind(library, f"{name}_bytes", memory.size)
    push = host.Memory(case.push)
    host.bind(library, "push_constants", push.address)
    host.launch(library, "shader", [int(count) for count in case.groups])
    return {slot: memory.read() for slot, memory in memories.items()}
