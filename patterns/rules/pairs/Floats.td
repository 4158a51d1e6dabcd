// Conversions between floats and pairs of words. Each rounds once.
#ifndef SPIRULE_RULES_PAIRS_FLOATS
#define SPIRULE_RULES_PAIRS_FLOATS
include "rules/arith/Complex.td"
include "rules/pairs/Integers.td"

// (FloatOfWords type, words) takes them as unsigned. The type is f32 or f64.
def FloatOfWords : Builder<[Type, Values], Value>;
// Both terms are exact.
def DoubleOfWords : Rule<(FloatOfWords F64, (List $low, $high)), [
  (arith_addf (arith_mulf (As F64, (arith_uitofp $high)), (TwoToThe 32), rearranged),
              (As F64, (arith_uitofp $low)))]>;
// The highest word's worth of bits has a last one that remembers whether any below is set.
def SingleOfWords : Rule<(FloatOfWords F32, (List $low, $high)), [
  (math_ctlz:$spare (arith_ori $high, 1)), (arith_xori:$back $spare, 31),
  (arith_ori:$kept (arith_shli $high, $spare), (arith_shrui (arith_shrui $low, 1), $back)),
  (arith_ori:$sticky $kept,
                     (As I32, (arith_extui (arith_cmpi (arith_shli $low, $spare), 0, cmpNe)))),
  (arith_cmpi:$short $high, 0, cmpEq),
  (arith_select:$power $short, 127, (arith_subi 159, $spare)),
  (arith_mulf (As F32, (arith_uitofp (arith_select $short, $low, $sticky))),
              (FloatOfWord (arith_shli $power, 23)), rearranged)]>;

// The words of a source f32 or f64 from -1 up to 2^64, without its fraction. Each step is exact.
def WordsOfFloat : Builder<[Value], Values, (ins $x), [
  (math_trunc:$high (arith_mulf $x, (TwoToThe -32))),
  (Map (Each:$part (List (arith_subf $x, (arith_mulf $high, (TwoToThe 32))), $high)),
       (As I32, (arith_fptoui $part)))]>;

// The type in which a float is converted. An f16 overflows before an f32 loses a bit.
def SingleUnlessDouble : Fn<[Type], Type, (ins $type), [(Cond (Eq $type, F64), F64, F32)]>;

defvar toNativeFloat = (Is (TypeOf $op), (Held:$type Holding_Native));
defvar toPair = (Is (TypeOf $op), (Held:$type Holding_Paired));

let group = ArithToSPIRV in {

def UnsignedPairToFloat : Rule<(arith_uitofp:$op pairedA), [
  toNativeFloat, (AsFloat (FloatOfWords (SingleUnlessDouble $type), (UnsignedWords $a)), $type)]>;
def SignedPairToFloat : Rule<(arith_sitofp:$op pairedA), [
  toNativeFloat, (As:$size $type, (arith_uitofp (math_absi $a))),
  (arith_select (arith_cmpi $a, 0, cmpSlt), (arith_negf $size), $size)]>;

def FloatToUnsignedPair : Rule<(arith_fptoui:$op numericA), [
  toPair, (PairOf $type, (WordsOfFloat (AsFloat $a, (SingleUnlessDouble (TypeOf $a)))))]>;
def FloatToSignedPair : Rule<(arith_fptosi:$op numericA), [
  toPair, (As:$size $type, (arith_fptoui (math_absf $a))),
  (arith_select (arith_cmpf $a, 0, cmpOlt), (arith_subi 0, $size), $size)]>;

def BitcastPair : Rule<(arith_bitcast:$op (Typed:$a (Or:$from IsInteger, IsFloat))), [
  (TypeOf:$to $op), (If (Or (IsPaired $from), (IsPaired $to))),
  (Reinterpreted (Lowered $a), (Convert $to))],
  [LowerBitcast, BitcastToItself, EmulateBitcast, RefuseMemRefBitcast]>;

}

let group = ComplexToSPIRV in
def BitcastComplexPair : Rule<(complex_bitcast:$op (Typed:$a $from)), [
  (TypeOf:$to $op), (If (Or (IsPaired $from), (IsPaired $to))),
  (Reinterpreted (Lowered $a), (Convert $to))],
  [JoinComplexBits, SplitComplexBits, BitcastFromComplex, BitcastToComplex,
   ComplexBitcastToItself]>;

#endif
