// Reductions, scans and products. Each combines whole slices, in the order of their positions.
#ifndef SPIRULE_RULES_VECTOR_REDUCTIONS
#define SPIRULE_RULES_VECTOR_REDUCTIONS
include "ops/Math.td"
include "rules/arith/Floats.td"
include "rules/vector/Lanes.td"

//===- Combining ------------------------------------------------------------------------------===//

// (Combined kind, a, b, flags)
def Combined : Builder<[CombiningKind, Value, Value, FastMathFlags], Value>;

foreach name = ["minui", "minsi", "maxui", "maxsi"] in
  def Combine_ # name : Rule<(Combined !cast<Enumerant>("CombiningKind_" # name), $a, $b, ?),
                             [(!cast<Op>("arith_" # name) $a, $b)]>;
foreach name = ["and", "or", "xor"] in
  def Combine_ # name : Rule<(Combined !cast<Enumerant>("CombiningKind_" # name), $a, $b, ?),
                             [(!cast<Op>("arith_" # name # "i") $a, $b)]>;
foreach name = ["minnumf", "maxnumf", "minimumf", "maximumf"] in
  def Combine_ # name : Rule<(Combined !cast<Enumerant>("CombiningKind_" # name), $a, $b, $flags),
                             [(!cast<Op>("arith_" # name) $a, $b, (fastmath $flags))]>;
foreach name = ["add", "mul"] in
  def Combine_ # name : Rule<(Combined !cast<Enumerant>("CombiningKind_" # name), $a, $b, $flags), [
    (Cond (FloatLike (TypeOf $a)), (!cast<Op>("arith_" # name # "f") $a, $b, (fastmath $flags)),
          (!cast<Op>("arith_" # name # "i") $a, $b))]>;

// The constant that leaves any other value as it is when the two are combined.
def Neutral : Builder<[CombiningKind, Type], Value>;
def NeutralOfSum : Rule<(Neutral CombiningKind_add, $type), [
  (Cond (FloatLike $type), (ArithFloat $type, (Real "-0.0")), (ArithInt $type, 0))]>;
def NeutralOfProduct : Rule<(Neutral CombiningKind_mul, $type), [
  (Cond (FloatLike $type), (ArithFloat $type, 1), (ArithInt $type, 1))]>;
def NeutralNoBits : Rule<(Neutral (Or CombiningKind_or, CombiningKind_xor, CombiningKind_maxui),
                                  $type),
                         [(ArithInt $type, 0)]>;
def NeutralAllBits : Rule<(Neutral (Or CombiningKind_and, CombiningKind_minui), $type),
                          [(ArithInt $type, -1)]>;
def NeutralOfMinS : Rule<(Neutral CombiningKind_minsi, $type), [
  (ArithInt $type, (LowMask (Sub (ElementBits $type), 1)))]>;
def NeutralOfMaxS : Rule<(Neutral CombiningKind_maxsi, $type), [
  (ArithInt $type, (Shl -1, (Sub (ElementBits $type), 1)))]>;
def NeutralOfNumbers : Rule<(Neutral (Or CombiningKind_minnumf, CombiningKind_maxnumf), $type),
                            [(ArithFloat $type, (Real "nan"))]>;
def NeutralOfMinimum
    : Rule<(Neutral CombiningKind_minimumf, $type), [(ArithFloat $type, (Real "inf"))]>;
def NeutralOfMaximum
    : Rule<(Neutral CombiningKind_maximumf, $type), [(ArithFloat $type, (Real "-inf"))]>;

// (Accumulated kind, a, b, acc) combines the accumulator with the product of the two.
def Accumulated : Builder<[CombiningKind, Value, Value, Value], Value>;
def AccumulatedProduct : Rule<(Accumulated $kind, $a, $b, $acc), [
  (Combined $kind, $acc, (Combined CombiningKind_mul, $a, $b, FastMathFlags_none),
            FastMathFlags_none)]>;
def AccumulatedByFma : Rule<(Accumulated CombiningKind_add, (Typed:$a FloatLike), $b, $acc), [
  (math_fma $a, $b, $acc)]>;

//===- Reductions -----------------------------------------------------------------------------===//

// The two converted vectors whose dot product is the sum of a source vector's lanes.
def DotOperands : Builder<[Value], Values>;
def DotWithOnes
    : Rule<(DotOperands (Typed:$vector $type)), [(List $vector, (ArithFloat $type, 1))]>;
def DotOfProduct : Rule<(DotOperands (arith_mulf $a, $b, (fastmath $flags))), [
  (Unless (ForbidsContraction $flags)), (List $a, $b)]>;

// (StepsAlong shape, dims) gives how far each slice of a reduction over those dimensions lies from
// the first.
def StepsAlong : Fn<[Ints, Ints], Ints, (ins $shape, $dims), [
  (Lattice 0, (Picked $shape, $dims), (Picked (LaneStrides $shape), $dims))]>;

// (LanesAcross shape, dims) gives the lanes of that first slice.
def LanesAcross : Fn<[Ints, Ints], Ints, (ins $shape, $dims), [
  (StepsAlong $shape, (OtherDims (Length $shape), $dims))]>;

// (Slice type, vector, lanes, step) is a vector of the lanes that lie a step past those.
def Slice : Builder<[Type, Value, Ints, Int], Value, (ins $type, $vector, $lanes, $step), [
  (Permuted $type, $vector, (Map (Each:$lane $lanes), (Add $lane, $step)))]>;

let group = VectorToSPIRV in {

def LowerVectorFma : Rule<(vector_fma $a, $b, $c), [(math_fma $a, $b, $c)]>;

def ReduceByLane : Rule<(vector_reduction $vector, $acc, (vector_kind $kind), (fastmath $flags)), [
  (And:$sumsFloats (Eq $kind, CombiningKind_add), (FloatLike (TypeOf $vector))),
  (Lanes:$lanes $vector),
  (Cond:$terms $sumsFloats, (Concat $acc, $lanes), (Concat $lanes, $acc)),
  (Fold (From:$result (At $terms, 0)), (Each:$term (Drop $terms, 1)),
        (Combined $kind, $result, $term, $flags))]>;

def ReduceByDot : Rule<
    (vector_reduction (Typed:$vector (And (VectorType ?, (FloatType:$element ?)),
                                          (Held Holding_Native))),
                      $acc, (vector_kind CombiningKind_add), (fastmath $flags)), [
  (If (Less 1, (LaneCount (TypeOf $vector)))),
  (DotOperands:$factors $vector),
  (As:$dot $element, (spirv_Dot (At $factors, 0), (At $factors, 1))),
  (Fold (From:$sum (Lift $element, $dot)), (Each:$start $acc),
        (arith_addf $start, $sum, (fastmath $flags)))], [ReduceByLane]>;

def LowerMultiReduction : Rule<
    (vector_multi_reduction $source, (Typed:$acc $type), (vector_kind $kind),
                            (reduction_dims $dims)), [
  (LaneCount (TypeOf $source)), (LanesAcross:$lanes (DimsOf $source), $dims),
  (Fold (From:$result $acc), (Each:$step (StepsAlong (DimsOf $source), $dims)),
        (Combined $kind, $result, (Slice $type, $source, $lanes, $step), FastMathFlags_none))]>;

// As in MLIR, an inclusive scan ignores the initial value, and the second result is the last slice.
def LowerScan : Rule<
    (vector_scan (Typed:$source $type), (Typed:$initial $sliceType), (vector_kind $kind),
                 (reduction_dim $dim), (vector_inclusive $inclusive)), [
  (LaneCount $type), (LaneCount:$count $sliceType), (DimsOf:$shape $source),
  (LanesAcross:$lanes $shape, (List $dim)), (StepsAlong:$steps $shape, (List $dim)),
  (Replace:$strides (StridesAlong (OtherDims (Length $shape), (List $dim)),
                                  (LaneStrides (DimsOf $initial)), (Length $shape)), $dim, $count),
  (Cond:$taken $inclusive, (Drop $steps, 1), (Take $steps, (Sub (Length $steps), 1))),
  (Cond:$first $inclusive, (Slice $sliceType, $source, $lanes, 0), $initial),
  (Fold:$slices (From:$done (List $first)), (Each:$step $taken),
    (Concat $done, (List (Combined $kind, (Last $done), (Slice $sliceType, $source, $lanes, $step),
                                   FastMathFlags_none)))),
  (FlatMap:$all (Each:$slice $slices), (Lanes $slice)),
  (List (FromLanes $type, (Map (Each:$i (Lattice 0, $shape, $strides)), (At $all, $i))),
        (Last $slices))]>;

}

//===- Products -------------------------------------------------------------------------------===//

// (Promoted vector, type) extends the elements to those of the other type. Integers are signed.
def Promoted : Builder<[Value, Type], Value, (ins (Typed:$vector $from), $other), [
  (WithScalar:$to $from, (ScalarOf $other)),
  (If (Or (Eq $from, $to), (And (Eq (FloatLike $from), (FloatLike $to)),
                                (Less (BitWidth $from), (BitWidth $to))))),
  (Cond (Eq $from, $to), $vector,
        (Cond (FloatLike $to), (As $to, (arith_extf $vector)), (As $to, (arith_extsi $vector))))]>;

// (LoopLanes map, operand, loops, dims) gives the lanes of an operand that are met as those of the
// loops run.
def LoopLanes : Fn<[Attribute, Value, Ints, Ints], Ints, (ins $map, $operand, $loops, $dims), [
  (StridesAlong:$strides (MappedDims $map), (LaneStrides (DimsOf $operand)), (Length $loops)),
  (Lattice 0, (Picked $loops, $dims), (Picked $strides, $dims))]>;

// As many as a product of two of the largest square matrices has.
defvar MostProducts = !mul(MostLanes, 64);

// (Contracted contraction, masks), where a mask has the shape of the loops.
def Contracted : Builder<[Value, Values], Value,
    (ins (vector_contract $lhs, $rhs, (Typed:$acc $type), (vector_default_kind $kind),
                          (indexing_maps (ArrayAttr:$maps (List $left, $right, $result))),
                          (iterator_types (ArrayAttr $iterators))), $masks), [
  (LaneCount $type), (IterationShape:$loops $maps, $lhs, $rhs, (Length $iterators)),
  (If (All (Each:$mask $masks), (Eq (DimsOf $mask), $loops))),
  (MappedDims:$kept $result), (OtherDims:$summed (Length $loops), $kept),
  (LaneCount (VectorType (Picked $loops, $summed), I1)),
  (If (AtMost (Product $loops), MostProducts)),
  (LoopLanes:$leftLanes $left, $lhs, $loops, $kept),
  (LoopLanes:$rightLanes $right, $rhs, $loops, $kept),
  (Promoted:$a $lhs, $type), (Promoted:$b $rhs, $type),
  (Fold (From:$sum $acc), (Each:$leftStep (LoopLanes $left, $lhs, $loops, $summed)),
        (Each:$rightStep (LoopLanes $right, $rhs, $loops, $summed)),
        (Each:$maskStep (StepsAlong $loops, $summed)),
    (Accumulated:$next $kind, (Slice $type, $a, $leftLanes, $leftStep),
                       (Slice $type, $b, $rightLanes, $rightStep), $sum),
    (Fold (From:$chosen $next), (Each:$mask $masks),
      (arith_select (Slice (WithScalar $type, I1), $mask, (StepsAlong $loops, $kept), $maskStep),
                    $chosen, $sum)))]>;

// An outer product, whatever mask is around it.
def OuterProductOf : Builder<[Value], Value,
    (ins (vector_outerproduct:$op $lhs, $rhs, $acc, (vector_default_kind $kind))), [
  (TypeOf:$type $op), (LaneCount $type),
  (List:$sizes (LaneCount (TypeOf $lhs)), (LaneCount (TypeOf $rhs))),
  (Permuted:$a $type, $lhs, (Lattice 0, $sizes, [1, 0])),
  (Permuted:$b $type, $rhs, (Lattice 0, $sizes, [0, 1])),
  (Cond (Eq (Length $acc), 0), (Combined CombiningKind_mul, $a, $b, FastMathFlags_none),
        (Accumulated $kind, $a, $b, (At $acc, 0)))]>;

let group = VectorToSPIRV in {

def LowerContract : Rule<(vector_contract:$op ?, ?, ?, OtherAttrs), [(Contracted $op, (List))]>;

def LowerOuterProduct : Rule<(vector_outerproduct:$op ?, ?, ?, OtherAttrs), [(OuterProductOf $op)]>;

// Its matrices are column-major.
def LowerMatrixMultiply : Rule<
    (vector_matrix_multiply:$op $lhs, $rhs, (vector_lhs_rows $rows), (vector_lhs_columns $depth),
                                (vector_rhs_columns $columns)), [
  (TypeOf:$type $op), (LaneCount $type), (LaneCount (TypeOf $lhs)),
  (Lattice:$left 0, (List $columns, $rows), [0, 1]),
  (Lattice:$right 0, (List $columns, $rows), (List $depth, 0)),
  (Fold (From:$sum (Neutral CombiningKind_add, $type)), (Each:$k (Range $depth)),
        (Accumulated CombiningKind_add, (Slice $type, $lhs, $left, (Mul $k, $rows)),
                     (Slice $type, $rhs, $right, $k), $sum))]>;

}

#endif
