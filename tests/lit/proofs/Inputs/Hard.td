// Right, but no lemma says that products distribute, and the circuits are too large.
include "passes/ToSPIRV.td"
include "ops/SPIRV.td"

def Halving : Group;
def Halve : Phase<[Halving]>;

let group = Halving in
def MultiplyByHalves : Rule<(spirv_IMul (Typed:$a I64), $b, OtherAttrs), [
  (spirv_IAdd (spirv_IMul $a, (spirv_BitwiseAnd $b, 0x55555555)),
              (spirv_IMul $a, (spirv_BitwiseAnd $b, (BitNot 0x55555555))))]>;
