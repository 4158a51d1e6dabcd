// The ub dialect: poison and unreachable code.
#ifndef SPIRULE_OPS_UB
#define SPIRULE_OPS_UB
include "prelude/Primitives.td"

def ub : Dialect<"ub"> {
  let directives = ["PoisonKind"];
}

// Which kind of poison. Absent, it is `#ub.poison`.
def ub_value : AnyKey<"value">;

def ub_poison : Op<ub, "poison", (ins), (outs ?:$result), [ub_value], [Pure]> {
  let format = "attr-dict `` custom<PoisonKind>($value) `:` type($result)";
  let verify = [(Needs "a kind of poison", (Is ub_value, (Or Absent, (OpaqueAttr ?, ?))))];
}

def ub_unreachable : Op<ub, "unreachable", (ins), (outs), [], [Terminator]> {
  let format = "attr-dict";
}

#endif
