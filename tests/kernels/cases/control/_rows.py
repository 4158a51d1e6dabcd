"""Kernels in which each invocation turns one i32 `%x` into another, `%y`."""

from kit import Case, given, kernel, module, result

CONSTANTS = "".join(
    f"%c{n} = arith.constant {n} : index\n%k{n} = arith.constant {n} : i32\n" for n in range(9)
)


class Rows:
    """Collects such kernels for one module."""

    def __init__(self, inputs, size=None, **target):
        self._inputs, self._size, self._target = inputs, size or (len(inputs), 1, 1), target
        self._texts, self._expected = [], {}

    def function(self, text):
        self._texts.append(text + "\n")

    def add(self, name, body, each=None, whole=None, dtype="i32", inputs=None):
        """`each` gives a result from one input, or `whole` from all inputs and the place."""
        inputs = inputs or self._inputs
        row = f"memref<{len(inputs)}x{dtype}>"
        start = f"""{CONSTANTS}%gx = gpu.global_id x
          %gy = gpu.global_id y
          %wide = gpu.block_dim x
          %above = arith.muli %gy, %wide : index
          %i = arith.addi %above, %gx : index
          %x = memref.load %in[%i] : {row}
        """
        text = start + body.replace("ROW", row) + f"\nmemref.store %y, %out[%i] : {row}"
        self._texts.append(kernel(name, f"%in: {row}, %out: {row}", text, self._size))
        wanted = [each(x) if each else whole(inputs, i) for i, x in enumerate(inputs)]
        self._expected[name] = [given(dtype, inputs), result(dtype, wanted)]

    def cases(self, label=""):
        source = module(self._texts, **self._target)
        return [
            Case((1, 1, 1), buffers, entry=name, source=source, label=label)
            for name, buffers in self._expected.items()
        ]
