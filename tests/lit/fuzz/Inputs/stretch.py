"""Stretches small programs to the limits and past them, and prints what the programs say."""

import resource
import subprocess
import sys
from pathlib import Path

DEEP = 990
ABI = "attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}"
STORE = "memref.store %v, %m[%i] : memref<4xi32>\n"


def kernel(body, outside="", aliases="", name="k"):
    return f"""{aliases} gpu.module @m {{ {outside}
    gpu.func @{name}(%m: memref<4xi32>) kernel {ABI} {{
      %i = gpu.global_id x
      %v = arith.index_cast %i : index to i32
      %b = arith.trunci %v : i32 to i1
      {body}
      gpu.return }} }}"""


def shader(body):
    return f"""spirv.module Logical GLSL450 {{
    spirv.func @k() "None" {{ {body} spirv.Return }}
    spirv.EntryPoint "GLCompute" @k
    spirv.ExecutionMode @k "LocalSize", 1, 1, 1 }}"""


def nested(opening, inside, closing, depth=DEEP):
    return "".join(opening.replace("#", str(n)) for n in range(depth)) + inside + closing * depth


def lines(count, line):
    return "".join(line(n) + "\n" for n in range(count))


def indexed(expression):
    return kernel(f"%a = affine.apply affine_map<(d) -> ({expression})>(%i)\n"
                  + STORE.replace("%i", "%a"))


def calling(depth, times):
    call = "func.call @f{}(%m) : (memref<4xi32>) -> ()\n".format
    head = "func.func private @f{}(%m: memref<4xi32>) {{\n".format
    chain = lines(depth, lambda n: head(n) + call(n + 1) * times + "return }")
    return kernel(call(0), chain + head(depth) + "return }")


def switching(count):
    cases = lines(count, lambda n: f", {n}: ^case")
    return kernel(f"cf.switch %v : i32, [default: ^end {cases}] ^case: {STORE} cf.br ^end ^end:")


def indexing(depth, op):
    """`op` has `{type}` for arrays nested so deep, and `{index}` or `{zero}` for so many."""
    return shader("%c = spirv.Constant 0 : i32\n%f = spirv.Constant 0.0 : f32\n" + op.format(
        type=nested("!spirv.array<1 x ", "f32", ">", depth), index=", ".join(["%c"] * depth),
        zero=", ".join(["0 : i32"] * depth), i32=", ".join(["i32"] * depth)))


def record(members):
    return shader(f"%u = spirv.Undef : !spirv.struct<({', '.join(['f32'] * members)})>\n"
                  "%e = spirv.CompositeExtract %u[0 : i32] : "
                  f"!spirv.struct<({', '.join(['f32'] * members)})>")


def variables(count):
    declared = lines(count, lambda n: f"spirv.GlobalVariable @g{n} : !spirv.ptr<f32, Private>")
    return shader("").replace("spirv.func", declared + "spirv.func")


CHAIN = """%p = spirv.Variable : !spirv.ptr<{type}, Function>
    %q = spirv.AccessChain %p[{index}] : !spirv.ptr<{type}, Function>, {i32}
        -> !spirv.ptr<f32, Function>"""
EXTRACT = "%u = spirv.Undef : {type} %e = spirv.CompositeExtract %u[{zero}] : {type}"
INSERT = "%u = spirv.Undef : {type} %e = spirv.CompositeInsert %f, %u[{zero}] : f32 into {type}"
# Each with the most that SPIR-V allows.
COUNTED = {
    "members": (record, 16383),
    "chain": (lambda depth: indexing(depth, CHAIN), 255),
    "extract": (lambda depth: indexing(depth, EXTRACT), 255),
    "insert": (lambda depth: indexing(depth, INSERT), 255),
    "variables": (variables, 65535),
}
AT_THE_LIMIT = {
    "ifs": kernel(nested("scf.if %b {", STORE, "}")),
    "loops": kernel(nested("affine.for %j# = 0 to 2 {", STORE, "}")),
    "modules": nested("module {", kernel(STORE), "}"),
    "arrays": shader("%p = spirv.Variable : !spirv.ptr<"
                     + nested("!spirv.array<1 x ", "f32", ">") + ", Function>"),
    "attributes": kernel(STORE.replace(" :", " {a = " + nested("[", "1", "]") + "} :")),
    "affine": indexed("d" + " floordiv 3" * DEEP),
    "calls": calling(DEEP, 1),
}
PAST_A_LIMIT = {
    "affine": indexed("d" + " floordiv 3" * 20000),
    "aliases": kernel(STORE, aliases="!t0 = i32\n"
                      + lines(60, lambda n: f"!t{n + 1} = tuple<!t{n}, !t{n}>")),
    "inlining": calling(60, 2),
    "lanes": kernel("%a = vector.broadcast %v : i32 to vector<1000000000xi32>\n"
                    "%e = vector.reduction <add>, %a : vector<1000000000xi32> into i32\n"
                    + STORE.replace("%v", "%e")),
    "ops": kernel("%step = vector.step : vector<4096xindex>\n"
                  "%ints = arith.index_cast %step : vector<4096xindex> to vector<4096xi32>\n"
                  "%all = vector.broadcast %v : i32 to vector<4096xi32>\n"
                  "%x0 = arith.addi %ints, %all : vector<4096xi32>\n"
                  + lines(6000, lambda n: f"%x{n + 1} = arith.muli %x{n}, %x{n // 2}"
                                          " : vector<4096xi32>")
                  + "\n%e = vector.reduction <add>, %x6000 : vector<4096xi32> into i32\n"
                  + STORE.replace("%v", "%e")),
    "view": kernel("%bytes = memref.alloca() : memref<16xi8>\n"
                   "%wide = memref.view %bytes[%i][] : memref<16xi8> to !wide\n"
                   "%a = memref.load %wide[%i] : !wide\n"
                   "%j = arith.addi %i, %i : index\nmemref.store %a, %wide[%j] : !wide",
                   aliases="!wide = memref<2xvector<100000000xi8>>"),
    "parameters": "func.func @f(%a: vector<1024xi32>) { return }",
    "cases": switching(16384),
    "constructs": kernel("scf.parallel ({}) = ({each}) to ({each}) step ({each}) {{ {} }}".format(
        ", ".join(f"%j{n}" for n in range(1024)), STORE, each=", ".join(["%i"] * 1024))),
    "counters": kernel("affine.parallel ({}) = ({each}) to ({each}) {{}}".format(
        ", ".join(f"%j{n}" for n in range(30000)), each=", ".join(["1"] * 30000))),
    "rank": kernel("%t = tensor.empty() : tensor<" + "1x" * 65 + "i32>"),
    "name": kernel(STORE, name="k" * 300000),
    "nul": kernel(STORE, name=r'"a\00b"'),
}


def run(text, program, *flags):
    """On a stack that is too small, so that the program has to see to one that will do."""
    source = Path(sys.argv[1])
    source.write_text(text)
    done = subprocess.run(
        [program, source, "-o", "/dev/null", *flags], capture_output=True, text=True, timeout=300,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (1 << 18, 1 << 18)))
    return done.returncode, done.stderr.partition("\n")[0]


for case, program in AT_THE_LIMIT.items():
    print("deep", case, *(
        run(program, *command)[0] for command in (
            ["spirule"], ["spirule", "--emit=mlir"], ["spirule", "--emit=llvm"],
            ["spirule-opt", "--canonicalize", "--cse", "--convert-gpu-to-spirv"])))
for case, program in PAST_A_LIMIT.items():
    print("past", case, *run(program, "spirule", "--capability=Linkage"))
for case, (program, most) in COUNTED.items():
    print("counted", case, run(program(most), "spirule")[0], *run(program(most + 1), "spirule"))
