#!/usr/bin/env python3
"""Turns SPIRV-Headers' JSON grammars into TableGen records and C++ tables.

usage: grammar_to_td.py UNIFIED1_DIR OUT_DIR

Writes, under OUT_DIR/grammar and only where the content changes:
  SPIRVGrammar.td    an Enum for each operand kind and an Instruction for each opcode
  SPIRVNames.inc     the operand kinds and opcodes as C++ constants
  SPIRVTables.inc    the operand layouts, for engine/spirv/grammar/Grammar.cpp
"""

from __future__ import annotations

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Entries that MLIR has and the oldest supported SPIRV-Headers lack. Newer headers override them.
SUPPLEMENT = Path(__file__).with_name("grammar_supplement.json")

# Record prefix, file, and the capability that the set goes with.
EXTENDED_SETS = [
    ("GLSL", "extinst.glsl.std.450.grammar.json", "Shader"),
    ("OpenCL", "extinst.opencl.std.100.grammar.json", "Kernel"),
]

# The kinds that become an Enum, with MLIR's mnemonic. The rest are only in the C++ tables.
MNEMONICS = {
    "AccessQualifier": "access_qualifier",
    "AddressingModel": "addressing_model",
    "BuiltIn": "built_in",
    "Capability": "capability",
    "CooperativeMatrixLayout": "coop_matrix_layout_khr",
    "CooperativeMatrixOperands": "cooperative_matrix_operands_khr",
    "CooperativeMatrixUse": "coop_matrix_use_khr",
    "Decoration": "decoration",
    "Dim": "dim",
    "ExecutionMode": "execution_mode",
    "ExecutionModel": "execution_model",
    "FPFastMathMode": "fastmath_mode",
    "FPRoundingMode": "fp_rounding_mode",
    "FunctionControl": "function_control",
    "FunctionParameterAttribute": "function_parameter_attribute",
    "GroupOperation": "group_operation",
    "ImageFormat": "image_format",
    "ImageOperands": "image_operands",
    "LinkageType": "linkage_type",
    "LoadCacheControl": "load_cache_control",
    "LoopControl": "loop_control",
    "MemoryAccess": "memory_access",
    "MemoryModel": "memory_model",
    "MemorySemantics": "memory_semantics",
    "PackedVectorFormat": "packed_vector_format",
    "Scope": "scope",
    "SelectionControl": "selection_control",
    "StorageClass": "storage_class",
    "StoreCacheControl": "store_cache_control",
}

# Where MLIR's name for an enumerant is not the grammar's plainest one.
MLIR_NAMES = {
    "Dim": {"1D": "Dim1D", "2D": "Dim2D", "3D": "Dim3D"},
    "MemorySemantics": {"Relaxed": "None"},
    "Capability": {
        "UniformAndStorageBuffer16BitAccess": "StorageUniform16",
        "BFloat16ConversionINTEL": "Bfloat16ConversionINTEL",
        "StorageTensorArrayDynamicIndexingARM": "StorageTensorArrayDynamicIndexingEXT",
        "StorageTensorArrayNonUniformIndexingARM": "StorageTensorArrayNonUniformIndexingEXT",
        "BlockingPipesINTEL": "BlockingPipesALTERA",
    },
    "CooperativeMatrixLayout": {"RowMajorKHR": "RowMajor", "ColumnMajorKHR": "ColumnMajor"},
    "CooperativeMatrixUse": {
        "MatrixAKHR": "MatrixA",
        "MatrixBKHR": "MatrixB",
        "MatrixAccumulatorKHR": "MatrixAcc",
    },
    "CooperativeMatrixOperands": {
        "NoneKHR": "None",
        "MatrixASignedComponentsKHR": "ASigned",
        "MatrixBSignedComponentsKHR": "BSigned",
        "MatrixCSignedComponentsKHR": "CSigned",
        "MatrixResultSignedComponentsKHR": "ResultSigned",
        "SaturatingAccumulationKHR": "AccSat",
    },
    "LoadCacheControl": {
        "UncachedINTEL": "Uncached",
        "CachedINTEL": "Cached",
        "StreamingINTEL": "Streaming",
        "InvalidateAfterReadINTEL": "InvalidateAfterR",
        "ConstCachedINTEL": "ConstCached",
    },
    "StoreCacheControl": {
        "UncachedINTEL": "Uncached",
        "WriteThroughINTEL": "WriteThrough",
        "WriteBackINTEL": "WriteBack",
        "StreamingINTEL": "Streaming",
    },
}

QUANTIFIERS = {"": "One", "?": "Optional", "*": "Many"}
CATEGORIES = {"BitEnum": "Mask", "ValueEnum": "Enum", "Composite": "Pair"}


@dataclass
class Entry:
    """An instruction or an enumerant, with all its aliases."""

    number: int
    operands: list[tuple[str, str]]
    names: list[str] = field(default_factory=list)
    since: str | None = None
    until: str | None = None
    capabilities: list[str] = field(default_factory=list)
    extensions: list[str] = field(default_factory=list)

    def availability(self) -> str:
        """`1.3 Int8 SPV_KHR_x`: versions or `never`, capabilities, extensions. Empty if free."""
        versions = (self.since or "never") + (f"-{self.until}" if self.until else "")
        text = " ".join([versions, *self.capabilities, *self.extensions])
        return "" if text == "1.0" else text


def unite(into: list[str], more: list[str]) -> None:
    into += [item for item in dict.fromkeys(more) if item not in into]


def plainness(name: str) -> int:
    """Orders aliases: the core name, then KHR, EXT and the vendors'."""
    if not name[-2:].isupper() or not name[-2:].isalpha():
        return 0
    return 1 if name.endswith("KHR") else 2 if name.endswith("EXT") else 3


def number_of(item: Json) -> int:
    return int(str(item["opcode"] if "opcode" in item else item["value"]), 0)


def merge(items: list[Json], renames: dict[str, str]) -> list[Entry]:
    """Old grammars repeat an entry under each name, with different fields: unite them."""
    entries: dict[int, Entry] = {}
    for item in items:
        operands = item.get("operands", item.get("parameters", []))
        layout = [(operand["kind"], operand.get("quantifier", "")) for operand in operands]
        entry = entries.setdefault(number_of(item), Entry(number_of(item), layout))
        unite(entry.names, [item.get("opname") or item["enumerant"], *item.get("aliases", [])])
        unite(entry.capabilities, item.get("capabilities", []))
        unite(entry.extensions, item.get("extensions", []))
        since = item.get("version", "1.0")
        if since != "None":
            entry.since = min(since, entry.since or since)
        entry.until = item.get("lastVersion", entry.until)
    for entry in entries.values():
        chosen = [renames[name] for name in entry.names if name in renames]
        entry.names = list(dict.fromkeys(chosen + sorted(entry.names, key=plainness)))
    return [entries[number] for number in sorted(entries)]


def add_missing(items: list[Json], more: list[Json]) -> None:
    known = {number_of(item) for item in items}
    items += [item for item in more if number_of(item) not in known]


class Grammar:
    """The core grammar and the two standard extended sets."""

    def __init__(self, folder: Path) -> None:
        core = json.loads((folder / "spirv.core.grammar.json").read_text("utf-8"))
        supplement = json.loads(SUPPLEMENT.read_text("utf-8"))
        self.kinds: dict[str, Json] = {kind["kind"]: kind for kind in core["operand_kinds"]}
        for kind in supplement["operand_kinds"]:
            known = self.kinds.setdefault(kind["kind"], {**kind, "enumerants": []})
            add_missing(known["enumerants"], kind["enumerants"])
        add_missing(core["instructions"], supplement["instructions"])

        self.enumerants = {
            name: merge(kind.get("enumerants", []), MLIR_NAMES.get(name, {}))
            for name, kind in self.kinds.items()
        }
        self.sets = {"Core": merge(core["instructions"], {})}
        for prefix, file, capability in EXTENDED_SETS:
            items = json.loads((folder / file).read_text("utf-8"))["instructions"]
            self.sets[prefix] = merge(items, {})
            for entry in self.sets[prefix]:
                entry.capabilities = entry.capabilities or [capability]

        plain = {name: e.names[0] for e in self.enumerants["Capability"] for name in e.names}
        for entries in [*self.enumerants.values(), *self.sets.values()]:
            for entry in entries:
                entry.capabilities = list(dict.fromkeys(plain[c] for c in entry.capabilities))


def tablegen(grammar: Grammar) -> list[str]:
    lines = [
        "#ifndef SPIRULE_GRAMMAR_SPIRV",
        "#define SPIRULE_GRAMMAR_SPIRV",
        'include "prelude/Language.td"',
        "class Instruction<int n, string a> { int Code = n; string Availability = a; }",
    ]
    for kind, mnemonic in MNEMONICS.items():
        separator = "|" if grammar.kinds[kind]["category"] == "BitEnum" else ""
        lines.append("let width = 32, open = true in")
        lines.append(f'def {kind} : Enum<"spirv.{mnemonic}", "{separator}">;')
        for entry in grammar.enumerants[kind]:
            name = entry.names[0]
            lines.append(f'def {kind}_{name} : Enumerant<{kind}, "{name}", {entry.number}>;')
            lines += [f"defvar {kind}_{alias} = {kind}_{name};" for alias in entry.names[1:]]
    for prefix, entries in grammar.sets.items():
        for entry in entries:
            for name in entry.names:
                record = f"Grammar{name}" if prefix == "Core" else f"Grammar{prefix}_{name}"
                arguments = f'{entry.number}, "{entry.availability()}"'
                lines.append(f"def {record} : Instruction<{arguments}>;")
    return lines + ["#endif"]


def names(grammar: Grammar) -> list[str]:
    lines = ["namespace spirule::grammar {", "enum class Kind : uint8_t {"]
    lines += [f"  {kind}," for kind in grammar.kinds]
    lines += ["};", "} // namespace spirule::grammar"]
    lines += ["namespace spirule::opcode {", "enum : uint16_t {"]
    lines += [f"  {name} = {e.number}," for e in grammar.sets["Core"] for name in e.names]
    return lines + ["};", "} // namespace spirule::opcode"]


class Pools:
    """Strings and operand lists, reached by offset so that the tables need no relocation."""

    def __init__(self, capabilities: list[Entry]) -> None:
        self.numbers = {entry.names[0]: entry.number for entry in capabilities}
        self.capabilities: list[int] = []
        self.strings: dict[str, int] = {}
        self.size = 0
        self.operands: list[tuple[str, str]] = []
        self.layouts: dict[tuple[tuple[str, str], ...], int] = {}

    def string(self, text: str) -> int:
        if text not in self.strings:
            self.strings[text] = self.size
            self.size += len(text) + 1
        return self.strings[text]

    def layout(self, operands: list[tuple[str, str]]) -> str:
        if tuple(operands) not in self.layouts:
            self.layouts[tuple(operands)] = len(self.operands)
            self.operands += operands
        return f"{self.layouts[tuple(operands)]}, {len(operands)}"

    def row(self, entry: Entry) -> str:
        texts = f"{self.string(entry.names[0])}, {self.string(entry.availability())}"
        needed = f"{len(self.capabilities)}, {len(entry.capabilities)}"
        self.capabilities += [self.numbers[name] for name in entry.capabilities]
        return f"{{{entry.number}U, {texts}, {self.layout(entry.operands)}, {needed}}},"


def tables(grammar: Grammar) -> list[str]:
    pools = Pools(grammar.enumerants["Capability"])
    # Names that are searched lie side by side.
    for name in [*grammar.kinds, *sorted(e.names[0] for e in grammar.enumerants["Decoration"])]:
        pools.string(name)
    lines = []
    for prefix, entries in grammar.sets.items():
        lines += [f"constexpr Entry k{prefix}Instructions[] = {{", *map(pools.row, entries), "};"]
    kinds = []
    enumerants: list[str] = []
    spellings: list[str] = []
    for name, kind in grammar.kinds.items():
        entries = grammar.enumerants[name]
        first, first_spelling = len(enumerants), len(spellings)
        enumerants += [pools.row(entry) for entry in entries]
        by_name = sorted((n, first + i) for i, entry in enumerate(entries) for n in entry.names)
        spellings += [f"{{{pools.string(n)}, {index}}}," for n, index in by_name]
        category = CATEGORIES.get(kind["category"], kind["category"])
        bases = pools.layout([(base, "") for base in kind.get("bases", [])])
        kinds.append(
            f"{{{pools.string(name)}, Category::{category}, {first}, {len(entries)}, "
            f"{first_spelling}, {len(by_name)}, {bases}}},"
        )
    lines += ["constexpr KindRow kKinds[] = {", *kinds, "};"]
    lines += ["constexpr Entry kEnumerants[] = {", *enumerants, "};"]
    lines += ["constexpr Spelling kSpellings[] = {", *spellings, "};"]
    lines += ["constexpr uint32_t kCapabilities[] = {", *map("{},".format, pools.capabilities)]
    lines += ["};"]
    lines += ["constexpr Operand kOperands[] = {"]
    lines += [f"{{Kind::{k}, Quantifier::{QUANTIFIERS[q]}}}," for k, q in pools.operands]
    lines += ["};", "constexpr char kStrings[] ="]
    return lines + [f'"{text}\\0"' for text in pools.strings] + [";"]


def write(path: Path, lines: list[str]) -> None:
    text = "\n".join(["// Written by grammar_to_td.py from SPIRV-Headers.", *lines, ""])
    if not path.exists() or path.read_text("utf-8") != text:
        path.write_text(text, "utf-8")


def main() -> int:
    if len(sys.argv) != 3:
        print(__doc__, file=sys.stderr)
        return 2
    grammar = Grammar(Path(sys.argv[1]))
    folder = Path(sys.argv[2]) / "grammar"
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "SPIRVGrammar.td", tablegen(grammar))
    write(folder / "SPIRVNames.inc", names(grammar))
    write(folder / "SPIRVTables.inc", tables(grammar))
    return 0


if __name__ == "__main__":
    sys.exit(main())
