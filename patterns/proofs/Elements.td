// Claims that packed and spread accesses reach the bits of a memref's element, and disturb no
// others.
#ifndef SPIRULE_PROOFS_ELEMENTS
#define SPIRULE_PROOFS_ELEMENTS
include "proofs/Memory.td"
include "rules/memref/Elements.td"

// The element `$offset` of `$base` starts at the cell `$first` of a window, and each of its scalars
// fills so many `$cells`. Offsets fit an i32, even when they are counted in units.
class WindowOnElement<dag types, dag units, dag classes> {
  list<dag> steps = [
    (EachOf:$type types), (EachOf:$unit units), (Convert $type), (EachOf:$class classes),
    (Suppose (Not (IsPaired $unit))),
    (BlockAtZero:$base $unit, $class),
    (MemoryBits:$bits (ScalarPart $type)), (ScalarsIn:$lanes $type),
    (Min:$grain $bits, (BitWidth $unit)),
    (VectorType:$cells (List (Div $bits, $grain)), (IntType $grain)),
    (Max:$perWindow (Div 32, (Mul $bits, $lanes)), 1),
    (AnyOpaque:$offset (LoweredIndexType)), (NumberOf:$n $offset),
    (Suppose (LessU $n, (Div (Shl 1, 31), (Mul $lanes, (Max (Div $bits, (BitWidth $unit)), 1))))),
    (Div:$size (Mul (Mul $perWindow, $lanes), $bits), 8),
    (OpenWindow (Mul (DivU $n, $perWindow), $size), $size, $grain, $class),
    (Address:$first (Mul (RemU $n, $perWindow), (Mul $lanes, (ScalarsIn $cells))))];
}

// (ElementRead type, cells, first). A boolean in memory is 0 or 1.
defm ElementRead : DefineBuilder<[Type, Type, Value], Value, (ins $type, $cells, $first), [
  (Map:$all (Each:$cell (CellsFrom $first, (Mul (ScalarsIn $type), (ScalarsIn $cells)))),
            (ReadCell (ScalarOf $cells), $cell)),
  (IntType:$field (Mul (ScalarsIn $cells), (BitWidth $cells))),
  (SourceFrom $type,
              (Map (Each:$held (Regrouped (VectorType (List (ScalarsIn $type)), $field), $all)),
    (Ensure (Or (Not (BoolLike $type)), (LessU (NumberOf $held), 2)), "a boolean is not 0 or 1"),
    (ScalarFrom (ScalarPart $type), (NumberOf $held), false)))]>;

// (ElementWritten value, cells, first). The bits above a scalar that is no boolean are the rule's.
defm ElementWritten : DefineBuilder<[Value, Type, Value], Values,
                                    (ins (Typed:$value $type), $cells, $first), [
  (BitWidth:$width (ScalarPart $type)), (ScalarOf:$cellType $cells),
  (CellsFrom:$places $first, (Mul (ScalarsIn $type), (ScalarsIn $cells))),
  (Cond (Less $width, (BitWidth $cells)),
    (Map (Each:$cell $places), (Each:$scalar (ScalarsOf $value)),
      (BitsIf:$upper (Not (BoolLike $type)),
                     (Without (NumberOf (CellAfterRule $cellType, $cell)), (LowMask $width))),
      (WriteCell $cell,
                 (ScalarFrom $cellType, (BitOr $upper, (Unsigned (NumberOf $scalar), $width)),
                                    (IsPoison $scalar)))),
    (Map (Each:$place $places),
         (Each:$part (Cond (Eq (ScalarsIn $cells), 1), (ScalarsOf $value),
                           (Regrouped (VectorType (List (Length $places)), $cellType),
                                      (ScalarsOf $value)))),
         (WriteCell $place, $part))),
  (List)]>;

defm PlainAccesses : DefineBuilder<[], Access, (ins), [(Use PlainAccess)]>;
defm AnyAccess : DefineBuilder<[], Access, (ins), [
  (Asked (EachOf (List 0, 1, 16)), (BitAnd (AnyInt), 7))]>;

// Under Vulkan's memory model, an access says that its memory is shared.
defm DemandsOfAccess : Define<[Access, StorageClass], Int, (ins (Asked ?, $operands), $class), [
  (BitOr (OperandDemands (Cast MemoryAccess, $operands)),
         (BitsIf (And (Not (IsPrivate $class)), VulkanMemory),
                 (Cast Int, MemoryAccess_NonPrivatePointer)))]>;

defvar ownAndShared = (List StorageClass_StorageBuffer, StorageClass_Private);
multiclass ElementClaims<dag types, dag units, dag classes = ownAndShared,
                         Fn access = PlainAccesses> {
  defvar setUp = WindowOnElement<types, units, classes>.steps # [
    (Is (access:$access), (Asked $bytes, $operands)),
    (Suppose (Eq (BitAnd (Mul $n, (Mul $lanes, $bits)), (Sub (Max (Mul $bytes, 8), 1), 1)), 0))];
  defvar asAsked = (Accessing false, (Has (Cast MemoryAccess, $operands), MemoryAccess_Volatile),
                              (DemandsOfAccess $access, $class));
  defm NAME # Loads : Claim<setUp # [
    (Refines (List (LoadFrom $type, $base, (FirstMember), $offset, $access)),
             (Within asAsked, (List (ElementRead $type, $cells, $first))))]>;
  defm NAME # Stores : Claim<setUp # [
    (AnySource:$value $type), (StoreTo $value, $base, (FirstMember), $offset, $access),
    (Refines (List), (Within asAsked, (ElementWritten $value, $cells, $first)))]>;
}
defm Packed : ElementClaims<(IntsUpTo 32), (List I32)>;
defm Narrow : ElementClaims<(List I1, (IntType 5), I8, I16, I32, I64), (List I8)>;
defm Compound : ElementClaims<(List I64, (VectorType (List 2), I8), (VectorType (List 3), I32),
                                    F32, (ComplexType F32)), (List I32)>;
defm Operands : ElementClaims<(List I1, I8, I32, I64, wordPair), (List I8, I32),
                              (List StorageClass_PhysicalStorageBuffer, StorageClass_Workgroup,
                                    StorageClass_Function), AnyAccess>;

defm HalvesAreDecoded : Claim<[
  (Suppose (Eq (Convert F16), F32)), (AnyConverted:$unit F16),
  (EnsureSame (SourceFrom F16, (List $unit)), (Decoded F16, $unit), "the element")]>;

defm HalvesAreEncoded : Claim<[
  (Suppose (Eq (Convert F16), F32)), (AnySource:$half F16),
  (EnsureSame $half, (SourceFrom F16, (List (Encoded $half, F16))), "the unit")]>;

// In a uniform buffer, four scalars share a vector.
defm LaneLoads : Claim<[
  (BlockAtZero:$base (VectorType (List 4), I32), StorageClass_Uniform),
  (EachOf:$type (List I32, F32, I8)), (Convert $type), (BitWidth:$bits $type),
  (Div:$perWord 32, $bits),
  (AnyOpaque:$offset (LoweredIndexType)), (NumberOf:$n $offset), (Suppose (LessU $n, (Shl 1, 31))),
  (OpenWindow (Mul (DivU $n, $perWord), 4), 4, $bits, StorageClass_Uniform),
  (Refines (List (LoadFrom $type, $base, (FirstMember), $offset, PlainAccess)),
           (Within (List (ElementRead $type, (VectorType (List 1), (IntType $bits)),
                                      (Address (RemU $n, $perWord))))))]>;

// A `memref.view` starts so many bytes in, which is a whole number of its scalars.
defm ByteShiftsCountScalars : Claim<[
  (EachOf:$type (List (IntType 4), I8, I16, F32, I64, (VectorType (List 3), I16))),
  (AnyConverted:$offset (LoweredIndexType)), (AnyConverted:$bytes (LoweredIndexType)),
  (Suppose (LessU (NumberOf $bytes), (Shl 1, 30))),
  (Add:$scalars (Mul (NumberOf $offset), (ScalarsIn $type)),
                (DivU (Mul (NumberOf $bytes), 8), (BitWidth $type))),
  (EnsureSame (ScalarFrom IndexType, $scalars, false), (ComponentOffset $type, $offset, $bytes),
              "the offset")]>;

#endif
