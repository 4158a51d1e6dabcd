// The cf dialect. The passes turn each branch into its SPIR-V twin, as MLIR's do. A shader needs
// structured control flow, so `spirule` has turned them into scf before any rule runs.
#ifndef SPIRULE_RULES_CF_BRANCHES
#define SPIRULE_RULES_CF_BRANCHES
include "ops/CF.td"
include "rules/scf/Choices.td"

let group = CFToSPIRV in {

def LowerBranch : Rule<(cf_br $to), [(Unless WholeProgram), (spirv_Branch $to)]>;

def LowerConditionalBranch
    : Rule<(cf_cond_br $condition, $ifTrue, $ifFalse, (cf_branch_weights ?)), [
  (Unless WholeProgram),
  (spirv_BranchConditional $condition, $ifTrue, $ifFalse)]>;

def LowerSwitch : Rule<(cf_switch $flag, $default, $targets, (case_values $given)), [
  (Unless WholeProgram),
  (Use:$cases (Cond (Eq $given, Absent), (List), (ElementsOf $given))),
  (Selector:$selector $flag),
  (spirv_Switch $selector, $default, $targets, (spirv_literals (CaseLiterals $selector, $cases)))]>;

// Core SPIR-V cannot stop a dispatch, so a kernel is compiled as if with assertions off.
def DropAssert : Rule<(cf_assert ?, (cf_msg ?)), [(If WholeProgram), (List)]>;

}

#endif
