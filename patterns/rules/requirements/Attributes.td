// The attributes whose names start with `spirv.`. Any other would be ignored, so it is an error.
#ifndef SPIRULE_RULES_REQUIREMENTS_ATTRIBUTES
#define SPIRULE_RULES_REQUIREMENTS_ATTRIBUTES
include "rules/scf/Hints.td"

// (WantedForAttribute name, value) is empty if the value suits the name, and else says what would.
// It fails on an unknown name. An extension adds cases for its own.
def WantedForAttribute : Fn<[Str, Attribute], Str>, Hook;

class KnownAttribute<string name, dag pattern> : Rule<(WantedForAttribute name, $value), [
  (Cond (Matches $value, pattern), "", !strconcat("a #", name))]>;

def KnownTargetEnv : KnownAttribute<"spirv.target_env", (TargetEnvAttr ?, ?, ?, ?, ?, ?)>;
def KnownEntryPointAbi : KnownAttribute<"spirv.entry_point_abi", (EntryPointAbiAttr ?, ?, ?)>;
def KnownInterfaceVarAbi : KnownAttribute<"spirv.interface_var_abi", (InterfaceVarAbiAttr ?, ?, ?)>;
def KnownDecoration : KnownAttribute<"spirv.decoration", (Decoration ?)>;
def KnownLoopControl : KnownAttribute<"spirv.loop_control", (LoopControl ?)>;
def KnownSelectionControl : KnownAttribute<"spirv.selection_control", (SelectionControl ?)>;

#endif
