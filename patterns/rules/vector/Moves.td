// The vector ops that only make vectors or move lanes.
#ifndef SPIRULE_RULES_VECTOR_MOVES
#define SPIRULE_RULES_VECTOR_MOVES
include "rules/vector/Lanes.td"

// (SliceLanes offsets, sizes, shape) gives the lanes of a slice, which has a size for each
// dimension.
def SliceLanes : Fn<[Ints, Ints, Ints], Ints, (ins $offsets, $sizes, $shape), [
  (Lattice (LaneAt $offsets, $shape), $sizes, (LaneStrides $shape))]>;

let group = VectorToSPIRV in {

def LowerFromElements : Rule<(vector_from_elements:$op $elements), [
  (FromLanes (TypeOf $op), $elements)]>;

def LowerToElements : Rule<(vector_to_elements $source), [(Lanes $source)]>;

def LowerSplat : Rule<(vector_splat:$op $scalar), [(Splat (TypeOf $op), $scalar)]>;

def BroadcastScalar : Rule<(vector_broadcast:$op (Typed:$scalar $from)), [
  (Unless (IsVector $from)), (Splat (TypeOf $op), $scalar)]>;

def BroadcastVector : Rule<(vector_broadcast:$op (Typed:$source $from)), [
  (If (IsVector $from)), (LaneCount (TypeOf $op)),
  (Map:$strides (Each:$size (DimsOf $source)), (Each:$stride (LaneStrides (DimsOf $source))),
                (Cond (Eq $size, 1), 0, $stride)),
  (Concat:$all (Repeat 0, (Sub (VectorRank $op), (VectorRank $source))), $strides),
  (Permuted (TypeOf $op), $source, (Lattice 0, (DimsOf $op), $all))]>;

def LowerStep : Rule<(vector_step:$op), [
  (LaneCount:$count (TypeOf $op)),
  (FromLanes (TypeOf $op), (Map (Each:$i (Range $count)), (ArithInt IndexType, $i)))]>;

def LowerShapeCast : Rule<(vector_shape_cast:$op $source), [
  (Permuted (TypeOf $op), $source, (Range (LaneCount (TypeOf $op))))]>;

def LowerTranspose : Rule<(vector_transpose:$op $source, (vector_permutation $order)), [
  (LaneCount (TypeOf $op)),
  (Permuted (TypeOf $op), $source,
            (Lattice 0, (DimsOf $op), (Picked (LaneStrides (DimsOf $source)), $order)))]>;

// Its matrices are column-major.
def LowerFlatTranspose
    : Rule<(vector_flat_transpose:$op $matrix, (vector_rows $rows), (vector_columns $columns)), [
  (LaneCount (TypeOf $op)),
  (Permuted (TypeOf $op), $matrix, (Lattice 0, (List $rows, $columns), (List 1, $rows)))]>;

def LowerShuffle : Rule<(vector_shuffle:$op $a, $b, (vector_shuffle_mask $mask)), [
  (Div:$row (LaneCount (TypeOf $op)), (Length $mask)),
  (Mixed (TypeOf $op), $a, $b, (FlatMap (Each:$i $mask),
    (Cond (Eq $i, -1), (Repeat -1, $row), (LaneRun (Mul $i, $row), $row))))]>;

def LowerInterleave : Rule<(vector_interleave:$op (Typed:$a $type), $b), [
  (LaneCount:$count $type),
  (Mixed (TypeOf $op), $a, $b, (Lattice 0, (List $count, 2), (List 1, $count)))]>;

def LowerDeinterleave : Rule<(vector_deinterleave:$op $source), [
  (TypeOf:$type (At (ResultsOf $op), 0)), (LaneCount:$count $type),
  (Map (Each:$first (List 0, 1)),
       (Permuted $type, $source, (Lattice $first, (List $count), [2])))]>;

def LowerExtractSlice : Rule<
    (vector_extract_strided_slice:$op $source, (vector_offsets $offsets), (vector_sizes ?),
                                      (vector_strides ?)), [
  (LaneCount (TypeOf $source)),
  (Permuted (TypeOf $op), $source, (SliceLanes $offsets, (DimsOf $op), (DimsOf $source)))]>;

def LowerInsertSlice : Rule<
    (vector_insert_strided_slice $part, $whole, (vector_offsets $offsets), (vector_strides ?)), [
  (LaneCount (TypeOf $whole)),
  (Concat:$sizes (Repeat 1, (Sub (VectorRank $whole), (VectorRank $part))), (DimsOf $part)),
  (Overwritten $whole, $part, (SliceLanes $offsets, $sizes, (DimsOf $whole)))]>;

}

#endif
