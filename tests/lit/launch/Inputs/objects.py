"""usage: objects.py IN.mlir DIR    Writes the first object of each gpu.binary to DIR/NAME.spv."""

import re
import sys
from pathlib import Path

folder = Path(sys.argv[2])
folder.mkdir()
for name, text in re.findall(r'gpu.binary @(\w+).*?}, (?:bin = )?"(.*?)">',
                             Path(sys.argv[1]).read_text()):
    data = re.sub(r"\\(\\|..)", lambda m: m[1] if m[1] == "\\" else chr(int(m[1], 16)), text)
    (folder / f"{name}.spv").write_bytes(data.encode("latin-1"))
