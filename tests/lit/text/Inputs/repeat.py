"""Prints each file, and checks that twenty copies of that in one file are printed alike."""

import re
import subprocess
import sys

COPIES = 20


def printed(text, *flags):
    command = ["spirule-opt", "--allow-unregistered-dialect", "--mlir-print-local-scope", *flags]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


for path in sys.argv[1:]:
    with open(path) as file:
        parts = printed(file.read(), "--split-input-file").split("// -----")
    once = "".join(f"module {{\n{part.partition('{-#')[0]}}}\n" for part in parts)
    text = printed(f"module {{\n{once}}}\n" * COPIES)
    copies = re.findall(r"^  module \{\n.*?^  \}\n", text, re.MULTILINE | re.DOTALL)
    assert len(copies) == COPIES and len(set(copies)) == 1, path
print(len(sys.argv) - 1, "files agree")
