"""Cooperative matrices of 8 by 8, on a device with subgroups of 8."""

import operator

from kit import (Buffer, Case, Inputs, divsi, dot, flat, given, kernel, module, result, rows,
                 unsigned)

FLAGS = ["--target-env=vulkan1.2", "--extension=SPV_KHR_cooperative_matrix",
         "--capability=CooperativeMatrixKHR,VulkanMemoryModel,Float16,Int8"]
STORAGE = "--capability=StorageBuffer16BitAccess,StorageBuffer8BitAccess"
ADDRESSES = "--capability=PhysicalStorageBufferAddresses,Int64"
ADDRESS = ", #spirv.storage_class<PhysicalStorageBuffer>"
CASES = []
inputs = Inputs(7)


def matrix(dtype, role="COp"):
    return f'!gpu.mma_matrix<8x8x{dtype}, "{role}">'


def add(name, arguments, body, buffers, flags=(STORAGE,), size=8):
    body = "%c0 = arith.constant 0 : index\n%c8 = arith.constant 8 : index\n" + body
    source = module([kernel(name, arguments, body, (size, 1, 1))])
    CASES.append(Case((1, 1, 1), buffers, name, source, flags=[*FLAGS, *flags], device="matrices"))


def load(name, memory, shape, dtype, role="COp", at="%c0, %c0", stride=8, more=""):
    return (f"%{name} = gpu.subgroup_mma_load_matrix %{memory}[{at}] "
            f"{{leadDimension = {stride} : index{more}}} : {shape} -> {matrix(dtype, role)}\n")


def store(name, memory, shape, dtype, at="%c0, %c0", more=""):
    return (f"gpu.subgroup_mma_store_matrix %{name}, %{memory}[{at}] "
            f"{{leadDimension = 8 : index{more}}} : {matrix(dtype)}, {shape}\n")


def product(name, element, total, flags=(STORAGE,), space=""):
    """The right half of A, times B transposed, plus C; stored transposed."""
    stored = element.lstrip("su")
    low, high = {"f16": (-9, 9), "si8": (-128, 127), "ui8": (0, 255)}[element]
    a, b, c = (inputs.ints(count, low, high) for count in (128, 64, 64))
    wide, square = f"memref<8x16x{stored}{space}>", f"memref<8x8x{stored}{space}>"
    sums = f"memref<8x8x{total}{space}>"
    body = (load("a", "x", wide, element, "AOp", "%c0, %c8", 16)
            + load("b", "y", square, element, "BOp", more=", transpose")
            + load("c", "z", sums, total)
            + "%d = gpu.subgroup_mma_compute %a, %b, %c {b_transpose} : "
            f"{matrix(element, 'AOp')}, {matrix(element, 'BOp')} -> {matrix(total)}\n"
            + store("d", "z", sums, total, more=", transpose"))
    wanted = [dot(rows(a, 16)[i][8:], rows(b, 8)[j]) + c[i * 8 + j]
              for j in range(8) for i in range(8)]
    buffers = [given(stored, a), given(stored, b), Buffer(total, c, wanted)]
    add(name, f"%x: {wide}, %y: {square}, %z: {sums}", body,
        [buffer.by_address() if space else buffer for buffer in buffers], flags)


product("halves", "f16", "f16")
product("halves_to_singles", "f16", "f32")
product("halves_in_words", "f16", "f32", flags=())
product("halves_by_address", "f16", "f32", flags=(STORAGE, ADDRESSES), space=ADDRESS)
product("signed_bytes", "si8", "i32")
product("unsigned_bytes", "ui8", "i32")
product("bytes_in_words", "si8", "i32", flags=())


def elementwise(dtype, a, b, kinds):
    """Each kind gives its operands, among them %k, which is 4 throughout; and its reference."""
    square, tall, m = f"memref<8x8x{dtype}>", f"memref<{8 * len(kinds)}x8x{dtype}>", matrix(dtype)
    body = load("a", "x", square, dtype) + load("b", "y", square, dtype) + f"""
      %four = arith.constant {"4.0" if dtype == "f32" else 4} : {dtype}
      %k = gpu.subgroup_mma_constant_matrix %four : {m}
    """
    for n, (kind, _) in enumerate(kinds):
        body += f"""%row{n} = arith.constant {8 * n} : index
          %r{n} = gpu.subgroup_mma_elementwise {kind} : ({", ".join([m] * kind.count("%"))}) -> {m}
        """ + store(f"r{n}", "z", tall, dtype, f"%row{n}, %c0")
    wanted = flat(map(reference, a, b) for _, reference in kinds)
    add(f"elementwise_{dtype}", f"%x: {square}, %y: {square}, %z: {tall}", body,
        [given(dtype, a), given(dtype, b), result(dtype, wanted)])


elementwise("f32", inputs.ints(64, -99, 99), [(-2.0) ** (n % 5) for n in range(64)], [
    ("addf %a, %b", operator.add), ("subf %a, %b", operator.sub), ("mulf %a, %b", operator.mul),
    ("divf %a, %b", operator.truediv), ("negatef %a", lambda a, _: -a),
    ("mulf %a, %k", lambda a, _: a * 4), ("mulf %k, %b", lambda _, b: b * 4),
    ("addf %a, %k", lambda a, _: a + 4),
])
elementwise("i32", inputs.ints(64, -9999, 9999), [n * 2 - 63 for n in range(64)], [
    ("addi %a, %b", operator.add), ("subi %a, %b", operator.sub), ("muli %a, %b", operator.mul),
    ("divs %a, %b", divsi), ("divu %a, %b", lambda a, b: unsigned(a, 32) // unsigned(b, 32)),
    ("negates %a", lambda a, _: -a), ("addi %a, %k", lambda a, _: a + 4),
])

HALVES, SINGLES, SHARED = "memref<8x8xf16>", "memref<8x8xf32>", "memref<8x8xf32, 3>"
halves = inputs.floats(64, -9, 9, dtype="f16")

# Which elements an invocation holds is the device's choice, so each doubles all of its own.
add("own_elements", f"%x: {HALVES}, %z: {SINGLES}",
    load("h", "x", HALVES, "f16")
    + f"%m0 = gpu.subgroup_mma_elementwise extf %h : ({matrix('f16')}) -> {matrix('f32')}\n"
    + "".join(f"""%i{n} = arith.constant {n} : index
      %e{n} = gpu.subgroup_mma_extract_thread_local %m{n}[%i{n}] : {matrix("f32")} -> f32
      %d{n} = arith.addf %e{n}, %e{n} : f32
      %m{n + 1} = gpu.subgroup_mma_insert_thread_local %d{n}, %m{n}[%i{n}]
          : f32, {matrix("f32")} -> {matrix("f32")}
    """ for n in range(2))
    + f"""%all = affine.for %n = 2 to 8 iter_args(%m = %m2) -> {matrix("f32")} {{
      %e = gpu.subgroup_mma_extract_thread_local %m[%n] : {matrix("f32")} -> f32
      %d = arith.addf %e, %e : f32
      %next = gpu.subgroup_mma_insert_thread_local %d, %m[%n]
          : f32, {matrix("f32")} -> {matrix("f32")}
      affine.yield %next : {matrix("f32")}
    }}
    """ + store("all", "z", SINGLES, "f32"),
    [given("f16", halves), result("f32", [2 * h for h in halves])])

# Every invocation stores one element, and after a barrier one subgroup sums them in a loop.
add("through_workgroup", f"%x: {SINGLES}, %z: {SINGLES}", f"""
    %t = gpu.thread_id x
    %at:2 = affine.delinearize_index %t into (8, 8) : index, index
    %tile = memref.alloc() : {SHARED}
    %v = memref.load %x[%at#0, %at#1] : {SINGLES}
    memref.store %v, %tile[%at#1, %at#0] : {SHARED}
    gpu.barrier
    %first = arith.cmpi ult, %t, %c8 : index
    scf.if %first {{
      {load("m", "tile", SHARED, "f32")}
      %sum = affine.for %n = 0 to 3 iter_args(%partial = %m) -> {matrix("f32")} {{
        %next = gpu.subgroup_mma_elementwise addf %partial, %m
            : ({matrix("f32")}, {matrix("f32")}) -> {matrix("f32")}
        affine.yield %next : {matrix("f32")}
      }}
      {store("sum", "z", SINGLES, "f32")}
    }}""", [given("f32", halves), result("f32", [4 * h for h in flat(zip(*rows(halves, 8)))])],
    size=64)
