// Aligned runs of elements, moved a word or a vector at a time; and the units that allow that.
#ifndef SPIRULE_RULES_MEMREF_RUNS
#define SPIRULE_RULES_MEMREF_RUNS
include "rules/facts/Places.td"
include "rules/memref/Elements.td"
include "rules/vector/Memory.td"
include "rules/vector/Words.td"

defvar widestAccess = 128;
defvar sharedClass = (Or StorageClass_StorageBuffer, StorageClass_PhysicalStorageBuffer,
                         StorageClass_Workgroup);

// The least and the most elements of a memref type that are better moved together.
def RunLengths : Sort;
def RunsOf : Ctor<(fields Int:$least, Int:$most), RunLengths>;
def RunLimits : Fn<[Type], RunLengths,
    (ins (MemRefType:$type ?, (Not:$scalar (Or compoundElement, I1)), ?, ?)), [
  (Is (PlainLayoutOf $type), (StridedAttr $strides, ?)), (Is (Last $strides), 1),
  (MemoryBits:$bits $scalar), (UnitFor $scalar, (MappedClass $type)),
  (If (Cond IsKernelTarget, (Less $bits, 8), (Matches (MappedClass $type), sharedClass))),
  (RunsOf (Max 2, (Div 32, $bits)), (Div widestAccess, $bits))]>, Cached;

//===- How much one access can move -----------------------------------------------------------===//

def LowestSetBit : Fn<[Int], Int, (ins $n), [(BitAnd $n, (Neg $n))]>;

// The most bits, up to these, to which an access to elements of so many bits is known to be
// aligned.
def AlignedBits : Fn<[Value, Int, Int], Int, (ins $access, $most, $bits), [
  (Cond (Or (AtMost $most, $bits),
            (OrElse (Eq (OffsetModulo $access, (Div $most, $bits)), 0), false)),
        $most, (AlignedBits $access, (Div $most, 2), $bits))]>;

// (ChunkBits op, element): an op moves its elements in aligned chunks of so many bits. A promise of
// alignment is one of the address, and a base is only known to be aligned to a word.
def ChunkBits : Fn<[Value, Type], Int, (ins ?, $element), [
  (Min widestAccess, (LowestSetBit (ElementMemoryBits $element)))]>;
def ChunkBitsOfRow
    : Rule<(ChunkBits (Or:$op vector_load, vector_store), (Not:$scalar compoundElement)), [
  (MemoryBits:$bits $scalar), (MemoryOf:$memory $op),
  (Min:$most widestAccess,
             (LowestSetBit (Mul $bits, (RowLength (TypeOf (At (AddressOf $op), 0)),
                                               (TypeOf (MovedBy $op)))))),
  (Max (Cond (CountsFromBase $memory), (AlignedBits $op, $most, $bits), $bits),
       (Min $most, (Min 32, (Mul 8, (memref_alignment $op)))))]>;

//===- The unit of new memory -----------------------------------------------------------------===//

// The ops that take a memref or a view of it. It fails if the memref goes anywhere else.
def TakersOf : Fn<[Value, Int], Values, (ins $memref, (Not:$depth 0)), [
  (FlatMap (Each:$user (UsersOf $memref)),
    (Cond (Matches $user, (Or touchesOperands, memref_dim)),
          (Cond (Matches $user, memref_dealloc), (List), (List $user)),
          (Do (Is $user, (And viewOp, (Not (Or memref_view, vector_type_cast, memref_reshape)))),
              (Concat (TakersOf (At (ResultsOf $user), 0), (Sub $depth, 1)),
                      (Cond (Matches $user, memref_extract_strided_metadata), (List $user),
                            (List))))))]>;

// Whatever the sizes of a memref type, its bits are a multiple of this.
def WholeBits : Fn<[Type], Int, (ins (MemRefType:$type $shape, $element, $layout, ?)), [
  (LowestSetBit (Mul (ElementMemoryBits $element),
    (Cond (Eq (DynamicFieldCount $type), 0), (ElementsBehind $type),
          (Cond (Eq $layout, Absent),
                (Product (Filter (Each:$size $shape), (Ne $size, Dynamic))), 1))))]>;

// (UnitOfBits scalar, bits, class) is a vector of the scalar, or else words.
def UnitOfBits : Fn<[Type, Int, StorageClass], Type, (ins (Not:$scalar I1), $bits, $class), [
  (Div:$lanes $bits, (MemoryBits $scalar)), (If (Less 1, $lanes), (AtMost 32, $bits)),
  (OrElse (Do (If (AtMost $lanes, 4)), (VectorUnit (VectorType (List $lanes), $scalar), $class)),
          (Do (If (Less (MemoryBits $scalar), 32)),
              (Convert (VectorType (List (Div $bits, 32)), I32))))]>,
  Cached;

// The unit is the widest chunk that the function moves. No store is to a part of a unit, since some
// devices would write all of it. Nor may the last unit reach past the end of a buffer, unless no
// access is to a part.
let group = CompileOnly in
def BaseOfWidestChunk : Rule<(WidenedBase (PointerType ?, sharedClass:$class),
                                          (MemRefType:$type ?, $element, ?, ?), $memref), [
  (If Optimises, (Not IsKernelTarget),
      (Or (IsVector $element), (MayHold vector_load), (MayHold vector_store))),
  (TakersOf:$takers $memref, 16), (Map:$chunks (Each:$op $takers), (ChunkBits $op, $element)),
  (Fold:$widest (From:$most 0), (Each:$chunk $chunks), (Max $most, $chunk)),
  (Fold:$fitting (From:$bits $widest), (Each:$op $takers), (Each:$chunk $chunks),
    (Min $bits,
         (Cond (Matches $op, (Or ReadsOnly, Pure)), (Max $chunk, (WholeBits $type)), $chunk))),
  (UnitOfBits:$unit (ScalarPart $element), $fitting, $class),
  (BaseTypeIn $type, $class, $unit)]>;

//===- Moving chunks --------------------------------------------------------------------------===//

// (ChunkType scalar, bits, baseType) is the source type of the widest access, if that is more than
// a scalar: a vector of scalars, or words.
def ChunkType : Fn<[Type, Int, Type], Type, (ins (Not:$scalar I1), $bits, $base), [
  (UnitOfBase:$unit $base), (ElementMemoryBits:$unitBits $unit),
  (Less:$isPacked (MemoryBits $scalar), (BitWidth $unit)),
  (If (Less (MemoryBits $scalar), $unitBits), (Or (Not $isPacked), (Eq (ScalarOf $unit), I32))),
  (Cond (AtMost $unitBits, $bits), (WithScalar $unit, (Cond $isPacked, I32, $scalar)),
        (Do (If $isPacked, (AtMost 32, $bits)), (Use I32)))]>, Cached;

// (OffsetInChunks offset, lanes). A constant stays outside, so that neighbours share the shift.
def OffsetInChunks : Builder<[Value, Int], Value, (ins $offset, $lanes), [
  (spirv_ShiftRightLogical $offset, (IndexConstant (TrailingZeros $lanes)))]>;
def OffsetPastChunks : Rule<(OffsetInChunks (spirv_IAdd $start, (SignedConst $n)), $lanes), [
  (If (AtMost 0, $n), (Eq (Rem $n, $lanes), 0)),
  (OffsetPast (spirv_ShiftRightArithmetic $start, (IndexConstant (TrailingZeros $lanes))),
              (Div $n, $lanes))]>;

// The steps that place the chunks of a vector of `$type` at `$offset`.
defvar chunkOffsets = [
  (MemoryBits:$bits (ScalarOf $type)), (Div:$lanes (ElementMemoryBits $chunk), $bits),
  (Range:$chunks (Div (LaneCount $type), $lanes)), (OffsetInChunks:$first $offset, $lanes),
  (Ne:$isPacked (LaneCount $chunk), $lanes)];
defvar accessToChunk = (AccessPastBits $access, (Mul $k, (ElementMemoryBits $chunk)));

// (LoadChunks type, chunk, base, offset, access) and (StoreChunks vector, chunk, base, offset,
// access), with the offset in scalars.
def LoadChunks : Builder<[Type, Type, Value, Value, Access], Value,
    (ins $type, $chunk, $base, $offset, $access), chunkOffsets # [
  (Map:$loaded (Each:$k $chunks),
               (LoadFrom $chunk, $base, (FirstMember), (OffsetPast $first, $k), accessToChunk)),
  (Cond $isPacked, (FromWords $type, $bits, (Map (Each:$words $loaded), (Lowered $words))),
  (Cond (Eq (TypesOf $loaded), (PieceTypes $type)), (FromPieces $type, $loaded),
        (FromLanes $type, (FlatMap (Each:$part $loaded), (Lanes $part)))))]>;
def StoreChunks : Builder<[Value, Type, Value, Value, Access], Nothing,
    (ins (Typed:$vector $type), $chunk, $base, $offset, $access), chunkOffsets # [
  (Cond:$words $isPacked, (ToWords $vector, $bits), (List)),
  (Map (Each:$k $chunks),
       (StoreTo (Cond $isPacked,
                      (Lift $chunk, (Constructed (Take (Drop $words, (Mul $k, (LaneCount $chunk))),
                                                       (LaneCount $chunk)))),
                      (Permuted $chunk, $vector, (LaneRun (Mul $k, $lanes), $lanes))),
                $base, (FirstMember), (OffsetPast $first, $k), accessToChunk))]>;

defvar chunkOfRow = [
  (Is (ElementType (TypeOf $memref)), (Not:$scalar compoundElement)),
  (Is (ByteShiftOf $memref), (List)),
  (ChunkType:$chunk $scalar, (ChunkBits $op, $scalar), (TypeOf (BaseOf $memref))),
  (AccessOfOp:$access $op)];
defvar chunkOfElement = [
  (Is (StoredHow $type, $baseType), Stored_ByComponents), (PieceTypes $type),
  (ChunkType:$chunk (ScalarOf $type), (ChunkBits $base, $type), $baseType)];

let group = CompileOnly in {
  def LoadRowInChunks : Rule<(vector_load:$op $memref, $indices, OtherAttrs), chunkOfRow # [
    (LoadChunks (TypeOf $op), $chunk, (BaseOf $memref), (OffsetInBase $memref, $indices), $access)],
    [LoadVectorElement, LoadVectorOfElements]>;
  def StoreRowInChunks
      : Rule<(vector_store:$op $vector, $memref, $indices, OtherAttrs), chunkOfRow # [
    (StoreChunks $vector, $chunk, (WritableBaseOf $memref), (OffsetInBase $memref, $indices),
                 $access)],
    [StoreVectorElement, StoreVectorOfElements]>;

  def LoadElementInChunks
      : Rule<(LoadFrom IsVector:$type, (Typed:$base $baseType), ?, $offset, $access),
          chunkOfElement # [
    (LoadChunks $type, $chunk, $base, (Scaled $offset, (LaneCount $type)), $access)]>;
  def StoreElementInChunks
      : Rule<(StoreTo (Typed:$vector IsVector:$type), (Typed:$base $baseType), ?, $offset, $access),
             chunkOfElement # [
    (StoreChunks $vector, $chunk, $base, (Scaled $offset, (LaneCount $type)), $access)]>;
}

#endif
