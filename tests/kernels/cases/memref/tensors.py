"""The tensor ops that move many elements. Each of two invocations has its own %t and inputs."""

import itertools
import math

from kit import Case, Inputs, flat, given, kernel, module, pack, result, signed, unpack

KERNELS, EXPECTED = [], {}
WORDS = Inputs(3).ints(48, -30000, 30000)
START = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(4)) + """
  %t = gpu.thread_id x
  %x = tensor.generate {
  ^bb0(%i: index, %j: index, %k: index):
    %word = memref.load %in[%t, %i, %j, %k] : memref<2x2x3x4xi32>
    %element = arith.trunci %word : i32 to i16
    tensor.yield %element : i16
  } : !x
""".replace("!x", "tensor<2x3x4xi16>")


def indices(*shape):
    return list(itertools.product(*map(range, shape)))


def check(name, body, shape, expected):
    """`body` makes %y from %x. `expected` takes x as a function, t, and an index of y."""
    count = math.prod(shape)
    whole = f"tensor<{''.join(f'{size}x' for size in shape)}i16>"
    finish = f"""
      %count = arith.constant dense<{count}> : tensor<1xindex>
      %flat = tensor.reshape %y(%count) : ({whole}, tensor<1xindex>) -> tensor<{count}xi16>
      affine.for %place = 0 to {count} {{
        %short = tensor.extract %flat[%place] : tensor<{count}xi16>
        %long = arith.extsi %short : i16 to i32
        memref.store %long, %out[%t, %place] : memref<2x{count}xi32>
      }}"""
    text = START + body.replace("!x", "tensor<2x3x4xi16>").replace("!y", whole) + finish
    arguments = f"%in: memref<2x2x3x4xi32>, %out: memref<2x{count}xi32>"
    KERNELS.append(kernel(name, arguments, text, (2, 1, 1)))
    EXPECTED[name] = flat(
        [signed(expected(lambda i, j, k: WORDS[t * 24 + i * 12 + j * 4 + k], t, *index), 16)
         for index in indices(*shape)] for t in range(2))


check("extract_slice", """%step = arith.addi %t, %c1 : index
  %y = tensor.extract_slice %x[0, %t, 1] [2, 1, 2] [1, 1, %step] : !x to !y""",
      (2, 2), lambda x, t, i, k: x(i, t, 1 + k * (t + 1)))
check("one_of_table", """%table = arith.constant dense<[[3, -5], [7, 11]]> : tensor<2x2xi16>
  %one = tensor.extract_slice %table[1, %t] [1, 1] [1, 1] : tensor<2x2xi16> to tensor<i16>
  %y = tensor.insert_slice %one into %x[%t, 2, 3] [1, 1, 1] [1, 1, 1] : tensor<i16> into !x""",
      (2, 3, 4), lambda x, t, *at: [7, 11][t] if at == (t, 2, 3) else x(*at))
check("insert_slice", """%s = tensor.extract_slice %x[1, 0, 3] [1, 2, 2] [1, 1, -1]
      : !x to tensor<2x2xi16>
  %y = tensor.insert_slice %s into %x[0, 0, %t] [1, 2, 2] [1, 2, 2] : tensor<2x2xi16> into !x""",
      (2, 3, 4), lambda x, t, i, j, k:
      x(1, j // 2, 3 - k // 2) if (i, j % 2, k % 2) == (0, 0, t) else x(i, j, k))
check("pad", """%high = arith.subi %c2, %t : index
  %y = tensor.pad %x nofold low[0, 1, %t] high[1, 0, %high] {
  ^bb0(%i: index, %j: index, %k: index):
    %at = affine.linearize_index [%i, %j, %k] by (10, 10) : index
    %fill = arith.index_cast %at : index to i16
    tensor.yield %fill : i16
  } : !x to !y""", (3, 4, 6), lambda x, t, i, j, k:
      x(i, j - 1, k - t) if i < 2 and j > 0 and 0 <= k - t < 4 else i * 100 + j * 10 + k)
SELECTED = """%first = arith.cmpi eq, %t, %c0 : index
  %other = arith.constant dense<7> : !x
"""
check("select", SELECTED + "%y = arith.select %first, %x, %other : !x", (2, 3, 4),
      lambda x, t, *at: 7 if t else x(*at))
check("select_each", SELECTED + """%mask = tensor.generate {
  ^bb0(%i: index, %j: index, %k: index):
    %takes = arith.cmpi ult, %j, %k : index
    tensor.yield %takes : i1
  } : tensor<2x3x4xi1>
  %y = arith.select %mask, %x, %other : tensor<2x3x4xi1>, !x""", (2, 3, 4),
      lambda x, t, i, j, k: x(i, j, k) if j < k else 7)
check("concat", """%s = tensor.extract_slice %x[0, %t, 0] [2, 1, 4] [1, 1, 1]
      : !x to tensor<2x1x4xi16>
  %y = tensor.concat dim(1) %s, %x, %s : (tensor<2x1x4xi16>, !x, tensor<2x1x4xi16>) -> !y""",
      (2, 5, 4), lambda x, t, i, j, k: x(i, j - 1 if 0 < j < 4 else t, k))
check("bitcast", """%signed = tensor.bitcast %x : !x to tensor<2x3x4xsi16>
  %halves = tensor.bitcast %signed : tensor<2x3x4xsi16> to tensor<2x3x4xf16>
  %h = tensor.extract %halves[%c1, %t, %c2] : tensor<2x3x4xf16>
  %f = arith.extf %h : f16 to f32
  %singles = tensor.splat %f : tensor<2xf32>
  %words = tensor.bitcast %singles : tensor<2xf32> to tensor<2xi32>
  %w = tensor.extract %words[%t] : tensor<2xi32>
  %k16 = arith.constant 16 : i32
  %top = arith.shrui %w, %k16 : i32
  %upper = arith.trunci %top : i32 to i16
  %back = tensor.bitcast %halves : tensor<2x3x4xf16> to !x
  %y = tensor.insert %upper into %back[%c0, %c0, %c0] : !x""", (2, 3, 4), lambda x, t, *at:
      x(*at) if any(at) else
      unpack("i16", pack("f32", unpack("f16", pack("i16", [x(1, t, 2)]), 1)), 2)[1])
check("gather", """%rows = tensor.from_elements %t, %c3, %c1, %t, %c0, %c0 : tensor<3x1x2xindex>
  %y = tensor.gather %x[%rows] gather_dims([0, 2]) : (!x, tensor<3x1x2xindex>) -> !y""",
      (3, 1, 3), lambda x, t, r, _, j: x([t, 1, 0][r], j, [3, t, 0][r]))
check("scatter", """%rows = arith.constant dense<[[2], [0]]> : tensor<2x1xi8>
  %others = arith.constant dense<[[1], [2]]> : tensor<2x1xi8>
  %s = tensor.gather %x[%others] gather_dims([1]) unique
      : (!x, tensor<2x1xi8>) -> tensor<2x2x1x4xi16>
  %y = tensor.scatter %s into %x[%rows] scatter_dims([1]) unique
      : (tensor<2x2x1x4xi16>, !x, tensor<2x1xi8>) -> !x""",
      (2, 3, 4), lambda x, t, i, j, k: x(i, [2, 1, 1][j], k))
check("forall", """%empty = tensor.empty() : tensor<3x2x4xi16>
  %both:2 = scf.forall (%i, %j) in (2, 3) shared_outs(%same = %x, %turned = %empty)
      -> (!x, tensor<3x2x4xi16>) {
    %row = tensor.extract_slice %same[%i, %j, 0] [1, 1, 4] [1, 1, 1] : !x to tensor<4xi16>
    %blank = tensor.empty() : tensor<4xi16>
    %back = scf.forall (%k) in (4) shared_outs(%inner = %blank) -> tensor<4xi16> {
      %from = arith.subi %c3, %k : index
      %one = tensor.extract_slice %row[%from] [1] [1] : tensor<4xi16> to tensor<1xi16>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %one into %inner[%k] [1] [1] : tensor<1xi16> into tensor<4xi16>
      }
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %turned[%j, %i, 0] [1, 1, 4] [1, 1, 1]
          : tensor<4xi16> into tensor<3x2x4xi16>
      tensor.parallel_insert_slice %back into %same[%i, %j, 0] [1, 1, 4] [1, 1, 1]
          : tensor<4xi16> into !x
    }
  }
  %a = tensor.collapse_shape %both#0 [[0, 1], [2]] : !x into tensor<6x4xi16>
  %b = tensor.collapse_shape %both#1 [[0, 1], [2]] : tensor<3x2x4xi16> into tensor<6x4xi16>
  %y = tensor.concat dim(0) %a, %b : (tensor<6x4xi16>, tensor<6x4xi16>) -> !y""",
      (12, 4), lambda x, t, r, k: x(r // 3, r % 3, 3 - k) if r < 6 else x(r % 2, r // 2 - 3, k))

SOURCE = module(KERNELS)
CASES = [Case((1, 1, 1), [given("i32", WORDS), result("i32", y)], name, SOURCE)
         for name, y in EXPECTED.items()]
