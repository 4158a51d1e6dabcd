"""Compiles kernels that must be refused, and checks the line and the reason of each error."""

import re
import subprocess
import sys

ARGUMENTS = """%n: index, %k: i32, %c: i1, %m: memref<8xi32>"""
ROW = "memref<8xi32>"
YIELD_NEW = f"%new = memref.alloca() : {ROW} scf.yield %new : {ROW}"
HOST, SPARSE = "runs on the host", "sparse matrix library"


def refused(body, reason, functions=""):
    """The error must point at the line that ends in `// here`, or else at the body's last."""
    marked = body if "// here" in body + functions else body + " // here"
    text = f"""gpu.module @m {{ {functions}
      gpu.func @k({ARGUMENTS}) kernel attributes {{known_block_size = array<i32: 8, 1, 1>}} {{
        {marked}
        gpu.return
      }} }}"""
    line = text[: text.index("// here")].count("\n") + 1
    done = subprocess.run(["spirule", "-", "-O0", "-o", "/dev/null"], input=text, text=True,
                          capture_output=True, timeout=60)
    if done.returncode != 1 or f":{line}:" not in done.stderr or not re.search(reason, done.stderr):
        print(f"{body[:200]}\nwanted `{reason}` at line {line}, got:\n{done.stderr[:900]}")
        return False
    return True


def doubling(levels):
    def function(n, body):
        return f"func.func private @f{n}(%m: {ROW}) {{ {body} return }}\n"

    call = f"func.call @f{{}}(%m) : ({ROW}) -> ()\n"
    return function(0, "") + "".join(function(n, call.format(n - 1) * 2) for n in range(1, levels))


def nested_loops(depth):
    enter = "".join(f"cf.br ^h{n}\n^h{n}:\n" for n in range(depth))
    leave = "".join(f"cf.cond_br %c, ^h{n}, ^e{n}\n^e{n}:\n" for n in reversed(range(depth)))
    return (enter + leave).replace("cf.br ^h401\n", "cf.br ^h401 // here\n")


CASES = [
    ("cf.cond_br %c, ^a, ^b // here\n^a: cf.br ^b\n^b: cf.cond_br %c, ^a, ^end\n^end:",
     "irreducible"),
    (nested_loops(500), "limit of 400"),
    (f"func.call @f39(%m) : ({ROW}) -> ()", "inlining '@f39'.* limit", doubling(40)),
    ("func.call @a() : () -> ()", "'@a' calls itself through '@b'",
     "func.func @a() { func.call @b() : () -> ()\nreturn }\n"
     "func.func @b() { func.call @a() : () -> () // here\nreturn }"),
    ("func.call @a() : () -> ()", "importing a function needs", "func.func private @a() // here"),
    ("%f = func.constant @a : () -> ()", "pointers to functions", "func.func @a() { return }"),
    (f"%r = scf.if %c -> {ROW} {{ {YIELD_NEW} }} else {{ {YIELD_NEW} }}", "different buffers"),
    (f"%r = scf.for %i = %n to %n step %n iter_args(%a = %m) -> {ROW} {{ {YIELD_NEW} }}",
     "cannot carry this allocation"),
    ("scf.index_switch %n case 4294967296 { scf.yield } default {}", "does not fit"),
    (f"%r = scf.forall (%i) in (4) shared_outs(%o = %m) -> {ROW} {{}}", "are ranked tensors"),
    ("%t = arith.constant dense<0> : tensor<4xi32>\n"
     "%r = tensor.extract_slice %t[0] [%n] [1] : tensor<4xi32> to tensor<?xi32>", "static shape"),
    ('gpu.printf "x"', "only from an OpenCL kernel"),
    ("%r = gpu.subgroup_reduce add %k : (i32) -> i32", "GroupNonUniformArithmetic"),
    ("%r = gpu.cluster_id x", "no clusters"),
    ("%r = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>", "is fixed"),
    ("gpu.warp_execute_on_lane_0(%n)[32] {}", "vector distribution"),
    ("%r = gpu.subgroup_reduce minnumf %k : (i32) -> i32", "an operation that applies"),
    ("%r = gpu.all_reduce maximumf %k {} : (i32) -> i32", "an operation that applies"),
    ("%r = gpu.subgroup_reduce add %k cluster(size = 3) : (i32) -> i32", "powers of two"),
    ("%r:2 = gpu.rotate %k, 1, 6 : i32", "width"),
    ("gpu.wait", HOST),
    (f"gpu.memset %m, %k : {ROW}, i32", HOST),
    ("%d = gpu.spgemm_create_descr", SPARSE),
]
sys.exit(not all([refused(*case) for case in CASES]))
