// Reductions and scans. Floats combine in the order of their positions, unless flags allow another.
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

//===- Reductions -----------------------------------------------------------------------------===//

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

// (CombinedAll kind, terms, flags), from the first on.
def CombinedAll : Builder<[CombiningKind, Values, FastMathFlags], Value,
    (ins $kind, (List $first, (Rest $terms)), $flags), [
  (Fold (From:$result $first), (Each:$term $terms), (Combined $kind, $result, $term, $flags))]>;

// The lanes of a vector, as vectors of four and one shorter if some are left.
def InFours : Builder<[Value], Values, (ins (Typed:$vector $type)), [
  (LaneCount:$count $type),
  (Map (Each:$k (Range (Div (Add $count, 3), 4))), (Min:$lanes (Sub $count, (Mul $k, 4)), 4),
       (Permuted (VectorType (List $lanes), (ScalarOf $type)), $vector,
                 (LaneRun (Mul $k, 4), $lanes)))]>;

// (FoldedToFours kind, vector, flags) gives one or two short vectors that reduce as it does.
def FoldedToFours : Builder<[CombiningKind, Value, FastMathFlags], Values,
    (ins $kind, (Typed:$vector $type), $flags), [
  (InFours:$fours $vector), (Max:$whole (Div (LaneCount $type), 4), 1),
  (Concat (List (CombinedAll $kind, (Take $fours, $whole), $flags)), (Drop $fours, $whole))]>;

// The sum of the products of two short vectors of floats, in any order. OpenCL's has four lanes.
def DotOfFloats : Builder<[Value, Value, FastMathFlags], Value>;
def DotOfFewFloats : Rule<(DotOfFloats (Typed:$a $type), $b, $flags), [
  (Cond (Eq (LaneCount $type), 1), (arith_mulf (Lane $a, 0), (Lane $b, 0), withFlags),
        (As (ScalarOf $type), (spirv_Dot $a, $b)))]>;

// (Reduction kind, vector, acc, flags), with at most one accumulator.
def Reduction : Builder<[CombiningKind, Value, Values, FastMathFlags], Value,
    (ins $kind, $vector, $acc, $flags), [
  (CombinedAll $kind, (Concat $acc, (Lanes $vector)), $flags)]>;

defvar inAnyOrder = (Or (Not (FloatLike $type)), mayRegroup,
                        (Not (Matches $kind, (Or CombiningKind_add, CombiningKind_mul))));
def ReduceInAnyOrder : Rule<(Reduction $kind, (Typed:$vector $type), $acc, $flags), [
  (If inAnyOrder),
  (Cond:$lanes (AtMost (LaneCount $type), 7), (Lanes $vector),
               (FlatMap (Each:$short (FoldedToFours $kind, $vector, $flags)), (Lanes $short))),
  (CombinedAll $kind, (Concat $lanes, $acc), $flags)]>;

defvar sumsNativeFloats = [(If mayRegroup, (Less 1, (LaneCount $type))),
                           (Is (ScalarOf $type), (And (FloatType ?), (Held Holding_Native)))];
def SumByDot : Rule<(Reduction CombiningKind_add:$kind, (Typed:$vector $type), $acc, $flags),
                    sumsNativeFloats # [
  (Map:$sums (Each:$short (FoldedToFours $kind, $vector, $flags)),
             (DotOfFloats $short, (ArithFloat (TypeOf $short), 1), $flags)),
  (CombinedAll $kind, (Concat $acc, $sums), $flags)], [ReduceInAnyOrder]>;
def SumProductsByDot : Rule<
    (Reduction CombiningKind_add:$kind, (arith_mulf (Typed:$a $type), $b, (fastmath $inner)), $acc,
               $flags), sumsNativeFloats # [
  (If mayFuse, (Has $inner, FastMathFlags_contract)),
  (Map:$sums (Each:$x (InFours $a)), (Each:$y (InFours $b)), (DotOfFloats $x, $y, $flags)),
  (CombinedAll $kind, (Concat $acc, $sums), $flags)], [ReduceInAnyOrder, SumByDot]>;

// (ReducedSlices op, masks) is a `vector.multi_reduction`. A lane that is off leaves the result as
// it is, so that no NaN or infinity has to stand for it.
def ReducedSlices : Builder<[Value, Values], Value,
    (ins (vector_multi_reduction $source, (Typed:$acc $type), (vector_kind $kind),
                                 (reduction_dims $dims)), $masks), [
  (LaneCount (TypeOf $source)), (LanesAcross:$lanes (DimsOf $source), $dims),
  (Fold (From:$result $acc), (Each:$step (StepsAlong (DimsOf $source), $dims)),
    (Combined:$next $kind, $result, (Slice $type, $source, $lanes, $step), (ImpliedFlags)),
    (Fold (From:$chosen $next), (Each:$mask $masks),
          (arith_select (Slice (WithScalar $type, I1), $mask, $lanes, $step), $chosen, $result)))]>;

let group = VectorToSPIRV in {

def LowerVectorReduction
    : Rule<(vector_reduction $vector, $acc, (vector_kind $kind), (fastmath $flags)), [
  (Reduction $kind, $vector, $acc, $flags)]>;

def LowerMultiReduction
    : Rule<(vector_multi_reduction:$op ?, ?, OtherAttrs), [(ReducedSlices $op, (List))]>;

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
                                   (ImpliedFlags))))),
  (FlatMap:$all (Each:$slice $slices), (Lanes $slice)),
  (List (FromLanes $type, (Map (Each:$i (Lattice 0, $shape, $strides)), (At $all, $i))),
        (Last $slices))]>;

}

#endif
