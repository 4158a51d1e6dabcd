// The lanes of any vector, whole or split: taking them out, putting them in, and moving them.
//
// Lanes are numbered in row-major order, and a scalar counts as a vector of one lane. Unless it
// says otherwise, each builder takes and gives source values.
#ifndef SPIRULE_RULES_VECTOR_LANES
#define SPIRULE_RULES_VECTOR_LANES
include "ops/SPIRV.td"
include "ops/Vector.td"
include "rules/Interface.td"

// The lanes in each piece of a split vector but the last.
defvar PieceLanes = 4;
// Every lane is a register, and some rules take time in the square of their number.
defvar MostLanes = 4096;

defvar noScalableVectors = (Refuse "SPIR-V has no scalable vectors");

//===- Counting -------------------------------------------------------------------------------===//

// The number of lanes. It fails on a vector that is too large to split, or scalable.
def LaneCount : Fn<[Type], Int>, Cached;
def LaneCountOfScalar
    : Rule<(LaneCount (Not (Or (VectorType ?, ?), (ScalableVectorType ?, ?, ?)))), [(Use 1)]>;
def LaneCountOfScalable : Rule<(LaneCount (ScalableVectorType ?, ?, ?)), [noScalableVectors]>;
def LaneCountOfVector : Rule<(LaneCount (VectorType $shape, ?)), [
  (OrElse:$count (Product $shape), -1),
  (Cond (And (Less 0, $count), (AtMost $count, MostLanes)), $count,
        (Refuse "a vector has at most 4096 elements"))]>;

// Whether a type is a vector that becomes a pack of pieces.
def IsSplit : Fn<[Type], Bool, (ins $type), [
  (And (IsFixedVector $type), (Not (LegalShape $type)))]>, Cached;

// The source types of a vector's `Parts`. It fails on a type that does not convert.
def PieceTypes : Fn<[Type], Types>;
def PieceTypesOfWhole : Rule<(PieceTypes $type), [
  (Unless (IsSplit $type)), (Convert $type), (List $type)]>;
def PieceTypesOfSplit : Rule<(PieceTypes $type), [
  (If (IsSplit $type)), (Is (Convert $type), (PackType $pieces)), (Use $pieces)]>;

// The lanes in the first of a vector's `Parts`.
def PieceLength : Fn<[Type], Int, (ins $type), [(LaneCount (At (PieceTypes $type), 0))]>, Cached;

// How many lanes lie between neighbours in each dimension of a shape.
def LaneStrides : Fn<[Ints], Ints, (ins $shape), [
  (Map (Each:$dim (Range (Length $shape))), (Product (Drop $shape, (Add $dim, 1))))]>;

// (Lattice first, sizes, strides) lists, in row-major order over the sizes, the numbers that lie so
// many strides from the first. Slices, transposes and broadcasts are all lattices of lanes.
def Lattice : Fn<[Int, Ints, Ints], Ints, (ins $first, $sizes, $strides), [
  (Fold (From:$points (List $first)), (Each:$size $sizes), (Each:$stride $strides),
        (FlatMap (Each:$point $points),
                 (Map (Each:$k (Range $size)), (Add $point, (Mul $k, $stride)))))]>;

// (LaneRun first, count)
def LaneRun : Fn<[Int, Int], Ints, (ins $first, $count), [
  (Map (Each:$k (Range $count)), (Add $first, $k))]>;

// (LaneAt position, shape) is the first lane at a position, which may leave out inner dimensions.
def LaneAt : Fn<[Ints, Ints], Int, (ins $position, $shape), [
  (Fold (From:$lane 0), (Each:$i $position),
        (Each:$stride (Take (LaneStrides $shape), (Length $position))),
        (Add $lane, (Mul $i, $stride)))]>;

// (StridesAlong dims, strides, rank) gives, for each dimension below the rank, the stride that goes
// with it in `dims`, or 0.
def StridesAlong : Fn<[Ints, Ints, Int], Ints, (ins $dims, $strides, $rank), [
  (Map (Each:$dim (Range $rank)), (OrElse (At $strides, (IndexOf $dims, $dim)), 0))]>;

//===- Converted pieces -----------------------------------------------------------------------===//

defvar RealVector = (Typed (VectorType ?, ?));

// One lane of a converted vector or scalar.
def Component : Builder<[Value, Int], Value>;
def ComponentOfScalar
    : Rule<(Component (Typed:$scalar (Not (VectorType ?, ?))), ?), [(Use $scalar)]>;
def ComponentByExtracting : Rule<(Component (Typed:$vector (VectorType ?, $element)), $i), [
  (As $element, (spirv_CompositeExtract $vector, (spirv_indices (List $i))))]>;

// A converted vector or scalar from its converted lanes.
def Constructed : Builder<[Values], Value>;
def ConstructedScalar : Rule<(Constructed (List $scalar)), [(Use $scalar)]>;
def ConstructedVector : Rule<(Constructed (List:$lanes (Typed $element), ?, (Rest ?))), [
  (As (VectorType (List (Length $lanes)), $element), (spirv_CompositeConstruct $lanes))]>;

// (Shuffled vectors, components) takes one component of each converted vector, in one instruction
// or none. It fails if there are more than two different vectors.
def Shuffled : Builder<[Values, Ints], Value,
    (ins (List:$vectors (Typed:$a (VectorType (List $n), $element)), ?, (Rest ?)), $components), [
  (Fold:$b (From:$other $a), (Each:$vector $vectors), (Cond (Eq $vector, $a), $other, $vector)),
  (If (Matches $b, RealVector),
      (All (Each:$vector $vectors), (Or (Eq $vector, $a), (Eq $vector, $b)))),
  (Map:$mask (Each:$vector $vectors), (Each:$i $components),
             (Cond (Eq $vector, $a), $i, (Add $n, $i))),
  (Cond (Eq $mask, (Range $n)), $a,
        (As (VectorType (List (Length $mask)), $element),
            (spirv_VectorShuffle $a, $b, (spirv_components $mask))))]>;

// The same for any converted vectors and scalars.
def Collected : Builder<[Values, Ints], Value>;
def CollectedByLane : Rule<(Collected $sources, $components), [
  (Constructed (Map (Each:$source $sources), (Each:$i $components), (Component $source, $i)))]>;
def CollectedByShuffle
    : Rule<(Collected $sources, $components), [(Shuffled $sources, $components)],
           [CollectedByLane]>;

//===- Source vectors -------------------------------------------------------------------------===//

// A vector from values of its `PieceTypes`.
def FromPieces : Builder<[Type, Values], Value>;
def FromOnePiece : Rule<(FromPieces $type, $pieces), [(Unless (IsSplit $type)), (At $pieces, 0)]>;
def FromSplitPieces
    : Rule<(FromPieces $type, $pieces), [(If (IsSplit $type)), (Pack $type, $pieces)]>;

// (LanesOfPiece piece, k) gives the lanes of the vector that its k-th piece, of that type, holds.
def LanesOfPiece : Fn<[Type, Int], Ints, (ins $piece, $k), [
  (LaneRun (Mul $k, PieceLanes), (LaneCount $piece))]>;

// All the lanes of a vector.
def Lanes : Builder<[Value], Values, (ins (Typed:$vector $type)), [
  (FlatMap (Each:$piece (Parts $vector)), (Each:$pieceType (PieceTypes $type)),
           (Map (Each:$i (Range (LaneCount $pieceType))),
                (Lift (ScalarOf $type), (Component (Lowered $piece), $i))))]>;

// A vector of a type from all its lanes.
def FromLanes : Builder<[Type, Values], Value, (ins $type, $lanes), [
  (PieceTypes:$pieces $type),
  (FromPieces $type, (Map (Each:$piece $pieces), (Each:$k (Range (Length $pieces))),
    (Lift $piece,
          (Constructed (Map (Each:$i (LanesOfPiece $piece, $k)), (Lowered (At $lanes, $i)))))))]>;

// A vector of a type with one scalar in every lane.
def Splat : Builder<[Type, Value], Value, (ins $type, $scalar), [
  (Is (PieceTypes $type), (List:$pieces $firstType, (Rest ?))),
  (FromLanes:$first $firstType, (Repeat $scalar, (LaneCount $firstType))),
  (FromPieces $type, (Map (Each:$piece $pieces),
    (Cond (Eq $piece, $firstType), $first,
          (FromLanes $piece, (Repeat $scalar, (LaneCount $piece))))))]>;

// (Mixed type, a, b, lanes) is a vector of those lanes of `a` followed by `b`. A lane of -1 is
// poison.
def Mixed : Builder<[Type, Value, Value, Ints], Value>;
def MixedByPiece : Rule<(Mixed $type, (Typed:$a $aType), (Typed:$b $bType), $lanes), [
  (PieceTypes:$pieces $type), (LaneCount:$inA $aType),
  (PieceLength:$aLength $aType), (PieceLength:$bLength $bType),
  (Parts:$aParts $a), (Parts:$bParts $b),
  (FromPieces $type, (Map (Each:$piece $pieces), (Each:$k (Range (Length $pieces))),
    (Map:$wanted (Each:$i (LanesOfPiece $piece, $k)), (Max (At $lanes, $i), 0)),
    (Map:$sources (Each:$lane $wanted),
      (Lowered (Cond (Less $lane, $inA), (At $aParts, (Div $lane, $aLength)),
                     (At $bParts, (Div (Sub $lane, $inA), $bLength))))),
    (Map:$components (Each:$lane $wanted),
      (Cond (Less $lane, $inA), (Rem $lane, $aLength), (Rem (Sub $lane, $inA), $bLength))),
    (Lift $piece, (Collected $sources, $components))))]>;
def MixedByShuffle : Rule<(Mixed $type, $a, $b, $lanes), [
  (Is (Convert $type), (VectorType:$converted ?, ?)),
  (Unless (Eq $lanes, (Range (LaneCount (TypeOf $a))))),
  (If (Matches (Lowered $a), RealVector), (Matches (Lowered $b), RealVector)),
  (Lift $type, (As $converted, (spirv_VectorShuffle $a, $b, (spirv_components $lanes))))],
  [MixedByPiece]>;

// (Permuted type, vector, lanes) is a vector of those lanes.
def Permuted : Builder<[Type, Value, Ints], Value, (ins $type, $vector, $lanes), [
  (Mixed $type, $vector, $vector, $lanes)]>;

// One lane of a vector.
def Lane : Builder<[Value, Int], Value, (ins (Typed:$vector $type), $lane), [
  (Permuted (ScalarOf $type), $vector, (List $lane))]>;

// (Overwritten whole, part, lanes) puts the lanes of the part, in order, in those of the whole.
def Overwritten : Builder<[Value, Value, Ints], Value>;
def OverwrittenLanes : Rule<(Overwritten (Typed:$whole $type), $part, $lanes), [
  (LaneCount:$count $type),
  (Mixed $type, $whole, $part,
         (Map (Each:$lane (Range $count)),
              (OrElse (Add $count, (IndexOf $lanes, $lane)), $lane)))]>;
def OverwrittenLane : Rule<(Overwritten (Typed:$whole $type), $part, (List $lane)), [
  (PieceLength:$length $type), (Parts:$pieces $whole), (Div:$k $lane, $length),
  (Is (At $pieces, $k), (Typed:$piece $pieceType)), (Is (Lowered $piece), RealVector),
  (Rem:$component $lane, $length),
  (spirv_CompositeInsert:$new (Lane $part, 0), $piece, (spirv_indices (List $component))),
  (FromPieces $type, (Replace $pieces, $k, (Lift $pieceType, $new)))], [OverwrittenLanes]>;

// A constant vector of integers, from all its lanes.
def VectorOfInts : Builder<[Type, Ints], Value, (ins $type, $lanes), [
  (arith_constant (value (DenseOf $type, $lanes)))]>;

#endif
