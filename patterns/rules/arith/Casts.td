// Conversions between integers and floats of every width.
#ifndef SPIRULE_RULES_ARITH_CASTS
#define SPIRULE_RULES_ARITH_CASTS
include "rules/arith/Integers.td"

//===- Between floats: the parts --------------------------------------------------------------===//

// (FlaggedAs x, type, flags) is a source float, or each lane, as the nearest of another float type,
// which may be its own.
def FlaggedAs : Builder<[Value, Type, FastMathFlags], Value>;
def AsSameFloat : Rule<(FlaggedAs (Typed:$x $type), $to, ?), [
  (If (Eq (ScalarOf $type), $to)), (Use $x)]>;
def AsOtherFloat : Rule<(FlaggedAs (Typed:$x $from), $to, $flags), [
  (Unless (Eq (ScalarOf $from), $to)),
  (BitWidth:$had $from), (BitWidth:$wanted $to), (WithScalar:$type $from, $to),
  (Cond (Less $had, $wanted), (As $type, (arith_extf $x, withFlags)),
        (As $type, (arith_truncf (Cond (Eq $had, $wanted), (FlaggedAs $x, F32, $flags), $x),
                                 withFlags)))]>;
def AsFloat : Builder<[Value, Type], Value, (ins $x, $to), [
  (FlaggedAs $x, $to, FastMathFlags_none)]>;

// The math ops that round their result, and so need a float of its very type or a wider one.
defvar roundingMathOps = (Or math_acos, math_acosh, math_asin, math_asinh, math_atan,
                             math_atan2, math_atanh, math_cbrt, math_cos, math_cosh, math_erf,
                             math_erfc, math_exp, math_exp2, math_expm1, math_fma, math_fpowi,
                             math_log, math_log10, math_log1p, math_log2, math_powf,
                             math_rsqrt, math_sin, math_sinh, math_sqrt, math_tan, math_tanh);

// (Loosened x, flags) is an emulated float as a converted f32, without the steps that an op with
// these flags can do without. It fails if there are none.
def Loosened : Fn<[Value, FastMathFlags], Value>;
def LoosenedRounding : Rule<(Loosened (Or:$x arith_addf, arith_subf, arith_mulf, arith_divf,
                                             arith_truncf, roundingMathOps), $flags), [
  (If (MayRearrange (CommonFlags $flags, (fastmath $x)))),
  (Is (Lookup (AttrsOf $x), "roundingmode"), Absent), (Unrounded (Lowered $x))]>;
def LoosenedSubnormals : Rule<(Loosened $x, $flags), [
  (If mayApproximate), (WithoutSubnormals (Lowered $x))], [LoosenedRounding]>;

// (Shortfall x, bits) is what the f32 with these bits lacks of the magnitude of an f64.
def Shortfall : Builder<[Value, Value], Value, (ins $x, $bits), [
  (arith_subf (math_absf $x), (AsFloat (FloatOfWord (arith_andi $bits, f32Magnitude)), F64))]>;

// The bits of the f32 that an f64 gives when it is rounded toward zero. The device's own conversion
// is at most one step further out.
def TruncatedBits : Builder<[Value], Value, (ins $x), [
  (WordOfFloat:$near (AsFloat $x, F32)),
  (arith_select (arith_cmpf (Shortfall $x, $near), 0, cmpOlt), (arith_subi $near, 1), $near)]>;

defvar isInexact = (arith_cmpf (Shortfall $x, $inner), 0, cmpOne);

// A source float as an f32 that rounds to any narrower format as the float itself does. An f64 is
// rounded to odd, so that the last bit remembers whether any was lost.
def StickyF32 : Builder<[Value], Value>;
def StickyNarrow : Rule<(StickyF32 (Typed:$x $type)), [
  (Unless (Eq (ScalarOf $type), F64)), (AsFloat $x, F32)]>;
def StickyDouble : Rule<(StickyF32 (Typed:$x $type)), [
  (If (Eq (ScalarOf $type), F64)),
  (TruncatedBits:$inner $x),
  (FloatOfWord (arith_select isInexact, (arith_ori $inner, 1), $inner))]>;

// (Narrowed x, scalarType, mode) is a source float, rounded to a narrower type but held as an f32.
def Narrowed : Builder<[Value, Type, RoundingMode], Value>;
def NarrowToFormat : Rule<(Narrowed $x, (Not:$to F32), $mode), [
  (FormatOf:$format $to), (RoundFloat (StickyF32 $x), $format, $mode)]>;
// Only an f64 is wider.
def NarrowDirected : Rule<(Narrowed $x, F32, (Not:$mode toNearest)), [
  (TruncatedBits:$inner $x),
  (FloatOfWord (arith_select (arith_andi isInexact, (RoundsOutward $inner, $mode)),
                             (arith_addi $inner, 1), $inner))]>;
// The step above the largest f32 is as long as any other of its exponent. A step from 0 may be 0,
// on a device without subnormals.
def NarrowToNearest : Rule<(Narrowed $x, F32, toNearest:$mode), [
  (TruncatedBits:$inner $x),
  (arith_subf:$step (Shortfall $x, (arith_andi $inner, -2)), (Shortfall $x, (arith_ori $inner, 1))),
  (arith_mulf:$half $step, (Real "0.5")),
  (Shortfall:$lost $x, $inner),
  (arith_andi:$ties (arith_cmpf $lost, $half, cmpOeq), (arith_cmpf $lost, 0, cmpOne)),
  (Cond:$tiesOutward (Eq $mode, RoundingMode_to_nearest_away), $ties,
                     (arith_andi $ties, (As (TypeOf $ties), (arith_trunci $inner)))),
  (FloatOfWord (arith_select (arith_ori (arith_cmpf $half, $lost, cmpOlt), $tiesOutward),
                             (arith_addi $inner, 1), $inner))]>;

defvar anyMode = (Or toNearest, RoundingMode_downward, RoundingMode_upward,
                     RoundingMode_toward_zero);
defvar modeOrNearest = (Cond (Matches $mode, anyMode), $mode, RoundingMode_to_nearest_even);

def DecorationOfMode : Fn<[RoundingMode], FPRoundingMode>;
def DecorateRTE : Rule<(DecorationOfMode RoundingMode_to_nearest_even), [(Use FPRoundingMode_RTE)]>;
def DecorateRTN : Rule<(DecorationOfMode RoundingMode_downward), [(Use FPRoundingMode_RTN)]>;
def DecorateRTP : Rule<(DecorationOfMode RoundingMode_upward), [(Use FPRoundingMode_RTP)]>;
def DecorateRTZ : Rule<(DecorationOfMode RoundingMode_toward_zero), [(Use FPRoundingMode_RTZ)]>;

defvar truncates = (arith_truncf:$result (Typed:$a (Held ?)), (roundingmode $mode),
                                        (fastmath $_flags));
defvar toNative = (Is (TypeOf $result), (Held:$type (Or Holding_Native, Holding_Inert)));

defvar scaleType = (NamedFloatType "f8E8M0FNU", 8);

//===- Integers to floats: the parts ----------------------------------------------------------===//

// (StickyInt n, isSigned) is a source integer with few enough significant bits for an f32, which
// rounds to a bf16 as the integer does. Wherever it reaches a threshold, the bits that lie ten
// places lower and below are folded into one.
def StickyInt : Builder<[Value, Bool], Value, (ins (Typed:$n $type), $isSigned), [
  (BitWidth:$bits $type),
  (Filter:$thresholds (Each:$power (List 24, 38, 52)),
                      (Less $power, (Cond $isSigned, (Sub $bits, 1), $bits))),
  (Fold (From:$v $n), (Each:$power $thresholds),
    (LowMask:$low (Sub $power, 10)),
    (Cond:$small $isSigned,
      (arith_cmpi (arith_addi $v, (Shl 1, $power)), (Shl 2, $power), cmpUlt),
      (arith_cmpi $v, (Shl 1, $power), cmpUlt)),
    (arith_select $small, $v,
      (arith_andi (arith_ori $v, (arith_addi (arith_andi $v, $low), $low)), (BitNot $low))))]>;

let group = ArithToSPIRV in {

//===- Between integers -----------------------------------------------------------------------===//

// MLIR folds the cast of a constant before it lowers it.
multiclass CastInts<Op op, Fn cast> {
  def Lower # NAME : Rule<(op:$result $v), [(cast $v, (TypeOf $result))]>;
  def Fold # NAME : Rule<(op:$result (arith_constant:$v (value (IntAttr $from, $n)))), [
    (ElementBits:$bits $from), (Convert:$type (TypeOf $result)), (If (Succeeds (Lowered $v))),
    (Unless (IsVector $type)),
    (SpirvInt $type, !if(!eq(cast, CastSigned), (Signed $n, $bits), (Unsigned $n, $bits)))]>;
}
defm ExtSI : CastInts<arith_extsi, CastSigned>;
defm ExtUI : CastInts<arith_extui, CastUnsigned>;
defm IndexCast : CastInts<arith_index_cast, CastSigned>;
defm IndexCastUI : CastInts<arith_index_castui, CastUnsigned>;

def LowerTruncI : Rule<(arith_trunci:$result $v, (overflowFlags ?)), [
  (CastSigned $v, (TypeOf $result))]>;

//===- Between integers and floats ------------------------------------------------------------===//

// An emulated result is left to ComputeArithInF32, but for bf16: all other formats overflow before
// an f32 loses a bit.
multiclass IntToFloat<Op from, Op to, Fn extended, bit isSigned> {
  defvar nativeResult = (Is (TypeOf $result), (Held Holding_Native));
  def Lower # NAME : Rule<(from:$result numericA), [
    nativeResult, (to (extended $a), (MoreAttrs (Marks (ImpliedFlags))))]>;
  def Round # NAME # Once : Rule<(from:$result (Typed:$a (Held (Not Holding_Bool)))), [
    (Is (TypeOf $result), (Held:$type (Or Holding_Widened, Holding_Inert))),
    (Is (ScalarOf $type), BF16Type),
    (StickyInt:$sticky $a, (Cast Bool, !if(isSigned, 1, 0))),
    (arith_truncf (As (WithScalar $type, F32), (from $sticky)))]>;
}
defm SIToFP : IntToFloat<arith_sitofp, spirv_ConvertSToF, SignExtended, true>;
defm UIToFP : IntToFloat<arith_uitofp, spirv_ConvertUToF, ZeroExtended, false>;

def BoolUIToFP : Rule<(arith_uitofp:$result boolA), [
  (Is (TypeOf $result), (Held:$type Holding_Native)),
  (SpirvFloat:$zero (Convert $type), 0),
  (spirv_Select $a, (SpirvFloat (Convert $type), 1), $zero)]>;
// Drivers turn a choice between -1 and 0 into a negation, which gives -0.
def BoolSIToFP : Rule<(arith_sitofp:$result boolA), [
  (Is (TypeOf $result), (Held:$type Holding_Native)),
  (spirv_ConvertSToF (ChooseInt $a, (Convert (WithScalar $type, I32)), -1),
                     (MoreAttrs (Marks (ImpliedFlags))))]>;

// A result that is out of range is poison.
multiclass FloatToInt<Op from, Op to> {
  def Lower # NAME : Rule<(from:$result numericA), [
    (Is (TypeOf $result), (Held (Or Holding_Native, Holding_Widened))), (to $a)]>;
  def Bool # NAME : Rule<(from:$result numericA), [
    (Is (TypeOf $result), (Held:$type Holding_Bool)),
    (spirv_INotEqual (As (Convert (WithScalar $type, I32)), (to $a)), 0)]>;
}
defm FPToSI : FloatToInt<arith_fptosi, spirv_ConvertFToS>;
defm FPToUI : FloatToInt<arith_fptoui, spirv_ConvertFToU>;

def LowerBitcast : Rule<(arith_bitcast:$result nativeA), [
  (Is (TypeOf $result), (Held:$type Holding_Native)),
  (Reinterpreted (Lowered $a), (Convert $type))]>;
def BitcastToItself : Rule<(arith_bitcast:$result (Typed:$a (Held:$type ?))), [
  (If (Eq (TypeOf $result), $type)), (Lowered $a)], [LowerBitcast]>;
def EmulateBitcast : Rule<(arith_bitcast:$result (Typed:$a (Held:$from ?))), [
  (TypeOf:$to $result), (If (Or (Emulated $from), (Emulated $to))), (Unless (Eq $to, $from)),
  (FromBits $to, (ToBits $a, (Convert (IntLike $from))))], [LowerBitcast]>;

def RefuseMemRefBitcast : Rule<(arith_bitcast (Typed (MemRefType ?, ?, ?, ?))), [
  (Refuse "a buffer cannot be seen under another element type; cast what is loaded from it")],
  [BitcastToItself, EmulateBitcast]>;

//===- Between floats -------------------------------------------------------------------------===//

def LowerExtF
    : Rule<(arith_extf:$result (Typed:$a (Held (Not Holding_Encoded))), (fastmath $flags)), [
  (ResizedFloat (Lowered $a), (Convert (TypeOf $result)), $flags)]>;
def LowerExtFLoosely
    : Rule<(arith_extf:$result (Typed:$a (Held Holding_Widened)), (fastmath $flags)), [
  (ResizedFloat (Loosened $a, $flags), (Convert (TypeOf $result)), $flags)], [LowerExtF]>;
def DecodeExtF : Rule<(arith_extf:$result (Typed:$a (Held:$type Holding_Encoded)), (fastmath ?)), [
  (FormatOf:$format (ScalarOf $type)),
  (AsFloat (DecodeFloat (AsWord (Lowered $a), $type), $format), (ScalarOf (TypeOf $result)))]>;

// Without a mode, the device rounds as it does by default. Some go from f64 to f16 by way of f32.
def LowerTruncF : Rule<truncates, [
  toNative, (Unless (Matches $mode, anyMode)),
  (Cond:$source (And (Eq (ScalarOf $type), F16), (Not (Has $_flags, FastMathFlags_afn))),
                (StickyF32 $a), $a),
  (ResizedFloat (Lowered $source), (Convert $type), $_flags)]>;
// A shader may have FPRoundingMode only on what it stores, so it rounds first and converts exactly.
def RoundTruncF : Rule<truncates, [
  toNative, (If (Matches $mode, anyMode)),
  (ResizedFloat (Lowered (Narrowed $a, (ScalarOf $type), $mode)), (Convert $type), $_flags)]>;
def DecorateTruncF : Rule<truncates, [
  (Is (TypeOf $result), (Held (Or Holding_Native, Holding_Inert))),
  (Is $mode, (Or RoundingMode_to_nearest_even, RoundingMode_downward, RoundingMode_upward,
                 RoundingMode_toward_zero)),
  (If (IsKernelTarget)),
  (spirv_FConvert $a, (fp_rounding_mode (DecorationOfMode $mode)))], [RoundTruncF]>;
def WidenTruncF : Rule<truncates, [
  (Is (TypeOf $result), (Held:$type Holding_Widened)),
  (Lowered (Narrowed $a, (ScalarOf $type), modeOrNearest))]>;
def WidenTruncFLoosely : Rule<truncates, [
  (Is (TypeOf $result), (Held:$type Holding_Widened)), (Unless (Matches $mode, anyMode)),
  (If (Has $_flags, FastMathFlags_afn), (Has $_flags, FastMathFlags_nnan),
      (Has $_flags, FastMathFlags_ninf)),
  (Lowered (RoundLoosely (FlaggedAs $a, F32, $_flags), (FormatOf (ScalarOf $type))))]>;
def EncodeTruncF : Rule<truncates, [
  (Is (TypeOf $result), (Held:$type Holding_Encoded)),
  (Is (FormatOf (ScalarOf $type)), (Minifloat:$format ?, ?, ?, ?)),
  (EncodeFloat:$code (Narrowed $a, (ScalarOf $type), modeOrNearest), $format),
  (ResizedUnsigned (Lowered $code), (Convert $type))]>;
// As in MLIR's expansion, a scale is the exponent of the number, whatever its fraction and sign.
def ExponentTruncF : Rule<truncates, [
  (Is (TypeOf $result), (Held:$type Holding_Encoded)),
  (Is (FormatOf (ScalarOf $type)), ExponentOnly:$format),
  (Cond (Matches $mode, (Or toNearest, RoundingMode_upward)),
        (Refuse "f8E8M0FNU is only rounded toward zero"),
        (ResizedUnsigned (Lowered (EncodeFloat (StickyF32 $a), $format)), (Convert $type)))]>;

def ExpandScalingExtF : Rule<(arith_scaling_extf:$result $x, $scale, (fastmath $flags)), [
  (ScalarOf:$to (TypeOf $result)),
  (arith_mulf (FlaggedAs $x, $to, $flags), (FlaggedAs (AsFloat $scale, scaleType), $to, $flags),
              withFlags)]>;
def ExpandScalingTruncF
    : Rule<(arith_scaling_truncf (Typed:$x $type), $scale, (roundingmode $mode),
                                 (fastmath $flags)), [
  (FlaggedAs:$divisor (AsFloat $scale, scaleType), (ScalarOf $type), $flags),
  (arith_truncf (arith_divf $x, $divisor, withFlags), (roundingmode $mode), withFlags)]>;

} // group = ArithToSPIRV

#endif
