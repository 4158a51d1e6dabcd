// Memory as bytes, and claims that packed, spread and aliased accesses reach the right bits.
//
// A claim looks at a window of bytes at an unknown address. An access outside it is a fault.
#ifndef SPIRULE_PROOFS_MEMORY
#define SPIRULE_PROOFS_MEMORY
include "proofs/Composites.td"
include "rules/aliases/Accesses.td"
include "rules/memref/Elements.td"

//===- Bytes ----------------------------------------------------------------------------------===//

defm SizeInBytes : Define<[Type], Int, (ins $type), [
  (Div (Mul (ScalarsIn $type), (WidthOfScalar (At (ScalarTypesOf $type), 0))), 8)]>;
defm AsBytes : Define<[Value], Values, (ins $value), [
  (Regrouped (VectorType (List (SizeInBytes (TypeOf $value))), I8), (ScalarsOf $value))]>;

// (OpenWindow address, count) gives the bytes there.
defm OpenWindow : DefineBuilder<[Int, Int], Values, (ins $address, $count), [
  (Remember "window", (List (ScalarFrom I64, $address, false))),
  (Remember "bytes", (Map (Each:$_n (Range $count)), (ScalarFrom I8, (AnyInt), false)))]>;
defm PlaceInWindow : DefineBuilder<[Value, Type], Int, (ins $pointer, $type), [
  (Sub:$offset (NumberOf $pointer), (NumberOf (At (Recall "window"), 0))),
  (Range:$places (Add (Sub (Length (Recall "bytes")), (SizeInBytes $type)), 1)),
  (Ensure (And (Not (IsPoison $pointer)), (LessU $offset, (Length $places))),
          "an access misses its element"),
  (OrElse (At $places, $offset), 0)]>;
defm BytesRead : DefineBuilder<[Value, Type], Value, (ins $pointer, $type), [
  (ConvertedFrom $type, (Regrouped $type, (Drop (Recall "bytes"),
      (PlaceInWindow $pointer, $type))))]>;
defm BytesWritten : DefineBuilder<[Value, Value], Values, (ins $pointer, $value), [
  (Remember "bytes", (Overlaid (Recall "bytes"), (PlaceInWindow $pointer, (TypeOf $value)),
                               (AsBytes $value))),
  (List)]>;

defm Memory : Means<[spirv_Load, spirv_AtomicLoad], (ins $pointer), [
  (List (BytesRead $pointer, resultType))]>;
defm Memory : Means<[spirv_Store, spirv_AtomicStore], (ins $pointer, $value), [
  (BytesWritten $pointer, $value)]>;

// A pointer to any bytes of a type, and one that an atomic may take.
defm AnyPointer : DefineBuilder<[Type], Value, (ins $type), [
  (AnyDefined:$pointer (PointerType $type, StorageClass_StorageBuffer)),
  (OpenWindow (NumberOf $pointer), (SizeInBytes $type)), (Use $pointer)]>;
defm AnyWordPointer : DefineBuilder<[Type], Value, (ins $type), [(AnyPointer $type)]>;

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
// (Chained op, pointee, indices)
defm Chained : Define<[Value, Type, Values], Values, (ins $op, $pointee, $indices), [
  (At:$base (OperandsOf $op), 0),
  (List (ScalarFrom (TypeOf $op), (Add (NumberOf $base), (AddressWithin $pointee, $indices)),
                    (Fold (From:$poison (IsPoison $base)), (Each:$index $indices),
                          (Or $poison, (IsPoison $index)))))]>;
defm Memory : Means<[spirv_AccessChain, spirv_InBoundsAccessChain], (ins $base, $indices), [
  (Chained $_op, (PointeeOf (TypeOf $base)), $indices)]>;
defm Memory : Means<[spirv_PtrAccessChain, spirv_InBoundsPtrAccessChain],
                    (ins $base, $element, $indices), [
  (Chained $_op, (RuntimeArrayType (PointeeOf (TypeOf $base)), 0),
           (Concat (List $element), $indices))]>;

defm BlockAtZero : Define<[Type, StorageClass], Value, (ins $element, $class), [
  (PointerType:$type (StructType Absent, (List (RuntimeArrayType $element, (SizeInBytes $element))),
                                 (List 0), (List)), $class),
  (ConvertedFrom $type, (List (ScalarFrom $type, 0, false)))]>;

//===- The elements of memrefs ----------------------------------------------------------------===//

// (FieldsIn bytes, bits) are the fields of so many bits that they hold.
defm FieldsIn : Define<[Values, Int], Values, (ins $bytes, $bits), [
  (Regrouped (VectorType (List (Div (Mul (Length $bytes), 8), $bits)), (IntType $bits)), $bytes)]>;

// The element `$offset` of `$base` starts at the field `$first` of a window. Offsets fit an i32,
// even when they are counted in units.
class WindowOnElement<dag types, dag units> {
  list<dag> steps = [
    (EachOf:$type types), (EachOf:$unit units), (Convert $type),
    (BlockAtZero:$base $unit, (EachOf (List StorageClass_StorageBuffer, StorageClass_Private))),
    (MemoryBits:$bits (ScalarPart $type)), (ScalarsIn:$lanes $type),
    (Max:$perWindow (Div 32, (Mul $bits, $lanes)), 1),
    (AnyConverted:$offset (LoweredIndexType)), (NumberOf:$n $offset),
    (Suppose (LessU $n, (Div (Shl 1, 31), (Mul $lanes, (Max (Div $bits, (BitWidth $unit)), 1))))),
    (Div:$size (Mul (Mul $perWindow, $lanes), $bits), 8),
    (OpenWindow:$bytes (Mul (DivU $n, $perWindow), $size), $size),
    (Mul:$first (RemU $n, $perWindow), $lanes)];
}
multiclass ElementClaims<dag types, dag units> {
  defvar setUp = WindowOnElement<types, units>.steps;
  defm NAME # Loads : Claim<setUp # [
    (Map:$fields (Each:$i (Range $lanes)), (ScalarAt (FieldsIn $bytes, $bits), (Add $first, $i))),
    // A boolean in memory is 0 or 1.
    (Map (Each:$field $fields), (Suppose (Or (Not (BoolLike $type)),
        (LessU (NumberOf $field), 2)))),
    (EnsureSame (SourceFrom $type, (Map (Each:$each $fields),
                                        (ScalarFrom (ScalarPart $type), (NumberOf $each), false))),
                (LoadFrom $type, $base, (FirstMember), $offset, PlainAccess), "the element")]>;
  defm NAME # Stores : Claim<setUp # [
    (AnySource:$value $type), (StoreTo $value, $base, (FirstMember), $offset, PlainAccess),
    (FieldsIn:$before $bytes, $bits),
    (Map (Each:$old $before), (Each:$new (FieldsIn (Recall "bytes"), $bits)),
         (Each:$i (Range (Length $before))),
      (ScalarAt:$stored (ScalarsOf $value), (Sub $i, $first)),
      (BitWidth:$width (ScalarPart $type)), (Cond:$compared (BoolLike $type), $bits, $width),
      (Ensure (Not (IsPoison $new)), "a field is poison"),
      (Ensure (Cond (IsPoison $stored), (Eq (NumberOf $new), (NumberOf $old)),
                    (Eq (Unsigned (NumberOf $new), $compared),
                        (Unsigned (NumberOf $stored), $width))),
              "a field has the wrong bits"))]>;
}
defm Packed : ElementClaims<(IntsUpTo 32), (List I32)>;
defm Narrow : ElementClaims<(List I1, (IntType 5), I8, I16, I32, I64), (List I8)>;
defm Compound : ElementClaims<(List I64, (VectorType (List 2), I8), (VectorType (List 3), I32),
                                    F32, (ComplexType F32)), (List I32)>;
defm HalvesAreDecoded : Claim<[
  (Suppose (Eq (Convert F16), F32)), (AnyConverted:$unit F16),
  (EnsureSame (SourceFrom F16, (List $unit)), (Decoded F16, $unit), "the element")]>;

// In a uniform buffer, four scalars share a vector.
defm LaneLoads : Claim<[
  (BlockAtZero:$base (VectorType (List 4), I32), StorageClass_Uniform),
  (AnyConverted:$offset (LoweredIndexType)), (Suppose (LessU (NumberOf $offset), (Shl 1, 31))),
  (OpenWindow:$bytes (Mul (NumberOf $offset), 4), 4),
  (EnsureSame (SourceFrom I32, (FieldsIn $bytes, 32)),
              (LoadFrom I32, $base, (FirstMember), $offset, PlainAccess), "the element")]>;

// A `memref.view` starts so many bytes in, which is a whole number of its scalars.
defm ByteShiftsCountScalars : Claim<[
  (EachOf:$type (List (IntType 4), I8, I16, F32, I64, (VectorType (List 3), I16))),
  (AnyConverted:$offset (LoweredIndexType)), (AnyConverted:$bytes (LoweredIndexType)),
  (Suppose (LessU (NumberOf $bytes), (Shl 1, 30))),
  (Add:$scalars (Mul (NumberOf $offset), (ScalarsIn $type)),
                (DivU (Mul (NumberOf $bytes), 8), (BitWidth $type))),
  (EnsureSame (ScalarFrom IndexType, $scalars, false), (ComponentOffset $type, $offset, $bytes),
              "the offset")]>;

//===- Views of one buffer --------------------------------------------------------------------===//

def : AsksTarget<UsesVulkanMemoryModel, [0]>;
// Memory operands do not change what is read or written.
defm NoMemoryOperands : Define<[Attribute, Type], Attribute, (ins ?, ?), [(Use Absent)]>;
def : StandInEverywhere<AccessOfPiece, NoMemoryOperands>;
defm NoneAsked : Define<[Access, Type], Attribute, (ins ?, ?), [(Use Absent)]>;
def : StandInEverywhere<MemoryOperands, NoneAsked>;

defm Memory : Means<[alias_place], (ins $block, ?, $index, $first), [
  (Add:$address (NumberOf $block), (Add (Mul (NumberOf $index), (alias_unit $_op)),
                                        (alias_offset $_op))),
  (Ensure (Or (Eq $first, $block), (Eq (NumberOf $first), $address)),
          "a place's own pointer is elsewhere"),
  (List (ScalarFrom resultType, $address, (IsPoison $index)))]>;

// The place of a type in a view, at any index whose bytes an i32 can count.
defm AnyPlace : DefineBuilder<[Type, Type, Int, Int], Value, (ins $type, $element, $unit, $offset),
                              [
  (BlockAtZero:$block $element, StorageClass_StorageBuffer), (AnyConverted:$index I32),
  (Suppose (Not (IsPoison $index))),
  (Suppose (LessU (NumberOf $index), (Div (Sub (Shl 1, 31), 256), (Max $unit, 1)))),
  (As (PointerType $type, StorageClass_StorageBuffer),
      (alias_place $block, (SpirvInt I32, 0), $index, $block, (alias_unit $unit),
                   (alias_offset $offset)))]>;

defvar somePlace = [
  (EachOf:$type (List I8, I16, F16, F32, I64, (VectorType (List 2), I16),
                      (VectorType (List 4), F32))),
  (EachOf:$element (List I8, I16, I32, I64, (VectorType (List 2), F32))),
  (SizeInBytes:$size $type), (Max:$span $size, (SizeInBytes $element)),
  // In an array of its own type, or of structs that it is a late member of.
  (Cond:$given (Eq (EachOf (Range 2)), 0), (AnyPlace $type, $element, $size, 0),
               (AnyPlace $type, $element, 48, (Add 16, $size))),
  (SettledPlace:$place $given),
  (BitAnd:$start (NumberOf $given), (Neg $span)), (OpenWindow:$bytes $start, $span),
  (PlaceInWindow:$first $given, $type)];
defm ViewsLoad : Claim<somePlace # [
  (EnsureSame (ConvertedFrom $type, (Regrouped $type, (Drop $bytes, $first))),
              (LoadView $place, Absent), "the value")]>;
defm ViewsStore : Claim<somePlace # [
  (AnyConverted:$value $type), (StoreView $place, $value, Absent),
  (VectorType:$all (List $span), I8),
  (EnsureSame (ConvertedFrom $all, (Overlaid $bytes, $first, (AsBytes $value))),
              (ConvertedFrom $all, (Recall "bytes")),
              "memory")]>;

defm ViewsIndex : Claim<[
  (EachOf:$stride (List 4, 12, 16)),
  (AnyPlace:$place (ArrayType I32, 8, $stride), I32, (EachOf (List 0, 16, 24)), 8),
  (AnyConverted:$index (EachOf (List I8, I32, (SignedType 32), I64))),
  (Suppose (LessU (NumberOf $index), 8)),
  (Ensure (Eq (NumberOf (IndexedPlace $place, $index)),
              (Add (NumberOf $place), (Mul (NumberOf $index), $stride))),
          "the place is elsewhere")]>;
defm ViewsScale : Claim<[
  (AnyConverted:$index I32), (EachOf:$factor (List 0, 1, 12)), (EachOf:$addend (List 0, 5)),
  (EnsureSame (ScalarFrom I32, (Add (Mul (NumberOf $index), $factor), $addend), false),
              (ScaledIndex $index, $factor, $addend), "the index")]>;
defm ViewsOfAddresses : Claim<[
  (PointerType:$pointer I32, StorageClass_PhysicalStorageBuffer),
  (AnyConverted:$address $pointer), (SameBitsAs:$bits (EachOf (List I64, wordPair)), $address),
  (EnsureSame $address, (ConvertedFrom $pointer, (Regrouped $pointer, (ScalarsOf $bits))),
              "the bits"),
  (EnsureSame $address, (SameBitsAs $pointer, $bits), "the address")]>;
defm ViewsStart : Claim<[
  (BlockAtZero:$block I32, StorageClass_StorageBuffer),
  (Ensure (Eq (NumberOf (PlaceOfBlock (TypeOf $block), $block, false)), 0),
          "the place is elsewhere")]>;
defm ViewsCount : Claim<[
  (EachOf:$size (List 1, 4)), (EachOf:$offset (List 0, 16)), (EachOf:$stride (List 4, 16, 32)),
  (AnyConverted:$length I32),
  (Mul:$bytes (Unsigned (NumberOf $length), 32), $size),
  (EnsureSame (ScalarFrom I32, (DivU (Max (Sub $bytes, $offset), 0), $stride), false),
              (RescaledLength $length, $size, $offset, $stride), "the length")]>;

#endif
