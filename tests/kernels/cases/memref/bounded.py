"""Memory whose size is a value with a constant bound, and workgroup memory as an argument."""

from kit import Case, given, kernel, module, result

# Each gives %n from %t, which is 0 to 7, and is at most 8.
SIZES = {
    "affine_min": ("%n = affine.min affine_map<(d) -> (30 - d * 4, 4)>(%t)",
                   lambda t: min(30 - t * 4, 4)),
    "affine_max": ("""%m = affine.min affine_map<(d) -> (d, 5)>(%t)
      %n = affine.max affine_map<(d)[s] -> (d * 2 - 3, s mod 3 + 1, d ceildiv 2)>(%m)[%t]""",
                   lambda t: max(min(t, 5) * 2 - 3, t % 3 + 1, -(-min(t, 5) // 2))),
    "arith": ("""%m = arith.minsi %t, %c3 : index
      %twice = arith.muli %m, %c2 : index
      %n = arith.addi %twice, %c1 : index""", lambda t: min(t, 3) * 2 + 1),
    "remainder": ("""%m = arith.remui %t, %c3 : index
      %n = arith.maxsi %m, %c1 : index""", lambda t: max(t % 3, 1)),
    "chosen": ("""%more = arith.addi %t, %c1 : index
      %less = arith.cmpi slt, %more, %c3 : index
      %n = arith.select %less, %more, %c3 : index""", lambda t: min(t + 1, 3)),
    "halved": ("""%m = affine.min affine_map<(d)[s] -> (d + 3, s)>(%t)[%c8]
      %less = index.sub %m, %c1
      %half = arith.ceildivsi %less, %c2 : index
      %n = arith.shrsi %half, %c1 : index""", lambda t: -(-(min(t + 3, 8) - 1) // 2) >> 1),
    "cast": ("""%m = affine.min affine_map<(d) -> (d + 1, 4)>(%t)
      %word = arith.index_cast %m : index to i32
      %bound = arith.constant 3 : i32
      %least = arith.minsi %word, %bound : i32
      %n = arith.index_cast %least : i32 to index""", lambda t: min(t + 1, 3)),
    "of_a_tile": ("""%m = affine.min affine_map<(d) -> (d + 1, 5)>(%t)
      %other = memref.alloca(%m) : memref<?x2xi32>
      %rows = memref.dim %other, %c0 : memref<?x2xi32>
      %columns = memref.dim %other, %c1 : memref<?x2xi32>
      %n = arith.addi %rows, %columns : index""", lambda t: min(t + 1, 5) + 2),
    "of_a_view": ("""%m = affine.min affine_map<(d) -> (d + 1, 6)>(%t)
      %view = memref.subview %y[0] [%m] [1] : memref<8xi32> to memref<?xi32, strided<[1]>>
      %n = memref.dim %view, %c0 : memref<?xi32, strided<[1]>>""", lambda t: min(t + 1, 6)),
}


def fills(name, size):
    """Fills n by n elements with their numbers, and sums them."""
    return kernel(name, "%y: memref<8xi32>", "".join(
        f"%c{i} = arith.constant {i} : index\n" for i in (0, 1, 2, 3, 8)) + f"""
      %t = gpu.thread_id x
      {size}
      %tile = memref.alloc(%n, %n) : memref<?x?xi32>
      scf.forall (%i, %j) in (%n, %n) {{
        %place = affine.linearize_index [%i, %j] by (%n) : index
        %v = arith.index_cast %place : index to i32
        memref.store %v, %tile[%i, %j] : memref<?x?xi32>
      }}
      %zero = arith.constant 0 : i32
      %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c1) init (%zero) -> i32 {{
        %v = memref.load %tile[%i, %j] : memref<?x?xi32>
        scf.reduce(%v : i32) {{
        ^bb0(%a: i32, %b: i32):
          %s = arith.addi %a, %b : i32
          scf.reduce.return %s : i32
        }}
      }}
      memref.store %sum, %y[%t] : memref<8xi32>""", (8, 1, 1))


TILE = "memref<8xi32, #gpu.address_space<workgroup>>"
promoted = kernel("promoted", f"%x: memref<8xi32>, %y: memref<8xi32>, %tile: {TILE}", f"""
  %t = gpu.thread_id x
  %v = memref.load %x[%t] : memref<8xi32>
  memref.store %v, %tile[%t] : {TILE}
  gpu.barrier
  %w = affine.load %tile[7 - symbol(%t)] : {TILE}
  memref.store %w, %y[%t] : memref<8xi32>""", (8, 1, 1))

source = module([promoted] + [fills(name, text) for name, (text, _) in SIZES.items()])
CASES = [
    Case((1, 1, 1), [result("i32", [sum(range(size(t) ** 2)) for t in range(8)])], name, source)
    for name, (_, size) in SIZES.items()
]
CASES.append(Case((1, 1, 1), [given("i32", range(8)), result("i32", range(7, -1, -1))], "promoted",
                  source))
