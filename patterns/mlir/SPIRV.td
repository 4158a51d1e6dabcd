// What MLIR's passes on the spirv dialect do and `spirule` does not.
#ifndef SPIRULE_MLIR_SPIRV
#define SPIRULE_MLIR_SPIRV
include "ops/SPIRV.td"
include "rules/simplify/Constants.td"

//===- Clamps ---------------------------------------------------------------------------------===//

def Clamps : Group<[Simplify]> { let anyOrder = true; }

// (MayClamp x, low, high, less). A clamp is undefined unless `low` is at most `high`, and of a NaN.
// To run the pass is to promise that neither happens, but constant bounds are checked.
def MayClamp : Fn<[Value, Value, Value, OpName], Bool, (ins ?, $low, $high, $clamp), [
  (BitWidth:$bits (TypeOf $low)), (ScalarOf:$scalar (TypeOf $low)),
  (OrElse (All (Each:$a (ConstantLanes $low)), (Each:$b (ConstantLanes $high)),
               (Cond (Eq $clamp, spirv_GL_FClamp),
                     (FloatAtMost (FloatFromBits $scalar, $a), (FloatFromBits $scalar, $b)),
               (Cond (Eq $clamp, spirv_GL_SClamp), (AtMost (Signed $a, $bits), (Signed $b, $bits)),
                     (Not (LessU (Unsigned $b, $bits), (Unsigned $a, $bits)))))),
          true)]>;

multiclass ClampBy<Op less, Op clamp> {
  defvar steps = [(If (MayClamp $x, $low, $high, clamp)), (clamp $x, $low, $high)];
  def NAME # OfRaised
      : Rule<(spirv_Select (less (spirv_Select:$raised (less $low, $x), $x, $low), $high),
                           $raised, $high), steps>;
  def NAME # OfBoth
      : Rule<(spirv_Select (less $high, $x), $high, (spirv_Select (less $x, $low), $low, $x)),
             steps>;
}
let group = Clamps in
foreach kind = [["FOrd", "F"], ["S", "S"], ["U", "U"]] in
  foreach test = ["LessThan", "LessThanEqual"] in
    defm Clamp # kind[0] # test : ClampBy<!cast<Op>("spirv_" # kind[0] # test),
                                          !cast<Op>("spirv_GL_" # kind[1] # "Clamp")>;

//===- Replicated constants -------------------------------------------------------------------===//

def Replicating : Group;

// The innermost value that a literal repeats. It fails if the literal's members differ, or if there
// is only one in all.
def RepeatedLiteral : Fn<[Attribute], Attribute>;
def RepeatedInDense : Rule<(RepeatedLiteral (DenseAttr:$dense $type, (List $n))), [
  (Unless (Eq (OrElse (Length (ElementsOf $dense)), 0), 1)),
  (ScalarLiteral (OrElse (ComponentOf $type), (ScalarOf $type)), $n)]>;
def RepeatedInArray : Rule<(RepeatedLiteral (ArrayAttr (List:$members $first, (Rest ?)))), [
  (If (All (Each:$member $members), (Eq $member, $first))),
  (OrElse (RepeatedLiteral $first), (Do (If (Less 1, (Length $members))), (Use $first)))]>;

let group = Replicating in {
def ReplicateConstant : Rule<(spirv_Constant (value $literal)), [
  (spirv_EXT_ConstantCompositeReplicate (value (RepeatedLiteral $literal)))]>;
def ReplicateSpecConstant
    : Rule<(spirv_SpecConstantComposite (spirv_type $type), (sym_name $name),
             (constituents (ArrayAttr (List:$members (SymbolAttr $first, ?), ?, (Rest ?))))), [
  (If (All (Each:$member $members), (Eq $member, (At $members, 0)))),
  (spirv_EXT_SpecConstantCompositeReplicate (spirv_type $type), (sym_name $name),
                                            (constituent $first))]>;
}

#endif
