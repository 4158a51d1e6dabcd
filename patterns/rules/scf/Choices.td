// scf.if, scf.index_switch and scf.execute_region.
#ifndef SPIRULE_RULES_SCF_CHOICES
#define SPIRULE_RULES_SCF_CHOICES
include "ops/SCF.td"
include "rules/scf/Carrying.td"
include "rules/vector/Lanes.td"

// The block where the arms of a selection with results of these converted types meet.
def MeetingBlock : Builder<[Types], Block, (ins $flat), [
  (BlockTaking (Cond WholeProgram, $flat, (List)))]>;

// (Arm block, region, merge, variables) builds one arm of a selection, and gives what it yields.
def Arm : Builder<[Block, Region, Block, Values], Values,
    (ins $block, $region, $merge, $variables), [
  (Start $block),
  (Flatten:$flat (Inline $region, (List))),
  (StoreResults $variables, $flat),
  (spirv_Branch (Passing $merge, (Cond WholeProgram, $flat, (List)))),
  (Use $flat)]>;

// Ends a selection whose arms, taken together, yield `flat`.
def MergeArms : Builder<[Block, Values], Nothing, (ins $merge, $flat), [
  (Merge $merge, (Cond WholeProgram, (WithMoved $flat, (ArgumentsOf $merge)), (List)))]>;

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

def LowerIfThen : Rule<(scf_if $condition, $body, $otherwise), [
  (If (Matches (BlocksOf $otherwise), (List))),
  (NewBlock:$taken (List)), (NewBlock:$merge (List)),
  (Selection (Within
    (spirv_BranchConditional $condition, $taken, $merge),
    (Arm $taken, $body, $merge, (List)),
    (Merge $merge, (List))), (List), (List))]>;

def LowerIfElse : Rule<(scf_if:$op $condition, $body, $otherwise), [
  (Unless (Matches (BlocksOf $otherwise), (List))),
  (ResultTypesOf:$types $op), (FlatTypes:$flat $types),
  (ResultVariables:$variables $flat),
  (NewBlock:$taken (List)), (NewBlock:$notTaken (List)), (MeetingBlock:$merge $flat),
  (Selection (Within
    (spirv_BranchConditional $condition, $taken, $notTaken),
    (Arm:$first $taken, $body, $merge, $variables),
    (Arm:$second $notTaken, $otherwise, $merge, $variables),
    (MergeArms $merge, (Joined $first, $second))), $types, $variables)]>;

def LowerKnownIf : Rule<(scf_if (Const $known), $body, $otherwise), [
  (If WholeProgram),
  (Use:$taken (Cond (Ne $known, 0), $body, $otherwise)),
  (Cond (Matches (BlocksOf $taken), (List)), (List), (Inline $taken, (List)))],
  [LowerIfThen, LowerIfElse]>;

def LowerIndexSwitch : Rule<(scf_index_switch:$op $flag, $otherwise, $bodies, (scf_cases $cases)), [
  (ResultTypesOf:$types $op), (FlatTypes:$flat $types),
  (Selector:$selector $flag),
  (CaseLiterals:$literals $selector, $cases),
  (ResultVariables:$variables $flat),
  (NewBlock:$default (List)), (MeetingBlock:$merge $flat),
  (Map:$blocks (Each:$_body $bodies), (NewBlock (List))),
  (Selection (Within
    (spirv_Switch $selector, $default, (Map (Each:$block $blocks), (Goto $block, (List))),
                  (spirv_literals $literals)),
    (MergeArms $merge,
      (Fold (From:$yielded (Arm $default, $otherwise, $merge, $variables)),
            (Each:$block $blocks), (Each:$body $bodies),
        (Joined $yielded, (Arm $block, $body, $merge, $variables))))), $types, $variables)]>;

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

#endif
