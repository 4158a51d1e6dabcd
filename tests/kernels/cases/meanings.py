"""Runs each op on edge cases, and expects what the prover takes it to mean."""

import json
import os
import subprocess
from collections import defaultdict
from pathlib import Path

from kit import Case, given, kernel, module, result, unpack

BUILD = Path(os.environ["SPIRULE_BUILD_DIR"])
PATTERNS = Path(__file__).resolve().parents[3] / "patterns"
ROWS = 48
PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge".split()
# This target has no such instructions, or the solver knows only that they are functions.
ELSEWHERE = ("spirv.CL.", "spirv.Ordered", "spirv.Unordered", "spirv.IsFinite")
ELSEWHERE += ("spirv.KHR.Fma", "spirv.SDot", "spirv.UDot", "spirv.SUDot", "spirv.KHR.Expect")
OPAQUE = ("arith.remf", "spirv.FRem")
# Vulkan has these for 32 bits alone, and rounds these loosely.
WORDS_ONLY = ("spirv.BitCount", "spirv.BitField", "spirv.BitReverse", "spirv.GL.Find")
LOOSE = ("div", "sqrt", "fma")
# Lavapipe gets these wrong on eight f64 lanes, unless the processor has AVX-512.
NARROW = ("spirv.GL.RoundEven", "spirv.GL.Trunc")


def runs_here(sample):
    op, types = sample["op"], sample["operands"] + sample["results"]
    if op.startswith(ELSEWHERE + OPAQUE) or any("<" in t or "(" in t for t in types):
        return False
    # Each sample with an index comes at both its widths, and these kernels have 32 bits.
    columns = zip(types, zip(*sample["rows"]))
    if any(kind == "index" and (n or 0) >> 32 for kind, column in columns for n in column):
        return False
    if op == "spirv.Bitcast" and types[0] == types[1]:
        return False
    return bool(sample["rows"]) and (not op.startswith(WORDS_ONLY) or set(types) == {"i32"})


def from_bits(name, kind):
    """Lines that make %name from the i64 %name_bits."""
    if kind == "index":
        return [f"%{name} = arith.index_cast %{name}_bits : i64 to index"]
    if kind[1:] == "64":
        return [f"%{name} = arith.bitcast %{name}_bits : i64 to {kind}"]
    return [
        f"%{name}_cut = arith.trunci %{name}_bits : i64 to i{kind[1:]}",
        f"%{name} = arith.bitcast %{name}_cut : i{kind[1:]} to {kind}",
    ]


def widened(value, kind):
    casts = {"index": "index_castui", "i64": "bitcast", "f64": "bitcast", "f32": "extf"}
    wide = "f64" if kind[0] == "f" else "i64"
    return wide, f"arith.{casts.get(kind, 'extui')} {value} : {kind} to {wide}"


def applied(sample, n):
    """Lines that apply the op to %x<n>_<i>, and the names of its results."""
    op, attributes, results = sample["op"], sample["attributes"], sample["results"]
    if op == "index.cmp":
        attributes = f"pred = #index<cmp_predicate {PREDICATES[int(attributes.split()[2])]}>"
    names = ", ".join(f"%x{n}_{i}" for i in range(len(sample["operands"])))
    call = f'"{op}"({names}) {{{attributes}}} : ({", ".join(sample["operands"])})'
    listed, each = ", ".join(results), range(len(results))
    if len(results) == 1 or not op.startswith("spirv."):
        return [f"%r{n}:{len(results)} = {call} -> ({listed})"], [f"%r{n}#{i}" for i in each]
    pair = f"!spirv.struct<({listed})>"
    halves = [f"%r{n}_{i} = spirv.CompositeExtract %r{n}[{i} : i32] : {pair}" for i in each]
    return [f"%r{n} = {call} -> {pair}", *halves], [f"%r{n}_{i}" for i in each]


def case_of(op, samples):
    """One invocation takes a row of every sample. Each operand and result has a column."""
    lines, columns = ["%row = gpu.thread_id x"], {"in": [], "i64": [], "f64": []}

    def place(buffer, values):
        columns[buffer].append(values)
        name = f"%at_{buffer}_{len(columns[buffer])}"
        lines.append(f"{name} = arith.constant {len(columns[buffer]) - 1} : index")
        return f"%{buffer}[{name}, %row] : memref<@{buffer}@>"

    for n, sample in enumerate(samples):
        rows = [row for row in sample["rows"] if None not in row]
        if not rows:
            continue
        table = list(zip(*(rows * ROWS)[:ROWS]))
        operands, results = sample["operands"], sample["results"]
        for i, kind in enumerate(operands):
            lines.append(f"%x{n}_{i}_bits = memref.load {place('in', table[i])}")
            lines += from_bits(f"x{n}_{i}", kind)
        made, values = applied(sample, n)
        lines += made
        for i, kind in enumerate(results):
            wide, cast = widened(values[i], kind)
            wanted = table[len(operands) + i]
            if wide == "f64":
                wanted = [unpack(kind, bits.to_bytes(8, "little"), 1)[0] for bits in wanted]
            lines.append(f"%w{n}_{i} = {cast}")
            lines.append(f"memref.store %w{n}_{i}, {place(wide, wanted)}")

    used = {name: [v for column in all for v in column] for name, all in columns.items() if all}
    name = op.replace(".", "_")
    arguments = ", ".join(f"%{buffer}: memref<@{buffer}@>" for buffer in used)
    text = kernel(name, arguments, "\n".join(lines), (ROWS, 1, 1))
    for buffer in used:
        element = buffer.replace("in", "i64")
        text = text.replace(f"@{buffer}@", f"{len(columns[buffer])}x{ROWS}x{element}")
    rtol = 1e-6 if any(word in op.lower() for word in LOOSE) else 0.0
    buffers = [given("i64", v) if b == "in" else result(b, v, rtol) for b, v in used.items()]
    return Case((1, 1, 1), buffers, name, module([text], ["Int8", "Int64", "Float64"]),
                device="narrow" if op in NARROW else "vulkan")


def all_cases():
    command = [BUILD / "bin/spirule-tblgen", "--prove", "--sample-meanings", f"-I{PATTERNS}"]
    command += [f"-I{BUILD}/td", "spirule-generated.td"]
    by_op = defaultdict(list)
    for line in subprocess.check_output(command, text=True).splitlines():
        if runs_here(sample := json.loads(line)):
            by_op[sample["op"]].append(sample)
    assert len(by_op) > 140, sorted(by_op)
    return [case_of(op, samples) for op, samples in by_op.items()]


CASES = all_cases()
