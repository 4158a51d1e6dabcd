// Where the parts of a value lie in a buffer. The analysis and the rules both ask these.
//
// A `spacing` comes with each type: the MatrixStride of the member that it is in, negated if that
// is RowMajor, or 0.
#ifndef SPIRULE_RULES_ALIASES_LAYOUT
#define SPIRULE_RULES_ALIASES_LAYOUT
include "ops/SPIRVBinary.td"

// The bytes of a number, an address or a vector. It fails on any other type.
def LeafBytes : Fn<[Type], Int>, Cached, Hook;
def LeafBytesOfNumber : Rule<(LeafBytes (And (Or spirvInteger, spirvFloat), $type)), [
  (Div (BitWidth $type), 8)]>;
def LeafBytesOfAddress
    : Rule<(LeafBytes (PointerType ?, StorageClass_PhysicalStorageBuffer)), [(Use 8)],
           [LeafBytesOfNumber]>;
def LeafBytesOfVector : Rule<(LeafBytes (VectorType (List $lanes), $lane)),
                             [(Mul $lanes, (LeafBytes $lane))], [LeafBytesOfNumber]>;

// How many members, elements or lanes a composite of fixed size has.
def PartsWithin : Fn<[Type], Int>;
def PartsWithinSequence : Rule<(PartsWithin $type), [(ComponentCount $type)]>;
def PartsWithinStruct : Rule<(PartsWithin (StructType ?, $members, ?, ?)), [(Length $members)]>;

// The bytes from one element of an array, a matrix or a vector to the next.
def StepWithin : Fn<[Type, Int], Int>, Hook;
// Elements cannot overlap, so a stride that is absent or too small is taken to be their size.
class StepWithinArray<dag array> : Rule<(StepWithin array, ?), [
  (Max:$step $stride, (OrElse (LeafBytes $element), 0)),
  (If (Less 0, $step)),
  (Use $step)]>;
def StepWithinSizedArray : StepWithinArray<(ArrayType $element, ?, $stride)>;
def StepWithinRuntimeArray : StepWithinArray<(RuntimeArrayType $element, $stride)>;
def StepWithinMatrix : Rule<(StepWithin (MatrixType $column, ?), $spacing), [
  (If (Ne $spacing, 0)),
  (Cond (Less $spacing, 0), (LeafBytes (ScalarOf $column)), $spacing)]>;
def StepWithinVector : Rule<(StepWithin (VectorType ?, $lane), $spacing), [
  (Cond (Less $spacing, 0), (Neg $spacing), (LeafBytes $lane))]>;

// (OffsetWithin type, spacing, n): the bytes from a composite's start to its part n.
def OffsetWithin : Fn<[Type, Int, Int], Int>, Hook;
def OffsetWithinSequence : Rule<(OffsetWithin $type, $spacing, $n), [
  (Mul $n, (StepWithin $type, $spacing))]>;
def OffsetWithinStruct : Rule<(OffsetWithin (StructType ?, $members, $offsets, ?), ?, $n), [
  (Cond (And (Matches $members, (List ?)), (Matches $offsets, (List))), 0, (At $offsets, $n))]>;

// (SpacingWithin type, spacing, n): the spacing of a composite's part n.
def SpacingWithin : Fn<[Type, Int, Int], Int>, Hook;
def SpacingWithinSequence : Rule<(SpacingWithin ?, $spacing, ?), [(Use $spacing)]>;
def SpacingWithinStruct : Rule<(SpacingWithin (StructType ?, ?, ?, $decorations), ?, $n), [
  (Fold:$stride (From:$found 0), (Each:$one $decorations),
    (OrElse (Do (Is $one, (Decorated $n, Decoration_MatrixStride, (IntAttr ?, $bytes))),
                (Use $bytes)),
            $found)),
  (Cond (Any (Each:$one $decorations), (Matches $one, (Decorated $n, Decoration_RowMajor, ?))),
        (Neg $stride), $stride)]>;

// (MovesWhole leaf, spacing, alignment, element): whether a number or vector, at a multiple of
// `alignment` bytes, is a whole number of the canonical elements, each of which is whole lanes of
// it.
def MovesWhole : Fn<[Type, Int, Int, Type], Bool, (ins $leaf, $spacing, $alignment, $element), [
  (LeafBytes:$size $element),
  (And (Matches $element, (VectorType ?, ?)),
       (Or (AtMost 0, $spacing), (Not (Matches $leaf, (VectorType ?, ?)))),
       (Eq (Rem $alignment, $size), 0),
       (Eq (Rem (LeafBytes $leaf), $size), 0),
       (Eq (Rem $size, (LeafBytes (ScalarOf $leaf))), 0))]>, Hook;

// What it takes to build, take apart or bitcast values of this type, where buffers can hold them.
def HandlingNeeds : Fn<[Type], ListOf<Capability>, (ins $type), [
  (ScalarOf:$scalar $type),
  (LeafBytes:$size $scalar),
  (Cond (Eq $scalar, F16), (List Capability_Float16),
        (Cond (Eq $size, 2), (List Capability_Int16),
              (Cond (Eq $size, 1), (List Capability_Int8), (List))))]>, Hook;

// (ViewingNeeds leaf, whole, element): what the rules need to load or store a number or vector
// through the canonical elements. A narrow integer alone needs nothing: it is widened first.
def ViewingNeeds : Fn<[Type, Bool, Type], ListOf<Capability>>, Hook;
def ViewingNeedsWhole : Rule<(ViewingNeeds $leaf, true, $element), [
  (Cond (Eq $leaf, $element), (List), (Concat (HandlingNeeds $leaf), (HandlingNeeds $element)))]>;
def ViewingNeedsByLane : Rule<(ViewingNeeds $leaf, false, $element), [
  (ScalarOf:$scalar $leaf),
  (ScalarOf:$cell $element),
  (Concat (Cond (Eq $scalar, $leaf), (List), (HandlingNeeds $leaf)),
          (Cond (And (Ne $scalar, $cell), (Or (Eq $scalar, F16), (Eq $cell, F16))),
                (List Capability_Float16), (List)))]>;

#endif
