// Identities of integers and booleans.
#ifndef SPIRULE_RULES_SHADERS_INTEGERS
#define SPIRULE_RULES_SHADERS_INTEGERS
include "rules/shaders/Groups.td"

let group = ShaderForms in {

def SubtractWhatWasAdded
    : Rule<(spirv_ISub (spirv_IAdd $x, $y, EitherOrder), $y, OtherAttrs), [(Use $x)]>;
def AddWhatWasSubtracted
    : Rule<(spirv_IAdd (spirv_ISub $x, $y), $y, EitherOrder, OtherAttrs), [(Use $x)]>;

// The promises not to wrap go.
class Gathered<Op op, Op inner, dag sum>
    : Rule<(op (inner $x, (And spirv_Constant, (SignedConst $m))),
               (And spirv_Constant, (SignedConst $n)), OtherAttrs), [(spirv_IAdd $x, sum)]>;
def SubtractAfterAdding : Gathered<spirv_ISub, spirv_IAdd, (Sub $m, $n)>;
def AddAfterSubtracting : Gathered<spirv_IAdd, spirv_ISub, (Sub $n, $m)>;
def SubtractTwice : Gathered<spirv_ISub, spirv_ISub, (Neg (Add $m, $n))>;
def OrTwice : Chained<spirv_BitwiseOr, BitOr>;
def XorTwice : Chained<spirv_BitwiseXor, BitXor>;

def IAddOfNegated : Rule<(spirv_IAdd $x, (spirv_SNegate $y), EitherOrder, OtherAttrs), [
  (spirv_ISub $x, $y)]>;
def ISubOfNegated : Rule<(spirv_ISub $x, (spirv_SNegate $y), OtherAttrs), [(spirv_IAdd $x, $y)]>;

foreach op = [spirv_GL_SMin, spirv_GL_SMax, spirv_GL_UMin, spirv_GL_UMax, spirv_LogicalAnd,
              spirv_LogicalOr] in
  def !subst("spirv_", "", !cast<string>(op)) # OfOneValue : Idempotent<op>;

// A boolean that went through a number, as it must in a buffer.
class Recovered<Op test, dag equal>
    : Rule<(test:$op (spirv_Select $c, (And spirv_Constant, (SignedConst $yes)),
                                       (And spirv_Constant, (SignedConst $no))),
                     (And spirv_Constant, (SignedConst $n))), [
  (If (Eq (TypeOf $c), (TypeOf $op)), (Ne (Eq $yes, $n), (Eq $no, $n))),
  (Cond (Eq equal, $n), $c, (spirv_LogicalNot $c))]>;
def EqualToChosen : Recovered<spirv_IEqual, (Use $yes)>;
def UnequalToChosen : Recovered<spirv_INotEqual, (Use $no)>;

def SelectOnLogicalNot
    : Rule<(spirv_Select (spirv_LogicalNot $c), $a, $b), [(spirv_Select $c, $b, $a)]>;

}

#endif
