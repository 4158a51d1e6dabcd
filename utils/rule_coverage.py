#!/usr/bin/env python3
"""Lists the rules that never fired, and fails if there is one.

usage: rule_coverage.py SPIRULE_OPT RECORD

RECORD is the file that SPIRULE_COVERAGE named while the tests ran.
"""

import subprocess
import sys
from pathlib import Path


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    program, record = sys.argv[1:]
    fired = set(Path(record).read_text().split())
    listing = subprocess.run([program, "--list-rules"], check=True, capture_output=True, text=True)
    rules = [line.split(maxsplit=1) for line in listing.stdout.splitlines()]
    unfired = [(name, place) for name, place in rules if name not in fired]
    for name, place in unfired:
        print(f"{place}: {name} never fired")
    print(f"{len(rules) - len(unfired)} of {len(rules)} rules fired")
    return 1 if unfired or not rules else 0


if __name__ == "__main__":
    sys.exit(main())
