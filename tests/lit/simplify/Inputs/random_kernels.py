"""Prints the kernels of tests/random for the first so many seeds, as one module."""

import random
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[3]
sys.dont_write_bytecode = True
sys.path[1:1] = [str(TESTS / "random"), str(TESTS / "kernels")]

from generate import generate, stand_in  # noqa: E402
from program import Printer, for_device  # noqa: E402
from targets import Target  # noqa: E402

target = Target(random.Random(0))
printer = Printer(frozenset(), lambda value: stand_in(value, target))
kernels = (generate(seed, target, f"seed{seed}") for seed in range(int(sys.argv[1])))
print(target.module([for_device(printer.text(kernel)) for kernel in kernels]))
