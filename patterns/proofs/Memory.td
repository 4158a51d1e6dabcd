// Memory as bytes: what the ops mean that take pointers.
//
// A proof may look through a window at an unknown address. Its cells may then be narrower or wider
// than bytes, and an access outside it is a fault.
#ifndef SPIRULE_PROOFS_MEMORY
#define SPIRULE_PROOFS_MEMORY
include "proofs/Composites.td"
include "proofs/Manners.td"

//===- Bytes ----------------------------------------------------------------------------------===//

defm SizeInBytes : Define<[Type], Int, (ins $type), [
  (Div (Mul (ScalarsIn $type), (WidthOfScalar (At (ScalarTypesOf $type), 0))), 8)]>;

//===- Cells ----------------------------------------------------------------------------------===//

defm Address : Define<[Int], Value, (ins $n), [(ScalarFrom I64, $n, false)]>;

// (OpenWindow address, bytes, bitsOfCell, class). Its cells count from 0.
defm OpenWindow : DefineBuilder<[Int, Int, Int, StorageClass], Value,
                                (ins $address, $size, $grain, $class), [
  (Remember "window", (List (Address $address), (Address $size), (Address $grain))),
  (NeighbourCells (Address 0), (Div (Mul $size, 8), $grain), (SharingDemands $class))]>;
defm BitsOfCell : Define<[], Int, (ins), [(OrElse (NumberOf (At (Recall "window"), 2)), 8)]>;

def FirstCell : Builder<[Value, Type], Value>;
def FirstByte : Rule<(FirstCell $pointer, ?), [
  (Is (Recall "window"), (List)), (ScalarFrom I64, (NumberOf $pointer), (IsPoison $pointer))]>;
def FirstInWindow : Rule<(FirstCell $pointer, $type), [
  (Is (Recall "window"), (List $start, $size, $grain)),
  (Sub:$offset (NumberOf $pointer), (NumberOf $start)),
  (Range:$places (Max (Add (Sub (NumberOf $size), (SizeInBytes $type)), 1), 0)),
  (Ensure (And (Not (IsPoison $pointer)), (LessU $offset, (Length $places))),
          "an access misses its element"),
  (Mul:$bits (OrElse (At $places, $offset), 0), 8),
  (Ensure (Eq (Rem $bits, (NumberOf $grain)), 0), "an access splits a cell"),
  (Address (Div $bits, (NumberOf $grain)))]>;

defm CellsFrom : Define<[Value, Int], Values, (ins $first, $count), [
  (Map (Each:$i (Range $count)),
       (ScalarFrom (TypeOf $first), (Add (NumberOf $first), $i), (IsPoison $first)))]>;
// The vector of the cells that a type covers. A boolean has no size, and padding is not modelled.
defm CellsFor : Define<[Type], Type, (ins $type), [
  (WidthOfScalar:$width (At (ScalarTypesOf $type), 0)),
  (Cond (And (Less 1, $width),
             (All (Each:$scalar (ScalarTypesOf $type)), (Eq (WidthOfScalar $scalar), $width))),
        (VectorType (List (Div (Mul (SizeInBytes $type), 8), (BitsOfCell))),
                    (IntType (BitsOfCell))),
        (NoModel "the bytes of such a type"))]>;

defm BytesRead : DefineBuilder<[Value, Type], Value, (ins $pointer, $type), [
  (CellsFor:$cells $type),
  (ConvertedFrom $type, (Regrouped $type,
    (Map (Each:$cell (CellsFrom (FirstCell $pointer, $type), (ScalarsIn $cells))),
         (ReadCell (ScalarOf $cells), $cell))))]>;
defm BytesWritten : DefineBuilder<[Value, Value], Values, (ins $pointer, $value), [
  (CellsFor:$cells (TypeOf $value)),
  (Map (Each:$cell (CellsFrom (FirstCell $pointer, (TypeOf $value)), (ScalarsIn $cells))),
       (Each:$part (Regrouped $cells, (ScalarsOf $value))), (WriteCell $cell, $part)),
  (List)]>;

// (AlignedTo pointer, bytes), where 0 promises nothing.
defm AlignedTo : DefineBuilder<[Value, Int], Nothing, (ins $pointer, $bytes), [
  (Ensure (Eq (BitAnd $bytes, (Sub $bytes, 1)), 0), "an alignment is no power of two"),
  (IsAligned $pointer, (Cond (Eq $bytes, 0), 1, $bytes))]>;

//===- Loads and stores -----------------------------------------------------------------------===//

// (Reaching pointer, type, operands, alignment). Each scalar is aligned to its own size.
defm Reaching : DefineBuilder<[Value, Type, MemoryAccess, Int], Nothing,
                              (ins (Typed:$pointer (PointerType ?, $class)), $type, $operands,
                                   $bytes), [
  (SizeInBytes:$least (At (ScalarTypesOf $type), 0)),
  (Ensure (Or (Ne $class, StorageClass_PhysicalStorageBuffer),
              (And (Has $operands, MemoryAccess_Aligned), (AtMost $least, $bytes))),
          "an access through an address lacks its alignment"),
  (AlignedTo $pointer, $least), (AlignedTo $pointer, $bytes)]>;
defm LoadedWith : DefineBuilder<[Value, MemoryAccess, Int], Value,
                                (ins (Typed:$pointer (PointerType $type, ?)), $operands, $bytes), [
  (Accessing false, (Has $operands, MemoryAccess_Volatile), (OperandDemands $operands)),
  (Reaching $pointer, $type, $operands, $bytes), (BytesRead $pointer, $type)]>;
defm StoredWith : DefineBuilder<[Value, Value, MemoryAccess, Int], Values,
                                (ins $pointer, $value, $operands, $bytes), [
  (Accessing false, (Has $operands, MemoryAccess_Volatile), (OperandDemands $operands)),
  (Reaching $pointer, (TypeOf $value), $operands, $bytes), (BytesWritten $pointer, $value)]>;

defm Memory : Means<[spirv_Load], (ins $pointer), [
  (List (LoadedWith $pointer, (memory_access $_op), (spirv_alignment $_op)))]>;
defm Memory : Means<[spirv_Store], (ins $pointer, $value), [
  (StoredWith $pointer, $value, (memory_access $_op), (spirv_alignment $_op))]>;
// One mask alone is for both the target and the source.
defm Memory : Means<[spirv_CopyMemory], (ins $target, $source), [
  (Ne:$hasOwn (source_memory_access $_op), MemoryAccess_None),
  (LoadedWith:$value $source, (Cond $hasOwn, (source_memory_access $_op), (memory_access $_op)),
                     (Cond $hasOwn, (source_alignment $_op), (spirv_alignment $_op))),
  (StoredWith $target, $value, (memory_access $_op), (spirv_alignment $_op))]>;

// A pointer to any bytes of a type, and one that an atomic may take.
defm AnyPointer : DefineBuilder<[Type], Value, (ins $type), [
  (EachLike:$pointer (List (PointerType $type, StorageClass_StorageBuffer))),
  (Suppose (Matches $pointer, (PointerType $type, ?))), (AnyDefined $pointer)]>;
defm AnyWordPointer : DefineBuilder<[Type], Value, (ins $type), [(AnyPointer $type)]>;

//===- Addresses ------------------------------------------------------------------------------===//

// Each block of an array is a buffer of its own, far from the next.
defm BytesPerElement : Define<[Type], Int, (ins $sequence), [
  (OrElse (Do (Is $sequence, (ArrayType (StructType ?, ?, ?, ?), ?, 0)), (Shl 1, 40)),
  (OrElse (Do (Is $sequence, (ArrayType ?, ?, (Not:$stride 0))), $stride),
  (OrElse (Do (Is $sequence, (RuntimeArrayType ?, (Not:$step 0))), $step),
          (SizeInBytes (ComponentOf $sequence)))))]>;

// An index is signed.
def AddressWithin : Fn<[Type, Values], Int>;
def AddressOfWhole : Rule<(AddressWithin ?, (List)), [(Use 0)]>;
def AddressInBlock : Rule<(AddressWithin (StructType ?, $members, $offsets, ?),
                                         (List $index, (Rest $rest))), [
  (Add (Cond (Matches $members, (List ?)), 0, (At $offsets, (NumberOf $index))),
       (AddressWithin (At $members, (NumberOf $index)), $rest))]>;
def AddressInSequence : Rule<(AddressWithin $type, (List $index, (Rest $rest))), [
  (Add (Mul (IndexNumber $index), (BytesPerElement $type)),
       (AddressWithin (ComponentOf $type), $rest))]>;
// Nothing says how large an object is, so a path's chains may all stay inside theirs or all leave.
defm LeavesItsObject : DefineBuilder<[], Bool, (ins), [
  (Recall:$known "leaves"),
  (Cond:$leaves (Matches $known, (List)), (Remember "leaves", (List (AnyOpaque I1))), $known),
  (Ne (NumberOf (Last $leaves)), 0)]>;
// (Chained op, pointee, indices)
defm Chained : DefineBuilder<[Value, Type, Values], Values, (ins $op, $pointee, $indices), [
  (At:$base (OperandsOf $op), 0),
  (Add:$address (NumberOf $base), (AddressWithin $pointee, $indices)),
  (And:$breaksPromise (Matches $op, (Or spirv_InBoundsAccessChain, spirv_InBoundsPtrAccessChain)),
                      (LeavesItsObject)),
  (List (ScalarFrom (TypeOf $op), $address,
                    (Fold (From:$poison (Or $breaksPromise, (IsPoison $base))),
                          (Each:$index $indices),
                          (Or $poison, (IsPoison $index)))))]>;
defm Memory : Means<[spirv_AccessChain, spirv_InBoundsAccessChain], (ins $base, $indices), [
  (Chained $_op, (PointeeOf (TypeOf $base)), $indices)]>;
defm Memory : Means<[spirv_PtrAccessChain, spirv_InBoundsPtrAccessChain],
                    (ins $base, $element, $indices), [
  (Chained $_op, (RuntimeArrayType (PointeeOf (TypeOf $base)), (pointer_stride $_op)),
           (Concat (List $element), $indices))]>;

defm BlockAtZero : Define<[Type, StorageClass], Value, (ins $element, $class), [
  (PointerType:$type (StructType Absent, (List (RuntimeArrayType $element, (SizeInBytes $element))),
                                 (List 0), (List)), $class),
  (ConvertedFrom $type, (List (ScalarFrom $type, 0, false)))]>;

#endif
