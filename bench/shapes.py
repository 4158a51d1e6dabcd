"""Inputs that grow in one way each, for `growth`."""

from collections.abc import Callable
from dataclasses import dataclass

M = "memref<64xi32, #spirv.storage_class<StorageBuffer>>"
V = "vector<4xi32>"
TARGET = ("#spirv.target_env<#spirv.vce<v1.4, [Shader], [SPV_KHR_storage_buffer_storage_class]>, "
          "#spirv.resource_limits<>>")
ABI = "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>"
TO_SPIRV = ("--convert-gpu-to-spirv", "--spirv-lower-abi-attrs", "--spirv-update-vce")
CLEAN = ("--canonicalize", "--cse")


@dataclass
class Shape:
    text: Callable[[int], str]
    size: int
    # Those of spirule-opt. With none, spirule compiles it.
    passes: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


def each(count: int, line: str, between: str = "\n") -> str:
    """`line` for each number below the count: §N stands for it, and §P for the next."""
    return between.join(line.replace("§N", str(i)).replace("§P", str(i + 1)) for i in range(count))


def store(value: str, to: str = "%a", at: str = "%t") -> str:
    return f"memref.store {value}, {to}[{at}] : {M}"


def kernel(body: str, name: str = "k") -> str:
    return f"""gpu.func @{name}(%a: {M}, %z: {M}) kernel attributes {{{ABI}}} {{
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %t = gpu.thread_id x
      %v0 = memref.load %a[%t] : {M}
      %b = arith.cmpi eq, %t, %c0 : index
      {body}
      gpu.return }}"""


def host(text: str) -> str:
    return f"module attributes {{gpu.container_module, spirv.target_env = {TARGET}}} {{\n{text}\n}}"


def device(text: str) -> str:
    return host(f"gpu.module @m {{\n{text}\n}}")


def body(text: str) -> str:
    return device(kernel(text))


def chain(step: str) -> Callable[[int], str]:
    """Steps that each make %vP of %vN."""
    return lambda n: body(each(n, step) + "\n" + store(f"%v{n}"))


def views(first: str, step: str) -> Callable[[int], str]:
    return lambda n: body(f"%m0 = {first}\n" + each(n, f"%m§P = {step}\n{store('%v0', '%m§P')}"))


def carried(kind: str, start: str, use: str) -> Callable[[int], str]:
    def text(n: int) -> str:
        types = each(n, kind, ", ")
        passed = ", ".join(f"%p{(i + 1) % n}" for i in range(n))
        return body(f"%w = {start}\n%r:{n} = scf.for %i = %c0 to %t step %c1 "
                    f"iter_args({each(n, '%p§N = %w', ', ')}) -> ({types}) {{\n"
                    f"scf.yield {passed} : {types}\n}}\n{each(n, use)}")
    return text


def helpers(last: str, first: str) -> Callable[[int], str]:
    head = "func.func private @f{}(%x: i32) -> i32 {{\n%y = {}\nreturn %y : i32\n}}\n".format
    call = f"%r = func.call @f{first}(%v0) : (i32) -> i32\n{store('%r')}"
    return lambda n: device(each(n, head("§N", "func.call @f§P(%x) : (i32) -> i32")) + head(n, last)
                            + each(n, kernel(call, "k§N")))


def tables(count: int, length: int, readers: str) -> str:
    kind = f"memref<{length}xi32>"
    read = f"%g§N = memref.get_global @t§N : {kind}\n%r§N = memref.load %g§N[%t] : {kind}\n"
    table = f'memref.global "private" constant @t§N : {kind} = dense<{list(range(length))}>'
    return device(each(count, table) + "\n"
                  + readers.replace("§R", each(count, read + store("%r§N"))))


def blocks(step: str) -> Callable[[int], str]:
    return lambda n: body(f"cf.br ^b0(%v0 : i32)\n{each(n, step)}\n"
                          f"^b{n}(%last: i32):\n{store('%last')}")


def function(text: str) -> str:
    return f"func.func @f(%v0: i32, %b: i1) {{\n{text}\nreturn\n}}"


ADD = "%v§P = arith.muli %v§N, %v§N : i32"
CAST = f"memref.cast %m§N : {M} to {M}"
IF = "%v§P = scf.if %b -> i32 {\n%x = arith.muli %v§N, %v0 : i32\nscf.yield %x : i32\n" \
     "} else {\nscf.yield %v0 : i32\n}"
DIAMOND = ("^b§N(%x§N: i32):\ncf.cond_br %b, ^t§N, ^b§P(%x§N : i32)\n"
           "^t§N:\n%y§N = arith.muli %x§N, %v0 : i32\ncf.br ^b§P(%y§N : i32)")
SLOT = "memref<1xi32, #spirv.storage_class<Function>>"
ATOMIC = f"%v§P = memref.atomic_rmw addi %v§N, %z[%t] : (i32, {M}) -> i32"
BLOCK = "!spirv.ptr<!spirv.struct<(f32 [0])>, StorageBuffer>"
ALIASED = ("spirv.module @m§N Logical GLSL450 {\n"
           + each(2, f"spirv.GlobalVariable @v§N bind(0, 0) {{aliased}} : {BLOCK}") + "\n}")

SHAPES: dict[str, Shape] = {
    "ops": Shape(chain(ADD), 10000),
    "long-names": Shape(chain(ADD.replace("%v§P = ", "%a_long_name§N_end = ")
                              + "\n%v§P = arith.xori %a_long_name§N_end, %v0 : i32"), 5000),
    "constants": Shape(chain("%k§N = arith.constant §P : i32\n"
                             "%v§P = arith.xori %v§N, %k§N : i32"), 5000),
    "accesses": Shape(chain(f"%i§N = arith.constant §N : index\n{store('%v§N', '%z', '%i§N')}\n"
                            f"%v§P = memref.load %a[%i§N] : {M}"), 2000),
    "atomics": Shape(chain(ATOMIC), 3000),
    "barriers": Shape(chain(f"{store('%v§N')}\ngpu.barrier\n%v§P = memref.load %z[%t] : {M}"),
                      3000),
    "variables": Shape(chain(f"%s§N = memref.alloca() : {SLOT}\n"
                             f"memref.store %v§N, %s§N[%c0] : {SLOT}\n"
                             f"%v§P = memref.load %s§N[%c0] : {SLOT}"), 2000),
    "lanes": Shape(chain(f"%w§N = vector.broadcast %v§N : i32 to {V}\n"
                         f"%v§P = vector.reduction <mul>, %w§N : {V} into i32"), 2000),
    "inserts": Shape(lambda n: body(
        f"%w0 = vector.broadcast %v0 : i32 to {V}\n"
        + each(n, f"%w§P = vector.insert %v0, %w§N[1] : i32 into {V}\n"
                  f"%e§N = vector.extract %w§P[0] : i32 from {V}\n{store('%e§N')}")), 2000),
    "ifs": Shape(chain(IF), 2000),
    "loops": Shape(chain("%v§P = scf.for %i = %c0 to %t step %c1 iter_args(%p = %v§N) -> i32 {\n"
                         "%x = arith.muli %p, %v0 : i32\nscf.yield %x : i32\n}"), 1500),
    "cases": Shape(lambda n: body("scf.index_switch %t\n" + each(
        n, f"case §N {{\n{store('%v0')}\nscf.yield\n}}") + "\ndefault {\n}"), 1500),
    "diamonds": Shape(blocks(DIAMOND), 1500),
    "jumps": Shape(blocks("^b§N(%x§N: i32):\n%y§N = arith.muli %x§N, %v0 : i32\n"
                          "cf.br ^b§P(%y§N : i32)"), 3000),
    "exits": Shape(lambda n: blocks(f"^b§N(%x§N: i32):\n{store('%x§N')}\ncf.cond_br %b, "
                                    f"^b§P(%v0 : i32), ^b{n}(%x§N : i32)")(n), 1000),
    "views": Shape(views(f"memref.cast %a : {M} to {M}", CAST), 2000),
    "views-of-a-choice": Shape(views(f"arith.select %b, %a, %z : {M}", CAST), 1000),
    "choices": Shape(views(f"arith.select %b, %a, %z : {M}", f"arith.select %b, %m§N, %z : {M}"),
                     1000),
    "carried-scalars": Shape(carried("i32", "arith.muli %v0, %v0 : i32", store("%r#§N")), 1000),
    "carried-vectors": Shape(carried(V, f"vector.broadcast %v0 : i32 to {V}",
                                     f"%e§N = vector.extract %r#§N[1] : i32 from {V}\n"
                                     + store("%e§N")), 500),
    "kernels": Shape(lambda n: device(each(n, kernel(store("%v0"), "k§N"))), 1000),
    "helpers": Shape(helpers("arith.muli %x, %x : i32", "0"), 1000),
    "helpers-reflected": Shape(helpers("arith.muli %x, %x : i32", "0"), 1000,
                               options=("--reflect=/dev/null",)),
    "helpers-with-an-id": Shape(helpers("arith.constant 0 : i32\n%t = gpu.thread_id y\n"
                                        "%u = arith.index_cast %t : index to i32\n"
                                        "cf.br ^last(%u : i32)\n^last(%w: i32):\n"
                                        "return %w : i32\n^dead:", "§N"), 1000),
    "calls": Shape(lambda n: device(
        each(n, f"func.func private @f§N(%m: {M}, %t: index, %v: i32) {{\n{store('%v', '%m')}\n"
                "return\n}") + kernel(each(n, f"func.call @f§N(%a, %t, %v0) : ({M}, index, i32) "
                                              "-> ()"))), 1000),
    "shared-table": Shape(lambda n: tables(1, 20 * n, each(n, kernel("§R", "k§N"))), 300),
    "tables": Shape(lambda n: tables(n, 4, kernel("§R")), 1000),
    "aliases": Shape(lambda n: each(n, "#m§N = affine_map<(i) -> (i + §N)>") + "\n" + body(
        each(n, f"%i§N = affine.apply #m§N(%t)\n{store('%v0', at='%i§N')}")), 2000),
    "host-ops": Shape(lambda n: host(each(n, 'acme.weight @w§N : tensor<4xf32>')
                                     + f"\ngpu.module @m {{ {kernel('')} }}"), 3000),
    "one-line": Shape(lambda n: chain(IF.replace("}", '} loc("a":1:1)').replace(
        ' loc("a":1:1) else', " else"))(n).replace("\n", " "), 2000),
    "modules-in-a-pass": Shape(
        lambda n: host(each(n, f"gpu.module @m§N {{ {kernel(store('%v0'))} }}")), 200, TO_SPIRV),
    "modules-cleaned": Shape(lambda n: host(each(n, f"gpu.module @m§N {{ {kernel('')} }}")), 300,
                             ("-p", "builtin.module(gpu.module(canonicalize,cse))")),
    "functions-cleaned": Shape(lambda n: each(n, function(ADD.replace("§N", "0")).replace(
        "@f", "@f§N")), 1000, ("-p", "builtin.module(func.func(canonicalize,cse))")),
    "modules-unified": Shape(lambda n: each(n, ALIASED), 500, ("--spirv-unify-aliased-resource",)),
    "helpers-in-a-pass": Shape(helpers("arith.muli %x, %x : i32", "0"), 1000, TO_SPIRV),
    "kernels-in-a-pass": Shape(lambda n: device(each(n, kernel(store("%v0"), "k§N"))), 300,
                               TO_SPIRV),
    "ifs-in-a-pass": Shape(chain(IF), 1000, TO_SPIRV),
    "ifs-cleaned": Shape(chain(IF), 2000, CLEAN),
    "diamonds-cleaned": Shape(blocks(DIAMOND), 1500, CLEAN),
    "printed-names": Shape(lambda n: function(each(n, "%k§N = arith.constant 1.0 : f32")), 10000,
                           ("--verify-each",)),
    "printed-results": Shape(lambda n: function(
        f"%r:{n} = builtin.unrealized_conversion_cast {each(n, '%v0', ', ')} : "
        f"{each(n, 'i32', ', ')} to {each(n, 'f32', ', ')}"), 5000, ("--verify-each",)),
    "attributes": Shape(lambda n: f"module attributes {{{each(n, 'a.k§N = §N', ', ')}}} {{\n}}",
                        5000, ("--verify-each",)),
}
