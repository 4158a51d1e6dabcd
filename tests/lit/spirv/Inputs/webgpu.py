"""Prints a function for each instruction, with what FileCheck is to find in it afterwards."""

PARAMETERS = ", ".join([
    "%u: i32", "%s: si32", "%f: f32", "%h: vector<2xf16>", "%pu: !spirv.ptr<i32, Workgroup>",
    "%ps: !spirv.ptr<si32, Workgroup>", "%b: vector<2xi1>",
])
ROWS = []


def row(text, result, wanted, gone=None):
    ROWS.append((f"%r = spirv.{text}", result, wanted, gone))


for sign, x, own, other in (("S", "%u", "i32", "si32"), ("U", "%s", "si32", "i32")):
    def retyped(text, result=own, tail=""):
        name = text.split()[0]
        row(f"{text} : {own}{tail}", result, f"spirv.{name} {{{{.*}}}} : {other}")

    for test in ("LessThan", "LessThanEqual", "GreaterThan", "GreaterThanEqual"):
        retyped(f"{sign}{test} {x}, {x}", "i1")
    retyped(f"GL.Find{sign}Msb {x}")
    retyped(f"GL.{sign}Clamp {x}, {x}, {x}")
    retyped(f"BitField{sign}Extract {x}, {x}, {x}", tail=f", {own}, {own}")
    retyped(f"ShiftRight{'Arithmetic' if sign == 'S' else 'Logical'} {x}, {x}", tail=f", {own}")
    retyped(f"Convert{sign}ToF {x}", "f32", " to f32")
    retyped(f"{sign}Convert {x}", "i64", " to i64")
    for extreme in ("Min", "Max"):
        retyped(f"GL.{sign}{extreme} {x}, {x}")
        retyped(f"GroupNonUniform{sign}{extreme} <Subgroup> <Reduce> {x}", tail=f" -> {own}")
        atomic = (f"Atomic{sign}{extreme} <Workgroup> <None> %p{x[1]}, {x} : "
                  f"!spirv.ptr<{own}, Workgroup>")
        row(atomic, own, "AtomicCompareExchange", f"Atomic{sign}")
        ROWS.append((f"%old = spirv.{atomic}\n%r = spirv.Constant true", "i1", "AtomicLoad",
                     f"Atomic{sign}"))
    if sign == "S":
        for text in ("GL.SAbs %u", "GL.SSign %u", "SNegate %u", "SDiv %u, %u", "SRem %u, %u"):
            retyped(text)

row("ConvertFToS %f : f32 to i32", "i32", "ConvertFToS {{.*}} to si32")
row("ConvertFToU %f : f32 to si32", "si32", "ConvertFToU {{.*}} to i32")
row("GL.Ldexp %f : f32, %u : i32 -> f32", "f32", "Ldexp {{.*}} : si32")
row("SLessThan %s, %s : si32", "i1", "SLessThan", "Bitcast")
row("SMod %s, %s : si32", "si32", "SDiv", "SMod")
PAIR = "!spirv.struct<(i32, i32)>"
for name in ("UMulExtended", "SMulExtended", "IAddCarry", "ISubBorrow"):
    row(f"{name} %u, %u : {PAIR}", PAIR, "CompositeConstruct", name)
for name in ("LogicalAnd", "LogicalOr"):
    row(f"{name} %b, %b : vector<2xi1>", "vector<2xi1>", "Select", name)
for name in ("IsNan", "IsInf"):
    row(f"{name} %f : f32", "i1", "BitwiseAnd", name)
for test in ("Equal", "NotEqual", "LessThan", "LessThanEqual", "GreaterThan", "GreaterThanEqual"):
    row(f"FUnord{test} %f, %f : f32", "i1", "LogicalNot", "{{FUnord|NotEqual}}")
for extreme in ("Min", "Max"):
    row(f"GL.N{extreme} %f, %f : f32", "f32", f"GL.F{extreme}", "{{GL.N|IsNan}}")
row("GL.FrexpStruct %f : f32 -> !spirv.struct<(f32, i32)>", "!spirv.struct<(f32, i32)>",
    "CompositeConstruct", "Frexp")
row("QuantizeToF16 %f : f32", "f32", "Bitcast", "Quantize")
row("Bitcast %h : vector<2xf16> to f32", "f32", "PackHalf2x16", "Bitcast {{.*}}f16")
row("Bitcast %f : f32 to vector<2xf16>", "vector<2xf16>", "UnpackHalf2x16", "Bitcast {{.*}}f16")
row("Constant 0x7C00 : f16", "f16", "Constant 2139095040 : i32", "Constant {{.*}}f16")
row("Constant dense<[1.0, 0xFF800000]> : tensor<2xf32> : !spirv.array<2 x f32>",
    "!spirv.array<2 x f32>", "Constant -8388608 : i32", "dense")
row("Constant [dense<0x7F800000> : vector<2xf32>] : !spirv.array<1 x vector<2xf32>>",
    "!spirv.array<1 x vector<2xf32>>", "Constant dense<2139095040>", "0x7F8")
row('Load "Workgroup" %pu ["Aligned|Volatile", 4] : i32', "i32", '["Volatile"]', "Aligned")
ROWS += [
    ('spirv.Store "Workgroup" %pu, %u ["Aligned", 4] : i32\n%r = spirv.Constant true', "i1",
     "Store", "Aligned"),
    ("%c = spirv.Constant 0x7F800000 : f32\n"
     "%v = spirv.Variable init(%c) : !spirv.ptr<f32, Function>\n"
     '%r = spirv.Load "Function" %v : f32', "f32", "Store", "init"),
]

print("spirv.module Logical GLSL450 {")
for n, (text, result, wanted, gone) in enumerate(ROWS):
    absent = f"// CHECK-NOT: {gone}\n" if gone else ""
    print(f"// CHECK-LABEL: @f{n}(\n{absent}// CHECK: {wanted}\n{absent}"
          f'spirv.func @f{n}({PARAMETERS}) -> {result} "None" {{\n'
          f"{text}\nspirv.ReturnValue %r : {result}\n}}")
print("}")
