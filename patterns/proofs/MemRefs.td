// What memrefs and their accesses mean, in a memory of cells. Each cell holds one scalar, and an
// address is an `index` that counts cells. Elements.td proves how a cell lies in bytes.
#ifndef SPIRULE_PROOFS_MEMREFS
#define SPIRULE_PROOFS_MEMREFS
include "mlir/MemRef.td"
include "proofs/Control.td"
include "proofs/Elements.td"

//===- Descriptors ----------------------------------------------------------------------------===//

defm IndexScalar : Define<[Int], Value, (ins $n), [(ScalarFrom IndexType, $n, false)]>;
defm SeenAsIndex : Define<[Value], Value, (ins $scalar), [
  (ScalarFrom IndexType, (NumberOf $scalar), (IsPoison $scalar))]>;
defm AnyIndices : DefineBuilder<[Int], Values, (ins $count), [
  (Map (Each:$_n (Range $count)), (AnyDefined IndexType))]>;

// A list in which each Dynamic stands for the next of the values, or for poison after the last.
defm Filled : Define<[Ints, Values], Values, (ins $numbers, $values), [
  (Map (Each:$n $numbers), (Each:$i (Range (Length $numbers))),
    (Cond (Eq $n, Dynamic),
          (OrElse (SeenAsIndex (At $values, (CountDynamic (Take $numbers, $i)))),
                  (ScalarFrom IndexType, 0, true)),
          (IndexScalar $n)))]>;

// In MLIR's passes a memref is only its base, so what its type leaves open is unknown.
defm HeldFieldCount : Define<[Type], Int, (ins $type), [
  (Cond WholeProgram, (DynamicFieldCount $type), 0)]>;
def DescriptorFromParts : Rule<(Descriptor (Typed:$memref $type)), [
  (Is (Parts $memref), (List $base, (Rest $rest))), (HeldFieldCount:$count $type),
  (Is (Drop $rest, $count), (Or:$shifts (List), (List ?))),
  (Concat (List (SeenAsIndex (OrElse (Lowered $memref), $base)),
                (SeenAsIndex (OrElse (Last $shifts), (IndexScalar 0)))),
          (Filled (FieldsOfType $type), (Take $rest, $count)))]>;

// In a whole program it may be, or lie within, a `memref.view`.
def AnyBaseAndFields : Rule<(AnyMemRef $type), [
  (Suppose (Or WholeProgram, (Not (InCompile)))),
  (Convert $type), (AnyConverted:$base (BaseTypeOf $type)), (Suppose (Not (IsPoison $base))),
  (Add:$count (HeldFieldCount $type), (Cond WholeProgram, (EachOf (Range 2)), 0)),
  (Cond (Eq $count, 0), (Lift $type, $base),
        (Pack $type, (Concat (List $base),
                             (Map (Each:$_n (Range $count)), (AnyOpaque (LoweredIndexType))))))]>;

defm Described : Define<[Value], Values, (ins $memref), [
  (Map (Each:$field (ScalarsOf $memref)), (SeenAsIndex $field))]>;
defm DescribedOffset : Define<[Value], Value, (ins $memref), [(At (Described $memref), 2)]>;
defm DescribedSizes : Define<[Value], Values, (ins $memref), [
  (Take (Drop (Described $memref), 3), (RankOfType (TypeOf $memref)))]>;
defm DescribedStrides : Define<[Value], Values, (ins $memref), [
  (Drop (Described $memref), (Add (RankOfType (TypeOf $memref)), 3))]>;
defm OffsetAt : DefineBuilder<[Value, Values], Value, (ins $memref, $indices), [
  (Fold (From:$sum (DescribedOffset $memref)), (Each:$index $indices),
        (Each:$stride (DescribedStrides $memref)),
        (arith_addi $sum, (arith_muli $stride, $index)))]>;

//===- Cells ----------------------------------------------------------------------------------===//

defm CellsRead : DefineBuilder<[Value, Type], Values, (ins $first, $type), [
  (Map (Each:$scalar (ScalarTypesOf $type)), (Each:$cell (CellsFrom $first, (ScalarsIn $type))),
       (ReadCell $scalar, $cell))]>;
defm CellsWritten : DefineBuilder<[Value, Value], Values, (ins $first, $value), [
  (Map (Each:$scalar (ScalarsOf $value)),
       (Each:$cell (CellsFrom $first, (ScalarsIn (TypeOf $value)))), (WriteCell $cell, $scalar)),
  (List)]>;

// (CellOfElement element, base, offset)
defm CellOfElement : DefineBuilder<[Type, Value, Value], Value, (ins $type, $base, $offset), [
  (arith_addi (SeenAsIndex $base), (arith_muli (SeenAsIndex $offset), (ScalarsIn $type)))]>;
defm CellAt : DefineBuilder<[Value, Values], Value, (ins $memref, $indices), [
  (ElementType:$type (TypeOf $memref)), (MemoryBits:$bits (ScalarPart $type)),
  (At:$bytes (Described $memref), 1),
  (arith_addi (CellOfElement $type, (At (Described $memref), 0), (OffsetAt $memref, $indices)),
              (Cond (Less $bits, 8), (arith_muli $bytes, (Div 8, $bits)),
                    (arith_divui $bytes, (Div $bits, 8))))]>;

// (CellIsAligned cell, element, bytes)
defm CellIsAligned : DefineBuilder<[Value, Type, Int], Nothing, (ins $cell, $type, $bytes), [
  (ShrU:$cells (Shl (Min $bytes, (Shl 1, 20)), 3), (TrailingZeros (MemoryBits (ScalarPart $type)))),
  (IsAligned $cell, (Max $cells, 1))]>;
defm OperandsAsked : Define<[Value], MemoryAccess, (ins $op), [
  (Union (Cond (memref_nontemporal $op), MemoryAccess_Nontemporal, MemoryAccess_None),
         (OrElse (Do (Is (memref_memory_access $op), (MemoryAccess $bits)), $bits),
                 MemoryAccess_None))]>;
// Steps for the meaning of an op that has the attributes of a `memref.load`.
defvar asItsAttributesAsk = [
  (OperandsAsked:$operands $_op),
  (Accessing false, (Has $operands, MemoryAccess_Volatile), (OperandDemands $operands))];

defm Cells : Means<[memref_load], (ins $memref, $indices), asItsAttributesAsk # [
  (CellAt:$cell $memref, $indices), (CellIsAligned $cell, resultType, (memref_alignment $_op)),
  (CellsRead $cell, resultType)]>;
defm Cells : Means<[memref_store], (ins $value, $memref, $indices), asItsAttributesAsk # [
  (CellAt:$cell $memref, $indices), (CellIsAligned $cell, (TypeOf $value), (memref_alignment $_op)),
  (CellsWritten $cell, $value)]>;

// What the claims of Elements.td show of the builders that reach a base, and pointers to match.
defm CellInBase : DefineBuilder<[Type, Value, Value, Value], Value,
                                (ins $type, $base, $member, $offset), [
  (Ensure (Eq (DefinedNumber $member), 0), "a block has no such member"),
  (CellOfElement $type, $base, $offset)]>;
defvar asAsked = (Accessing false, (Has (Cast MemoryAccess, $operands), MemoryAccess_Volatile),
                            (OperandDemands (Cast MemoryAccess, $operands)));
defm LoadFromCells : DefineBuilder<[Type, Value, Value, Value, Access], Value,
                                   (ins $type, $base, $member, $offset, (Asked $bytes, $operands)),
                                   [
  asAsked, (CellInBase:$cell $type, $base, $member, $offset), (CellIsAligned $cell, $type, $bytes),
  (SourceFrom $type, (CellsRead $cell, $type))]>;
defm StoreToCells : DefineBuilder<[Value, Value, Value, Value, Access], Nothing,
    (ins (Typed:$value $type), $base, $member, $offset, (Asked $bytes, $operands)), [
  asAsked, (CellInBase:$cell $type, $base, $member, $offset), (CellIsAligned $cell, $type, $bytes),
  (CellsWritten $cell, $value)]>;
defm CellsPointedAt : DefineBuilder<[Value, Type], Value, (ins $pointer, $type), [
  (ConvertedFrom $type, (CellsRead (SeenAsIndex $pointer), $type))]>;
defm CellsPutAt : DefineBuilder<[Value, Value], Values, (ins $pointer, $value), [
  (CellsWritten (SeenAsIndex $pointer), $value)]>;
defm ReachingCells : DefineBuilder<[Value, Type, MemoryAccess, Int], Nothing,
                                   (ins $pointer, $type, ?, $bytes), [
  (CellIsAligned (SeenAsIndex $pointer), (At (ScalarTypesOf $type), 0), $bytes)]>;
defm CellsPerElement : Define<[Type], Int, (ins $sequence), [(ScalarsIn (ComponentOf $sequence))]>;
defm NeverFar : Define<[StorageClass], Bool, (ins ?), [(Use false)]>;
// WebGPU chooses other units, which cells do not see.
defm NotWebGPU : Define<[], Bool, (ins), [(Use false)]>;
defvar inCells = [StandIn<HasFarAddresses, NeverFar>, StandIn<IsWebGPU, NotWebGPU>,
                  StandIn<BytesRead, CellsPointedAt>, StandIn<BytesWritten, CellsPutAt>,
                  StandIn<Reaching, ReachingCells>, StandIn<LoadFrom, LoadFromCells>,
                  StandIn<StoreTo, StoreToCells>, StandIn<BytesPerElement, CellsPerElement>];
def : StandInsFor<["memref.", "vector.", "affine."], inCells>;

//===- The memrefs that rules are proved on ---------------------------------------------------===//

class Buffer<dag shape, dag element, dag layout = (Use Absent)> {
  dag type = (MemRefType shape, element, layout, (StorageClass StorageClass_StorageBuffer));
}
defvar openMatrix = Buffer<(List Dynamic, Dynamic), I32,
                           (StridedAttr (List Dynamic, Dynamic), Dynamic)>.type;
defvar fixedMatrix = Buffer<(List 6, 8), I32>.type;
defm SomeMemRefs : Define<[], Types, (ins), [(List fixedMatrix, Buffer<(List), I32>.type,
  Buffer<(List Dynamic), (IntType 4)>.type, Buffer<(List 4), (VectorType (List 2), F32)>.type,
  Buffer<(List 3, Dynamic, 5), I16>.type, Buffer<(List 3), (ComplexType F32)>.type,
  Buffer<(List 2, 3), I32, (StridedAttr (List 12, 2), 7)>.type, openMatrix)]>;
// Of the wanted element, if there is one.
defm EachMemRef : DefineBuilder<[Type], Value, (ins $wanted), [
  (EachSample:$type (Cond (Eq $wanted, Absent), (SomeMemRefs),
                        (List Buffer<(List 6, 8), (Use $wanted)>.type,
                              Buffer<(List Dynamic), (Use $wanted)>.type))),
  (Suppose (IsMemRef $type)), (AnySource $type)]>;
defvar someElement = [(EachMemRef:$memref $wanted), (ElementType:$element (TypeOf $memref)),
                      (AnyIndices:$indices (RankOfType (TypeOf $memref)))];
defm AnyMemoryAccess : DefineBuilder<[], Attribute, (ins), [
  (EachOf (List Absent, (MemoryAccess (Cast MemoryAccess, (BitAnd (AnyInt), 0x3F)))))]>;
def AnyMemRefLoad : Rule<(Instance memref_load, $wanted), someElement # [
  (As $element, (memref_load $memref, $indices, (memref_memory_access (AnyMemoryAccess))))]>;
def AnyMemRefStore : Rule<(Instance memref_store, $wanted), someElement # [
  (memref_store (AnyDefined $element), $memref, $indices,
                (memref_memory_access (AnyMemoryAccess)))]>;

defm PointersReachElements : Claim<[(Use:$wanted I32)] # someElement # [
  (CellAt:$cell $memref, $indices), (ScalarsIn $element),
  (EnsureSame $cell, (SeenAsIndex (ElementPointer $memref, $indices)), "the address")], inCells>;

// Each way of holding units. A block or an array of one unit has no other offset than 0.
defm UnitsAreReached : Claim<[
  (EachOf:$pointee (List I32, (ArrayType I32, 1, 4), (ArrayType I32, 9, 4),
                         (PlainStruct (List I32)),
                         (PlainStruct (List (RuntimeArrayType I32, 4))))),
  (EachOf:$class (List StorageClass_Workgroup, StorageClass_PhysicalStorageBuffer)),
  (AnyConverted:$base (PointerType $pointee, $class)),
  (AnyConverted:$offset (LoweredIndexType)),
  (Suppose (Or (Eq (NumberOf $offset), 0),
               (Not (Matches $pointee,
                             (Or (ArrayType ?, 1, ?), (StructType ?, (List I32), ?, ?)))))),
  (Ensure (Eq (NumberOf (UnitPointer $base, (FirstMember), $offset)),
              (Add (NumberOf $base), (Mul (NumberOf $offset), 4))), "the unit is elsewhere")]>;

defm FoldedIndicesAgree : Claim<[
  (AnyConverted:$a (LoweredIndexType)), (AnyConverted:$b (LoweredIndexType)),
  (Cond (Eq (EachOf (Range 2)), 0),
        (EnsureSame (spirv_IMul $a, $b), (FoldedProduct $a, $b), "the product"),
        (EnsureSame (spirv_IAdd $a, $b), (FoldedSum $a, $b), "the sum"))]>;

#endif
