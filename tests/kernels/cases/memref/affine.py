"""The affine dialect and tensors, on indices from -8 to 7."""

from kit import Case, kernel, module, result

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
