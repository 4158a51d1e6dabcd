"""Copies NumPy's arrays through kernels, from one layout or kind of memory to another."""

import os
import subprocess

import numpy as np

random = np.random.default_rng(1)
lines, checks = [], []


def kernel(arguments, body, arrays, expected, flags="", attributes=""):
    """The last argument must come out as `expected`."""
    name = f"k{len(checks)}"
    with open(f"{name}.mlir", "w") as file:
        print(f"""gpu.module @m {{ gpu.func @k({arguments}) kernel {attributes} {{
          %i = gpu.block_id x
          %j = gpu.block_id y
          {body}
          gpu.return }} }}""", file=file)
    words = []
    for i, array in enumerate(arrays):
        if not isinstance(array, str):
            np.save(f"{name}-{i}.npy", array)
        words.append(array if isinstance(array, str) else f"{name}-{i}.npy")
    last = arguments.count("%") - 1
    lines.append(f"{name}.mlir --groups=3,5 {flags} {' '.join(words)} --save={last}={name}.npy\n")
    checks.append((name, arguments, expected))


def copy(source, array, result=None, flags=""):
    """The result is transposed, so that a wrong layout cannot cancel out."""
    element = source.split("x", 2)[2].split(", ")[0]
    source, result = f"memref<{source}>", f"memref<{result or '5x3x' + element}>"
    turned = np.swapaxes(array, 0, 1)
    kernel(f"%a: {source}, %b: {result}",
           f"%v = memref.load %a[%i, %j] : {source}\nmemref.store %v, %b[%j, %i] : {result}",
           [array, np.zeros(turned.shape, turned.dtype)], turned, flags)


def number(spelling, given, expected, flags=""):
    result = f"memref<3x5x{spelling}>"
    whole = np.broadcast_to(expected, (3, 5, *expected.shape))
    kernel(f"%unused: i8, %a: {spelling}, %b: {result}",
           f"memref.store %a, %b[%i, %j] : {result}", ["7", given, "0"], whole, flags)


def floats(dtype="f4", shape=(3, 5)):
    return random.normal(size=shape).astype(dtype)


def ints(dtype, low=-100, high=100):
    return random.integers(low, high, (3, 5)).astype(dtype)


ADDRESS, IMAGE = (f"#spirv.storage_class<{name}>" for name in ("PhysicalStorageBuffer", "Image"))
for layout in ("?x5xf32", "?x?xf32", "3x5xf32, strided<[1, 4], offset: 7>",
               "?x?xf32, strided<[?, ?], offset: ?>", "3x?xf32, strided<[2, ?]>",
               "3x5xf32, strided<[-5, 1], offset: 10>", f"?x?xf32, {ADDRESS}",
               "3x5xf32, #spirv.storage_class<Uniform>", f"3x5xf32, {IMAGE}",
               f"3x5xf32, affine_map<(i, j) -> (j, i)>, {IMAGE}"):
    copy(layout, floats())
copy("?x?xf32", floats(), f"?x?xf32, strided<[?, 2], offset: ?>, {ADDRESS}", "--index-bits=64")
copy(f"3x5xi32, {IMAGE}", ints("i4"))
copy("3x5xf32", np.asfortranarray(floats()))
copy("3x5xf32", floats(">f4"))
for flags in ("", "--target-env=vulkan1.1"):
    copy("?x?xf16", floats("f2"), "?x3xf16", flags)
    copy("?x5xi8", ints("u1", 0, 256), flags=flags)
    copy("3x5xi16", ints("i2"), flags=flags)
    copy("3x5xi4", ints("i1", -8, 8), flags=flags)
    copy("3x5xi1", ints("?", 0, 2), flags=flags)
copy("3x5xi64", ints("i8") << 40)
copy("3x5xindex", ints("i8"))
copy("3x5xf64", floats("f8"))
copy("3x5xbf16", ints("f4"))
copy("3x5xf8E4M3FN", ints("f4", -16, 16))
copy("3x5xbf16", ints("u2", 0x3000, 0x4000))
copy("3x5xcomplex<f32>", floats("c8") * (1 + 2j))
copy("?x5xvector<3xf32>", floats(shape=(3, 5, 3)))
for flags in ("", "--scalars=push-constants"):
    number("f32", "-1.5e3", np.float32(-1500), flags)
    number("i8", "200", np.int8(-56), flags)
    number("i64", "-9000000000", np.int64(-9000000000), flags)
    number("i1", "true", np.bool_(True), flags)
    number("f16", np.float16(0.1), np.float16(0.1), flags)
    number("vector<3xi32>", "1,2,3", np.array([1, 2, 3], "i4"), flags)

# Workgroup memory takes no argument. Its atomic and the subgroup's sum need features of their own.
SHARED = "memref<4xi64, #gpu.address_space<workgroup>>"
kernel(f"%w: {SHARED}, %b: memref<3x5xi64>", f"""
  %t = gpu.thread_id x
  %v = arith.index_cast %j : index to i64
  memref.store %v, %w[%t] : {SHARED}
  %old = memref.atomic_rmw addi %v, %w[%t] : (i64, {SHARED}) -> i64
  %twice = memref.load %w[%t] : {SHARED}
  %sum = gpu.subgroup_reduce add %twice : (i64) -> i64
  memref.store %sum, %b[%i, %j] : memref<3x5xi64>""",
       ["0"], np.broadcast_to(np.arange(0, 10, 2), (3, 5)))

done = subprocess.run(
    ["spirule-run", "--batch", "--workgroup-size=1"], input="".join(lines), text=True,
    stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    env={**os.environ, "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
         "VK_LOADER_DEBUG": "layer"},
)
assert "Insert instance layer" in done.stdout, "install vulkan-validationlayers"
faults = [line for line in done.stdout.splitlines() if "error" in line.lower()]
assert done.returncode == 0 and not faults, "\n".join(faults)
for name, arguments, expected in checks:
    got = np.load(f"{name}.npy")
    assert got.dtype.str[1:] == expected.dtype.str[1:], (arguments, got.dtype)
    assert np.array_equal(got, expected), (arguments, got, expected)
