// Gives the same bits another type. A narrow number goes through a 32-bit word, because a target
// that can store it may be unable to compute with it.
#ifndef SPIRULE_RULES_ALIASES_BITS
#define SPIRULE_RULES_ALIASES_BITS
include "rules/aliases/Layout.td"

// So many lanes of a type; one lane is no vector.
def LanesOfType : Fn<[Type, Int], Type, (ins $lane, $count), [
  (Cond (Eq $count, 1), $lane, (VectorType (List $count), $lane))]>;

defvar wordPair = (VectorType (List 2), I32);

// A value as another type of the same size.
def SameBitsAs : Builder<[Type, Value], Value>;
def SameBitsAsType : Rule<(SameBitsAs $type, $value), [
  (Cond (Eq (TypeOf $value), $type), $value, (As $type, (spirv_Bitcast $value)))]>;
// An address is cast only to and from integers.
def SameBitsAsAddress : Rule<(SameBitsAs $type, (Typed:$value $own)), [
  (If (Ne (SpirvPointer $type), (SpirvPointer $own))),
  (As $type, (spirv_Bitcast (Cond (Or (Eq $type, wordPair), (Eq $own, wordPair)), $value,
                                  (As wordPair, (spirv_Bitcast $value)))))]>;

// One composite of its parts, or the only part if that has the type.
def ComposedOf : Builder<[Type, Values], Value>;
def ComposedOfSeveral : Rule<(ComposedOf $type, $parts), [
  (As $type, (spirv_CompositeConstruct $parts))]>;
def ComposedOfItself : Rule<(ComposedOf $type, (List (Typed:$whole $type))), [(Use $whole)]>;

// The integer that a number's bits are handled in.
def CarrierWord : Fn<[Type], Type, (ins $type), [(Cond (Eq (LeafBytes $type), 8), I64, I32)]>;

// A number's bits, extended with zeros to a word.
def BitsInWord : Builder<[Value], Value>;
def BitsInWordOfNumber : Rule<(BitsInWord (Typed:$value $type)), [
  (Cond (Less (LeafBytes $type), 4), (As I32, (spirv_UConvert $value)),
        (SameBitsAs (CarrierWord $type), $value))]>;
def BitsInWordOfHalf : Rule<(BitsInWord (Typed:$value F16)), [
  (SameBitsAs I32, (ComposedOf (LanesOfType F16, 2), (List $value, (SpirvFloat F16, 0))))]>;

// The number in the lowest bits of a word.
def NumberInWord : Builder<[Type, Value], Value>;
def NumberInWordOfAnySize : Rule<(NumberInWord $type, (Typed:$word $wordType)), [
  (LeafBytes:$size $type),
  (Cond (Eq $size, (LeafBytes $wordType)), (SameBitsAs $type, $word),
        (Cond (Matches $type, (FloatType ?)),
              (NumberInWord $type, (As I32, (spirv_UConvert $word))),
              (As $type, (spirv_SConvert $word))))]>;
def NumberInWordOfHalf : Rule<(NumberInWord F16, (Typed:$word I32)), [
  (spirv_CompositeExtract (SameBitsAs (LanesOfType F16, 2), $word), (spirv_indices (List 0)))]>;

// A number as another of the same size.
def NumberAs : Builder<[Type, Value], Value, (ins $type, $value), [
  (Cond (Or (Eq (TypeOf $value), $type), (AtMost 4, (LeafBytes $type))), (SameBitsAs $type, $value),
        (NumberInWord $type, (BitsInWord $value)))]>;

// (WordWith word, bits, shift): a word with more bits set, from bit `shift` up.
def WordWith : Builder<[Value, Value, Int], Value, (ins $word, $bits, $shift), [
  (spirv_BitwiseOr $word, (spirv_ShiftLeftLogical $bits, $shift))]>;

// A word with bit `shift` moved to the bottom.
def WordFromBit : Builder<[Value, Int], Value, (ins $word, $shift), [
  (Cond (Eq $shift, 0), $word, (spirv_ShiftRightLogical $word, $shift))]>;

defvar narrowInteger = (Or (IntType (Or 8, 16)), (SignedType (Or 8, 16)),
                           (UnsignedType (Or 8, 16)));

// The number that several cells make, the first in its lowest bits.
def JoinedCells : Builder<[Type, Values], Value>;
def JoinedCellsAsVector : Rule<(JoinedCells $type, (List:$cells (Typed $cell), (Rest ?))), [
  (SameBitsAs $type, (ComposedOf (LanesOfType $cell, (Length $cells)), $cells))]>;
def JoinedCellsByShifts
    : Rule<(JoinedCells $type,
                        (List:$cells (Typed:$low (And narrowInteger, $cell)), (Rest $others))), [
  (BitWidth:$width $cell),
  (Div:$perWord 32, $width),
  (Cond (Less $perWord, (Length $cells)),
        (JoinedCells $type, (List (JoinedCells I32, (Take $cells, $perWord)),
                                  (JoinedCells I32, (Drop $cells, $perWord)))),
        (NumberInWord $type,
          (Fold (From:$word (BitsInWord $low)), (Each:$next $others),
                (Each:$n (Range (Length $others))),
            (WordWith $word, (BitsInWord $next), (Mul (Add $n, 1), $width)))))],
           [JoinedCellsAsVector]>;

// The cells of this type that a wider number is made of.
def SplitIntoCells : Builder<[Type, Value], Values>;
def SplitIntoCellsAsVector : Rule<(SplitIntoCells $cell, $value), [
  (Div:$count (LeafBytes (TypeOf $value)), (LeafBytes $cell)),
  (Range:$all $count),
  (SameBitsAs:$vector (LanesOfType $cell, $count), $value),
  (Map (Each:$n $all), (spirv_CompositeExtract $vector, (spirv_indices (List $n))))]>;
def SplitIntoCellsByShifts : Rule<(SplitIntoCells (And narrowInteger, $cell), $value), [
  (BitWidth:$width $cell),
  (LeafBytes:$size (TypeOf $value)),
  (Range:$inWord (Div (Mul (Min $size, 4), 8), $width)),
  (FlatMap (Each:$word (Cond (Eq $size, 8), (SplitIntoCells I32, $value),
                             (List (BitsInWord $value)))),
    (Map (Each:$n $inWord), (NumberInWord $cell, (WordFromBit $word, (Mul $n, $width)))))],
                                  [SplitIntoCellsAsVector]>;

// (LanesFrom value, first, count): some lanes of a number or vector.
def LanesFrom : Builder<[Value, Int, Int], Value, (ins $value, $first, $count), [
  (Map:$lanes (Each:$n (Range $count)), (Add $first, $n)),
  (Cond (Eq $count, (SpirvLaneCount (TypeOf $value))), $value,
        (Cond (Eq $count, 1), (spirv_CompositeExtract $value, (spirv_indices $lanes)),
              (spirv_VectorShuffle $value, $value, (spirv_components $lanes))))]>;

#endif
