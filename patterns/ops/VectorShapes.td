// The shapes that vector ops take and give. Their signatures and their rules both ask these.
#ifndef SPIRULE_OPS_VECTORSHAPES
#define SPIRULE_OPS_VECTORSHAPES
include "ops/Shaped.td"

defm IsFixedVector : TypeClass<(VectorType ?, ?), "a vector of fixed size">;
defm IsRankedVector : TypeClass<(Or (VectorType (List ?, (Rest ?)), ?),
                                    (ScalableVectorType ?, ?, ?)), "a vector with a dimension">;
defm IsMask : TypeClass<(Or (VectorType ?, I1), (ScalableVectorType ?, ?, I1)), "a vector of i1">;
defm IsVectorStorage : TypeClass<(Or (MemRefType ?, ?, ?, ?), (TensorType ?, ?, ?)),
                                 "a ranked memref or tensor">;

// The sizes of a vector. Any other type has none.
def VectorShape : Fn<[Type], Ints>;
def ShapeOfScalar : Rule<(VectorShape ?), [(List)]>;
def ShapeOfFixed : Rule<(VectorShape (VectorType $shape, ?)), [(Use $shape)]>;
def ShapeOfScalable : Rule<(VectorShape (ScalableVectorType $shape, ?, ?)), [(Use $shape)]>;

// The sizes of a value's vector type, and how many there are.
def DimsOf : Fn<[Value], Ints, (ins $v), [(VectorShape (TypeOf $v))]>;
def VectorRank : Fn<[Value], Int, (ins $v), [(Length (DimsOf $v))]>;

// For each dimension of a value, 1 if it is scalable.
def ScalableDims : Fn<[Value], Ints, (ins $v), [
  (OrElse (Do (Is (TypeOf $v), (ScalableVectorType ?, $flags, ?)), (Use $flags)),
          (Repeat 0, (VectorRank $v)))]>;

// The element of a vector; any other type is its own.
def ElementOfVector : Fn<[Type], Type, (ins $type), [
  (Cond (IsVector $type), (ScalarOf $type), $type)]>;

// Whether two values are, or are vectors of, the same scalar type.
def SameScalar : Fn<[Value, Value], Bool, (ins $a, $b), [
  (Eq (ElementOfVector (TypeOf $a)), (ElementOfVector (TypeOf $b)))]>;

// The vector with its last size changed.
def WithRow : Fn<[Type, Int], Type>;
def WithFixedRow : Rule<(WithRow (VectorType $shape, $element), $n), [
  (VectorType (Replace $shape, (Sub (Length $shape), 1), $n), $element)]>;
def WithScalableRow : Rule<(WithRow (ScalableVectorType $shape, $scalable, $element), $n), [
  (ScalableVectorType (Replace $shape, (Sub (Length $shape), 1), $n), $scalable, $element)]>;

// The sizes of a vector, where one of rank 0 counts as a vector of one.
def RankedShape : Fn<[Type], Ints, (ins $type), [
  (VectorShape:$shape $type), (Cond (Eq (Length $shape), 0), (List 1), $shape)]>;

// (Picked numbers, positions) gives the numbers at those positions.
def Picked : Fn<[Ints, Ints], Ints, (ins $numbers, $positions), [
  (Map (Each:$position $positions), (At $numbers, $position))]>;

// (OtherDims rank, dims) gives the dimensions below the rank that are not among those.
def OtherDims : Fn<[Int, Ints], Ints, (ins $rank, $dims), [
  (Filter (Each:$dim (Range $rank)), (Not (Contains $dims, $dim)))]>;

// (DistinctDims dims, rank) tells whether each is below the rank, and none is repeated.
def DistinctDims : Fn<[Ints, Int], Bool, (ins $dims, $rank), [
  (Eq (Add (Length $dims), (Length (OtherDims $rank, $dims))), $rank)]>;

// (ReducedShape shape, dims) leaves out those dimensions.
def ReducedShape : Fn<[Ints, Ints], Ints, (ins $shape, $dims), [
  (Picked $shape, (OtherDims (Length $shape), $dims))]>;

// (Broadcasts from, to) tells whether the first shape stretches to the second.
def Broadcasts : Fn<[Ints, Ints], Bool, (ins $from, $to), [
  (All (Each:$m $from), (Each:$n (Drop $to, (Sub (Length $to), (Length $from)))),
       (Or (Eq $m, $n), (Eq $m, 1)))]>;

// (SliceFits offsets, sizes, shape), where the three are equally long.
def SliceFits : Fn<[Ints, Ints, Ints], Bool, (ins $offsets, $sizes, $shape), [
  (All (Each:$offset $offsets), (Each:$size $sizes), (Each:$n $shape),
       (And (AtMost 0, $offset), (Less 0, $size), (AtMost $size, $n),
            (AtMost $offset, (Sub $n, $size))))]>;

// (PartAt position, whole, part) tells whether the part is what lies at that position. -1 is
// poison.
def PartAt : Fn<[Ints, Value, Value], Bool, (ins $position, $whole, $part), [
  (Drop:$inner (DimsOf $whole), (Length $position)),
  (And (SameScalar $whole, $part),
       (Or (Eq (DimsOf $part), $inner), (And (Eq (Length $inner), 0), (Eq (DimsOf $part), [1]))),
       (All (Each:$i $position), (Each:$n (Take (DimsOf $whole), (Length $position))),
            (Or (Eq $i, Dynamic), (And (AtMost -1, $i), (Less $i, $n)))))]>;

// (ShuffledType type, mask)
def ShuffledType : Fn<[Type, Ints], Type, (ins $type, $mask), [
  (VectorType (Replace (RankedShape $type), 0, (Length $mask)), (ScalarOf $type))]>;

// The bits in the last dimension of a vector. As in MLIR, an `index` counts as 64.
def RowBits : Fn<[Type], Int, (ins $type), [
  (Product (List (Last (RankedShape $type)), (OrElse (BitWidth $type), 64)))]>;

// For each result of a map the dimension that it is, or -1 for the constant 0. Fails on any other.
def MappedDims : Fn<[Attribute], Ints>;
def MappedDim : Fn<[AffineExpr], Int>;
def MappedToDim : Rule<(MappedDim (AffineDim $dim)), [(Use $dim)]>;
def MappedToZero : Rule<(MappedDim (AffineConstant 0)), [(Use -1)]>;
def MappedDimsOfMap : Rule<(MappedDims (AffineMapAttr ?, 0, $results)), [
  (Map (Each:$result $results), (MappedDim $result))]>;

// (TransferMaskShape map, vector): the sizes that the map takes from memory, in memory's order.
def TransferMaskShape : Fn<[Attribute, Type], Ints,
    (ins (AffineMapAttr:$map $rank, ?, ?), $vector), [
  (MappedDims:$dims $map),
  (Filter:$used (Each:$dim (Range $rank)), (Contains $dims, $dim)),
  (Map:$sizes (Each:$dim $used), (At (VectorShape $vector), (IndexOf $dims, $dim))),
  (Cond (Eq (Length $sizes), 0), (List 1), $sizes)]>;

// (TransferFits storage, vector, map, inBounds, masks) checks what reads and writes have in common.
def TransferFits : Fn<[Type, Type, Attribute, Attribute, Values], Bool,
    (ins $storage, $vector, (AffineMapAttr:$map $rank, ?, ?), (ArrayAttr $inBounds), $masks), [
  (MappedDims:$dims $map), (ElementType:$element $storage),
  (And (Eq $rank, (RankOfType $storage)),
       (OrElse (Eq (Rem (RowBits $vector), (RowBits $element)), 0), true),
       (DistinctDims (Filter (Each:$dim $dims), (AtMost 0, $dim)), $rank),
       (Eq (Add (Length $dims), (Length (VectorShape $element))), (Length (VectorShape $vector))),
       (Eq (Length $inBounds), (Length $dims)),
       (All (Each:$flag $inBounds), (Matches $flag, (IntAttr I1, ?))),
       (All (Each:$mask $masks),
            (And (Not (IsVector $element)),
                 (Eq (DimsOf $mask), (TransferMaskShape $map, $vector)))))]>;

// (IterationShape maps, lhs, rhs, rank) gives the sizes of a contraction's loops.
def IterationShape : Fn<[Attribute, Value, Value, Int], Ints,
    (ins (ArrayAttr (List $left, $right, ?)), $lhs, $rhs, $rank), [
  (Concat:$dims (MappedDims $left), (MappedDims $right)),
  (Concat:$sizes (DimsOf $lhs), (DimsOf $rhs)),
  (Map (Each:$dim (Range $rank)), (At $sizes, (IndexOf $dims, $dim)))]>;

// (ContractionFits maps, iterators, operands) tells whether each operand has the shape of its map.
def ContractionFits : Fn<[Attribute, Attribute, Values], Bool,
    (ins (ArrayAttr:$all $maps), (ArrayAttr $iterators), $operands), [
  (Length:$rank $iterators),
  (IterationShape:$loops $all, (At $operands, 0), (At $operands, 1), $rank),
  (All (Each:$map $maps), (Each:$operand $operands),
       (And (Matches $map, (AffineMapAttr $rank, ?, ?)), (DistinctDims (MappedDims $map), $rank),
            (Eq (Picked $loops, (MappedDims $map)), (DimsOf $operand))))]>;

#endif
