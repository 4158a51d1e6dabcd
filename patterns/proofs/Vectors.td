// What the vector dialect's ops mean, by the coordinates of each lane, and the shapes they are
// tried on.
#ifndef SPIRULE_PROOFS_VECTORS
#define SPIRULE_PROOFS_VECTORS
include "ops/Vector.td"
include "proofs/Composites.td"
include "rules/vector/Products.td"

//===- Coordinates ----------------------------------------------------------------------------===//

// Of the nth lane, in row-major order; and the lane of a value at coordinates.
defm CoordinatesOf : Define<[Int, Ints], Ints, (ins $n, $shape), [
  (Map (Each:$size $shape), (Each:$d (Range (Length $shape))),
       (Rem (Div $n, (Product (Drop $shape, (Add $d, 1)))), $size))]>;
defm NumberAt : Define<[Ints, Ints], Int, (ins $at, $shape), [
  (Fold (From:$n 0), (Each:$i $at), (Each:$size $shape), (Add (Mul $n, $size), $i))]>;
defm ElementAt : Define<[Value, Ints], Value, (ins $vector, $at), [
  (At (ScalarsOf $vector), (NumberAt $at, (DimsOf $vector)))]>;
defm Padded : Define<[Ints, Int], Ints, (ins $list, $length), [
  (Concat $list, (Repeat 0, (Sub $length, (Length $list))))]>;

// The last step gives the result's lane at the coordinates `$at`.
multiclass EachLaneIs<Op op, dag operands, dag lane, list<dag> before = []> : Means<[op], operands,
    before # [
  (Map (Each:$n (Range (ScalarsIn resultType))), (CoordinatesOf:$at $n, (DimsOf $_op)), lane)]>;

//===- Making and moving ----------------------------------------------------------------------===//

defm Lanes : Means<[vector_from_elements], (ins $elements), [(Use $elements)]>;
defm Lanes : Means<[vector_to_elements, vector_shape_cast], (ins $source), [(List $source)]>;
defm Lanes : Means<[vector_bitcast], (ins $source), [
  (Regrouped resultType, (EncodedScalars $source))]>;
defm Lanes : Means<[vector_splat], (ins $scalar), [(Repeat $scalar, (ScalarsIn resultType))]>;
defm Lanes : Means<[vector_fma], (ins $a, $b, $c), [
  (List (math_fma $a, $b, $c, (fastmath (ImpliedFlags))))]>;
defm Lanes : EachLaneIs<vector_step, (ins), (ScalarFrom IndexType, (At $at, 0), false)>;
defm Lanes : EachLaneIs<vector_broadcast, (ins $source),
  (ElementAt $source, (Map (Each:$i (Drop $at, (Sub (Length $at), (VectorRank $source)))),
                           (Each:$size (DimsOf $source)), (Rem $i, $size)))>;
defm Lanes : EachLaneIs<vector_transpose, (ins $source),
  (ElementAt $source, (Map (Each:$d (Range (Length $at))),
                           (At $at, (IndexOf (vector_permutation $_op), $d))))>;
defm Lanes : EachLaneIs<vector_flat_transpose, (ins $matrix),
  (At (ScalarsOf $matrix), (Add (Mul (Rem (At $at, 0), (vector_columns $_op)), (vector_rows $_op)),
                                (Div (At $at, 0), (vector_columns $_op))))>;
defm Lanes : EachLaneIs<vector_shuffle, (ins $a, $b), (Do
  (At:$row (vector_shuffle_mask $_op), (At $at, 0)),
  (ScalarAt (Concat (ScalarsOf $a), (ScalarsOf $b)),
            (NumberAt (Replace $at, 0, $row), (DimsOf $_op))))>;
defm Lanes : Means<[vector_interleave], (ins $a, $b), [
  (FlatMap (Each:$x (ScalarsOf $a)), (Each:$y (ScalarsOf $b)), (List $x, $y))]>;
defm Lanes : Means<[vector_deinterleave], (ins $source), [
  (FlatMap (Each:$parity (Range 2)),
    (Filter (Each:$_x (ScalarsOf $source)), (Each:$n (Range (ScalarsIn (TypeOf $source)))),
            (Eq (Rem $n, 2), $parity)))]>;
defm Lanes : EachLaneIs<vector_extract_strided_slice, (ins $source),
  (ElementAt $source, (Map (Each:$i $at), (Each:$by (Padded (vector_offsets $_op), (Length $at))),
                           (Add $i, $by)))>;
defm Lanes : EachLaneIs<vector_insert_strided_slice, (ins $part, $whole), (Do
  (Concat:$sizes (Repeat 1, (Sub (Length $at), (VectorRank $part))), (DimsOf $part)),
  (Map:$within (Each:$i $at), (Each:$by (vector_offsets $_op)), (Sub $i, $by)),
  (Cond (All (Each:$i $within), (Each:$size $sizes), (LessU $i, $size)),
        (At (ScalarsOf $part), (NumberAt $within, $sizes)), (ElementAt $whole, $at)))>;

defm Lanes : EachLaneIs<vector_constant_mask, (ins),
  (ScalarFrom I1, (Cast Int, (All (Each:$i (Padded $at, (Max (Length $at), 1))),
                                  (Each:$limit (mask_dim_sizes $_op)), (Less $i, $limit))), false)>;
defm Lanes : EachLaneIs<vector_create_mask, (ins $limits),
  (Fold (From:$on (ScalarFrom I1, 1, false)), (Each:$i (Padded $at, (Length $limits))),
        (Each:$limit $limits),
        (ScalarFrom I1, (Cond (Less $i, (NumberOf $limit)), (NumberOf $on), 0),
                    (Or (IsPoison $on), (IsPoison $limit))))>;

//===- Positions ------------------------------------------------------------------------------===//

// The first lane at a position, or poison if an index is -1. Any other index out of range is
// undefined.
defm FirstAtPosition : DefineBuilder<[Ints, Values, Ints], Value, (ins $static, $dynamic, $shape), [
  (Map:$at (Each:$i $static), (Each:$d (Range (Length $static))),
           (Cond (Eq $i, Dynamic), (NumberOf (At $dynamic, (CountDynamic (Take $static, $d)))),
                 $i)),
  (Map (Each:$i $at), (Each:$size (Take $shape, (Length $at))),
       (Ensure (LessU (Add $i, 1), (Add $size, 1)), "a position is out of range")),
  (ScalarFrom I64, (NumberAt (Padded $at, (Length $shape)), $shape),
    (Fold (From:$poison (Contains $at, -1)), (Each:$index $dynamic),
          (Or $poison, (IsPoison $index))))]>;

multiclass TakesPart<Op op, dag static> : Means<[op], (ins $vector, $indices), [
  (FirstAtPosition:$first static, $indices, (DimsOf $vector)),
  (Map (Each:$n (Range (ScalarsIn resultType))),
       (PoisonedIf (IsPoison $first), (ScalarAt (ScalarsOf $vector),
           (Add (NumberOf $first), $n))))]>;
multiclass PutsPart<Op op, dag static> : Means<[op], (ins $part, $vector, $indices), [
  (FirstAtPosition:$first static, $indices, (DimsOf $vector)),
  (Map (Each:$old (ScalarsOf $vector)), (Each:$n (Range (ScalarsIn resultType))),
    (Sub:$within $n, (NumberOf $first)),
    (PoisonedIf (IsPoison $first), (Whichever (LessU $within, (ScalarsIn (TypeOf $part))),
                                              (ScalarAt (ScalarsOf $part), $within), $old)))]>;
defm Lanes : TakesPart<vector_extract, (static_position $_op)>;
defm Lanes : PutsPart<vector_insert, (static_position $_op)>;
defm Lanes : TakesPart<vector_extractelement, (Do (Map (Each:$i $indices),
    (Ensure (AtMost 0, (NumberOf $i)), "")),
                                                  (Repeat Dynamic, (Length $indices)))>;
defm Lanes : PutsPart<vector_insertelement, (Do (Map (Each:$i $indices),
    (Ensure (AtMost 0, (NumberOf $i)), "")),
                                                (Repeat Dynamic, (Length $indices)))>;

//===- Reductions and products ----------------------------------------------------------------===//

// (CombinedUnder kind, a, b, flags)
def CombinedUnder : Builder<[CombiningKind, Value, Value, FastMathFlags], Value>;
foreach name = ["add", "mul", "and", "or", "xor", "minui", "minsi", "maxui", "maxsi"] in
  def IntsCombinedUnder_ # name
      : Rule<(CombinedUnder !cast<Enumerant>("CombiningKind_" # name), (Typed:$a (Not FloatLike)),
                            $b, ?),
             [(!cast<Op>("arith_" # name # !if(!eq(!size(name), 5), "", "i")) $a, $b)]>;
foreach name = ["add", "mul", "minnumf", "maxnumf", "minimumf", "maximumf"] in
  def FloatsCombinedUnder_ # name
      : Rule<(CombinedUnder !cast<Enumerant>("CombiningKind_" # name), (Typed:$a FloatLike), $b,
                            $flags),
             [(!cast<Op>("arith_" # name # !if(!eq(!size(name), 3), "f", "")) $a, $b,
               (fastmath $flags))]>;

// These flags, and those of an op on such values that has no attribute for them.
defm FlagsImpliedFor : Define<[Value, FastMathFlags], FastMathFlags, (ins (Typed $type), $flags), [
  (Cond (FloatLike $type), (Union $flags, (ImpliedFlags)), $flags)]>;

// Terms combine in their order.
defm AllCombined : DefineBuilder<[CombiningKind, Values, FastMathFlags], Value,
                                 (ins $kind, $terms, $flags), [
  (Fold (From:$a (At $terms, 0)), (Each:$b (Drop $terms, 1)),
        (CombinedUnder $kind, $a, $b, $flags))]>;
defm CombinedInOrder : DefineBuilder<[CombiningKind, Values], Value, (ins $kind, $terms), [
  (AllCombined $kind, $terms, (FlagsImpliedFor (At $terms, 0), FastMathFlags_none))]>;
// A sum of products may take each unrounded, as MLIR's own lowerings do.
defm ProductOf : DefineBuilder<[Type, Value, Value], Value, (ins $type, $a, $b), [
  (Map:$wide (Each:$x (List $a, $b)),
    (Cond (Eq (TypeOf $x), $type), $x,
          (Cond (IsFloat $type), (As $type, (arith_extf $x)), (As $type, (arith_extsi $x))))),
  (CombinedUnder CombiningKind_mul, (At $wide, 0), (At $wide, 1),
                 (FlagsImpliedFor $a, FastMathFlags_contract))]>;
defm ProductsCombined : DefineBuilder<[CombiningKind, Values], Value, (ins $kind, $terms), [
  (AllCombined $kind, $terms, (FlagsImpliedFor (At $terms, 0), FastMathFlags_contract))]>;

// The accumulator of floats comes first where the order matters.
defm Lanes : Means<[vector_reduction], (ins $vector, $acc), [
  (vector_kind:$kind $_op),
  (List (AllCombined $kind,
                     (Cond (And (IsFloat resultType),
                                (Matches $kind, (Or CombiningKind_add, CombiningKind_mul))),
                           (Concat $acc, (ScalarsOf $vector)), (Concat (ScalarsOf $vector), $acc)),
                     (fastmath $_op)))]>;
defm Lanes : EachLaneIs<vector_multi_reduction, (ins $source, $acc),
  (CombinedInOrder (vector_kind $_op), (Concat (List (ElementAt $acc, $at)),
    (Filter (Each:$_x (ScalarsOf $source)), (Each:$m (Range (ScalarsIn (TypeOf $source)))),
      (Eq $at, (Filter (Each:$_i (CoordinatesOf $m, (DimsOf $source))),
                       (Each:$d (Range (VectorRank $source))),
                       (Not (Contains (reduction_dims $_op), $d)))))))>;
defm Lanes : Means<[vector_scan], (ins $source, $initial), [
  (reduction_dim:$dim $_op),
  (Map:$scanned (Each:$n (Range (ScalarsIn (TypeOf $source)))),
    (CoordinatesOf:$at $n, (DimsOf $source)),
    (Map:$before (Each:$k (Range (At $at, $dim))), (ElementAt $source, (Replace $at, $dim, $k))),
    (CombinedInOrder (vector_kind $_op),
      (Cond (vector_inclusive $_op), (Concat $before, (List (ElementAt $source, $at))),
            (Concat (List (ElementAt $initial, (Concat (Take $at, $dim),
                (Drop $at, (Add $dim, 1))))), $before)))),
  (Concat $scanned, (Filter (Each:$_x $scanned), (Each:$n (Range (Length $scanned))),
    (Eq (Add (At (CoordinatesOf $n, (DimsOf $source)), $dim), 1), (At (DimsOf $source), $dim))))]>;
defm Lanes : EachLaneIs<vector_outerproduct, (ins $a, $b, $acc),
  (ProductsCombined (vector_default_kind $_op),
    (Concat (Map (Each:$start $acc), (ElementAt $start, $at)),
            (List (ProductOf (ScalarOf resultType), (ElementAt $a, (Take $at, 1)),
                             (ElementAt $b, (Drop $at, 1))))))>;
defm Lanes : EachLaneIs<vector_matrix_multiply, (ins $a, $b), (Do
  (vector_lhs_rows:$rows $_op), (vector_lhs_columns:$depth $_op),
  (ProductsCombined CombiningKind_add, (Map (Each:$k (Range $depth)),
    (ProductOf (ScalarOf resultType),
               (At (ScalarsOf $a), (Add (Rem (At $at, 0), $rows), (Mul $k, $rows))),
                (At (ScalarsOf $b), (Add $k, (Mul (Div (At $at, 0), $rows), $depth)))))))>;
defm Lanes : EachLaneIs<vector_contract, (ins $a, $b, $acc), (Do
  (Is (indexing_maps $_op), (ArrayAttr:$maps (List $left, $right, $result))),
  (Is (iterator_types $_op), (ArrayAttr $iterators)),
  (IterationShape:$loops $maps, $a, $b, (Length $iterators)),
  (Filter:$steps (Each:$m (Range (Product $loops))),
                 (Eq (Picked (CoordinatesOf $m, $loops), (MappedDims $result)), $at)),
  (ProductsCombined (vector_default_kind $_op), (Concat (List (ElementAt $acc, $at)),
    (Map (Each:$m $steps), (CoordinatesOf:$point $m, $loops),
         (ProductOf (ScalarOf resultType), (ElementAt $a, (Picked $point, (MappedDims $left))),
                    (ElementAt $b, (Picked $point, (MappedDims $right))))))))>;

#endif
