// Integers that are held as two words. The solver can look inside products and quotients only of a
// few bits, so the builders that take words of any width are proved on short ones.
#ifndef SPIRULE_PROOFS_PAIRS
#define SPIRULE_PROOFS_PAIRS
include "proofs/Aliases.td"
include "proofs/Samples.td"
include "proofs/Subgroups.td"
include "rules/pairs/Control.td"
include "rules/pairs/Division.td"
include "rules/webgpu/Integers.td"

defm LongIntegers : ProvedOn<(List I64, (IntType 33), (IntType 48), (IntType 63), I1, I32),
  ["rules/pairs/Integers.td", "rules/pairs/Division.td"]>;

// A phase in which integers of any width stay as they are.
defvar withoutConversion = UnifyAliases;

// The words as one integer, which has so many bits.
defm WholeOf : Define<[Int, Values], Value, (ins $bits, $words), [
  (At (Regrouped (IntType $bits), $words), 0)]>;
defm NumberIsNot : Define<[Value, Int], Bool, (ins $x, $n), [(Ne (NumberOf $x), $n)]>;

defm PairsAreCast : Claim<[
  (Map:$types (Each:$_end (Range 2)), (EachOf (List (IntType 40), I64))),
  (Is $types, (List $from, $to)), (Suppose (IsPaired $from)), (AnySource:$x $from),
  (EnsureSame (ScalarFrom $to, (Unsigned (NumberOf $x), (BitWidth $from)), (IsPoison $x)),
              (Lift $to, (CastUnsigned $x, $to)), "the integer")]>;

defm OddLanes : ProvedOn<(Map (Each:$element (List (IntType 48), I64, F32, I16, (IntType 6))),
                              (VectorType (List (Div 192, (BitWidth $element))), $element)),
                         ["BitCastOddPairs"]>;

defm DoublesInWords : ElementClaims<(List F64), (List I32)>;

//===- Products -------------------------------------------------------------------------------===//

defm SignedProductsAreWhole : Claim<[
  (IntType:$type (UpTo (EachOf (List 2, 3, 5)), "bits")), (AnyOpaque:$a $type),
  (AnyOpaque:$b $type),
  (Map (Each:$want (ResultsOf (arith_mulsi_extended $a, $b))), (Each:$have (SignedProduct $a, $b)),
       (EnsureSame $want, $have, "a half"))], [], withoutConversion>;

// SPIR-V has no narrower integer, so one factor takes each value in turn.
defm UpperProductsAreWhole : Claim<[
  (IntType:$type (UpTo 8, "bits")), (ScalarFrom:$a $type, (EachOf (Range 256)), false),
  (AnyOpaque:$b $type),
  (EnsureSame (Last (ResultsOf (arith_mului_extended $a, $b))), (UpperProduct $a, $b), "the half")],
  [], withoutConversion>;

// Callers see what these claims show, rather than the products of each word with each.
defm ExactUpperProduct : DefineBuilder<[Value, Value], Value, (ins (Typed:$a $type), $b), [
  (ConvertedFrom $type, (Map (Each:$x (ScalarsOf $a)), (Each:$y (ScalarsOf $b)),
    (ScalarFrom (TypeOf $x), (UpperProductU (NumberOf $x), (NumberOf $y), (BitWidth $type)),
                (Or (IsPoison $x), (IsPoison $y)))))]>;
defm OfLongs : ProvedOn<(List I64, (VectorType (List 2), I64)),
  ["ExpandUMulExtended", "ExpandSMulExtended", "MultiplySignedPairsInFull"],
  [StandIn<UpperProduct, ExactUpperProduct>]>;
defm ExactWordProduct : DefineBuilder<[Values, Values, Int], Values, (ins $a, $b, 2), [
  (Regrouped pairOfWords, (ScalarsOf (arith_muli (WholeOf 64, $a), (WholeOf 64, $b))))]>;
def ExactFullProduct : Rule<(ExactWordProduct $a, (List $low, $high, $third, $fourth), 4), [
  (Ensure (Not (Or (NumberIsNot $third, 0), (NumberIsNot $fourth, 0))), "a factor is too long"),
  (FlatMap (Each:$half (ResultsOf (arith_mului_extended (WholeOf 64, $a),
                                                        (WholeOf 64, (List $low, $high))))),
           (Regrouped pairOfWords, (ScalarsOf $half)))]>;
def : StandInsFor<["MultiplyPairs", "MultiplyPairsInFull"],
                  [StandIn<WordProduct, ExactWordProduct>]>;

//===- Quotients ------------------------------------------------------------------------------===//

// A pair of short words.
defm ShortWordsOf : DefineBuilder<[Value], Values, (ins (Typed:$whole $type)), [
  (Regrouped (VectorType (List 2), (IntType (Div (BitWidth $type), 2))), (ScalarsOf $whole))]>;
defm OfShortWords : DefineBuilder<[Type, Values], Value, (ins $type, $words), [
  (WholeOf (BitWidth $type), $words)]>;

defm WordsDivide : Claim<[
  (IntType:$type (Mul (UpTo (EachOf (List 2, 4)), "bits in a word"), 2)),
  (AnyOpaque:$a $type), (AnyOpaque:$b $type), (Suppose (NumberIsNot $b, 0)),
  (EnsureSame (arith_divui $a, $b), (LongQuotient $a, $b), "the quotient"),
  (EnsureSame (arith_remui $a, $b), (RestAfter $a, $b, (arith_divui $a, $b)), "the rest")],
  [StandIn<WordsOfPair, ShortWordsOf>, StandIn<PairOf, OfShortWords>], withoutConversion>;

// The branch between the short way and the long one goes by the bits, even if they are poison.
defm ExactLongQuotient : DefineBuilder<[Value, Value], Value, (ins $a, $b), [(arith_divui $a, $b)]>;
defm BitIsSet : DefineBuilder<[Value], Bool, (ins $condition), [(NumberIsNot $condition, 0)]>;
def : StandInsFor<["UnsignedPairQuotient", "UnsignedPairRest"],
                  [StandIn<LongQuotient, ExactLongQuotient>, StandIn<IsTrue, BitIsSet>]>;

//===- Subgroups ------------------------------------------------------------------------------===//

// Four invocations.
defm PairsReduce : Claim<[
  (FormSubgroup 2), (Use:$kind EachReduceKind<!listremove(integerKinds, ["mul", "add"])>.step),
  (EachOf:$type (List I64, (IntType 40))), (Suppose (IsPaired $type)), (AnyInEach:$value $type),
  (Refines (List (Reduced $kind, $value, (Among Scope_Subgroup, false, 0))),
           (Within (OverCluster $kind, $value, 0, 1)))], inOneSubgroup>;
defm PairsSum : Claim<[
  (FormSubgroup 1), (Suppose (IsPaired I64)), (AnyInEach:$value I64),
  (Refines (List (Reduced AllReduceOperation_add, $value, (Among Scope_Subgroup, false, 0))),
           (Within (OverCluster AllReduceOperation_add, $value, 0, 1)))], inOneSubgroup>;

// (RoundsLeft before, after, state, rounds) runs a loop that must end within so many rounds.
def RoundsLeft : Builder<[Region, Region, Values, Int], Values>;
def OneRoundMore : Rule<(RoundsLeft $before, $after, $state, $rounds), [
  (RunRegion:$tested $before, $state),
  (Cond (IsTrue (At $tested, 0)),
        (Cond (Less 0, $rounds),
              (RoundsLeft $before, $after, (RunRegion $after, (Drop $tested, 1)), (Sub $rounds, 1)),
              (Do (Ensure false, "a loop goes on"), $state)),
        (Drop $tested, 1))]>;
defm FourRounds : DefineBuilder<[Values, Region, Region], Values, (ins $inits, $before, $after), [
  (RoundsLeft $before, $after, $inits, (UpTo 4, "rounds"))]>;
defm PairsMultiply : Claim<[
  (FormSubgroup 2), (Suppose (IsPaired I64)), (AnyInEach:$value I64),
  (Refines (List (Reduced AllReduceOperation_mul, $value, (Among Scope_Subgroup, false, 0))),
           (Within (OverCluster AllReduceOperation_mul, $value, 0, 1)))],
  inOneSubgroup # [StandIn<WhileLoop, FourRounds>]>;

#endif
