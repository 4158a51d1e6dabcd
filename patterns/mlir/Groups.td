// The rules in this folder only imitate the sequence of ops that one of MLIR's passes makes, for
// tests and tools that depend on it. They compute what the rules that they replace do. Only the
// conversion passes of spirule-opt select them.
#ifndef SPIRULE_MLIR_GROUPS
#define SPIRULE_MLIR_GROUPS
include "rules/Interface.td"

// Rewrites that win over those of a group, in every pass that selects that group.
class Imitation<Group of> : Group<[of]> {
  Group Of = of;
  let givesWay = true;
}

defvar imitatedDialects = ["Arith", "Index", "UB", "Complex", "Math", "MemRef", "Tensor", "Vector",
                           "SCF", "CF", "Func", "GPU"];
foreach dialect = imitatedDialects in
  def dialect # AsMLIR : Imitation<!cast<Group>(dialect # "ToSPIRV")>;

// Cases of functions and builders, in every pass. Each wins over the case in its function's own
// definition, and names any other in `over`.
def AsMLIR : Group { let givesWay = true; }

#endif
