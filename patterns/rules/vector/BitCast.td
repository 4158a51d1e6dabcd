// `vector.bitcast`. The first lane holds the lowest bits.
#ifndef SPIRULE_RULES_VECTOR_BITCAST
#define SPIRULE_RULES_VECTOR_BITCAST
include "rules/vector/Words.td"

defvar TwoWords = (VectorType (List 2), I32);

// What the bits of an element are handled as: itself, or for 64 bits words, which need no Int64.
def BitUnit : Fn<[Type], Type, (ins $type), [
  (Cond (Eq (BitWidth $type), 64), I32, (ScalarOf $type))]>;

// The lanes of a vector as values of its BitUnit, and the way back.
def UnitsOf : Builder<[Value], Values, (ins (Typed:$vector $type)), [
  (Cond (Ne (BitWidth $type), 64), (Lanes $vector),
        (FlatMap (Each:$lane (Lanes $vector)),
                 (Lanes (Lift TwoWords, (Reinterpreted (Lowered $lane), TwoWords)))))]>;
def FromUnits : Builder<[Type, Values], Value, (ins $type, $units), [
  (ScalarOf:$element $type),
  (FromLanes $type, (Cond (Ne (BitWidth $type), 64), $units,
    (Map (Each:$i (Range (LaneCount $type))),
         (FromLanes:$words TwoWords, (Take (Drop $units, (Mul $i, 2)), 2)),
         (Lift $element, (Reinterpreted (Lowered $words), (Convert $element))))))]>;

// A converted integer shifted left, or right by a negative amount.
def ShiftedBy : Builder<[Value, Int], Value, (ins $bits, $amount), [
  (Cond (Less $amount, 0), (spirv_ShiftRightLogical $bits, (Neg $amount)),
        (Cond (Eq $amount, 0), $bits, (spirv_ShiftLeftLogical $bits, $amount)))]>;

// In 32 bits, an emulated lane has room that the cast must not see, so the bits move one by one.
let group = SplitVectors in
def BitCastByShifting : Rule<(vector_bitcast:$op $source), [
  (TypeOf:$type $op), (BitUnit:$unit $type),
  (BitWidth:$from (BitUnit (TypeOf $source))), (BitWidth:$to $unit),
  (IntType:$word (HeldWidth (Cond (AtMost (Max $from, $to), 32), 32, 64))),
  (Range:$units (Div (Mul (LaneCount $type), (BitWidth $type)), $to)),
  (Map:$fields (Each:$lane (UnitsOf $source)), (ToBits $lane, $word)),
  (FromUnits $type, (Map (Each:$j $units),
    (Mul:$start $j, $to), (Div:$first $start, $from), (Div:$last (Add $start, (Sub $to, 1)), $from),
    (Map:$shifted (Each:$i (LaneRun $first, (Add (Sub $last, $first), 1))),
                  (ShiftedBy (At $fields, $i), (Sub (Mul $i, $from), $start))),
    (FromBits $unit, (Fold (From:$bits (At $shifted, 0)), (Each:$field (Drop $shifted, 1)),
                           (spirv_BitwiseOr $bits, $field)))))]>;

defvar dividesWord = (Or 2, 4, 8, 16);

let group = SplitVectors in {

def BitCastFromWords : Rule<(vector_bitcast:$op (Typed:$source $from)), [
  (Is (BitWidth $from), 32), (Is (BitWidth (TypeOf $op)), dividesWord:$bits),
  (FromWords (TypeOf $op), $bits, (ToWords $source, 32))], [BitCastByShifting]>;

def BitCastToWords : Rule<(vector_bitcast:$op (Typed:$source $from)), [
  (Is (BitWidth (TypeOf $op)), 32), (Is (BitWidth $from), dividesWord:$bits),
  (FromWords (TypeOf $op), 32, (ToWords $source, $bits))], [BitCastByShifting, BitCastFromWords]>;

// Bytes that were cut from words are cut anew.
def BitCastBytesOfWords : Rule<(vector_bitcast:$op (Typed:$source (VectorType:$from ?, I8))), [
  (Is (BitWidth (TypeOf $op)), (Or:$bits 2, 4)), (If (Emulated $from), (FillsWords $from, 8)),
  (FromWords (TypeOf $op), $bits, (FlatMap (Each:$piece (PieceTypes $from)),
                                           (Each:$part (Parts $source)),
                                           (PieceToWords (Lift $piece, $part), 8)))],
  [BitCastByShifting, BitCastFromWords, BitCastToWords]>;

}

defvar castsByParts = [BitCastByShifting, BitCastFromWords, BitCastToWords, BitCastBytesOfWords];

let group = VectorToSPIRV in {

def BitCastWhole : Rule<(vector_bitcast:$op (Typed:$source (Held:$from Holding_Native))), [
  (Is (TypeOf $op), (Held:$to Holding_Native)),
  (If (Ne (BitWidth $from), (BitWidth $to))), (spirv_Bitcast $source)],
  castsByParts>;

def BitCastEachLane : Rule<(vector_bitcast:$op (Typed:$source $from)), [
  (TypeOf:$to $op), (Unless (Ne (BitWidth $from), (BitWidth $to))),
  (Cond (Eq $from, $to), $source, (As $to, (arith_bitcast $source)))],
  castsByParts>;

}

#endif
