// The index and lane arithmetic of rules that are otherwise out of reach.
#ifndef SPIRULE_PROOFS_OFFSETS
#define SPIRULE_PROOFS_OFFSETS
include "proofs/Pointers.td"
include "proofs/Transfers.td"
include "rules/abi/Kernels.td"
include "rules/gpu/Matrices.td"
include "rules/memref/Images.td"
include "rules/scf/Rotation.td"

//===- Sums of indices ------------------------------------------------------------------------===//

// These builders look behind their operands. Callers see only the plain sum or product.
defm PlainSum : DefineBuilder<[Value, Value], Value, (ins $a, $b), [(spirv_IAdd $a, $b)]>;
defm PlainProduct : DefineBuilder<[Value, Value], Value, (ins $a, $b), [(spirv_IMul $a, $b)]>;
defm PlainLinearized : DefineBuilder<[Values, Ints, Int], Value, (ins $indices, $strides, $offset),
                                     [
  (Fold (From:$sum (IndexConstant $offset)), (Each:$index $indices), (Each:$stride $strides),
        (spirv_IAdd $sum, (spirv_IMul (Lowered $index), (IndexConstant $stride))))]>;
def : StandInEverywhere<OffsetSum, PlainSum>;
def : StandInEverywhere<OffsetProduct, PlainProduct>;
def : StandInEverywhere<Linearized, PlainLinearized>;

defvar someOffsets = [(AnyConverted:$a (LoweredIndexType)), (AnyConverted:$b (LoweredIndexType))];
defm OffsetsAdd : Claim<someOffsets # [
  (OffsetSum:$made $a, $b), (EnsureSame (PlainSum $a, $b), $made, "the sum")],
  [StandIn<OffsetSum, OffsetSum>]>;
defm OffsetsScale : Claim<someOffsets # [
  (OffsetProduct:$made $a, $b), (EnsureSame (PlainProduct $a, $b), $made, "the product")],
  [StandIn<OffsetProduct, OffsetProduct>]>;
defm IndicesLinearize : Claim<[
  (Map:$strides (Each:$_d (Range (EachOf (List 1, 2)))), (EachOf (List 1, 12))),
  (EachOf:$offset (List 0, 7)), (AnyIndices:$indices (Length $strides)),
  (Linearized:$made $indices, $strides, $offset),
  (EnsureSame (PlainLinearized $indices, $strides, $offset), $made, "the offset")],
  [StandIn<Linearized, Linearized>]>;

//===- Buffers, matrices and images -----------------------------------------------------------===//

// The last row ends within the buffer, and the next would not.
defm BuffersHoldTheirRows : Claim<[
  (EachOf:$element (List I8, I32, I64)), (EachOf:$row (List 8, 12)), (EachOf:$offset (List 0, 5)),
  (AnyDefined:$size I32), (Remember "size", (List $size)),
  (Div:$each (BitWidth $element), 8), (BitAnd:$bytes (NumberOf $size), -4),
  (Mul:$firstEnd (Add $offset, 7), $each), (Suppose (AtMost $firstEnd, $bytes)),
  (NumberOf:$rows (RowsInBuffer Buffer<(List Dynamic, 7), (Use $element),
                                       (StridedAttr (List $row, 1), $offset)>.type,
                                (BlockAtZero I32, StorageClass_StorageBuffer))),
  (Suppose (Less $bytes, (Shl 1, 12))),
  (Add:$nextEnd $firstEnd, (Mul $rows, (Mul $row, $each))),
  (Ensure (And (AtMost (Sub $nextEnd, (Mul $row, $each)), $bytes), (Less $bytes, $nextEnd)),
          "the count of rows is wrong")]>;

// A matrix of bytes starts at a whole word, whether or not they are packed.
defm MatricesAreFound : Claim<[
  (AnySource:$memref Buffer<(List 64, 16), I8>.type), (AnyIndices:$indices 2),
  (NumberOf:$bytes (OffsetAt $memref, $indices)),
  (Suppose (And (LessU $bytes, 1024), (Eq (BitAnd $bytes, 3), 0))),
  (MatrixPointer:$pointer $memref, $indices, 16),
  (Ensure (Eq (NumberOf $pointer), (Add (NumberOf (BaseOf $memref)), $bytes)),
          "the matrix is elsewhere"),
  (Ensure (Eq (Mul (NumberOf (MatrixStride $memref, $pointer, 16)),
                   (SizeInBytes (PointeeOf (TypeOf $pointer)))), 16), "its rows are elsewhere")]>;

defm PoisonAndMemRefs : Define<[OpName], Types, (ins ?), [(List openMatrix)]>;
def : StandInsFor<["PoisonMemRef"], inCells # [StandIn<SampleTypes, PoisonAndMemRefs>]>;

defm TexelsCountFromInside : Claim<[
  (AnyIndices:$indices (EachOf (List 1, 2, 3))),
  (Map (Each:$index (Reverse $indices)), (Each:$lane (ScalarsOf (TexelCoordinates $indices))),
       (EnsureSame $index, $lane, "a coordinate"))]>;

//===- Loops that carry vectors as lanes ------------------------------------------------------===//

defm LanesAreCarried : Claim<[
  (List:$types (EachOf (ShapesOf I8)), I32, I64, wordPair),
  (Map:$values (Each:$type $types), (AnySource $type)),
  (Map (Each:$value $values), (Each:$carried (OutOfLanes $types, (InLanes $values))),
       (EnsureSame $value, $carried, "a value"))]>;

#endif
