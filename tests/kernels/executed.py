"""Holds the cases against the list of the ops that the rules lower."""

from __future__ import annotations

import re
from collections import defaultdict
from pathlib import Path
from typing import Iterable

from kit import Case

# A lit test keeps this page equal to what the generator prints.
SUPPORTED = Path(__file__).resolve().parents[2] / "docs/supported-ops.md"
FUNCTION = re.compile(r"(?=\b(?:gpu|func)\.func\b)")
SHORT_NAMES = {"module": "builtin.module", "return": "func.return", "call": "func.call"}


def lowered_ops() -> set[str]:
    sections = re.findall(r"^## (\w+)\n\n(`.*)$", SUPPORTED.read_text(), re.MULTILINE)
    return {f"{dialect}.{op}" for dialect, ops in sections for op in re.findall(r"`(.+?)`", ops)}


def reached_text(source: str, entries: Iterable[str]) -> str:
    """What precedes the functions, these entry points, and all that they call."""
    text, *functions = FUNCTION.split(re.sub(r"//.*", "", source))
    unreached = defaultdict(str)
    for function in functions:
        unreached[re.search(r'@"?([\w$.]+)', function)[1]] += function
    pending = list(entries)
    while pending:
        function = unreached.pop(pending.pop(), "")
        pending += re.findall(r"call @([\w$.]+)", function)
        text += function
    return text


def missing_ops(cases: Iterable[Case]) -> list[str]:
    entries = defaultdict(list)
    for case in cases:
        entries[case.source].append(case.entry)
    words = set()
    for source, names in entries.items():
        words.update(re.findall(r"[a-z][\w.]*", reached_text(source, names)))
    words |= {full for short, full in SHORT_NAMES.items() if short in words}
    lowered = lowered_ops()
    assert lowered, f"no ops were found in {SUPPORTED}"
    return sorted(lowered - words)
