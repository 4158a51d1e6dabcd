// The groups of `canonicalize`.
#ifndef SPIRULE_RULES_CANONICAL_GROUPS
#define SPIRULE_RULES_CANONICAL_GROUPS
include "rules/simplify/Constants.td"

// Rules that build other ops for an op.
def Canonical : Group<[Simplify]> { let anyOrder = true; }
// Rules that find an op to equal a constant, or a value that is there already.
def Folds : Group<[Canonical]> { let anyOrder = true; }
// The same two for branches, and for structured control flow. The optimiser takes these too.
def ControlForms : Group { let anyOrder = true; }
def ControlFolds : Group<[ControlForms]> { let anyOrder = true; }

#endif
