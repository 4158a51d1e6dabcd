// Integers of 33 to 64 bits on a target without Int64. Each is a vector of two words, the low one
// first, and the bits above its width are unspecified.
#ifndef SPIRULE_RULES_PAIRS_TYPES
#define SPIRULE_RULES_PAIRS_TYPES
include "rules/arith/Casts.td"

defvar pairOfWords = (VectorType (List 2), I32);
defvar pairedA = (Typed:$a (Held Holding_Paired));
// The same, with no bits to spare.
defvar fullPairA = (Typed:$a (And (Held Holding_Paired), I64));

let group = CompileOnly in
def ConvertToPair : Rule<(Convert (Or:$type (IntType ?), (SignedType ?), (UnsignedType ?))), [
  (BitWidth:$bits $type), (If (Less 32, $bits), (AtMost $bits, 64)), (Unless (HasIntWidth 64)),
  (Use pairOfWords)], [ConvertInt, ConvertBool, ConvertSigned, ConvertUnsigned]>;

//===- Words ----------------------------------------------------------------------------------===//

// The two words of a source integer, as source i32.
def WordsOfPair : Builder<[Value], Values, (ins $pair), [(Lanes (Lift pairOfWords, $pair))]>;

// (PairOf type, words)
def PairOf : Builder<[Type, Values], Value, (ins $type, $words), [
  (Lift $type, (FromLanes pairOfWords, $words))]>;

// The words of any source integer, extended to 64 bits.
def SignedWords : Builder<[Value], Values>;
def UnsignedWords : Builder<[Value], Values>;
multiclass ExtendedWords<Fn words, Fn cast, Fn extendedFrom, dag above> {
  def OfPair : Rule<(words pairedA), [
    (Sub:$bits (BitWidth (TypeOf $a)), 32), (WordsOfPair:$both $a),
    (Cond (Eq $bits, 32), $both,
          (List (At $both, 0), (extendedFrom (Lowered (At $both, 1)), $bits)))]>;
  def OfWord : Rule<(words (Typed:$a (Held (Not Holding_Paired)))), [
    (cast:$low $a, I32), (List $low, above)]>;
}
defm SignedWords : ExtendedWords<SignedWords, CastSigned, SignExtendedFrom, (arith_shrsi $low, 31)>;
defm UnsignedWords
    : ExtendedWords<UnsignedWords, CastUnsigned, ZeroExtendedFrom, (ArithInt I32, 0)>;

//===- Casts ----------------------------------------------------------------------------------===//

multiclass PairCasts<Fn cast, Fn words> {
  defvar others = !foreach(case, ["Freely", "FromBool", "ToBool", "Resizing"],
                           !cast<Rule>(NAME # case));
  def ToPair : Rule<(cast (Typed:$v (Not:$from (VectorType ?, ?))), (Held:$to Holding_Paired)), [
    (Cond (CastIsFree $from, $to), (Lowered $v), (Lowered (PairOf $to, (words $v))))], others>;
  def FromPair : Rule<(cast pairedA, (Held:$to (Not Holding_Paired))), [
    (cast (At (WordsOfPair $a), 0), $to)], others>;
}
defm CastSigned : PairCasts<CastSigned, SignedWords>;
defm CastUnsigned : PairCasts<CastUnsigned, UnsignedWords>;

//===- Literals -------------------------------------------------------------------------------===//

// The words of numbers, as a DenseAttr holds them.
def WordsOfNumbers : Fn<[Ints], Ints, (ins $numbers), [
  (FlatMap (Each:$n $numbers), (List (Signed $n, 32), (ShrS $n, 32)))]>;

def ConvertPairLiteral : Rule<(ConvertLiteral (IntAttr ?, $n), pairOfWords:$to), [
  (DenseOf $to, (WordsOfNumbers (List $n)))]>;
// An array of vectors has no dense form.
def ConvertPairsLiteral
    : Rule<(ConvertLiteral (DenseAttr:$dense (TensorType ?, (Held Holding_Paired), ?), ?), ?), [
  (ArrayAttr (Map (Each:$n (ElementsOf $dense)),
                  (DenseOf pairOfWords, (WordsOfNumbers (List $n)))))],
  [ConvertDenseLiteral, ConvertComplexLiteral]>;

#endif
