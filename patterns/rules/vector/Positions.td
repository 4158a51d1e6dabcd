// `vector.extract` and `vector.insert`, at positions that are known, unknown or poison.
#ifndef SPIRULE_RULES_VECTOR_POSITIONS
#define SPIRULE_RULES_VECTOR_POSITIONS
include "ops/UB.td"
include "rules/vector/Lanes.td"

// The dimensions at which a position is Dynamic.
def DynamicDims : Fn<[Ints], Ints, (ins $position), [
  (Filter (Each:$dim (Range (Length $position))), (Eq (At $position, $dim), Dynamic))]>;

// (KnownPosition position, indices, vector) fills in each index that is a constant, or that can
// only be 0. One that is out of bounds becomes -1.
def KnownPosition : Fn<[Ints, Values, Value], Ints>;
def KnownIndex : Fn<[Value, Int], Int>;
def KnownIndexUnknown : Rule<(KnownIndex ?, $size), [(Cond (Eq $size, 1), 0, Dynamic)]>;
def KnownIndexConstant : Rule<(KnownIndex (Const $i), $size), [(Cond (LessU $i, $size), $i, -1)]>;
def KnownPositionOf : Rule<(KnownPosition $position, $indices, $vector), [
  (DynamicDims:$dims $position),
  (Map (Each:$i $position), (Each:$dim (Range (Length $position))),
       (Cond (Ne $i, Dynamic), $i,
             (KnownIndex (At $indices, (IndexOf $dims, $dim)), (At (DimsOf $vector), $dim))))]>;

// (UnknownIndices known, position, indices) gives the indices that KnownPosition did not fill in.
def UnknownIndices : Fn<[Ints, Ints, Values], Values, (ins $known, $position, $indices), [
  (Filter (Each:$_index $indices), (Each:$dim (DynamicDims $position)),
          (Eq (At $known, $dim), Dynamic))]>;

// (FirstLane position, indices, shape) is LaneAt for a position with Dynamic entries, as an
// `index`.
def FirstLane : Builder<[Ints, Values, Ints], Value, (ins $position, $indices, $shape), [
  (Picked:$strides (LaneStrides $shape), (DynamicDims $position)),
  (LaneAt:$known (Map (Each:$i $position), (Max $i, 0)), $shape),
  (Fold (From:$lane (ArithInt IndexType, $known)), (Each:$index $indices), (Each:$stride $strides),
        (arith_addi $lane, (arith_muli $index, $stride)))]>;

// An index into a vector of so many lanes, converted. Poison, -1, becomes one that SPIR-V allows.
def SafeIndex : Builder<[Value, Int], Value>;
def SafeIndexByMask : Rule<(SafeIndex $index, $count), [
  (If (Eq (PopCount $count), 1)), (spirv_BitwiseAnd $index, (Sub $count, 1))]>;
def SafeIndexBySelect : Rule<(SafeIndex $index, $count), [
  (Unless (Eq (PopCount $count), 1)),
  (spirv_IEqual:$poison $index, -1), (spirv_Select $poison, (IndexConstant 0), $index)]>;

// (PartOf type, vector, position, indices), where the position is as KnownPosition gives it.
def PartOf : Builder<[Type, Value, Ints, Values], Value>;
def PartAtKnownPosition : Rule<(PartOf $type, $vector, $position, (List)), [
  (Permuted $type, $vector, (LaneRun (LaneAt $position, (DimsOf $vector)), (LaneCount $type)))]>;
def PartBySelecting : Rule<(PartOf $type, $vector, $position, (List:$indices ?, (Rest ?))), [
  (DimsOf:$shape $vector), (DynamicDims:$dims $position), (LaneCount:$count $type),
  (Is (Lattice (LaneAt (Map (Each:$i $position), (Max $i, 0)), $shape), (Picked $shape, $dims),
               (Picked (LaneStrides $shape), $dims)),
      (List $first, (Rest $others))),
  (FirstLane:$wanted $position, $indices, $shape),
  (Fold (From:$part (Permuted $type, $vector, (LaneRun $first, $count))), (Each:$lane $others),
        (arith_select (arith_cmpi $wanted, $lane, (cmpi_predicate CmpIPredicate_eq)),
                      (Permuted $type, $vector, (LaneRun $lane, $count)), $part))]>;
def PartOfWholeVector : Rule<(PartOf $type, $vector, ?, (List $index)), [
  (Is (Lowered $vector), (Typed (VectorType (List $count), $element))),
  (Lift $type, (As $element, (spirv_VectorExtractDynamic $vector, (SafeIndex $index, $count))))],
  [PartBySelecting]>;

// (WithPart vector, part, position, indices), likewise.
def WithPart : Builder<[Value, Value, Ints, Values], Value>;
def WithPartAtKnownPosition : Rule<(WithPart $vector, (Typed:$part $type), $position, (List)), [
  (Overwritten $vector, $part, (LaneRun (LaneAt $position, (DimsOf $vector)), (LaneCount $type)))]>;
def WithPartBySelecting
    : Rule<(WithPart (Typed:$vector $type), $part, $position, (List:$indices ?, (Rest ?))), [
  (LaneCount:$count (TypeOf $part)), (Div:$parts (LaneCount $type), $count),
  (WithScalar:$lanes $type, IndexType),
  (Splat:$wanted $lanes, (FirstLane $position, $indices, (DimsOf $vector))),
  (VectorOfInts:$firsts $lanes, (Lattice 0, (List $parts, $count), (List $count, 0))),
  (arith_select (arith_cmpi $wanted, $firsts, (cmpi_predicate CmpIPredicate_eq)),
                (Permuted $type, $part, (Lattice 0, (List $parts, $count), [0, 1])), $vector)]>;
def WithPartOfWholeVector : Rule<(WithPart (Typed:$vector $type), $part, ?, (List $index)), [
  (Is (Lowered $vector), (Typed (VectorType (List $count), ?))),
  (Lift $type, (spirv_VectorInsertDynamic $vector, $part, (SafeIndex $index, $count)))],
  [WithPartBySelecting]>;

// A position of any integer type, as an `index`.
def AsPosition : Builder<[Value], Value, (ins (Typed:$i $type)), [
  (Cond (Eq $type, IndexType), $i, (As IndexType, (arith_index_castui $i)))]>;

let group = VectorToSPIRV in {

def LowerVectorExtract : Rule<(vector_extract:$op $vector, $indices, (static_position $position)), [
  (LaneCount (TypeOf $vector)), (KnownPosition:$known $position, $indices, $vector),
  (Cond (Contains $known, -1), (As (TypeOf $op), (ub_poison)),
        (PartOf (TypeOf $op), $vector, $known, (UnknownIndices $known, $position, $indices)))]>;

def LowerVectorInsert
    : Rule<(vector_insert:$op $part, $vector, $indices, (static_position $position)), [
  (LaneCount (TypeOf $vector)), (KnownPosition:$known $position, $indices, $vector),
  (Cond (Contains $known, -1), (As (TypeOf $op), (ub_poison)),
        (WithPart $vector, $part, $known, (UnknownIndices $known, $position, $indices)))]>;

def LowerExtractElement : Rule<(vector_extractelement $vector, $position), [
  (Repeat:$dynamic Dynamic, (Length $position)),
  (vector_extract $vector, (Map (Each:$i $position), (AsPosition $i)),
                  (static_position $dynamic))]>;

def LowerInsertElement : Rule<(vector_insertelement $scalar, $vector, $position), [
  (Repeat:$dynamic Dynamic, (Length $position)),
  (vector_insert $scalar, $vector, (Map (Each:$i $position), (AsPosition $i)),
                 (static_position $dynamic))]>;

}

#endif
