// A narrow integer is taken out of its word, or put into it, by one instruction.
#ifndef SPIRULE_RULES_OPTIMISE_BIT_FIELDS
#define SPIRULE_RULES_OPTIMISE_BIT_FIELDS
include "rules/memref/Packed.td"
include "rules/vector/Words.td"

// Whether so many bits from a position on lie inside a word.
def IsField : Fn<[Value, Int], Bool, (ins (Typed:$position I32), $bits), [
  (And (Admits spirv_BitFieldSExtract), (IsNonNegative $position),
       (AtMost (Greatest $position), (Sub 32, $bits)))]>;
// That of a BitPosition does, whatever is known of the index.
def BitPositionIsField : Rule<
    (IsField (spirv_BitwiseAnd (spirv_ShiftLeftLogical (Typed I32), (Const $up)), (Const 31)),
             $bits), [
  (If (LessU $up, 5), (Eq $bits, (Shl 1, $up))), (Admits spirv_BitFieldSExtract)]>;

defvar shiftedWord = (spirv_ShiftRightLogical:$v (Typed:$word I32), $position);
// One of the fields that FromWords shifts down together.
defvar shiftedLane = (spirv_CompositeExtract:$v
    (spirv_ShiftRightLogical $spread, (ConstAttr (DenseAttr ?, $shifts))),
    (spirv_indices (List $lane)));

multiclass Extract<Fn extended, Op extract, dag isExtended, list<Rule> others> {
  def OfWord : Rule<(extended shiftedWord, $bits), [
    (If Optimises, (IsField $position, $bits)), (Unless isExtended),
    (extract $word, $position, (SpirvInt I32, $bits))], others>;
  def OfLane : Rule<(extended (Typed:$v I32), $bits), [
    (Is $v, shiftedLane), (If Optimises, (Admits extract)), (Unless isExtended),
    (At:$position $shifts, $lane), (If (LessU $position, (Sub 33, $bits))),
    (extract (Component $spread, $lane), (SpirvInt I32, $position), (SpirvInt I32, $bits))],
    others>;
}

let group = CompileOnly in {
  defm SignedField : Extract<SignExtendedFrom, spirv_BitFieldSExtract, (IsSignExtended $v, $bits),
                             [ShiftInSign, ShiftInSignOfField]>;
  defm UnsignedField
      : Extract<ZeroExtendedFrom, spirv_BitFieldUExtract, isZeroExtended, [MaskUpperBits]>;

  def InsertField : Rule<(WithField $word, (Typed:$value (IntType $bits)), $position), [
    (If Optimises, (Eq (MemoryBits (TypeOf $value)), $bits), (IsField $position, $bits)),
    (spirv_BitFieldInsert $word, (ResizedUnsigned (Lowered $value), I32), $position,
                          (SpirvInt I32, $bits))]>;
}

#endif
