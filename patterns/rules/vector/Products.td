// Contractions and outer products. Each accumulates whole slices, in the order of their positions.
#ifndef SPIRULE_RULES_VECTOR_PRODUCTS
#define SPIRULE_RULES_VECTOR_PRODUCTS
include "rules/vector/Reductions.td"

// (Accumulated kind, a, b, acc) combines the accumulator with the product of the two. As in MLIR's
// lowering to LLVM, a float product that is added may be rounded or not.
def Accumulated : Builder<[CombiningKind, Value, Value, Value], Value>;
def AccumulatedProduct : Rule<(Accumulated $kind, $a, $b, $acc), [
  (Combined $kind, $acc, (Combined CombiningKind_mul, $a, $b, (ImpliedFlags)), (ImpliedFlags))]>;
def AccumulatedByFma : Rule<(Accumulated CombiningKind_add, (Typed:$a FloatLike), $b, $acc), [
  (MultiplyAdd $a, $b, $acc, (ImpliedFlags))]>;

// (Promoted vector, type) extends the elements to those of the other type. Integers are signed.
def Promoted : Builder<[Value, Type], Value, (ins (Typed:$vector $from), $other), [
  (WithScalar:$to $from, (ScalarOf $other)),
  (If (Or (Eq $from, $to), (And (Eq (FloatLike $from), (FloatLike $to)),
                                (Less (BitWidth $from), (BitWidth $to))))),
  (Cond (Eq $from, $to), $vector,
        (Cond (FloatLike $to), (FlaggedAs $vector, (ScalarOf $to), (ImpliedFlags)),
              (As $to, (arith_extsi $vector))))]>;

// (LoopLanes map, operand, loops, dims) gives the lanes of an operand that are met as those of the
// loops run.
def LoopLanes : Fn<[Attribute, Value, Ints, Ints], Ints, (ins $map, $operand, $loops, $dims), [
  (StridesAlong:$strides (MappedDims $map), (LaneStrides (DimsOf $operand)), (Length $loops)),
  (Lattice 0, (Picked $loops, $dims), (Picked $strides, $dims))]>;

// As many as a product of two of the largest square matrices has.
defvar MostProducts = !mul(MostLanes, 64);

// (Contracted contraction, masks), where a mask has the shape of the loops.
def Contracted : Builder<[Value, Values], Value,
    (ins (vector_contract $lhs, $rhs, (Typed:$acc $type), (vector_default_kind $kind),
                          (indexing_maps (ArrayAttr:$maps (List $left, $right, $result))),
                          (iterator_types (ArrayAttr $iterators))), $masks), [
  (LaneCount $type), (IterationShape:$loops $maps, $lhs, $rhs, (Length $iterators)),
  (If (All (Each:$mask $masks), (Eq (DimsOf $mask), $loops))),
  (MappedDims:$kept $result), (OtherDims:$summed (Length $loops), $kept),
  (LaneCount (VectorType (Picked $loops, $summed), I1)),
  (If (AtMost (Product $loops), MostProducts)),
  (LoopLanes:$leftLanes $left, $lhs, $loops, $kept),
  (LoopLanes:$rightLanes $right, $rhs, $loops, $kept),
  (Promoted:$a $lhs, $type), (Promoted:$b $rhs, $type),
  (Fold (From:$sum $acc), (Each:$leftStep (LoopLanes $left, $lhs, $loops, $summed)),
        (Each:$rightStep (LoopLanes $right, $rhs, $loops, $summed)),
        (Each:$maskStep (StepsAlong $loops, $summed)),
    (Accumulated:$next $kind, (Slice $type, $a, $leftLanes, $leftStep),
                       (Slice $type, $b, $rightLanes, $rightStep), $sum),
    (Fold (From:$chosen $next), (Each:$mask $masks),
      (arith_select (Slice (WithScalar $type, I1), $mask, (StepsAlong $loops, $kept), $maskStep),
                    $chosen, $sum)))]>;

// With one result, the products are those of two whole vectors.
def ContractedToOneLane : Rule<
    (Contracted (vector_contract $lhs, $rhs, (Typed:$acc (Not:$type (VectorType ?, ?))),
                                 (vector_default_kind $kind),
                                 (indexing_maps (ArrayAttr:$maps (List $left, $right, ?))),
                                 (iterator_types (ArrayAttr $iterators))), (List)), [
  (ImpliedFlags:$flags), (If inAnyOrder),
  (IterationShape:$loops $maps, $lhs, $rhs, (Length $iterators)), (Range:$all (Length $loops)),
  (VectorType:$flat (List (Product $loops)), $type), (PieceTypes $flat),
  (Permuted:$a $flat, (Promoted $lhs, $type), (LoopLanes $left, $lhs, $loops, $all)),
  (Permuted:$b $flat, (Promoted $rhs, $type), (LoopLanes $right, $rhs, $loops, $all)),
  (Reduction $kind, (Combined CombiningKind_mul, $a, $b, $flags), (List $acc), $flags)]>;

// An outer product, whatever mask is around it.
def OuterProductOf : Builder<[Value], Value,
    (ins (vector_outerproduct:$op $lhs, $rhs, $acc, (vector_default_kind $kind))), [
  (TypeOf:$type $op), (LaneCount $type),
  (List:$sizes (LaneCount (TypeOf $lhs)), (LaneCount (TypeOf $rhs))),
  (Permuted:$a $type, $lhs, (Lattice 0, $sizes, [1, 0])),
  (Permuted:$b $type, $rhs, (Lattice 0, $sizes, [0, 1])),
  (Cond (Eq (Length $acc), 0), (Combined CombiningKind_mul, $a, $b, (ImpliedFlags)),
        (Accumulated $kind, $a, $b, (At $acc, 0)))]>;

let group = VectorToSPIRV in {

def LowerVectorFma : Rule<(vector_fma $a, $b, $c), [(MultiplyAdd $a, $b, $c, (ImpliedFlags))]>;

def LowerContract : Rule<(vector_contract:$op ?, ?, ?, OtherAttrs), [(Contracted $op, (List))]>;

def LowerOuterProduct : Rule<(vector_outerproduct:$op ?, ?, ?, OtherAttrs), [(OuterProductOf $op)]>;

// Its matrices are column-major.
def LowerMatrixMultiply : Rule<
    (vector_matrix_multiply:$op $lhs, $rhs, (vector_lhs_rows $rows), (vector_lhs_columns $depth),
                                (vector_rhs_columns $columns)), [
  (TypeOf:$type $op), (LaneCount $type), (LaneCount (TypeOf $lhs)),
  (Lattice:$left 0, (List $columns, $rows), [0, 1]),
  (Lattice:$right 0, (List $columns, $rows), (List $depth, 0)),
  (Fold (From:$sum (Neutral CombiningKind_add, $type)), (Each:$k (Range $depth)),
        (Accumulated CombiningKind_add, (Slice $type, $lhs, $left, (Mul $k, $rows)),
                     (Slice $type, $rhs, $right, $k), $sum))]>;

}

#endif
