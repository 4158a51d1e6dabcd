"""Kernels that MLIR's own passes outline from linalg ops, compiled as they come out."""

import os
import re
import subprocess

from kit import Buffer, Case, Inputs, dot, flat, given, rows

MLIR_OPT = os.environ.get("MLIR_BIN", "/usr/lib/llvm-22/bin") + "/mlir-opt"
M, K, N = 8, 5, 12
inputs = Inputs(3)
a, b, c = (inputs.ints(count, -9, 9) for count in (M * K, K * N, M * N))
product = flat([dot(row, b[j::N]) for j in range(N)] for row in rows(a, K))

# The op on %arg0..., and for each of those its shape and its contents before and after.
OPS = {
    "matmul": (
        "linalg.matmul ins(%arg0, %arg1 : {0}, {1}) outs(%arg2 : {2})",
        [((M, K), a, a), ((K, N), b, b), ((M, N), c, [x + y for x, y in zip(c, product)])],
    ),
    "reduce": (
        "linalg.reduce {{ arith.addf }} ins(%arg0 : {0}) outs(%arg1 : {1}) dimensions = [1]",
        [((M, K), a, a), ((M,), [1] * M, [1 + sum(row) for row in rows(a, K)])],
    ),
    "square": (
        "linalg.mul ins(%arg0, %arg0 : {0}, {0}) outs(%arg1 : {1})",
        [((M, N), c, c), ((M, N), c, [x * x for x in c])],
    ),
}
TILING = ["--scf-parallel-loop-tiling=parallel-loop-tile-sizes=4,4"]


def outlined(name, dynamic, passes):
    op, operands = OPS[name]
    sizes = [["?" if dynamic else str(n) for n in shape] for shape, _, _ in operands]
    types = [f"memref<{'x'.join(shape)}xf32>" for shape in sizes]
    arguments = ", ".join(f"%arg{i}: {t}" for i, t in enumerate(types))
    command = [MLIR_OPT, "--convert-linalg-to-parallel-loops", *passes]
    command += ["--gpu-map-parallel-loops", "--convert-parallel-loops-to-gpu"]
    command += ["--canonicalize"] * bool(passes) + ["--gpu-kernel-outlining"]
    text = f"func.func @{name}({arguments}) {{\n{op.format(*types)}\nreturn\n}}"
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def launch(name, dynamic, tile):
    """Plays the host: works out the arguments of gpu.launch_func."""
    source, operands = outlined(name, dynamic, TILING if tile > 1 else []), OPS[name][1]
    host, arguments = re.search(r"(?s)(.*)gpu\.launch_func.*?args\((.*?)\)", source).groups()
    known = {v: int(n) for v, n in re.findall(r"(%\w+) = arith.constant (\d+)", host)}
    for value, memref, dim in re.findall(r"(%\w+) = memref.dim %arg(\d), (%\w+)", host):
        known[value] = operands[int(memref)][0][known[dim]]
    buffers, push = [], []
    for value in re.findall(r"%\w+", arguments):
        if value in known:
            buffers.append(given("i32", [known[value]]))
            continue
        shape, before, after = operands[int(value[len("%arg") :])]
        buffers.append(Buffer("f32", before, after))
        push += shape if dynamic and len(shape) > 1 else []
    groups = (*(size // tile for size in operands[-1][0]), 1, 1)[:3]
    label = f"{'dynamic' if dynamic else 'static'}, tiles of {tile}"
    return Case(groups, buffers, f"{name}_kernel", source, push, label=label)


CASES = [launch(name, *how) for name in OPS for how in ((False, 1), (True, 1), (False, 4))]
