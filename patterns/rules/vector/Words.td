// Vectors of narrow elements as the 32-bit words that they fill, the first in the lowest bits.
#ifndef SPIRULE_RULES_VECTOR_WORDS
#define SPIRULE_RULES_VECTOR_WORDS
include "rules/types/Bits.td"

// (FromWords type, bits, words) is the source vector, of any shape, whose elements lie so many bits
// apart in converted words. Each of those is an i32 or a vector of i32. `bits` is 1, 2, 4... or 32.
def FromWords : Builder<[Type, Int, Values], Value>;
// (ToWords vector, bits) gives converted i32, with zeros after the last element. `Constructed`
// makes a vector of them.
def ToWords : Builder<[Value, Int], Values>;

//===- Where the lanes lie --------------------------------------------------------------------===//

// The words of converted i32 and vectors of them.
def SingleWords : Builder<[Values], Values, (ins $words), [
  (FlatMap (Each:$some $words), (Lanes $some))]>;

// How many words so many lanes of so many bits take.
def WordCount : Fn<[Int, Int], Int, (ins $lanes, $bits), [(Div (Add (Mul $lanes, $bits), 31), 32)]>;

// How far each lane of a type is from the bottom of its word.
def LaneShifts : Fn<[Type, Int], Ints, (ins $type, $bits), [
  (Map (Each:$i (Range (LaneCount $type))), (Rem (Mul $i, $bits), 32))]>;

// (Fields type, bits, words) is a source vector of i32 with each lane's element in its low bits.
def Fields : Builder<[Type, Int, Values], Value, (ins $type, $bits, $words), [
  (WithScalar:$fields $type, I32),
  (arith_shrui (FromLanes $fields, (Map (Each:$i (Range (LaneCount $type))),
                                        (At $words, (Div (Mul $i, $bits), 32)))),
               (VectorOfInts $fields, (LaneShifts $type, $bits)))]>;

// The way back, from fields with zeros above their elements.
def JoinedFields : Builder<[Value, Int], Values, (ins (Typed:$fields $type), $bits), [
  (Div:$perWord 32, $bits),
  (Lanes:$placed (arith_shli $fields, (VectorOfInts $type, (LaneShifts $type, $bits)))),
  (Map (Each:$k (Range (WordCount (Length $placed), $bits))),
    (Drop:$rest $placed, (Mul $k, $perWord)),
    (Fold (From:$word (Lowered (At $rest, 0))),
          (Each:$field (Drop (Take $rest, (Min $perWord, (Length $rest))), 1)),
          (spirv_BitwiseOr $word, $field)))]>;

//===- Any elements ---------------------------------------------------------------------------===//

def FromWordsByShifting : Rule<(FromWords $type, $bits, $words), [
  (PieceTypes:$pieces $type),
  (FromPieces $type, (Map (Each:$piece $pieces),
                          (Each:$fields (Parts (Fields $type, $bits, (SingleWords $words)))),
                          (FromBits $piece, (Lowered $fields))))]>;

def ToWordsByShifting : Rule<(ToWords (Typed:$vector $type), $bits), [
  (WithScalar:$fields $type, I32), (PieceTypes:$pieces $fields),
  (JoinedFields (FromPieces $fields, (Map (Each:$piece $pieces), (Each:$part (Parts $vector)),
                                          (Lift $piece, (ToBits $part, (Convert $piece))))),
                $bits)]>;

//===- Pieces that are whole words ------------------------------------------------------------===//

// (PieceFromWords type, words) and (PieceToWords piece, bits) fail where shifting is as good.
def PieceFromWords : Builder<[Type, Values], Value>;
def PieceToWords : Builder<[Value, Int], Values>;

// Whether the elements of a vector fill their bits, and each of its pieces whole words.
def FillsWords : Fn<[Type, Int], Bool, (ins $type, $bits), [
  (And (Eq (ElementBits $type), $bits),
       (All (Each:$piece (PieceTypes $type)),
            (Do (Mul:$size (LaneCount $piece), $bits),
                (Use (And (Eq (Rem $size, 32), 0), (AtMost $size, 128))))))]>, Cached;

def FromWordsByPiece : Rule<(FromWords $type, $bits, $given), [
  (If (FillsWords $type, $bits)), (PieceTypes:$pieces $type),
  (SingleWords:$words $given),
  (FromPieces $type, (Map (Each:$piece $pieces), (Each:$k (Range (Length $pieces))),
    (PieceFromWords $piece, (Take (Drop $words, (WordCount (Mul $k, PieceLanes), $bits)),
                                  (WordCount (LaneCount $piece), $bits)))))]>;

def ToWordsByPiece : Rule<(ToWords (Typed:$vector $type), $bits), [
  (If (FillsWords $type, $bits)), (PieceTypes:$pieces $type),
  (FlatMap (Each:$piece $pieces), (Each:$part (Parts $vector)),
           (PieceToWords (Lift $piece, $part), $bits))]>;

def NativePieceFromWords : Rule<(PieceFromWords (Held:$type Holding_Native), $words), [
  (Lift $type, (Reinterpreted (Constructed $words), (Convert $type)))]>;
def NativePieceToWords : Rule<(PieceToWords (Typed:$piece (Held:$type Holding_Native)), $bits), [
  (Convert:$words (VectorType (List (WordCount (LaneCount $type), $bits)), I32)),
  (Lanes (Reinterpreted (Lowered $piece), $words))]>;

// The converted scalar that is in every lane of a converted vector.
def Splatted : Builder<[Value], Value>;
def SplattedByConstruct : Rule<(Splatted (spirv_CompositeConstruct (List $x, $x, $x, $x))), [
  (Use $x)]>;
def SplattedByShuffle
    : Rule<(Splatted (spirv_VectorShuffle $v, $v, (spirv_components (List $i, $i, $i, $i)))), [
  (Component $v, (Rem $i, (LaneCount (TypeOf $v))))]>;

// Four bytes that came from a word.
def BytesBackToWord : Rule<(PieceToWords (Typed:$piece (Held Holding_Widened)), 8), [
  (Is (Lowered $piece), (spirv_ShiftRightLogical $spread, (ConstAttr (DenseAttr ?, $shifts)))),
  (Is $shifts, (List 0, 8, 16, 24)), (List (Splatted $spread))]>;

defvar emulatedHalves = (And (Held Holding_Widened), (VectorType ?, F16));

def HalvesFromWords : Rule<(PieceFromWords emulatedHalves:$type, $words), [
  (If (HasLooseFloats)),
  (Map:$pairs (Each:$word $words), (Unpacked $word)),
  (Cond:$unpacked (Eq (Length $pairs), 1), (At $pairs, 0),
                  (As (Convert $type), (spirv_CompositeConstruct $pairs))),
  (Lift $type, (WithSubnormals (Lift (Container $type), $unpacked), (Fields $type, 16, $words)))]>;

// The words of a converted vector of f32, unless a lane is subnormal as an f16.
def PackedInPairs : Builder<[Value], Values, (ins (Typed:$x $type)), [
  (Map (Each:$k (Range (Div (LaneCount $type), 2))),
       (Packed (Lowered (Permuted twoSingles, $x, (LaneRun (Mul $k, 2), 2)))))]>;

def HalvesToWords : Rule<(PieceToWords (Typed:$piece emulatedHalves), 16), [
  (If (HasLooseFloats)), (Lowered:$held $piece),
  (Map (Each:$word (PackedInPairs $held)),
       (Each:$subnormals (JoinedFields (SubnormalCodes $held), 16)),
       (spirv_BitwiseOr $word, $subnormals))]>;
def QuantizedHalvesToWords : Rule<(PieceToWords (Typed:$piece emulatedHalves), 16), [
  (BeforeQuantizing:$unrounded (Lowered $piece)), (PackedInPairs $unrounded)], [HalvesToWords]>;
def HalvesBackToWords : Rule<(PieceToWords (Typed:$piece emulatedHalves), 16), [
  (WithoutSubnormals:$unpacked (Lowered $piece)),
  (OrElse (List (WordUnpacked $unpacked)),
          (Do (Is $unpacked, (spirv_CompositeConstruct $pairs)),
              (Map (Each:$pair $pairs), (WordUnpacked $pair))))],
  [HalvesToWords, QuantizedHalvesToWords]>;

#endif
