// A result is remembered only if it cannot differ in the next function or module.
// RUN: rm -rf %t && spirule-tblgen --gen-cpp=%t/generated -I %patterns -I %S/Inputs -I %S %s -o %t.list
// RUN: FileCheck %s --implicit-check-not=cached_IsDeclared < %t/generated/cached.cpp
include "Toy.td"

def Declaration : Fn<[Str], Attribute, (ins $name), [(SymbolAttrs $name)]>;
def IsDeclared : Fn<[Str], Bool, (ins $name), [(Succeeds (Declaration $name))]>, Cached;
def IsOurs : Fn<[Str], Bool, (ins $name), [(StartsWith $name, "toy")]>, Cached;
def Marked : Toy<(toy_mark (label $name)), [(If (IsDeclared $name), (IsOurs $name))]>;

// CHECK: bool match_toy_mark(
// CHECK-DAG: fn_IsDeclared(
// CHECK-DAG: cached_IsOurs(
