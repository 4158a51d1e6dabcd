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

defm NoBlock : Define<[Value], Block, (ins ?), [(Refuse "")]>;
defm ChunksAreCounted : Claim<[
  (AnySource:$memref (EachOf (List fixedMatrix,
                                   Buffer<(List 6, 4), I32, (StridedAttr (List 6, 1), 4)>.type))),
  (Map:$indices (Each:$_d (Range 2)), (AnyOpaque IndexType)), (EachOf:$lanes (List 2, 4)),
  (Map (Each:$index $indices), (Suppose (LessU (NumberOf $index), 6))),
  (ChunkOffset:$made $memref, $memref, $indices, $lanes),
  (Map (Each:$bytes (ByteShiftOf $memref)),
       (Suppose (And (LessU (NumberOf $bytes), 1024), (Eq (BitAnd (NumberOf $bytes), 3), 0)))),
  (Sub:$n (NumberOf (CellAt $memref, $indices)), (NumberOf (At (Described $memref), 0))),
  (NumberOf:$offset (IndexScalar $n)), (Suppose (Eq (BitAnd $offset, (Sub $lanes, 1)), 0)),
  (EnsureSame (IndexScalar (DivU $offset, $lanes)), $made, "the offset")],
  inCells # [StandIn<BlockOf, NoBlock>]>;

//===- Accesses -------------------------------------------------------------------------------===//

// Vectors that lie in words, or in vectors of words.
defm Chunked : ElementClaims<(List (VectorType (List 4), I8), (VectorType (List 8), I8),
                                   (VectorType (List 4), I32)),
                             (List I32, wordPair), (List StorageClass_StorageBuffer)>;

#endif
