// Claims about masked reductions and products: a lane that is off counts for nothing.
#ifndef SPIRULE_PROOFS_MASKS
#define SPIRULE_PROOFS_MASKS
include "proofs/Floats.td"
include "proofs/Shapes.td"
include "rules/vector/Masks.td"

defvar floatKinds = (List CombiningKind_add, CombiningKind_mul, CombiningKind_minnumf,
                          CombiningKind_maxnumf, CombiningKind_minimumf, CombiningKind_maximumf);

defm NeutralsChangeNothing : Claim<[
  (EachOf:$type (List I1, (IntType 5), I8, I32, I64, IndexType, F16)),
  (Cond:$kind (FloatLike $type), (EachOf floatKinds), eachKind), (AnySource:$x $type),
  (EnsureSame $x, (Combined $kind, $x, (Neutral $kind, $type), FastMathFlags_none), "the result")]>;

foreach name = ["minnumf", "maxnumf", "minimumf", "maximumf"] in
  defm Combines_ # name : Claim<[
    (AnySource:$a F32), (AnySource:$b F32),
    (Cast:$flags FastMathFlags, (BitAnd (AnyInt), 127)),
    (Refines (List (Combined !cast<Enumerant>("CombiningKind_" # name), $a, $b, $flags)),
             (Within (List (!cast<Op>("arith_" # name) $a, $b, (fastmath $flags)))))]>;

// (CombinedWhereOn kind, start, terms, mask)
defm CombinedWhereOn : DefineBuilder<[CombiningKind, Value, Values, Values], Value,
                                     (ins $kind, $start, $terms, $mask), [
  (Fold (From:$all $start), (Each:$term $terms), (Each:$on $mask),
        (Whichever (Ne (NumberOf $on), 0), (CombinedInOrder $kind, (List $all, $term)), $all))]>;
// The kth row of a matrix with two columns.
defm RowOf : Define<[Value, Int], Values, (ins $matrix, $k), [
  (Take (Drop (ScalarsOf $matrix), (Mul $k, 2)), 2)]>;

// Few bits, so that the solver may look inside products.
defvar nibble = (IntType 4);
defvar someMasked = [
  (Use:$kind eachKind), (VectorType:$pair (List 2), nibble),
  (VectorType:$square (List 2, 2), nibble),
  (AnySource:$mask (WithScalar $square, I1)), (AnySource:$matrix $square), (AnySource:$acc $pair)];
class RowsAre<dag row, dag op, dag passthru = (List)> {
  dag step = (EnsureSame (SourceFrom $pair, (Map (Each:$start (ScalarsOf $acc)),
      (Each:$k (Range 2)),
                                                 (CombinedWhereOn $kind, $start, row,
                                                     (RowOf $mask, $k)))),
                         (At (Masked op, $mask, passthru), 0), "the result");
}

defm MaskedRowsReduce : Claim<someMasked # [RowsAre<(RowOf $matrix, $k),
  (vector_multi_reduction $matrix, $acc, (vector_kind $kind), (reduction_dims (List 1)))>.step]>;

defm MaskedRowsContract : Claim<someMasked # [(AnySource:$column $pair), RowsAre<
  (Map (Each:$a (RowOf $matrix, $k)), (Each:$b (ScalarsOf $column)), (arith_muli $a, $b)),
  (As $pair, (vector_contract $matrix, $column, $acc, (vector_default_kind $kind),
    (indexing_maps (ArrayAttr (List (MapOfDims 2, (List 0, 1)), (MapOfDims 2, (List 1)),
                                    (MapOfDims 2, (List 0))))),
    (iterator_types (ArrayAttr (List (IteratorType IteratorType_parallel),
                                     (IteratorType IteratorType_reduction))))))>.step]>;

defm MaskedLanesReduce : Claim<[
  (Use:$kind eachKind), (AnySource:$vector (VectorType (List 3), nibble)), (AnySource:$acc nibble),
  (AnySource:$mask (VectorType (List 3), I1)),
  (EnsureSame (CombinedWhereOn $kind, $acc, (ScalarsOf $vector), (ScalarsOf $mask)),
              (At (Masked (vector_reduction $vector, (List $acc), (vector_kind $kind)), $mask,
                          (List)), 0),
              "the result")]>;

defm MaskedExtremesReduce : Claim<[
  (EachOf:$kind (Drop floatKinds, 2)), (AnySource:$vector (VectorType (List 2), F32)),
  (AnySource:$mask (VectorType (List 2), I1)),
  (Take:$acc (List (AnySource F32)), (EachOf (Range 2))),
  // A lane that is seen twice may give either zero each time.
  (Suppose (Or (Matches $kind, (Or CombiningKind_minimumf, CombiningKind_maximumf)),
               (All (Each:$x (Concat $acc, (ScalarsOf $vector))),
                    (Ne (SizeBits F32, (NumberOf $x)), 0)))),
  (EnsureSame (Fold (From:$all (Cond (Eq (Length $acc), 1), (Last $acc), (Neutral $kind, F32))),
                    (Each:$term (ScalarsOf $vector)), (Each:$on (ScalarsOf $mask)),
                    (Whichever (Ne (NumberOf $on), 0),
                               (CombinedUnder $kind, $all, $term, FastMathFlags_none), $all)),
              (At (Masked (vector_reduction $vector, $acc, (vector_kind $kind)), $mask, (List)), 0),
              "the result")]>;

defm FloatsReduceInOrder : Claim<[
  (EachOf:$kind (Take floatKinds, 2)), (AnySource:$vector (VectorType (List 3), F32)),
  (AnySource:$acc F32),
  (EnsureSame (Fold (From:$all $acc), (Each:$term (ScalarsOf $vector)),
                    (Combined $kind, $all, $term, FastMathFlags_none)),
              (Reduction $kind, $vector, (List $acc), FastMathFlags_none), "the result")]>;

defm VectorsContractToOneLane : Claim<[
  (EachOf:$type (List nibble, F32)),
  (VectorType:$square (Cond (IsFloat $type), (List 1, 1), (List 2, 2)), $type),
  (Cond:$kind (IsFloat $type), (EachOf (List CombiningKind_add, CombiningKind_maximumf)), eachKind),
  (As:$op $type, (vector_contract (AnySource $square), (AnySource $square), (AnySource $type),
    (vector_default_kind $kind),
    (indexing_maps (ArrayAttr (List (MapOfDims 2, (List 0, 1)), (MapOfDims 2, (List 1, 0)),
                                    (MapOfDims 2, (List))))),
    (iterator_types (ArrayAttr (Repeat (IteratorType IteratorType_reduction), 2))))),
  (Refines (List (Contracted $op, (List))),
           (Within (List (Rebuild $op, (List $type), (OperandsOf $op)))))]>;

defm MaskedLanesMultiply : Claim<someMasked # [
  (As:$whole $square, (vector_outerproduct $acc, (AnySource $pair),
                                           (Take (List $matrix), (EachOf (Range 2))),
                                           (vector_default_kind $kind))),
  (EnsureSame (arith_select $mask, $whole, (OrElse (At (OperandsOf $whole), 2),
      (SourceFrom $square, (AllPoison $square)))),
              (At (Masked $whole, $mask, (List)), 0), "the result")]>;

#endif
