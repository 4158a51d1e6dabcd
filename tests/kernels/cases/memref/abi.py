"""Sizes from buffer lengths, and addresses, offsets, sizes and strides from push constants."""

from dataclasses import replace

from kit import Buffer, Case, given, kernel, module, result

PHYSICAL = "#spirv.storage_class<PhysicalStorageBuffer>"
ADDRESSED = f"memref<?xi32, {PHYSICAL}>"
STRIDED = "memref<?x2xi32, strided<[?, 2], offset: ?>>"
PADDED = "memref<?x3xi16, strided<[4, 1], offset: 2>>"


def storing(values):
    lines = [
        f"""%at{n} = arith.constant {n} : index
        memref.store {value}, %y[%at{n}] : memref<{len(values)}xindex>"""
        for n, value in enumerate(values)
    ]
    return "\n".join(lines)


SIZES = kernel(
    "sizes",
    f"%a: memref<?x3xf32>, %b: memref<?xi8>, %c: {STRIDED}, %d: {PADDED}, %e: memref<?x?xi32>, "
    "%y: memref<7xindex>",
    f"""%c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = memref.dim %a, %c0 : memref<?x3xf32>
    %1 = memref.dim %b, %c0 : memref<?xi8>
    %2 = memref.dim %c, %c0 : {STRIDED}
    %3 = memref.dim %d, %c0 : {PADDED}
    %4 = memref.dim %e, %c0 : memref<?x?xi32>
    %from_c = memref.load %c[%c1, %c1] : {STRIDED}
    %5 = arith.index_cast %from_c : i32 to index
    %from_e = memref.load %e[%c1, %c1] : memref<?x?xi32>
    %6 = arith.index_cast %from_e : i32 to index
    """
    + storing([f"%{n}" for n in range(7)]),
    (1, 1, 1),
)
ADDRESSES = kernel(
    "addresses",
    f"%a: {ADDRESSED}, %n: i32, %b: {ADDRESSED}, %bytes: memref<3xi8, {PHYSICAL}>",
    f"""%t = gpu.thread_id x
    %c0 = arith.constant 0 : index
    %c15 = arith.constant 15 : index
    %first = arith.cmpi eq, %t, %c0 : index
    %either = arith.select %first, %a, %b : {ADDRESSED}
    %size = memref.dim %either, %c0 : {ADDRESSED}
    %address = memref.extract_aligned_pointer_as_index %a : {ADDRESSED} -> index
    %misalignment = arith.andi %address, %c15 : index
    %sum = arith.addi %size, %misalignment : index
    %word = arith.index_cast %sum : index to i32
    %v = arith.muli %word, %n : i32
    %old = memref.atomic_rmw addi %v, %either[%t] : (i32, {ADDRESSED}) -> i32
    %byte = arith.trunci %old : i32 to i8
    memref.store %byte, %bytes[%t] : memref<3xi8, {PHYSICAL}>""",
    (3, 1, 1),
)
SOURCE = module([SIZES, ADDRESSES], ["Int64", "PhysicalStorageBufferAddresses"], version="v1.5")

CASES = [
    Case(
        (1, 1, 1),
        [
            given("f32", [0] * 15),
            given("i8", [0] * 7),
            given("i32", range(40)),
            given("i16", [0] * (2 + 5 * 4 + 3)),
            given("i32", range(12)),
            result("i32", [5, 7, 3, 6, 4, 1 + 10 + 2, 4]),
        ],
        "sizes",
        SOURCE,
        push=[7, 1, 3, 10, 4, 3],
    ),
    Case(
        (1, 1, 1),
        [
            Buffer("i32", [1, 2], [21, 2]).by_address(),
            given("i32", [10]),
            Buffer("i32", [3, 4, 5], [3, 34, 35]).by_address(),
            result("i8", [1, 4, 5]).by_address(),
        ],
        "addresses",
        SOURCE,
        push=[2, 3],
    ),
]

# Each pushed number starts a word, or two words if its scalars have 64 bits.
PUSHED = kernel(
    "pushed",
    "%y: memref<?x3xi32, strided<[?, 1]>>, %byte: i8, %long: i64, %real: f32, %v: vector<3xi16>",
    """%c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %rows = memref.dim %y, %c0 : memref<?x3xi32, strided<[?, 1]>>
    %last = arith.subi %rows, %c1 : index
    %shift = arith.constant 32 : i64
    %high = arith.shrsi %long, %shift : i64
    %a = arith.extsi %byte : i8 to i32
    %b = arith.trunci %high : i64 to i32
    %c = arith.fptosi %real : f32 to i32
    %first = vector.from_elements %a, %b, %c : vector<3xi32>
    %second = arith.extsi %v : vector<3xi16> to vector<3xi32>
    vector.store %first, %y[%c0, %c0] : memref<?x3xi32, strided<[?, 1]>>, vector<3xi32>
    vector.store %second, %y[%last, %c0] : memref<?x3xi32, strided<[?, 1]>>, vector<3xi32>""",
    (1, 1, 1),
)
NUMBERS = [0x55555580, 0, 9, 77, 0x40E00000, 0xFFFE0001, 3]
for flags, sizes in (([], [2, 4]), (["--index-bits=64"], [2, 0, 4, 0])):
    CASES.append(Case((1, 1, 1), [result("i32", [-128, 77, 7, None, 1, -2, 3])], "pushed",
                      module([PUSHED], ["Int64"]), push=sizes + NUMBERS,
                      flags=["--scalars=push-constants", *flags], label=" ".join(flags)))
# With an index of 64 bits, an element's address is a sum.
CASES.append(replace(CASES[1], flags=["--index-bits=64"], push=[2, 0, 3, 0], label="far"))
