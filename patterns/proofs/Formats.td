// Casts to and from the floats that are narrower than f32. One that has a name is only its encoding
// to the solver, and what it stands for is worked out here in integers.
#ifndef SPIRULE_PROOFS_FORMATS
#define SPIRULE_PROOFS_FORMATS
include "proofs/Composites.td"
include "proofs/Floats.td"
include "rules/arith/Casts.td"

// An f16 or bf16 that passes through an f32 stays a NaN, but not the same one.
defm ScalarsButNaNs : Define<[Value], Values, (ins $x), [
  (Map (Each:$lane (ScalarsOf $x)), (TypeOf:$type $lane),
       (PoisonedIf (And (Matches $type, (Or F16, BF16Type)), (BitsAreNaN $type, (NumberOf $lane))),
                   $lane))]>;
defvar losesPayloads = StandIn<EncodedScalars, ScalarsButNaNs>;
def : StandInsFor<["EmulateBitcast", "vector.bitcast", "PackHalves", "UnpackHalves"],
                  [losesPayloads]>;

//===- Encodings ------------------------------------------------------------------------------===//

defvar anyMinifloat = (Minifloat:$format $exponent, $fraction, $bias, $specials);
defvar minifloatSize = (Unsigned:$size $code, magnitudeWidth);

def ScaleIsNaN : Rule<(EncodesNaN scaleType, $code), [(Eq (Unsigned $code, 8), 0xFF)]>;
def MinifloatIsNaN : Rule<(EncodesNaN (Not:$type scaleType), $code), [
  (Is (FormatOf $type), (Minifloat $exponent, $fraction, ?, $specials)), minifloatSize,
  (Cond (Eq $specials, Specials_IEEE), (Less (Shl (LowMask $exponent), $fraction), $size),
  (Cond (Eq $specials, Specials_TopIsNaN), (Eq $size, (LowMask magnitudeWidth)),
        (And (Eq $specials, Specials_SignIsNaN), (Eq $size, 0), (Ne $code, 0))))]>;

// The f32 of a sign-extended code. A subnormal is its fraction, moved up to the hidden bit.
def SingleOfCode : Fn<[Type, Int], Int>;
def SingleOfScale : Rule<(SingleOfCode scaleType:$type, $code), [
  (Cond (EncodesNaN $type, $code), f32QuietNaN,
        (Cond (Eq $code, 0), 0x400000, (Shl (Unsigned $code, 8), 23)))]>;
def SingleOfMinifloat : Rule<(SingleOfCode (Not:$type scaleType), $code), [
  (Is (FormatOf $type), (Minifloat $exponent, $fraction, $bias, $specials)), minifloatSize,
  (Max:$lift (Sub (LeadingZeros $size), (Sub 63, $fraction)), 0),
  (Add:$finite (Shl (Shl $size, $lift), fractionGap), (Sub rebias, (Shl $lift, 23))),
  (And:$isInfinite (Eq $specials, Specials_IEEE), (Eq $size, (Shl (LowMask $exponent), $fraction))),
  (Cond (EncodesNaN $type, $code), f32QuietNaN,
        (BitOr (BitAnd $code, f32Sign),
               (Cond $isInfinite, f32Infinity, (Cond (Eq $size, 0), 0, $finite))))]>;

// (CodeOfSingle type, mode, bits) rounds as IEEE 754 does. Where that overflows, a format without
// an infinity gives NaN, or with neither its largest number.
def CodeOfSingle : Fn<[Type, RoundingMode, Int], Int>;
def ScaleOfSingle : Rule<(CodeOfSingle scaleType, ?, $x), [(ShrU (SizeBits F32, $x), 23)]>;
def MinifloatOfSingle : Rule<(CodeOfSingle (Not:$type scaleType), $mode, $x), [
  (Is (FormatOf $type), anyMinifloat), (SizeBits:$size F32, $x), (Less:$isNegative $x, 0),
  (Max:$power (ShrU $size, 23), 1), (Max:$keptPower $power, (Sub 128, $bias)),
  (Sub:$digits $size, (Shl (Sub $power, 1), 23)),
  (Min:$cut (Add fractionGap, (Sub $keptPower, $power)), 30),
  (ShrU:$kept $digits, $cut), (Unsigned:$lost $digits, $cut), (Shl:$half 1, (Sub $cut, 1)),
  (Eq:$isOutward $mode, (Cond $isNegative, RoundingMode_downward, RoundingMode_upward)),
  (Cond:$stepsOut (Matches $mode, toNearest),
        (Or (Less $half, $lost),
            (And (Eq $lost, $half), (Or (Eq $mode, RoundingMode_to_nearest_away), (Has $kept, 1)))),
        (And $isOutward, (Ne $lost, 0))),
  (Add:$rounded (Add (Shl (Sub $keptPower, (Sub 128, $bias)), $fraction), $kept),
                (Cast Int, $stepsOut)),
  (LargestCode:$largest $format),
  (And:$overflows (Less $largest, $rounded), (Ne $specials, Specials_None),
                  (Or (Matches $mode, toNearest), $isOutward, (AtMost f32Infinity, $size))),
  (Cond:$code $overflows, (Add $largest, 1), (Min $rounded, $largest)),
  (Cond (And (BitsAreNaN F32, $x), (Eq $specials, Specials_IEEE)), -1,
  (Cond (And (Eq $specials, Specials_SignIsNaN), (Or $overflows, (Eq $code, 0))), $code,
        (BitOr $code, (Shl (Cast Int, $isNegative), magnitudeWidth))))]>;

//===- Casts ----------------------------------------------------------------------------------===//

defm NamedLike : ElementClass<(NamedFloatType ?, ?)>;
// One of the two types is f32.
defm AsFormat : Define<[Type, Type, Int], Int, (ins $from, $to, $x), [
  (Cond (Eq $from, $to), $x,
  (Cond (NamedLike $from), (SingleOfCode $from, $x),
  (Cond (NamedLike $to), (CodeOfSingle $to, toEven, (Signed $x, 32)),
        (IEEE IEEE_Convert, toEven, $from, $to, (List $x)))))]>;

def NamedFloatWidens : Rule<(Meaning (arith_extf:$op (Typed:$x NamedLike))), [
  (Map (Each:$lane (ScalarsOf $x)), (ScalarOf:$to (TypeOf $op)),
       (ScalarFrom $to, (AsFormat F32, $to, (SingleOfCode (TypeOf $lane), (NumberOf $lane))),
                   (IsPoison $lane)))]>;
// A format without NaN has nothing to give for one.
def NamedFloatNarrows : Rule<(Meaning (And (arith_truncf:$op $x), (Typed NamedLike))), [
  (If (AtMost (BitWidth (TypeOf $x)), 32)), (ScalarOf:$to (TypeOf $op)),
  (Cast:$mode RoundingMode, (Max (Cast Int, (roundingmode $op)), 0)),
  (Map (Each:$lane (ScalarsOf $x)), (AsFormat:$single (TypeOf $lane), F32, (NumberOf $lane)),
    (ScalarFrom $to, (CodeOfSingle $to, $mode, (Signed $single, 32)),
                (Or (IsPoison $lane), (And (BitsAreNaN F32, $single),
                                           (Matches (FormatOf $to),
                                                    (Minifloat ?, ?, ?, Specials_None))))))]>;

//===- Which are tried ------------------------------------------------------------------------===//

// Each of these takes the solver about a second, so they are few.
multiclass CastsBetween<list<string> rules, dag from, dag to> {
  defm NAME # From : Define<[OpName], Types, (ins ?), [from]>;
  defm NAME # To : Define<[OpName], Types, (ins ?), [to]>;
  def NAME # Operands : StandIn<SampleTypes, !cast<Fn>(NAME # "From")>;
  def NAME # Results : StandIn<SampleResultTypes, !cast<Fn>(NAME # "To")>;
  def NAME : StandInsFor<rules,
                         [!cast<StandIn>(NAME # "Operands"), !cast<StandIn>(NAME # "Results"),
                          onlyTheSamples]>;
}
// One for each kind of special encodings.
defvar roundedFormats = (List (NamedFloatType "f8E5M2", 8), (NamedFloatType "f8E4M3FN", 8),
                              (NamedFloatType "f8E4M3FNUZ", 8), (NamedFloatType "f4E2M1FN", 4),
                              scaleType);
defm Decodes : CastsBetween<["DecodeExtF"],
  (Concat roundedFormats, (List (NamedFloatType "f8E4M3", 8), (NamedFloatType "f8E3M4", 8),
                                (NamedFloatType "f8E5M2FNUZ", 8),
                                (NamedFloatType "f8E4M3B11FNUZ", 8),
                                (NamedFloatType "f6E2M3FN", 6), (NamedFloatType "f6E3M2FN", 6))),
  (List F32)>;
defm Encodes : CastsBetween<["EncodeTruncF", "ExponentTruncF"], (List F32), roundedFormats>;
defm Rounded : CastsBetween<["WidenTruncF", "RoundTruncF"], (List F32), (List F16, BF16Type)>;
// On both sides of each width at which `StickyInt` takes another step.
defm RoundedOnce : CastsBetween<["RoundSIToFPOnce", "RoundUIToFPOnce"],
  (IntsOfWidths (List 8, 24, 25, 26, 32, 38, 39, 40, 52, 53, 54, 64)), (List BF16Type)>;

#endif
