#!/usr/bin/env python3
"""Cuts the project's tests into small inputs for the fuzzers: OUT/text and OUT/binary."""

from __future__ import annotations

import argparse
import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Iterator

TESTS = Path(__file__).resolve().parents[1]
sys.dont_write_bytecode = True
sys.path.insert(0, str(TESTS / "kernels"))

import kit  # noqa: E402

MAX_BYTES = 6000
FUNCTION = re.compile(r"^[ \t]*(?:gpu|func|spirv)\.func (?:private )?(@\w+)", re.MULTILINE)
EXPORTING = "--target-env=spv1.3 --capability=Linkage"


def end_of_function(text: str, start: int) -> int:
    """The first line end outside all brackets that no signature goes on after."""
    depth = 0
    for at in range(start, len(text)):
        depth += (text[at] in "({") - (text[at] in ")}")
        if text[at] == "\n" and depth <= 0:
            if not re.match(r"\s*(attributes|kernel|workgroup|private|->|\{)", text[at:at + 80]):
                return at + 1
    return len(text)


def single_functions(text: str) -> Iterator[str]:
    """The text once for each function, with only that function and those that it names."""
    spans = [(m[1], m.start(), end_of_function(text, m.start())) for m in FUNCTION.finditer(text)]
    if len(spans) < 2:
        yield text
        return
    for _, start, end in spans:
        named = set(re.findall(r"@\w+", text[start:end]))
        kept, at = "", 0
        for name, begin, stop in spans:
            if name not in named and begin >= at:
                kept, at = kept + text[at:begin], stop
        yield kept + text[at:]


def sources(folders: list[Path]) -> Iterator[tuple[str, str]]:
    """Texts with their flags."""
    for path in sorted((TESTS / "kernels/cases").rglob("[!_]*.py")):
        yield from sorted({(case.source, " ".join(case.flags)) for case in kit.load_cases(path)})
    for path in (path for folder in folders for path in sorted(folder.rglob("*.mlir"))):
        for part in path.read_text(errors="replace").split("// -----"):
            flags = re.search(r"// flags: (.*)", part)
            has_entry = "entry_point_abi" in part or "EntryPoint" in part
            yield part, flags[1] if flags else "" if has_entry else EXPORTING


def keep(folder: Path, content: bytes) -> None:
    if 0 < len(content) <= MAX_BYTES:
        (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)


def output_of(*command: str | Path, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, capture_output=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("compiler", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("more", type=Path, nargs="*", help="other folders of samples")
    options = parser.parse_args()
    os.environ["PATH"] += os.pathsep + os.environ.get("MLIR_BIN", "/usr/lib/llvm-22/bin")
    os.environ["SPIRULE_BUILD_DIR"] = str(options.compiler.resolve().parents[1])
    folders = [TESTS, TESTS.parent / "docs", *options.more]
    texts, binaries = options.out / "text", options.out / "binary"
    texts.mkdir(parents=True, exist_ok=True)
    binaries.mkdir(exist_ok=True)

    seen: set[frozenset[str]] = set()
    for source, flags in sources(folders):
        bare = re.sub(r"(?m)^\s*//.*\n|^[ \t]+", "", source)
        for text in single_functions(bare):
            # The mutator varies types and numbers, so one seed for each set of ops is enough.
            words = frozenset(re.findall(r"[a-z]+\.[\w.]+|\b[A-Z]\w+", text))
            if len(text) < MAX_BYTES and words not in seen:
                seen.add(words)
                seed = f"// flags: {flags}\n{text}".encode()
                keep(texts, seed)
                keep(binaries, output_of(options.compiler, "-", *flags.split(), given=seed))

    made = options.out / "shader.spv"
    for path in (path for folder in folders for path in sorted(folder.rglob("*"))):
        made.write_bytes(b"")
        if path.suffix in (".comp", ".vert", ".frag"):
            output_of("glslangValidator", "--target-env", "vulkan1.1", path, "-o", made)
        elif path.suffix == ".spvasm":
            output_of("spirv-as", path, "-o", made)
        keep(binaries, made.read_bytes() if made.exists() else b"")
    made.unlink()


if __name__ == "__main__":
    main()
