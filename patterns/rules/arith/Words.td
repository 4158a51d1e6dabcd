// Unsigned numbers of several words, the lowest first. Each is a source i32 or a vector of them.
#ifndef SPIRULE_RULES_ARITH_WORDS
#define SPIRULE_RULES_ARITH_WORDS
include "rules/types/FloatFormats.td"

// (Carry sum, term) is 1 if adding the term made the sum wrap, else 0.
def Carry : Builder<[Value, Value], Value, (ins (Typed:$sum $type), $term), [
  (As $type, (arith_extui (arith_cmpi $sum, $term, cmpUlt)))]>;

// (PlusMultiple sum, digit, words) adds a multiple of a number to one with as many words, of which
// the highest may be missing. What does not fit is lost.
def PlusMultiple : Builder<[Values, Value, Values], Values, (ins $sum, $digit, $words), [
  (Length:$count $words),
  // The state is the words that are done, and then the carry.
  (Take (Fold (From:$state (List)), (Each:$word $words), (Each:$i (Range $count)),
    (Concat:$terms (Drop $state, $i), (OrElse (List (At $sum, $i)), (List))),
    (Concat (Take $state, $i),
      (Cond (Eq (Add $i, 1), $count),
        (List (Fold (From:$low (arith_muli $digit, $word)), (Each:$term $terms),
                    (arith_addi $low, $term))),
        (Fold (From:$both (ResultsOf (arith_mului_extended $digit, $word))), (Each:$term $terms),
              (arith_addi:$low (At $both, 0), $term),
              (List $low, (arith_addi (At $both, 1), (Carry $low, $term))))))), $count)]>;

// (WordProduct a, b, count) gives the lowest words of a product. `b` has at least that many.
def WordProduct : Builder<[Values, Values, Int], Values, (ins $a, $b, $count), [
  (Fold (From:$sum (List)), (Each:$digit $a), (Each:$i (Range (Length $a))),
        (Concat (Take $sum, $i),
                (PlusMultiple (Drop $sum, $i), $digit, (Take $b, (Sub $count, $i)))))]>;

// The halves of the signed product of two source integers. As unsigned, a negative factor counts
// the other once too often in the upper half.
def SignedProduct : Builder<[Value, Value], Values, (ins $a, $b), [
  (ResultsOf:$halves (arith_mului_extended $a, $b)),
  (List (At $halves, 0),
        (Fold (From:$high (At $halves, 1)), (Each:$one (List $a, $b)), (Each:$other (List $b, $a)),
              (arith_subi $high, (arith_select (arith_cmpi $one, 0, cmpSlt), $other, 0))))]>;

#endif
