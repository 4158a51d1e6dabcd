// Loops, switches and subgroup reductions on pairs of words.
#ifndef SPIRULE_RULES_PAIRS_CONTROL
#define SPIRULE_RULES_PAIRS_CONTROL
include "rules/gpu/Reductions.td"
include "rules/pairs/Integers.td"
include "rules/scf/Choices.td"
include "rules/scf/Rotation.td"

let group = SCFToSPIRV in {

// A step past the bound stops at the bound, since it could wrap around.
def CountInPairs : Rule<(scf_for:$op pairedA, $upper, $step, $initial, $body,
                                     (unsignedCmp $unsigned)), [
  (Concat:$types (List (TypeOf $a)), (TypesOf $initial)),
  (Cond:$order $unsigned, CmpIPredicate_ult, CmpIPredicate_slt),
  (Drop (ResultsOf (As $types, (scf_while (Concat (List $a), $initial),
    (Within (Parameters:$state $types),
            (scf_condition (arith_cmpi (At $state, 0), $upper, (cmpi_predicate $order)), $state)),
    (Within (Parameters:$state $types), (At:$counter $state, 0), (Inline:$next $body, $state),
            (scf_yield (arith_addi $counter, (arith_minui $step, (arith_subi $upper, $counter))),
                       $next)),
    (MoreAttrs (WithEntry (AttrsOf $op), "unsignedCmp", Absent))))), 1)], [RotateForByLanes]>;

// The structuriser leaves a `cf.switch` so. It goes by the position of its case.
def SwitchOnPair : Rule<(scf_index_switch:$op pairedA, $otherwise, $bodies, (scf_cases $cases)), [
  (Range:$positions (Length $cases)),
  (Fold:$position (From:$found (ArithInt IndexType, -1)), (Each:$case $cases), (Each:$k $positions),
                  (arith_select (arith_cmpi $a, $case, cmpEq), $k, $found)),
  (scf_index_switch $position, $otherwise, $bodies, (scf_cases $positions),
                    (MoreAttrs (AttrsOf $op)))]>;

}

//===- Reductions -----------------------------------------------------------------------------===//

// (ReducedWords kind, value, participants) gives the words of the result.
def ReducedWords : Builder<[AllReduceOperation, Value, Participants], Values>;

def ReducePair : Rule<(Reduced $kind, pairedA, $among), [
  (PairOf (TypeOf $a), (ReducedWords $kind, $a, $among))],
  [ReduceNative, ReduceExtremeAsIntegers, ReduceExtremeAndNaN, ReduceWidened, ReducePieces,
   ReduceLowBits, ReduceLanes, ReduceNarrowInWords]>;

def ReduceEachWord : Rule<
    (ReducedWords (Or:$kind AllReduceOperation_and, AllReduceOperation_or, AllReduceOperation_xor),
                  $a, $among), [
  (Map (Each:$word (WordsOfPair $a)), (Reduced $kind, $word, $among))]>;

// The sum of the low words' halves cannot overflow.
def SumWords : Rule<(ReducedWords AllReduceOperation_add:$kind, $a, $among),
                    Words<WordsOfPair>.ofA # [
  (Reduced:$lowest $kind, (arith_andi $aLow, 0xFFFF), $among),
  (arith_addi:$middle (Reduced $kind, (arith_shrui $aLow, 16), $among), (arith_shrui $lowest, 16)),
  (List (arith_ori (arith_shli $middle, 16), (arith_andi $lowest, 0xFFFF)),
        (arith_addi (Reduced $kind, $aHigh, $among), (arith_shrui $middle, 16)))]>;

// Only those with the winning high word offer their low one.
class ExtremeWords<Enumerant kind, Fn words, Enumerant ofLow, int loser>
    : Rule<(ReducedWords kind, $a, $among), Words<words>.ofA # [
  (Reduced:$high kind, $aHigh, $among),
  (List (Reduced ofLow, (arith_select (arith_cmpi $aHigh, $high, cmpEq), $aLow, loser), $among),
        $high)]>;
def LeastSignedWords
    : ExtremeWords<AllReduceOperation_minsi, SignedWords, AllReduceOperation_minui, -1>;
def LeastUnsignedWords
    : ExtremeWords<AllReduceOperation_minui, UnsignedWords, AllReduceOperation_minui, -1>;
def GreatestSignedWords
    : ExtremeWords<AllReduceOperation_maxsi, SignedWords, AllReduceOperation_maxui, 0>;
def GreatestUnsignedWords
    : ExtremeWords<AllReduceOperation_maxui, UnsignedWords, AllReduceOperation_maxui, 0>;

// No instruction helps with a product, so each lane that takes part hands its factor round in turn.
def MultiplyWordsInTurn : Rule<
    (ReducedWords AllReduceOperation_mul, (Typed:$a $type), (Among:$among Scope_Subgroup, ?, ?)), [
  (Use:$lane LaneId), (List:$types $type, I32),
  (Reduced:$first AllReduceOperation_minui, $lane, $among),
  (As:$loop $types, (scf_while (List (ArithInt $type, 1), $first),
    (Within (Parameters:$state $types),
            (scf_condition (arith_cmpi (At $state, 1), -1, cmpNe), $state)),
    (Within (Is (Parameters $types), (List $product, $turn)),
      (Reduced:$factor AllReduceOperation_or,
                       (arith_select (arith_cmpi $lane, $turn, cmpEq), $a, 0), $among),
      (scf_yield (arith_muli $product, $factor),
                 (Reduced AllReduceOperation_minui,
                          (arith_select (arith_cmpi $lane, $turn, cmpUgt), $lane, -1), $among))))),
  (WordsOfPair (At (ResultsOf $loop), 0))]>;

#endif
