// Each branch as its SPIR-V twin. A shader needs structured control flow, so `spirule` has turned
// branches into scf before any rule runs.
#ifndef SPIRULE_RULES_CF_BRANCHES
#define SPIRULE_RULES_CF_BRANCHES
include "ops/CF.td"
include "rules/scf/Choices.td"

let group = CFToSPIRV in {

def LowerBranch : Rule<(cf_br $to), [(spirv_Branch $to)]>;

def LowerConditionalBranch
    : Rule<(cf_cond_br $condition, $ifTrue, $ifFalse, (cf_branch_weights ?)), [
  (spirv_BranchConditional $condition, $ifTrue, $ifFalse)]>;

def LowerSwitch : Rule<(cf_switch $flag, $default, $targets, (case_values $given)), [
  (Use:$cases (Cond (Eq $given, Absent), (List), (ElementsOf $given))),
  (Selector:$selector $flag),
  (spirv_Switch $selector, $default, $targets, (spirv_literals (CaseLiterals $selector, $cases)))]>;

}

#endif
