"""Loops that are mapped to the GPU run each iteration once, whatever the launch; and assertions."""

from kit import Buffer, Case, given, kernel, module, result

GRID = "memref<5x7xi32>"
COUNT = f"""%one = arith.constant 1 : i32
  %old = memref.atomic_rmw addi %one, %a[%i, %j] : (i32, {GRID}) -> i32"""


def mapping(*entries):
    return "{mapping = [" + ", ".join(f"#gpu.{entry}" for entry in entries) + "]}"


def whole(*entries):
    return f"scf.forall (%i, %j) in (5, 7) {{ {COUNT} }} {mapping(*entries)}"


def nested(outer, inner):
    return f"""scf.forall (%i) in (5) {{
      scf.forall (%j) in (7) {{ {COUNT} }} {mapping(inner)}
    }} {mapping(outer)}"""


# The body, the workgroup, and the grid.
ONCE = {
    "fewer_threads": (whole("thread<y>", "thread<x>"), (4, 2, 1), (1, 1, 1)),
    "as_many_threads": (whole("thread<y>", "thread<x>"), (7, 5, 1), (1, 1, 1)),
    "spare_axis": (whole("thread<z>", "thread<x>"), (8, 2, 3), (1, 1, 1)),
    "row_of_threads": (whole("thread<linear_dim_1>", "thread<linear_dim_0>"), (3, 2, 2), (1, 1, 1)),
    "blocks": (whole("block<x>", "block<y>"), (4, 2, 1), (2, 9, 2)),
    "row_of_blocks": (whole("block<linear_dim_0>", "block<linear_dim_1>"), (1, 1, 1), (2, 3, 2)),
    "blocks_of_threads": (nested("block<y>", "thread<x>"), (4, 2, 1), (2, 3, 1)),
    "threads_in_threads": (nested("thread<y>", "thread<x>"), (4, 2, 1), (1, 1, 1)),
    "blocks_in_blocks": (nested("block<y>", "block<x>"), (2, 1, 1), (3, 2, 1)),
}
kernels = [kernel(name, f"%a: {GRID}", body, size) for name, (body, size, _) in ONCE.items()]

kernels.append(kernel("bounds", "%bounds: memref<3xi32>, %a: memref<24xi32>", "".join(f"""
  %c{i} = arith.constant {i} : index
  %word{i} = memref.load %bounds[%c{i}] : memref<3xi32>
  %bound{i} = arith.index_cast %word{i} : i32 to index""" for i in range(3)) + f"""
  scf.forall (%i) = (%bound0) to (%bound1) step (%bound2) {{
    %v = memref.load %a[%i] : memref<24xi32>
    %w = arith.addi %v, %word2 : i32
    memref.store %w, %a[%i] : memref<24xi32>
  }} {mapping("thread<x>")}""", (4, 1, 1)))

# The second loop reads what other invocations wrote in the first.
kernels.append(kernel("two_loops", "%x: memref<64xi32>, %y: memref<64xi32>", f"""
  %tile = memref.alloc() : memref<64xi32, 3>
  scf.forall (%i) in (64) {{
    %v = memref.load %x[%i] : memref<64xi32>
    memref.store %v, %tile[%i] : memref<64xi32, 3>
  }} {mapping("thread<x>")}
  scf.forall (%i) in (64) {{
    %k = affine.apply affine_map<(d) -> (63 - d)>(%i)
    %v = memref.load %tile[%k] : memref<64xi32, 3>
    memref.store %v, %y[%i] : memref<64xi32>
  }} {mapping("thread<x>")}""", (32, 1, 1)))

# Every invocation clears the buffer, and none may do so after another has counted.
kernels.append(kernel("cleared_first", f"%a: {GRID}", f"""
  %zero = arith.constant 0 : i32
  scf.forall (%i, %j) in (5, 7) {{ memref.store %zero, %a[%i, %j] : {GRID} }}
  {whole("thread<linear_dim_1>", "thread<linear_dim_0>")}"""))

kernels.append("""func.func private @check(%n: i32, %limit: i32) {
  %holds = arith.cmpi slt, %n, %limit : i32
  cf.assert %holds, "too great"
  return
}
""")
kernels.append(kernel("assertion", "%limits: memref<8xi32>, %y: memref<8xi32>", """
  %t = gpu.thread_id x
  %limit = memref.load %limits[%t] : memref<8xi32>
  affine.for %i = 0 to 5 {
    %n = arith.index_cast %i : index to i32
    func.call @check(%n, %limit) : (i32, i32) -> ()
    memref.store %n, %y[%t] : memref<8xi32>
  }""", (8, 1, 1)))

source = module(kernels)
CASES = [Case(grid, [Buffer("i32", [0] * 35, [1] * 35)], name, source)
         for name, (_, _, grid) in ONCE.items()]
CASES.append(Case((1, 1, 1), [result("i32", [1] * 35)], "cleared_first", source))
for bounds in ([3, 23, 2], [9, 2, 1]):
    after = [bounds[2] * (i in range(*bounds)) for i in range(24)]
    CASES.append(Case((1, 1, 1), [given("i32", bounds), Buffer("i32", [0] * 24, after)], "bounds",
                      source, label=str(bounds)))
CASES.append(Case((1, 1, 1), [given("i32", range(64)), result("i32", range(63, -1, -1))],
                  "two_loops", source))
limits = [9, 0, 1, 2, 5, -3, 4, 7]
last = [min(n, 5) - 1 if n > 0 else None for n in limits]
CASES.append(Case((1, 1, 1), [given("i32", limits), result("i32", last)], "assertion", source))
# PoCL 3.1 miscompiles a barrier under a condition in a loop, so the nested ones do not run there.
ON_OPENCL = ("fewer_threads", "blocks", "assertion")
CASES += [case.on_opencl() for case in CASES if case.entry in ON_OPENCL]

# All lanes of a subgroup run its iteration, and the first counts it.
warps = kernel("warps", f"%a: {GRID}", f"""
  %lane = gpu.lane_id
  %c0 = arith.constant 0 : index
  %first = arith.cmpi eq, %lane, %c0 : index
  scf.forall (%i, %j) in (5, 7) {{
    scf.if %first {{ {COUNT} }}
  }} {mapping("warp<y>", "warp<x>")}""")
CASES.append(Case((1, 1, 1), [Buffer("i32", [0] * 35, [1] * 35)], "warps",
                  module([warps], ["GroupNonUniform"])))
