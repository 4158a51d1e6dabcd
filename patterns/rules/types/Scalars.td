// What numbers, and the vectors of them that the target has, become.
#ifndef SPIRULE_RULES_TYPES_SCALARS
#define SPIRULE_RULES_TYPES_SCALARS
include "rules/Interface.td"
include "rules/requirements/Needs.td"

// As `Can`, for a capability that there is a way around: its lack is no reason for a failure.
def Offers : Fn<[Capability], Bool, (ins $capability), [
  (Meets (NeedCapability $capability))]>, Cached;

//===- Integers -------------------------------------------------------------------------------===//

// Whether the target computes in integers of this width.
def HasIntWidth : Fn<[Int], Bool, (ins $bits), [
  (Or (Eq $bits, 32),
      (And (Eq $bits, 8), (Offers Capability_Int8)),
      (And (Eq $bits, 16), (Offers Capability_Int16)),
      (And (Eq $bits, 64), (Offers Capability_Int64)))]>;

// The width of the integer that holds one of this width.
def HeldWidth : Fn<[Int], Int>;
def KeepIntWidth : Rule<(HeldWidth $bits), [(If (HasIntWidth $bits)), (Use $bits)]>;
def WidenToWord : Rule<(HeldWidth $bits), [
  (Unless (HasIntWidth $bits)), (Is $bits, (Or 2, 4, 8, 16)),
  (If (Or EmulateNarrowScalars, (Less $bits, 8))), (Use 32)]>;
def RefuseLong : Rule<(HeldWidth $bits), [
  (Unless (HasIntWidth $bits)), (If (Less 32, $bits)),
  (Refuse (Cond (Less 64, $bits), "SPIR-V has no integer of more than 64 bits",
                (Join (List "i", (Decimal $bits), " needs the Int64 capability"))))],
  [WidenToWord]>;
let group = CompileOnly in
def WidenAnyWidth : Rule<(HeldWidth $bits), [
  (Unless (HasIntWidth $bits)), (Cond:$held (Less $bits, 32), 32, 64),
  (If (Less 1, $bits), (Less $bits, $held), (HasIntWidth $held)), (Use $held)],
  [WidenToWord, RefuseLong]>;

def ConvertBool : Rule<(Convert I1:$type), [(Use $type)]>;
def ConvertInt : Rule<(Convert (IntType (Not:$bits 1))), [(IntType (HeldWidth $bits))]>;
// OpenCL has no signed type.
def ConvertSigned : Rule<(Convert (SignedType $bits)), [
  (HeldWidth:$held $bits),
  (Cond (IsKernelTarget), (IntType $held), (SignedType $held))]>;
def ConvertUnsigned : Rule<(Convert (UnsignedType $bits)), [(UnsignedType (HeldWidth $bits))]>;
def ConvertIndex : Rule<(Convert IndexType), [(LoweredIndexType)]>;

// OpenCL with 64-bit addresses indexes with `size_t`.
def ChooseIndexType : Rule<(LoweredIndexType), [
  (Cond (Or Use64BitIndex, (And (IsKernelTarget), (Not Use32BitIndex),
                                (Offers Capability_Addresses), (Offers Capability_Int64))),
        I64, I32)]>;

def BitsOfElement : Rule<(ElementBits $type), [
  (BitWidth (Cond (Matches (ScalarOf $type), IndexType), (LoweredIndexType), $type))]>;

//===- Floats ---------------------------------------------------------------------------------===//

def ConvertF32 : Rule<(Convert F32:$type), [(Use $type)]>;
def ConvertF64 : Rule<(Convert F64:$type), [
  (Cond (Offers Capability_Float64), $type, (Refuse "f64 needs the Float64 capability"))]>;
def KeepF16 : Rule<(Convert F16:$type), [(If (Offers Capability_Float16)), (Use $type)]>;
def WidenF16 : Rule<(Convert F16), [
  (Unless (Offers Capability_Float16)), (If EmulateNarrowScalars), (Use F32)]>;
// A bf16 of the target's has no arithmetic, and would be converted for every op.
def WidenBF16 : Rule<(Convert BF16Type), [(If EmulateNarrowScalars), (Use F32)]>;
def ConvertNamedFloat : Rule<(Convert (NamedFloatType $name, $bits)), [
  (Cond (And EmulateSmallFloats, (Eq $bits, 8)), (Convert (IntType 8)),
        (Refuse (Join (List "SPIR-V has no type for ", $name))))]>;
let group = CompileOnly in
def ConvertTinyFloat : Rule<(Convert (NamedFloatType ?, $bits)), [
  (If (Less $bits, 8)), (Convert (IntType $bits))]>;

//===- Composites -----------------------------------------------------------------------------===//

def NoShapeIsLegal : Rule<(LegalShape ?), [(Use false)]>;
def NoLanesAreLegal : Rule<(LegalShape (VectorType (List), ?)), [(Use true)]>;
def FewLanesAreLegal : Rule<(LegalShape (VectorType (List $lanes), ?)), [
  (Or (AtMost $lanes, 4), (And (Matches $lanes, (Or 8, 16)), (Offers Capability_Vector16)))]>;

defvar isNumber = (Or IsInteger, IsFloat, IndexType);

def ConvertVector : Rule<(Convert (VectorType:$type $shape, isNumber:$element)), [
  (If (LegalShape $type)),
  (Convert:$lane $element),
  (Cond (Eq (Product $shape), 1), $lane, (VectorType $shape, $lane))]>;

def ConvertComplex : Rule<(Convert (ComplexType (Not:$part I1))), [
  (If (Eq (Convert $part), $part)), (VectorType (List 2), $part)]>;
let group = CompileOnly in
def ConvertEmulatedComplex : Rule<(Convert (ComplexType (Not:$part I1))), [
  (Unless (Eq (Convert $part), $part)), (VectorType (List 2), (Convert $part))]>;

def KeepSpirvType : Rule<(Convert $type), [
  (Is $type, (Or (PointerType ?, ?), (ArrayType ?, ?, ?), (RuntimeArrayType ?, ?),
                 (StructType ?, ?, ?, ?), (MatrixType ?, ?), (ImageType ?, ?, ?, ?, ?, ?, ?),
                 (SampledImageType ?), SamplerType, (CoopMatrixType ?, ?, ?, ?, ?),
                 (ArmTensorType ?, ?))),
  (Use $type)]>;

//===- How a number is held -------------------------------------------------------------------===//

def HoldNumber : Rule<(Held isNumber:$type), [
  (Convert:$converted $type),
  (Cond (Eq $converted, BF16Type), Holding_Inert,
  (Cond (Or (Eq $converted, $type), (Matches $type, IndexType)), Holding_Native,
  (Cond (Matches $type, (NamedFloatType ?, ?)), Holding_Encoded,
        (Cond (IsVector $converted), Holding_Paired, Holding_Widened))))]>;
def HoldBool : Rule<(Held I1), [(Use Holding_Bool)], [HoldNumber]>;
def HoldVector : Rule<(Held (VectorType:$type ?, $element)), [
  (If (LegalShape $type)), (Held $element)], [HoldNumber]>;

def HoldNoTensor : Rule<(Held (TensorType ?, ?, ?)), [
  (Refuse "SPIR-V does not compute on tensors; bufferize them first")], [HoldNumber]>;

def EmulatedUnlessNative : Rule<(Emulated $type), [
  (Matches (OrElse (Held (ScalarOf $type)), Holding_Native),
           (Not (Or Holding_Bool, Holding_Native)))]>;

// Whether a number, or the element of any vector, is held as a pair of words.
def IsPaired : Fn<[Type], Bool, (ins $type), [
  (Matches (ScalarOf $type), (And IsInteger, (Held Holding_Paired)))]>, Cached;

// The source type whose numbers are held as those of this type are, and fill what holds them.
def Container : Fn<[Type], Type, (ins $type), [
  (WithScalar $type, (Convert (ScalarOf $type)))]>, Cached;

//===- Literals -------------------------------------------------------------------------------===//

// A `spirv.Constant` of a converted type and a literal that suits it.
def SpirvConstant : Builder<[Type, Attribute], Value, (ins $type, $literal), [
  (As $type, (spirv_Constant (value $literal)))]>, Hoisted;

// (ConvertNumber from, to, n) is an element of an attribute, as an element of the converted type.
def ConvertNumber : Fn<[Type, Type, Int], Int>;
def ConvertPlainNumber : Rule<(ConvertNumber (Not IndexType), ?, $n), [(Use $n)]>;
def ConvertIndexNumber : Rule<(ConvertNumber IndexType, ?, $n), [(FittingIndex $n)]>;
def ConvertEncodedNumber
    : Rule<(ConvertNumber (NamedFloatType ?, ?), (IntType $bits), $n), [(Signed $n, $bits)]>;
def ConvertHalfNumber : Rule<(ConvertNumber F16, F32, $n), [
  (FloatBits F32, (FloatFromBits F16, $n))]>;
def ConvertBFloatNumber : Rule<(ConvertNumber BF16Type, F32, $n), [(Shl (Unsigned $n, 16), 16)]>;

// The IntAttr or FloatAttr that holds an element.
def ScalarLiteral : Fn<[Type, Int], Attribute, (ins $type, $n), [
  (Cond (IsFloat $type), (FloatAttr $type, $n), (IntAttr $type, $n))]>;

// The element that an IntAttr or FloatAttr holds.
def NumberIn : Fn<[Attribute], Int>;
def NumberInInt : Rule<(NumberIn (IntAttr ?, $n)), [(Use $n)]>;
def NumberInFloat : Rule<(NumberIn (FloatAttr ?, $n)), [(Use $n)]>;

// The tensor of rank 1 with as many elements as this one, and of another element type.
def FlatTensor : Fn<[Type, Type], Type, (ins (TensorType $shape, ?, ?), $element), [
  (TensorType (List (Product $shape)), $element, Absent)]>;

def ConvertIntLiteral : Rule<(ConvertLiteral (IntAttr $from, $n), $to), [
  (IntAttr $to, (ConvertNumber $from, $to, $n))]>;
def ConvertFloatLiteral : Rule<(ConvertLiteral (FloatAttr $from, $n), $to), [
  (ScalarLiteral $to, (ConvertNumber $from, $to, $n))]>;
def ConvertDenseLiteral : Rule<(ConvertLiteral (DenseAttr $type, $numbers), $to), [
  (Is (ScalarOf $type), isNumber:$from),
  (Convert:$lane $from),
  (Map:$converted (Each:$n $numbers), (ConvertNumber $from, $lane, $n)),
  (Cond (Eq $to, $lane), (ScalarLiteral $lane, (At $converted, 0)),
        (DenseAttr (Cond (IsVector $to), $to, (FlatTensor $type, $lane)), $converted))]>;
// An array of vectors has no dense form.
def ConvertComplexLiteral
    : Rule<(ConvertLiteral (DenseAttr:$dense (TensorType ?, (ComplexType:$from $part), ?), ?), ?), [
  (Is (Convert $from), (VectorType:$pair ?, $lane)),
  (Map:$parts (Each:$n (ElementsOf $dense)), (ConvertNumber $part, $lane, $n)),
  (ArrayAttr (Map (Each:$i (Range (Div (Length $parts), 2))),
                  (DenseOf $pair, (Take (Drop $parts, (Mul 2, $i)), 2))))], [ConvertDenseLiteral]>;

#endif
