// The bits of converted numbers: extending an emulated integer, and a number's encoding in memory.
#ifndef SPIRULE_RULES_TYPES_BITS
#define SPIRULE_RULES_TYPES_BITS
include "rules/types/Halves.td"

//===- Upper bits -----------------------------------------------------------------------------===//

// How many of a converted integer's upper bits are known to equal its highest, which counts; and
// how many are known to be zero. Both hold for every lane.
def KnownSignBits : Fn<[Value], Int, (ins (Typed:$v $type)), [
  (Sub (LeadingZeros (Max (Greatest $v), (BitNot (Least $v)))), (Sub 64, (BitWidth $type)))]>;
def KnownLeadingZeros : Fn<[Value], Int, (ins $v), [
  (Cond (IsNonNegative $v), (KnownSignBits $v), 0)]>;
// A packed element at a place that varies. To ask would be to work out all that its index rests on.
defvar fieldOfWord = (spirv_ShiftRightLogical spirv_Load, (Not spirv_Constant));
def SignBitsOfField : Rule<(KnownSignBits fieldOfWord), [(Use 1)]>;
def LeadingZerosOfField : Rule<(KnownLeadingZeros fieldOfWord), [(Use 0)]>;

// How many bits of a converted integer lie above its lowest so many.
def SpareBits : Fn<[Value, Int], Int, (ins (Typed $type), $bits), [(Sub (BitWidth $type), $bits)]>;

// Whether a converted integer is known to be the sign extension of its lowest so many bits.
def IsSignExtended : Fn<[Value, Int], Bool, (ins $v, $bits), [
  (Less (SpareBits $v, $bits), (KnownSignBits $v))]>;

def KeepSignExtended
    : Rule<(SignExtendedFrom $v, $bits), [(If (IsSignExtended $v, $bits)), (Use $v)]>;
def ShiftInSign : Rule<(SignExtendedFrom $v, $bits), [
  (Unless (IsSignExtended $v, $bits)),
  (SpirvInt:$spare (TypeOf $v), (SpareBits $v, $bits)),
  (spirv_ShiftRightArithmetic (spirv_ShiftLeftLogical $v, $spare), $spare)]>;
// A field that was shifted down from its word goes straight to the top.
let group = SimplifyFurther in
def ShiftInSignOfField : Rule<
    (SignExtendedFrom (spirv_ShiftRightLogical:$v $word, (ConstAttr (DenseAttr $type, $shifts))),
                      $bits), [
  (Unless (IsSignExtended $v, $bits)), (SpareBits:$spare $v, $bits),
  (If (Eq $type, (TypeOf $v)), (All (Each:$shift $shifts), (LessU $shift, (Add $spare, 1)))),
  (SpirvConstant:$up $type, (DenseAttr $type, (Map (Each:$shift $shifts), (Sub $spare, $shift)))),
  (spirv_ShiftRightArithmetic (spirv_ShiftLeftLogical $word, $up), $spare)]>;

defvar isZeroExtended = (AtMost (SpareBits $v, $bits), (KnownLeadingZeros $v));
def KeepZeroExtended : Rule<(ZeroExtendedFrom $v, $bits), [(If isZeroExtended), (Use $v)]>;
def MaskUpperBits : Rule<(ZeroExtendedFrom $v, $bits), [
  (Unless isZeroExtended), (spirv_BitwiseAnd $v, (LowMask $bits))]>;

multiclass Extending<Fn extended, Fn extendedFrom> {
  def Native : Rule<(extended (Typed:$v (Held Holding_Native))), [(Lowered $v)]>;
  def Widened : Rule<(extended (Typed:$v (Held:$type Holding_Widened))), [
    (extendedFrom (Lowered $v), (BitWidth $type))]>;
}
defm SignExtend : Extending<SignExtended, SignExtendedFrom>;
defm ZeroExtend : Extending<ZeroExtended, ZeroExtendedFrom>;

//===- Widths ---------------------------------------------------------------------------------===//

defvar sameBits = (Eq (BitWidth (TypeOf $v)), (BitWidth $type));

// A converted value under another converted type of as many bits, which may be its own.
def Reinterpreted : Builder<[Value, Type], Value>;
def ReinterpretNothing : Rule<(Reinterpreted (Typed:$v $type), $type), [(Use $v)]>;
def ReinterpretBits : Rule<(Reinterpreted $v, $type), [(As $type, (spirv_Bitcast $v))]>;

def ResizeSigned : Rule<(ResizedSigned $v, $type), [
  (Cond sameBits, (Reinterpreted $v, $type), (As $type, (spirv_SConvert $v)))]>;
// OpUConvert gives no signed type.
def ResizeUnsigned : Rule<(ResizedUnsigned $v, $type), [
  (WithScalar:$signless $type, (IntType (BitWidth $type))),
  (Reinterpreted (Cond sameBits, $v, (As $signless, (spirv_UConvert $v))), $type)]>;

// A source integer, i1 included, cut or extended to a source integer type; the result is converted.
def CastSigned : Builder<[Value, Type], Value>;
def CastUnsigned : Builder<[Value, Type], Value>;

// Whether a cast between these integer types leaves the converted value as it is.
def CastIsFree : Fn<[Type, Type], Bool, (ins $from, $to), [
  (When (IsMemRef $from),
    (Refuse "a buffer cannot be seen under another element type; cast what is loaded from it")),
  (And (Succeeds (Held $from)), (Eq (Convert $from), (Convert $to)),
       (AtMost (ElementBits $to), (ElementBits $from)))]>, Cached;

// (ChooseInt condition, convertedType, n) is n where the condition holds, else 0.
def ChooseInt : Builder<[Value, Type, Int], Value, (ins $condition, $type, $n), [
  (SpirvInt:$zero $type, 0), (spirv_Select $condition, (SpirvInt $type, $n), $zero)]>;

// The lowest bit of a converted integer, as a boolean.
def LowestBit : Builder<[Value], Value, (ins (Typed:$v $type)), [
  (SpirvInt:$one $type, 1), (spirv_IEqual (spirv_BitwiseAnd $v, $one), $one)]>;

multiclass Casting<Fn cast, Fn extended, Fn resized, int truth> {
  defvar costs = (Unless (CastIsFree $from, $to));
  defvar wide = (Or Holding_Native, Holding_Widened);
  def Freely : Rule<(cast (Typed:$v $from), $to), [(If (CastIsFree $from, $to)), (Lowered $v)]>;
  def FromBool : Rule<(cast (Typed:$v $from), $to), [
    costs, (Is (Held $from), Holding_Bool), (ChooseInt $v, (Convert $to), truth)]>;
  def ToBool : Rule<(cast (Typed:$v $from), $to), [
    costs, (Unless (Eq (Held $from), Holding_Bool)), (Is (Held $to), Holding_Bool),
    (LowestBit (Lowered $v))], [!cast<Rule>(NAME # "FromBool")]>;
  def Resizing : Rule<(cast (Typed:$v $from), $to), [
    costs, (Is (Held $from), wide), (Is (Held $to), wide), (Convert:$type $to),
    (resized (Cond (Less (ElementBits $from), (ElementBits $to)), (extended $v), (Lowered $v)),
             $type)], [!cast<Rule>(NAME # "FromBool"), !cast<Rule>(NAME # "ToBool")]>;
}
defm CastSigned : Casting<CastSigned, SignExtended, ResizedSigned, -1>;
defm CastUnsigned : Casting<CastUnsigned, ZeroExtended, ResizedUnsigned, 1>;

def LowerToIndex : Rule<(LoweredIndex (Typed:$v $type)), [
  (CastSigned $v, (WithScalar $type, IndexType))]>;
def BuildIndexConstant
    : Rule<(IndexConstant $n), [(SpirvInt (LoweredIndexType), (FittingIndex $n))]>;

//===- Encodings ------------------------------------------------------------------------------===//

// The source integer type that is as wide as a float type.
def IntLike : Fn<[Type], Type, (ins $type), [
  (WithScalar $type, (IntType (BitWidth $type)))]>, Cached;

// How a number's encoding is reached.
def Coding : Enum;
defm Coding : Enumerate<Coding, [
  "Bool",
  // It is in the low bits of the converted integer.
  "Int",
  // The target has the float, and the integer that is as wide.
  "Bitcast",
  // The target has the scalar f16 but not i16, so two of them make a word.
  "Doubled",
  // By arithmetic on an f32.
  "Computed"]>;
def CodingOf : Fn<[Type], Coding, (ins $type), [
  (Is (Held $type), (Not:$held Holding_Paired)),
  (Cond (Eq $held, Holding_Bool), Coding_Bool,
  (Cond (Or (Not (FloatLike $type)), (Eq $held, Holding_Encoded)), Coding_Int,
  (Cond (Eq $held, Holding_Widened), Coding_Computed,
  (Cond (Eq (Held (IntLike $type)), Holding_Native), Coding_Bitcast,
  (Cond (And (Eq (Convert $type), F16), (Not IsWebGPU)), Coding_Doubled, Coding_Computed)))))]>,
  Cached, View;

defvar twoHalves = (VectorType (List 2), F16);

def BoolToBits : Rule<(ToBits (Typed:$v (CodingOf Coding_Bool)), $to), [
  (ResizedUnsigned (ChooseInt $v, (WithScalar $to, I32), 1), $to)]>;
def IntToBits : Rule<(ToBits (Typed:$v (CodingOf:$type Coding_Int)), $to), [
  (ElementBits:$bits $type), (Lowered:$held $v),
  (ResizedUnsigned (Cond (Less $bits, (BitWidth $to)), (ZeroExtendedFrom $held, $bits), $held),
                   $to)]>;
def BitcastToBits : Rule<(ToBits (Typed:$v (CodingOf:$type Coding_Bitcast)), $to), [
  (ResizedUnsigned (As (Convert (IntLike $type)), (spirv_Bitcast $v)), $to)]>;
def PairToBits : Rule<(ToBits (Typed:$v (CodingOf Coding_Doubled)), $to), [
  (As:$pair twoHalves, (spirv_CompositeConstruct $v, (SpirvFloat F16, 0))),
  (ResizedUnsigned (As I32, (spirv_Bitcast $pair)), $to)]>;
def ComputeBits : Rule<(ToBits (Typed:$v (CodingOf:$type Coding_Computed)), $to), [
  (FormatOf:$format (ScalarOf $type)),
  (ResizedUnsigned (Lowered (EncodeFloat (As (WithScalar $type, F32), (arith_extf $v)), $format)),
                   $to)]>;

// A converted integer as a source i32, or a vector of them that is shaped like a source type.
def AsWord : Builder<[Value, Type], Value, (ins $bits, $like), [
  (WithScalar:$type $like, I32), (Lift $type, (ResizedUnsigned $bits, (Convert $type)))]>;

def BoolFromBits : Rule<(FromBits (CodingOf:$type Coding_Bool), $bits), [
  (Lift $type, (LowestBit (Lowered (AsWord $bits, $type))))]>;
def IntFromBits : Rule<(FromBits (CodingOf:$type Coding_Int), $bits), [
  (Lift $type, (ResizedUnsigned $bits, (Convert $type)))]>;
def BitcastFromBits : Rule<(FromBits (CodingOf:$type Coding_Bitcast), $bits), [
  (ResizedUnsigned:$sized $bits, (Convert (IntLike $type))),
  (Lift $type, (As (Convert $type), (spirv_Bitcast $sized)))]>;
def PairFromBits : Rule<(FromBits (CodingOf:$type Coding_Doubled), $bits), [
  (As:$pair twoHalves, (spirv_Bitcast (ResizedUnsigned $bits, I32))),
  (Lift $type, (As F16, (spirv_CompositeExtract $pair, (spirv_indices (List 0)))))]>;
def ComputeFromBits : Rule<(FromBits (CodingOf:$type Coding_Computed), $bits), [
  (FormatOf:$format (ScalarOf $type)), (Convert:$to $type),
  (Lift $type, (ResizedFloat (Lowered (DecodeFloat (AsWord $bits, $type), $format)), $to,
                             FastMathFlags_none))]>;

#endif
