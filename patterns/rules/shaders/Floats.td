// Ops on constant floats, and those that leave a float as it is. Nothing here regroups.
#ifndef SPIRULE_RULES_SHADERS_FLOATS
#define SPIRULE_RULES_SHADERS_FLOATS
include "rules/canonical/Floats.td"
include "rules/shaders/Groups.td"

// Without these capabilities, a device may round to nearest and keep subnormals.
defvar mayFollowIEEE =
  (Unless (Or (Offers Capability_RoundingModeRTZ), (Offers Capability_DenormFlushToZero)));

def IsFiniteNumber : Fn<[Float], Bool, (ins $x), [(FloatLess (FloatAbs $x), (Real "inf"))]>;

// The lanes of a constant; and the constant nearest to some. Both fail unless all are finite.
def SpirvFloatLanes : Fn<[Value], ListOf<Float>, (ins (And spirv_Constant, (Typed:$c $type))), [
  (Is (ScalarOf $type), (FloatType:$scalar ?)),
  (Map (Each:$bits (ConstantLanes $c)),
       (FloatFromBits:$x $scalar, $bits), (If (IsFiniteNumber $x)), (Use $x))]>, View;
def NearestConstant : Builder<[Type, ListOf<Float>], Value, (ins $type, $numbers), [
  (Is (ScalarOf $type), (FloatType:$scalar ?)), mayFollowIEEE,
  (Map:$lanes (Each:$x $numbers), (FloatBits:$bits $scalar, $x),
              (If (IsFiniteNumber (FloatFromBits $scalar, $bits))), (Use $bits)),
  (SpirvConstant $type, (LiteralOfLanes $type, $lanes))]>;

def IsEverywhere : Fn<[Value, Float], Bool, (ins (Typed:$c $type), $x), [
  (Eq (ConstAttr $c), (FloatOfType $type, $x))]>;

defvar floatsA = (And spirv_Constant, (SpirvFloatLanes $as));
defvar floatsB = (And spirv_Constant, (SpirvFloatLanes $bs));

// A double has more than twice the digits of a float, so rounding in two steps changes nothing.
class FoldSpirvFloat<Op op, dag lane> : Rule<(op:$op floatsA, OtherAttrs), [
  (NearestConstant (TypeOf $op), (Map (Each:$a $as), lane))]>;
class FoldSpirvFloats<Op op, dag lane> : Rule<(op:$op floatsA, floatsB, OtherAttrs), [
  (NearestConstant (TypeOf $op), (Map (Each:$a $as), (Each:$b $bs), lane))]>;

let group = ShaderForms in {

def BinaryMayFlush : Rule<(MayFlush), [(Offers Capability_DenormFlushToZero)]>;

def FoldFAdd : FoldSpirvFloats<spirv_FAdd, (FloatAdd $a, $b)>;
def FoldFSub : FoldSpirvFloats<spirv_FSub, (FloatSub $a, $b)>;
def FoldFMul : FoldSpirvFloats<spirv_FMul, (FloatMul $a, $b)>;
def FoldFDiv : FoldSpirvFloats<spirv_FDiv, (FloatDiv $a, $b)>;
def FoldFMin : FoldSpirvFloats<spirv_GL_FMin, (Cond (IsLesserFloat $b, $a), $b, $a)>;
def FoldFMax : FoldSpirvFloats<spirv_GL_FMax, (Cond (IsLesserFloat $a, $b), $b, $a)>;
def FoldFNegate : FoldSpirvFloat<spirv_FNegate, (FloatNeg $a)>;
def FoldFAbs : FoldSpirvFloat<spirv_GL_FAbs, (FloatAbs $a)>;
def FoldFloor : FoldSpirvFloat<spirv_GL_Floor, (FloatFloor $a)>;
def FoldSqrt : FoldSpirvFloat<spirv_GL_Sqrt, (FloatSqrt $a)>;
def FoldVectorTimesScalar : Rule<(spirv_VectorTimesScalar:$op floatsA, floatsB, OtherAttrs), [
  (NearestConstant (TypeOf $op), (Map (Each:$a $as), (FloatMul $a, (At $bs, 0))))]>;

// Of numbers that are no NaN, an ordered test says what an unordered one does.
foreach order = ["FOrd", "FUnord"] in
  foreach test = ["LessThan", "LessThanEqual", "GreaterThan", "GreaterThanEqual", "Equal",
                  "NotEqual"] in {
    defvar holds = !cond(!eq(test, "LessThan") : (FloatLess $a, $b),
                         !eq(test, "LessThanEqual") : (FloatAtMost $a, $b),
                         !eq(test, "GreaterThan") : (FloatLess $b, $a),
                         !eq(test, "GreaterThanEqual") : (FloatAtMost $b, $a),
                         !eq(test, "Equal") : (And (FloatAtMost $a, $b), (FloatAtMost $b, $a)),
                         true : (Or (FloatLess $a, $b), (FloatLess $b, $a)));
    // GLSL and HLSL write no others.
    if !eq(!eq(order, "FUnord"), !eq(test, "NotEqual")) then
      def Fold # order # test
          : Rule<(!cast<Op>("spirv_" # order # test):$op floatsA, floatsB, OtherAttrs), [
        mayFollowIEEE,
        (Map:$lanes (Each:$a $as), (Each:$b $bs), (Cond holds, 1, 0)),
        (SpirvConstant (TypeOf $op), (LiteralOfLanes (TypeOf $op), $lanes))]>;
  }

// A double holds every integer of 32 bits.
class FoldToFloat<Op op, Prim extend>
    : Rule<(op:$op (And spirv_Constant, (Typed:$c $from)), OtherAttrs), [
  (BitWidth:$bits $from), (If (AtMost $bits, 32), (AtMost 32, (BitWidth (TypeOf $op)))),
  (NearestConstant (TypeOf $op),
                   (Map (Each:$n (ConstantLanes $c)), (FloatOfInt (extend $n, $bits))))]>;
def FoldConvertSToF : FoldToFloat<spirv_ConvertSToF, Signed>;
def FoldConvertUToF : FoldToFloat<spirv_ConvertUToF, Unsigned>;

class FoldToInteger<Op op, Prim extend> : Rule<(op:$op floatsA, OtherAttrs), [
  (TypeOf:$type $op), (If (Eq (BitWidth $type), 32)),
  (Map:$lanes (Each:$a $as), (IntOfFloat:$n $a), (If (Eq (extend $n, 32), $n)), (Signed $n, 32)),
  (SpirvConstant $type, (LiteralOfLanes $type, $lanes))]>;
def FoldConvertFToS : FoldToInteger<spirv_ConvertFToS, Signed>;
def FoldConvertFToU : FoldToInteger<spirv_ConvertFToU, Unsigned>;

// Adding +0 is not among them, since it turns -0 into +0.
class LeavesFloat<dag head, string number> : Rule<head, [
  (If (IsEverywhere $c, (Real number))), mayFollowIEEE, (Use $x)]>;
def FMulByOne : LeavesFloat<(spirv_FMul $x, spirv_Constant:$c, EitherOrder, OtherAttrs), "1">;
def FDivByOne : LeavesFloat<(spirv_FDiv $x, spirv_Constant:$c, OtherAttrs), "1">;
def FSubZero : LeavesFloat<(spirv_FSub $x, spirv_Constant:$c, OtherAttrs), "0">;
def ScaleByOne : LeavesFloat<(spirv_VectorTimesScalar $x, spirv_Constant:$c, OtherAttrs), "1">;
def FNegateTwice : Rule<(spirv_FNegate (spirv_FNegate $x), OtherAttrs), [mayFollowIEEE, (Use $x)]>;

}

#endif
