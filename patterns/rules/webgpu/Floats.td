// Float instructions, as WebGPU's readers need them. WGSL has no test for a NaN or an infinity, and
// no way to write one, so those go by their bits.
#ifndef SPIRULE_RULES_WEBGPU_FLOATS
#define SPIRULE_RULES_WEBGPU_FLOATS
include "rules/simplify/Constants.td"
include "rules/types/Halves.td"
include "rules/webgpu/Integers.td"

defvar singleOrHalf = (Or F32, F16, (VectorType ?, (Or F32, F16)));

// A converted f32 or f16 as one of these, which may be the same.
def InFloatType : Builder<[Type, Value], Value, (ins $type, $x), [
  (Cond (Eq (TypeOf $x), $type), $x, (As $type, (spirv_FConvert $x)))]>;

// The bits of a converted f32 or f16, as an f32.
def BitsOfSingle : Builder<[Value], Value, (ins (Typed:$x (And singleOrHalf, $type))), [
  (CastBits (WithScalar $type, I32), (InFloatType (WithScalar $type, F32), $x))]>;
// (FloatFromSingleBits type, bits)
def FloatFromSingleBits : Builder<[Type, Value], Value, (ins $type, $bits), [
  (InFloatType $type, (CastBits (WithScalar $type, F32), $bits))]>;

defvar sizeBits = (spirv_BitwiseAnd (BitsOfSingle $x), 0x7FFFFFFF);
defvar infiniteBits = 0x7F800000;

//===- Constants ------------------------------------------------------------------------------===//

// The numbers in a literal of f32 or f16, as the bits of f32.
def SingleBitsIn : Fn<[Attribute], Ints>;
def SingleBitsInScalar : Rule<(SingleBitsIn (FloatAttr (Or:$type F32, F16), $n)), [
  (List (Signed (FloatBits F32, (FloatFromBits $type, $n)), 32))]>;
def SingleBitsInDense : Rule<(SingleBitsIn (DenseAttr:$dense
    (Or (VectorType ?, $element), (TensorType ?, $element, ?)), ?)), [
  (FlatMap (Each:$n (ElementsOf $dense)), (SingleBitsIn (ScalarLiteral $element, $n)))]>;
def SingleBitsInArray : Rule<(SingleBitsIn (ArrayAttr $items)), [
  (FlatMap (Each:$item $items), (OrElse (SingleBitsIn $item), (List)))]>;

// The literals of the elements of an array or a struct of this type.
def PartsOfLiteral : Fn<[Type, Attribute], ListOf<Attribute>>;
def PartsAsListed : Rule<(PartsOfLiteral ?, (ArrayAttr $items)), [(Use $items)]>;
def PartsOfDense
    : Rule<(PartsOfLiteral (ArrayType IsFloat:$element, ?, ?), (DenseAttr:$dense ?, ?)), [
  (Map (Each:$n (ElementsOf $dense)), (FloatAttr $element, $n))]>;

defvar notFinite = [(SingleBitsIn:$bits $literal),
                    (If (Any (Each:$n $bits), (Eq (BitAnd $n, infiniteBits), infiniteBits)))];

//===- Halves in words ------------------------------------------------------------------------===//

defvar halfPairs = (VectorType (List (Or 2, 4)), F16);

// The converted lanes of a converted number or vector.
def EachComponent : Builder<[Value], Values, (ins (Typed:$x $type)), [
  (Map (Each:$i (Range (LaneCount $type))), (Component $x, $i))]>;

let group = WebGPUForms in {

def FloatFromItsBits : Rule<(spirv_Constant:$op (value $literal)),
                            [(Is (TypeOf $op), (And singleOrHalf, $type))] # notFinite # [
  (WithScalar:$words $type, I32),
  (FloatFromSingleBits $type, (SpirvConstant $words, (LiteralOfLanes $words, $bits)))]>;
def CompositeFromItsParts : Rule<(spirv_Constant:$op (value $literal)),
                                 [(Is (TypeOf $op), (Not:$type singleOrHalf))] # notFinite # [
  (PartsOfLiteral:$parts $type, $literal),
  (As $type, (spirv_CompositeConstruct
    (Map (Each:$part $parts), (Each:$i (Range (Length $parts))),
         (SpirvConstant (ComponentAt $type, $i), $part))))]>;
// Only a constant can initialise.
def StoreInitializer : Rule<
    (spirv_Variable:$op (List (Or:$first spirv_Bitcast, spirv_FConvert, spirv_CompositeConstruct)),
                        (storage_class $class)), [
  (As:$variable (TypeOf $op), (spirv_Variable (List), (storage_class $class))),
  (spirv_Store $variable, $first), (Use $variable)]>;

//===- Comparisons ----------------------------------------------------------------------------===//

def ExpandIsNan : Rule<(spirv_IsNan $x), [(spirv_UGreaterThan sizeBits, infiniteBits)]>;
def ExpandIsInf : Rule<(spirv_IsInf $x), [(spirv_IEqual sizeBits, infiniteBits)]>;

// A reader takes each comparison for the ordered one, and may take "not equal" either way.
foreach pair = [["Equal", "NotEqual"], ["NotEqual", "Equal"], ["LessThan", "GreaterThanEqual"],
                ["LessThanEqual", "GreaterThan"], ["GreaterThan", "LessThanEqual"],
                ["GreaterThanEqual", "LessThan"]] in
  def ExpandFUnord # pair[0] : Rule<(!cast<Op>("spirv_FUnord" # pair[0]) $a, $b, OtherAttrs), [
    (spirv_LogicalNot (!cast<Op>("spirv_FOrd" # pair[1]) $a, $b))]>;
def ExpandFOrdNotEqual : Rule<(spirv_FOrdNotEqual $a, $b, OtherAttrs), [
  (spirv_LogicalOr (spirv_FOrdLessThan $a, $b), (spirv_FOrdGreaterThan $a, $b))]>;

foreach extreme = ["Min", "Max"] in
  def ExpandN # extreme : Rule<(!cast<Op>("spirv_GL_N" # extreme) $a, $b, OtherAttrs), [
    (spirv_Select (spirv_IsNan $a), $b,
                  (spirv_Select (spirv_IsNan $b), $a,
                                (!cast<Op>("spirv_GL_F" # extreme) $a, $b)))]>;

//===- What a reader lacks --------------------------------------------------------------------===//

// A subnormal counts as zero, as it may on any device.
def ExpandFrexp : Rule<(spirv_GL_FrexpStruct:$op (Typed:$x $type)), [
  (BitsOfSingle:$bits $x), (spirv_BitwiseAnd:$field (spirv_ShiftRightLogical $bits, 23), 0xFF),
  (spirv_IEqual:$isZero $field, 0),
  (spirv_Select:$fraction $isZero, (spirv_BitwiseAnd $bits, !shl(-1, 31)),
                          (spirv_BitwiseOr (spirv_BitwiseAnd $bits, !xor(infiniteBits, -1)),
                                           0x3F000000)),
  (As (TypeOf $op), (spirv_CompositeConstruct (FloatFromSingleBits $type, $fraction),
    (CastBits (ComponentAt (TypeOf $op), 1),
             (spirv_Select $isZero, $field, (spirv_ISub $field, 126)))))]>;

// To the nearest f16, with ties away from zero. It makes a subnormal zero.
def ExpandQuantize : Rule<(spirv_QuantizeToF16 (Typed:$x $type)), [
  (BitsOfSingle:$bits $x), (spirv_BitwiseAnd:$size $bits, 0x7FFFFFFF),
  (spirv_BitwiseAnd:$near (spirv_IAdd $size, 0x1000), !shl(-1, 13)),
  (spirv_Select:$kept (spirv_ULessThan $near, 0x47800000), $near,
                      (spirv_GL_UMax $size, infiniteBits)),
  (FloatFromSingleBits $type, (spirv_BitwiseOr (spirv_BitwiseXor $bits, $size),
    (spirv_Select (spirv_ULessThan $size, 0x38800000), (SpirvInt (TypeOf $bits), 0), $kept)))]>;

// A bitcast keeps the number of lanes.
def PackHalves : Rule<(spirv_Bitcast:$op (Typed:$x (And halfPairs, $from))), [
  (If (Eq (BitWidth (TypeOf $op)), 32)),
  (EachComponent:$lanes (InFloatType (WithScalar $from, F32), $x)),
  (CastBits (TypeOf $op), (Constructed (Map (Each:$i (Range (LaneCount (TypeOf $op)))),
    (Packed (Constructed (Take (Drop $lanes, (Mul $i, 2)), 2))))))]>;
def UnpackHalves : Rule<(spirv_Bitcast:$op (Typed:$x $from)), [
  (Is (TypeOf $op), (And halfPairs, $type)), (If (Eq (BitWidth $from), 32)),
  (InFloatType $type, (Constructed
    (FlatMap (Each:$word (EachComponent (CastBits (WithScalar $from, I32), $x))),
             (EachComponent (Unpacked $word)))))],
  [PackHalves]>;

}

#endif
