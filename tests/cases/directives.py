"""Cases that are .mlir files, with their expectations in comments.."""

from __future__ import annotations

import re
import shlex
from pathlib import Path

from bench import MLIR_OPT, Bench, Result, expect, tool

DIRECTIVE = re.compile(r"^// ([a-z]+): (.*)$", re.MULTILINE)
KEYS = ("flags", "valid", "has", "lacks", "error")
MARK = "// <- here"
DEBUG_LINE = re.compile(r"^(%\S+ = )?Op(Name|MemberName|String|Source\w*) .*\n", re.MULTILINE)
UNLOWERED = re.compile(r"^ *(%\S+ = )?spirv\.\w+|unrealized_conversion_cast", re.MULTILINE)


def check(source: Path, bench: Bench) -> None:
    text = source.read_text(encoding="utf-8")
    given: dict[str, list[str]] = {key: [] for key in KEYS}
    for key, value in DIRECTIVE.findall(text):
        expect(key in KEYS, f"the case has an unknown directive '{key}'")
        given[key].append(value)
    flags = shlex.split(" ".join(given["flags"]))

    result = bench.compile(source, *flags)
    if given["error"] and (result.status or not given["valid"]):
        result.refused(*given["error"])
        _check_location(result, text)
        return
    if "--emit=llvm" in flags:
        result.written()
        listing = tool(MLIR_OPT, result.output).decode()
        expect(not UNLOWERED.search(listing), "the output is only partly lowered", listing)
    else:
        expect(len(given["valid"]) == 1, "the case needs one 'valid' directive")
        listing = DEBUG_LINE.sub("", bench.valid(result, given["valid"][0]))
    for pattern in given["has"]:
        expect(re.search(pattern, listing, re.MULTILINE), f"missing /{pattern}/", listing)
    for pattern in given["lacks"]:
        expect(not re.search(pattern, listing, re.MULTILINE), f"unwanted /{pattern}/", listing)


def _check_location(result: Result, text: str) -> None:
    reported = result.error_lines()
    expect(reported, f"the error has no file:line:col: {result.stderr}")
    marked = {n for n, line in enumerate(text.splitlines(), 1) if line.endswith(MARK)}
    expect(not marked or marked & reported, f"the error is on the wrong line: {result.stderr}")
