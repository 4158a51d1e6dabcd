"""What lavapipe 22 or the validator would get wrong, in the plainest lowering."""

from _rows import Rows
from kit import Case, given, kernel, module, result

rows = Rows([0, 1, 2, 3, 4, 5, -6, 7], capabilities=["Int64"])
V = "vector<6xi32>"
START = f"""%a = vector.broadcast %x : i32 to {V}
  %b = arith.constant dense<100> : {V}
"""
END = f"\n%y = vector.reduction <maxsi>, %r#0 : {V} into i32"


def fibonacci(x):
    p, q = x, 100
    for _ in range(x):
        p, q = q, p + q
    return p


rows.add("for_rotates_vectors", START + f"""
  %r:2 = scf.for %j = %k0 to %x step %k1 iter_args(%p = %a, %q = %b) -> ({V}, {V}) : i32 {{
    %s = arith.addi %p, %q : {V}
    scf.yield %q, %s : {V}, {V}
  }}""" + END, fibonacci)
rows.add("while_gives_last_vector", START + f"""
  %r:3 = scf.while (%p = %a, %q = %b, %j = %k0) : ({V}, {V}, i32) -> ({V}, {V}, i32) {{
    %more = arith.cmpi slt, %j, %x : i32
    %next = arith.addi %j, %k1 : i32
    scf.condition(%more) %p, %q, %next : {V}, {V}, i32
  }} do {{
  ^bb0(%p: {V}, %q: {V}, %j: i32):
    %s = arith.addi %p, %q : {V}
    scf.yield %q, %s, %j : {V}, {V}, i32
  }}""" + END, fibonacci)
rows.add("while_stores_in_its_test", """%cell = memref.alloca() : memref<i32>
  memref.store %k1, %cell[] : memref<i32>
  %rounds = arith.andi %x, %k3 : i32
  %left = scf.while (%j = %rounds) : (i32) -> i32 {
    %far = arith.xori %i, %c1 : index
    %v = memref.load %in[%far] : ROW
    %old = memref.load %cell[] : memref<i32>
    %scaled = arith.muli %old, %k3 : i32
    %new = arith.addi %scaled, %v : i32
    memref.store %new, %cell[] : memref<i32>
    %more = arith.cmpi sgt, %j, %k0 : i32
    scf.condition(%more) %j : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.subi %j, %k1 : i32
    scf.yield %next : i32
  }
  %y = memref.load %cell[] : memref<i32>""",
         whole=lambda xs, i: (power := 3 ** (xs[i] % 4 + 1)) + xs[i ^ 1] * (power - 1) // 2)

WIDE = "%w = arith.extsi %x : i32 to i64\n%two = arith.constant 2 : i64\n"
for name, holds in {"slt": int.__lt__, "sle": int.__le__, "sgt": int.__gt__,
                    "sge": int.__ge__}.items():
    rows.add(f"extended_{name}",
             f"{WIDE}%t = arith.cmpi {name}, %w, %two : i64\n%y = arith.extui %t : i1 to i32",
             lambda x, holds=holds: int(holds(x, 2)))
rows.add("upper_half_of_constant", """%word = arith.constant dense<0x42003C00> : vector<1xi32>
  %pair = vector.bitcast %word : vector<1xi32> to vector<2xf16>
  %whole = arith.fptosi %pair : vector<2xf16> to vector<2xi32>
  %y = vector.reduction <add>, %whole, %x : vector<2xi32> into i32""", lambda x: x + 4)
TILE = "memref<8x2xf16, #gpu.address_space<workgroup>>"
rows.function("""func.func private @same(%x: i32) -> i32 {
  %cell = memref.alloca() : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  %y = memref.load %cell[] : memref<i32>
  return %y : i32
}""")
rows.add("upper_half_of_stored", f"""%tile = memref.alloc() : {TILE}
  %known = arith.constant dense<[1.0, 3.0]> : vector<2xf16>
  vector.store %known, %tile[%i, %c0] : {TILE}, vector<2xf16>
  %same = func.call @same(%x) : (i32) -> i32
  %pair = vector.load %tile[%i, %c0] : {TILE}, vector<2xf16>
  %whole = arith.fptosi %pair : vector<2xf16> to vector<2xi32>
  %y = vector.reduction <add>, %whole, %same : vector<2xi32> into i32""", lambda x: x + 4)
rows.add("through_unsigned", """%cell = memref.alloca() : memref<ui32>
  %u = builtin.unrealized_conversion_cast %x : i32 to ui32
  memref.store %u, %cell[] : memref<ui32>
  %v = memref.load %cell[] : memref<ui32>
  %s = builtin.unrealized_conversion_cast %v : ui32 to si32
  %y = builtin.unrealized_conversion_cast %s : si32 to i32""", lambda x: x)

BYTES = "memref<8xi8, #spirv.storage_class<PhysicalStorageBuffer>>"
COPY = f"""%i = gpu.global_id x
  %v = memref.load %from[%i] : {BYTES}
  memref.store %v, %to[%i] : {BYTES}"""
STORAGE_ONLY = module([kernel("addressed_bytes", f"%from: {BYTES}, %to: {BYTES}", COPY, (8, 1, 1))],
                      ["PhysicalStorageBufferAddresses", "StorageBuffer8BitAccess"], version="v1.5")
BUFFERS = [given("i8", range(-4, 4)).by_address(), result("i8", range(-4, 4)).by_address()]

WORDS = "memref<4xi32, #spirv.storage_class<PhysicalStorageBuffer>>"
LANES = module([kernel("addressed_lanes", f"%x: {WORDS}, %y: memref<1xi32>", f"""
  %c0 = arith.constant 0 : index
  %all = vector.load %x[%c0] : {WORDS}, vector<4xi32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %spread = vector.expandload %x[%c0], %mask, %all
      : {WORDS}, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %sum = vector.reduction <add>, %spread : vector<4xi32> into i32
  memref.store %sum, %y[%c0] : memref<1xi32>""", (1, 1, 1))],
               ["PhysicalStorageBufferAddresses"], version="v1.5")
ROW_AND_SUM = [given("i32", range(1, 5)).by_address(), result("i32", [1 + 2 + 2 + 3])]

TABLE = 'memref.global "private" constant @table : memref<4xf16> = dense<[1., 2., 3., 4.]>'
HALVES = module([TABLE, kernel("known_halves", "%y: memref<2xf32>", """
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %table = memref.get_global @table : memref<4xf16>
  %pair = vector.load %table[%c2] : memref<4xf16>, vector<2xf16>
  %wide = arith.extf %pair : vector<2xf16> to vector<2xf32>
  vector.store %wide, %y[%c0] : memref<2xf32>, vector<2xf32>""", (1, 1, 1))])

STORED = module(["func.func private @same(%x: f32) -> f32 {\n"
                 "%cell = memref.alloca() : memref<f32>\nmemref.store %x, %cell[] : memref<f32>\n"
                 "%y = memref.load %cell[] : memref<f32>\nreturn %y : f32\n}\n",
                 kernel("stored_halves", "%h: memref<2xf16>, %y: memref<2xf32>", """
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %known = arith.constant dense<[1.0, 3.0]> : vector<2xf16>
  vector.store %known, %h[%c0] : memref<2xf16>, vector<2xf16>
  %same = func.call @same(%one) : (f32) -> f32
  %pair = vector.load %h[%c0] : memref<2xf16>, vector<2xf16>
  %wide = arith.extf %pair : vector<2xf16> to vector<2xf32>
  %both = vector.insert %same, %wide[0] : f32 into vector<2xf32>
  vector.store %both, %y[%c0] : memref<2xf32>, vector<2xf32>""", (1, 1, 1))])

PAIRS = "vector<2xi64>"
narrow = Rows([0, 1, 2, 3, 4, 5, -6, 7])
narrow.add("for_rotates_pairs", f"""%w = arith.extsi %x : i32 to i64
  %a = vector.broadcast %w : i64 to {PAIRS}
  %b = arith.constant dense<100> : {PAIRS}
  %r:2 = scf.for %j = %k0 to %x step %k1 iter_args(%p = %a, %q = %b) -> ({PAIRS}, {PAIRS}) : i32 {{
    scf.yield %q, %p : {PAIRS}, {PAIRS}
  }}
  %sum = vector.reduction <add>, %r#0 : {PAIRS} into i64
  %y = arith.trunci %sum : i64 to i32""", lambda x: 200 if x > 0 and x % 2 else 2 * x)

CASES = [*rows.cases(), *narrow.cases(),
         Case((1, 1, 1), [result("f32", [3, 4])], "known_halves", HALVES),
         Case((1, 1, 1), [result("f16", [1, 3]), result("f32", [1, 3])], "stored_halves", STORED),
         Case((1, 1, 1), ROW_AND_SUM, "addressed_lanes", LANES),
         Case((1, 1, 1), BUFFERS, entry="addressed_bytes", source=STORAGE_ONLY)]
