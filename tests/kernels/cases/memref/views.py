"""Views, queries and copies. Element i of the input is i, so a result tells what was read."""

from _targets import TARGETS
from kit import Buffer, Case, given, kernel, module, result

X = "memref<96xi32>"
ANY2 = "memref<?x?xi32, strided<[?, ?], offset: ?>>"
ANY1 = "memref<?xi32, strided<[?], offset: ?>>"
# %n2, %n3 and %n4 are 2, 3 and 4, but only at run time.
START = f"""
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %t = gpu.thread_id x
  %n3 = arith.addi %n2, %c1 : index
  %n4 = arith.addi %n3, %c1 : index
  %m = memref.expand_shape %x [[0, 1]] output_shape [8, 12] : {X} into memref<8x12xi32>
  %any = memref.cast %m : memref<8x12xi32> to {ANY2}
"""
ROW = "memref<12xi32, strided<[1], offset: ?>>"
KERNELS, EXPECTED = [], {}


def check(name, body, expected):
    """Invocation t of four computes %r, an i32, or %i, an index."""
    if "%r =" not in body:
        body += "\n%r = arith.index_cast %i : index to i32"
    arguments = f"%x: {X}, %n2: index, %y: memref<4xi32>"
    store = "\nmemref.store %r, %y[%t] : memref<4xi32>"
    KERNELS.append(kernel(name, arguments, START + body + store, (4, 1, 1)))
    EXPECTED[name] = [expected(t) for t in range(4)]


check(
    "subview",
    f"""%v = memref.subview %any[%c1, %n2] [%n3, %n4] [%n2, 2] : {ANY2} to {ANY2}
    %r = memref.load %v[%c2, %t] : {ANY2}""",
    lambda t: 5 * 12 + 2 + 2 * t,
)
check(
    "column",
    f"""%v = memref.subview %any[1, %n3] [%n4, 1] [1, 1] : {ANY2} to {ANY1}
    %r = memref.load %v[%t] : {ANY1}""",
    lambda t: (1 + t) * 12 + 3,
)
check(
    "gaps_in_default_layout",
    """%d = memref.cast %m : memref<8x12xi32> to memref<?x?xi32>
    %v = memref.subview %d[0, 0] [%n4, %n2] [1, 1] : memref<?x?xi32> to memref<?x?xi32>
    %r = memref.load %v[%t, %c1] : memref<?x?xi32>""",
    lambda t: 12 * t + 1,
)
check(
    "backwards",
    f"""%v = memref.reinterpret_cast %x to offset: [50], sizes: [4], strides: [-3]
        : {X} to memref<4xi32, strided<[-3], offset: 50>>
    %r = memref.load %v[%t] : memref<4xi32, strided<[-3], offset: 50>>""",
    lambda t: 50 - 3 * t,
)
check(
    "transpose",
    f"""%v = memref.transpose %any (i, j) -> (j, i) : {ANY2} to {ANY2}
    %r = memref.load %v[%t, %c3] : {ANY2}""",
    lambda t: 36 + t,
)
MAPPED = "memref<?x?xi32, affine_map<(d0, d1)[s0, s1] -> (d0 * s1 + d1 * 2 + s0 + 1)>>"
check(
    "affine_layout",
    f"""%v = memref.subview %any[%c1, %n2] [%n3, %n4] [%n2, 2] : {ANY2} to {ANY2}
    %w = memref.cast %v : {ANY2} to {MAPPED}
    %r = memref.load %w[%c1, %t] : {MAPPED}""",
    lambda t: 3 * 12 + 2 + 2 * t,
)
check(
    "expand_collapse",
    f"""%d = memref.cast %x : {X} to memref<?xi32>
    %n12 = arith.muli %n3, %n4 : index
    %e = memref.expand_shape %d [[0, 1, 2]] output_shape [%n4, 2, %n12]
        : memref<?xi32> into memref<?x2x?xi32>
    %f = memref.collapse_shape %e [[0], [1, 2]] : memref<?x2x?xi32> into memref<?x?xi32>
    %r = memref.load %f[%t, %c3] : memref<?x?xi32>""",
    lambda t: 24 * t + 3,
)
check(
    "collapse_unit_dim",
    f"""%v = memref.subview %any[0, 5] [%n4, 1] [1, 1]
        : {ANY2} to memref<?x1xi32, strided<[?, ?], offset: ?>>
    %f = memref.collapse_shape %v [[0, 1]]
        : memref<?x1xi32, strided<[?, ?], offset: ?>> into {ANY1}
    %r = memref.load %f[%t] : {ANY1}""",
    lambda t: 12 * t + 5,
)
check(
    "reshape",
    f"""%shape = memref.alloca() : memref<2xindex>
    %n24 = arith.constant 24 : index
    memref.store %n4, %shape[%c0] : memref<2xindex>
    memref.store %n24, %shape[%c1] : memref<2xindex>
    %v = memref.reshape %x(%shape) : ({X}, memref<2xindex>) -> memref<?x?xi32>
    %r = memref.load %v[%t, %c1] : memref<?x?xi32>""",
    lambda t: 24 * t + 1,
)
check(
    "own_updates",
    """%one = memref.alloca() : memref<1xi32>
    %none = memref.alloca() : memref<0xindex>
    %v = memref.reshape %one(%none) : (memref<1xi32>, memref<0xindex>) -> memref<i32>
    %id = memref.load %x[%t] : memref<96xi32>
    %six = arith.constant 6 : i32
    %one_bit = arith.constant 8 : i32
    memref.store %id, %v[] : memref<i32>
    %0 = memref.atomic_rmw andi %six, %v[] : (i32, memref<i32>) -> i32
    %1 = memref.atomic_rmw ori %one_bit, %v[] : (i32, memref<i32>) -> i32
    %r = memref.load %one[%c0] : memref<1xi32>""",
    lambda t: t & 6 | 8,
)
check(
    "metadata",
    f"""%v = memref.subview %any[%c1, %n2] [%n3, %n4] [%n2, 2] : {ANY2} to {ANY2}
    %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %v
        : {ANY2} -> memref<i32>, index, index, index, index, index
    %w = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#1],
        strides: [%strides#0] : memref<i32> to {ANY1}
    %r = memref.load %w[%t] : {ANY1}""",
    lambda t: 14 + 24 * t,
)
check(
    "dim_and_rank",
    f"""%u = memref.cast %any : {ANY2} to memref<*xi32>
    %back = memref.cast %u : memref<*xi32> to {ANY2}
    %which = arith.andi %t, %c1 : index
    %size = memref.dim %u, %which : memref<*xi32>
    %rows = memref.dim %back, %c0 : {ANY2}
    %rank = memref.rank %u : memref<*xi32>
    %scaled = arith.muli %size, %rank : index
    %i = arith.addi %scaled, %rows : index""",
    lambda t: [8, 12][t % 2] * 2 + 8,
)
check(
    "hints",
    f"""%a = memref.assume_alignment %x, 16 : {X}
    %b, %other = memref.distinct_objects %a, %y : {X}, memref<4xi32>
    %g = memref.memory_space_cast %b : {X} to memref<96xi32, 1>
    memref.prefetch %g[%t], read, locality<3>, data : memref<96xi32, 1>
    %r = memref.load %g[%t] {{nontemporal = true, alignment = 4}} : memref<96xi32, 1>""",
    lambda t: t,
)
check(
    "select",
    f"""%a = memref.subview %m[%c1, 0] [1, 12] [1, 1] : memref<8x12xi32> to {ROW}
    %b = memref.subview %m[%n3, 0] [1, 12] [1, 1] : memref<8x12xi32> to {ROW}
    %low = arith.cmpi ult, %t, %c2 : index
    %v = arith.select %low, %a, %b : {ROW}
    %r = memref.load %v[%t] : {ROW}""",
    lambda t: (12 if t < 2 else 36) + t,
)
check(
    "carried",
    f"""%first = memref.subview %m[%c0, 0] [1, 12] [1, 1] : memref<8x12xi32> to {ROW}
    %v = scf.for %k = %c0 to %t step %c1 iter_args(%row = %first) -> ({ROW}) {{
      %k32 = arith.index_cast %k : index to i32
      %odd = arith.trunci %k32 : i32 to i1
      %next = scf.if %odd -> ({ROW}) {{
        %far = memref.subview %m[%n4, 0] [1, 12] [1, 1] : memref<8x12xi32> to {ROW}
        scf.yield %far : {ROW}
      }} else {{
        scf.yield %row : {ROW}
      }}
      scf.yield %next : {ROW}
    }}
    %r = memref.load %v[%c1] : {ROW}""",
    lambda t: 49 if t >= 2 else 1,
)
check(
    "swapped_views",
    """%bytes = memref.alloca() : memref<8xi8>
    %a = memref.view %bytes[%c0][] : memref<8xi8> to memref<i32>
    %b = memref.view %bytes[%n4][] : memref<8xi8> to memref<i32>
    %three = memref.load %m[%c0, %n3] : memref<8x12xi32>
    %twelve = memref.load %m[%c1, %c0] : memref<8x12xi32>
    memref.store %three, %a[] : memref<i32>
    memref.store %twelve, %b[] : memref<i32>
    %v:2 = scf.for %k = %c0 to %t step %c1 iter_args(%p = %a, %q = %b)
        -> (memref<i32>, memref<i32>) {
      scf.yield %q, %p : memref<i32>, memref<i32>
    }
    %r = memref.load %v#0[] : memref<i32>""",
    lambda t: [3, 12][t % 2],
)
check(
    "update_of_chosen",
    """%a = memref.alloca() : memref<i32>
    %b = memref.alloca() : memref<i32>
    %three = memref.load %m[%c0, %n3] : memref<8x12xi32>
    %twelve = memref.load %m[%c1, %c0] : memref<8x12xi32>
    memref.store %three, %a[] : memref<i32>
    memref.store %twelve, %b[] : memref<i32>
    %low = arith.cmpi ult, %t, %c2 : index
    %v = arith.select %low, %a, %b : memref<i32>
    %found = memref.generic_atomic_rmw %v[] : memref<i32> {
    ^bb0(%old: i32):
      %new = arith.muli %old, %three : i32
      memref.atomic_yield %new : i32
    }
    %first = memref.load %a[] : memref<i32>
    %second = memref.load %b[] : memref<i32>
    %r = arith.addi %first, %second : i32""",
    lambda t: 9 + 12 if t < 2 else 3 + 36,
)
check(
    "masked_transfers_of_chosen",
    """%a = memref.alloca() : memref<2xi32>
    %b = memref.alloca() : memref<2xi32>
    %pair = vector.load %x[%n3] : memref<96xi32>, vector<2xi32>
    %zeros = arith.constant dense<0> : vector<2xi32>
    vector.store %zeros, %a[%c0] : memref<2xi32>, vector<2xi32>
    vector.store %pair, %b[%c0] : memref<2xi32>, vector<2xi32>
    %low = arith.cmpi ult, %t, %c2 : index
    %v = arith.select %low, %a, %b : memref<2xi32>
    %one = vector.create_mask %c1 : vector<2xi1>
    %both = vector.create_mask %n2 : vector<2xi1>
    %tens = arith.constant dense<10> : vector<2xi32>
    vector.mask %one {
      vector.transfer_write %tens, %v[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
    } : vector<2xi1>
    %pad = arith.constant 100 : i32
    %read = vector.mask %both {
      vector.transfer_read %v[%c0], %pad {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
    } : vector<2xi1> -> vector<2xi32>
    %r = vector.reduction <add>, %read : vector<2xi32> into i32""",
    lambda t: 10 if t < 2 else 14,
)
check(
    "copy",
    f"""%r = memref.alloca_scope -> (i32) {{
      %v = memref.subview %any[%c1, %n2] [%n3, %n4] [%n2, 2] : {ANY2} to {ANY2}
      %own = memref.alloca(%c3) : memref<?x4xi32>
      memref.copy %v, %own : {ANY2} to memref<?x4xi32>
      %e = memref.load %own[%c2, %t] : memref<?x4xi32>
      memref.alloca_scope.return %e : i32
    }}""",
    lambda t: 5 * 12 + 2 + 2 * t,
)
check(
    "dma_and_realloc",
    """%own = memref.alloc() : memref<5xi32>
    %tag = memref.alloc() : memref<1xi32>
    memref.dma_start %m[%t, %c2], %own[%c1], %n4, %tag[%c0]
        : memref<8x12xi32>, memref<5xi32>, memref<1xi32>
    memref.dma_wait %tag[%c0], %n4 : memref<1xi32>
    %more = memref.realloc %own : memref<5xi32> to memref<9xi32>
    %r = memref.load %more[%c3] : memref<9xi32>""",
    lambda t: 12 * t + 4,
)

SOURCE = module(KERNELS)
CASES = [
    Case((1, 1, 1), [given("i32", range(96)), given("i32", [2]), result("i32", y)], name, SOURCE)
    for name, y in EXPECTED.items()
]

# memref.view reads and writes other types in bytes, whether those are packed or native.
BYTES = kernel(
    "bytes",
    "%x: memref<64xi8>",
    """%t = gpu.thread_id x
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c16 = arith.constant 16 : index
    %c32 = arith.constant 32 : index
    %longs = memref.view %x[%c32][] : memref<64xi8> to memref<4xi64>
    %rest = memref.view %x[%c4][%c16] : memref<64xi8> to memref<?xi8>
    %pairs = memref.view %rest[%c4][] : memref<?xi8> to memref<4xvector<2xi8>>
    %shorts = memref.view %x[%c0][] : memref<64xi8> to memref<4xi16>
    %nibbles = memref.view %x[%c4][] : memref<64xi8> to memref<4xi4>
    %floats = memref.view %x[%c16][] : memref<64xi8> to memref<4xf32>
    %short = memref.load %shorts[%t] : memref<4xi16>
    %real = arith.uitofp %short : i16 to f32
    %old = memref.atomic_rmw assign %real, %floats[%t] : (f32, memref<4xf32>) -> f32
    %pair = memref.load %pairs[%t] : memref<4xvector<2xi8>>
    %twice = arith.addi %pair, %pair : vector<2xi8>
    memref.store %twice, %pairs[%t] : memref<4xvector<2xi8>>
    %nibble = memref.load %nibbles[%t] : memref<4xi4>
    %step = arith.extui %nibble : i4 to i64
    %long = memref.load %longs[%t] : memref<4xi64>
    %sum = arith.addi %long, %step : i64
    memref.store %sum, %longs[%t] : memref<4xi64>""",
    (4, 1, 1),
)
before = bytes(range(64))
shorts = [int.from_bytes(before[2 * t : 2 * t + 2], "little") for t in range(4)]
longs = [int.from_bytes(before[32 + 8 * t : 40 + 8 * t], "little") for t in range(4)]
after = (
    before[:8]
    + bytes(2 * b for b in before[8:16])
    + Buffer("f32", shorts, shorts).initial_bytes()
    + b"".join((n + step).to_bytes(8, "little") for n, step in zip(longs, [4, 0, 5, 0]))
)
for label in ("emulated", "native"):
    capabilities, extensions = TARGETS[label]
    source = module([BYTES], [*capabilities, "Int64"], extensions)
    CASES.append(Case((1, 1, 1), [Buffer("i8", before, after)], "bytes", source, label=label))
