// A vector of integers that are pairs of words, as a pack of its lanes.
#ifndef SPIRULE_RULES_PAIRS_VECTORS
#define SPIRULE_RULES_PAIRS_VECTORS
include "rules/math/Floats.td"
include "rules/pairs/Types.td"
include "rules/vector/BitCast.td"
include "rules/vector/Splitting.td"

let group = CompileOnly in
def ConvertVectorOfPairs : Rule<(Convert (VectorType:$type ?, IsPaired:$element)), [
  (PackType (Repeat $element, (LaneCount $type)))],
  [ConvertVector, ConvertSplitVector, RefuseUnsplitVector]>;

def PairsAreNeverLegal : Rule<(LegalShape (VectorType ?, IsPaired)), [(Use false)],
                              [NoLanesAreLegal, FewLanesAreLegal]>;

//===- Lanes ----------------------------------------------------------------------------------===//

def LanesOfPairs : Rule<(Lanes (Typed:$vector IsPaired:$type)), [
  (Map (Each:$lane (Parts $vector)), (Lift (ScalarOf $type), $lane))]>;

def PairsFromLanes : Rule<(FromLanes IsPaired:$type, $lanes), [
  (FromPieces $type, (Take $lanes, (LaneCount $type)))]>;

def MixedPairs : Rule<(Mixed IsPaired:$type, $a, $b, $lanes), [
  (Concat:$all (Lanes $a), (Lanes $b)),
  (FromLanes $type, (Map (Each:$lane $lanes), (At $all, (Max $lane, 0))))],
  [MixedByPiece, MixedByShuffle]>;

def OverwrittenPair : Rule<(Overwritten (Typed:$whole IsPaired:$type), $part, (List $lane)), [
  (FromLanes $type, (Replace (Lanes $whole), $lane, (Lane $part, 0)))],
  [OverwrittenLanes, OverwrittenLane]>;

//===- Ops ------------------------------------------------------------------------------------===//

def AsSourceBits : Builder<[Type, Value], Value, (ins $type, $x), [
  (Cond (Eq (TypeOf $x), $type), $x, (As $type, (arith_bitcast $x)))]>;
// A source integer, cut or extended with zeros.
def ResizedSource : Builder<[Value, Type], Value, (ins $x, $type), [
  (Lift $type, (CastUnsigned $x, $type))]>;

let group = SplitVectors in {

def ConstantPairs
    : Rule<(arith_constant (value (DenseAttr:$dense (VectorType:$type ?, IsPaired), ?))), [
  (LaneCount $type), (ElementsOf:$numbers $dense),
  (FromLanes $type, (Map (Each:$n $numbers), (ArithInt (ScalarOf $type), $n)))],
  [SplitConstant]>;

def PairsLaneByLane : Rule<(Elementwise:$op $operands), [
  (TypesOf:$results (ResultsOf $op)), (If (IsFixedVector (At $results, 0))),
  (If (Any (Each:$type (Concat $results, (TypesOf $operands))), (IsPaired $type))),
  (LaneCount:$count (At $results, 0)),
  (FlatMap:$lanes (Each:$x $operands),
                  (Cond (IsVector (TypeOf $x)), (Lanes $x), (Repeat $x, $count))),
  (Map:$ops (Each:$k (Range $count)),
    (Rebuild $op, (Map (Each:$type $results), (ScalarOf $type)),
             (Map (Each:$i (Range (Length $operands))), (At $lanes, (Add (Mul $i, $count), $k))))),
  (Map (Each:$type $results), (Each:$i (Range (Length $results))),
       (FromLanes $type, (Map (Each:$one $ops), (At (ResultsOf $one), $i))))],
  [SplitElementwise, MathInSingle]>;

// Lanes that neither fit a word nor fill two are put together as source i64.
def BitCastOddPairs : Rule<(vector_bitcast:$op (Typed:$source $sourceType)), [
  (TypeOf:$type $op), (BitWidth:$from $sourceType), (BitWidth:$to $type),
  (If (Ne $from, $to), (Any (Each:$one (List $sourceType, $type)),
                            (And (IsPaired $one), (Less (BitWidth $one), 64)))),
  (Range:$lanes (LaneCount $type)),
  (Map:$fields (Each:$lane (Lanes $source)),
               (ResizedSource (AsSourceBits (IntType $from), $lane), I64)),
  (FromLanes $type, (Map (Each:$j $lanes),
    (Mul:$start $j, $to), (Div:$first $start, $from), (Div:$last (Add $start, (Sub $to, 1)), $from),
    (Fold:$bits (From:$low (arith_shrui (At $fields, $first), (Rem $start, $from))),
                (Each:$i (LaneRun (Add $first, 1), (Sub $last, $first))),
                (arith_ori $low, (arith_shli (At $fields, $i), (Sub (Mul $i, $from), $start)))),
    (AsSourceBits (ScalarOf $type), (ResizedSource $bits, (IntType $to)))))],
  castsByParts # [BitCastWhole, BitCastEachLane]>;

}

#endif
