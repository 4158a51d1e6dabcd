// Simplifications of the spirv ops that take vectors apart and put them together.
#ifndef SPIRULE_RULES_VECTOR_SIMPLIFY
#define SPIRULE_RULES_VECTOR_SIMPLIFY
include "rules/types/Scalars.td"
include "rules/vector/Lanes.td"

// The vector and the component that a value was extracted from.
def ExtractedVector : Fn<[Value], Value,
    (ins (spirv_CompositeExtract (Typed:$v (VectorType ?, ?)))), [
  (Use $v)]>;
def ExtractedLane : Fn<[Value], Int, (ins (spirv_CompositeExtract ?, (spirv_indices (List $i)))), [
  (Use $i)]>;

// (TracedLane vector, i, steps) takes a component from where it was before the inserts and shuffles
// that moved it. It fails if there are more of those than the steps, so a long chain costs linear
// time.
def TracedLane : Builder<[Value, Int, Int], Value>;
defvar movesLanes = (Or spirv_CompositeInsert, spirv_VectorShuffle);
def TracedToOrigin : Rule<(TracedLane (Not:$vector movesLanes), $i, ?), [(Component $vector, $i)]>;
def TracedThroughInsert
    : Rule<(TracedLane (spirv_CompositeInsert $part, $vector, (spirv_indices (List $at))), $i,
                       (Not:$steps 0)), [
  (Cond (Eq $at, $i), $part, (TracedLane $vector, $i, (Sub $steps, 1)))]>;
def TracedThroughShuffle
    : Rule<(TracedLane (spirv_VectorShuffle (Typed:$a $type), $b, (spirv_components $mask)), $i,
                       (Not:$steps 0)), [
  (At:$lane $mask, $i), (LaneCount:$inA $type), (If (AtMost 0, $lane)),
  (Cond (Less $lane, $inA), (TracedLane $a, $lane, (Sub $steps, 1)),
        (TracedLane $b, (Sub $lane, $inA), (Sub $steps, 1)))]>;

let group = Simplify in {

// A vector may also be constructed from shorter vectors.
def ExtractOfConstruct : Rule<
    (spirv_CompositeExtract (spirv_CompositeConstruct:$whole $parts), (spirv_indices (List $i))), [
  (If (Or (Not (IsVector (TypeOf $whole))), (Eq (Length $parts), (LaneCount (TypeOf $whole))))),
  (At $parts, $i)]>;

def ExtractOfInsert : Rule<
    (spirv_CompositeExtract (spirv_CompositeInsert $part, ?, (spirv_indices $at)),
                            (spirv_indices $at)), [
  (Use $part)]>;

def ExtractOfConstantVector : Rule<
    (spirv_CompositeExtract (spirv_Constant (value (DenseAttr:$dense (VectorType ?, $element), ?))),
                            (spirv_indices (List $i))), [
  (At:$bits (ElementsOf $dense), $i),
  (SpirvConstant $element, (ScalarLiteral $element, $bits))]>;

}

let group = SimplifyFurther in {

def ExtractAtOrigin : Rule<
    (spirv_CompositeExtract (And (Typed:$vector (VectorType ?, ?)), movesLanes),
                            (spirv_indices (List $i))), [
  (TracedLane $vector, $i, 8)]>;

def ConstructOfConstants : Rule<(spirv_CompositeConstruct:$op $parts), [
  (Is (TypeOf $op), (VectorType:$type ?, ?)),
  (Map:$lanes (Each:$part $parts), (NumberIn (ConstAttr $part))),
  (SpirvConstant $type, (DenseOf $type, $lanes))]>;

def ConstructOfExtracts : Rule<(spirv_CompositeConstruct:$op $parts), [
  (Is (TypeOf $op), (VectorType ?, ?)),
  (Shuffled (Map (Each:$part $parts), (ExtractedVector $part)),
            (Map (Each:$part $parts), (ExtractedLane $part)))], [ConstructOfConstants]>;

def ShuffleOfOneVector
    : Rule<(spirv_VectorShuffle (Typed:$a $aType), $b, (spirv_components $mask)), [
  (LaneCount:$inA $aType),
  (If (Or (Eq $mask, (Range $inA)), (Eq $mask, (LaneRun $inA, (LaneCount (TypeOf $b)))))),
  (Cond (Eq $mask, (Range $inA)), $a, $b)]>;

}

#endif
