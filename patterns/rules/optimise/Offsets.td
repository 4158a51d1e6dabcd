// Offsets are built with their constant last. Neighbours then share the rest, and a driver can put
// the constant into the access.
#ifndef SPIRULE_RULES_OPTIMISE_OFFSETS
#define SPIRULE_RULES_OPTIMISE_OFFSETS
include "rules/memref/Fields.td"

let group = CompileOnly in {
  def SumPastSecondConstant
      : Rule<(OffsetSum (Not:$a spirv_Constant), (spirv_IAdd $b, spirv_Constant:$n)), [
    (spirv_IAdd (spirv_IAdd $a, $b), $n)]>;
  def SumPastFirstConstant
      : Rule<(OffsetSum (spirv_IAdd $a, spirv_Constant:$n), (Not:$b spirv_Constant)), [
    (spirv_IAdd (OffsetSum $a, $b), $n)], [SumPastSecondConstant]>;
  def ProductPastConstant
      : Rule<(OffsetProduct (spirv_IAdd $a, spirv_Constant:$n), spirv_Constant:$stride), [
    (spirv_IAdd (spirv_IMul $a, $stride), (spirv_IMul $n, $stride))]>;
}

#endif
