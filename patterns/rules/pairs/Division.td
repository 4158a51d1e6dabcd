// Quotients and remainders of pairs of words.
#ifndef SPIRULE_RULES_PAIRS_DIVISION
#define SPIRULE_RULES_PAIRS_DIVISION
include "ops/SCF.td"
include "rules/pairs/Integers.td"

//===- Long division --------------------------------------------------------------------------===//
// Knuth's algorithm D, with half a word to a digit. These take words of any even width.

// (NextDigit rest, half, divisor) divides a word and half a word more by a word that is greater
// and has its top bit. It gives the digit and the new rest. The first guess is at most 2 too high.
def NextDigit : Builder<[Value, Value, Value], Values, (ins (Typed:$rest $type), $half, $divisor), [
  (Div:$bits (BitWidth $type), 2),
  (arith_shrui:$upper $divisor, $bits), (arith_andi:$lower $divisor, (LowMask $bits)),
  (arith_divui:$guess $rest, $upper),
  (arith_ori:$left (arith_shli (arith_remui $rest, $upper), $bits), $half),
  (arith_muli:$taken $guess, $lower),
  (arith_select:$excess (arith_cmpi (arith_subi $taken, $left), $divisor, cmpUgt),
                        (ArithInt $type, 2), 1),
  (arith_select:$steps (arith_cmpi $left, $taken, cmpUlt), $excess, 0),
  (List (arith_subi $guess, $steps),
        (arith_addi (arith_subi $left, $taken), (arith_muli $steps, $divisor)))]>;

// (WordQuotient low, high, divisor), by such a word.
def WordQuotient : Builder<[Value, Value, Value], Value,
    (ins (Typed:$low $type), $high, $divisor), [
  (Div:$bits (BitWidth $type), 2),
  (Is (NextDigit $high, (arith_shrui $low, $bits), $divisor), (List $first, $rest)),
  (arith_ori (arith_shli $first, $bits),
             (At (NextDigit $rest, (arith_andi $low, (LowMask $bits)), $divisor), 0))]>;

// The words of a quotient. By a divisor of two words, it is exact or 1 too low.
def RoughQuotient : Builder<[Values, Values], Values,
    (ins (List (Typed:$aLow $type), $aHigh), (List $bLow, $bHigh)), [
  (Sub:$top (BitWidth $type), 1), (arith_cmpi:$short $bHigh, 0, cmpEq),
  (arith_select:$leading $short, $bLow, $bHigh),
  (math_ctlz:$shift $leading), (arith_subi:$back $top, $shift),
  (arith_ori:$divisor (arith_shli $leading, $shift),
                      (arith_shrui (arith_shrui (arith_select $short, 0, $bLow), 1), $back)),
  // One word leaves a rest of the high word, to be shifted as it was. Two take half the dividend.
  (arith_ori:$rest (arith_shli (arith_remui $aHigh, $leading), $shift),
                   (arith_shrui (arith_shrui $aLow, 1), $back)),
  (WordQuotient:$low
    (arith_select $short, (arith_shli $aLow, $shift),
                  (arith_ori (arith_shrui $aLow, 1), (arith_shli $aHigh, $top))),
    (arith_select $short, $rest, (arith_shrui $aHigh, 1)), $divisor),
  (List (arith_select $short, $low, (arith_subi (arith_maxui (arith_shrui $low, $back), 1), 1)),
        (arith_select $short, (arith_divui $aHigh, $leading), 0))]>;

// (CorrectedQuotient a, b, rough), of source integers of any width.
def CorrectedQuotient : Builder<[Value, Value, Value], Value, (ins (Typed:$a $type), $b, $rough), [
  (arith_cmpi:$isLow (arith_subi $a, (arith_muli $rough, $b)), $b,
                     (cmpi_predicate CmpIPredicate_uge)),
  (arith_addi $rough, (As $type, (arith_extui $isLow)))]>;

// Of two source integers that fill their words.
def LongQuotient : Builder<[Value, Value], Value, (ins (Typed:$a $type), $b), [
  (CorrectedQuotient $a, $b, (PairOf $type, (RoughQuotient (WordsOfPair $a), (WordsOfPair $b))))]>;

// Of source integers of any width.
def SignedQuotient : Builder<[Value, Value], Value, (ins $a, $b), [
  (arith_divui:$size (math_absi $a), (math_absi $b)),
  (arith_select (arith_cmpi (arith_xori $a, $b), 0, cmpSlt), (arith_subi 0, $size), $size)]>;

// (RestAfter a, b, quotient)
def RestAfter : Builder<[Value, Value, Value], Value, (ins $a, $b, $quotient), [
  (arith_subi $a, (arith_muli $quotient, $b))]>;

//===- Ops ------------------------------------------------------------------------------------===//

// Most numbers fit a word, so the long way is in a branch.
class DividePairs<Op op, dag head, dag long> : Rule<head, Words<WordsOfPair>.ofBoth # [
  (As (List I64), (scf_if (arith_cmpi (arith_ori $aHigh, $bHigh), 0, cmpEq),
    (Within (scf_yield (UnsignedLong (op $aLow, $bLow)))), (Within (scf_yield long))))]>;

defvar powerOfTwo = (And arith_constant, (Const $n));

let group = ArithToSPIRV in {

def UnsignedPairQuotient
    : DividePairs<arith_divui, (arith_divui fullPairA, $b, (isExact ?)), (LongQuotient $a, $b)>;
def UnsignedPairRest : DividePairs<arith_remui, (arith_remui fullPairA, $b),
                                   (RestAfter $a, $b, (LongQuotient $a, $b))>;

def PairQuotientByShift : Rule<(arith_divui fullPairA, powerOfTwo, (isExact ?)), [
  (If (Eq (PopCount $n), 1)), (arith_shrui $a, (TrailingZeros $n))]>;
def PairRestByMask : Rule<(arith_remui fullPairA, powerOfTwo), [
  (If (Eq (PopCount $n), 1)), (arith_andi $a, (Sub $n, 1))]>;

def SignedPairQuotient : Rule<(arith_divsi fullPairA, $b, (isExact ?)), [(SignedQuotient $a, $b)]>;
def SignedPairRest : Rule<(arith_remsi fullPairA, $b), [
  (arith_remui:$size (math_absi $a), (math_absi $b)),
  (arith_select (arith_cmpi $a, 0, cmpSlt), (arith_subi 0, $size), $size)]>;

def CeilDivSignedPairs : StepQuotient<arith_ceildivsi, cmpSge, arith_addi, fullPairA>;
def FloorDivSignedPairs : StepQuotient<arith_floordivsi, cmpSlt, arith_subi, fullPairA>;
def CeilDivUnsignedPairs : Rule<(arith_ceildivui fullPairA, $b), [
  (arith_select (arith_cmpi $a, 0, cmpEq), $a,
                (arith_addi (arith_divui (arith_subi $a, 1), $b), 1))]>;

// A narrower integer takes the same op on its extended operands.
class WidenPairs<Op op, Fn long>
    : Rule<(op (Typed:$a (And:$type (Held Holding_Paired), (Not I64))), $b, OtherAttrs), [
  (CutTo $type, (op (long $a), (long $b)))]>;
foreach name = ["div", "rem", "ceildiv"] in
  def WidenPairs_ # name # ui : WidenPairs<!cast<Op>("arith_" # name # "ui"), UnsignedLong>;
foreach name = ["div", "rem", "ceildiv", "floordiv"] in
  def WidenPairs_ # name # si : WidenPairs<!cast<Op>("arith_" # name # "si"), SignedLong>;

}

#endif
