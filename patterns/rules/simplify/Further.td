// Simplifications of spirv ops that MLIR lacks.
#ifndef SPIRULE_RULES_SIMPLIFY_FURTHER
#define SPIRULE_RULES_SIMPLIFY_FURTHER
include "rules/simplify/Folds.td"

// Whether a 64-bit integer is known to be the sign extension of its lower half.
def FitsWord : Fn<[Value], Bool, (ins $v), [(Less 32, (KnownSignBits $v))]>;

// Whether ops on floats may have to turn subnormals into zero. What we compile never asks for that.
def MayFlush : Fn<[], Bool, (ins), [(Use false)]>;

// A type that the target only stores has no constants.
defvar hasConstants = (If (Eq (Convert (TypeOf $op)), (TypeOf $op)));
defvar isPowerOfTwo = (If (Less 1, $n), (Eq (PopCount $n), 1));

let group = SimplifyFurther in {

//===- Constants ------------------------------------------------------------------------------===//

foreach name = ["GL_SMin", "GL_SMax", "GL_UMin", "GL_UMax", "CL_s_min", "CL_s_max", "CL_u_min",
                "CL_u_max"] in
  def Fold # name : FoldBinary<!cast<Op>("spirv_" # name)>;

multiclass OfMagnitude<Op op> {
  def Fold # NAME : FoldUnary<op>;
  def Skip # NAME : Rule<(op variableX), [(If (IsNonNegative $x)), (Use $x)]>;
}
defm MagnitudeGL : OfMagnitude<spirv_GL_SAbs>;
defm MagnitudeCL : OfMagnitude<spirv_CL_s_abs>;

def FoldSConvert : Rule<(spirv_SConvert:$op spirv_Constant), [hasConstants, (Folded $op)]>;
def FoldUConvert : Rule<(spirv_UConvert:$op spirv_Constant), [hasConstants, (Folded $op)]>;
def FoldBitcast : Rule<(spirv_Bitcast:$op (And:$c spirv_Constant, (Typed $from))), [
  (TypeOf:$type $op), (BitWidth:$bits $type), (If (Eq (BitWidth $from), $bits)),
  (Map:$lanes (Each:$n (ConstantLanes $c)),
              (Cond (Matches (ScalarOf $type), (Or (IntType ?), (SignedType ?))),
                    (Signed $n, $bits),
                    (Unsigned $n, $bits))),
  (SpirvConstant $type, (LiteralOfLanes $type, $lanes))]>;
// Widening is exact.
def FoldFConvert : Rule<(spirv_FConvert:$op (And:$c spirv_Constant, (ConstFloat $x)), OtherAttrs), [
  (If (Less (BitWidth (TypeOf $c)), (BitWidth (TypeOf $op))), (Not (MayFlush))),
  (SpirvFloat (TypeOf $op), $x)]>;
def FoldIsNan : Rule<(spirv_IsNan:$op (And spirv_Constant, (ConstFloat $x))), [
  (SpirvInt (TypeOf $op),
            (Cond (LessU (Shl 0x7FF, 52), (BitAnd (FloatBits F64, $x), (LowMask 63))), 1, 0))]>;

//===- Identities -----------------------------------------------------------------------------===//

def SubtractZero : Neutral<spirv_ISub, 0>;

// Two constants in a row become one. The promises not to wrap go.
class Chained<Op op, Prim join>
    : Rule<(op (op $x, (And spirv_Constant, (SignedConst $m))),
               (And spirv_Constant, (SignedConst $n)), OtherAttrs),
           [(op $x, (join $m, $n))]>;
def AddTwice : Chained<spirv_IAdd, Add>;
def MultiplyTwice : Chained<spirv_IMul, Mul>;
def MaskTwice : Chained<spirv_BitwiseAnd, BitAnd>;

def SelectTruth : Rule<(spirv_Select:$op $x, (And spirv_Constant, (SignedConst -1)),
                                         (And spirv_Constant, (SignedConst 0))), [
  (If (Eq (TypeOf $op), (TypeOf $x))), (Use $x)]>;

// A number that goes to a wider type and back is unchanged.
class ThereAndBack<Op op, dag widened, list<dag> guards = []>
    : Rule<(op:$op (And:$wide widened), OtherAttrs), guards # [
  (Is (OperandsOf $wide), (List (Typed:$x $type))),
  (If (Eq (TypeOf $op), $type), (Less (BitWidth $type), (BitWidth (TypeOf $wide)))), (Use $x)]>;
def SConvertBack : ThereAndBack<spirv_SConvert, (Or spirv_SConvert, spirv_UConvert)>;
def UConvertBack : ThereAndBack<spirv_UConvert, (Or spirv_SConvert, spirv_UConvert)>;
def FConvertBack : ThereAndBack<spirv_FConvert, (Or spirv_FConvert), [(Unless (MayFlush))]>;

//===- Cheaper ops ----------------------------------------------------------------------------===//

def UDivAsShift : Rule<(spirv_UDiv variableX, anySplat), [
  isPowerOfTwo, (spirv_ShiftRightLogical $x, (TrailingZeros $n))]>;
def UModAsMask : Rule<(spirv_UMod variableX, anySplat), [
  isPowerOfTwo, (spirv_BitwiseAnd $x, (Sub $n, 1))]>;
// OpUDiv takes only what is not declared signed.
def SDivAsUDiv : Rule<(spirv_SDiv variableX, anySplat), [
  (Is (ScalarOf (TypeOf $x)), (IntType ?)), (If (Less 0, $n), (IsNonNegative $x)),
  (spirv_UDiv $x, $_c)]>;

// Numbers that fit 32 bits are compared in 32. Mesa 22 does this too where one is a constant, but
// with a wrong bound, so that a negative number is not below 0.
foreach op = [spirv_SLessThan, spirv_SLessThanEqual, spirv_SGreaterThan, spirv_SGreaterThanEqual] in
  def !subst("spirv_", "Narrow", !cast<string>(op))
      : Rule<(op (Typed:$a $type), $b), [
    (Is (ScalarOf $type), (IntType 64)),
    (If (FitsWord $a), (FitsWord $b), (Not (And (IsNonNegative $a), (IsNonNegative $b)))),
    (WithScalar:$word $type, I32),
    (op (As $word, (spirv_SConvert $a)), (As $word, (spirv_SConvert $b)))]>;

def NeverNegative : Rule<(spirv_SLessThan:$op variableX, SplatOf<0>.pattern), [
  (If (IsNonNegative $x)), (SpirvInt (TypeOf $op), 0)], [NarrowSLessThan]>;

} // group = SimplifyFurther

#endif
