// MLIR's canonical forms of `cf` ops. The worklist itself merges and removes blocks.
#ifndef SPIRULE_RULES_CANONICAL_BRANCHES
#define SPIRULE_RULES_CANONICAL_BRANCHES
include "ops/CF.td"
include "rules/canonical/Integers.td"

// The edge by which a block that only branches is left. Its arguments must serve nothing else. A
// circle of such blocks has none, nor has one before the last of a row.
def OnwardEdge : Fn<[Edge], Edge, (ins $edge), [
  (SuccessorOf:$block $edge), (Is $block, (FirstOpOf (cf_br $onward))),
  (Unless (Matches (SuccessorOf $onward), (FirstOpOf cf_br))),
  (If (All (Each:$argument (ArgumentsOf $block)),
           (All (Each:$user (UsersOf $argument)), (Eq $user, (FirstOpOf $block))))),
  (Use $onward)]>;
def PassesThrough : Fn<[Edge], Bool, (ins $edge), [(Succeeds (OnwardEdge $edge))]>;

// An edge to where this one leads in the end.
def Shortened : Builder<[Edge], Edge>;
def EdgeAsItIs : Rule<(Shortened (Not:$edge PassesThrough)), [(Use $edge)]>;
def EdgePastBlock : Rule<(Shortened PassesThrough:$edge), [
  (OnwardEdge:$onward $edge), (ArgumentsOf:$arguments (SuccessorOf $edge)),
  (Goto (SuccessorOf $onward),
        (Map (Each:$value (PassedBy $onward)),
             (OrElse (At (PassedBy $edge), (IndexOf $arguments, $value)), $value)))]>;

def SameEdge : Fn<[Edge, Edge], Bool, (ins $a, $b), [
  (And (Eq (SuccessorOf $a), (SuccessorOf $b)), (Eq (PassedBy $a), (PassedBy $b)))]>;
def CaseNumbers : Fn<[Attribute], Ints, (ins $values), [
  (Cond (Eq $values, Absent), (List), (ElementsOf $values))]>;

let group = ControlFolds in {

def AssertTrue : Rule<(cf_assert (IntConst -1), OtherAttrs), [(List)]>;
def BranchOnConstant : Rule<(cf_cond_br (IntConst $n), $yes, $no, OtherAttrs), [
  (cf_br (Cond (Ne $n, 0), $yes, $no))]>;
def SwitchOnConstant : Rule<(cf_switch (Const $n), $default, $cases, (case_values $values)), [
  (CaseNumbers:$numbers $values), (cf_br (OrElse (At $cases, (IndexOf $numbers, $n)), $default))]>;
def SwitchToDefault : Rule<(cf_switch ?, $default, $cases, OtherAttrs), [
  (If (All (Each:$case $cases), (SameEdge $case, $default))), (cf_br $default)]>;

} // group = ControlFolds

let group = ControlForms in {

def BranchPastBlock : Rule<(cf_br PassesThrough:$edge), [(cf_br (Shortened $edge))]>;
def BranchesPastBlocks : Rule<(cf_cond_br:$op $condition, $yes, $no, OtherAttrs), [
  (If (Or (PassesThrough $yes), (PassesThrough $no))),
  (cf_cond_br $condition, (Shortened $yes), (Shortened $no), (MoreAttrs (AttrsOf $op)))]>;
def SwitchPastBlocks : Rule<(cf_switch:$op $flag, $default, $cases, OtherAttrs), [
  (If (Or (PassesThrough $default), (Any (Each:$case $cases), (PassesThrough $case)))),
  (cf_switch $flag, (Shortened $default), (Map (Each:$case $cases), (Shortened $case)),
             (MoreAttrs (AttrsOf $op)))]>;

// Choosing values pays only if the block then joins this one.
def BranchToOneBlock : Rule<(cf_cond_br $condition, $yes, $no, OtherAttrs), [
  (SuccessorOf:$block $yes), (If (Eq (SuccessorOf $no), $block)),
  (If (Or (SameEdge $yes, $no), (Eq (EdgeCount $block), 2))),
  (cf_br (Goto $block, (Map (Each:$a (PassedBy $yes)), (Each:$b (PassedBy $no)),
                            (Cond (Eq $a, $b), $a, (arith_select $condition, $a, $b)))))]>;

def DropDefaultCases : Rule<(cf_switch $flag, $default, $cases, (case_values $values)), [
  (Filter:$kept (Each:$case $cases), (Not (SameEdge $case, $default))),
  (If (Less 0, (Length $kept)), (Less (Length $kept), (Length $cases))),
  (Filter:$numbers (Each:$_n (CaseNumbers $values)), (Each:$case $cases),
                   (Not (SameEdge $case, $default))),
  (cf_switch $flag, $default, $kept,
             (case_values (DenseOf (VectorType (List (Length $kept)), (TypeOf $flag)),
                                   $numbers)))]>;

} // group = ControlForms

#endif
