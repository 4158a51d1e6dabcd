// A phase whose work shows: it makes every sum of floats a difference.
include "passes/ToSPIRV.td"

def SubtractRules : Group;
let group = SubtractRules in {
  def SubtractInText : Rule<(arith_addf $a, $b, OtherAttrs), [(arith_subf $a, $b)]>;
  def SubtractInBinary : Rule<(spirv_FAdd $a, $b, OtherAttrs), [(spirv_FSub $a, $b)]>;
}
def Subtract : Phase<[SubtractRules]> { let flag = "subtract"; }
