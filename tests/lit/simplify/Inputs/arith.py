"""Prints one function for each of MLIR's folds and canonical forms of `arith`."""

import itertools
import re

names = itertools.count()
ARGUMENTS = "%x: i32, %y: i32, %z: i32, %a: i8, %b: i8, %p: i1, %i: index, %w: i64"
ARGUMENTS += ", %f: f32, %g: f32"


def function(ops, returned="i32"):
    """Ops are parted by `;`. They give %0, %1..., and `#5:i8` is a constant, by default an i32."""
    print(f"func.func @f{next(names)}({ARGUMENTS}) -> ({returned}) {{")
    constants = {}

    def constant(match):
        literal = f"{match[1]} : {match[2] or 'i32'}"
        return constants.setdefault(literal, f"%k{len(constants)}")

    literal = r"(?<= )#(-?[\w.]+(?![\w<])|dense<.*?>)(?::(\w+(?:<\w+>)?))?"
    lines = re.sub(literal, constant, ops).split("; ")
    for literal, name in constants.items():
        print(f"  {name} = arith.constant {literal}")
    for k, line in enumerate(lines):
        results = f"%{k}:2" if "_extended" in line else f"%{k}"
        dialect = "" if line.startswith("ub.") else "arith."
        print(f"  {results} = {dialect}{line}{'' if ' : ' in line else ' : i32'}")
    last = f"%{len(lines) - 1}"
    values = f"{last}#0, {last}#1" if "," in returned else last
    print(f"  return {values} : {returned}\n}}")


BINARY = """addi subi muli divui divsi ceildivui ceildivsi floordivsi remui remsi andi ori xori shli
            shrui shrsi maxsi maxui minsi minui""".split()
for op in BINARY:
    function(f"{op} #100, #7")
    function(f"{op} #dense<[-9, 40]>:vector<2xi8>, #dense<[2, 3]>:vector<2xi8> : vector<2xi8>",
             "vector<2xi8>")
    function(f"{op} #5, %x")
    function(f"{op} %x, %x")
    for n in (0, 1, -1, 2**31 - 1, -(2**31)):
        function(f"{op} %x, #{n}")
for outer, inner in itertools.product(("addi", "subi"), repeat=2):
    for operands in ("%x, #3", "#3, %x"):
        function(f"{inner} {operands}; {outer} %0, #10")
        function(f"{inner} {operands}; {outer} #10, %0")
    for operands in ("%0, %x", "%0, %y", "%y, %0"):
        function(f"{inner} %x, %y; {outer} {operands}")
for op, operands in itertools.product(("xori", "andi"), ("%0, %x", "%0, %y", "%x, %0", "%y, %0")):
    function(f"{op} %x, %y; {op} {operands}")
for operands in ("%0, %x", "%x, %0"):
    function(f"xori %x, #-1; andi {operands}")
    function(f"xori %x, #-1; ori {operands}")
    function(f"muli %y, #-1; addi {operands}")
function("muli %x, #3; muli %0, #5")
for op, flag, factor in itertools.product(("divui", "divsi"), ("nsw", "nuw"), ("%x", "%y")):
    function(f"muli %x, %y overflow<{flag}>; {op} %0, {factor}")

for op in ("addui_extended", "mulsi_extended", "mului_extended"):
    types = "i32, i1" if op == "addui_extended" else "i32"
    for operands in ("%x, #0", "%x, #1", "#3, %x", "#-5, #2000000000"):
        function(f"{op} {operands} : {types}", types if "," in types else "i32, i32")
    function(f"{op} %x, %y : {types}; addi %0#0, %z")

for extend in ("extui", "extsi"):
    function(f"{extend} #-3:i8 : i8 to i32")
    for then in ("extui", "extsi"):
        function(f"{extend} %a : i8 to i16; {then} %0 : i16 to i32")
    for t in ("i4", "i8", "i16"):
        function(f"{extend} %a : i8 to i32; trunci %0 : i32 to {t}", t)
    both = f"{extend} %a : i8 to i32; {extend} %b : i8 to i32"
    for op in ("andi", "ori", "xori"):
        function(f"{both}; {op} %0, %1")
    for predicate in ("eq", "ne", "slt"):
        function(f"{both}; cmpi {predicate}, %0, %1", "i1")
    function(f"{extend} %p : i1 to i32; cmpi ne, %0, #0", "i1")
    for cast in ("index_cast", "index_castui"):
        function(f"{extend} %a : i8 to i32; {cast} %0 : i32 to index", "index")
for cast in ("index_cast", "index_castui"):
    function(f"{cast} #-3:i8 : i8 to index", "index")
    function(f"{cast} %x : i32 to index; {cast} %0 : index to i32")
    function(f"{cast} %i : index to i64; {cast} %0 : i64 to index", "index")
function("trunci #1000 : i32 to i8", "i8")
function("trunci %w : i64 to i32; trunci %0 : i32 to i8", "i8")
function("shrsi %x, #24; trunci %0 : i32 to i8", "i8")
function("bitcast %x : i32 to i32")
function("bitcast #1065353216 : i32 to f32", "f32")
function("bitcast %x : i32 to f32; bitcast %0 : f32 to i32")

for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
    function(f"cmpi {predicate}, %x, %x", "i1")
    function(f"cmpi {predicate}, #4, %x", "i1")
    function(f"cmpi {predicate}, %x, %y; xori %0, #1:i1 : i1", "i1")
function("cmpi ne, %p, #0:i1 : i1", "i1")
function("cmpi eq, %p, #1:i1 : i1", "i1")
for operands in ("%p, %x, %x", "#1:i1, %x, %y", "#0:i1, %x, %y", "%p, #1, #0", "%p, #0, #1"):
    function(f"select {operands}")
function("select #dense<[true, false]>:vector<2xi1>, #dense<1>:vector<2xi8>, "
         "#dense<[2, 3]>:vector<2xi8> : vector<2xi1>, vector<2xi8>", "vector<2xi8>")
function("select %p, #1:i1, #0:i1 : i1", "i1")
function("select %p, #0:i1, #1:i1 : i1", "i1")
function("xori %p, #1:i1 : i1; select %0, %x, %y")
for operands in ("%0, %z", "%z, %0"):
    function(f"ub.poison; select %p, {operands}")
    function(f"select %p, %x, %y; select %p, {operands}")
for predicate, operands in itertools.product(("eq", "ne"), ("%x, %y", "%y, %x")):
    function(f"cmpi {predicate}, %x, %y; select %0, {operands}")

INF, NAN = "0x7F800000", "0x7FC00000"
EXTREMES = ["maximumf", "minimumf", "maxnumf", "minnumf"]
for op in ["addf", "subf", "mulf", "divf", *EXTREMES]:
    for t in ("f16", "bf16", "f32", "f64"):
        function(f"{op} #0.1:{t}, #-3.7:{t} : {t}", t)
    function(f"{op} #0.0:f32, #-0.0:f32 : f32" if op != "divf" else "divf #1.0:f32, #0.0:f32 : f32",
             "f32")
    function(f"{op} %f, %f : f32", "f32")
    for n in ("0.0", "-0.0", "1.0", INF, "0xFF800000"):
        function(f"{op} #{n}:f32, %f : f32", "f32")
        function(f"{op} %f, #{n}:f32 fastmath<nnan,nsz> : f32", "f32")
    function(f"negf %f : f32; negf %g : f32; {op} %0, %1 fastmath<nnan> : f32", "f32")
for op in EXTREMES[2:]:
    function(f"{op} %f, #{NAN}:f32 : f32", "f32")
function("negf #2.5:f32 : f32", "f32")
function("negf %f : f32; negf %0 : f32", "f32")
for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split():
    for n in ("1.0", "2.0", "3.0", NAN):
        function(f"cmpf {predicate}, #2.0:f32, #{n}:f32 : f32", "i1")
function("extf #0.1:f16 : f16 to f32", "f32")
function("extf %f : f32 to f64; truncf %0 : f64 to f32", "f32")
for n in ("0.5", "0.1"):
    function(f"truncf #{n}:f32 : f32 to f16", "f16")
for op in ("sitofp", "uitofp"):
    function(f"{op} #-16777219 : i32 to f32", "f32")
for op, n in itertools.product(("fptosi", "fptoui"), ("100.9", "200.0", "-3.5", "300.0")):
    function(f"{op} #{n}:f32 : f32 to i8", "i8")
