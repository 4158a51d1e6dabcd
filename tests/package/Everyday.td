// A user's names hide built-in ones, whatever their kind. `outsiders` runs these.
#ifndef EVERYDAY
#define EVERYDAY
include "Included.td"
include "ops/Arith.td"

def Place : Ctor<(fields Int:$number), Attribute>;
// Everyday.cpp defines it, with the parameters of the built-in one.
def Least : Prim<[Value], Int>;
def Distance : Fn<[Attribute], Int, (ins (Place $number)), [(Mul $number, 2)]>, Cached, Hook;

def Folds : Group;
def Canonicalize : Phase<[Folds]> { let flag = "cse"; }
let group = Folds in
def LowerAddI : Rule<(Jumps:$op ?), [
  (arith_constant (value (IntAttr I32, (Distance (Place (Least $op))))))]>;

#endif
