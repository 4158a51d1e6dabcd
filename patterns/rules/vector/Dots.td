// Sums of products of bytes, by the target's dot products of packed words.
#ifndef SPIRULE_RULES_VECTOR_DOTS
#define SPIRULE_RULES_VECTOR_DOTS
include "rules/vector/Products.td"
include "rules/vector/Words.td"

def HasByteDots : Fn<[], Bool, (ins), [
  (And (Offers Capability_DotProduct), (Offers Capability_DotProductInput4x8BitPacked))]>, Cached;

// The bytes that a factor is, or extends. A contraction takes bytes as signed.
def BytesOfFactor : Fn<[Value], Value, (ins $factor), [
  (Cond:$bytes (Matches $factor, (Or arith_extsi, arith_extui)), (At (OperandsOf $factor), 0),
               $factor),
  (Is (ScalarOf (TypeOf $bytes)), I8), (Use $bytes)]>;

// (DotOfWords left, right, a, b) takes each word as the factor that it comes from does.
def DotOfWords : Builder<[Value, Value, Value, Value], Value, (ins $left, $right, $a, $b), [
  (Matches:$leftIsUnsigned $left, arith_extui), (Matches:$rightIsUnsigned $right, arith_extui),
  (Use:$packed PackedVectorFormat_PackedVectorFormat4x8Bit),
  (Cond (Ne $leftIsUnsigned, $rightIsUnsigned),
        (As I32, (spirv_SUDot (Cond $leftIsUnsigned, $b, $a), (Cond $leftIsUnsigned, $a, $b),
                              (spirv_format $packed))),
  (Cond $leftIsUnsigned, (As I32, (spirv_UDot $a, $b, (spirv_format $packed))),
                         (As I32, (spirv_SDot $a, $b, (spirv_format $packed)))))]>;

// (WordsAlong bytes, firsts, steps) gives, for each first lane in turn, the words of the lanes that
// lie those steps past it. A lane that comes again is packed once.
def WordsAlong : Builder<[Value, Ints, Ints], Values, (ins $bytes, $firsts, $steps), [
  (Filter:$distinct (Each:$first $firsts), (Each:$i (Range (Length $firsts))),
                    (Eq (IndexOf $firsts, $first), $i)),
  (FlatMap:$words (Each:$first $distinct),
                  (ToWords (Slice (VectorType (List (Length $steps)), I8), $bytes, $steps, $first),
                           8)),
  (WordCount:$count (Length $steps), 8),
  (FlatMap (Each:$first $firsts),
           (Take (Drop $words, (Mul (IndexOf $distinct, $first), $count)), $count))]>;

// (ByteDots starts, left, leftFirsts, leftSteps, right, rightFirsts, rightSteps) adds one sum of
// products to each i32 of `starts`.
def ByteDots : Builder<[Values, Value, Ints, Ints, Value, Ints, Ints], Values,
    (ins $starts, $left, $leftFirsts, $leftSteps, $right, $rightFirsts, $rightSteps), [
  (If (AtMost 3, (Length $leftSteps))),
  (BytesOfFactor:$leftBytes $left), (BytesOfFactor:$rightBytes $right),
  (WordCount:$count (Length $leftSteps), 8),
  (WordsAlong:$a $leftBytes, $leftFirsts, $leftSteps),
  (WordsAlong:$b $rightBytes, $rightFirsts, $rightSteps),
  (Map (Each:$start $starts), (Each:$k (Range (Length $starts))),
    (Fold (From:$sum $start), (Each:$i (LaneRun (Mul $k, $count), $count)),
          (arith_addi $sum, (DotOfWords $left, $right, (At $a, $i), (At $b, $i)))))]>;

let group = CompileOnly in {

def SumProductsOfBytes
    : Rule<(Reduction CombiningKind_add, (arith_muli (Typed:$a $type), $b), $acc, ?), [
  (If (HasByteDots)), (Is (ScalarOf $type), I32), (Range:$all (LaneCount $type)),
  (Cond:$start (Matches $acc, (List)), (List (ArithInt I32, 0)), $acc),
  (At (ByteDots $start, $a, (List 0), $all, $b, (List 0), $all), 0)],
  [ReduceInAnyOrder, SumByDot]>;

def SumSlicesOfByteProducts : Rule<
    (ReducedSlices (vector_multi_reduction (arith_muli:$products $a, $b), (Typed:$acc $type),
                                           (vector_kind CombiningKind_add), (reduction_dims $dims)),
                   (List)), [
  (If (HasByteDots)), (Is (ScalarOf $type), I32), (LaneCount (TypeOf $products)),
  (LanesAcross:$firsts (DimsOf $products), $dims), (StepsAlong:$steps (DimsOf $products), $dims),
  (FromLanes $type, (ByteDots (Lanes $acc), $a, $firsts, $steps, $b, $firsts, $steps))]>;

def ContractBytes : Rule<
    (Contracted (vector_contract $a, $b, (Typed:$acc $type),
                                 (vector_default_kind CombiningKind_add),
                                 (indexing_maps (ArrayAttr:$maps (List $left, $right, $result))),
                                 (iterator_types (ArrayAttr $iterators))), (List)), [
  (If (HasByteDots)), (Is (ScalarOf $type), I32), (LaneCount $type),
  (IterationShape:$loops $maps, $a, $b, (Length $iterators)),
  (If (AtMost (Product $loops), MostProducts)),
  (MappedDims:$kept $result), (OtherDims:$summed (Length $loops), $kept),
  (FromLanes $type, (ByteDots (Lanes $acc),
    $a, (LoopLanes $left, $a, $loops, $kept), (LoopLanes $left, $a, $loops, $summed),
    $b, (LoopLanes $right, $b, $loops, $kept), (LoopLanes $right, $b, $loops, $summed)))],
  [ContractedToOneLane]>;

}

#endif
