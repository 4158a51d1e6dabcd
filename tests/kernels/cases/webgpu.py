"""What is written for WebGPU. It is valid under Vulkan too, so these run there unless --webgpu."""

import math
import random
from dataclasses import replace
from functools import reduce
from pathlib import Path

from kit import INF, Buffer, Case, given, kernel, load_cases, module, result, signed, unsigned

HERE = Path(__file__).parent
FLAGS = ["--target-env=webgpu"]


def borrowed(file, *names, capabilities=()):
    flags = FLAGS + [f"--capability={name}" for name in capabilities]
    found = [replace(case, flags=flags) for case in load_cases(HERE / file) if case.entry in names]
    assert len(found) == len(names), names
    return found


def atomics_case(dtype):
    """32 invocations contend for three elements in each row."""
    chance, bits = random.Random(1), int(dtype[1:])
    if dtype[0] == "f":
        x = [chance.randrange(-40, 40) / 4 for _ in range(32)]
        kinds = {"maximumf": max, "minnumf": min}
        kinds |= {"addf": lambda a, b: a + b} if dtype == "f32" else {}
    else:
        x = [signed(chance.getrandbits(bits), bits) for _ in range(32)]
        kinds = {"maxs": max, "mins": min,
                 "minu": lambda a, b: min(a, b, key=lambda n: unsigned(n, bits))}
    rows = f"memref<{len(kinds)}x3x{dtype}>"
    body = f"""%t = gpu.global_id x
      %three = arith.constant 3 : index
      %slot = arith.remui %t, %three : index
      %v = memref.load %x[%t] : memref<32x{dtype}>"""
    for row, kind in enumerate(kinds):
        body += f"""
          %c{row} = arith.constant {row} : index
          %{row} = memref.atomic_rmw {kind} %v, %y[%c{row}, %slot] : ({dtype}, {rows}) -> {dtype}"""
    text = kernel(f"atomics_{dtype}", f"%x: memref<32x{dtype}>, %y: {rows}", body, (16, 1, 1))
    y = [reduce(update, x[slot::3], -3) for update in kinds.values() for slot in range(3)]
    return Case((2, 1, 1), [given(dtype, x), Buffer(dtype, [-3] * len(y), y)], f"atomics_{dtype}",
                module([text]), flags=FLAGS)


def tables_case():
    """Constants that are not finite, a size from the uniform buffer, and an exchange of floats."""
    table = '''memref.global "private" constant @table : memref<2xf32> = dense<[0xFF800000, 1.5]>
    '''
    body = """%t = gpu.thread_id x
      %c1 = arith.constant 1 : index
      %table = memref.get_global @table : memref<2xf32>
      %a = memref.load %table[%t] : memref<2xf32>
      %tensor = arith.constant dense<[2.0, 0x7F800000]> : tensor<2xf32>
      %b = tensor.extract %tensor[%t] : tensor<2xf32>
      %sum = arith.addf %a, %b : f32
      %old = memref.atomic_rmw assign %sum, %y[%c1, %t] : (f32, memref<2x?xf32>) -> f32
      memref.store %old, %z[%t] : memref<2xf32>"""
    text = kernel("tables", "%y: memref<2x?xf32>, %z: memref<2xf32>", body, (2, 1, 1))
    buffers = [Buffer("f32", range(6), [0, 1, 2, -INF, INF, 5]), result("f32", [3, 4]),
               given("i32", [3])]
    return Case((1, 1, 1), buffers, "tables", module([table, text]), flags=FLAGS)


def loose_halves_case():
    """With these flags, an emulated f16 is rounded by QuantizeToF16."""
    x = [1.0, 2049.5, -0.33337, 65519.0, 65520.0, -1e10, 2.0**-14, 3.14159]
    body = """%t = gpu.thread_id x
      %v = memref.load %x[%t] : memref<8xf32>
      %h = arith.truncf %v fastmath<fast> : f32 to f16
      %w = arith.extf %h : f16 to f32
      memref.store %w, %y[%t] : memref<8xf32>"""
    text = kernel("loose_halves", "%x: memref<8xf32>, %y: memref<8xf32>", body, (8, 1, 1))
    y = [n if abs(n) < 65520 else math.copysign(INF, n) for n in x]
    return Case((1, 1, 1), [given("f32", x), result("f32", y, rtol=2.0**-11)], "loose_halves",
                module([text]), flags=FLAGS)


CASES = [
    *borrowed("arith/integers.py", "i32_bare_x4"),
    *borrowed("arith/floats.py", "f32_bare_x2", "unfused", "rounding_trick_f32", "fma_f32_bare"),
    *borrowed("arith/floats.py", "f16_Float16", "round_trips", capabilities=["Float16"]),
    *borrowed("math/floats.py", "split_singles"),
    *(atomics_case(dtype) for dtype in ("i32", "i8", "f32", "f16")),
    tables_case(),
    loose_halves_case(),
]
CASES = [replace(case, device="webgpu") for case in CASES]
