// MLIR's canonical forms of spirv ops, beyond the folds that conversions apply too.
#ifndef SPIRULE_RULES_CANONICAL_SPIRV
#define SPIRULE_RULES_CANONICAL_SPIRV
include "ops/UB.td"
include "rules/canonical/Groups.td"
include "rules/simplify/Folds.td"

// (InsertedAt composite, path, steps) is what one of the last so many inserts put at a path.
def InsertedAt : Fn<[Value, Ints, Int], Value>;
def InsertedAtOrBefore : Rule<
    (InsertedAt (spirv_CompositeInsert $part, $before, (spirv_indices $at)), $path,
                (Not:$steps 0)), [
  (Min:$depth (Length $at), (Length $path)),
  (If (Or (Eq $at, $path), (Ne (Take $at, $depth), (Take $path, $depth)))),
  (Cond (Eq $at, $path), $part, (InsertedAt $before, $path, (Sub $steps, 1)))]>;

let group = Canonical in {

//===- Remainders that Vulkan leaves open -----------------------------------------------------===//

class FoldLanes<Op op, dag lane> : Rule<(op:$op spirv_Constant:$a, spirv_Constant:$b), [
  (Unless (Succeeds (EvaluateLanes $op))),
  (BitWidth:$bits (TypeOf $op)),
  (Map:$lanes (Each:$x (ConstantLanes $a)), (Each:$y (ConstantLanes $b)),
              (Unless (DivisionTrapsS $x, $y, $bits)), lane),
  (SpirvConstant (TypeOf $op), (LiteralOfLanes (TypeOf $op), $lanes))]>;
def FoldNegativeSRem : FoldLanes<spirv_SRem, (Rem $x, $y)>;
def FoldNegativeSMod : FoldLanes<spirv_SMod, (Sub $x, (Mul (QuotientDown $x, $y), $y))>;

//===- Two results ----------------------------------------------------------------------------===//

// A struct has no constant in the dialect, so it is filled member by member.
class FoldPair<Op op, dag low, dag high> : Rule<(op:$op spirv_Constant:$a, spirv_Constant:$b), [
  (Is (TypeOf $a), SignlessLike:$type), (BitWidth:$bits $type),
  (Map:$lows (Each:$x (ConstantLanes $a)), (Each:$y (ConstantLanes $b)), (Signed low, $bits)),
  (Map:$highs (Each:$x (ConstantLanes $a)), (Each:$y (ConstantLanes $b)), (Signed high, $bits)),
  (SpirvConstant:$first $type, (LiteralOfLanes $type, $lows)),
  (SpirvConstant:$second $type, (LiteralOfLanes $type, $highs)),
  (spirv_CompositeInsert:$half $first, (As (TypeOf $op), (spirv_Undef)), (spirv_indices (List 0))),
  (spirv_CompositeInsert $second, $half, (spirv_indices (List 1)))]>;
def FoldIAddCarry
    : FoldPair<spirv_IAddCarry, (Add $x, $y), (Cond (AddOverflowsU $x, $y, $bits), 1, 0)>;
def FoldSMulExtended : FoldPair<spirv_SMulExtended, (Mul $x, $y), (UpperProductS $x, $y, $bits)>;
def FoldUMulExtended : FoldPair<spirv_UMulExtended, (Mul $x, $y), (UpperProductU $x, $y, $bits)>;

class NothingAbove<Op op, int n, dag low, Rule general> : Rule<(op $x, SplatOf<n>.pattern), [
  (spirv_CompositeConstruct low, (SpirvInt (TypeOf $x), 0))], [general]>;
def CarryOfZero : NothingAbove<spirv_IAddCarry, 0, (Use $x), FoldIAddCarry>;
def SMulExtendedByZero : NothingAbove<spirv_SMulExtended, 0, (Use $_c), FoldSMulExtended>;
def UMulExtendedByZero : NothingAbove<spirv_UMulExtended, 0, (Use $_c), FoldUMulExtended>;
def UMulExtendedByOne : NothingAbove<spirv_UMulExtended, 1, (Use $x), FoldUMulExtended>;

foreach name = ["IAddCarry", "SMulExtended", "UMulExtended"] in {
  defvar op = !cast<Op>("spirv_" # name);
  def Commute # name : Rule<(op spirv_Constant:$c, variableX), [(op $x, $c)],
                            !cond(!eq(name, "IAddCarry") : [CarryOfZero],
                                  !eq(name, "SMulExtended") : [SMulExtendedByZero],
                                  true : [UMulExtendedByZero, UMulExtendedByOne])>;
}

//===- Poison ---------------------------------------------------------------------------------===//

foreach name = ["IAdd", "ISub", "IMul", "BitwiseAnd", "BitwiseOr", "BitwiseXor"] in
  def name # OfPoison : Rule<(!cast<Op>("spirv_" # name) $a, $b, OtherAttrs), [
    (At (Filter (Each:$x (List $a, $b)), (Matches $x, ub_poison)), 0)]>;

//===- Composites -----------------------------------------------------------------------------===//

def ExtractPastInserts : Rule<
    (spirv_CompositeExtract spirv_CompositeInsert:$whole, (spirv_indices $path)), [
  (InsertedAt $whole, $path, 16)]>;

//===- Memory and control ---------------------------------------------------------------------===//

def JoinAccessChains : Rule<(spirv_AccessChain (spirv_AccessChain $base, $first), $rest), [
  (spirv_AccessChain $base, (Concat $first, $rest))]>;

// Both arms only store, in the same way and to the same place.
def SelectWhatIsStored : Rule<(spirv_mlir_selection:$selection $body, (selection_control ?)), [
  (Is (ResultsOf $selection), (List)),
  (Is (BlocksOf $body), (List $header, ?, ?, $merge)),
  (Is (OpsOf $header), (List (spirv_BranchConditional $condition, $yes, $no))),
  (Is (OpsOf (SuccessorOf $yes)), (List (spirv_Store:$store $place, $a),
                                        (spirv_Branch $leavesYes))),
  (Is (OpsOf (SuccessorOf $no)), (List (spirv_Store:$other $place, $b), (spirv_Branch $leavesNo))),
  (Is (OpsOf $merge), (List spirv_mlir_merge)),
  (If (Eq (AttrsOf $store), (AttrsOf $other)), (SpirvScalars (TypeOf $a)),
      (Eq (SuccessorOf $leavesYes), $merge), (Eq (SuccessorOf $leavesNo), $merge),
      (Matches (PassedBy $yes), (List)), (Matches (PassedBy $no), (List))),
  (Rebuild $store, (List), (List $place, (spirv_Select $condition, $a, $b)))]>;

} // group = Canonical

#endif
