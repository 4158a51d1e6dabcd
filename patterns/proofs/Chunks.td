// Runs of elements that move a word or a vector at a time, and the offsets that count such chunks.
#ifndef SPIRULE_PROOFS_CHUNKS
#define SPIRULE_PROOFS_CHUNKS
include "proofs/Offsets.td"
include "rules/memref/Runs.td"

//===- Offsets --------------------------------------------------------------------------------===//

// An index in bounds is not negative.
defm IndicesDivide : Claim<[
  (Map:$terms (Each:$_n (Range 3)), (AnyOpaque IndexType)), (Is $terms, (List $x, $y, $z)),
  (EachOf:$form (Range 4)), (EachOf:$divisor (List 2, 4)),
  (At:$index (List $x, (arith_addi $x, $y), (arith_muli $x, 12),
                   (arith_addi (arith_addi $x, $y), $z)), $form),
  (NumberOf:$n $index), (Suppose (And (AtMost 0, $n), (Eq (BitAnd $n, (Sub $divisor, 1)), 0))),
  (EnsureSame (IndexScalar (DivU $n, $divisor)), (ExactQuotient $index, $divisor, outermost),
              "the quotient")]>;

// Either answer only chooses the better code.
defm InOneBlock : Define<[Value, Value], Bool, (ins ?, ?), [(Use true)]>;
defm InTwoBlocks : Define<[Value, Value], Bool, (ins ?, ?), [(Use false)]>;

defm ChunksAreCounted : Claim<[
  (AnySource:$memref (EachOf (List
      fixedMatrix, Buffer<(List 6, 4), I32, (StridedAttr (List 6, 1), 4)>.type,
      Buffer<(List 6, 4), I32, (StridedAttr (List 8, 1), Dynamic)>.type))),
  (Map:$indices (Each:$_d (Range 2)), (AnyOpaque IndexType)), (EachOf:$lanes (List 2, 4)),
  (Map (Each:$index $indices), (Suppose (LessU (NumberOf $index), 6))),
  (ChunkOffset:$made $memref, $memref, $indices, $lanes),
  (Map (Each:$bytes (ByteShiftOf $memref)),
       (Suppose (And (LessU (NumberOf $bytes), 1024), (Eq (BitAnd (NumberOf $bytes), 3), 0)))),
  (Sub:$n (NumberOf (CellAt $memref, $indices)), (NumberOf (At (Described $memref), 0))),
  (NumberOf:$offset (IndexScalar $n)),
  (Suppose (And (AtMost 0, $offset), (Eq (BitAnd $offset, (Sub $lanes, 1)), 0))),
  (EnsureSame (IndexScalar (DivU $offset, $lanes)), $made, "the offset")],
  inCells # [StandIn<ShareBlock, InTwoBlocks>]>;

defm OffsetAsDescribed : DefineBuilder<[Value], Value, (ins $memref), [
  (ConvertedFrom (LoweredIndexType), (List (DescribedOffset $memref)))]>;
defm NearbyViewsAreCounted : Claim<[
  (AnySource:$source fixedMatrix), (AnyOpaque:$row IndexType), (AnyOpaque:$quad IndexType),
  (Suppose (And (LessU (NumberOf $row), 6), (LessU (NumberOf $quad), 2),
                (Matches (ByteShiftOf $source), (List)))),
  (EachOf:$column (List 4, Dynamic)), (EachOf:$lanes (List 2, 4)),
  (As:$view Buffer<(List 1, 4), I32, (StridedAttr (List 8, 1), Dynamic)>.type,
    (memref_subview $source,
                    (Take (List $row, (arith_muli $quad, 4)),
                          (CountDynamic (List Dynamic, $column))),
                    (List), (List), (static_offsets (List Dynamic, $column)),
                    (static_sizes (List 1, 4)), (static_strides (List 1, 1)))),
  (EnsureSame (IndexScalar (DivU (NumberOf (DescribedOffset $view)), $lanes)),
              (StartInChunks $view, $view, $lanes, 1), "the offset")],
  inCells # [StandIn<ShareBlock, InOneBlock>, StandIn<OffsetOf, OffsetAsDescribed>]>;

//===- Accesses -------------------------------------------------------------------------------===//

// Vectors that lie in words, or in vectors of words.
defm Chunked : ElementClaims<(List (VectorType (List 4), I8), (VectorType (List 8), I8),
                                   (VectorType (List 4), I32)),
                             (List I32, wordPair), (List StorageClass_StorageBuffer)>;
defm InPieces : ElementClaims<(List wordPair, (VectorType (List 8), I32)),
                              (List (VectorType (List 4), I32)), (List StorageClass_StorageBuffer)>;

// A row moves in the chunks that its offset allows, in a base of vectors.
defm BaseOfVectors : Define<[Type], Type, (ins ?), [
  (PointerToUnits (VectorType (List 2), I32), 24, StorageClass_StorageBuffer)]>;
defm ExactChunkOffset : DefineBuilder<[Value, Value, Values, Int], Value,
                                      (ins ?, $memref, $indices, $lanes), [
  (Sub:$cells (NumberOf (CellAt $memref, $indices)), (NumberOf (At (Described $memref), 0))),
  (Ensure (Eq (BitAnd $cells, (Sub $lanes, 1)), 0), "a chunk is not aligned"),
  (ScalarFrom:$chunk (LoweredIndexType), (ShrS $cells, (TrailingZeros $lanes)), false),
  (ConvertedFrom (LoweredIndexType), (List $chunk))]>;
// Any true answer. Of a shift that no `memref.view` in sight explains, nothing is known.
defm AnyShiftBits : DefineBuilder<[Value, Int], Int, (ins $memref, ?), [
  (NumberOf (AsBefore "ShiftBits", (List $memref), 0, (Within
    (EachOf:$bits (List 32, 64, noShift)),
    (Map (Each:$bytes (ByteShiftOf $memref)),
         (Suppose (Or (Eq $bits, noShift),
                      (Eq (BitAnd (NumberOf $bytes), (Sub (Div $bits, 8), 1)), 0)))),
    (IndexScalar $bits))))]>;
def : StandInsFor<["LoadRowInChunks", "StoreRowInChunks"],
                  [StandIn<BaseTypeOf, BaseOfVectors>, StandIn<ChunkOffset, ExactChunkOffset>,
                   StandIn<ShiftBits, AnyShiftBits>]>;

#endif
