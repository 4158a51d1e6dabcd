// A peephole that joins `-O`, and so runs on SPIR-V from any producer.
#ifndef ACME_PEEPHOLES
#define ACME_PEEPHOLES
include "passes/Optimise.td"

def AcmePeepholes : Group {
  let joins = [Optimise];
  let anyOrder = true;
}

// (x & a) | (x & b) is x & (a | b). That saves an op only if nothing else needs the two parts.
let group = AcmePeepholes in
def MaskOnce : Rule<(spirv_BitwiseOr (And UsedOnce, (spirv_BitwiseAnd $x, $a)),
                                     (And UsedOnce, (spirv_BitwiseAnd $x, $b))), [
  (spirv_BitwiseAnd $x, (spirv_BitwiseOr $a, $b))]>;

#endif
