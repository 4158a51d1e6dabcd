// Vectors of a length or rank that the target lacks, as packs of short vectors.
//
// The pieces depend on the number of lanes alone, so the operands of an elementwise op line up
// whatever their elements are, and a shape cast moves nothing.
#ifndef SPIRULE_RULES_VECTOR_SPLITTING
#define SPIRULE_RULES_VECTOR_SPLITTING
include "rules/arith/Values.td"
include "rules/vector/Lanes.td"

def ConvertScalableVector : Rule<(Convert (ScalableVectorType ?, ?, ?)), [noScalableVectors]>;

def RefuseUnsplitVector : Rule<(Convert (VectorType:$type ?, $element)), [
  (Unless (LegalShape $type)), (Convert $element), (LaneCount $type),
  (Refuse "the target has no vector of this shape, and this pass does not split it")]>;

let group = SplitVectors in {

def ConvertSplitVector : Rule<(Convert (VectorType:$type ?, $element)), [
  (Unless (LegalShape $type)), (Convert $element), (LaneCount:$count $type),
  (PackType (Map (Each:$k (Range (Div (Add $count, !sub(PieceLanes, 1)), PieceLanes))),
                 (VectorType (List (Min (Sub $count, (Mul $k, PieceLanes)), PieceLanes)),
                             $element)))], [RefuseUnsplitVector]>;

// An operand that is no vector, such as the condition of a select, goes to every piece.
def SplitElementwise : Rule<(Elementwise:$op $operands), [
  (TypesOf:$results (ResultsOf $op)), (If (IsSplit (At $results, 0))),
  (Length:$count (PieceTypes (At $results, 0))),
  (FlatMap:$types (Each:$type $results), (PieceTypes $type)),
  (FlatMap:$parts (Each:$x $operands),
                  (Cond (IsVector (TypeOf $x)), (Parts $x), (Repeat $x, $count))),
  (Map:$pieces (Each:$k (Range $count)),
    (Rebuild $op,
             (Map (Each:$i (Range (Length $results))), (At $types, (Add (Mul $i, $count), $k))),
                  (Map (Each:$i (Range (Length $operands))),
                       (At $parts, (Add (Mul $i, $count), $k))))),
  (Map (Each:$type $results), (Each:$i (Range (Length $results))),
    (Pack $type, (Cond (Eq (Length $results), 1), $pieces,
                       (Map (Each:$piece $pieces), (At (ResultsOf $piece), $i)))))]>;

def SplitConstant : Rule<(arith_constant (value (DenseAttr:$dense (VectorType:$type ?, ?), ?))), [
  (Unless (LegalShape $type)), (PieceTypes:$pieces $type), (ElementsOf:$elements $dense),
  (Pack $type, (Map (Each:$piece $pieces), (Each:$k (Range (Length $pieces))),
                    (VectorOfInts $piece, (Picked $elements, (LanesOfPiece $piece, $k)))))],
  [LowerConstant]>;

def SplitPoison : Rule<(ub_poison:$op (ub_value ?)), [
  (TypeOf:$type $op), (If (IsSplit $type)),
  (Pack $type, (Map (Each:$piece (PieceTypes $type)), (As $piece, (ub_poison))))], [LowerPoison]>;

}

#endif
