// Reading constants lane by lane, and folding ops on them by what the ops mean.
#ifndef SPIRULE_RULES_SIMPLIFY_CONSTANTS
#define SPIRULE_RULES_SIMPLIFY_CONSTANTS
include "rules/types/Scalars.td"

// `(SignedConst $n)` matches an integer constant, or a vector of one, as a signed number: true is
// -1.
def SignedConst : Fn<[Value], Int, (ins (Typed:$v $type)), [
  (Signed (Const $v), (BitWidth $type))]>, View;

// The lanes of a constant scalar or vector, as its attribute holds them.
def ConstantLanes : Fn<[Value], Ints, (ins (ConstAttr $literal)), [
  (Cond (Matches $literal, (DenseAttr ?, ?)), (ElementsOf $literal), (List (NumberIn $literal)))]>;

// The attribute of a scalar or shaped type that has these lanes.
def LiteralOfLanes : Fn<[Type, Ints], Attribute, (ins $type, $lanes), [
  (Cond (Eq (ScalarOf $type), $type), (ScalarLiteral $type, (At $lanes, 0)),
        (DenseOf $type, $lanes))]>;

// The constant that a spirv op on constants equals. It fails where the op is undefined or poison.
def Folded : Builder<[Value], Value>;
def FoldEachLane : Rule<(Folded (Typed:$op $type)), [
  (SpirvConstant $type, (LiteralOfLanes $type, (EvaluateLanes $op)))]>;
def FoldOneLane : Rule<(Folded (Typed:$op $type)), [
  (SpirvInt $type, (Evaluate $op))], [FoldEachLane]>;

// (LiteralAt attribute, index) is a member of a constant composite.
def LiteralAt : Fn<[Attribute, Int], Attribute>;
def LiteralInArray : Rule<(LiteralAt (ArrayAttr $members), $i), [(At $members, $i)]>;
def LiteralInDense : Rule<(LiteralAt (DenseAttr $type, $lanes), $i), [
  (Is $type, (Or (VectorType (List ?), ?), (TensorType (List ?), ?, ?))),
  (ScalarLiteral (ScalarOf $type), (At $lanes, (Cond (Eq (Length $lanes), 1), 0, $i)))]>;

// Operands. The name of the op behind one is the cheapest thing to test, so every rule starts
// there.
defvar variableX = (Not:$x spirv_Constant);

class SplatOf<int n> { dag pattern = (And:$_c spirv_Constant, (SignedConst n)); }
defvar anySplat = (And:$_c spirv_Constant, (SignedConst $n));

#endif
