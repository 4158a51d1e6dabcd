"""Prints one function for each fold that MLIR has too, so that mlir-opt can be the judge."""

import itertools

COMPARISONS = ["IEqual", "INotEqual"] + [
    sign + order + equal
    for sign in "SU"
    for order in ("LessThan", "GreaterThan")
    for equal in ("", "Equal")
]
SHIFTS = ["ShiftLeftLogical", "ShiftRightArithmetic", "ShiftRightLogical"]
ARITHMETIC = "IAdd ISub IMul SDiv UDiv SRem SMod UMod BitwiseAnd BitwiseOr BitwiseXor".split()
ARITH = "addi subi muli divsi ceildivsi ceildivui floordivsi remsi maxsi minui xori shrsi".split()
LOGIC = ["LogicalAnd", "LogicalOr", "LogicalEqual", "LogicalNotEqual"]
names = itertools.count()


def function(t, result, constants, *ops):
    """The last of `ops` is returned. Each may take %x, %p, the constants %k0... and %r0..."""
    print(f"func.func @f{next(names)}(%x: {t}, %p: i1) -> {result} {{")
    for k, literal in enumerate(constants):
        print(f"  %k{k} = {literal}")
    for k, op in enumerate(ops):
        print(f"  %r{k} = {op}")
    print(f"  return %r{len(ops) - 1} : {result}\n}}")


def constant(t, number):
    if t == "i1":
        return f"spirv.Constant {'true' if number else 'false'}"
    return f"spirv.Constant {f'dense<{number}>' if 'vector' in t else number} : {t}"


def binary(op, t, lhs, rhs):
    """An operand is a number, or "%x"."""
    constants = [constant(t, n) for n in (lhs, rhs) if n != "%x"]
    operands = [lhs if lhs == "%x" else "%k0", rhs if rhs == "%x" else f"%k{len(constants) - 1}"]
    types = f"{t}, {t}" if op in SHIFTS else t
    result = t.replace("i8", "i1").replace("i32", "i1") if op in COMPARISONS else t
    function(t, result, constants, f"spirv.{op} {', '.join(operands)} : {types}")


VECTOR = "vector<2xi32>"
for op in ARITHMETIC + COMPARISONS + SHIFTS:
    for lhs, rhs in ((100, 7), (-128, 3), (7, 7)):
        binary(op, "i8", lhs, rhs)
    binary(op, VECTOR, [-9, 2147483647], [4, 31])
    binary(op, VECTOR, 20, [1, 6])
    binary(op, "i32", "%x", "%x")
    binary(op, "i32", 5, "%x")
    for n in (0, 1, -1):
        binary(op, "i32", "%x", n)
for op in ARITHMETIC + COMPARISONS:
    binary(op, "i8", 100, -7)
for op in LOGIC:
    for lhs, rhs in itertools.product([0, 1, "%x"], repeat=2):
        binary(op, "i1", lhs, rhs)
for op, t in (("SNegate", "i8"), ("Not", VECTOR), ("LogicalNot", "i1")):
    function(t, t, [constant(t, -128)], f"spirv.{op} %k0 : {t}")
    function(t, t, [], f"spirv.{op} %x : {t}", f"spirv.{op} %r0 : {t}")
for op in ("IEqual", "INotEqual"):
    function("i32", "i1", [constant("i32", 2)], f"spirv.{op} %x, %k0 : i32",
             "spirv.LogicalNot %r0 : i1")
for op in LOGIC[2:]:
    function("i1", "i1", [], f"spirv.{op} %x, %p : i1", "spirv.LogicalNot %r0 : i1")
function("i32", "i32", [constant("i32", 12), constant("i32", 6)], "spirv.UMod %x, %k0 : i32",
         "spirv.UMod %r0, %k1 : i32")
for mask in (255, 127):
    function("i8", "i32", [constant("i32", mask)], "spirv.UConvert %x : i8 to i32",
             "spirv.BitwiseAnd %r0, %k0 : i32")
for last in ("i64", "vector<2xf32>"):
    function("i64", last, [], "spirv.Bitcast %x : i64 to f64",
             f"spirv.Bitcast %r0 : f64 to {last}")
function("i32", "i32", [], "spirv.Select %p, %x, %x : i1, i32")
for truth in (0, 1):
    function("i32", "i32", [constant("i1", truth), constant("i32", 3)],
             "spirv.Select %k0, %x, %k1 : i1, i32")
function("i32", VECTOR, [constant("vector<2xi1>", "[true, false]"), constant(VECTOR, [1, 2]),
                         constant(VECTOR, 9)],
         f"spirv.Select %k0, %k1, %k2 : vector<2xi1>, {VECTOR}")
ARRAY = f"!spirv.array<1 x {VECTOR}>"
function("i32", "i32", [f"spirv.Constant [dense<[4, 5]> : {VECTOR}] : {ARRAY}"],
         f"spirv.CompositeExtract %k0[0 : i32, 1 : i32] : {ARRAY}")
PAIR = "!spirv.struct<(i32, i32)>"
for op, n in (("SMulExtended", 0), ("UMulExtended", 0), ("UMulExtended", 1)):
    function("i32", PAIR, [constant("i32", n)], f"spirv.{op} %x, %k0 : {PAIR}")
for op in ("IAddCarry", "SMulExtended", "UMulExtended"):
    function("i32", "i32", [constant("i32", -5), constant("i32", 2000000000)],
             f"spirv.{op} %k0, %k1 : {PAIR}", f"spirv.CompositeExtract %r0[1 : i32] : {PAIR}")
for t in ("i8", "index"):
    for op in ARITH:
        function(t, t, [f"arith.constant -100 : {t}", f"arith.constant 7 : {t}"],
                 f"arith.{op} %k0, %k1 : {t}")
for op, n in (("addi", 0), ("subi", 0), ("muli", 1), ("muli", 0)):
    function("i32", "i32", [f"arith.constant {n} : i32"], f"arith.{op} %x, %k0 : i32")
function("i32", "i32", ["arith.constant 3 : i32"], "arith.addi %k0, %x overflow<nsw> : i32")
function("i32", "i32", ["arith.constant false", "arith.constant 3 : i32"],
         "arith.select %k0, %k1, %x : i32")
for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
    function("i8", "i1", ["arith.constant -100 : i8", "arith.constant 7 : i8"],
             f"arith.cmpi {predicate}, %k0, %k1 : i8")
for op in ("addi", "subi", "muli", "shli"):
    function("i8", "i8", ["arith.constant 9 : i8", "arith.constant 3 : i8"],
             f"arith.{op} %k0, %k1 overflow<nsw, nuw> : i8")
