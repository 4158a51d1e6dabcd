// What the vector ops that reach memrefs and tensors mean, lane by lane, and `vector.mask`.
#ifndef SPIRULE_PROOFS_TRANSFERS
#define SPIRULE_PROOFS_TRANSFERS
include "proofs/Masks.td"
include "proofs/Tensors.td"

//===- Memrefs and tensors alike --------------------------------------------------------------===//

defm ElementFrom : DefineBuilder<[Value, Values], Value, (ins $storage, $indices), [
  (Cond (IsMemRef (TypeOf $storage)), (memref_load $storage, $indices),
        (tensor_extract $storage, $indices))]>;
// (WithElement storage, indices, element) is the new tensor, or the same memref.
defm WithElement : DefineBuilder<[Value, Values, Value], Value, (ins $storage, $indices, $x), [
  (Cond (IsMemRef (TypeOf $storage)), (Do (memref_store $x, $storage, $indices), $storage),
        (tensor_insert $x, $storage, $indices))]>;
defm TensorIfAny : Define<[Value], Values, (ins $storage), [
  (Cond (IsMemRef (TypeOf $storage)), (List), (List $storage))]>;
defm SizesOfStorage : Define<[Value], Values, (ins $storage), [
  (Cond (IsMemRef (TypeOf $storage)), (DescribedSizes $storage),
        (Filled (ShapeOfType (TypeOf $storage)), (List)))]>;

// The indices of the nth lane of a vector that lies along the last dimensions.
defm IndicesOfLane : DefineBuilder<[Values, Type, Int], Values, (ins $start, $type, $n), [
  (Reverse:$steps (CoordinatesOf $n, (VectorShape $type))),
  (Reverse (Map (Each:$index (Reverse $start)), (Each:$d (Range (Length $start))),
                (arith_addi $index, (OrElse (At $steps, $d), 0))))]>;
defm AlongLast : DefineBuilder<[Values, Value], Values, (ins $start, $step), [
  (Replace $start, (Sub (Length $start), 1), (arith_addi (Last $start), (SeenAsIndex $step)))]>;

//===- Loads and stores -----------------------------------------------------------------------===//

defm VectorAt : DefineBuilder<[Type, Value, Values], Values, (ins $type, $memref, $start), [
  (Cond (Eq $type, (ElementType (TypeOf $memref))), (List (ElementFrom $memref, $start)),
        (Map (Each:$n (Range (ScalarsIn $type))),
             (ElementFrom $memref, (IndicesOfLane $start, $type, $n))))]>;
defm VectorPut : DefineBuilder<[Value, Value, Values], Values, (ins $vector, $memref, $start), [
  (TypeOf:$type $vector),
  (Cond (Eq $type, (ElementType (TypeOf $memref))), (List (WithElement $memref, $start, $vector)),
        (Map (Each:$x (ScalarsOf $vector)), (Each:$n (Range (ScalarsIn $type))),
             (WithElement $memref, (IndicesOfLane $start, $type, $n), $x))),
  (List)]>;
// An alignment is that of the first lane.
defvar startIsAligned = (When (IsMemRef (TypeOf $storage)),
  (CellIsAligned (CellAt $storage, $start), (ElementType (TypeOf $storage)),
                 (memref_alignment $_op)));
defm Reaches : Means<[vector_load], (ins $storage, $start), asItsAttributesAsk # [
  startIsAligned, (VectorAt resultType, $storage, $start)]>;
defm Reaches : Means<[vector_store], (ins $vector, $storage, $start), asItsAttributesAsk # [
  startIsAligned, (VectorPut $vector, $storage, $start)]>;

// `where` gives the indices of the lane `$n`, which is reached only if its mask is on.
defvar eachMaskedLane = (Map (Each:$on (ScalarsOf $mask)), (Each:$x (ScalarsOf $vector)),
                             (Each:$n (Range (ScalarsIn (TypeOf $mask)))));
multiclass ReadsWhereOn<Op op, dag operands, dag where> : Means<[op], operands, [
  startIsAligned,
  !con(eachMaskedLane, (Map (Cond (IsTrue $on), (ElementFrom $storage, where), $x)))]>;
multiclass WritesWhereOn<Op op, dag operands, dag where> : Means<[op], operands, [
  startIsAligned, (TensorIfAny !con((Fold (From:$now $storage)), !setdagop(eachMaskedLane, Fold),
                    (Fold (Cond (IsTrue $on), (WithElement $now, where, $x), $now))))]>;
defvar inARow = (IndicesOfLane $start, (TypeOf $mask), $n);
defvar scattered = (AlongLast $start, (At (ScalarsOf $steps), $n));
defvar packed = (Fold (From:$next $start), (Each:$before (Take (ScalarsOf $mask), $n)),
                      (AlongLast $next, (As IndexType, (arith_index_castui $before))));
defm Reaches : ReadsWhereOn<vector_maskedload, (ins $storage, $start, $mask, $vector), inARow>;
defm Reaches : WritesWhereOn<vector_maskedstore, (ins $storage, $start, $mask, $vector), inARow>;
defm Reaches : ReadsWhereOn<vector_expandload, (ins $storage, $start, $mask, $vector), packed>;
defm Reaches : WritesWhereOn<vector_compressstore, (ins $storage, $start, $mask, $vector), packed>;
defm Reaches : ReadsWhereOn<vector_gather, (ins $storage, $start, $steps, $mask, $vector),
                            scattered>;
defm Reaches
    : WritesWhereOn<vector_scatter, (ins $storage, $start, $steps, $mask, $vector), scattered>;

//===- Transfers ------------------------------------------------------------------------------===//

// (TransferredAt map, start, coordinates) are the indices of a lane.
defm TransferredAt : DefineBuilder<[Attribute, Values, Ints], Values, (ins $map, $start, $at), [
  (Map (Each:$index $start), (Each:$d (Range (Length $start))),
       (arith_addi $index, (OrElse (At $at, (IndexOf (MappedDims $map), $d)), 0)))]>;
// (MaskAt map, mask, coordinates). A transfer's mask is in memory's order.
defm MaskAt : DefineBuilder<[Attribute, Value, Ints], Bool, (ins $map, $mask, $at), [
  (Is $map, (AffineMapAttr $rank, ?, ?)),
  (IsTrue (ElementAt $mask, (Padded (FlatMap (Each:$d (Range $rank)),
    (OrElse (List (At $at, (IndexOf (MappedDims $map), $d))), (Take $at, 0))),
    (VectorRank $mask))))]>;
// (IsTransferred op, storage, indices, masks, coordinates)
defm IsTransferred : DefineBuilder<[Value, Value, Values, Values, Ints], Bool,
                                   (ins $op, $storage, $indices, $masks, $at), [
  (Is (in_bounds $op), (ArrayAttr $promises)), (permutation_map:$map $op),
  (Fold (From:$on (Fold (From:$unmasked (Cast Bool, 1)), (Each:$mask $masks),
                        (MaskAt:$here $map, $mask, $at), (And $unmasked, $here))),
        (Each:$dim (MappedDims $map)), (Each:$promise $promises),
    (Cond:$inside (Or (Eq $dim, -1), (Matches $promise, (IntAttr ?, 1))), true, (Do
      (DefinedNumber:$size (At (SizesOfStorage $storage), $dim)),
      (DefinedNumber:$index (At $indices, $dim)), (Ensure (AtMost 0, $size), "a size is negative"),
      (And (AtMost 0, $index), (Less $index, $size)))),
    (And $on, $inside))]>;

defm ReadUnder : DefineBuilder<[Value, Values], Values, (ins $op, $masks), [
  (Is $op, (vector_transfer_read $storage, $start, $padding, $own)),
  (Map (Each:$n (Range (ScalarsIn (TypeOf $op)))), (CoordinatesOf:$at $n, (DimsOf $op)),
    (TransferredAt:$indices (permutation_map $op), $start, $at),
    (Cond (IsTransferred $op, $storage, $indices, (Concat $own, $masks), $at),
          (ElementFrom $storage, $indices), $padding))]>;
defm WrittenUnder : DefineBuilder<[Value, Values], Values, (ins $op, $masks), [
  (Is $op, (vector_transfer_write $vector, $storage, $start, $own)),
  (TensorIfAny (Fold (From:$now $storage), (Each:$x (ScalarsOf $vector)),
                     (Each:$n (Range (ScalarsIn (TypeOf $vector)))),
    (CoordinatesOf:$at $n, (DimsOf $vector)),
    (TransferredAt:$indices (permutation_map $op), $start, $at),
    (Cond (IsTransferred $op, $storage, $indices, (Concat $own, $masks), $at),
          (WithElement $now, $indices, $x), $now)))]>;
defm Reaches : Means<[vector_transfer_read], (ins), [(ReadUnder $_op, (List))]>;
defm Reaches : Means<[vector_transfer_write], (ins), [(WrittenUnder $_op, (List))]>;

//===- Masks ----------------------------------------------------------------------------------===//

// (UnderMask firstOp, mask, passthru)
def UnderMask : Builder<[Value, Value, Values], Values>;
defm OrPassthru : DefineBuilder<[Value, Value, Values], Values, (ins $mask, $result, $passthru), [
  (List (arith_select $mask, $result, (OrElse (Last $passthru),
      (SourceFrom (TypeOf $result), (AllPoison (TypeOf $result))))))]>;
def NothingUnderMask : Rule<(UnderMask (vector_yield (List $result)), $mask, $passthru), [
  (OrPassthru $mask, $result, $passthru)]>;
def WriteUnderMask : Rule<(UnderMask (vector_transfer_write:$op), $mask, ?), [
  (WrittenUnder $op, (List $mask))]>;
def ReadUnderMask : Rule<(UnderMask (vector_transfer_read:$op), $mask, $passthru), [
  (Map (Each:$x (ReadUnder $op, (List $mask))), (Each:$n (Range (ScalarsIn (TypeOf $op)))),
    (Whichever (MaskAt (permutation_map $op), $mask, (CoordinatesOf $n, (DimsOf $op))), $x,
               (OrElse (At (ScalarsOf (Last $passthru)), $n), $x)))]>;
def GatherUnderMask
    : Rule<(UnderMask (vector_gather $storage, $start, $steps, $own, $others), $mask, $passthru), [
  (OrPassthru $mask, (vector_gather $storage, $start, $steps, (arith_andi $own, $mask), $others),
              $passthru)]>;
defm Masks : Means<[vector_mask], (ins $mask, $passthru, $region), [
  (UnderMask (At (OpsOf (At (BlocksOf $region), 0)), 0), $mask, $passthru)]>;

//===- Which are tried ------------------------------------------------------------------------===//

defvar wordSquare = (VectorType (List 2, 2), I32);
defvar wordTriple = (VectorType (List 3), I32);
defvar smallTensor = (TensorType (List 3, 2), I32, Absent);
defm AnyStorage : DefineBuilder<[Types], Value, (ins $types), [
  (EachOf:$type $types), (Cond (IsMemRef $type), (AnySource $type), (AnyDefined $type))]>;
defm AnyMaskFor : DefineBuilder<[Type], Value, (ins $type), [(AnyOpaque (WithScalar $type, I1))]>;
defm ResultsFor : Define<[Value], Types, (ins $storage), [(TypesOf (TensorIfAny $storage))]>;

defvar openRows =
  Buffer<(List Dynamic, Dynamic), I32, (StridedAttr (List Dynamic, 1), Dynamic)>.type;
defm SomeAccessedVectors : Define<[], Types, (ins), [
  (List wordPair, wordSquare, (VectorType (List), I32), (VectorType (List 5), I32),
        (VectorType (List 1, 2), I32))]>;
defvar someVectorInMemory = [
  (AnyStorage:$memref (List fixedMatrix, openRows, Buffer<(List 4, 4), wordPair>.type)),
  (EachOf:$type (SomeAccessedVectors)),
  (Suppose (Matches (ElementType (TypeOf $memref)), (Or I32, $type)))];
def AnyVectorLoad : Rule<(Instance vector_load, ?), someVectorInMemory # [
  (As $type, (vector_load $memref, (AnyIndices 2)))]>;
def AnyVectorStore : Rule<(Instance vector_store, ?), someVectorInMemory # [
  (vector_store (AnyDefined $type), $memref, (AnyIndices 2))]>;
defm AnyRowMask : DefineBuilder<[], Value, (ins), [(AnyMaskFor wordTriple)]>;
defm AnyCountingMask : DefineBuilder<[], Value, (ins), [
  (VectorType:$type (List 3), I1),
  (Cond (Eq (EachOf (Range 2)), 0), (As $type, (vector_create_mask (List (AnyOpaque IndexType)))),
        (As $type, (vector_constant_mask (mask_dim_sizes (List (EachOf (List 0, 2, 3)))))))]>;
def : StandInsFor<["MaskedLoadAsRow", "MaskedStoreAsRow"], [StandIn<AnyRowMask, AnyCountingMask>]>;
foreach op = [vector_maskedload, vector_maskedstore, vector_expandload, vector_compressstore] in
  def Any_ # op : Rule<(Instance op, ?), [
    (op (AnyStorage (List fixedMatrix, openMatrix)), (AnyIndices 2), (AnyRowMask),
        (AnyDefined wordTriple))]>;

// A condition that may be a constant.
defm EachCondition : DefineBuilder<[], Value, (ins), [
  (EachOf (List (AnyOpaque I1), (Lift I1, (SpirvInt I1, 0)), (Lift I1, (SpirvInt I1, 1))))]>;
defm ConditionsJoin : Claim<[
  (EachCondition:$a), (EachCondition:$b),
  (EnsureSame (arith_andi $a, $b), (BothHold $a, $b), "the condition")]>;
defm LoadsWaitForTheirCondition : Claim<[
  (EachCondition:$on), (AnySource:$memref fixedMatrix), (AnyIndices:$indices 2),
  (AnyOpaque:$other I32),
  (Refines (List (LoadIf $on, $memref, (ElementOffset $memref, $indices), PlainAccess, $other)),
           (Within (List (Cond (IsTrue $on), (memref_load $memref, $indices), $other))))], inCells>;

defm NoRowsNoStride : Claim<[
  (AnySource:$memref Buffer<(List), I32>.type),
  (EnsureSame (IndexScalar 1), (RowStride $memref), "the stride")]>;

defvar someScattering = [
  (AnyStorage:$storage (List fixedMatrix, openMatrix, smallTensor)), (AnyIndices:$start 2),
  (AnyDefined:$steps (WithScalar wordPair, (EachOf (List I8, IndexType)))),
  (AnyMaskFor:$mask wordPair), (AnyDefined:$vector wordPair)];
def AnyGather : Rule<(Instance vector_gather, ?), someScattering # [
  (vector_gather $storage, $start, $steps, $mask, $vector)]>;
def AnyScatter : Rule<(Instance vector_scatter, ?), someScattering # [
  (As (ResultsFor $storage), (vector_scatter $storage, $start, $steps, $mask, $vector))]>;

// Along a row or a column, as a broadcast, or transposed. A write's lanes cannot overlap, so it
// takes the rows of a transposed vector at a known distance.
defvar someTransfer = [
  (EachOf:$dims (Range 4)), (Cond:$type (Less $dims, 2), wordPair, wordSquare),
  (At:$results (List (AffineDim 1), (AffineDim 0), (AffineConstant 0), (AffineDim 1)), $dims),
  (AffineMapAttr:$map 2, 0,
                      (Cond (Less $dims, 2), (List $results), (List $results, (AffineDim 0)))),
  (AnyStorage:$storage (Cond (Less $dims, 2), (List openMatrix, smallTensor),
                             (List Buffer<(List Dynamic, 8), I32>.type))),
  (AnyIndices:$start 2), (IntAttr:$promise I1, (EachOf (Range 2))),
  (ArrayAttr:$promises (Cond (Less $dims, 2), (List $promise), (List (IntAttr I1, 1), $promise))),
  (VectorType:$maskType (TransferMaskShape $map, $type), I1)];
defvar transferAttrs = (ins (permutation_map $map), (in_bounds $promises));
class TransferReadOf<dag masks> {
  dag op = (As $type, !con((vector_transfer_read $storage, $start, $padding, masks),
                           !setdagop(transferAttrs, vector_transfer_read)));
}
class TransferWriteOf<dag masks> {
  dag op = (As (ResultsFor $storage), !con((vector_transfer_write $vector, $storage, $start, masks),
                                           !setdagop(transferAttrs, vector_transfer_write)));
}
defvar perhapsAMask = (Take (List (AnyDefined $maskType)), (EachOf (Range 2)));
def AnyTransferRead : Rule<(Instance vector_transfer_read, ?), someTransfer # [
  (AnyDefined:$padding I32), TransferReadOf<perhapsAMask>.op]>;
def AnyTransferWrite : Rule<(Instance vector_transfer_write, ?), someTransfer # [
  (AnyDefined:$vector $type), TransferWriteOf<perhapsAMask>.op]>;

def AnyMaskedOp : Builder<[Int], Value>;
def AnyMaskedRead : Rule<(AnyMaskedOp 0), someTransfer # [
  (Suppose (Matches $promise, (IntAttr ?, 1))), (AnyDefined:$padding I32),
  (As (List $type), (vector_mask (AnyDefined $maskType), (PerhapsOne $type),
                                 (Within (vector_yield TransferReadOf<(List)>.op))))]>;
def AnyMaskedWrite : Rule<(AnyMaskedOp 1), someTransfer # [
  (Suppose (Eq $dims, 0)), (AnyDefined:$vector $type),
  (As (ResultsFor $storage), (vector_mask (AnyDefined $maskType), (List),
      (Within (vector_yield (ResultsOf TransferWriteOf<(List)>.op)))))]>;
def AnyMaskedGather : Rule<(AnyMaskedOp 2), someScattering # [
  (As (List wordPair), (vector_mask (AnyMaskFor wordPair), (PerhapsOne wordPair),
      (Within (vector_yield (vector_gather $storage, $start, $steps, $mask, $vector)))))]>;
def AnyMaskedValue : Rule<(AnyMaskedOp 3), [
  (AnySource:$vector wordPair),
  (As (List wordPair), (vector_mask (AnyMaskFor wordPair), (PerhapsOne wordPair),
                                    (Within (vector_yield $vector))))]>;
def AnyMask : Rule<(Instance vector_mask, ?), [(AnyMaskedOp (EachOf (Range 4)))]>;

#endif
