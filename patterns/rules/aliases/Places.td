// Follows a pointer into a view of a buffer, and finds the same bytes in the canonical variable.
//
// That variable is a block of one array. Each *element* is one *cell*, which is a number, or a
// vector of cells.
#ifndef SPIRULE_RULES_ALIASES_PLACES
#define SPIRULE_RULES_ALIASES_PLACES
include "rules/aliases/Layout.td"

// These ops stand for the pointers of views while the phase runs. None is left after it.
def alias : Dialect<"alias">;

def alias_unit : IntKey<"unit">;
def alias_offset : IntKey<"offset">;
def alias_spacing : IntKey<"spacing">;
// Some store is narrower than a cell, so every narrow access is atomic.
def alias_shared : UnitKey<"shared">;

// A pointer to the bytes at `index` * `unit` + `offset` of the canonical `block`. `member` is a
// zero. `first` points to the element or cell there, if that has been built; else it is `block`.
def alias_place
    : Op<alias, "place", (ins SpirvPointer:$block, SpirvInteger:$member, SpirvInteger:$index,
                              SpirvPointer:$first), (outs SpirvPointer:$view),
         [alias_unit, alias_offset, alias_spacing, alias_shared, non_uniform], [Pure]>;
// A view that is an array of blocks, before one is chosen.
def alias_blocks
    : Op<alias, "blocks", (ins SpirvPointer:$blocks), (outs SpirvPointer:$view), [alias_shared],
         [Pure]>;
// A view whose block has the same members as the canonical one.
def alias_twin
    : Op<alias, "twin", (ins SpirvPointer:$pointer), (outs SpirvPointer:$view), [], [Pure]>;

//===- Index arithmetic -----------------------------------------------------------------------===//

// `index` * `factor` + `addend`, with no needless instruction.
def ScaledIndex : Builder<[Value, Int, Int], Value>;
def ScaledIndexConstant : Rule<(ScaledIndex $index, 0, $addend), [
  (SpirvInt (TypeOf $index), $addend)]>;
def ScaledIndexComputed : Rule<(ScaledIndex $index, $factor, $addend), [
  (Cond:$product (Eq $factor, 1), $index, (spirv_IMul $index, $factor)),
  (Cond (Eq $addend, 0), $product, (spirv_IAdd $product, $addend))]>;

// Which group of so many an index is in, and where in that group.
def GroupAndPosition : Builder<[Value, Int], Values, (ins $index, $count), [
  (SpirvInt:$divisor (TypeOf $index), $count),
  (spirv_SDiv:$group $index, $divisor),
  (spirv_SMod:$position $index, $divisor),
  (List $group, $position)]>;

// The greatest common divisor of two numbers that are not negative.
def CommonDivisor : Fn<[Int, Int], Int>;
def CommonDivisorByEuclid : Rule<(CommonDivisor $a, $b), [
  (Cond (Eq $b, 0), $a, (CommonDivisor $b, (Rem $a, $b)))]>;

// An index as one of this type, which is no narrower. Indices are signed.
def IndexAs : Builder<[Type, Value], Value, (ins $type, (Typed:$index $own)), [
  (Cond (Eq $own, $type), $index,
        (Cond (Eq (BitWidth $own), (BitWidth $type)), (As $type, (spirv_Bitcast $index)),
              (As $type, (spirv_SConvert $index))))]>;

// (IndexSum a, aUnit, b, bUnit, unit): a * aUnit + b * bUnit, counted in units that divide both.
def IndexSum : Builder<[Value, Int, Value, Int, Int], Value>;
def IndexSumOfOne : Rule<(IndexSum ?, 0, (Typed:$b $type), ?, ?), [
  (IndexAs (Cond (Less (BitWidth $type), 32), I32, $type), $b)]>;
def IndexSumOfTwo : Rule<(IndexSum (Typed:$a $aType), $aUnit, (Typed:$b $bType), $bUnit, $unit), [
  (Cond:$type (Less (BitWidth $aType), (BitWidth $bType)), $bType, $aType),
  (Div:$aFactor $aUnit, $unit),
  (Div:$bFactor $bUnit, $unit),
  (ScaledIndex:$left (IndexAs $type, $a), $aFactor, 0),
  (ScaledIndex:$right (IndexAs $type, $b), $bFactor, 0),
  (spirv_IAdd $left, $right)]>;

//===- Moving a place -------------------------------------------------------------------------===//

// What the view has at a place.
def ViewedType : Fn<[Value], Type, (ins $place), [(PointeeOf (TypeOf $place))]>;

def CanonicalElement : Fn<[Value], Type, (ins (alias_place $block, ?, ?, ?)), [
  (ComponentOf (ComponentAt (PointeeOf (TypeOf $block)), 0))]>;

def CanonicalCell : Fn<[Value], Type, (ins $place), [(ScalarOf (CanonicalElement $place))]>;

// The place of a view's whole block, of this pointer type.
def PlaceOfBlock : Builder<[Type, Value, Bool], Value, (ins $view, $block, $shared), [
  (SpirvInt:$zero I32, 0),
  (As $view, (alias_place $block, $zero, $zero, $block, (alias_shared $shared)))]>;

// (MovedPlace place, type, spacing, bytes): the place of a `type` so many bytes on.
def MovedPlace : Builder<[Value, Type, Int, Int], Value,
    (ins (alias_place:$place $block, $member, $index, $first), $type, $spacing, $bytes), [
  (Is (TypeOf $place), (PointerType ?, $storage)),
  (As (PointerType $type, $storage),
      (alias_place $block, $member, $index, (Cond (Eq $bytes, 0), $first, $block),
                   (alias_unit (alias_unit $place)),
                   (alias_offset (Add (alias_offset $place), $bytes)), (alias_spacing $spacing),
                   (alias_shared (alias_shared $place)), (non_uniform (non_uniform $place))))]>;

// (CountedPlace place, index, unit, offset): the same type at `index` * `unit` + `offset`.
def CountedPlace : Builder<[Value, Value, Int, Int], Value,
    (ins (alias_place:$place $block, $member, ?, ?), $index, $unit, $offset), [
  (As (TypeOf $place),
      (alias_place $block, $member, $index, $block, (alias_unit $unit), (alias_offset $offset),
                   (alias_spacing (alias_spacing $place)), (alias_shared (alias_shared $place)),
                   (non_uniform (non_uniform $place))))]>;

// The place of part n of the composite at a place.
def PlaceOfPart : Builder<[Value, Int], Value, (ins $place, $n), [
  (ViewedType:$type $place),
  (alias_spacing:$spacing $place),
  (MovedPlace $place, (Cond (Matches $type, (StructType ?, ?, ?, ?)), (ComponentAt $type, $n),
                            (ComponentOf $type)),
              (SpacingWithin $type, $spacing, $n), (OffsetWithin $type, $spacing, $n))]>;

// The place that one index of an access chain leads to.
def IndexedPlace : Builder<[Value, Value], Value>;
def IndexedPlaceByValue : Rule<(IndexedPlace (alias_place:$place ?, ?, $outer, ?), $index), [
  (StepWithin:$step (ViewedType $place), (alias_spacing $place)),
  (CommonDivisor:$unit (alias_unit $place), $step),
  (IndexSum:$sum $outer, (alias_unit $place), $index, $step, $unit),
  (CountedPlace (PlaceOfPart $place, 0), $sum, $unit, (alias_offset $place))]>;
def IndexedPlaceByConstant
    : Rule<(IndexedPlace $place, (Const $n)), [(PlaceOfPart $place, $n)], [IndexedPlaceByValue]>;

// A number that the place's byte offset is a multiple of; 0 if the offset is 0.
def AlignmentOfPlace : Fn<[Value], Int, (ins $place), [
  (BitOr:$bits (alias_unit $place), (alias_offset $place)),
  (BitAnd $bits, (Neg $bits))]>;

// Whether the number or vector at a place is loaded and stored as whole elements.
def IsWholeAt : Fn<[Value], Bool, (ins $place), [
  (MovesWhole (ViewedType $place), (alias_spacing $place), (AlignmentOfPlace $place),
              (CanonicalElement $place))]>;

//===- Pointers into the canonical variable ---------------------------------------------------===//

// The indices of the element at a place, which is a whole number of elements in.
def ElementIndices : Builder<[Value], Values, (ins (alias_place:$place ?, ?, $index, ?)), [
  (LeafBytes:$size (CanonicalElement $place)),
  (List (ScaledIndex $index, (Div (alias_unit $place), $size),
                     (Div (alias_offset $place), $size)))]>;

// The indices of the element and the lane at a place, which is a whole number of cells in.
def LaneIndices : Builder<[Value], Values>;
def LaneIndicesByDivision : Rule<(LaneIndices (alias_place:$place ?, ?, $index, ?)), [
  (LeafBytes:$size (CanonicalCell $place)),
  (ComponentCount:$lanes (CanonicalElement $place)),
  (GroupAndPosition
    (ScaledIndex $index, (Div (alias_unit $place), $size), (Div (alias_offset $place), $size)),
    $lanes)]>;
def LaneIndicesOfKnownLane : Rule<(LaneIndices $place), [
  (LeafBytes:$size (CanonicalElement $place)),
  (If (Eq (Rem (alias_unit $place), $size), 0)),
  (Div:$lane (Rem (alias_offset $place), $size), (LeafBytes (CanonicalCell $place))),
  (Concat (ElementIndices $place), (List (SpirvInt I32, $lane)))], [LaneIndicesByDivision]>;

// A pointer to what starts at a place: the canonical element or cell, whichever type is given.
def CanonicalPointer : Builder<[Value, Type], Value>;
def CanonicalPointerNew
    : Rule<(CanonicalPointer (alias_place:$place $block, $member, ?, ?), $type), [
  (Cond:$indices (Eq $type, (CanonicalElement $place)), (ElementIndices $place),
                 (LaneIndices $place)),
  (spirv_AccessChain $block, $member, $indices, (non_uniform (non_uniform $place)))]>;
def CanonicalPointerKnown
    : Rule<(CanonicalPointer (alias_place ?, ?, ?, (Typed:$first (PointerType $type, ?))), $type),
           [(Use $first)], [CanonicalPointerNew]>;

// Builds, where an access chain stood, what all accesses through it can share.
def SettledPlace : Builder<[Value], Value>;
def SettledPlaceAsItIs : Rule<(SettledPlace $place), [(Use $place)]>;
def SettledPlaceOfLeaf : Rule<(SettledPlace (alias_place:$place $block, $member, $index, ?)), [
  (CanonicalElement:$element $place),
  (LeafBytes:$size $element),
  (If (AtMost (LeafBytes (ScalarOf $element)), (LeafBytes (ScalarOf (ViewedType $place))))),
  (Cond:$wanted (IsWholeAt $place), $element, (ScalarOf $element)),
  (alias_unit:$unit $place),
  (Cond:$counted (And (Less $size, $unit), (Eq (Rem $unit, $size), 0)),
                 (CountedPlace $place, (ScaledIndex $index, (Div $unit, $size), 0), $size,
                               (alias_offset $place)),
                 $place),
  (As (TypeOf $place), (alias_place $block, $member, (At (OperandsOf $counted), 2),
                                    (CanonicalPointer $counted, $wanted),
                                    (MoreAttrs (AttrsOf $counted))))]>;

// For a number narrower than a cell: a pointer to the cell that holds it, and its first bit there.
def CellAndShift : Builder<[Value], Values>;
def CellAndShiftByDivision : Rule<(CellAndShift (alias_place:$place ?, ?, $index, ?)), [
  (CanonicalCell:$cell $place),
  (LeafBytes:$cellSize $cell),
  (LeafBytes:$size (ViewedType $place)),
  (GroupAndPosition:$both
    (ScaledIndex $index, (Div (alias_unit $place), $size), (Div (alias_offset $place), $size)),
    (Div $cellSize, $size)),
  (List (CanonicalPointer (CountedPlace $place, (At $both, 0), $cellSize, 0), $cell),
        (ScaledIndex (At $both, 1), (Mul $size, 8), 0))]>;
def CellAndShiftOfKnownBit : Rule<(CellAndShift $place), [
  (CanonicalCell:$cell $place),
  (If (Eq (Rem (alias_unit $place), (LeafBytes $cell)), 0)),
  (Rem:$byte (alias_offset $place), (LeafBytes $cell)),
  (List (CanonicalPointer (MovedPlace $place, $cell, 0, (Neg $byte)), $cell),
        (SpirvInt I32, (Mul $byte, 8)))], [CellAndShiftByDivision]>;

// (RescaledLength length, size, offset, stride): of a buffer that holds `length` elements of `size`
// bytes, how many strides fit after `offset`. The size divides both.
def RescaledLength : Builder<[Value, Int, Int, Int], Value,
    (ins $length, $size, $offset, $stride), [
  (Div:$header $offset, $size),
  (Div:$each $stride, $size),
  (Cond:$rest (Eq $header, 0), $length,
              (Do (SpirvInt:$start I32, $header),
                  (spirv_ISub (spirv_Select (spirv_ULessThan $length, $start), $start, $length),
                              $start))),
  (Cond (Eq $each, 1), $rest, (spirv_UDiv $rest, $each))]>;

#endif
