// Floats that are narrower than f32, by arithmetic on the f32 that holds one: rounding to a format,
// and a format's encoding both ways. All values here are source values, f32 or i32 or their
// vectors.
#ifndef SPIRULE_RULES_TYPES_FLOATFORMATS
#define SPIRULE_RULES_TYPES_FLOATFORMATS
include "ops/Math.td"
include "rules/types/FloatFlags.td"

//===- Formats --------------------------------------------------------------------------------===//

// Which encodings of a format are not finite numbers.
def Specials : Enum;
defm Specials : Enumerate<Specials, [
  // The highest exponent gives infinities and NaNs.
  "IEEE",
  // The highest magnitude is NaN.
  "TopIsNaN",
  // The sign bit alone is NaN, so there is one zero.
  "SignIsNaN",
  "None"]>;

def FloatFormat : Sort;
// A sign, an exponent and a fraction, with subnormals that are normal in f32.
def Minifloat
    : Ctor<(fields Int:$exponent, Int:$fraction, Int:$bias, Specials:$specials), FloatFormat>;
// The upper half of an f32.
def UpperHalf : Ctor<(fields), FloatFormat>;
// The exponent of an f32, and nothing else.
def ExponentOnly : Ctor<(fields), FloatFormat>;

def FormatOf : Fn<[Type], FloatFormat>, Cached;
def FormatOfF16 : Rule<(FormatOf F16), [(Minifloat 5, 10, 15, Specials_IEEE)]>;
def FormatOfBF16 : Rule<(FormatOf BF16Type), [(UpperHalf)]>;
def FormatOfF8E8M0FNU : Rule<(FormatOf (NamedFloatType "f8E8M0FNU", ?)), [(ExponentOnly)]>;

class NamedFormat<string name, int exponent, int fraction, int bias, Enumerant specials>
    : Rule<(FormatOf (NamedFloatType name, ?)), [(Minifloat exponent, fraction, bias, specials)]>;
def FormatOfF8E5M2 : NamedFormat<"f8E5M2", 5, 2, 15, Specials_IEEE>;
def FormatOfF8E4M3 : NamedFormat<"f8E4M3", 4, 3, 7, Specials_IEEE>;
def FormatOfF8E3M4 : NamedFormat<"f8E3M4", 3, 4, 3, Specials_IEEE>;
def FormatOfF8E4M3FN : NamedFormat<"f8E4M3FN", 4, 3, 7, Specials_TopIsNaN>;
def FormatOfF8E5M2FNUZ : NamedFormat<"f8E5M2FNUZ", 5, 2, 16, Specials_SignIsNaN>;
def FormatOfF8E4M3FNUZ : NamedFormat<"f8E4M3FNUZ", 4, 3, 8, Specials_SignIsNaN>;
def FormatOfF8E4M3B11FNUZ : NamedFormat<"f8E4M3B11FNUZ", 4, 3, 11, Specials_SignIsNaN>;
def FormatOfF6E2M3FN : NamedFormat<"f6E2M3FN", 2, 3, 1, Specials_None>;
def FormatOfF6E3M2FN : NamedFormat<"f6E3M2FN", 3, 2, 3, Specials_None>;
def FormatOfF4E2M1FN : NamedFormat<"f4E2M1FN", 2, 1, 1, Specials_None>;

defvar f32Magnitude = 0x7FFFFFFF;
defvar f32Infinity = 0x7F800000;
defvar f32QuietNaN = 0x7FC00000;
defvar f32Sign = !shl(-1, 31);

// In terms of a Minifloat's fields: the bits of the magnitude, how far they move to lie as in an
// f32, what then corrects the exponent, and the f32 bits of the least normal number.
defvar magnitudeWidth = (Add $exponent, $fraction);
defvar fractionGap = (Sub 23, $fraction);
defvar rebias = (Shl (Sub 127, $bias), 23);
defvar leastNormal = (Shl (Sub 128, $bias), 23);

// A Minifloat's largest finite number: its encoding, and its bits as an f32.
def LargestCode : Fn<[FloatFormat], Int, (ins (Minifloat $exponent, $fraction, ?, $specials)), [
  (Sub (LowMask magnitudeWidth), (Cond (Eq $specials, Specials_IEEE), (Shl 1, $fraction),
                                       (Cond (Eq $specials, Specials_TopIsNaN), 1, 0)))]>;
def LargestBits : Fn<[FloatFormat], Int, (ins (Minifloat:$format ?, $fraction, $bias, ?)), [
  (Add (Shl (LargestCode $format), fractionGap), rebias)]>;

def TwoToThe : Fn<[Int], Float, (ins $n), [(FloatFromBits F32, (Shl (Add 127, $n), 23))]>;

//===- Small steps ----------------------------------------------------------------------------===//

// An f32 as an i32 of the same bits, and back.
def WordOfFloat : Builder<[Value], Value, (ins (Typed:$x $type)), [
  (As (WithScalar $type, I32), (arith_bitcast $x))]>;
def FloatOfWord : Builder<[Value], Value, (ins (Typed:$word $type)), [
  (As (WithScalar $type, F32), (arith_bitcast $word))]>;

// (ResizedFloat x, type, flags) is a converted float under another converted float type, which may
// be its own. Widening is exact, but Mesa joins it with a conversion before it and skips that
// one's rounding.
def ResizedFloat : Builder<[Value, Type, FastMathFlags], Value>;
def ResizeNoFloat : Rule<(ResizedFloat (Typed:$x $type), $type, ?), [(Use $x)]>;
def ResizeFloat : Rule<(ResizedFloat $x, $type, $flags), [
  (Cond (Or (Less (BitWidth $type), (BitWidth (TypeOf $x))),
            (Matches $x, (Or spirv_FConvert, spirv_ConvertSToF, spirv_ConvertUToF))),
        (As $type, (spirv_FConvert $x, asFlagged)), (As $type, (spirv_FConvert $x)))]>;

// The key of a source op whose result is exact however a driver arranges it.
defvar rearranged = (fastmath (Union FastMathFlags_reassoc, FastMathFlags_contract));

// The keys of comparisons, as `(arith_cmpi $a, $b, cmpUgt)`.
defvar cmpEq = (cmpi_predicate CmpIPredicate_eq);
defvar cmpNe = (cmpi_predicate CmpIPredicate_ne);
defvar cmpSlt = (cmpi_predicate CmpIPredicate_slt);
defvar cmpSge = (cmpi_predicate CmpIPredicate_sge);
defvar cmpUlt = (cmpi_predicate CmpIPredicate_ult);
defvar cmpUgt = (cmpi_predicate CmpIPredicate_ugt);
defvar cmpOeq = (cmpf_predicate CmpFPredicate_oeq);
defvar cmpOne = (cmpf_predicate CmpFPredicate_one);
defvar cmpOlt = (cmpf_predicate CmpFPredicate_olt);

//===- Rounding -------------------------------------------------------------------------------===//

defvar toNearest = (Or RoundingMode_to_nearest_even, RoundingMode_to_nearest_away);

// Whether a directed mode rounds the number with these f32 bits away from zero.
def RoundsOutward : Builder<[Value, RoundingMode], Value>;
def RoundsOutwardNever : Rule<(RoundsOutward (Typed $type), RoundingMode_toward_zero), [
  (ArithInt (WithScalar $type, I1), 0)]>;
def RoundsOutwardIfPositive
    : Rule<(RoundsOutward $bits, RoundingMode_upward), [(arith_cmpi $bits, 0, cmpSge)]>;
def RoundsOutwardIfNegative
    : Rule<(RoundsOutward $bits, RoundingMode_downward), [(arith_cmpi $bits, 0, cmpSlt)]>;

// (WholeMagnitude magnitude, bits, mode) rounds the magnitude of a number to a whole one.
def WholeMagnitude : Builder<[Value, Value, RoundingMode], Value>;
// Without an extended instruction set, a sum that has no room for a fraction does it.
def WholeMagnitudeEven : Rule<(WholeMagnitude $x, ?, RoundingMode_to_nearest_even), [
  (Cond (Or (Offers Capability_Shader), (IsKernelTarget)), (math_roundeven $x),
        (arith_subf (arith_addf $x, (TwoToThe 23)), (TwoToThe 23)))]>;
def WholeMagnitudeAway : Rule<(WholeMagnitude $x, ?, RoundingMode_to_nearest_away), [
  (math_floor:$down $x),
  (arith_select (arith_cmpf (arith_subf $x, $down), (Real "0.5"), cmpOlt), $down, (math_ceil $x))]>;
def WholeMagnitudeDirected : Rule<(WholeMagnitude $x, $bits, (Not:$mode toNearest)), [
  (arith_select (RoundsOutward $bits, $mode), (math_ceil $x), (math_floor $x))],
  [WholeMagnitudeEven, WholeMagnitudeAway]>;

// An f32, rounded to one that the format has. What overflows the format becomes infinite.
def RoundFloat : Builder<[Value, FloatFormat, RoundingMode], Value>;

// Counts the number in units of the format's last place. Both scalings are by powers of two.
def RoundToMinifloat : Rule<(RoundFloat $x, (Minifloat:$format ?, $fraction, $bias, ?), $mode), [
  (LargestBits:$largest $format),
  (WordOfFloat:$bits $x),
  (arith_andi:$magnitude $bits, f32Magnitude),
  (arith_select:$power (arith_cmpi $magnitude, leastNormal, cmpUlt), leastNormal,
                       (arith_andi $bits, f32Infinity)),
  (arith_subi:$unit $power, (Shl $fraction, 23)),
  (arith_mulf:$units (FloatOfWord $magnitude), (FloatOfWord (arith_subi 0x7F000000, $unit))),
  (WordOfFloat:$rounded (arith_mulf (WholeMagnitude $units, $bits, $mode), (FloatOfWord $unit))),
  (arith_select:$special (arith_cmpi $magnitude, f32Infinity, cmpUgt),
                         (ArithInt (TypeOf $bits), f32QuietNaN), f32Infinity),
  (Cond:$tooLarge (Matches $mode, toNearest), $special,
     (arith_select (arith_ori (RoundsOutward $bits, $mode),
                              (arith_cmpi $magnitude, !sub(f32Infinity, 1), cmpUgt)),
                   $special, $largest)),
  (arith_select:$result (arith_cmpi $rounded, $largest, cmpUgt), $tooLarge, $rounded),
  (FloatOfWord (arith_ori $result, (arith_xori $bits, $magnitude)))]>;

// What to add to f32 bits so that cutting off the lower half rounds.
def LowerHalfCarry : Builder<[Value, RoundingMode], Value>;
def CarryToEven : Rule<(LowerHalfCarry $bits, RoundingMode_to_nearest_even), [
  (arith_addi (arith_andi (arith_shrui $bits, 16), 1), 0x7FFF)]>;
def CarryAway
    : Rule<(LowerHalfCarry (Typed $type), RoundingMode_to_nearest_away),
           [(ArithInt $type, 0x8000)]>;
def CarryOutward : Rule<(LowerHalfCarry (Typed:$bits $type), (Not:$mode toNearest)), [
  (arith_select (RoundsOutward $bits, $mode), (ArithInt $type, 0xFFFF), 0)],
  [CarryToEven, CarryAway]>;

def RoundToUpperHalf : Rule<(RoundFloat $x, UpperHalf, $mode), [
  (WordOfFloat:$bits $x),
  (arith_cmpi:$isNaN (arith_andi $bits, f32Magnitude), f32Infinity, cmpUgt),
  (arith_select:$carried $isNaN, (arith_ori $bits, f32QuietNaN),
                         (arith_addi $bits, (LowerHalfCarry $bits, $mode))),
  (FloatOfWord (arith_andi $carried, -65536))]>;

// What a converted f32 was before `RoundFloat` or `RoundLoosely`. It may fail.
def Unrounded : Fn<[Value], Value>;
def UnroundedMinifloat : Rule<(Unrounded (spirv_Bitcast (spirv_BitwiseOr spirv_Select,
    (spirv_BitwiseXor (spirv_Bitcast:$bits $x), (spirv_BitwiseAnd $bits, ?))))), [(Use $x)]>;
def UnroundedUpperHalf : Rule<(Unrounded (spirv_Bitcast (spirv_BitwiseAnd
    (spirv_Select ?, (spirv_BitwiseOr (spirv_Bitcast $x), (Const f32QuietNaN)), ?), ?))), [
  (Use $x)]>;
def UnroundedLooseUpperHalf : Rule<(Unrounded (spirv_Bitcast (spirv_BitwiseAnd
    (spirv_IAdd (spirv_Bitcast $x), (Const 0x8000)), ?))), [(Use $x)]>;
def UnroundedHalf : Rule<(Unrounded (spirv_QuantizeToF16 $x)), [(Use $x)]>;

// An f32 that is finite, rounded either way to one that the format has. A subnormal may become 0.
def RoundLoosely : Builder<[Value, FloatFormat], Value>;
let group = CompileOnly in
def RoundHalfLoosely : Rule<(RoundLoosely (Typed:$x $type), (Minifloat 5, 10, ?, ?)), [
  (If (HasLooseFloats)), (Lift $type, (spirv_QuantizeToF16 $x))]>;
def RoundUpperHalfLoosely : Rule<(RoundLoosely $x, UpperHalf), [
  (FloatOfWord (arith_andi (arith_addi (WordOfFloat $x), 0x8000), -65536))]>;

//===- Encoding -------------------------------------------------------------------------------===//

// The encoding of an f32 that `RoundFloat` gave, with zeros above it.
def EncodeFloat : Builder<[Value, FloatFormat], Value>;
def EncodeUpperHalf : Rule<(EncodeFloat $x, UpperHalf), [(arith_shrui (WordOfFloat $x), 16)]>;
def EncodeExponent : Rule<(EncodeFloat $x, ExponentOnly), [
  (arith_andi (arith_shrui (WordOfFloat $x), 23), 0xFF)]>;

// (EncodeSpecials code, sign, magnitude, format) joins a sign to the code of a magnitude, which is
// right only where the f32 bits of that magnitude are in range.
def EncodeSpecials : Builder<[Value, Value, Value, FloatFormat], Value>;
defvar outOfRange = (arith_cmpi $magnitude, (LargestBits $format), cmpUgt);
def EncodeIEEE : Rule<(EncodeSpecials $code, $sign, $magnitude,
                                      (Minifloat:$format $exponent, $fraction, ?, Specials_IEEE)), [
  (arith_andi:$special (arith_shrui $magnitude, fractionGap), (LowMask magnitudeWidth)),
  (arith_ori (arith_select outOfRange, $special, $code), $sign)]>;
def EncodeSaturating : Rule<(EncodeSpecials $code, $sign, ?,
    (Minifloat $exponent, $fraction, ?, (Or Specials_TopIsNaN, Specials_None))), [
  (arith_ori (arith_minui $code, (LowMask magnitudeWidth)), $sign)]>;
def EncodeOneZero : Rule<(EncodeSpecials $code, $sign, $magnitude,
    (Minifloat:$format $exponent, $fraction, ?, Specials_SignIsNaN)), [
  (arith_select:$finite (arith_cmpi $code, 0, cmpEq), $code, (arith_ori $code, $sign)),
  (arith_select outOfRange, (Shl 1, magnitudeWidth), $finite)]>;

def EncodeMinifloat : Rule<(EncodeFloat $x, (Minifloat:$format $exponent, $fraction, $bias, ?)), [
  (TwoToThe:$perUnit (Add (Sub $bias, 1), $fraction)),
  (WordOfFloat:$bits $x),
  (arith_andi:$magnitude $bits, f32Magnitude),
  (arith_mulf:$units (FloatOfWord (arith_minui $magnitude, leastNormal)), $perUnit),
  (arith_select:$code (arith_cmpi $magnitude, leastNormal, cmpUlt),
                      (As (TypeOf $bits), (arith_fptosi $units)),
                      (arith_shrui (arith_subi $magnitude, rebias), fractionGap)),
  (arith_shrui:$sign (arith_xori $bits, $magnitude), (Sub 31, magnitudeWidth)),
  (EncodeSpecials $code, $sign, $magnitude, $format)]>;

//===- Decoding -------------------------------------------------------------------------------===//

// The f32 whose encoding is in the low bits of an i32.
def DecodeFloat : Builder<[Value, FloatFormat], Value>;
def DecodeUpperHalf : Rule<(DecodeFloat $code, UpperHalf), [(FloatOfWord (arith_shli $code, 16))]>;
// The least is a subnormal f32, whose one fraction bit makes the greatest a NaN.
def DecodeExponent : Rule<(DecodeFloat $code, ExponentOnly), [
  (arith_andi:$exponent $code, 0xFF),
  (arith_shli:$bits $exponent, 23),
  (arith_cmpi:$isNormal (arith_subi $exponent, 1), 0xFE, cmpUlt),
  (FloatOfWord (arith_select $isNormal, $bits, (arith_ori $bits, 0x400000)))]>;

// (DecodeSpecials bits, code, magnitude, format) corrects the f32 bits of a magnitude where the
// code is not a finite number.
def DecodeSpecials : Builder<[Value, Value, Value, FloatFormat], Value>;
def DecodeNoSpecials : Rule<(DecodeSpecials $bits, ?, ?, (Minifloat ?, ?, ?, Specials_None)),
                            [(Use $bits)]>;
def DecodeTopCodes : Rule<(DecodeSpecials $bits, ?, $magnitude,
    (Minifloat:$format ?, ?, ?, (Or Specials_IEEE, Specials_TopIsNaN))), [
  (arith_select (arith_cmpi $magnitude, (LargestCode $format), cmpUgt),
                (arith_ori $bits, f32Infinity), $bits)]>;
def DecodeSignAsNaN : Rule<(DecodeSpecials $bits, $code, ?,
                                           (Minifloat $exponent, $fraction, ?,
                                                      Specials_SignIsNaN)), [
  (arith_cmpi:$isNaN (arith_shli $code, (Sub 31, magnitudeWidth)), f32Sign, cmpEq),
  (arith_select $isNaN, f32QuietNaN, $bits)]>;

def DecodeMinifloat : Rule<(DecodeFloat (Typed:$code $type),
                                        (Minifloat:$format $exponent, $fraction, $bias, ?)), [
  (TwoToThe:$unit (Sub (Sub 1, $bias), $fraction)),
  (arith_andi:$magnitude $code, (LowMask magnitudeWidth)),
  (arith_mulf:$subnormal (As (WithScalar $type, F32), (arith_sitofp $magnitude)), $unit),
  (arith_select:$finite (arith_cmpi $magnitude, (Shl 1, $fraction), cmpUlt),
                        (WordOfFloat $subnormal),
                        (arith_addi (arith_shli $magnitude, fractionGap), rebias)),
  (arith_andi:$sign (arith_shli $code, (Sub 31, magnitudeWidth)), f32Sign),
  (FloatOfWord (arith_ori (DecodeSpecials $finite, $code, $magnitude, $format), $sign))]>;

#endif
