"""Every kind of element goes through a buffer, workgroup memory, private memory and back."""

from _targets import TARGETS
from kit import Buffer, Case, Inputs, flat, given, kernel, module, result, rows

COUNT = 14  # No multiple of a word's elements, so that padding follows the last.
inputs = Inputs(1)

# The element, the scalar that the host sees, and how many of those it has.
ELEMENTS = [
    ("i1", "i1", 1),
    ("i2", "i2", 1),
    ("i4", "i4", 1),
    ("i8", "i8", 1),
    ("i16", "i16", 1),
    ("f16", "f16", 1),
    ("bf16", "i16", 1),
    ("index", "i32", 1),
    ("i64", "i64", 1),
    ("vector<3xi64>", "i64", 3),
    ("vector<4xi8>", "i8", 4),
    ("vector<2xf16>", "f16", 2),
    ("vector<3xf32>", "f32", 3),
    ("vector<4xf32>", "f32", 4),
    ("vector<2x3xi32>", "i32", 6),
    ("vector<2xi1>", "i1", 2),
    ("complex<f32>", "f32", 2),
    ("complex<f16>", "f16", 2),
]


def scalars(element, dtype, count):
    if dtype == "i1":
        return inputs.ints(count, 0, 1)
    if element == "bf16":
        return inputs.ints(count, 0x3000, 0x4F00)
    if dtype[0] == "f":
        return inputs.floats(count, -100, 100, dtype=dtype)
    top = 1 << int(dtype[1:]) - 1
    return inputs.ints(count, -top, top - 1)


def relay(name, element):
    """Reverses `x` into `y`, and stores a scalar argument after it."""
    x, y = f"memref<{COUNT}x{element}>", f"memref<{COUNT + 1}x{element}>"
    shared = f"memref<{COUNT}x{element}, #gpu.address_space<workgroup>>"
    own = f"memref<{COUNT}x{element}, #gpu.address_space<private>>"
    body = f"""
      %t = gpu.thread_id x
      %last = arith.constant {COUNT - 1} : index
      %end = arith.constant {COUNT} : index
      %mirror = arith.subi %last, %t : index
      %shared = memref.alloc() : {shared}
      %own = memref.alloca() : {own}
      %a = memref.load %x[%t] : {x}
      memref.store %a, %shared[%mirror] : {shared}
      gpu.barrier
      %b = memref.load %shared[%t] : {shared}
      memref.store %b, %own[%t] : {own}
      memref.store %s, %own[%mirror] : {own}
      %c = memref.load %own[%t] : {own}
      memref.store %c, %y[%t] : {y}
      %d = memref.load %own[%mirror] : {own}
      memref.store %d, %y[%end] : {y}
      memref.dealloc %shared : {shared}"""
    return kernel(name, f"%x: {x}, %s: {element}, %y: {y}", body, (COUNT, 1, 1))


def constants():
    body = """
      %t = gpu.thread_id x
      %byte = arith.constant -3 : i8
      %half = arith.constant 1.5 : f16
      %true = arith.constant true
      memref.store %byte, %a[%t] : memref<3xi8>
      memref.store %half, %b[%t] : memref<3xf16>
      memref.store %true, %c[%t] : memref<3xi1>"""
    arguments = "%a: memref<3xi8>, %b: memref<3xf16>, %c: memref<3xi1>"
    return kernel("constants", arguments, body, (3, 1, 1))


CASES = []
for label, target in TARGETS.items():
    kernels = [relay(f"relay{n}", element) for n, (element, _, _) in enumerate(ELEMENTS)]
    source = module([*kernels, constants()], *target)
    for n, (element, dtype, lanes) in enumerate(ELEMENTS):
        x, s = scalars(element, dtype, COUNT * lanes), scalars(element, dtype, lanes)
        y = flat(reversed(rows(x, lanes))) + s
        # The last byte of an i2 or i4 buffer also holds padding.
        spare = [None] * (-len(y) % 4 if dtype in ("i2", "i4") else 0)
        buffers = [given(dtype, x), given(dtype, s), result(dtype, y + spare)]
        CASES.append(Case((1, 1, 1), buffers, f"relay{n}", source, label=f"{label} {element}"))
    stored = [result("i8", [-3] * 3), result("f16", [1.5] * 3), Buffer("i8", [0] * 3, [1] * 3)]
    CASES.append(Case((1, 1, 1), stored, "constants", source, label=label))
