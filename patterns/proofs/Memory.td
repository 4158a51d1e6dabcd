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
  (Div (Mul (ScalarsIn $type), (WidthOfScalar (ScalarOf $type))), 8)]>;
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
defm Memory : Means<[spirv_Store], (ins $pointer, $value), [(BytesWritten $pointer, $value)]>;
foreach name = ["And", "Or"] in
  defm Memory : Means<[!cast<Op>("spirv_Atomic" # name)], (ins $pointer, $value), [
    (BytesRead:$old $pointer, resultType),
    (BytesWritten $pointer, (!cast<Op>("spirv_Bitwise" # name) $old, $value)), (List $old)]>;

// Blocks have one member, and arrays no padding. An index is signed.
def AddressWithin : Fn<[Type, Values], Int>;
def AddressOfWhole : Rule<(AddressWithin ?, (List)), [(Use 0)]>;
def AddressInBlock : Rule<(AddressWithin (StructType ?, (List $member), ?, ?),
                                         (List ?, (Rest $rest))), [
  (AddressWithin $member, $rest)]>;
def AddressInSequence : Rule<(AddressWithin $type, (List $index, (Rest $rest))), [
  (ComponentOf:$part $type), (Add (Mul (NumberOf $index), (SizeInBytes $part)),
                                  (AddressWithin $part, $rest))]>;
defm Memory : Means<[spirv_AccessChain], (ins $base, $indices), [
  (List (ScalarFrom resultType, (Add (NumberOf $base),
                                     (AddressWithin (PointeeOf (TypeOf $base)), $indices)),
                    (Fold (From:$poison (IsPoison $base)), (Each:$index $indices),
                          (Or $poison, (IsPoison $index)))))]>;

defm BlockAtZero : Define<[Type, StorageClass], Value, (ins $element, $class), [
  (PointerType:$type (StructType Absent, (List (RuntimeArrayType $element, (SizeInBytes $element))),
                                 (List 0), (List)), $class),
  (ConvertedFrom $type, (List (ScalarFrom $type, 0, false)))]>;

//===- The elements of memrefs ----------------------------------------------------------------===//

// (FieldsIn bytes, bits) are the fields of so many bits that they hold.
defm FieldsIn : Define<[Values, Int], Values, (ins $bytes, $bits), [
  (Regrouped (VectorType (List (Div (Mul (Length $bytes), 8), $bits)), (IntType $bits)), $bytes)]>;

// The element `$offset` of `$base` starts at the field `$first` of a window. Offsets fit an i32,
// even
// when they are counted in units.
multiclass ElementClaims<dag types, dag units> {
  defvar setUp = [
    (EachOf:$type types), (EachOf:$unit units), (Convert $type),
    (BlockAtZero:$base $unit, (EachOf (List StorageClass_StorageBuffer, StorageClass_Private))),
    (MemoryBits:$bits (ScalarOf $type)), (ScalarsIn:$lanes $type),
    (Max:$perWindow (Div 32, (Mul $bits, $lanes)), 1),
    (AnyConverted:$offset (LoweredIndexType)), (NumberOf:$n $offset),
    (Suppose (LessU $n, (Div (Shl 1, 31), (Mul $lanes, (Max (Div $bits, (BitWidth $unit)), 1))))),
    (Div:$size (Mul (Mul $perWindow, $lanes), $bits), 8),
    (OpenWindow:$bytes (Mul (DivU $n, $perWindow), $size), $size),
    (Mul:$first (RemU $n, $perWindow), $lanes)];
  defm NAME # Loads : Claim<setUp # [
    (Map:$fields (Each:$i (Range $lanes)), (ScalarAt (FieldsIn $bytes, $bits), (Add $first, $i))),
    // A boolean in memory is 0 or 1.
    (Map (Each:$field $fields), (Suppose (Or (Not (BoolLike $type)),
        (LessU (NumberOf $field), 2)))),
    (EnsureSame (SourceFrom $type, $fields), (LoadFrom $type, $base, (FirstMember), $offset,
        PlainAccess),
                "the element")]>;
  defm NAME # Stores : Claim<setUp # [
    (AnySource:$value $type), (StoreTo $value, $base, (FirstMember), $offset, PlainAccess),
    (FieldsIn:$before $bytes, $bits),
    (Map (Each:$old $before), (Each:$new (FieldsIn (Recall "bytes"), $bits)),
         (Each:$i (Range (Length $before))),
      (ScalarAt:$stored (ScalarsOf $value), (Sub $i, $first)),
      (Cond:$compared (BoolLike $type), $bits, (BitWidth $type)),
      (Ensure (Not (IsPoison $new)), "a field is poison"),
      (Ensure (Cond (IsPoison $stored), (Eq (NumberOf $new), (NumberOf $old)),
                    (Eq (Unsigned (NumberOf $new), $compared),
                        (Unsigned (NumberOf $stored), (BitWidth $type)))),
              "a field has the wrong bits"))]>;
}
defm Packed : ElementClaims<(IntsUpTo 32), (List I32)>;
defm Narrow : ElementClaims<(List I1, (IntType 5), I8, I16, I32, I64), (List I8)>;
defm Compound : ElementClaims<(List I64, (VectorType (List 2), I8), (VectorType (List 3), I32)),
                              (List I32)>;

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

defm Memory : Means<[alias_place], (ins $block, ?, $index, ?), [
  (List (ScalarFrom resultType, (Add (NumberOf $block), (Add (Mul (NumberOf $index),
      (alias_unit $_op)), (alias_offset $_op))),
                    (IsPoison $index)))]>;

// The place of a type in a view, at any index whose bytes an i32 can count.
defm AnyPlace : DefineBuilder<[Type, Type, Int, Int], Value, (ins $type, $element, $unit, $offset),
                              [
  (BlockAtZero:$block $element, StorageClass_StorageBuffer), (AnyConverted:$index I32),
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
