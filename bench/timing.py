"""Running and timing the programs that the benchmarks compare."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

BIN = Path(__file__).resolve().parents[1] / "build/bin"
MLIR_OPT = "/usr/lib/llvm-22/bin/mlir-opt"


def run(command: list[str]) -> str:
    """Gives what it wrote to its standard error, and exits if it fails."""
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        sys.exit(f"{Path(command[0]).name} failed ({done.returncode}): {done.stderr[:300].strip()}")
    return done.stderr


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    run(command)
    return time.perf_counter() - start


def in_turn(own: list[str], peer: list[str], runs: int) -> tuple[float, float, float]:
    """The median milliseconds of each, and the median of the pair-by-pair ratios."""
    pairs = [(seconds(own), seconds(peer)) for _ in range(runs)]
    own_ms, peer_ms = (1000 * statistics.median(side) for side in zip(*pairs))
    return own_ms, peer_ms, statistics.median(theirs / ours for ours, theirs in pairs)
