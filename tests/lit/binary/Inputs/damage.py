"""Damages a valid module in one way after another, and prints what spirule says of each."""

import struct
import subprocess
import sys
from pathlib import Path


def op(code, *words):
    return [(len(words) + 1) << 16 | code, *words]


START = op(17, 1) + op(17, 5) + op(14, 0, 1)
TYPES = op(19, 1) + op(33, 2, 1) + op(21, 3, 32, 0) + op(43, 3, 4, 7)
OPEN, CLOSE = op(54, 1, 5, 0, 2) + op(248, 6), op(253) + op(56)


def module(body=(), types=(), version=0x10000, bound=5000, close=CLOSE):
    return [0x07230203, version, 0, bound, 0, *START, *TYPES, *types, *OPEN, *body, *close]


def nested_arrays(depth):
    return [word for n in range(depth) for word in op(28, 11 + n, 10 + n if n else 3, 4)]


def doubling_structs(depth):
    pairs = (op(30, 11 + n, *[10 + n if n else 3] * 2) for n in range(depth))
    return [word for pair in pairs for word in pair] + op(46, 10 + depth, 9)


CASES = {
    "header": module()[:3],
    "version": module(version=0x10700),
    "bound": module(bound=1 << 30),
    "count": module(body=[128]),
    "overrun": module(close=[9 << 16 | 253]),
    "missing": module(body=op(128, 3, 7, 4)),
    "surplus": module(body=op(128, 3, 7, 4, 4, 4)),
    "twice": module(body=op(128, 3, 4, 4, 4)),
    "undefined": module(body=op(128, 3, 7, 4, 99)),
    "early": module(body=op(128, 3, 7, 4, 8) + op(128, 3, 8, 4, 4)),
    "type": module(body=op(128, 4, 7, 4, 4)),
    "cycle": module(types=op(29, 9, 9)),
    "terminator": module(close=op(56)),
    "phi": module(body=op(249, 7) + op(248, 7) + op(245, 3, 8)),
    "padding": module(types=op(31, 9, 0x80000000, 0)),
    "nesting": module(types=nested_arrays(1500)),
    "doubling": module(types=doubling_structs(60)),
}
for name, words in CASES.items():
    source = Path(sys.argv[1])
    source.write_bytes(struct.pack(f"<{len(words)}I", *words))
    command = ["spirule", source, "--emit=mlir", "-o", "/dev/null"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    print(name, done.returncode, done.stderr.partition("\n")[0])
