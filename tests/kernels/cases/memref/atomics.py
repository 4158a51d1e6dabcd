"""Every kind of atomic update, with 32 invocations contending for three neighbouring elements."""

from functools import reduce

from _targets import TARGETS
from kit import Buffer, Case, Inputs, given, kernel, module, result, signed, unsigned

inputs = Inputs(2)
INTEGER_KINDS = {
    "addi": lambda a, b, bits: a + b,
    "muli": lambda a, b, bits: a * b,
    "andi": lambda a, b, bits: a & b,
    "ori": lambda a, b, bits: a | b,
    "xori": lambda a, b, bits: a ^ b,
    "maxs": lambda a, b, bits: max(a, b),
    "mins": lambda a, b, bits: min(a, b),
    "maxu": lambda a, b, bits: max(a, b, key=lambda n: unsigned(n, bits)),
    "minu": lambda a, b, bits: min(a, b, key=lambda n: unsigned(n, bits)),
}
FLOAT_KINDS = {
    "addf": lambda a, b, bits: a + b,
    "mulf": lambda a, b, bits: a * b,
    "maximumf": lambda a, b, bits: max(a, b),
    "maxnumf": lambda a, b, bits: max(a, b),
    "minimumf": lambda a, b, bits: min(a, b),
    "minnumf": lambda a, b, bits: min(a, b),
}


def kinds(dtype):
    return FLOAT_KINDS if dtype[0] == "f" else INTEGER_KINDS


def contend(dtype):
    """One row of `y` for each kind, and a last one for a generic update that subtracts."""
    y = f"memref<{len(kinds(dtype)) + 1}x3x{dtype}>"
    body = f"""%t = gpu.global_id x
      %three = arith.constant 3 : index
      %slot = arith.remui %t, %three : index
      %v = memref.load %x[%t] : memref<32x{dtype}>
      %last = arith.constant {len(kinds(dtype))} : index
      %old = memref.generic_atomic_rmw %y[%last, %slot] : {y} {{
      ^bb0(%held: {dtype}):
        %less = arith.sub{dtype[0]} %held, %v : {dtype}
        memref.atomic_yield %less : {dtype}
      }}"""
    for row, kind in enumerate(kinds(dtype)):
        body += f"""
          %c{row} = arith.constant {row} : index
          %{row} = memref.atomic_rmw {kind} %v, %y[%c{row}, %slot] : ({dtype}, {y}) -> {dtype}"""
    return kernel(f"contend_{dtype}", f"%x: memref<32x{dtype}>, %y: {y}", body, (16, 1, 1))


def contend_case(dtype, source, label):
    bits = int(dtype[1:])
    if dtype[0] == "f":
        # Sums and products of these are exact in any order.
        x = [[-2.0, -1.0, 0.5, 1.0, 2.0][n] for n in inputs.ints(32, 0, 4)]
    else:
        x = [signed(n | 1, bits) for n in inputs.words(32, bits)]
    updates = [*kinds(dtype).values(), lambda a, b, bits: a - b]
    y = [reduce(lambda a, b: f(a, b, bits), x[slot::3], 3) for f in updates for slot in range(3)]
    buffers = [given(dtype, x), Buffer(dtype, [3] * len(y), y)]
    return Case((2, 1, 1), buffers, f"contend_{dtype}", source, label=label)


def exchange(dtype):
    """The old values that updates give, in a buffer, in workgroup memory and in private memory."""
    x, shared = f"memref<8x{dtype}>", f"memref<8x{dtype}, 3>"
    add = "addf" if dtype[0] == "f" else "xori"
    body = f"""%t = gpu.thread_id x
      %shared = memref.alloc() : {shared}
      %own = memref.alloca() : {x}
      %v = memref.load %y[%t] : {x}
      %a = memref.atomic_rmw assign %v, %x[%t] : ({dtype}, {x}) -> {dtype}
      memref.store %a, %shared[%t] : {shared}
      %b = memref.atomic_rmw {add} %v, %shared[%t] : ({dtype}, {shared}) -> {dtype}
      memref.store %b, %own[%t] : {x}
      %c = memref.atomic_rmw {add} %v, %own[%t] : ({dtype}, {x}) -> {dtype}
      memref.store %c, %y[%t] : {x}
      %d = memref.load %own[%t] : {x}
      memref.store %d, %z[%t] : {x}"""
    return kernel(f"exchange_{dtype}", f"%x: {x}, %y: {x}, %z: {x}", body, (8, 1, 1))


def exchange_case(dtype, source, label):
    x, y = inputs.ints(8, -8, 7), inputs.ints(8, -8, 7)
    z = [a + b if dtype[0] == "f" else a ^ b for a, b in zip(x, y)]
    buffers = [Buffer(dtype, x, y), Buffer(dtype, y, x), result(dtype, z)]
    return Case((1, 1, 1), buffers, f"exchange_{dtype}", source, label=label)


CASES = []
for label, dtypes in (("emulated", ["i4", "i8", "i32", "f16", "f32"]), ("native", ["i16", "f16"])):
    source = module([make(t) for t in dtypes for make in (contend, exchange)], *TARGETS[label])
    CASES += [make(t, source, label) for t in dtypes for make in (contend_case, exchange_case)]
