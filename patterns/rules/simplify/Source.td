// What MLIR's `test-convert-to-spirv` folds or expands before it lowers an op.
#ifndef SPIRULE_RULES_SIMPLIFY_SOURCE
#define SPIRULE_RULES_SIMPLIFY_SOURCE
include "ops/Index.td"
include "passes/ToSPIRV.td"
include "rules/arith/Integers.td"
include "rules/vector/Lanes.td"

def FoldSource : Group<[ArithToSPIRV, IndexToSPIRV, VectorToSPIRV]> {
  let joins = [ConvertAll, ConvertAllAndSplit, ConvertWholeModule];
}

// These compare each operand's sign, where `StepQuotient` compares that of their exclusive or.
defvar leavesRemainder = (arith_cmpi $a, (arith_muli $quotient, $b), cmpNe);
class Signs<dag compare> {
  dag test = (arith_cmpi (arith_cmpi $a, $zero, cmpSlt), (arith_cmpi $b, $zero, cmpSlt), compare);
}

let group = FoldSource in {

class FoldIndexCast<Op op>
    : Rule<(op (And (Typed I32), (Const $n))), [(If (AtMost 0, $n)), (IndexConstant $n)]>;
def FoldIndexCastS : FoldIndexCast<index_casts>;
def FoldIndexCastU : FoldIndexCast<index_castu>;

def FoldBroadcast : Rule<(vector_broadcast:$op (ConstAttr $literal)), [
  (arith_constant (value (DenseOf (TypeOf $op), (List (NumberIn $literal)))))]>;

def FoldExtractOfBroadcast
    : Rule<(vector_extract:$op (vector_broadcast (Typed:$scalar $type)), ?, OtherAttrs), [
  (Unless (IsVector $type)), (If (Eq (TypeOf $op), $type)), (Use $scalar)]>;

def CeilDivBySigns : Rule<(arith_ceildivsi nativeA, $b), [
  (ArithInt:$zero (TypeOf $a), 0), (ArithInt:$one (TypeOf $a), 1), (arith_divsi:$quotient $a, $b),
  (arith_andi:$steps leavesRemainder, Signs<cmpEq>.test),
  (arith_select $steps, (arith_addi $quotient, $one), $quotient)]>;
def FloorDivBySigns : Rule<(arith_floordivsi nativeA, $b), [
  (arith_divsi:$quotient $a, $b), (Use:$inexact leavesRemainder), (ArithInt:$zero (TypeOf $a), 0),
  (arith_andi:$steps $inexact, Signs<cmpNe>.test),
  (arith_select $steps, (arith_addi $quotient, -1), $quotient)]>;

}

#endif
