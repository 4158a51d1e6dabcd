// The base, offset, sizes and strides of a memref value, and the offset of an element. Memrefs and
// indices are source values; all that these give is converted.
#ifndef SPIRULE_RULES_MEMREF_FIELDS
#define SPIRULE_RULES_MEMREF_FIELDS
include "rules/memref/Interface.td"
include "rules/memref/Types.td"

//===- Opening a view -------------------------------------------------------------------------===//

def BaseOf : Fn<[Value], Value, (ins $memref), [
  (OrElse (Lowered $memref), (At (Parts $memref), 0))]>;

// What lies between the base and a `memref.view` of it, in bytes: a last part that no type
// announces. The list is empty for any other memref.
def ByteShiftOf : Fn<[Value], Values, (ins $memref), [
  (Cond (Succeeds (Lowered $memref)), (List),
        (Drop (Parts $memref), (Add (DynamicFieldCount (TypeOf $memref)), 1)))]>;

// The numbers of a list in which each Dynamic stands for the next of the values.
def MixedFields : Builder<[Ints, Values], Values, (ins $numbers, $values), [
  (Map (Each:$n $numbers), (Each:$i (Range (Length $numbers))),
       (Cond (Eq $n, Dynamic), (Lowered (At $values, (CountDynamic (Take $numbers, $i)))),
             (IndexConstant $n)))]>;

// (FieldsOf memref, first, count) is a run of what `FieldsOfType` lists.
def FieldsOf : Builder<[Value, Int, Int], Values, (ins (Typed:$memref $type), $first, $count), [
  (FieldsOfType:$fields $type), (Take:$wanted (Drop $fields, $first), $count),
  (MixedFields $wanted,
               (Cond (Contains $wanted, Dynamic),
                     (Drop (Parts $memref), (Add (CountDynamic (Take $fields, $first)), 1)),
                     (List)))]>;

def OffsetOf : Builder<[Value], Value, (ins $memref), [(Last (FieldsOf $memref, 0, 1))]>;

def SizesOf : Builder<[Value], Values, (ins $memref), [
  (FieldsOf $memref, 1, (RankOfType (TypeOf $memref)))]>;

// (DenseStrides sizes, innermost) are the strides of rows that lie side by side.
def DenseStrides : Builder<[Values, Value], Values>;
def NoDenseStrides : Rule<(DenseStrides (List), ?), [(List)]>;
def DenseStridesFromSizes : Rule<(DenseStrides (List ?, (Rest $inner)), $innermost), [
  (Fold (From:$strides (List $innermost)), (Each:$size (Reverse $inner)),
        (Concat (List (spirv_IMul (At $strides, 0), $size)), $strides))]>;

def StridesOf : Builder<[Value], Values, (ins (Typed:$memref (MemRefType $shape, ?, ?, ?))), [
  (FieldsOf $memref, (Add (Length $shape), 1), (Length $shape))]>;

// (SizeAtIndex sizes, index). Past the last size the result is undefined.
def SizeAtIndex : Builder<[Values, Value], Value, (ins (List $first, (Rest $others)), $index), [
  (Fold (From:$picked $first), (Each:$size $others), (Each:$i (Range (Length $others))),
        (spirv_Select (spirv_IEqual $index, (Add $i, 1)), $size, $picked))]>;

def SizeOfOneDim : Rule<(SizeOfDim $memref, $dim), [
  (If (AtMost 0, $dim), (Less $dim, (RankOfType (TypeOf $memref)))),
  (Lift IndexType, (Last (FieldsOf $memref, (Add $dim, 1), 1)))]>;
def StrideOfOneDim
    : Rule<(StrideOfDim $memref, $dim), [(Lift IndexType, (At (StridesOf $memref), $dim))]>;

//===- Making a view --------------------------------------------------------------------------===//

// A memref from all its parts.
def MemRefOfParts : Builder<[Type, Values], Value>;
def MemRefOfBase : Rule<(MemRefOfParts $type, (List $base)), [(Lift $type, $base)]>;
def MemRefOfPack
    : Rule<(MemRefOfParts $type, (List:$parts ?, ?, (Rest ?))), [(Pack $type, $parts)]>;

// (DynamicFields type, offset, sizes, strides) are those that the type leaves open. They include
// strides of the default layout, since MLIR lets a subview with gaps claim that layout.
def DynamicFields : Fn<[Type, Value, Values, Values], Values,
    (ins $type, $offset, $sizes, $strides), [
  (Filter (Each:$_field (Concat (Concat (List $offset), $sizes), $strides)),
          (Each:$number (FieldsOfType $type)), (Eq $number, Dynamic))]>;

// (PartsOfNew type, base, written) are the parts of a memref that views no other, given the
// converted values of the `?`s in its type.
def PartsOfNew : Builder<[Type, Value, Values], Values>;
def PartsAsWritten : Rule<(PartsOfNew $type, $base, $written), [
  (If (Eq (WrittenFieldCount $type), (DynamicFieldCount $type))), (Concat (List $base), $written)]>;
def PartsWithDenseStrides : Rule<(PartsOfNew $type, $base, $written), [
  (Unless (Eq (WrittenFieldCount $type), (DynamicFieldCount $type))),
  (MixedFields:$sizes (ShapeOfType $type), $written),
  (Concat (List $base),
          (DynamicFields $type, (IndexConstant 0), $sizes,
                         (DenseStrides $sizes, (IndexConstant 1))))]>;

// (ViewOf type, source, offset, sizes, strides) sees the base of a memref anew.
def ViewOf : Builder<[Type, Value, Value, Values, Values], Value,
    (ins $type, $source, $offset, $sizes, $strides), [
  (MemRefOfParts $type,
      (Concat (Concat (List (BaseOf $source)), (DynamicFields $type, $offset, $sizes, $strides)),
                                (ByteShiftOf $source)))]>;

//===- The offset of an element ---------------------------------------------------------------===//

// The sum of two converted offsets, and the product of one and a stride.
def OffsetSum : Builder<[Value, Value], Value, (ins $a, $b), [(spirv_IAdd $a, $b)]>;
def OffsetProduct : Builder<[Value, Value], Value, (ins $a, $stride), [(spirv_IMul $a, $stride)]>;

// An index times a known stride.
def Scaled : Builder<[Value, Int], Value>;
def ScaledByOne : Rule<(Scaled $index, 1), [(Lowered $index)]>;
def ScaledByMore : Rule<(Scaled $index, (Not:$stride 1)), [
  (OffsetProduct (Lowered $index), (IndexConstant $stride))]>;

// A converted index is the sum of these two. A constant has only the second.
def VariablePart : Fn<[Value], Value, (ins $index), [(Use $index)]>;
def VariablePartOfSum : Rule<(VariablePart (spirv_IAdd $index, spirv_Constant)), [(Use $index)]>;
def ConstantPart : Fn<[Value], Int, (ins ?), [(Use 0)]>;
def ConstantPartOfSum
    : Rule<(ConstantPart (spirv_IAdd ?, (And spirv_Constant, (Const $n)))), [(Use $n)]>;
def ConstantPartOfAll : Rule<(ConstantPart (And spirv_Constant, (Const $n))), [(Use $n)]>;

// (Linearized indices, strides, offset) with strides and an offset that are known. All constants
// are added last, so that neighbouring accesses share the rest.
def Linearized : Builder<[Values, Ints, Int], Value, (ins $indices, $strides, $offset), [
  (Fold:$constant (From:$known $offset), (Each:$index $indices), (Each:$stride $strides),
                  (Add $known, (Mul (ConstantPart (Lowered $index)), $stride))),
  (IndexConstant:$zero 0),
  (Fold:$total (From:$sum $zero), (Each:$index $indices), (Each:$stride $strides),
    (Cond (Matches (Lowered $index), spirv_Constant), $sum,
          (Do (Scaled:$term (VariablePart (Lowered $index)), $stride),
              (Cond (Eq $sum, $zero), $term, (OffsetSum $sum, $term))))),
  (Cond (Eq $constant, 0), $total,
        (Cond (Eq $total, $zero), (SpirvInt (TypeOf $zero), $constant),
              (spirv_IAdd $total, $constant)))]>;
def LinearizedAlready : Rule<(Linearized (List $index), (List 1), 0), [(Lowered $index)]>;

// (Displaced offset, indices, strides) with an offset and strides that are values.
def Displaced : Builder<[Value, Values, Values], Value, (ins $offset, $indices, $strides), [
  (Fold (From:$sum $offset), (Each:$index $indices), (Each:$stride $strides),
        (OffsetSum $sum, (OffsetProduct (Lowered $index), $stride)))]>;

// The layout of a memref type whose strides and offset are all known; else Absent.
def KnownLayoutOf : Fn<[Type], Attribute, (ins $type), [
  (Is (LayoutOf $type), (StridedAttr:$layout $strides, $offset)),
  (Cond (Or (Eq $offset, Dynamic), (Contains $strides, Dynamic)), Absent, $layout)]>, Cached;

// (OffsetInBase memref, indices), in elements.
def OffsetInBase : Builder<[Value, Values], Value>;
def OffsetByKnownStrides : Rule<(OffsetInBase (Typed $type), $indices), [
  (Is (KnownLayoutOf $type), (StridedAttr $strides, $offset)),
  (Linearized $indices, $strides, $offset)]>;
def OffsetByFields : Rule<(OffsetInBase (Typed:$memref $type), $indices), [
  (Is (KnownLayoutOf $type), Absent),
  (Displaced (OffsetOf $memref), $indices, (StridesOf $memref))]>;

def ElementOffsetAsIndex : Rule<(ElementOffset $memref, $indices), [
  (Lift IndexType, (OffsetInBase $memref, $indices))]>;

//===- The pointer to a unit ------------------------------------------------------------------===//

// The index of a block's only member.
def FirstMember : Builder<[], Value, (ins), [(SpirvInt I32, 0)]>;

// The type of a pointer to one unit of a base.
def UnitPointerType : Fn<[Type], Type, (ins (PointerType:$base ?, $class)), [
  (PointerType (UnitOfBase $base), $class)]>, Cached;

// How the units of a base are reached.
def Indexing : Enum;
// An array in a block.
def Indexing_Member : Enumerant<Indexing, "member", 0>;
def Indexing_Array : Enumerant<Indexing, "array", 1>;
// A block or an array of one unit, which every offset names: a scalar argument, or a constant
// splat.
def Indexing_Single : Enumerant<Indexing, "single", 2>;
// A pointer to the first unit.
def Indexing_Pointer : Enumerant<Indexing, "pointer", 3>;

def IndexingOf : Fn<[Type], Indexing>, Cached, View;
def IndexingOfBlock : Rule<(IndexingOf (PointerType (StructType ?, (List $member), ?, ?), ?)), [
  (Cond (Eq (Innermost $member), $member), Indexing_Single, Indexing_Member)]>;
def IndexingOfOther : Rule<(IndexingOf (PointerType $pointee, ?)), [
  (Cond (Eq (Innermost $pointee), $pointee), Indexing_Pointer,
        (Cond (Matches $pointee, (ArrayType ?, 1, ?)), Indexing_Single, Indexing_Array))]>;

// (UnitPointer base, firstMember, offset), with the offset in units.
def UnitPointer : Builder<[Value, Value, Value], Value>;
def UnitInBlock
    : Rule<(UnitPointer (Typed:$base (IndexingOf:$type Indexing_Member)), $member, $offset), [
  (As (UnitPointerType $type), (spirv_AccessChain $base, $member, $offset))]>;
def UnitFarInBlock
    : Rule<(UnitPointer (Typed:$base (IndexingOf:$type Indexing_Member)), $member, $offset), [
  (Is $type, (PointerType (StructType ?, (List (RuntimeArrayType ?, $stride)), ?, ?), $class)),
  (If (HasFarAddresses $class)),
  (spirv_IAdd:$address (As I64, (spirv_ConvertPtrToU $base)), (spirv_IMul $offset, $stride)),
  (As (UnitPointerType $type),
      (spirv_AccessChain (As $type, (spirv_ConvertUToPtr $address)), $member, $member))]>;
def UnitInArray : Rule<(UnitPointer (Typed:$base (IndexingOf:$type Indexing_Array)), ?, $offset), [
  (As (UnitPointerType $type), (spirv_AccessChain $base, $offset))]>;
def UnitAlone : Rule<(UnitPointer (Typed:$base (IndexingOf:$type Indexing_Single)), $member, ?), [
  (As (UnitPointerType $type), (spirv_AccessChain $base, $member))]>;
def UnitPastPointer
    : Rule<(UnitPointer (Typed:$base (IndexingOf:$type Indexing_Pointer)), ?, $offset), [
  (As $type, (spirv_PtrAccessChain $base, $offset))]>;

#endif
