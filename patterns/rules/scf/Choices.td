// scf.if, scf.index_switch and scf.execute_region.
#ifndef SPIRULE_RULES_SCF_CHOICES
#define SPIRULE_RULES_SCF_CHOICES
include "ops/SCF.td"
include "rules/scf/Carrying.td"
include "rules/scf/Hints.td"
include "rules/vector/Lanes.td"

// (Arm block, region, merge) builds one arm of a selection, and gives what it yields.
def Arm : Builder<[Block, Region, Block], Values, (ins $block, $region, $merge), [
  (Start $block),
  (Flatten:$flat (Inline $region, (List))),
  (spirv_Branch (Passing $merge, $flat)),
  (Use $flat)]>;

// Ends a selection whose arms, taken together, yield `flat`.
def MergeArms : Builder<[Block, Values], Nothing, (ins $merge, $flat), [
  (Merge $merge, (WithMoved $flat, (ArgumentsOf $merge)))]>;

// A source integer as the converted operand of OpSwitch.
def Selector : Builder<[Value], Value, (ins (Typed:$flag $type)), [
  (Cond (Eq $type, I1), (Lowered (As I32, (arith_extui $flag))),
        (Cond (Matches $type, (UnsignedType ?)), (ZeroExtended $flag), (SignExtended $flag)))]>;

// A spirv.Switch's attribute for cases of a converted selector. Values that differ only in bits
// that the selector lacks could not be told apart.
def CaseLiterals : Fn<[Value, Ints], Attribute>;
def NoCaseLiterals : Rule<(CaseLiterals ?, (List)), [(Use Absent)]>;
def CaseLiteralsThatFit : Rule<(CaseLiterals (Typed $type), $cases), [
  (Cond (Or (Matches $type, (UnsignedType ?)),
            (All (Each:$case $cases), (Eq (Signed $case, (BitWidth $type)), $case))),
        (DenseOf (VectorType (List (Length $cases)), $type), $cases),
        (Refuse "a case value does not fit in the bits that index has"))]>;

let group = SCFToSPIRV in {

def LowerIfThen : Rule<(scf_if:$op $condition, $body, $otherwise), [
  (If (Matches (BlocksOf $otherwise), (List))), (SelectionHint:$hint $op),
  (NewBlock:$taken (List)), (NewBlock:$merge (List)),
  (HintedSelection (Within
    (spirv_BranchConditional $condition, $taken, $merge),
    (Arm $taken, $body, $merge),
    (Merge $merge, (List))), (List), $hint)]>;

def LowerIfElse : Rule<(scf_if:$op $condition, $body, $otherwise), [
  (Unless (Matches (BlocksOf $otherwise), (List))), (SelectionHint:$hint $op),
  (ResultTypesOf:$types $op), (FlatTypes:$flat $types),
  (NewBlock:$taken (List)), (NewBlock:$notTaken (List)), (BlockTaking:$merge $flat),
  (HintedSelection (Within
    (spirv_BranchConditional $condition, $taken, $notTaken),
    (Arm:$first $taken, $body, $merge),
    (Arm:$second $notTaken, $otherwise, $merge),
    (MergeArms $merge, (Joined $first, $second))), $types, $hint)]>;

def LowerIndexSwitch : Rule<(scf_index_switch:$op $flag, $otherwise, $bodies, (scf_cases $cases)), [
  (ResultTypesOf:$types $op), (FlatTypes:$flat $types), (SelectionHint:$hint $op),
  (Selector:$selector $flag),
  (CaseLiterals:$literals $selector, $cases),
  (NewBlock:$default (List)), (BlockTaking:$merge $flat),
  (Map:$blocks (Each:$_body $bodies), (NewBlock (List))),
  (HintedSelection (Within
    (spirv_Switch $selector, $default, (Map (Each:$block $blocks), (Goto $block, (List))),
                  (spirv_literals $literals)),
    (MergeArms $merge,
      (Fold (From:$yielded (Arm $default, $otherwise, $merge)),
            (Each:$block $blocks), (Each:$body $bodies),
        (Joined $yielded, (Arm $block, $body, $merge))))), $types, $hint)]>;

// `spirule` has made the region one block by now.
def LowerExecuteRegion : Rule<(scf_execute_region $body, (no_inline ?)), [
  (Is (BlocksOf $body), (List $block)),
  (Is (Last (OpsOf $block)), scf_yield),
  (Inline $body, (List))]>;

// What the structuriser leaves on a path that will not use a view.
def PoisonMemRef : Rule<(ub_poison:$op (ub_value ?)), [
  (TypeOf:$type $op), (Unless (IsSplit $type)), (Is (Convert $type), (PackType ?)),
  (Regroup (List $type), (Map (Each:$part (FlatTypes (List $type))), (As $part, (spirv_Undef))))]>;

}

let group = CompileOnly in
def LowerKnownIf : Rule<(scf_if (Const $known), $body, $otherwise), [
  (Use:$taken (Cond (Ne $known, 0), $body, $otherwise)),
  (Cond (Matches (BlocksOf $taken), (List)), (List), (Inline $taken, (List)))],
  [LowerIfThen, LowerIfElse]>;

#endif
