"""Takes a source through `spirule --emit=llvm`, mlir-translate and llc, and loads the result."""

import ctypes
import itertools
import os
import struct
import subprocess
from pathlib import Path

LLVM = Path(os.environ.get("MLIR_BIN", "/usr/lib/llvm-22/bin"))


class Failure(Exception):
    """Why a case failed."""


def execute(*command):
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120)
    if done.returncode:
        raise Failure(f"{Path(command[0]).name}: exit {done.returncode}: {done.stderr.strip()}")


def load(compiler, source, *flags):
    lowered, ir, code, library = (source.with_suffix(s) for s in (".llvm", ".ll", ".o", ".so"))
    execute(compiler, source, "--emit=llvm", "-o", lowered, *flags)
    execute(LLVM / "mlir-translate", "--mlir-to-llvmir", lowered, "-o", ir)
    execute(LLVM / "llc", "-O1", "-filetype=obj", "-relocation-model=pic", ir, "-o", code)
    execute(os.environ.get("CC", "cc"), "-shared", code, "-lm", "-o", library)
    return ctypes.CDLL(str(library))


class Memory:
    """Bytes at an address that suits any vector."""

    def __init__(self, data):
        self.size = len(data)
        self._room = ctypes.create_string_buffer(self.size + 64)
        self.address = ctypes.addressof(self._room) + 63 & ~63
        ctypes.memmove(self.address, data, self.size)

    def read(self):
        return ctypes.string_at(self.address, self.size)


def bind(library, symbol, number):
    """Sets one of the kernel's settings, if it reads that one."""
    try:
        ctypes.c_uint64.in_dll(library, f"spirule_{symbol}").value = number
    except ValueError:
        pass


def launch(library, entry, groups):
    """Calls an entry point once for each invocation."""
    names = (
        "NumWorkgroups",
        "WorkgroupSize",
        "WorkgroupId",
        "LocalInvocationId",
        "GlobalInvocationId",
        "LocalInvocationIndex",
    )
    built_ins = Memory(bytes(16 * len(names)))
    for i, name in enumerate(names):
        bind(library, name, built_ins.address + 16 * i)

    size = list((ctypes.c_uint32 * 3).in_dll(library, f"{entry}_workgroup_size"))
    for group in itertools.product(*map(range, groups)):
        for local in itertools.product(*map(range, size)):
            whole = [g * s + n for g, s, n in zip(group, size, local)]
            index = (local[0] + size[0] * (local[1] + size[1] * local[2]), 0, 0)
            values = (groups, size, group, local, whole, index)
            ids = b"".join(struct.pack("<3I4x", *v) for v in values)
            ctypes.memmove(built_ins.address, ids, len(ids))
            library[entry]()
