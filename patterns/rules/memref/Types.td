// What a memref type becomes.
//
// Its *base* is a pointer to an array of *units*. A unit is one element, or one component of an
// element, or a word that holds several narrow ones. In a whole program the dynamic offset, sizes
// and strides follow the base in a pack. A view keeps the base of what it views, so rules take the
// unit and the storage class from a base's own type, never from the memref's.
#ifndef SPIRULE_RULES_MEMREF_TYPES
#define SPIRULE_RULES_MEMREF_TYPES
include "ops/MemRefLayout.td"
include "rules/memref/Spaces.td"

//===- Elements -------------------------------------------------------------------------------===//

defvar compoundElement = (Or (VectorType ?, ?), (ComplexType ?));

// The scalar of a vector or a complex number, and how many it has. A scalar is its own.
def ScalarPart : Fn<[Type], Type>;
def ScalarPartOfComplex : Rule<(ScalarPart (ComplexType $part)), [(Use $part)]>;
def ScalarPartOfOther : Rule<(ScalarPart $type), [(ScalarOf $type)]>;
def ScalarCount : Fn<[Type], Int>;
def ScalarCountOfVector : Rule<(ScalarCount (VectorType $shape, ?)), [(Product $shape)]>;
def ScalarCountOfOther : Rule<(ScalarCount (Not:$type (VectorType ?, ?))), [
  (Cond (Matches $type, (ComplexType ?)), 2, 1)]>;

// The bits that a scalar takes in memory: 2, 4, or a power of two of whole bytes.
def MemoryBits : Fn<[Type], Int>, Cached, Hook;
def MemoryBitsOfBool : Rule<(MemoryBits (IntType 1)), [
  (Is BoolNumBits, (Or 8, 16, 32)), (Use BoolNumBits)]>;
def MemoryBitsOfNumber : Rule<(MemoryBits (Not:$type (IntType 1))), [
  (OrElse:$bits (ElementBits $type), (Refuse "the elements of a memref must be numbers")),
  (If (Less 0, $bits)),
  (Cond (Matches $bits, (Or 2, 4)), $bits,
        (Max 8, (Shl 1, (Sub 64, (LeadingZeros (Sub $bits, 1))))))]>;

// The bits that any element or unit takes in memory.
def ElementMemoryBits : Fn<[Type], Int, (ins $type), [
  (BoundedProduct (ScalarCount $type), (MemoryBits (ScalarPart $type)))]>, Cached;

//===- Units ----------------------------------------------------------------------------------===//

// The integer that holds one or more of a scalar and that atomics work on.
def WordFor : Fn<[Type], Type, (ins $scalar), [(IntType (Max 32, (MemoryBits $scalar)))]>;

// The unit of a narrow scalar's own size.
def NarrowUnit : Fn<[Type], Type, (ins $scalar), [
  (MemoryBits:$bits $scalar),
  (Cond (And (Or (Eq $scalar, F16), (Eq (OrElse (Convert $scalar), I32), $scalar)),
             (Eq (BitWidth $scalar), $bits)),
        $scalar, (IntType $bits))]>;

// The unit that a narrow scalar is packed in.
def PackedUnit : Fn<[Type, StorageClass], Type, (ins ?, ?), [(Use I32)]>;

// Whether memory of a class can have a narrow unit. The validator takes a pushed address for a
// pushed narrow number, which it accepts only on a target that computes with such numbers.
def CanStore : Fn<[Type, StorageClass], Bool, (ins $unit, $class), [
  (And (Meets (StorageNeeds $unit, $class)),
       (Or (Ne $class, StorageClass_PhysicalStorageBuffer), (Meets (ValueNeeds $unit))))]>;

// The unit in which memory of a class holds an element.
def UnitFor : Fn<[Type, StorageClass], Type>, Cached;
def UnitOfScalar : Rule<(UnitFor (Not:$scalar compoundElement), $class), [
  (MemoryBits:$bits $scalar),
  (Cond (AtMost 32, $bits), (Cond (Eq $scalar, I1), I32, (Convert $scalar)),
        (Cond (And (AtMost 8, $bits), (CanStore (NarrowUnit $scalar), $class)),
              (NarrowUnit $scalar),
              (Cond EmulateNarrowScalars, (PackedUnit $scalar, $class),
                    (Refuse "the target cannot store the element, and emulation is off"))))]>;

// The SPIR-V vector of the same size as an element, if its components are stored as they are.
// Vulkan would pad a vector of three, so that is stored by components.
def VectorUnit : Fn<[Type, StorageClass], Type, (ins $element, $class), [
  (ScalarPart:$scalar $element), (ScalarCount:$count $element), (UnitFor:$unit $scalar, $class),
  (If (Or (Eq $unit, $scalar), (Eq $scalar, IndexType)), (Less 1, $count), (Ne $count, 3),
      (Cond (IsVector $element), (LegalShape $element),
            (Eq (Convert $element), (VectorType (List 2), $unit)))),
  (VectorType (List $count), $unit)]>;

def UnitOfCompound : Rule<(UnitFor (And:$element compoundElement), $class), [
  (OrElse (VectorUnit $element, $class), (UnitFor (ScalarPart $element), $class))]>;

//===- Bases ----------------------------------------------------------------------------------===//

// How many elements the array behind a static memref type holds.
def ElementsBehind : Fn<[Type], Int, (ins (MemRefType:$type $shape, ?, ?, ?)), [
  (Is (LayoutOf $type), (StridedAttr $strides, $offset)), (Reach $shape, $strides, $offset)]>,
  Cached;

// Whether memory of a class is reached by adding to a 64-bit address. An access chain of a shader
// may count its bytes in 32 bits.
def HasFarAddresses : Fn<[StorageClass], Bool, (ins $class), [
  (And (Eq (LoweredIndexType), I64),
       (Or IsKernelTarget, (Eq $class, StorageClass_PhysicalStorageBuffer)))]>;

// The length of that array in these units, or Dynamic.
def UnitCount : Fn<[Type, Type], Int>;
def UnitCountUnknown
    : Rule<(UnitCount $type, ?), [(Unless (Eq (DynamicFieldCount $type), 0)), (Use Dynamic)]>;
def UnitCountKnown : Rule<(UnitCount (MemRefType:$type ?, $element, ?, ?), $unit), [
  (If (Eq (DynamicFieldCount $type), 0)), (ElementsBehind:$elements $type),
  (BoundedProduct:$bits $elements, (ElementMemoryBits $element)),
  (ElementMemoryBits:$unitBits $unit),
  (Div:$count (Add $bits, (Sub $unitBits, 1)), $unitBits),
  (FittingIndex:$_last (Sub (BoundedProduct $elements, (ScalarCount $element)), 1)),
  (Cond (And (AtMost $bits, !shl(1, 35)), (Less $count, !shl(1, 32))), (Max $count, 1),
        (Cond (And (Matches (ClassOfMemRef $type), (Or StorageClass_PhysicalStorageBuffer,
                                                       StorageClass_CrossWorkgroup)),
                   (HasFarAddresses (ClassOfMemRef $type))),
              Dynamic,
              (Refuse "the memref exceeds the limit of 4 GiB; a larger one needs a device address "
                      "and --index-bits=64")))]>;

// A struct of one member, as a variable of a class holds it.
def WrappedIn : Fn<[Type, StorageClass], Type, (ins $member, $class), [
  (StructType Absent, (List $member), (Cond (Matches $class, laidOutClass), (List 0), (List)),
              (List))]>;

// What a shader's variable of a class holds for an array: a buffer must be a block.
def VariableHolding : Fn<[Type, StorageClass], Type, (ins $array, $class), [
  (Cond (Matches $class, laidOutClass), (WrappedIn $array, $class), $array)]>;

// (PointerToUnits unit, count, class) is the type of a base. The count may be Dynamic.
def PointerToUnits : Fn<[Type, Int, StorageClass], Type, (ins $unit, $count, $class), [
  (Cond:$stride (Matches $class, laidOutClass), (Div (ElementMemoryBits $unit), 8), 0),
  (Cond:$array (Eq $count, Dynamic), (RuntimeArrayType $unit, $stride),
               (ArrayType $unit, $count, $stride)),
  (PointerType (Cond HasPlainPointers, (Cond (Eq $count, Dynamic), $unit, $array),
                     (VariableHolding $array, $class)),
               $class)]>;

// (BaseTypeIn memrefType, class, unit)
def BaseTypeIn : Fn<[Type, StorageClass, Type], Type, (ins $type, $class, $unit), [
  (PointerToUnits $unit, (UnitCount $type, $unit), $class)]>, Cached;

// The base of a memref that is stored as its type says.
def BaseTypeOf : Fn<[Type], Type>;
def BaseTypeInMemory : Rule<(BaseTypeOf $type), [
  (ClassOfMemRef:$class $type), (Unless (Eq $class, StorageClass_Image)),
  (BaseTypeIn $type, $class, (UnitFor (ElementType $type), $class))]>;

// What a type holds, under any arrays and structs of one member.
def Innermost : Fn<[Type], Type>;
def InnermostOfStruct
    : Rule<(Innermost (StructType ?, (List $member), ?, ?)), [(Innermost $member)]>;
def InnermostOfArray : Rule<(Innermost (ArrayType $element, ?, ?)), [(Innermost $element)]>;
def InnermostOfRuntimeArray
    : Rule<(Innermost (RuntimeArrayType $element, ?)), [(Innermost $element)]>;
def InnermostOfUnit : Rule<(Innermost $unit), [(Use $unit)]>;

// The unit behind a base of this type.
def UnitOfBase : Fn<[Type], Type, (ins (PointerType $pointee, ?)), [(Innermost $pointee)]>, Cached;

def ConvertMemRef : Rule<(Convert (MemRefType:$type ?, ?, ?, ?)), [
  (BaseTypeOf:$base $type), (DynamicFieldCount:$fields $type),
  (Cond (And WholeProgram, (Less 0, $fields)),
        (PackType (Concat (List $base), (Repeat IndexType, $fields))),
        $base)]>;

#endif
