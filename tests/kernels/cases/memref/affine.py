"""The affine dialect and tensors, on indices from -8 to 7."""

import math
import operator
from functools import reduce

from kit import Case, kernel, module, pack, result, signed, unpack

KERNELS, EXPECTED = [], {}


def check(name, body, expected):
    """Each invocation computes an index %r from its own %i."""
    start = """%t = gpu.thread_id x
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c8 = arith.constant 8 : index
      %n = gpu.grid_dim x
      %i = arith.subi %t, %c8 : index
      %low = arith.andi %t, %c1 : index
    """
    store = "\nmemref.store %r, %y[%t] : memref<16xindex>"
    KERNELS.append(kernel(name, "%y: memref<16xindex>", start + body + store, (16, 1, 1)))
    EXPECTED[name] = [expected(i) for i in range(-8, 8)]


for n, (text, f) in enumerate(
    {
        "d0 * 3 - s0 + 2": lambda i: i * 3 + 1,
        "d0 mod 3 + (d0 mod 4) * 10": lambda i: i % 3 + i % 4 * 10,
        "d0 floordiv 3 + (d0 floordiv 4) * 10": lambda i: i // 3 + i // 4 * 10,
        "d0 ceildiv (s0 + 2)": lambda i: -(-i // 3),
    }.items()
):
    check(f"apply{n}", f"%r = affine.apply affine_map<(d0)[s0] -> ({text})>(%i)[%n]", f)
for pick in (min, max):
    check(
        pick.__name__,
        f"%r = affine.{pick.__name__} affine_map<(d0)[s0] -> (d0, -d0 + 2, s0 * 2)>(%i)[%n]",
        lambda i: pick(i, 2 - i, 2),
    )
check(
    "loops",
    """%own = memref.alloca() : memref<10xindex>
    affine.for %k = 0 to 10 {
      affine.store %k, %own[-%k + 9] : memref<10xindex>
    }
    %r = affine.for %k = max affine_map<()[s0] -> (s0, 0)>()[%i] to %c8 step 2
        iter_args(%sum = %c0) -> (index) {
      %v = affine.load %own[%k + symbol(%n)] : memref<10xindex>
      %next = arith.addi %sum, %v : index
      affine.yield %next : index
    }""",
    lambda i: sum(8 - k for k in range(max(i, 0), 8, 2)),
)
check(
    "vectors",
    """%own = memref.alloca() : memref<6xindex>
    %v = vector.from_elements %c0, %i, %t : vector<3xindex>
    affine.vector_store %v, %own[symbol(%n) + 1] : memref<6xindex>, vector<3xindex>
    %w = affine.vector_load %own[3] : memref<6xindex>, vector<2xindex>
    %r = vector.extract %w[0] : index from vector<2xindex>""",
    lambda i: i,
)
check(
    "branch",
    """%r = affine.if affine_set<(d0)[s0] : (d0 + s0 >= 0, d0 mod 2 == 0)>(%i)[%n] -> index {
      affine.yield %t : index
    } else {
      affine.yield %c1 : index
    }""",
    lambda i: i + 8 if i >= -1 and i % 2 == 0 else 1,
)
check(
    "digits",
    """%two = arith.addi %n, %n : index
    %d:3 = affine.delinearize_index %i into (%two, 3) : index, index, index
    %e:2 = affine.delinearize_index %t into (4, 4) : index, index
    %a = affine.linearize_index [%d#0, %d#1, %d#2] by (10, 10) : index
    %r = affine.linearize_index disjoint [%a, %e#0] by (1000, %c8) : index""",
    lambda i: (i // 6 * 100 + i // 3 % 2 * 10 + i % 3) * 8 + (i + 8) // 4,
)
check(
    "parallel",
    """%none = affine.parallel () = () to () reduce ("assign") -> index {
      affine.yield %i : index
    }
    %sum = affine.parallel (%a, %b) = (max(symbol(%i), -3), 1) to (4, min(symbol(%t), 9, 12))
        step (2, 3) reduce ("addi") -> i32 {
      %v = affine.apply affine_map<(d0, d1) -> (d0 * 16 + d1)>(%a, %b)
      %w = arith.index_cast %v : index to i32
      affine.yield %w : i32
    }
    %wide = arith.index_cast %sum : i32 to index
    %r = arith.addi %wide, %none : index""",
    lambda i: i + sum(a * 16 + b for a in range(max(i, -3), 4, 2)
                      for b in range(1, min(i + 8, 9), 3)),
)


def reductions(name, kinds, term, to_i32):
    """Reduces the terms (k + 1) * -3 for k below i, so half of the loops run zero times."""
    types = ", ".join(dtype for dtype, _, _ in kinds.values())
    terms = "".join(term.format(n=n, type=dtype) for n, (dtype, _, _) in enumerate(kinds.values()))
    body = f"""%h0 = arith.constant 0 : i32
      %k31 = arith.constant 31 : i32
      %all:{len(kinds)} = affine.parallel (%k) = (0) to (symbol(%i))
          reduce ({", ".join(f'"{kind}"' for kind in kinds)}) -> ({types}) {{
        %v = affine.apply affine_map<(d0) -> (d0 * -3 - 3)>(%k)
        %w = arith.index_cast %v : index to i8
        {terms}
        affine.yield {", ".join(f"%t{n}" for n in range(len(kinds)))} : {types}
      }}
    """
    for n, (dtype, _, _) in enumerate(kinds.values()):
        body += to_i32.format(n=n, type=dtype) + f"""%m{n} = arith.muli %h{n}, %k31 : i32
          %h{n + 1} = arith.addi %m{n}, %x{n} : i32
        """

    def expected(i):
        values = [-3 * k - 3 for k in range(i)]
        totals = [total(values) if values else empty for _, total, empty in kinds.values()]
        return reduce(lambda hashed, total: hashed * 31 + total, totals)

    check(name, body + f"%r = arith.index_cast %h{len(kinds)} : i32 to index", expected)


def byte(combine):
    return lambda values: signed(reduce(combine, values), 8)


reductions(
    "integer_reductions",
    {"addi": ("i8", byte(operator.add), 0), "muli": ("si8", byte(operator.mul), 1),
     "andi": ("i8", byte(operator.and_), -1), "ori": ("i8", byte(operator.or_), 0),
     "xori": ("i8", byte(operator.xor), 0), "maxs": ("si8", max, -128), "mins": ("si8", min, 127),
     "maxu": ("ui8", max, 0), "minu": ("ui8", min, -1)},
    "%t{n} = builtin.unrealized_conversion_cast %w : i8 to {type}\n",
    """%b{n} = builtin.unrealized_conversion_cast %all#{n} : {type} to i8
    %x{n} = arith.extsi %b{n} : i8 to i32
    """,
)


def bits(total):
    return lambda values: unpack("i32", pack("f32", [total(values)]), 1)[0]


# A NaN is read as -1, since its payload is open.
reductions(
    "float_reductions",
    {"addf": ("f32", bits(sum), 0), "mulf": ("f32", bits(math.prod), 0x3F800000),
     "maximumf": ("f32", bits(max), 0xFF800000), "minimumf": ("f32", bits(min), 0x7F800000),
     "maxnumf": ("f32", bits(max), -1), "minnumf": ("f32", bits(min), -1)},
    "%t{n} = arith.sitofp %w : i8 to {type}\n",
    """%b{n} = arith.bitcast %all#{n} : {type} to i32
    %nan{n} = arith.cmpf uno, %all#{n}, %all#{n} : {type}
    %ones{n} = arith.extsi %nan{n} : i1 to i32
    %x{n} = arith.ori %b{n}, %ones{n} : i32
    """,
)
check(
    "transfers",
    """%from = memref.alloca() : memref<2x4xindex>
    %to = memref.alloca() : memref<5xindex>
    %tag = memref.alloca() : memref<2xi32>
    affine.parallel (%a, %b) = (0, 0) to (2, 4) {
      %v = affine.apply affine_map<(d0, d1)[s0] -> (d0 * 100 + d1 * 10 + s0)>(%a, %b)[%i]
      affine.store %v, %from[%a, %b] : memref<2x4xindex>
    }
    affine.prefetch %from[symbol(%n), 2], read, locality<3>, data : memref<2x4xindex>
    %c2 = arith.constant 2 : index
    affine.dma_start %from[symbol(%low), symbol(%n) + 1], %to[symbol(%n) * 3], %tag[symbol(%n)], %c2
        : memref<2x4xindex>, memref<5xindex>, memref<2xi32>
    affine.dma_wait %tag[symbol(%n)], %c2 : memref<2xi32>
    %r = affine.load %to[4] : memref<5xindex>""",
    lambda i: i % 2 * 100 + 30 + i,
)
check(
    "tensor_constants",
    """%table = arith.constant dense<[[3, -5, 7], [11, 13, -17]]> : tensor<2x3xi8>
    %splat = arith.constant dense<100> : tensor<1000000xindex>
    %byte = tensor.extract %table[%low, %n] : tensor<2x3xi8>
    %a = arith.index_cast %byte : i8 to index
    %b = tensor.extract %splat[%t] : tensor<1000000xindex>
    %r = arith.addi %a, %b : index""",
    lambda i: 100 + [-5, 13][i % 2],
)
check(
    "tensor_values",
    """%four = tensor.from_elements %i, %t, %c8, %n : tensor<4xindex>
    %square = tensor.expand_shape %four [[0, 1]] output_shape [2, 2]
        : tensor<4xindex> into tensor<2x2xindex>
    %a = tensor.extract %square[%low, %c0] : tensor<2x2xindex>
    %splat = tensor.splat %a : tensor<1x2xindex>
    %flat = tensor.collapse_shape %splat [[0, 1]] : tensor<1x2xindex> into tensor<2xindex>
    %same = tensor.cast %flat : tensor<2xindex> to tensor<2xindex>
    %b = tensor.extract %same[%n] : tensor<2xindex>
    %empty = tensor.empty() : tensor<3x5xindex>
    %filled = tensor.insert %b into %empty[%low, %n] : tensor<3x5xindex>
    %c = tensor.extract %filled[%low, %c1] : tensor<3x5xindex>
    %size = tensor.dim %filled, %low : tensor<3x5xindex>
    %rank = tensor.rank %filled : tensor<3x5xindex>
    %scaled = arith.muli %size, %rank : index
    %r = arith.addi %c, %scaled : index""",
    lambda i: 8 + 10 if i % 2 else i + 6,
)

SOURCE = module(KERNELS)
CASES = [Case((1, 1, 1), [result("i32", y)], name, SOURCE) for name, y in EXPECTED.items()]
