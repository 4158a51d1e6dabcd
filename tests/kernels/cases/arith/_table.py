"""Kernels from tables: each invocation takes one set of operands through many ops.

Operands and results travel as the bits of whole words. An operand is cut from its word, so what
holds an emulated integer has junk above it. Result k of invocation i is at k * count + i.
"""

import random
import re

from _floats import FORMATS
from kit import Buffer, Case, given, kernel, module, unsigned

ALL_TYPES = ["Int8", "Int16", "Int64", "Float16", "Float64"]


def width(dtype, index_bits=32):
    return index_bits if dtype == "index" else int(re.search(r"\d+", dtype)[0])


def is_float(dtype):
    return not dtype.startswith("i")


class Table:
    """`operands` gives each name a type and its bits for every invocation.

    Only OpenCL has an `index` of 64 bits, so such a table runs there.
    """

    def __init__(self, name, capabilities, operands, lanes=0, index_bits=32):
        self._index_bits = index_bits
        self._name, self._capabilities, self._lanes = name, capabilities, lanes
        is_long = "Int64" in capabilities or any(width(t) > 32 for t, _ in operands.values())
        self._word = "i64" if is_long else "i32"
        self._count = len(next(iter(operands.values()))[1])
        self._lines = ["%id = gpu.block_id x"]
        self._operands, self._names, self._words, self._expected = operands, {}, [], []
        junk = random.Random(1)
        for k, (operand, (dtype, values)) in enumerate(operands.items()):
            bits = self._width(dtype)
            self._words += [unsigned(v, bits) | junk.getrandbits(64) << bits for v in values]
            self._read(operand, dtype, k)

    def _width(self, dtype):
        return width(dtype, self._index_bits)

    def _shaped(self, dtype):
        return f"vector<{self._lanes}x{dtype}>" if self._lanes else dtype

    def _emit(self, text):
        self._lines.append(f"%{len(self._lines)} = {text}")
        return f"%{len(self._lines) - 1}"

    def _cast(self, op, value, source, target):
        return value if source == target else self._emit(f"{op} {value} : {source} to {target}")

    def _place(self, k):
        start = self._emit(f"arith.constant {k * self._count} : index")
        return self._emit(f"arith.addi {start}, %id : index")

    def _read(self, name, dtype, k):
        word = self._word
        value = self._emit(f"memref.load %in[{self._place(k)}] : memref<?x{word}>")
        if dtype == "index":
            value = self._cast("arith.index_cast", value, word, dtype)
        else:
            value = self._cast("arith.trunci", value, word, f"i{self._width(dtype)}")
            value = self._cast("arith.bitcast", value, f"i{self._width(dtype)}", dtype)
        value = self._cast("vector.broadcast", value, dtype, self._shaped(dtype))
        self._names[name] = value

    def define(self, name, text):
        """Names a result for later rows. In `text`, `<i8>` is that type with the table's lanes."""
        self._lines.append(f"%{name} = {self._typed(text)}")

    def _typed(self, text):
        text = re.sub(r"%(\w+)", lambda found: self._names.get(found[1], found[0]), text)
        return re.sub(r"(?<= )<(\w+)>", lambda found: self._shaped(found[1]), text)

    def row(self, text, dtype, reference):
        """`reference` takes the operands' bits, and gives the result's or None if any will do."""
        value = text if text.startswith("%") else self._emit(self._typed(text))
        if self._lanes:
            value = self._emit(
                f"vector.extract {value}[{self._lanes - 1}] : {dtype} from {self._shaped(dtype)}"
            )
        bits, word = f"i{self._width(dtype)}", self._word
        if dtype == "index":
            value = self._cast("arith.index_castui", value, dtype, word)
        else:
            raw = self._cast("arith.bitcast", value, dtype, bits)
            if dtype in FORMATS:
                code = unsigned(FORMATS[dtype].nan, self._width(dtype))
                nan = self._emit(f"arith.constant {code} : {bits}")
                is_nan = self._emit(f"arith.cmpf uno, {value}, {value} : {dtype}")
                raw = self._emit(f"arith.select {is_nan}, {nan}, {raw} : {bits}")
            value = self._cast("arith.extui", raw, bits, word)
        place = self._place(len(self._expected) // self._count)
        mask = self._emit(f"memref.load %out[{place}] : memref<?x{word}>")
        value = self._emit(f"arith.andi {value}, {mask} : {word}")
        self._lines.append(f"memref.store {value}, %out[{place}] : memref<?x{word}>")
        operands = self._operands.values()
        columns = [[unsigned(v, self._width(t)) for v in values] for t, values in operands]
        wanted = [reference(*row) for row in zip(*columns, strict=True)]
        assert any(bits is not None for bits in wanted), text
        kept = self._width(dtype)
        self._expected += [None if v is None else unsigned(int(v), kept) for v in wanted]

    def case(self):
        word = self._word
        name = f"{self._name}_x{self._lanes}" if self._lanes else self._name
        arguments = f"%in: memref<?x{word}>, %out: memref<?x{word}>"
        text = kernel(name, arguments, "\n".join(self._lines), (1, 1, 1))
        masks = [0 if bits is None else -1 for bits in self._expected]
        out = Buffer(word, masks, [bits or 0 for bits in self._expected])
        case = Case(
            (self._count, 1, 1),
            [given(word, self._words), out],
            entry=name,
            source=module([text], self._capabilities),
            label=f"({self._count} results an op)",
        )
        return case.on_opencl([len(self._words), len(masks)]) if self._index_bits == 64 else case
