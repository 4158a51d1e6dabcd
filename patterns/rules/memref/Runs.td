// Aligned runs of elements, moved a word or a vector at a time; and the units that allow that.
#ifndef SPIRULE_RULES_MEMREF_RUNS
#define SPIRULE_RULES_MEMREF_RUNS
include "rules/facts/Places.td"
include "rules/memref/Chunks.td"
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

// (ShiftBits memref, steps): what `memref.view` puts between it and its base is a multiple of so
// many bits. It is more than any access takes only where there is no such view.
defvar noShift = !mul(2, widestAccess);
def ShiftBits : Fn<[Value, Int], Int, (ins $memref, (Not:$steps 0)), [
  (Cond (OrElse (Matches (OwnerOf $memref), viewOp), false),
        (Do (OperandsOf:$operands (OwnerOf $memref)),
            (Min (ShiftBits (At $operands, 0), (Sub $steps, 1)),
                 (Cond (Matches $memref, memref_view),
                       (Mul 8, (Min (KnownAlignment (At $operands, 1)), !div(widestAccess, 8))),
                       noShift))),
        noShift)]>;

// (ChunkBits op, element): an op moves its elements in aligned chunks of so many bits. A promise of
// alignment is one of the address, and a base is only known to be aligned to a word.
def ChunkBits : Fn<[Value, Type], Int, (ins ?, $element), [
  (Min widestAccess, (LowestSetBit (ElementMemoryBits $element)))]>;
def ChunkBitsOfRow
    : Rule<(ChunkBits (Or:$op vector_load, vector_store), (Not:$scalar compoundElement)), [
  (MemoryBits:$bits $scalar), (MemoryOf:$memory $op),
  (MemRefTakenBy:$memref $op),
  (Min:$most widestAccess,
             (LowestSetBit (Mul $bits, (RowLength (TypeOf $memref), (TypeOf (MovedBy $op)))))),
  (Max (Cond (CountsFromBase $memory),
             (Max $bits, (Min (AlignedBits $op, $most, $bits),
                              (OrElse (ShiftBits $memref, 32), 0))),
             $bits),
       (Min $most, (Min 32, (Mul 8, (memref_alignment $op)))))]>;

//===- The unit of new memory -----------------------------------------------------------------===//

// Whether an element can be loaded from a vector of words.
def FitsLane : Fn<[Type], Bool, (ins $element), [
  (And (Not (Matches $element, (Or compoundElement, I1))), (AtMost (MemoryBits $element), 32))]>;

// The ops that take a memref or a view of it. It fails if the memref goes anywhere else.
def TakersOf : Fn<[Value, Int], Values, (ins $memref, (Not:$depth 0)), [
  (FlatMap (Each:$user (UsersOf $memref)),
    (Cond (Matches $user, (Or touchesOperands, memref_dim)),
          (Cond (Matches $user, memref_dealloc), (List), (List $user)),
          (Do (Is $user, (And viewOp, (Not (Or vector_type_cast, memref_reshape)))),
              (If (Or (Not (Matches $user, memref_view)), (FitsLane (ElementType (TypeOf $user))))),
              (Concat (TakersOf (At (ResultsOf $user), 0), (Sub $depth, 1)),
                      (Cond (Matches $user, memref_extract_strided_metadata), (List $user),
                            (List))))))]>;

// Whatever the sizes of a memref type, its bits are a multiple of this.
def WholeBits : Fn<[Type], Int, (ins (MemRefType:$type $shape, $element, $layout, ?)), [
  (LowestSetBit (Mul (ElementMemoryBits $element),
    (Cond (Eq (DynamicFieldCount $type), 0), (ElementsBehind $type),
          (Cond (Eq $layout, Absent),
                (Product (Filter (Each:$size $shape), (Ne $size, Dynamic))), 1))))]>, Cached;

// (UnitOfBits scalar, bits, class) is a vector of the scalar, or else words.
def UnitOfBits : Fn<[Type, Int, StorageClass], Type, (ins (Not:$scalar I1), $bits, $class), [
  (Div:$lanes $bits, (MemoryBits $scalar)), (If (Less 1, $lanes), (AtMost 32, $bits)),
  (OrElse (Do (If (AtMost $lanes, 4)), (VectorUnit (VectorType (List $lanes), $scalar), $class)),
          (Do (If (Less (MemoryBits $scalar), 32)),
              (Convert (VectorType (List (Div $bits, 32)), I32))))]>,
  Cached;

// (ElementTakenBy op, element): a plain access may be through a view of another element.
def ElementTakenBy : Fn<[Value, Type], Type, (ins $op, $element), [
  (Cond (Matches $op, (Or plainLoad, plainStore)), (ElementType (TypeOf (MemRefTakenBy $op))),
        $element)]>;
def IsViewed : Fn<[Values], Bool, (ins $takers), [
  (And (MayHold memref_view),
       (Any (Each:$op $takers),
            (Any (Each:$memref (MemRefsOf $op)),
                 (Ne (OrElse (ShiftBits $memref, 32), 0), noShift))))]>;

// (AccessCount chunks, unit): what is less than a unit goes by words.
def AccessCount : Fn<[Ints, Int], Int, (ins $chunks, $unit), [
  (Fold (From:$count 0), (Each:$chunk $chunks),
        (Add $count, (Div $chunk, (Cond (Less $chunk, $unit), 32, $unit))))]>;

// How many units of more than a word a buffer holds. No access is to what they leave over, and a
// driver may check that the buffer is as long as its type.
def WholeUnits : Fn<[Type, Type], Int, (ins $type, $unit), [
  (UnitCount:$count $type, $unit),
  (Cond (And (Less 1, $count), (Less (Max 32, (WholeBits $type)), (ElementMemoryBits $unit))),
        (Sub $count, 1), $count)]>;

// The unit is the widest chunk that the function moves. No store is to a part of a unit, since some
// devices would write all of it. Nor may the last unit reach past the end of a buffer, unless no
// access is to a part. Through a device address none may be: Mesa 22 may read the wrong lane.
let group = CompileOnly in
def BaseOfWidestChunk : Rule<(WidenedBase (PointerType ?, sharedClass:$class),
                                          (MemRefType:$type ?, $element, ?, ?), $memref), [
  (If Optimises, (Not IsKernelTarget),
      (Or (IsVector $element), (MayHold vector_load), (MayHold vector_store),
          (MayHold memref_view))),
  (TakersOf:$takers $memref, 16),
  (Map:$chunks (Each:$op $takers), (ChunkBits $op, (ElementTakenBy $op, $element))),
  (Fold:$widest (From:$most 0), (Each:$chunk $chunks), (Max $most, $chunk)),
  (Fold:$allowed (From:$bits $widest), (Each:$op $takers), (Each:$chunk $chunks),
    (Min $bits,
         (Cond (Or (Matches $op, Pure),
                   (And (Matches $op, ReadsOnly), (Ne $class, StorageClass_PhysicalStorageBuffer))),
               (Max $chunk, (WholeBits $type)), $chunk))),
  (Cond:$fitting (And (Eq $allowed, 128),
                      (Less (AccessCount $chunks, 64), (AccessCount $chunks, 128))), 64, $allowed),
  (Cond:$unit (And (Eq $element, I8), (IsViewed $takers)),
              (Do (If (AtMost 32, $fitting)),
                  (Convert (VectorType (List (Div $fitting, 32)), I32))),
              (UnitOfBits (ScalarPart $element), $fitting, $class)),
  (PointerToUnits $unit, (WholeUnits $type, $unit), $class)]>;

//===- Moving chunks --------------------------------------------------------------------------===//

// (ChunkType scalar, bits, baseType) is the source type of the widest access, if that is more than
// a scalar: a vector of scalars, or words.
def ChunkType : Fn<[Type, Int, Type], Type, (ins (Not:$scalar I1), $bits, $base), [
  (UnitOfBase:$unit $base), (ElementMemoryBits:$unitBits $unit),
  (Less:$isPacked (MemoryBits $scalar), (BitWidth $unit)),
  (If (Less (MemoryBits $scalar), $unitBits), (Or (Not $isPacked), (Eq (ScalarOf $unit), I32))),
  (Cond (AtMost $unitBits, $bits), (WithScalar $unit, (Cond $isPacked, I32, $scalar)),
        (Do (If $isPacked, (AtMost 32, $bits)), (Use I32)))]>, Cached;

// The steps that place the chunks of a vector of `$type` from `$first` on.
defvar chunkOffsets = [
  (MemoryBits:$bits (ScalarOf $type)), (Div:$lanes (ElementMemoryBits $chunk), $bits),
  (Range:$chunks (Div (LaneCount $type), $lanes)), (Ne:$isPacked (LaneCount $chunk), $lanes)];
defvar accessToChunk = (AccessPastBits $access, (Mul $k, (ElementMemoryBits $chunk)));

// (LoadChunks type, chunk, base, first, access) and (StoreChunks vector, chunk, base, first,
// access), with the offset of the first in chunks.
def LoadChunks : Builder<[Type, Type, Value, Value, Access], Value,
    (ins $type, $chunk, $base, $first, $access), chunkOffsets # [
  (Map:$loaded (Each:$k $chunks),
               (LoadFrom $chunk, $base, (FirstMember), (OffsetPast $first, $k), accessToChunk)),
  (Cond $isPacked, (FromWords $type, $bits, (Map (Each:$words $loaded), (Lowered $words))),
  (Cond (Eq (TypesOf $loaded), (PieceTypes $type)), (FromPieces $type, $loaded),
        (FromLanes $type, (FlatMap (Each:$part $loaded), (Lanes $part)))))]>;
def StoreChunks : Builder<[Value, Type, Value, Value, Access], Nothing,
    (ins (Typed:$vector $type), $chunk, $base, $first, $access), chunkOffsets # [
  (Cond:$words $isPacked, (ToWords $vector, $bits), (List)),
  (Map (Each:$k $chunks),
       (StoreTo (Cond $isPacked,
                      (Lift $chunk, (Constructed (Take (Drop $words, (Mul $k, (LaneCount $chunk))),
                                                       (LaneCount $chunk)))),
                      (Permuted $chunk, $vector, (LaneRun (Mul $k, $lanes), $lanes))),
                $base, (FirstMember), (OffsetPast $first, $k), accessToChunk))]>;

defvar chunkOfRow = [
  (Is (ElementType (TypeOf $memref)), (Not:$scalar compoundElement)),
  (If (Or (Matches (ByteShiftOf $memref), (List)), (Ne (ShiftBits $memref, 32), noShift))),
  (ChunkType:$chunk $scalar, (ChunkBits $op, $scalar), (TypeOf (BaseOf $memref))),
  (AccessOfOp:$access $op),
  (ChunkOffset:$first $op, $memref, $indices,
                      (Div (ElementMemoryBits $chunk), (MemoryBits $scalar)))];
defvar chunkOfElement = [
  (Is (StoredHow $type, $baseType), Stored_ByComponents), (PieceTypes $type),
  (ChunkType:$chunk (ScalarOf $type), (ChunkBits $base, $type), $baseType),
  (Scaled:$first $offset, (Div (ElementMemoryBits $type), (ElementMemoryBits $chunk)))];

let group = CompileOnly in {
  def LoadRowInChunks : Rule<(vector_load:$op $memref, $indices, OtherAttrs), chunkOfRow # [
    (LoadChunks (TypeOf $op), $chunk, (BaseOf $memref), $first, $access)],
    [LoadVectorElement, LoadVectorOfElements]>;
  def StoreRowInChunks
      : Rule<(vector_store:$op $vector, $memref, $indices, OtherAttrs), chunkOfRow # [
    (StoreChunks $vector, $chunk, (WritableBaseOf $memref), $first, $access)],
    [StoreVectorElement, StoreVectorOfElements]>;

  def LoadElementInChunks
      : Rule<(LoadFrom IsVector:$type, (Typed:$base $baseType), ?, $offset, $access),
          chunkOfElement # [
    (LoadChunks $type, $chunk, $base, $first, $access)]>;
  def StoreElementInChunks
      : Rule<(StoreTo (Typed:$vector IsVector:$type), (Typed:$base $baseType), ?, $offset, $access),
             chunkOfElement # [
    (StoreChunks $vector, $chunk, $base, $first, $access)]>;
}

#endif
