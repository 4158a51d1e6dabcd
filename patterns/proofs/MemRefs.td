// What memrefs and their accesses mean, in a memory of cells. Each cell holds one scalar, and an
// address is an `index` that counts cells. Memory.td proves how a cell lies in bytes.
#ifndef SPIRULE_PROOFS_MEMREFS
#define SPIRULE_PROOFS_MEMREFS
include "mlir/MemRef.td"
include "proofs/Control.td"
include "proofs/Memory.td"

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

// `spirule` closes the module, and the passes do not.
def InCompile : Fn<[], Bool, (ins), [(Use false)]>;
let group = CompileOnly in def CompileIsRunning : Rule<(InCompile), [(Use true)]>;

// In a whole program it may be, or lie within, a `memref.view`.
def AnyBaseAndFields : Rule<(AnyMemRef $type), [
  (Suppose (Or WholeProgram, (Not (InCompile)))),
  (Convert $type), (AnyConverted:$base (BaseTypeOf $type)), (Suppose (Not (IsPoison $base))),
  (Add:$count (HeldFieldCount $type), (Cond WholeProgram, (EachOf (Range 2)), 0)),
  (Cond (Eq $count, 0), (Lift $type, $base),
        (Pack $type, (Concat (List $base),
                             (Map (Each:$field (AnyIndices $count)), (Lowered $field)))))]>;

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

defm CellsFrom : Define<[Value, Int], Values, (ins $first, $count), [
  (Map (Each:$i (Range $count)),
       (ScalarFrom IndexType, (Add (NumberOf $first), $i), (IsPoison $first)))]>;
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

defm Cells : Means<[memref_load], (ins $memref, $indices), [
  (CellsRead (CellAt $memref, $indices), resultType)]>;
defm Cells : Means<[memref_store], (ins $value, $memref, $indices), [
  (CellsWritten (CellAt $memref, $indices), $value)]>;

// What the claims of Memory.td show of the builders that reach a base, and pointers to match.
defm CellInBase : DefineBuilder<[Type, Value, Value, Value], Value,
                                (ins $type, $base, $member, $offset), [
  (Ensure (Eq (DefinedNumber $member), 0), "a block has no such member"),
  (CellOfElement $type, $base, $offset)]>;
defm LoadFromCells : DefineBuilder<[Type, Value, Value, Value, Access], Value,
                                   (ins $type, $base, $member, $offset, ?), [
  (SourceFrom $type, (CellsRead (CellInBase $type, $base, $member, $offset), $type))]>;
defm StoreToCells : DefineBuilder<[Value, Value, Value, Value, Access], Nothing,
                                  (ins $value, $base, $member, $offset, ?), [
  (CellsWritten (CellInBase (TypeOf $value), $base, $member, $offset), $value)]>;
defm CellsPointedAt : DefineBuilder<[Value, Type], Value, (ins $pointer, $type), [
  (ConvertedFrom $type, (CellsRead $pointer, $type))]>;
defm CellsPerElement : Define<[Type], Int, (ins $sequence), [(ScalarsIn (ComponentOf $sequence))]>;
defvar pointersToCells = [StandIn<BytesRead, CellsPointedAt>, StandIn<BytesWritten, CellsWritten>];
defvar inCells = pointersToCells # [StandIn<LoadFrom, LoadFromCells>,
                                    StandIn<StoreTo, StoreToCells>,
                                    StandIn<BytesPerElement, CellsPerElement>];
def : StandInsFor<["rules/memref/", "rules/vector/", "rules/affine/"], inCells>;

//===- The memrefs that rules are proved on ---------------------------------------------------===//

class Buffer<dag shape, dag element, dag layout = (Use Absent)> {
  dag type = (MemRefType shape, element, layout, (StorageClass StorageClass_StorageBuffer));
}
defvar openMatrix = Buffer<(List Dynamic, Dynamic), I32,
                           (StridedAttr (List Dynamic, Dynamic), Dynamic)>.type;
defvar fixedMatrix = Buffer<(List 6, 8), I32>.type;
defm EachMemRef : DefineBuilder<[], Value, (ins), [
  (AnyMemRef (EachOf (List Buffer<(List), I32>.type, Buffer<(List Dynamic), (IntType 4)>.type,
    Buffer<(List 4), (VectorType (List 2), F32)>.type, Buffer<(List 3, Dynamic, 5), I16>.type,
    Buffer<(List 2, 3), I32, (StridedAttr (List 12, 2), 7)>.type, fixedMatrix, openMatrix)))]>;
defvar someElement = [(EachMemRef:$memref), (ElementType:$element (TypeOf $memref)),
                      (AnyIndices:$indices (RankOfType (TypeOf $memref)))];
def AnyMemRefLoad : Rule<(Instance memref_load, ?), someElement # [
  (As $element, (memref_load $memref, $indices))]>;
def AnyMemRefStore : Rule<(Instance memref_store, ?), someElement # [
  (memref_store (AnyDefined $element), $memref, $indices)]>;

defm PointersReachElements : Claim<someElement # [
  (CellAt:$cell $memref, $indices), (ScalarsIn $element),
  (EnsureSame $cell, (SeenAsIndex (ElementPointer $memref, $indices)), "the address")], inCells>;

// Each way of holding units. A block or an array of one unit has no other offset than 0.
defm UnitsAreReached : Claim<[
  (EachOf:$pointee (List I32, (ArrayType I32, 1, 4), (ArrayType I32, 9, 4),
                         (PlainStruct (List I32)),
                         (PlainStruct (List (RuntimeArrayType I32, 4))))),
  (AnyConverted:$base (PointerType $pointee, StorageClass_Workgroup)),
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
