"""Configures lit: `lit [-Dbuild=DIR] [-Dllvm=DIR] tests/lit/FILE`."""

import os
import shutil
import sys
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]
root = Path(__file__).resolve().parents[2]
build = Path(lit_config.params.get("build", root / "build")).resolve()
llvm = lit_config.params.get("llvm", "/usr/lib/llvm-22/bin")

config.name = "spirule"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test", ".td", ".spvasm", ".comp", ".vert", ".frag"]
config.excludes = ["Inputs"]
config.test_source_root = str(root / "tests/lit")
config.test_exec_root = str(build / "tests/lit")
config.substitutions += [
    ("%patterns", str(root / "patterns")),
    ("%root", str(root)),
    ("%build", str(build)),
    ("%python", sys.executable),
]

path = os.pathsep.join([str(build / "bin"), llvm, os.environ["PATH"]])
config.environment["PATH"] = path
for name in ("SPIRULE_COVERAGE", "HOME", "ASAN_OPTIONS", "UBSAN_OPTIONS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
if "ASAN_OPTIONS" in os.environ:
    config.available_features.add("sanitized")
for judge in ("FileCheck", "mlir-opt", "mlir-translate", "spirv-val", "glslangValidator"):
    if not shutil.which(judge, path=path):
        lit_config.fatal(f"cannot find {judge}; utils/test installs it")
