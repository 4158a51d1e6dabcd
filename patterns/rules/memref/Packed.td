// Narrow elements that share a 32-bit word, the first in the lowest bits. Offsets, words and
// positions are converted integers.
#ifndef SPIRULE_RULES_MEMREF_PACKED
#define SPIRULE_RULES_MEMREF_PACKED
include "rules/memref/Alignment.td"
include "rules/memref/Fields.td"

// (WordOffset offset, bits) is the offset of the word that holds an element of so many bits.
def WordOffset : Builder<[Value, Int], Value, (ins $offset, $bits), [
  (spirv_ShiftRightLogical $offset, (IndexConstant (Sub 5, (TrailingZeros $bits))))]>;

// (BitPosition offset, bits) is the number of bits below that element in its word.
// It has a word's type, since llvm-spirv, which OpenCL drivers use, shifts only by a like type.
def BitPosition : Builder<[Value, Int], Value, (ins $offset, $bits), [
  (spirv_BitwiseAnd (spirv_ShiftLeftLogical (ResizedUnsigned $offset, I32), (TrailingZeros $bits)),
                    31)]>;

// (OtherFields position, bits) has the bits of all the word's other elements.
def OtherFields : Builder<[Value, Int], Value, (ins $position, $bits), [
  (spirv_Not (spirv_ShiftLeftLogical (SpirvInt I32, (LowMask $bits)), $position))]>;

// (Placed value, position) is a word with a source value in its place, and zeros elsewhere.
def Placed : Builder<[Value, Value], Value, (ins $value, $position), [
  (spirv_ShiftLeftLogical (ToBits $value, I32), $position)]>;

// (WithField word, value, position) is the word with one element replaced.
def WithField : Builder<[Value, Value, Value], Value, (ins $word, $value, $position), [
  (spirv_BitwiseOr (spirv_BitwiseAnd $word, (OtherFields $position, (MemoryBits (TypeOf $value)))),
                   (Placed $value, $position))]>;

// (FieldOf type, word, position) is the source value at that place in a word.
def FieldOf : Builder<[Type, Value, Value], Value, (ins $type, $word, $position), [
  (FromBits $type, (spirv_ShiftRightLogical $word, $position))]>;

// (LoadPacked type, base, firstMember, offset, access)
def LoadPacked : Builder<[Type, Value, Value, Value, Access], Value,
    (ins $type, $base, $member, $offset, $access), [
  (MemoryBits:$bits $type),
  (LoadThrough:$word (UnitPointer $base, $member, (WordOffset $offset, $bits)), $access),
  (FieldOf $type, $word, (BitPosition $offset, $bits))]>;

// (MergeIntoWord pointer, others, field) keeps the bits of `others` and sets those of `field`,
// while other invocations may be storing the word's other elements. It orders nothing, like any
// store.
def MergeIntoWord : Builder<[Value, Value, Value], Nothing,
    (ins (Typed:$pointer (PointerType ?, $class)), $others, $field), [
  (ScopeOfClass:$scope $class),
  (spirv_AtomicAnd $pointer, $others, (memory_scope $scope), (semantics MemorySemantics_None)),
  (spirv_AtomicOr $pointer, $field, (memory_scope $scope), (semantics MemorySemantics_None))]>;

// (StorePacked value, base, firstMember, offset, access)
def StorePacked : Builder<[Value, Value, Value, Value, Access], Nothing>;
def StoreInOwnWord
    : Rule<(StorePacked $value, (Typed:$base (PointerType ?, privateClass)), $member, $offset,
                        $access), [
  (MemoryBits:$bits (TypeOf $value)),
  (UnitPointer:$pointer $base, $member, (WordOffset $offset, $bits)),
  (StoreThrough $pointer,
                (WithField (LoadThrough $pointer, $access), $value, (BitPosition $offset, $bits)),
                $access)]>;
def StoreInSharedWord
    : Rule<(StorePacked $value, (Typed:$base (PointerType ?, (Not privateClass))), $member, $offset,
                        ?), [
  (MemoryBits:$bits (TypeOf $value)), (BitPosition:$position $offset, $bits),
  (OtherFields:$others $position, $bits), (Placed:$field $value, $position),
  (MergeIntoWord (UnitPointer $base, $member, (WordOffset $offset, $bits)), $others, $field)]>;

#endif
