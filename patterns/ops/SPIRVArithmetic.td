// The spirv ops that compute: arithmetic, bits, comparisons, casts and composites.
#ifndef SPIRULE_OPS_SPIRV_ARITHMETIC
#define SPIRULE_OPS_SPIRV_ARITHMETIC
include "ops/Meanings.td"
include "ops/SPIRVBase.td"

defvar spirvLanewise = [Pure, Elementwise];
defvar unsigned1 = (Unsigned $operand1, Width);
defvar unsigned2 = (Unsigned $operand2, Width);

class SpirvBinary<string mnemonic, Fn takes, list<Attr> attrs = [], list<Trait> traits = []>
    : SpirvOp<mnemonic, (ins takes:$operand1, (TypeOf $operand1):$operand2),
              (outs (TypeOf $operand1):$result), attrs, spirvLanewise # traits> {
  let format = "$operand1 `,` $operand2 attr-dict `:` type($result)";
}

class SpirvUnary<string mnemonic, Fn takes, list<Attr> attrs = []>
    : SpirvOp<mnemonic, (ins takes:$operand), (outs (TypeOf $operand):$result), attrs,
              spirvLanewise> {
  let format = "$operand `:` type($operand) attr-dict";
}

//===- Integers -------------------------------------------------------------------------------===//

defvar wrapDecorations = [no_signed_wrap, no_unsigned_wrap];

// The specification calls overflow under a wrap decoration undefined behaviour. It is taken as
// poison here, or no `nsw` could be kept; docs/proofs.md lists this among the assumptions.
class SpirvWraps<string exact> {
  dag poison =
      (Or !if(!eq(exact, "Shl"), (ShiftsTooFar $operand2, Width), (Or)),
          (And no_signed_wrap, (!cast<Fn>(exact # "OverflowsS") $operand1, $operand2, Width)),
          (And no_unsigned_wrap, (!cast<Fn>(exact # "OverflowsU") $operand1, $operand2, Width)));
}

let means = (Add $operand1, $operand2) in
def spirv_IAdd
    : SpirvBinary<"IAdd", SpirvIntsOrMatrix, wrapDecorations, [Commutes]>, SpirvWraps<"Add">;
let means = (Sub $operand1, $operand2) in
def spirv_ISub : SpirvBinary<"ISub", SpirvIntsOrMatrix, wrapDecorations>, SpirvWraps<"Sub">;
let means = (Mul $operand1, $operand2) in
def spirv_IMul
    : SpirvBinary<"IMul", SpirvIntsOrMatrix, wrapDecorations, [Commutes]>, SpirvWraps<"Mul">;

def spirv_SNegate : SpirvUnary<"SNegate", SpirvIntsOrMatrix, [no_signed_wrap]> {
  let format = "$operand attr-dict `:` type($result)";
  let means = (Neg $operand);
  let poison = (And no_signed_wrap, (Eq $operand, (LeastSigned Width)));
}

let undefined = (Eq $operand2, 0) in {
  let means = (DivU unsigned1, unsigned2) in
  def spirv_UDiv : SpirvBinary<"UDiv", SpirvIntsOrMatrix>;
  let means = (RemU unsigned1, unsigned2) in def spirv_UMod : SpirvBinary<"UMod", SpirvInts>;
}
let undefined = (DivisionTrapsS $operand1, $operand2, Width) in {
  let means = (Div $operand1, $operand2) in def spirv_SDiv : SpirvBinary<"SDiv", SpirvIntsOrMatrix>;
  // Vulkan promises these two nothing if an operand is negative.
  let poison = (Less (BitOr $operand1, $operand2), 0) in {
    let means = (Rem $operand1, $operand2) in def spirv_SRem : SpirvBinary<"SRem", SpirvInts>;
    let means = (Do (Rem:$rest $operand1, $operand2),
                    (Cond (And (Ne $rest, 0), (Less (BitXor $rest, $operand2), 0)),
                          (Add $rest, $operand2), $rest)) in
    def spirv_SMod : SpirvBinary<"SMod", SpirvInts>;
  }
}

// The result is a struct of the low half, and the carry or the high half.
class SpirvWide<string mnemonic, list<Trait> traits = []>
    : SpirvOp<mnemonic, (ins SpirvInts:$operand1, (TypeOf $operand1):$operand2),
              (outs (PlainStruct (List (TypeOf $operand1), (TypeOf $operand1))):$result), [],
              [Pure] # traits> {
  let format = "attr-dict $operand1 `,` $operand2 `:` type($result)";
}
def spirv_ISubBorrow : SpirvWide<"ISubBorrow">;
foreach mnemonic = ["IAddCarry", "SMulExtended", "UMulExtended"] in
  def spirv_ # mnemonic : SpirvWide<mnemonic, [Commutes]>;

//===- Bits -----------------------------------------------------------------------------------===//

foreach bitwise = ["And", "Or", "Xor"] in
  def spirv_Bitwise # bitwise : SpirvBinary<"Bitwise" # bitwise, SpirvInts, [], [Commutes]> {
    let means = (!cast<Prim>("Bit" # bitwise) $operand1, $operand2);
  }

let means = (BitNot $operand) in def spirv_Not : SpirvUnary<"Not", SpirvInts>;
let means = (PopCount (Unsigned $operand, Width)) in
def spirv_BitCount : SpirvUnary<"BitCount", SpirvInts>;
let means = (Fold (From:$reversed 0), (Each:$place (Range Width)),
                  (BitOr (Shl $reversed, 1), (BitAnd (ShrU $operand, $place), 1))) in
def spirv_BitReverse : SpirvUnary<"BitReverse", SpirvInts>;

// The amount may have another width than the base.
class SpirvShift<string mnemonic, dag meaning, list<Attr> attrs = []>
    : SpirvOp<mnemonic, (ins SpirvInts:$operand1, SpirvInts:$operand2),
              (outs (TypeOf $operand1):$result), attrs, spirvLanewise> {
  let format = "$operand1 `,` $operand2 attr-dict `:` type($operand1) `,` type($operand2)";
  let verify = [
    (Needs "operands with as many lanes",
           (Eq (SpirvLaneCount (TypeOf $operand1)), (SpirvLaneCount (TypeOf $operand2))))];
  let means = meaning;
  let poison = (ShiftsTooFar $operand2, Width);
}
def spirv_ShiftLeftLogical
    : SpirvShift<"ShiftLeftLogical", (Shl $operand1, $operand2), wrapDecorations>,
    SpirvWraps<"Shl">;
def spirv_ShiftRightArithmetic : SpirvShift<"ShiftRightArithmetic", (ShrS $operand1, $operand2)>;
def spirv_ShiftRightLogical : SpirvShift<"ShiftRightLogical", (ShrU unsigned1, $operand2)>;

let format = "operands attr-dict `:` type($base) `,` type($offset) `,` type($count)",
    poison = (Or (LessU Width, $offset), (LessU (Sub Width, $offset), $count)) in {
  def spirv_BitFieldInsert
      : SpirvOp<"BitFieldInsert",
                (ins SpirvInts:$base, (TypeOf $base):$insert, SpirvInteger:$offset,
                                       SpirvInteger:$count),
                (outs (TypeOf $base):$result), [], [Pure]> {
    let means = (BitXor $base, (BitAnd (BitXor $base, (Shl $insert, $offset)),
                                       (Shl (LowMask $count), $offset)));
  }
  foreach extend = [Signed, Unsigned] in {
    defvar mnemonic = "BitField" # !if(!eq(extend, Signed), "S", "U") # "Extract";
    def spirv_ # mnemonic
        : SpirvOp<mnemonic, (ins SpirvInts:$base, SpirvInteger:$offset, SpirvInteger:$count),
                  (outs (TypeOf $base):$result), [], [Pure]> {
      let means = (Cond (Eq $count, 0), 0, (extend (ShrU $base, $offset), $count));
    }
  }
}

//===- Floats ---------------------------------------------------------------------------------===//

defvar floatDecorations = [no_contraction, fp_fast_math_mode];

foreach mnemonic = ["FAdd", "FMul"] in
  def spirv_ # mnemonic : SpirvBinary<mnemonic, SpirvFloatsOrMatrix, floatDecorations, [Commutes]>;
foreach mnemonic = ["FSub", "FDiv"] in
  def spirv_ # mnemonic : SpirvBinary<mnemonic, SpirvFloatsOrMatrix, floatDecorations>;
foreach mnemonic = ["FRem", "FMod"] in
  def spirv_ # mnemonic : SpirvBinary<mnemonic, SpirvFloats, floatDecorations>;
let format = "$operand attr-dict `:` type($result)" in
def spirv_FNegate : SpirvUnary<"FNegate", SpirvFloatsOrMatrix, floatDecorations>;
def spirv_QuantizeToF16 : SpirvUnary<"QuantizeToF16", SpirvFloats>, BeyondMLIR;

def spirv_KHR_Fma
    : SpirvVendorOp<"KHR", "Fma", (ins SpirvFloats:$x, (TypeOf $x):$y, (TypeOf $x):$z),
                    (outs (TypeOf $x):$result), [], spirvLanewise>, BeyondMLIR {
  let format = "$x `,` $y `,` $z attr-dict `:` type($result)";
}

def spirv_VectorTimesScalar
    : SpirvOp<"VectorTimesScalar",
              (ins (VectorType ?, SpirvReal):$vector, (ScalarOf (TypeOf $vector)):$scalar),
              (outs (TypeOf $vector):$result), [], [Pure]> {
  let format = "operands attr-dict `:` `(` type(operands) `)` `->` type($result)";
}

//===- Dot products ---------------------------------------------------------------------------===//

def spirv_Dot
    : SpirvOp<"Dot", (ins (VectorType spirvLanes, spirvAnyFloat):$vector1,
                          (TypeOf $vector1):$vector2),
              (outs (ScalarOf (TypeOf $vector1)):$result), [], [Pure]> {
  let format = "operands attr-dict `:` type($vector1) `->` type($result)";
}

// Present where the operands are four bytes in a scalar.
let fallback = -1 in def spirv_format : EnumKey<"format", PackedVectorFormat>;

let verify = [
  (Needs "vectors, or words and the format of their packing",
         (Eq (IsVector (TypeOf $vector1)), (Less (Cast Int, spirv_format), 0)),
         (Or (IsVector (TypeOf $vector1)), (Eq (BitWidth (TypeOf $vector1)), 32))),
  (Needs "a result at least as wide as the elements",
         (Or (Not (IsVector (TypeOf $vector1))),
             (AtMost (BitWidth (TypeOf $vector1)), (BitWidth (TypeOf $result)))))] in
foreach mnemonic = ["SDot", "UDot", "SUDot"] in {
  def spirv_ # mnemonic
      : SpirvOp<mnemonic, (ins SpirvInts:$vector1, (TypeOf $vector1):$vector2),
                (outs SpirvInteger:$result), [spirv_format], [Pure]> {
    let format = "$vector1 `,` $vector2 (`,` $format^)? attr-dict "
                 "`:` type($vector1) `->` type($result)";
  }
  def spirv_ # mnemonic # AccSat
      : SpirvOp<mnemonic # "AccSat",
                (ins SpirvInts:$vector1, (TypeOf $vector1):$vector2, SpirvInteger:$accumulator),
                (outs (TypeOf $accumulator):$result), [spirv_format], [Pure]> {
    let format = "$vector1 `,` $vector2 `,` $accumulator (`,` $format^)? attr-dict "
                 "`:` type($vector1) `->` type($result)";
  }
}

//===- Comparisons and logic ------------------------------------------------------------------===//

class SpirvCompare<string mnemonic, Fn takes, list<Trait> traits = []>
    : SpirvOp<mnemonic, (ins takes:$operand1, (TypeOf $operand1):$operand2),
              (outs (WithScalar (TypeOf $operand1), I1):$result), [], spirvLanewise # traits> {
  let format = "$operand1 `,` $operand2 `:` type($operand1) attr-dict";
}
class SpirvIntCompare<string mnemonic, dag meaning, list<Trait> traits = []>
    : SpirvCompare<mnemonic, SpirvInts, traits> { let means = meaning; }

def spirv_IEqual : SpirvIntCompare<"IEqual", (Eq $operand1, $operand2), [Commutes]>;
def spirv_INotEqual : SpirvIntCompare<"INotEqual", (Ne $operand1, $operand2), [Commutes]>;
def spirv_SLessThan : SpirvIntCompare<"SLessThan", (Less $operand1, $operand2)>;
def spirv_SLessThanEqual : SpirvIntCompare<"SLessThanEqual", (AtMost $operand1, $operand2)>;
def spirv_SGreaterThan : SpirvIntCompare<"SGreaterThan", (Less $operand2, $operand1)>;
def spirv_SGreaterThanEqual : SpirvIntCompare<"SGreaterThanEqual", (AtMost $operand2, $operand1)>;
def spirv_ULessThan : SpirvIntCompare<"ULessThan", (LessU unsigned1, unsigned2)>;
def spirv_ULessThanEqual : SpirvIntCompare<"ULessThanEqual", (Not (LessU unsigned2, unsigned1))>;
def spirv_UGreaterThan : SpirvIntCompare<"UGreaterThan", (LessU unsigned2, unsigned1)>;
def spirv_UGreaterThanEqual
    : SpirvIntCompare<"UGreaterThanEqual", (Not (LessU unsigned1, unsigned2))>;

foreach order = ["FOrd", "FUnord"] in {
  foreach test = ["Equal", "NotEqual"] in
    def spirv_ # order # test : SpirvCompare<order # test, SpirvFloats, [Commutes]>;
  foreach test = ["LessThan", "LessThanEqual", "GreaterThan", "GreaterThanEqual"] in
    def spirv_ # order # test : SpirvCompare<order # test, SpirvFloats>;
}
foreach mnemonic = ["Ordered", "Unordered"] in
  def spirv_ # mnemonic : SpirvCompare<mnemonic, SpirvFloats, [Commutes]>;

foreach mnemonic = ["IsNan", "IsInf", "IsFinite"] in
  def spirv_ # mnemonic : SpirvOp<mnemonic, (ins SpirvFloats:$operand),
                                  (outs (WithScalar (TypeOf $operand), I1):$result), [],
                                  spirvLanewise> {
    let format = "$operand `:` type($operand) attr-dict";
  }

class SpirvLogical<string mnemonic, dag meaning>
    : SpirvBinary<mnemonic, SpirvBools, [], [Commutes]> {
  let format = "$operand1 `,` $operand2 `:` type($operand1) attr-dict";
  let means = meaning;
}
def spirv_LogicalAnd : SpirvLogical<"LogicalAnd", (BitAnd $operand1, $operand2)>;
def spirv_LogicalOr : SpirvLogical<"LogicalOr", (BitOr $operand1, $operand2)>;
def spirv_LogicalEqual : SpirvLogical<"LogicalEqual", (Eq $operand1, $operand2)>;
def spirv_LogicalNotEqual : SpirvLogical<"LogicalNotEqual", (Ne $operand1, $operand2)>;
let means = (Eq $operand, 0) in def spirv_LogicalNot : SpirvUnary<"LogicalNot", SpirvBools>;

foreach mnemonic = ["Any", "All"] in
  def spirv_ # mnemonic
      : SpirvOp<mnemonic, (ins (VectorType ?, I1):$vector), (outs I1:$result), [], [Pure]>,
        BeyondMLIR {
    let format = "$vector attr-dict `:` type($vector)";
  }

def spirv_Select
    : SpirvOp<"Select", (ins SpirvBools:$condition, SpirvType:$true_value,
                             (TypeOf $true_value):$false_value),
              (outs (TypeOf $true_value):$result), [], spirvLanewise> {
  let format = "operands attr-dict `:` type($condition) `,` type($result)";
  let verify = [
    (Needs "a condition that is i1, or has as many lanes as its result",
           (Or (Eq (TypeOf $condition), I1),
               (Eq (SpirvLaneCount (TypeOf $condition)), (SpirvLaneCount (TypeOf $true_value)))))];
  let means = (Cond (Ne $condition, 0), $true_value, $false_value);
}

def spirv_KHR_AssumeTrue : SpirvVendorOp<"KHR", "AssumeTrue", (ins I1:$condition), (outs)> {
  let format = "$condition attr-dict";
}

//===- Casts ----------------------------------------------------------------------------------===//

defvar spirvCastSyntax = "$operand attr-dict `:` type($operand) `to` type($result)";

defvar keepsLanes =
    (Needs "as many lanes on both sides",
           (Eq (SpirvLaneCount (TypeOf $operand)), (SpirvLaneCount (TypeOf $result))));

class SpirvCast<string mnemonic, Fn from, Fn to, list<Attr> attrs = []>
    : SpirvOp<mnemonic, (ins from:$operand), (outs to:$result), attrs, spirvLanewise> {
  let format = spirvCastSyntax;
  let verify = [keepsLanes];
}

foreach sign = ["S", "U"] in {
  def spirv_ConvertFTo # sign
      : SpirvCast<"ConvertFTo" # sign, SpirvAnyFloatsOrMatrix, SpirvIntsOrMatrix>;
  def spirv_Convert # sign # ToF
      : SpirvCast<"Convert" # sign # "ToF", SpirvIntsOrMatrix, SpirvAnyFloatsOrMatrix>;
}

let verify = [keepsLanes, (Needs "a result of another type than its operand",
                                 (Ne (TypeOf $operand), (TypeOf $result)))] in {
  let means = (Use $operand) in
  def spirv_SConvert : SpirvCast<"SConvert", SpirvIntsOrMatrix, SpirvIntsOrMatrix>;
  let means = (Unsigned $operand, Width) in
  def spirv_UConvert : SpirvCast<"UConvert", SpirvIntsOrMatrix, SpirvIntsOrMatrix>;
  def spirv_FConvert : SpirvCast<"FConvert", SpirvAnyFloatsOrMatrix, SpirvAnyFloatsOrMatrix,
                                 [fp_rounding_mode, no_contraction]>;
}

def spirv_Bitcast : SpirvOp<"Bitcast", (ins (Or SpirvScalars, SpirvPointer):$operand),
                            (outs (Or SpirvScalars, SpirvPointer):$result), [], [Pure]> {
  let format = spirvCastSyntax;
  let verify = [
    (Needs "as many bits on both sides",
           (Or (SpirvPointer (TypeOf $operand)), (SpirvPointer (TypeOf $result)),
               (Eq (Mul (BitWidth (TypeOf $operand)), (SpirvLaneCount (TypeOf $operand))),
                   (Mul (BitWidth (TypeOf $result)), (SpirvLaneCount (TypeOf $result))))))];
}

class SpirvIntelCast<string mnemonic, Fn from, Fn to, int fromBits = 32, int toBits = 32>
    : SpirvVendorOp<"INTEL", mnemonic, (ins from:$operand), (outs to:$result), [], spirvLanewise> {
  let format = spirvCastSyntax;
  let verify = [
    keepsLanes,
    (Needs "to take " # fromBits # " bits and give " # toBits,
           (Eq (BitWidth (TypeOf $operand)), fromBits), (Eq (BitWidth (TypeOf $result)), toBits))];
}
def spirv_INTEL_ConvertFToBF16 : SpirvIntelCast<"ConvertFToBF16", SpirvFloats, SpirvInts, 32, 16>;
def spirv_INTEL_ConvertBF16ToF : SpirvIntelCast<"ConvertBF16ToF", SpirvInts, SpirvFloats, 16>;
def spirv_INTEL_RoundFToTF32 : SpirvIntelCast<"RoundFToTF32", SpirvFloats, SpirvFloats>;

//===- Composites -----------------------------------------------------------------------------===//

def spirv_indices : IntArrayKey<"indices", 32>, Required;
// A component of -1 is undefined.
def spirv_components : IntArrayKey<"components", 32>, Required;

// Whether these constituents make up a composite. A vector may be made of shorter ones, and a
// pointer may stand for one that refers to its own struct.
def Constitute : Fn<[Types, Type], Bool, (ins $parts, $whole), [
  (Cond (Matches $whole, CoopMatrixType), (Eq $parts, (List (ComponentOf $whole))),
        (Or (Not (Succeeds (ComponentCount $whole))),
            (And (Eq (Length $parts), (ComponentCount $whole)),
                 (All (Each:$part $parts), (Each:$index (Range (Length $parts))),
                      (Or (SpirvPointer $part), (Eq $part, (ComponentAt $whole, $index)))))))]>;
def ConstituteVector : Rule<(Constitute $parts, (VectorType (List $lanes), $scalar)), [
  (And (All (Each:$part $parts), (Eq (ScalarOf $part), $scalar)),
       (Eq (Fold (From:$sum 0), (Each:$piece $parts), (Add $sum, (SpirvLaneCount $piece))),
           $lanes))]>;

def spirv_CompositeConstruct
    : SpirvOp<"CompositeConstruct", (ins (Variadic SpirvType):$constituents),
              (outs SpirvComposite:$result), [], [Pure]> {
  let format = "$constituents attr-dict `:` `(` type($constituents) `)` `->` type($result)";
  let verify = [
    (Needs "constituents that make up its result",
           (Constitute (TypesOf $constituents), (TypeOf $result)))];
}

def spirv_CompositeExtract
    : SpirvOp<"CompositeExtract", (ins SpirvComposite:$composite),
              (outs (ExtractedType (TypeOf $composite), spirv_indices):$component), [spirv_indices],
              [Pure]>, NoRoomForAttrs {
  let format = "$composite `` $indices attr-dict `:` type($composite)";
  let verify = [(Needs "an index", (Less 0, (Length spirv_indices)))];
}

def spirv_CompositeInsert
    : SpirvOp<"CompositeInsert", (ins SpirvType:$object, SpirvComposite:$composite),
              (outs (TypeOf $composite):$result), [spirv_indices], [Pure]>, NoRoomForAttrs {
  let format = "$object `,` $composite `` $indices attr-dict "
               "`:` type($object) `into` type($composite)";
  let verify = [
    (Needs "an index", (Less 0, (Length spirv_indices))),
    (Needs "an object with the type that its indices reach",
           (Eq (TypeOf $object), (ExtractedType (TypeOf $composite), spirv_indices)))];
}

def spirv_VectorExtractDynamic
    : SpirvOp<"VectorExtractDynamic", (ins SpirvVector:$vector, SpirvInteger:$index),
              (outs (ScalarOf (TypeOf $vector)):$result), [], [Pure]> {
  let format = "$vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)";
}

def spirv_VectorInsertDynamic
    : SpirvOp<"VectorInsertDynamic",
              (ins SpirvVector:$vector, (ScalarOf (TypeOf $vector)):$component,
                   SpirvInteger:$index),
              (outs (TypeOf $vector):$result), [], [Pure]> {
  let format = "$component `,` $vector `[` $index `]` attr-dict `:` type($vector) `,` type($index)";
}

def spirv_VectorShuffle
    : SpirvOp<"VectorShuffle", (ins SpirvVector:$vector1, SpirvVector:$vector2),
              (outs (VectorType (List (Length spirv_components)),
                                (ScalarOf (TypeOf $vector1))):$result),
              [spirv_components], [Pure]> {
  let format = "attr-dict $components $vector1 `,` $vector2 `:` type($vector1) `,` type($vector2) "
               "`->` type($result)";
  let verify = [
    (Needs "vectors with one element type",
           (Eq (ScalarOf (TypeOf $vector1)), (ScalarOf (TypeOf $vector2)))),
    (Needs "components that are -1, or lanes of its vectors",
           (Add:$count (SpirvLaneCount (TypeOf $vector1)), (SpirvLaneCount (TypeOf $vector2))),
           (All (Each:$lane spirv_components), (Or (Eq $lane, -1), (LessU $lane, $count))))];
}

def spirv_CopyObject : SpirvOp<"CopyObject", (ins SpirvType:$operand),
                               (outs (TypeOf $operand):$result), [], [Pure]>, BeyondMLIR {
  let format = "$operand attr-dict `:` type($operand)";
}

// Whether a value fits the elements of a composite, at some depth.
def Replicates : Fn<[Attribute, Type], Bool>;
def ReplicatesAtAnyDepth : Rule<(Replicates $literal, $type), [
  (OrElse:$element (ComponentOf $type), (ComponentAt $type, 0)),
  (Or (LiteralFits $literal, $element), (Replicates $literal, $element))]>;

def spirv_EXT_ConstantCompositeReplicate
    : SpirvVendorOp<"EXT", "ConstantCompositeReplicate", (ins),
                    (outs SpirvComposite:$replicated_constant), [value], [Pure]> {
  let format = "` ` `[` $value `]` `:` type($replicated_constant) attr-dict";
  let verify = [
    (Needs "a value that fits the elements of {replicated_constant}",
           (Replicates value, (TypeOf $replicated_constant)))];
}

#endif
