// Integer ops on pairs of words, but for division.
#ifndef SPIRULE_RULES_PAIRS_INTEGERS
#define SPIRULE_RULES_PAIRS_INTEGERS
include "rules/arith/Values.td"
include "rules/arith/Words.td"
include "rules/math/Integers.td"
include "rules/memref/Views.td"
include "rules/pairs/Types.td"
include "rules/tensor/Loops.td"

// Steps that name the words of `$a`, and of `$b` too.
class Words<Fn words> {
  list<dag> ofA = [(Is (words $a), (List $aLow, $aHigh))];
  list<dag> ofBoth = ofA # [(Is (words $b), (List $bLow, $bHigh))];
}

// A source integer as an i64.
def SignedLong : Builder<[Value], Value, (ins $v), [(PairOf I64, (SignedWords $v))]>;
def UnsignedLong : Builder<[Value], Value, (ins $v), [(PairOf I64, (UnsignedWords $v))]>;

// The same bits under a narrower type of two words.
def CutTo : Builder<[Type, Value], Value, (ins $type, $long), [(Lift $type, (Lowered $long))]>;

// Whether a source integer is seen to be the sign extension of a word.
def IsSignedWord : Fn<[Value], Bool, (ins ?), [(Use false)]>;
def ConstantIsSignedWord
    : Rule<(IsSignedWord (And arith_constant, (Const $n))), [(Eq (Signed $n, 32), $n)]>;
def ExtensionIsSignedWord
    : Rule<(IsSignedWord (arith_extsi (Typed $from))), [(AtMost (BitWidth $from), 32)]>;

// The steps of a shift by `$b`: `$near` places within a word, and whether by a word more.
defvar shiftPlaces = [(At:$places (WordsOfPair $b), 0), (arith_andi:$near $places, 31),
                      (arith_xori:$back $near, 31),
                      (arith_cmpi:$far (arith_andi $places, 32), 0, cmpNe)];

let group = ArithToSPIRV in {

//===- Ops that wrap --------------------------------------------------------------------------===//

class WordByWord<Op op> : Rule<(op pairedA, $b), [
  (PairOf (TypeOf $a), (Map (Each:$x (WordsOfPair $a)), (Each:$y (WordsOfPair $b)), (op $x, $y)))]>;
def AndPairs : WordByWord<arith_andi>;
def OrPairs : WordByWord<arith_ori>;
def XorPairs : WordByWord<arith_xori>;

def SelectPair : Rule<(arith_select $condition, pairedA, $b), [
  (PairOf (TypeOf $a), (Map (Each:$x (WordsOfPair $a)), (Each:$y (WordsOfPair $b)),
                            (arith_select $condition, $x, $y)))],
  [SelectMemRef, SelectTensorElements]>;

def AddPairs : Rule<(arith_addi pairedA, $b, (overflowFlags ?)), Words<WordsOfPair>.ofBoth # [
  (arith_addi:$low $aLow, $bLow),
  (PairOf (TypeOf $a),
          (List $low, (arith_addi (arith_addi $aHigh, $bHigh), (Carry $low, $bLow))))]>;

def SubtractPairs : Rule<(arith_subi pairedA, $b, (overflowFlags ?)), Words<WordsOfPair>.ofBoth # [
  (PairOf (TypeOf $a), (List (arith_subi $aLow, $bLow),
                             (arith_subi (arith_subi $aHigh, $bHigh), (Carry $aLow, $bLow))))]>;

def MultiplyPairs : Rule<(arith_muli pairedA, $b, (overflowFlags ?)), [
  (PairOf (TypeOf $a), (WordProduct (WordsOfPair $a), (WordsOfPair $b), 2))]>;
def MultiplySignedWords : Rule<(arith_muli pairedA, $b, (overflowFlags ?)), [
  (If (IsSignedWord $a), (IsSignedWord $b)),
  (PairOf (TypeOf $a), (ResultsOf (arith_mulsi_extended (At (WordsOfPair $a), 0),
                                                        (At (WordsOfPair $b), 0))))]>;

//===- Shifts ---------------------------------------------------------------------------------===//
// The bits that change words move in two steps, since a shift by 32 is undefined.

def ShiftPairLeft
    : Rule<(arith_shli pairedA, $b, (overflowFlags ?)), Words<WordsOfPair>.ofA # shiftPlaces # [
  (arith_shli:$low $aLow, $near),
  (arith_ori:$high (arith_shli $aHigh, $near), (arith_shrui (arith_shrui $aLow, 1), $back)),
  (PairOf (TypeOf $a), (List (arith_select $far, 0, $low), (arith_select $far, $low, $high)))]>;

class ShiftPairRight<Op op, Fn words, dag above>
    : Rule<(op pairedA, $b, (isExact ?)), Words<words>.ofA # shiftPlaces # [
  (op:$high $aHigh, $near),
  (arith_ori:$low (arith_shrui $aLow, $near), (arith_shli (arith_shli $aHigh, 1), $back)),
  (PairOf (TypeOf $a),
          (List (arith_select $far, $high, $low), (arith_select $far, above, $high)))]>;
def ShiftPairLogically : ShiftPairRight<arith_shrui, UnsignedWords, (ArithInt I32, 0)>;
def ShiftPairArithmetically : ShiftPairRight<arith_shrsi, SignedWords, (arith_shrsi $aHigh, 31)>;

//===- Comparisons ----------------------------------------------------------------------------===//

// The low words decide only between equal high ones, and have no sign.
class ComparePairs<Enumerant predicate, Fn words, Enumerant low = predicate>
    : Rule<(arith_cmpi pairedA, $b, (cmpi_predicate predicate)), Words<words>.ofBoth # [
  (arith_select (arith_cmpi $aHigh, $bHigh, cmpEq), (arith_cmpi $aLow, $bLow, (cmpi_predicate low)),
                (arith_cmpi $aHigh, $bHigh, (cmpi_predicate predicate)))]>;
foreach order = ["lt", "le", "gt", "ge"] in {
  defvar unsigned = !cast<Enumerant>("CmpIPredicate_u" # order);
  def ComparePairs_u # order : ComparePairs<unsigned, UnsignedWords>;
  def ComparePairs_s # order
      : ComparePairs<!cast<Enumerant>("CmpIPredicate_s" # order), SignedWords, unsigned>;
}

class MatchPairs<dag predicate, Op join>
    : Rule<(arith_cmpi pairedA, $b, predicate), Words<UnsignedWords>.ofBoth # [
  (join (arith_cmpi $aLow, $bLow, predicate), (arith_cmpi $aHigh, $bHigh, predicate))]>;
def PairsAreEqual : MatchPairs<cmpEq, arith_andi>;
def PairsDiffer : MatchPairs<cmpNe, arith_ori>;

class ExtremePair<Op op, dag wins>
    : Rule<(op pairedA, $b), [(arith_select (arith_cmpi $a, $b, wins), $a, $b)]>;
def LeastSignedPair : ExtremePair<arith_minsi, cmpSlt>;
def GreatestSignedPair : ExtremePair<arith_maxsi, cmpSge>;
def LeastUnsignedPair : ExtremePair<arith_minui, cmpUlt>;
def GreatestUnsignedPair : ExtremePair<arith_maxui, cmpUgt>;

//===- Two results ----------------------------------------------------------------------------===//

def AddPairsWithCarry : Rule<(arith_addui_extended pairedA, $b), [
  (arith_addi:$sum $a, $b), (List $sum, (arith_cmpi $sum, $b, cmpUlt))]>;

def MultiplyPairsInFull : Rule<(arith_mului_extended pairedA, $b), [
  (TypeOf:$type $a), (BitWidth:$bits $type),
  (WordProduct:$words (UnsignedWords $a),
                      (Concat (UnsignedWords $b), (Repeat (ArithInt I32, 0), 2)), 4),
  (PairOf:$low I64, (Take $words, 2)), (PairOf:$high I64, (Drop $words, 2)),
  (List (CutTo $type, $low),
        (CutTo $type, (Cond (Eq $bits, 64), $high,
                            (arith_ori (arith_shli $high, (Sub 64, $bits)),
                                       (arith_shrui $low, $bits)))))]>;

def MultiplySignedPairsInFull : Rule<(arith_mulsi_extended pairedA, $b), [(SignedProduct $a, $b)]>;

}

//===- Counting bits --------------------------------------------------------------------------===//

def WordsOfPairedInteger : Rule<(WordsOfInteger pairedA), [
  (Map (Each:$word (UnsignedWords $a)), (Lowered $word))]>;
def CountAsPair : Rule<(CountAs (Held:$type Holding_Paired), $count), [
  (PairOf $type, (UnsignedWords $count))]>;

let group = MathToSPIRV in
def MagnitudeOfPair : Rule<(math_absi pairedA), [
  (arith_select (arith_cmpi $a, 0, cmpSlt), (arith_subi 0, $a), $a)], [LowerAbsI]>;

#endif
