// Narrow elements that share a 32-bit word, the first in the lowest bits. Offsets, words and
// positions are converted integers.
#ifndef SPIRULE_RULES_MEMREF_PACKED
#define SPIRULE_RULES_MEMREF_PACKED
include "rules/memref/Alignment.td"
include "rules/memref/Fields.td"

// (WordOffset offset, bits) is the offset of the word that holds an element of so many bits.
def WordOffset : Builder<[Value, Int], Value>;
def WordOffsetByDivision : OpByOpRule<(WordOffset $offset, $bits), [
  (spirv_SDiv $offset, (IndexConstant (Div 32, $bits)))]>;
def WordOffsetByShift : WholeProgramRule<(WordOffset $offset, $bits), [
  (spirv_ShiftRightLogical $offset, (IndexConstant (Sub 5, (TrailingZeros $bits))))]>;

// (BitPosition offset, bits) is the number of bits below that element in its word.
def BitPosition : Builder<[Value, Int], Value>;
def BitPositionByRemainder : OpByOpRule<(BitPosition $offset, $bits), [
  (IndexConstant:$perWord (Div 32, $bits)), (IndexConstant:$width $bits),
  (spirv_IMul (spirv_UMod $offset, $perWord), $width)]>;
// It has a word's type, since llvm-spirv, which OpenCL drivers use, shifts only by a like type.
def BitPositionByMask : WholeProgramRule<(BitPosition $offset, $bits), [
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
def FieldOf : Builder<[Type, Value, Value], Value>;
def FieldInLowBits : Rule<(FieldOf $type, $word, $position), [
  (FromBits $type, (spirv_ShiftRightLogical $word, $position))]>;
def FieldSignExtended : OpByOpRule<(FieldOf (IntType:$type $width), $word, $position), [
  (MemoryBits:$bits $type), (If (Or (Eq $width, 1), (Eq $width, $bits))),
  (spirv_BitwiseAnd:$field (spirv_ShiftRightArithmetic $word, $position), (LowMask $bits)),
  (SpirvInt:$spare I32, (Sub 32, $bits)),
  (spirv_ShiftRightArithmetic:$extended (spirv_ShiftLeftLogical $field, $spare), $spare),
  (Lift $type, (Cond (Eq $width, 1), (spirv_IEqual $extended, 1),
                     (ResizedUnsigned $extended, (Convert $type))))]>;

// (LoadPacked type, base, firstMember, offset, access)
def LoadPacked : Builder<[Type, Value, Value, Value, Access], Value,
    (ins $type, $base, $member, $offset, $access), [
  (MemoryBits:$bits $type),
  (LoadThrough:$word (UnitPointer $base, $member, (WordOffset $offset, $bits)), $access),
  (FieldOf $type, $word, (BitPosition $offset, $bits))]>;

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
// Other invocations may be storing the word's other elements.
def StoreInSharedWord
    : Rule<(StorePacked $value, (Typed:$base (PointerType ?, (Not:$class privateClass))), $member,
                        $offset, ?), [
  (ScopeOfClass:$scope $class), (MemoryBits:$bits (TypeOf $value)),
  (AtomicOrder:$order),
  (BitPosition:$position $offset, $bits), (OtherFields:$others $position, $bits),
  (Placed:$field $value, $position),
                          (UnitPointer:$pointer $base, $member, (WordOffset $offset, $bits)),
  (spirv_AtomicAnd $pointer, $others, (memory_scope $scope), (semantics $order)),
  (spirv_AtomicOr $pointer, $field, (memory_scope $scope), (semantics $order))]>;
// MLIR's passes use one mask both to clear the field and to cut the value.
def StoreInSharedWordByOneMask
    : OpByOpRule<(StorePacked (Typed:$value (And (IntType $width), (Held Holding_Widened))),
                              (Typed:$base (PointerType ?, (Not:$class privateClass))), $member,
                              $offset, ?), [
  (ScopeOfClass:$scope $class), (If (Eq (MemoryBits (TypeOf $value)), $width)),
  (AtomicOrder:$order), (BitPosition:$position $offset, $width),
  (SpirvInt:$mask I32, (LowMask $width)),
  (spirv_Not:$others (spirv_ShiftLeftLogical $mask, $position)),
  (spirv_ShiftLeftLogical:$field (spirv_BitwiseAnd $value, $mask), $position),
  (UnitPointer:$pointer $base, $member, (WordOffset $offset, $width)),
  (spirv_AtomicAnd $pointer, $others, (memory_scope $scope), (semantics $order)),
  (spirv_AtomicOr $pointer, $field, (memory_scope $scope), (semantics $order))]>;

#endif
