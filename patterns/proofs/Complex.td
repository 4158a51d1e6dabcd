// What the ops on complex numbers mean, where one rounding or none settles it.
#ifndef SPIRULE_PROOFS_COMPLEX
#define SPIRULE_PROOFS_COMPLEX
include "proofs/Formats.td"
include "rules/arith/Complex.td"

defm Parts : Means<[complex_create], (ins $real, $imaginary), [(List $real, $imaginary)]>;
defm Parts : Means<[complex_re], (ins $z), [(Take (ScalarsOf $z), 1)]>;
defm Parts : Means<[complex_im], (ins $z), [(Drop (ScalarsOf $z), 1)]>;
defm Parts : Means<[complex_bitcast], (ins $x), [(Regrouped resultType, (EncodedScalars $x))]>;
defm Parts : Means<[complex_neg], (ins $z), [
  (Map (Each:$x (ScalarsOf $z)), (arith_negf $x, (fastmath (fastmath $_op))))]>;
defm Parts : Means<[complex_conj], (ins $z), [
  (Replace (ScalarsOf $z), 1, (arith_negf (Last (ScalarsOf $z)), (fastmath (fastmath $_op))))]>;

defvar partsInStep = (Map (Each:$x (ScalarsOf $z)), (Each:$y (ScalarsOf $w)));
foreach name = ["add", "sub"] in
  defm Parts : Means<[!cast<Op>("complex_" # name)], (ins $z, $w), [
    !con(partsInStep,
         (Map (!cast<Op>("arith_" # name # "f") $x, $y, (fastmath (fastmath $_op)))))]>;
multiclass ComparesParts<Op op, int differs> : Means<[op], (ins $z, $w), [
  (Is !con(partsInStep, (Map (arith_cmpf $x, $y, cmpOeq))), (List $reals, $imaginaries)),
  (List (arith_xori (arith_andi $reals, $imaginaries), differs))]>;
defm Parts : ComparesParts<complex_eq, 0>;
defm Parts : ComparesParts<complex_neq, 1>;

defm SomeComplexTypes : Define<[OpName], Types, (ins ?), [
  (Concat (Map (Each:$part ieeeTypes), (ComplexType $part)), (Concat ieeeTypes, (List I32, I64)))]>;
def : StandInsFor<["rules/arith/Complex.td"],
                  [StandIn<SampleTypes, SomeComplexTypes>, losesPayloads]>;
def AnyComplexConstant : Rule<(Instance complex_constant, ?), [
  (EachOf:$part ieeeTypes),
  (As (ComplexType $part), (complex_constant (value (ArrayAttr
    (Map (Each:$_n (Range 2)), (FloatAttr $part, (Unsigned (AnyInt), (BitWidth $part))))))))]>;

#endif
