"""Compiles and validates small kernels, and searches each one's disassembly or error."""

import re
import subprocess
import sys

ROW = "memref<64xi32>"
FAR = "memref<64xi32, #spirv.storage_class<PhysicalStorageBuffer>>"
TWO = f"%a: {ROW}, %b: {ROW}"
APART = f"%a: {ROW} {{llvm.noalias}}, %b: {ROW} {{llvm.noalias}}"
START = """%t = gpu.thread_id x
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %first = arith.cmpi eq, %t, %c0 : index"""
OPENCL = "--target-env=opencl2.0"
failures = 0


def check(body, *wanted, arguments=TWO, flags="", abi="", target="", around=""):
    """Each of `wanted` is a pattern that must be found, after `!` one that must not, or after
    `error:` one for the message."""
    global failures
    attributes = abi or "known_block_size = array<i32: 64, 1, 1>"
    text = f"""gpu.module @m {target and f"attributes {{spirv.target_env = {target}}}"} {{ {around}
      gpu.func @k({arguments}) kernel attributes {{{attributes}}} {{
        {START}
        {body}
        gpu.return
      }} }}"""
    done = subprocess.run(["spirule", "-", "--validate", *flags.split()], input=text.encode(),
                          capture_output=True, timeout=60)
    found = done.stderr.decode()
    if done.returncode == 0:
        found = subprocess.check_output(["spirv-dis", "--no-indent"], input=done.stdout).decode()
    for pattern in wanted:
        holds = bool(re.search(pattern.removeprefix("!").replace("error: ", "error: .*"), found,
                               re.MULTILINE)) != pattern.startswith("!")
        if not holds or done.returncode != pattern.startswith("error:"):
            print(f"({arguments}) {flags}\n{body}\nwanted {pattern}, got:\n{found[:2500]}")
            failures += 1


def load(name, memref, type=ROW):
    return f"{name} = memref.load {memref}[%t] : {type}\n"


def store(value, memref, type=ROW):
    return f"memref.store {value}, {memref}[%t] : {type}\n"


def update(memref, kind="addi", type=ROW):
    return f"memref.atomic_rmw {kind} %one, {memref}[%c0] : (i32, {type}) -> i32\n"


def on(position, decoration):
    return f"OpDecorate %k_arg_{position} {decoration}$"


def abi(more):
    return f"spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1], {more}>"


def stating(limits):
    return f"#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<{limits}>>"


# Overlap, and what is only read or written.
COPY = load("%v", "%a") + store("%v", "%b")
check(COPY, on(0, "Aliased"), on(1, "Aliased"), on(0, "NonWritable"), on(1, "NonReadable"),
      "!Restrict")
check(COPY, on(0, "Restrict"), on(1, "Restrict"), "!Aliased", arguments=APART)
check(COPY, on(0, "Restrict"), "!Aliased", arguments=f"%a: {ROW} {{llvm.noalias}}, %b: {ROW}")
check(COPY, on(0, "Restrict"), "!Aliased", flags="--assume-no-alias")
check(COPY, "Restrict", flags=f"--assume-no-alias {OPENCL}")
check(load("%v", "%a") + store("%v", "%a"), "!Aliased", "!" + on(0, r"Non\w+"), flags="-O0")
DISTINCT = f"%x, %y = memref.distinct_objects %a, %b : {ROW}, {ROW}\n"
DISTINCT += load("%v", "%x") + store("%v", "%y")
check(DISTINCT, "!Aliased")
check(DISTINCT + store("%one", "%a"), on(0, "Aliased"))
check(f"memref.copy %a, %b : {ROW} to {ROW}", on(0, "NonWritable"), on(1, "NonReadable"))
check(f"%x = arith.select %first, %a, %b : {ROW}\n" + store("%one", "%x"), "!NonWritable")
check("%v = arith.constant 1 : i8\n" + store("%v", "%a", "memref<64xi8>"), "!NonReadable",
      arguments="%a: memref<64xi8>")
check(load("%v", "%a", FAR) + store("%v", "%b"), on(1, "Aliased"),
      arguments=f"%a: {FAR}, %b: {ROW}", flags="--target-env=vulkan1.3")
check(COPY, on(0, "Volatile"),
      arguments=f"%a: {ROW} {{spirv.decoration = #spirv.decoration<Volatile>}}, %b: {ROW}")
BOUND = f"{ROW} {{spirv.interface_var_abi = #spirv.interface_var_abi<(1, 2)>}}"
check(COPY, on(0, "Aliased"), "!NonWritable", arguments=f"%a: {BOUND}, %b: {BOUND}")
check(COPY, "error: both have binding 2", arguments=f"%a: {BOUND}, %b: {BOUND}",
      flags="--assume-no-alias")

# Coherent, where a write and a later access lie on two sides of a barrier.
BARRIER = "gpu.barrier\n"
check(store("%one", "%a") + BARRIER + COPY, on(0, "Coherent"), "!" + on(1, "Coherent"),
      arguments=APART)
check(load("%v", "%a") + BARRIER + store("%v", "%b"), "!Coherent")
check(f"affine.for %i = 0 to 9 {{ {COPY} {BARRIER} }}", on(0, "Coherent"), on(1, "Coherent"))
check(store("%one", "%a", FAR) + BARRIER + f"%x = arith.select %first, %b, %a : {FAR}\n"
      + load("%v", "%x", FAR) + store("%v", "%b", FAR),
      r"OpMemberDecorate (%\w+) 0 Coherent(?s:.*)^(%\w+) = OpTypePointer \w+ \1$"
      r"(?s:.*)OpSelect \2 ",
      arguments=f"%a: {FAR}, %b: {FAR}", flags="--target-env=vulkan1.3")

# The order of atomics: 328 acquires and releases buffers and workgroup memory.
RELAXED, ORDERED = r"OpAtomic\w+ %uint %\w+ %uint_[12] %uint_0 ", r"%uint_1 %uint_328 "
check(load("%v", "%a") + "%old = " + update("%b"), RELAXED, "!Coherent")
check("%old = " + update("%a") + store("%old", "%b"), RELAXED)
check(store("%one", "%a") + "%old = " + update("%b"), ORDERED, on(0, "Coherent"))
check("%old = " + update("%a") + load("%v", "%b") + "%w = arith.addi %v, %old : i32\n"
      + store("%w", "%b"), ORDERED, on(1, "Coherent"), arguments=APART)
check(store("%one", "%a") + "%old = " + update("%b", "muli"),
      r"OpMemoryBarrier %uint_1 %uint_328(?s:.*)CompareExchange(?s:.*)OpMemoryBarrier")
check(store("%one", "%a") + "%old = " + update("%b"), RELAXED, "OpMemoryBarrier %uint_2 %uint_784",
      flags="--target-env=opencl1.2")
check(BARRIER + COPY, "OpControlBarrier %uint_2 %uint_2 %uint_776",
      flags="--target-env=opencl3.0 -O0")

# Ops that all must reach.
REDUCE = "%sum = gpu.all_reduce add %one {} : (i32) -> i32\n" + store("%sum", "%b")
check(f"scf.for %i = %c0 to %t step %c1 {{ {REDUCE} }}", "error: may diverge")
check(f"cf.cond_br %first, ^end, ^on\n^on: {REDUCE} cf.br ^end\n^end:", "error: may diverge")
check(f"scf.if %first {{ {REDUCE.replace('%one', '%one uniform')} }}", "OpControlBarrier")
check(f"""%n = memref.load %a[%c0] : {ROW}
  %rounds = arith.index_cast %n : i32 to index
  %own = arith.index_cast %t : index to i32
  %r = scf.for %i = %c0 to %rounds step %c1 iter_args(%x = %own) -> i32 {{
    %y = gpu.all_reduce add %x {{}} : (i32) -> i32
    %z = arith.addi %y, %own : i32
    scf.yield %z : i32
  }}""", "OpControlBarrier")
check(f"""%r = scf.while (%x = %c0) : (index) -> index {{
    %more = arith.cmpi slt, %x, %c1 : index
    scf.condition(%more) %x : index
  }} do {{ ^bb0(%y: index): {REDUCE} scf.yield %t : index }}""", "error: may diverge")
check(f"""%own = memref.alloca() : memref<i1>
  memref.store %first, %own[] : memref<i1>
  %c = memref.load %own[] : memref<i1>
  scf.if %c {{ {REDUCE} }}""", "error: may diverge")
for op, diverges in [("thread_id y", False), ("block_id x", False), ("global_id x", True),
                     ("lane_id", True)]:
    check(f"%id = gpu.{op}\nscf.for %i = %c0 to %id step %c1 {{ {REDUCE} }}",
          "error: may diverge" if diverges else "OpControlBarrier", flags="-O0")
check("%g = memref.get_global @g : memref<index, 5>\n%n = memref.load %g[] : memref<index, 5>\n"
      f"scf.for %i = %c0 to %n step %c1 {{ {REDUCE} }}", "error: may diverge",
      around="memref.global @g : memref<index, 5> = uninitialized")
check('%p = spirv.Variable : !spirv.ptr<i1, Function>\n%c = spirv.Load "Function" %p : i1\n'
      f"scf.if %c {{ {REDUCE} }}", "error: may diverge")


def mapped(entry, body=store("%one", "%a")):
    return f"scf.forall (%i) in (8) {{ {body} }} {{mapping = [{entry}]}}\n"


check(f"scf.if %first {{ {mapped('#gpu.thread<x>')} }}", "error: must reach a mapped")
check(mapped("#gpu.thread<x>", REDUCE), "error: may diverge")
check(mapped("#gpu.lane<linear_dim_0>"), "error: its mapping must")
check(mapped("#gpu.block<x>") + COPY, "error: other workgroups")
check(f"affine.for %k = 0 to 2 {{ {mapped('#gpu.block<x>')} }}", "error: other workgroups")
check(f"scf.parallel (%i) = (%c0) to (%t) step (%c1) {{ {COPY} }} {{mapping = "
      "[#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}",
      "error: convert-parallel-loops-to-gpu")

# Hints.
LOOP = f"scf.for %i = %c0 to %t step %c1 {{ {COPY} }}"
check(LOOP + " {spirv.loop_control = #spirv.loop_control<Unroll>}", "OpLoopMerge .* Unroll")
check(LOOP + " {spirv.loop_control = #spirv.loop_control<PeelCount>}", "error: loop_control")
check(LOOP + " {loop_annotation = #llvm.loop_annotation<unroll = <disable = true>>}", "DontUnroll")
check(f"affine.for %i = 0 to 99 {{ {COPY} }} {{llvm.loop_annotation = "
      "#llvm.loop_annotation<unroll = <full = true>>}", "OpLoopMerge .* Unroll")
check(f"scf.if %first {{ {COPY} }} {{spirv.selection_control = #spirv.selection_control<Flatten>}}",
      "OpSelectionMerge .* Flatten")

# Numbers that an index cannot hold.
for constant in ["arith.constant 2147483648 : index",
                 "affine.apply affine_map<(d) -> (d floordiv 3000000000)>(%t)"]:
    check(f"%n = {constant}\n%v = arith.index_cast %n : index to i32\n" + store("%v", "%a"),
          "error: does not fit an index")
check(f"%p = memref.extract_aligned_pointer_as_index %a : {FAR} -> index\n"
      f"%same = arith.cmpi eq, %p, %t : index\nscf.if %same {{ {store('%one', '%a', FAR)} }}",
      "error: an address does not fit", arguments=f"%a: {FAR}",
      flags="--target-env=vulkan1.3 --capability=Int64")
check(f"%x = memref.view %a[%c1][] : memref<512xi8> to {ROW}\n" + store("%one", "%x"),
      "error: multiple of 4 bytes", arguments="%a: memref<512xi8>")
HUGE = "memref<2000000000xi32, #spirv.storage_class<PhysicalStorageBuffer>>"
check(store("%one", "%a", HUGE), "OpConvertUToPtr", arguments=f"%a: {HUGE}",
      flags="--target-env=vulkan1.3 --capability=Int64 --index-bits=64")
check(COPY, "Physical64", "OpPtrAccessChain", "OpUConvert %uint", flags=f"{OPENCL} --index-bits=32")

# What the target states, and what a kernel asks for.
check(COPY, "error: max_compute_workgroup_size of 64 along x",
      target=stating("max_compute_workgroup_size = [32, 32, 32]"))
check(COPY, "LocalSize 64", target=stating("max_compute_workgroup_invocations = 64"))
check(COPY, "error: no subgroups of 16", abi=abi("subgroup_size = 16"),
      target=stating("min_subgroup_size = 32, max_subgroup_size = 64"))
check(COPY, "SubgroupSize 16", abi=abi("subgroup_size = 16"), flags="--target-env=opencl2.2")
check(COPY, "error: another workgroup size",
      abi=abi("subgroup_size = 8") + ", known_block_size = array<i32: 32, 1, 1>")
check(COPY, "LocalSize 64 1 1", flags="--workgroup-size=8")
check("%g = memref.get_global @g : memref<64xi32>\n" + load("%v", "%g") + store("%v", "%a")
      + f"%own = memref.alloca() {{alignment = 32}} : {ROW}\n" + store("%v", "%own")
      + f"memref.copy %own, %b : {ROW} to {ROW}", "Alignment 128", "Alignment 32", flags=OPENCL,
      around=f"memref.global @g : {ROW} = uninitialized {{alignment = 128}}")

check(COPY, "error: no attribute 'spirv.entry_pint_abi'", abi="spirv.entry_pint_abi = 1")
check(COPY, "error: no attribute 'spirv.binding'", arguments=f"%a: {ROW} {{spirv.binding}}")
check(COPY, "error: must be a #spirv.target_env", target="#spirv.vce<v1.3, [Shader], []>")

# Images and OpenCL's groups.
for element, texel, format in [("f16", "float", "R16f"), ("i16", "int", "R16i"),
                               ("i32", "int", "R32i"), ("ui16", "uint", "R16ui")]:
    for flags in ["", "--capability=Float16,Int16,StorageBuffer16BitAccess"]:
        image, out = f"memref<64x{element}, #spirv.storage_class<Image>>", f"memref<64x{element}>"
        check(load("%v", "%a", image) + store("%v", "%b", out),
              f"OpTypeImage %{texel} 1D .* {format}", arguments=f"%a: {image}, %b: {out}",
              flags=flags)
IMAGE = "memref<2x5xi32, affine_map<(a, b) -> (b, a)>, #spirv.storage_class<Image>>"
check(f"%v = memref.load %a[%t, %c1] : {IMAGE}\n" + store("%v", "%b"),
      r"OpCompositeConstruct %v2uint %\w+ %uint_1", arguments=f"%a: {IMAGE}, %b: {ROW}")
check(load("%v", "%a", "memref<64xi8>") + "%r = gpu.all_reduce maxsi %v {} : (i8) -> i8\n"
      + store("%r", "%a", "memref<64xi8>"), "OpGroupSMax %uint", arguments="%a: memref<64xi8>",
      flags=OPENCL)
check(load("%v", "%a", "memref<64xf64>") + "%r = gpu.subgroup_reduce minimumf %v : (f64) -> f64\n"
      + store("%r", "%a", "memref<64xf64>"), "OpGroupNonUniformSMin", "OpGroupNonUniformUMin",
      arguments="%a: memref<64xf64>", flags="--capability=Float64,GroupNonUniformArithmetic")
check(load("%v", "%a") + "%r:2 = gpu.rotate %v, 3, 4 : i32\n" + store("%r#0", "%b"),
      "OpGroupNonUniformRotateKHR", "!Shuffle",
      flags="--capability=GroupNonUniformRotateKHR --extension=SPV_KHR_subgroup_rotate")

# A divisor that was an integer is never huge, so nothing is scaled for it.
FLOATS = "memref<64xf32>"
DIVIDE = "%q = arith.divf %x, %y : f32\n" + store("%q", "%a", FLOATS)
check(load("%x", "%a", FLOATS) + load("%n", "%b") + "%y = arith.sitofp %n : i32 to f32\n" + DIVIDE,
      "OpFDiv", "!OpFMul", arguments=f"%a: {FLOATS}, %b: {ROW}")
check(load("%x", "%a", FLOATS) + load("%y", "%b", FLOATS) + DIVIDE, "OpFDiv", "OpFMul",
      arguments=f"%a: {FLOATS}, %b: {FLOATS}")

# Without Int64, a table of i64 is one of words, the low one first.
check("%table = memref.get_global @table : memref<2xi64>\n%i = arith.andi %t, %c1 : index\n"
      "%v = memref.load %table[%i] : memref<2xi64>\n" + store("%v", "%a", "memref<64xi64>"),
      "OpConstantComposite .* %uint_7 %uint_2 %uint_4294967295 %uint_4294967295$", "!Int64",
      arguments="%a: memref<64xi64>",
      around='memref.global "private" constant @table : memref<2xi64> = dense<[8589934599, -1]>')

# Under WebGPU, a driver must not cancel a function against its inverse.
for function, instruction in (("exp2 %x", "Exp2"), ("powf %x, %x fastmath<afn>", "Pow")):
    check(load("%x", "%a", FLOATS) + f"%y = math.{function} : f32\n" + store("%y", "%a", FLOATS),
          rf"(%\d+) = OpExtInst %float %\d+ {instruction} .*\n(.*\n)*.* = OpBitcast %uint \1$",
          "NumWorkgroups", arguments=f"%a: {FLOATS}", flags="--target-env=webgpu")

# OpenCL's extremes of constants fold as they are built.
for name, extreme in (("minsi", 4294967293), ("maxsi", 1), ("minui", 1), ("maxui", 4294967293)):
    check(f"%less = arith.constant -3 : i32\n%v = arith.{name} %less, %one : i32\n"
          + store("%v", "%a"), rf"OpStore %\d+ %uint_{extreme}\b", flags=f"-O0 {OPENCL}")

# What llvm-spirv cannot read.
check(load("%v", "%a") + load("%w", "%b") + """%s:2 = arith.mulsi_extended %v, %w : i32
  %u:2 = arith.mului_extended %v, %w : i32
  %c:2 = arith.addui_extended %s#0, %u#0 : i32, i1
  %carry = arith.extui %c#1 : i1 to i32
  %three = vector.from_elements %s#1, %u#1, %carry : vector<3xi32>
  %two = vector.broadcast %c#0 : i32 to vector<2xi32>
  %x = arith.muli %three, %three : vector<3xi32>
  %y = arith.muli %two, %two : vector<2xi32>
  %all = vector.shuffle %x, %y [0, 1, 2, 4] : vector<3xi32>, vector<2xi32>
  memref.store %all, %c4[%t] : memref<64xvector<4xi32>>""", "s_mul_hi", "u_mul_hi",
      "!Extended|Carry|CompositeConstruct|VectorShuffle", flags=OPENCL,
      arguments=TWO + ", %c4: memref<64xvector<4xi32>>")

# spirv ops of the input get semantics that Vulkan accepts: 264 orders workgroup memory.
CELL = "!spirv.ptr<i32, Workgroup>"
REAL = "!spirv.ptr<f32, Workgroup>"
CELLS = f"spirv.GlobalVariable @cell : {CELL}\nspirv.GlobalVariable @real : {REAL}"
ADDRESSES = f"""%p = spirv.mlir.addressof @cell : {CELL}
  %q = spirv.mlir.addressof @real : {REAL}
  %half = arith.constant 0.5 : f32
"""
ops = [f"%r{name} = spirv.Atomic{name} <Workgroup> <AcquireRelease> %p, %one : {CELL}"
       for name in "And IAdd ISub Or SMax SMin UMax UMin Xor Exchange".split()]
ops += [f"%r{name} = spirv.Atomic{name} <Workgroup> <AcquireRelease> %p : {CELL}"
        for name in ("IIncrement", "IDecrement")]
ops += [f"%r{name} = spirv.EXT.Atomic{name} <Workgroup> <AcquireRelease> %q, %half : {REAL}"
        for name in ("FAdd", "FMin", "FMax")]
ops += [f"%r = spirv.AtomicCompareExchange <Workgroup> <AcquireRelease> <None> %p, %one, %one"
        f" : {CELL}", f"spirv.AtomicStore <Workgroup> <WorkgroupMemory> %p, %one : {CELL}",
        f"%l = spirv.AtomicLoad <Workgroup> <Acquire> %p : {CELL}",
        "spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease>"]
check(ADDRESSES + "\n".join(ops), "%uint_264", "%uint_258", r"!%uint_(8|256)\b", around=CELLS,
      flags="--capability=AtomicFloat32AddEXT,AtomicFloat32MinMaxEXT "
      "--extension=SPV_EXT_shader_atomic_float_add,SPV_EXT_shader_atomic_float_min_max")
POINTER = "!spirv.ptr<i32, PhysicalStorageBuffer>"
for access in ['%v = spirv.Load "PhysicalStorageBuffer" %p ["Aligned|Volatile", 2] : i32',
               'spirv.Store "PhysicalStorageBuffer" %p, %one ["Aligned", 12] : i32']:
    check(f"%p = spirv.ConvertUToPtr %a : i64 to {POINTER}\n{access}", "error: an alignment",
          arguments="%a: i64", flags="--target-env=vulkan1.3 --capability=Int64")
MATRIX = "!spirv.coopmatrix<8x8xi32, Subgroup, MatrixAcc>"
OWN = "!spirv.ptr<i32, Function>"
for access in [f"%m = spirv.KHR.CooperativeMatrixLoad %p, %one, <RowMajor> : {OWN}, i32 -> {MATRIX}"
               "\n%v = spirv.CompositeExtract %m[0 : i32] : " + MATRIX + "\n" + store("%v", "%a"),
               f"%m = spirv.Undef : {MATRIX}\n"
               f"spirv.KHR.CooperativeMatrixStore %p, %m, %one, <RowMajor> : {OWN}, {MATRIX}, i32"]:
    check(f"%p = spirv.Variable : {OWN}\n{access}", "error: matrices outside buffers",
          flags="--target-env=vulkan1.3 --capability=CooperativeMatrixKHR "
          "--extension=SPV_KHR_cooperative_matrix")

sys.exit(failures != 0)
