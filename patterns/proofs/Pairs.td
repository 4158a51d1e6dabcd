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
def : StandInsFor<["MultiplyPairs"], [StandIn<WordProduct, ExactWordProduct>]>;

//===- Quotients ------------------------------------------------------------------------------===//

// The rough quotient is exact or 1 too low, and the correction makes it exact.
defm WordsDivide : Claim<[
  (UpTo:$bits (EachOf (List 2, 4)), "bits in a word"), (Mul:$whole $bits, 2),
  (Map:$as (Each:$_i (Range 2)), (AnyOpaque (IntType $bits))),
  (Map:$bs (Each:$_j (Range 2)), (AnyOpaque (IntType $bits))),
  (WholeOf:$a $whole, $as), (WholeOf:$b $whole, $bs), (Suppose (NumberIsNot $b, 0)),
  (EnsureSame (arith_divui $a, $b),
              (CorrectedQuotient $a, $b, (WholeOf $whole, (RoughQuotient $as, $bs))),
              "the quotient"),
  (EnsureSame (arith_remui $a, $b), (RestAfter $a, $b, (arith_divui $a, $b)), "the rest")],
  [], withoutConversion>;

// The branch between the short way and the long one goes by the bits, even if they are poison.
defm ExactLongQuotient : DefineBuilder<[Value, Value], Value, (ins $a, $b), [(arith_divui $a, $b)]>;
defm BitIsSet : DefineBuilder<[Value], Bool, (ins $condition), [(NumberIsNot $condition, 0)]>;
def : StandInsFor<["UnsignedPairQuotient", "UnsignedPairRest"],
                  [StandIn<LongQuotient, ExactLongQuotient>, StandIn<IsTrue, BitIsSet>]>;

//===- Subgroups ------------------------------------------------------------------------------===//

// Four invocations. A product takes a loop.
defm PairsReduce : Claim<[
  (FormSubgroup 2), (Use:$kind EachReduceKind<!listremove(integerKinds, ["mul", "add"])>.step),
  (EachOf:$type (List I64, (IntType 40))), (Suppose (IsPaired $type)), (AnyInEach:$value $type),
  (Refines (List (Reduced $kind, $value, (Among Scope_Subgroup, false, 0))),
           (Within (OverCluster $kind, $value, 0, 1)))], inOneSubgroup>;
defm PairsSum : Claim<[
  (FormSubgroup 1), (Suppose (IsPaired I64)), (AnyInEach:$value I64),
  (Refines (List (Reduced AllReduceOperation_add, $value, (Among Scope_Subgroup, false, 0))),
           (Within (OverCluster AllReduceOperation_add, $value, 0, 1)))], inOneSubgroup>;

#endif
