// Loading and storing one element, however its base holds it.
#ifndef SPIRULE_RULES_MEMREF_ELEMENTS
#define SPIRULE_RULES_MEMREF_ELEMENTS
include "ops/Complex.td"
include "rules/memref/Packed.td"
include "rules/types/Bits.td"
include "rules/vector/Lanes.td"

//===- How an element is stored ---------------------------------------------------------------===//

def Stored : Enum;
// One to a unit, as a converted value holds it.
def Stored_AsHeld : Enumerant<Stored, "as_held", 0>;
// One to a unit of another type: a boolean, a type with storage but no arithmetic, a float as bits.
def Stored_Encoded : Enumerant<Stored, "encoded", 1>;
// Several to a word.
def Stored_Packed : Enumerant<Stored, "packed", 2>;
// Over several integer units, the lowest bits first.
def Stored_Spread : Enumerant<Stored, "spread", 3>;
// A vector or a complex number, as its scalars.
def Stored_ByComponents : Enumerant<Stored, "by_components", 4>;
// In a lane of a vector, or packed in one. The arrays of a uniform buffer have strides of 16 bytes,
// and other memory has such units where vectors are moved. Nothing is stored to a lane.
def Stored_InLanes : Enumerant<Stored, "in_lanes", 5>;

// (StoredHow element, baseType)
def StoredHow : Fn<[Type, Type], Stored, (ins $element, $base), [
  (UnitOfBase:$unit $base), (ElementMemoryBits:$bits $element), (ElementMemoryBits:$unitBits $unit),
  (Cond (And (Eq $unit, (Convert $element)), (Not (Emulated (ScalarPart $element)))), Stored_AsHeld,
  (Cond (And (IsVector $unit), (Not (Matches $element, compoundElement))), Stored_InLanes,
  (Cond (And (IsVector $unit), (Eq $bits, $unitBits),
             (Eq (ScalarCount $element), (ScalarCount $unit))),
        Stored_Encoded,
  (Cond (Matches $element, compoundElement), Stored_ByComponents,
  (Cond (Eq $bits, $unitBits), Stored_Encoded,
  (Cond (Less $unitBits, $bits), Stored_Spread,
  (Cond (Eq $unit, I32), Stored_Packed,
        (Refuse "elements under 8 bits need memory of i32 words, not a view of other "
                "units"))))))))]>, Cached;

//===- Encoding -------------------------------------------------------------------------------===//

// A unit as a type that has arithmetic.
def Computable : Builder<[Value], Value, (ins (Typed:$unit $type)), [
  (ResizedUnsigned $unit, (Convert $type))]>;

// (Decoded element, unit) is the source value that a unit holds.
def Decoded : Builder<[Type, Value], Value>;
def DecodeBits : Rule<(Decoded $type, $unit), [(FromBits $type, (Computable $unit))]>;
def DecodeBool : Rule<(Decoded (IntType:$type 1), $unit), [
  (Lift $type, (spirv_INotEqual (Computable $unit), 0))]>;
def DecodeNarrowFloat : Rule<(Decoded (Not:$type (IntType 1)), (Typed:$unit FloatLike)), [
  (Lift $type, (As (Convert $type), (spirv_FConvert $unit)))]>;

// (Encoded value, unitType) is the unit that holds a source value.
def Encoded : Builder<[Value, Type], Value>;
def EncodeBits
    : Rule<(Encoded $value, $unit), [(ResizedUnsigned (ToBits $value, (Convert $unit)), $unit)]>;
def EncodeBool : Rule<(Encoded (Typed:$value (IntType 1)), $unit), [
  (ResizedUnsigned (ChooseInt $value, (Convert $unit), 1), $unit)]>;
def EncodeSameType : Rule<(Encoded (Typed:$value $unit), $unit), [
  (Cond (FloatLike $unit), (As $unit, (spirv_FConvert $value)),
        (ResizedUnsigned (Lowered $value), $unit))],
  over = [EncodeBool]>;

// The scalars of a source vector or complex number, and the way back.
def ComponentsOf : Builder<[Value], Values>;
def ComponentsAsLanes : Rule<(ComponentsOf (Typed:$vector (VectorType ?, ?))), [(Lanes $vector)]>;
def ComponentsAsParts : Rule<(ComponentsOf (Typed:$number (ComplexType ?))), [
  (List (complex_re $number), (complex_im $number))]>;
def FromComponents : Builder<[Type, Values], Value>;
def VectorFromComponents
    : Rule<(FromComponents (VectorType:$type ?, ?), $lanes), [(FromLanes $type, $lanes)]>;
def ComplexFromComponents : Rule<(FromComponents (ComplexType ?), (List $real, $imaginary)), [
  (complex_create $real, $imaginary)]>;

//===- In a base ------------------------------------------------------------------------------===//

// (LoadFrom element, base, firstMember, offset, access) and
// (StoreTo value, base, firstMember, offset, access), with the offset in such elements.
def LoadFrom : Builder<[Type, Value, Value, Value, Access], Value>;
def StoreTo : Builder<[Value, Value, Value, Value, Access], Nothing>;

// An offset so many further on.
def OffsetPast : Builder<[Value, Int], Value, (ins $offset, $count), [
  (Cond (Eq $count, 0), $offset, (spirv_IAdd $offset, (IndexConstant $count)))]>;

// (LoadRun scalar, count, base, firstMember, offset, access) and
// (StoreRun values, base, firstMember, offset, access) reach scalars that lie side by side.
def LoadRun : Builder<[Type, Int, Value, Value, Value, Access], Values,
    (ins $scalar, $count, $base, $member, $offset, $access), [
  // LaneCount refuses a run that no vector could hold, before it is built.
  (Map (Each:$i (Range (LaneCount (VectorType (List $count), $scalar)))),
       (LoadFrom $scalar, $base, $member, (OffsetPast $offset, $i),
                 (AccessPastBits $access, (Mul $i, (MemoryBits $scalar)))))]>;
def StoreRun : Builder<[Values, Value, Value, Value, Access], Nothing,
    (ins $values, $base, $member, $offset, $access), [
  (Map (Each:$value $values), (Each:$i (Range (Length $values))),
       (StoreTo $value, $base, $member, (OffsetPast $offset, $i),
                (AccessPastBits $access, (Mul $i, (MemoryBits (TypeOf $value))))),
       (Use $i))]>;

class LoadCase<Enumerant how, list<dag> steps, list<Rule> losers = []>
    : Rule<(LoadFrom $type, (Typed:$base $baseType), $member, $offset, $access),
           [(Is (StoredHow $type, $baseType), how)] # steps, losers>;
class StoreCase<Enumerant how, list<dag> steps, list<Rule> losers = []>
    : Rule<(StoreTo (Typed:$value $type), (Typed:$base $baseType), $member, $offset, $access),
           [(Is (StoredHow $type, $baseType), how)] # steps, losers>;

def LoadAsHeld : LoadCase<Stored_AsHeld, [
  (Lift $type, (LoadThrough (UnitPointer $base, $member, $offset), $access))]>;
def StoreAsHeld : StoreCase<Stored_AsHeld, [
  (StoreThrough (UnitPointer $base, $member, $offset), $value, $access)]>;

def LoadEncoded : LoadCase<Stored_Encoded, [
  (Decoded $type, (LoadThrough (UnitPointer $base, $member, $offset), $access))]>;
def StoreEncoded : StoreCase<Stored_Encoded, [
  (UnitPointer:$pointer $base, $member, $offset),
  (StoreThrough $pointer, (Encoded $value, (UnitOfBase $baseType)), $access)]>;

def LoadFromWord : LoadCase<Stored_Packed, [(LoadPacked $type, $base, $member, $offset, $access)]>;
def StoreToWord
    : StoreCase<Stored_Packed, [(StorePacked $value, $base, $member, $offset, $access)]>;

// (LoadLane base, firstMember, offset, access), with the offset in lanes.
def LoadLane : Builder<[Value, Value, Value, Access], Value,
    (ins (Typed:$base $type), $member, $offset, $access), [
  (ScalarCount:$lanes (UnitOfBase $type)),
  (UnitPointer:$unit $base, $member, (spirv_ShiftRightLogical $offset, (TrailingZeros $lanes))),
  (LoadThrough (spirv_AccessChain $unit, (spirv_BitwiseAnd $offset, (Sub $lanes, 1))), $access)]>;
def LoadFromLane : LoadCase<Stored_InLanes, [
  (ScalarOf:$lane (UnitOfBase $baseType)), (MemoryBits:$bits $type),
  (Cond (Less $bits, (BitWidth $lane)),
        (FieldOf $type, (LoadLane $base, $member, (WordOffset $offset, $bits), $access),
                 (BitPosition $offset, $bits)),
        (Do (LoadLane:$held $base, $member, $offset, $access),
            (Cond (Eq (StoredHow $type, (PointerType $lane, StorageClass_Function)), Stored_AsHeld),
                  (Lift $type, $held), (Decoded $type, $held))))]>;

def LoadByComponents : LoadCase<Stored_ByComponents, [
  (ScalarCount:$count $type),
  (FromComponents $type,
                  (LoadRun (ScalarPart $type), $count, $base, $member, (Scaled $offset, $count),
                                  $access))]>;
def StoreByComponents : StoreCase<Stored_ByComponents, [
  (StoreRun (ComponentsOf $value), $base, $member, (Scaled $offset, (ScalarCount $type)),
            $access)]>;

defvar spreadSizes = [(UnitOfBase:$unit $baseType), (BitWidth:$step $unit),
                      (Div:$count (MemoryBits $type), $step), (WordFor:$whole $type)];
def LoadSpread : LoadCase<Stored_Spread, spreadSizes # [
  (LoadRun:$pieces $unit, $count, $base, $member, (Scaled $offset, $count), $access),
  (FromBits $type,
    (Fold (From:$bits (SpirvInt $whole, 0)), (Each:$piece $pieces), (Each:$i (Range $count)),
          (spirv_BitwiseOr $bits, (spirv_ShiftLeftLogical (ToBits $piece, $whole),
                                                          (Mul $i, $step)))))]>;
def StoreSpread : StoreCase<Stored_Spread, spreadSizes # [
  (ToBits:$bits $value, $whole),
  (StoreRun (Map (Each:$i (Range $count)),
                 (FromBits $unit, (spirv_ShiftRightLogical $bits, (Mul $i, $step)))),
            $base, $member, (Scaled $offset, $count), $access)]>;

//===- In a memref ----------------------------------------------------------------------------===//

// (ComponentOffset element, offset, byteShift) is where an element of a `memref.view` starts, in
// scalars from the base. Each scalar is taken to be aligned.
def ComponentOffset : Builder<[Type, Value, Value], Value, (ins $type, $offset, $bytes), [
  (TrailingZeros:$log (MemoryBits (ScalarPart $type))),
  (spirv_IAdd (Scaled $offset, (ScalarCount $type)),
              (Cond (Less $log, 3), (spirv_ShiftLeftLogical $bytes, (IndexConstant (Sub 3, $log))),
                    (spirv_ShiftRightLogical $bytes, (IndexConstant (Sub $log, 3)))))]>;

// (LoadIn memref, firstMember, offset, access) and (StoreIn value, memref, firstMember, offset,
// access).
def LoadIn : Builder<[Value, Value, Value, Access], Value>;
def LoadInBase : Rule<(LoadIn $memref, $member, $offset, $access), [
  (Is (ByteShiftOf $memref), (List)),
  (LoadFrom (ElementType (TypeOf $memref)), (BaseOf $memref), $member, $offset, $access)]>;
def LoadInBytes : Rule<(LoadIn $memref, $member, $offset, $access), [
  (Is (ByteShiftOf $memref), (List $bytes)), (ElementType:$type (TypeOf $memref)),
  (LoadRun:$scalars (ScalarPart $type), (ScalarCount $type), (BaseOf $memref), $member,
                    (ComponentOffset $type, $offset, $bytes), $access),
  (Cond (Matches $type, compoundElement), (FromComponents $type, $scalars), (Last $scalars))]>;

// The base of a memref that may be written.
def WritableBaseOf : Fn<[Value], Value, (ins $memref), [
  (BaseOf:$base $memref),
  (Cond (Matches $base, (Typed (PointerType ?, readOnlyClass))),
        (Refuse "the memory is read-only"), $base)]>;

def StoreIn : Builder<[Value, Value, Value, Value, Access], Nothing>;
def StoreInBase : Rule<(StoreIn $value, $memref, $member, $offset, $access), [
  (Is (ByteShiftOf $memref), (List)),
  (StoreTo $value, (WritableBaseOf $memref), $member, $offset, $access)]>;
def StoreInBytes : Rule<(StoreIn (Typed:$value $type), $memref, $member, $offset, $access), [
  (Is (ByteShiftOf $memref), (List $bytes)),
  (StoreRun (Cond (Matches $type, compoundElement), (ComponentsOf $value), (List $value)),
            (WritableBaseOf $memref), $member, (ComponentOffset $type, $offset, $bytes), $access)]>;

def LoadAtOffset : Rule<(LoadAt $memref, $offset, $access), [
  (LoadIn $memref, (FirstMember), (Lowered $offset), $access)]>;
def StoreAtOffset : Rule<(StoreAt $value, $memref, $offset, $access), [
  (StoreIn $value, $memref, (FirstMember), (Lowered $offset), $access)]>;

// (OffsetInMember memref, firstMember, indices)
def OffsetInMember : Builder<[Value, Value, Values], Value, (ins $memref, ?, $indices), [
  (OffsetInBase $memref, $indices)]>;

def LoadAtIndices : Rule<(LoadElement $memref, $indices, $access), [
  (FirstMember:$member),
  (LoadIn $memref, $member, (OffsetInMember $memref, $member, $indices), $access)]>;
def StoreAtIndices : Rule<(StoreElement $value, $memref, $indices, $access), [
  (FirstMember:$member),
  (StoreIn $value, $memref, $member, (OffsetInMember $memref, $member, $indices), $access)]>;

def PointerAtIndices : Rule<(ElementPointer (Typed:$memref $type), $indices), [
  (BaseOf:$base $memref), (Is (ByteShiftOf $memref), (List)),
  (Is (StoredHow (ElementType $type), (TypeOf $base)), Stored_AsHeld),
  (FirstMember:$member),
  (UnitPointer $base, $member, (OffsetInMember $memref, $member, $indices))]>;

// How most accesses go: by known strides to an element of a block, with no memory operands.
def Route : Sort;
def DirectRoute : Ctor<(fields Ints:$strides, Int:$offset, Type:$pointer), Route>;
def LongRoute : Ctor<(fields), Route>;

// (RouteOf memrefType, baseType) settles with one look-up what the builders above decide in turn.
def RouteOf : Fn<[Type, Type], Route, (ins $type, $base), [
  (OrElse (Do (Is $base, (PointerType ?, StorageClass_StorageBuffer)), (Unless VulkanMemory),
              (Is (IndexingOf $base), Indexing_Member),
              (Is (StoredHow (ElementType $type), $base), Stored_AsHeld),
              (Is (KnownLayoutOf $type), (StridedAttr $strides, $offset)),
              (DirectRoute $strides, $offset, (UnitPointerType $base))),
          LongRoute)]>, Cached;

defvar directly = [
  (Is (AttrsOf $op), Absent), (Lowered:$base $memref),
  (Is (RouteOf (TypeOf $memref), (TypeOf $base)), (DirectRoute $strides, $offset, $type)),
  (As:$pointer $type, (spirv_AccessChain $base, (SpirvInt I32, 0),
                                         (Linearized $indices, $strides, $offset)))];

// The access that a load or a store asks for.
def AccessOfOp : Fn<[Value], Access, (ins $op), [(AccessOf (AttrsOf $op))]>;

let group = MemRefToSPIRV in {
  def LowerLoad : Rule<(memref_load:$op $memref, $indices, OtherAttrs), [
    (AccessOfOp:$access $op), (LoadElement $memref, $indices, $access)]>;
  def LowerStore : Rule<(memref_store:$op $value, $memref, $indices, OtherAttrs), [
    (AccessOfOp:$access $op), (StoreElement $value, $memref, $indices, $access)]>;
}

let group = CompileOnly in {
  def LoadDirectly : Rule<(memref_load:$op $memref, $indices, OtherAttrs),
                          !listconcat(directly, [(spirv_Load $pointer)]), over = [LowerLoad]>;
  def StoreDirectly : Rule<(memref_store:$op $value, $memref, $indices, OtherAttrs),
                           !listconcat(directly, [(spirv_Store $pointer, $value)]),
                           over = [LowerStore]>;
}

#endif
