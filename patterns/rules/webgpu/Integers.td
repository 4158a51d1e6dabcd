// Integer instructions, as WebGPU's readers need them.
#ifndef SPIRULE_RULES_WEBGPU_INTEGERS
#define SPIRULE_RULES_WEBGPU_INTEGERS
include "rules/webgpu/Target.td"

//===- Signs ----------------------------------------------------------------------------------===//
// In WGSL the type says whether an operation is signed, so it must agree with the opcode.

// (WithSignedness type, isSigned). A signless integer is written as unsigned.
def WithSignedness : Fn<[Type, Bool], Type, (ins $type, $isSigned), [
  (ScalarOf:$scalar $type),
  (Cond (Cond $isSigned, (Matches $scalar, (Or (IntType (Not 1)), (UnsignedType ?))),
              (Matches $scalar, (SignedType ?))),
        (WithScalar $type, (Cond $isSigned, (SignedType (BitWidth $type)),
                                 (IntType (BitWidth $type)))),
        $type)]>;

// A value as another type of the same lanes, without a cast of a cast.
def CastBits : Builder<[Type, Value], Value>;
def CastBitsAnew : Rule<(CastBits $type, $v), [
  (Cond (Eq (TypeOf $v), $type), $v, (As $type, (spirv_Bitcast $v)))]>;
def CastBitsBack : Rule<(CastBits $type, (spirv_Bitcast (Typed:$v $type))), [(Use $v)]>;

// (AsSigned op, isSigned) is the same op on integers of that kind. It fails if they already are.
def AsSigned : Builder<[Value, Bool], Value, (ins (Typed:$op $type), $isSigned), [
  (OperandsOf:$operands $op),
  (If (Any (Each:$one (Concat (List $type), (TypesOf $operands))),
           (Ne (WithSignedness $one, $isSigned), $one))),
  (CastBits $type, (Rebuild $op, (List (WithSignedness $type, $isSigned)),
    (Map (Each:$x $operands), (CastBits (WithSignedness (TypeOf $x), $isSigned), $x))))]>;

// Each pair of a signed and an unsigned instruction, by the number of their operands.
defvar signedTwins = [
  [["SConvert", "UConvert"], ["ConvertSToF", "ConvertUToF"], ["ConvertFToS", "ConvertFToU"],
   ["GL_FindSMsb", "GL_FindUMsb"], ["GL_SAbs"], ["GL_SSign"], ["SNegate"]],
  [["ShiftRightArithmetic", "ShiftRightLogical"], ["SLessThan", "ULessThan"],
   ["SLessThanEqual", "ULessThanEqual"], ["SGreaterThan", "UGreaterThan"],
   ["SGreaterThanEqual", "UGreaterThanEqual"], ["GL_SMin", "GL_UMin"], ["GL_SMax", "GL_UMax"],
   ["GroupNonUniformSMin", "GroupNonUniformUMin"], ["GroupNonUniformSMax", "GroupNonUniformUMax"],
   ["SDiv"], ["SRem"], ["GL_Ldexp"]],
  [["GL_SClamp", "GL_UClamp"], ["BitFieldSExtract", "BitFieldUExtract"]]];

class MatchSignedness<Op op, int operands, dag isSigned>
    : Rule<!cond(!eq(operands, 1) : (op:$op ?, OtherAttrs),
                 !eq(operands, 2) : (op:$op ?, ?, OtherAttrs),
                 true : (op:$op ?, ?, ?, OtherAttrs)), [(AsSigned $op, isSigned)]>;

//===- Two results ----------------------------------------------------------------------------===//

// The upper half of the product of two converted integers, taken as unsigned.
def UpperProduct : Builder<[Value, Value], Value, (ins (Typed:$a $type), $b), [
  (Div:$half (BitWidth $type), 2), (LowMask:$mask $half),
  (spirv_BitwiseAnd:$aLow $a, $mask), (spirv_ShiftRightLogical:$aHigh $a, $half),
  (spirv_BitwiseAnd:$bLow $b, $mask), (spirv_ShiftRightLogical:$bHigh $b, $half),
  (spirv_IAdd:$first (spirv_IMul $aHigh, $bLow),
                     (spirv_ShiftRightLogical (spirv_IMul $aLow, $bLow), $half)),
  (spirv_IAdd:$second (spirv_IMul $aLow, $bHigh), (spirv_BitwiseAnd $first, $mask)),
  (spirv_IAdd (spirv_IMul $aHigh, $bHigh),
              (spirv_IAdd (spirv_ShiftRightLogical $first, $half),
                          (spirv_ShiftRightLogical $second, $half)))]>;

// (WhereNegative a, b) is `b` in the lanes where `a` is negative, and 0 in the others.
def WhereNegative : Builder<[Value, Value], Value, (ins (Typed:$a $type), $b), [
  (spirv_BitwiseAnd (spirv_ShiftRightArithmetic $a, (Sub (BitWidth $type), 1)), $b)]>;

// 1 where `a` is below `b`, in their type.
def OneIfBelow : Builder<[Value, Value], Value, (ins (Typed:$a $type), $b), [
  (spirv_Select (spirv_ULessThan $a, $b), (SpirvInt $type, 1), (SpirvInt $type, 0))]>;

class ExpandWide<Op op, Op low, dag high> : Rule<(op:$op $a, $b), [
  (low:$low $a, $b), (As (TypeOf $op), (spirv_CompositeConstruct $low, high))]>;

let group = WebGPUForms in {

foreach operands = 1...3 in
  foreach twins = signedTwins[!sub(operands, 1)] in
    foreach name = twins in
      def Retype # name : MatchSignedness<!cast<Op>("spirv_" # name), operands,
                                          !if(!eq(name, twins[0]), (Use true), (Use false))>;

def ExpandUMulExtended : ExpandWide<spirv_UMulExtended, spirv_IMul, (UpperProduct $a, $b)>;
def ExpandSMulExtended : ExpandWide<spirv_SMulExtended, spirv_IMul,
  (spirv_ISub (UpperProduct $a, $b), (spirv_IAdd (WhereNegative $a, $b), (WhereNegative $b, $a)))>;
def ExpandIAddCarry : ExpandWide<spirv_IAddCarry, spirv_IAdd, (OneIfBelow $low, $a)>;
def ExpandISubBorrow : ExpandWide<spirv_ISubBorrow, spirv_ISub, (OneIfBelow $a, $b)>;

// In WGSL these take no vectors.
def AndByLanes : Rule<(spirv_LogicalAnd (Typed:$a (VectorType ?, ?)), $b), [
  (spirv_Select $a, $b, $a)]>;
def OrByLanes : Rule<(spirv_LogicalOr (Typed:$a (VectorType ?, ?)), $b), [
  (spirv_Select $a, $a, $b)]>;

// naga computes it in floats.
def ExpandSMod : Rule<(spirv_SMod $a, $b), [
  (spirv_ISub:$rest $a, (spirv_IMul (spirv_SDiv $a, $b), $b)),
  (spirv_Select (spirv_IEqual $rest, 0), $rest,
                (spirv_IAdd $rest, (WhereNegative (spirv_BitwiseXor $rest, $b), $b)))]>;

}

#endif
