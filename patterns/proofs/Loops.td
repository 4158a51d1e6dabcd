// Counted loops of a few rounds, unrolled: what their bodies compute, and the indices that they
// get. How a loop becomes blocks is only tested.
#ifndef SPIRULE_PROOFS_LOOPS
#define SPIRULE_PROOFS_LOOPS
include "proofs/Affine.td"
include "proofs/Atomics.td"
include "rules/affine/Parallel.td"
include "rules/tensor/Loops.td"
include "rules/gpu/Mapping.td"

defm CountersOf : DefineBuilder<[Value, Value, Int], Values, (ins $lower, $upper, $step), [
  (DefinedNumber:$first $lower), (Max:$span (Sub (DefinedNumber $upper), $first), 0),
  (Map (Each:$n (Range (UpTo (Div (Add $span, (Sub $step, 1)), $step), "rounds"))),
       (ScalarFrom (TypeOf $lower), (Add $first, (Mul $n, $step)), false))]>;
defm RunForEach : DefineBuilder<[Values, Values, Region], Values, (ins $counters, $inits, $body), [
  (Fold (From:$state $inits), (Each:$i $counters), (RunRegion $body, (Concat (List $i), $state)))]>;
defm Unrolled : Means<[scf_for], (ins $lower, $upper, $step, $inits, $body), [
  (Unless (unsignedCmp $_op)),
  (RunForEach (CountersOf $lower, $upper, (NumberOf $step)), $inits, $body)]>;

def UnrolledNest : Builder<[Value, Bool, Values, Values, Values], Values>;
def UnrolledBody : Rule<(UnrolledNest $op, false, (List), $counters, $carried), [
  (Iteration $op, $counters, $carried)]>;
def UnrolledLoop
    : Rule<(UnrolledNest $op, false, (List $lower, $upper, $step, (Rest $inner)), $counters,
                         $inits), [
  (Fold (From:$state $inits), (Each:$i (CountersOf $lower, $upper, (NumberOf $step))),
        (UnrolledNest $op, false, $inner, (Concat $counters, (List $i)), $state))]>;
defvar unrolls = StandIn<LoopNest, UnrolledNest>;

//===- memref.copy ----------------------------------------------------------------------------===//

defm IndicesOfNth : Define<[Int, Ints], Values, (ins $n, $shape), [
  (Map (Each:$i (CoordinatesOf $n, $shape)), (IndexScalar $i))]>;

defm Copies : Means<[memref_copy], (ins $source, $target), [
  (ShapeOfType:$shape (TypeOf $source)),
  (FlatMap (Each:$n (Range (Product $shape))), (IndicesOfNth:$indices $n, $shape),
           (CellsWritten (CellAt $target, $indices), (ElementFrom $source, $indices)))]>;
def AnyCopy : Rule<(Instance memref_copy, ?), [
  (Use:$type Buffer<(List 2, 3), I32, (StridedAttr (List Dynamic, Dynamic), Dynamic)>.type),
  (AnySource:$source $type), (memref_copy $source, (AnySource $type))]>;
defm AlreadyRanked : Define<[Value], Value, (ins $memref), [(Use $memref)]>;
def : StandInsFor<["LowerCopy"], [StandIn<RankedSource, AlreadyRanked>]>;

//===- affine ---------------------------------------------------------------------------------===//

// (BoundOf map, operands, first, count, isLower) is the tightest of a run of the map's results.
defm BoundOf : DefineBuilder<[Attribute, Values, Int, Int, Bool], Value,
                             (ins (AffineMapAttr $dims, ?, $results), $operands, $first, $count,
                                  $isLower), [
  (Map:$all (Each:$result (Take (Drop $results, $first), $count)),
            (Evaluated $result, $dims, $operands)),
  (Fold (From:$best (Last $all)), (Each:$one $all),
        (Cond $isLower, (index_maxs $one, $best), (index_mins $one, $best)))]>;
defm Unrolled : Means<[affine_for], (ins $lower, $upper, $inits, $body), [
  (lowerBoundMap:$from $_op), (upperBoundMap:$to $_op),
  (RunForEach (CountersOf (BoundOf $from, $lower, 0, (MapResultCount $from, $lower), true),
                          (BoundOf $to, $upper, 0, (MapResultCount $to, $upper), false),
                          (affine_step $_op)), $inits, $body)]>;
// With two counters, one result, and at least one round.
defm Unrolled : Means<[affine_parallel], (ins $operands, $body), [
  (Is (affine_reductions $_op), (List $kind)), (InputCountOfMap:$split (lowerBoundsMap $_op)),
  (Is (ElementsOf (lowerBoundsGroups $_op)), (List $low0, $low1)),
  (Is (ElementsOf (upperBoundsGroups $_op)), (List $high0, $high1)),
  (Take:$lows $operands, $split), (Drop:$highs $operands, $split),
  (FlatMap:$terms
    (Each:$i (CountersOf (BoundOf (lowerBoundsMap $_op), $lows, 0, $low0, true),
                         (BoundOf (upperBoundsMap $_op), $highs, 0, $high0, false),
                         (At (affine_steps $_op), 0))),
    (FlatMap (Each:$j (CountersOf (BoundOf (lowerBoundsMap $_op), $lows, $low0, $low1, true),
                                  (BoundOf (upperBoundsMap $_op), $highs, $high0, $high1, false),
                                  (At (affine_steps $_op), 1))),
             (RunRegion $body, (List $i, $j)))),
  (List (Fold (From:$total (At $terms, 0)), (Each:$term (Drop $terms, 1)),
              (UpdatedUnder (Cast AtomicRMWKind, $kind), $total, $term)))]>;
def : StandInsFor<["rules/affine/Parallel.td"], [unrolls]>;

// Bodies read a table, so they may give anything for each value of their counters.
defvar boundsMap = (AffineMapAttr 1, 0,
    (List (AffineDim 0), (AffineAdd (AffineDim 0), (AffineConstant 1)),
                                              (AffineConstant $last)));
def AnyAffineFor : Rule<(Instance affine_for, ?), [
  (AnyDefined:$table (TensorType (List 9), I8, Absent)), (EachOf:$last (List 0, 3, 8)),
  (As (List I8), (affine_for (List (IndexScalar 1)), (List (IndexScalar 7)), (List (AnyDefined I8)),
    (Within (Is (Parameters (List IndexType, I8)), (List $i, $sum)),
            (affine_yield (arith_subi (tensor_extract $table, (List $i)), $sum))),
    (lowerBoundMap boundsMap), (affine_step 2),
    (upperBoundMap (AffineMapAttr 1, 0, (List (AffineConstant 9), (AffineDim 0))))))]>;
defvar twoGroups = (TensorType (List 2), I32, Absent);
def AnyAffineParallel : Rule<(Instance affine_parallel, ?), [
  (EachOf:$kind (Range !size(atomicRMWKinds))),
  (Suppose (AtomicKindTakes (Cast AtomicRMWKind, $kind), I8)),
  (EachOf:$type (List I8, (SignedType 32))),
  (AnyDefined:$table (TensorType (List 5, 5), $type, Absent)), (Use:$last 1),
  (As (List $type), (affine_parallel (List (IndexScalar 0), (IndexScalar 3)),
    (Within (affine_yield (tensor_extract $table, (Parameters (List IndexType, IndexType))))),
    (affine_reductions (List $kind)), (affine_steps (List 1, 2)),
    (lowerBoundsMap boundsMap), (lowerBoundsGroups (DenseAttr twoGroups, (List 2, 1))),
    (upperBoundsMap (AffineMapAttr 1, 0,
                                   (List (AffineDim 0), (AffineConstant 9), (AffineConstant 4)))),
    (upperBoundsGroups (DenseAttr twoGroups, (List 1, 2)))))]>;

defm EmptySumsArePositive : Claim<[
  (EnsureSame (ScalarFrom F32, 0, false), (EmptyReduction AtomicRMWKind_addf, F32), "the sum")]>;

//===- tensor ---------------------------------------------------------------------------------===//

def : StandInsFor<["rules/tensor/Loops.td"], [unrolls]>;

// The last step gives the result's element at the indices `$at`.
multiclass EachElementIs<Op op, dag operands, list<dag> element> : Means<[op], operands, [
  !con((Map (Each:$n (Range (ScalarsIn resultType))),
            (IndicesOfNth:$at $n, (ShapeOfType resultType))), !dag(Map, element, ?))]>;
defm InWindow : DefineBuilder<[Value, Values, Values, Int], Values,
                              (ins $op, $offsets, $steps, $n), [
  (Map (Each:$i (IndicesOfNth $n, (static_sizes $op))),
       (Each:$first (Filled (static_offsets $op), $offsets)),
       (Each:$step (Filled (static_strides $op), $steps)),
       (arith_addi $first, (arith_muli $i, $step)))]>;
// (InSlice whole, rows, dims, n) are the indices of the nth element of all slices together.
defm InSlice : DefineBuilder<[Value, Value, Ints, Int], Values, (ins $whole, $rows, $dims, $n), [
  (SliceShape:$sizes (ShapeOfType (TypeOf $whole)), $dims), (Div:$row $n, (Product $sizes)),
  (Fold (From:$at (IndicesOfNth (Rem $n, (Product $sizes)), $sizes)), (Each:$dim $dims),
        (Each:$index (Take (Drop (ScalarsOf $rows), (Mul $row, (Length $dims))), (Length $dims))),
        (Replace $at, $dim, (SeenAsIndex $index)))]>;
multiclass Overwrites<Op op, dag operands, dag at> : Means<[op], operands, [
  (List (Fold (From:$now $whole), (Each:$x (ScalarsOf $part)),
              (Each:$n (Range (ScalarsIn (TypeOf $part)))), (tensor_insert $x, $now, at)))]>;

defm Elements : Means<[tensor_bitcast], (ins $source),
                      [(Regrouped resultType, (ScalarsOf $source))]>;
defm Elements : EachElementIs<tensor_generate, (ins ?, $body), [(Last (RunRegion $body, $at))]>;
defm Elements : EachElementIs<tensor_pad, (ins $source, $lows, ?, $body), [
  (Map:$inner (Each:$i $at), (Each:$low (Filled (static_low $_op), $lows)), (arith_subi $i, $low)),
  (Cond (All (Each:$j $inner), (Each:$size (ShapeOfType (TypeOf $source))),
             (And (AtMost 0, (NumberOf $j)), (Less (NumberOf $j), $size))),
        (tensor_extract $source, $inner), (Last (RunRegion $body, $at)))]>;
defm Elements : Means<[tensor_extract_slice], (ins $source, $offsets, ?, $steps), [
  (Map (Each:$n (Range (ScalarsIn resultType))),
       (tensor_extract $source, (InWindow $_op, $offsets, $steps, $n)))]>;
defm Elements : Overwrites<tensor_insert_slice, (ins $part, $whole, $offsets, ?, $steps),
                           (InWindow $_op, $offsets, $steps, $n)>;
defm Elements : Means<[tensor_gather], (ins $whole, $rows), [
  (Map (Each:$n (Range (ScalarsIn resultType))),
       (tensor_extract $whole, (InSlice $whole, $rows, (gather_dims $_op), $n)))]>;
defm Elements : Overwrites<tensor_scatter, (ins $part, $whole, $rows),
                           (InSlice $whole, $rows, (scatter_dims $_op), $n)>;
defm Elements : Means<[tensor_concat], (ins $inputs), [
  (Product:$rows (Take (ShapeOfType resultType), (tensor_concat_dim $_op))),
  (FlatMap (Each:$row (Range $rows)), (FlatMap (Each:$input $inputs),
    (Div:$length (ScalarsIn (TypeOf $input)), $rows),
    (Take (Drop (ScalarsOf $input), (Mul $row, $length)), $length)))]>;

defm WordsOf : Define<[Ints], Type, (ins $shape), [(TensorType $shape, I32, Absent)]>;
defm AnyWords : DefineBuilder<[Ints], Value, (ins $shape), [(AnyDefined (WordsOf $shape))]>;
def AnyTensorBitcast : Rule<(Instance tensor_bitcast, ?), [
  (EachOf:$types (Range 3)), (At:$from (List I32, F32, I8), $types),
  (As (TensorType (List 2), (At (List F32, I32, (UnsignedType 8)), $types), Absent),
      (tensor_bitcast (AnySource (TensorType (List 2), $from, Absent))))]>;
def AnyGenerate : Rule<(Instance tensor_generate, ?), [
  (AnyWords:$table (List 3, 4)),
  (As (WordsOf (List 2, 3)), (tensor_generate (List),
      (Within (tensor_yield (tensor_extract $table, (Parameters (List IndexType, IndexType)))))))]>;
def AnyPad : Rule<(Instance tensor_pad, ?), [
  (AnyWords:$table (List 4, 4)), (IndexScalar:$low (EachOf (Range 3))),
  (As (WordsOf (List 3, 4)), (tensor_pad (AnyWords (List 2, 2)), (List $low), (AnyIndices 1),
      (Within (tensor_yield (tensor_extract $table, (Parameters (List IndexType, IndexType))))),
      (static_low (List 1, Dynamic)), (static_high (List 0, Dynamic))))]>;
defvar someWindow = (ins (AnyIndices 1), (List), (AnyIndices 1), (static_offsets (List 1, Dynamic)),
                         (static_sizes (List $rows, 2)),
                         (static_strides (List 1, Dynamic)));
def AnyTensorSlice : Rule<(Instance tensor_extract_slice, ?), [
  (EachOf:$rows (List 1, 2)),
  (As (WordsOf (List $rows, 2)), !con((tensor_extract_slice (AnyWords (List 3, 3))),
                                      !setdagop(someWindow, tensor_extract_slice)))]>;
def AnyTensorWithSlice : Rule<(Instance tensor_insert_slice, ?), [
  (EachOf:$rows (List 1, 2)),
  !con((tensor_insert_slice (AnyWords (List $rows, 2)), (AnyWords (List 3, 3))),
       !setdagop(someWindow, tensor_insert_slice))]>;
def AnyConcat : Rule<(Instance tensor_concat, ?), [
  (EachOf:$dim (Range 2)),
  (As (WordsOf (Replace (List 2, 2), $dim, 6)),
      (tensor_concat (Map (Each:$size (List 1, 3, 2)),
                          (AnyWords (Replace (List 2, 2), $dim, $size))),
                     (tensor_concat_dim $dim)))]>;
// Two rows of two indices, and two rows of one.
defm AnyRows : DefineBuilder<[Int], Value, (ins $length), [
  (AnyDefined (TensorType (List 2, $length), I8, Absent))]>;
def AnyTensorGather : Rule<(Instance tensor_gather, ?), [
  (As (WordsOf (List 2, 2)),
      (tensor_gather (AnyWords (List 2, 2, 3)), (AnyRows 2), (gather_dims (List 0, 2))))]>;
def AnyTensorScatter : Rule<(Instance tensor_scatter, ?), [
  (tensor_scatter (AnyWords (List 2, 2)), (AnyWords (List 2, 3)), (AnyRows 1),
                  (scatter_dims (List 1)), (tensor_unique true))]>;

defm TensorsAndMasks : Define<[OpName], Types, (ins ?), [
  (List I1, (TensorType (List 3), I1, Absent), (TensorType (List 3), I8, Absent))]>;
defvar selectsTensors = inCells # [unrolls, StandIn<FunctionVariable, VariableInCells>,
                                   StandIn<SampleTypes, TensorsAndMasks>, onlyTheSamples];
def : StandInsFor<["SelectTensorElements"], selectsTensors>;

// Hints change no result.
defm NoHints : Define<[Value], Attribute, (ins ?), [(Use Absent)]>;
def : StandInEverywhere<HintsOf, NoHints>;

// The last round starts below the upper bound, and the next would not.
defm RoundsAreCounted : Claim<[
  (AnyDefined:$lower IndexType), (AnyDefined:$upper IndexType), (EachOf:$by (List 1, 4)),
  (NumberOf:$from $lower), (NumberOf:$to $upper),
  (Suppose (And (Less $from, (Shl 1, 31)), (Less (Neg (Shl 1, 31)), $from),
                (Less $to, (Shl 1, 31)), (Less (Neg (Shl 1, 31)), $to))),
  (Unsigned:$rounds (NumberOf (RoundsOf $lower, $upper, (IndexValue $by))), 32),
  (Ensure (And (AtMost $to, (Add $from, (Mul $rounds, $by))),
               (Or (Eq $rounds, 0), (Less (Add $from, (Mul (Sub $rounds, 1), $by)), $to))),
          "the count is wrong")]>;
defm KnownRoundsAreCounted : Claim<[
  (Map:$bounds (Each:$n (List (EachOf (List -5, 2)), (EachOf (List 2, 10, 11)), 4)),
               (Lift IndexType, (IndexConstant $n))),
  (Is $bounds, (List $lower, $upper, $step)),
  (EnsureSame (arith_ceildivui (arith_subi $upper, $lower), $step),
              (RoundsOf $lower, $upper, $step), "the count")]>;
defm RoundsMultiply : Claim<[
  (EachOf:$count (List (AnyOpaque IndexType), (Lift IndexType, (IndexConstant 5)))),
  (Suppose (LessU (NumberOf $count), 1000)),
  (Ensure (Eq (NumberOf (RoundsTogether (List $count, (Lift IndexType, (IndexConstant 3))))),
              (Mul (NumberOf $count), 3)), "the product is wrong")]>;

#endif
