// Folds and identities on spirv ops, as MLIR has them. The rules of one op are told apart by which
// operands are constants, so an op with none pays for two tests.
#ifndef SPIRULE_RULES_SIMPLIFY_FOLDS
#define SPIRULE_RULES_SIMPLIFY_FOLDS
include "rules/simplify/Constants.td"
include "rules/types/Bits.td"

class FoldBinary<Op op> : Rule<(op:$op spirv_Constant, spirv_Constant, OtherAttrs), [(Folded $op)]>;
class FoldUnary<Op op> : Rule<(op:$op spirv_Constant, OtherAttrs), [(Folded $op)]>;

// `x op n` is x; `x op n` is the number `result`; `x op x` is x; and `x op x` is `result`.
class Neutral<Op op, int n> : Rule<(op variableX, SplatOf<n>.pattern, OtherAttrs), [(Use $x)]>;
class Absorbing<Op op, int n, int result = n>
    : Rule<(op:$op (Not spirv_Constant), SplatOf<n>.pattern, OtherAttrs),
           [(SpirvInt (TypeOf $op), result)]>;
class Idempotent<Op op> : Rule<(op variableX, variableX), [(Use $x)]>;
class OnItself<Op op, int result>
    : Rule<(op:$op variableX, variableX, OtherAttrs), [(SpirvInt (TypeOf $op), result)]>;

let group = Simplify in {

//===- Constants ------------------------------------------------------------------------------===//

foreach name = ["IAdd", "IMul", "BitwiseAnd", "BitwiseOr", "BitwiseXor", "IEqual", "INotEqual",
                "LogicalAnd", "LogicalOr", "LogicalEqual", "LogicalNotEqual"] in {
  defvar op = !cast<Op>("spirv_" # name);
  def Fold # name : FoldBinary<op>;
  def Commute # name : Rule<(op:$op spirv_Constant:$c, variableX, OtherAttrs), [
    (Rebuild $op, (List (TypeOf $op)), (List $x, $c))]>;
}
foreach name = ["ISub", "SDiv", "UDiv", "SRem", "SMod", "UMod", "ShiftLeftLogical",
                "ShiftRightArithmetic", "ShiftRightLogical"] in
  def Fold # name : FoldBinary<!cast<Op>("spirv_" # name)>;
foreach name = ["SNegate", "Not", "LogicalNot"] in
  def Fold # name : FoldUnary<!cast<Op>("spirv_" # name)>;

foreach sign = ["S", "U"] in
  foreach order = ["LessThan", "GreaterThan"] in
    foreach orEqual = [0, 1] in {
      defvar name = sign # order # !if(orEqual, "Equal", "");
      def Fold # name : FoldBinary<!cast<Op>("spirv_" # name)>;
      def name # Itself : OnItself<!cast<Op>("spirv_" # name), orEqual>;
    }

//===- Integers -------------------------------------------------------------------------------===//

def AddZero : Neutral<spirv_IAdd, 0>;
def SubtractItself : OnItself<spirv_ISub, 0>;
def MultiplyByOne : Neutral<spirv_IMul, 1>;
def MultiplyByZero : Absorbing<spirv_IMul, 0>;
def SDivByOne : Neutral<spirv_SDiv, 1>;
def UDivByOne : Neutral<spirv_UDiv, 1>;
def SRemByOne : Absorbing<spirv_SRem, 1, 0>;
def SModByOne : Absorbing<spirv_SMod, 1, 0>;
def UModByOne : Absorbing<spirv_UMod, 1, 0>;
def UModOfMultiple : Rule<(spirv_UMod (spirv_UMod $x, (Const $inner)), anySplat), [
  (BitWidth:$bits (TypeOf $x)),
  (If (Eq (RemU (Unsigned $inner, $bits), (Unsigned $n, $bits)), 0)),
  (spirv_UMod $x, $_c)], [UModByOne]>;
def NegateTwice : Rule<(spirv_SNegate (spirv_SNegate $x), OtherAttrs), [(Use $x)]>;
def IEqualItself : OnItself<spirv_IEqual, 1>;
def INotEqualItself : OnItself<spirv_INotEqual, 0>;

//===- Bits -----------------------------------------------------------------------------------===//

def AndOnes : Neutral<spirv_BitwiseAnd, -1>;
def AndZero : Absorbing<spirv_BitwiseAnd, 0>;
def AndItself : Idempotent<spirv_BitwiseAnd>;
def AndKeepsExtended : Rule<(spirv_BitwiseAnd (spirv_UConvert:$x (Typed $narrow)), anySplat), [
  (If (Eq (Signed $n, (BitWidth $narrow)), -1)), (Use $x)], [AndOnes, AndZero]>;
def OrZero : Neutral<spirv_BitwiseOr, 0>;
def OrOnes : Absorbing<spirv_BitwiseOr, -1>;
def OrItself : Idempotent<spirv_BitwiseOr>;
def XorZero : Neutral<spirv_BitwiseXor, 0>;
def XorItself : OnItself<spirv_BitwiseXor, 0>;
def NotTwice : Rule<(spirv_Not (spirv_Not $x)), [(Use $x)]>;
def ShiftLeftByZero : Neutral<spirv_ShiftLeftLogical, 0>;
def ShiftArithmeticByZero : Neutral<spirv_ShiftRightArithmetic, 0>;
def ShiftLogicalByZero : Neutral<spirv_ShiftRightLogical, 0>;

def BitcastTwice : Rule<(spirv_Bitcast:$op (spirv_Bitcast (Typed:$x (Not (PointerType ?, ?))))), [
  (Reinterpreted $x, (TypeOf $op))]>;

//===- Logic ----------------------------------------------------------------------------------===//

def AndTrue : Neutral<spirv_LogicalAnd, -1>;
def AndFalse : Absorbing<spirv_LogicalAnd, 0>;
def OrFalse : Neutral<spirv_LogicalOr, 0>;
def OrTrue : Absorbing<spirv_LogicalOr, -1>;
def NotEqualToFalse : Neutral<spirv_LogicalNotEqual, 0>;
def LogicalEqualItself : OnItself<spirv_LogicalEqual, 1>;
def LogicalNotEqualItself : OnItself<spirv_LogicalNotEqual, 0>;
def LogicalNotTwice : Rule<(spirv_LogicalNot (spirv_LogicalNot $x)), [(Use $x)]>;

class Opposite<Op test, Op opposite> : Rule<(spirv_LogicalNot (test $a, $b)), [(opposite $a, $b)]>;
def NotIEqual : Opposite<spirv_IEqual, spirv_INotEqual>;
def NotINotEqual : Opposite<spirv_INotEqual, spirv_IEqual>;
def NotLogicalEqual : Opposite<spirv_LogicalEqual, spirv_LogicalNotEqual>;
def NotLogicalNotEqual : Opposite<spirv_LogicalNotEqual, spirv_LogicalEqual>;

def SelectLanes : Rule<(spirv_Select:$op spirv_Constant:$c, spirv_Constant:$a, spirv_Constant:$b), [
  (Map:$lanes (Each:$chosen (ConstantLanes $c)), (Each:$first (ConstantLanes $a)),
              (Each:$second (ConstantLanes $b)), (Cond (Ne $chosen, 0), $first, $second)),
  (SpirvConstant (TypeOf $op), (LiteralOfLanes (TypeOf $op), $lanes))]>;
def SelectKnown
    : Rule<(spirv_Select anySplat, $a, $b), [(Cond (Ne $n, 0), $a, $b)], [SelectLanes]>;
def SelectSame : Rule<(spirv_Select ?, $x, $x), [(Use $x)], [SelectKnown]>;

//===- Composites -----------------------------------------------------------------------------===//

def ExtractConstant
    : Rule<(spirv_CompositeExtract:$op (spirv_Constant (value $whole)), (spirv_indices $path)), [
  (Fold:$member (From:$literal $whole), (Each:$i $path), (LiteralAt $literal, $i)),
  (SpirvConstant (TypeOf $op), $member)]>;

} // group = Simplify

#endif
