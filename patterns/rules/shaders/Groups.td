// Simplifications of what shader compilers write, and of what is left of their variables.
#ifndef SPIRULE_RULES_SHADERS_GROUPS
#define SPIRULE_RULES_SHADERS_GROUPS
include "ops/SPIRVBinary.td"
include "rules/canonical/SPIRV.td"
include "rules/simplify/Further.td"
include "rules/vector/Simplify.td"

def ShaderForms : Group<[Simplify, SimplifyFurther, Canonical]> { let anyOrder = true; }
// `spirv-rewrite-inserts` has only these.
def InsertChains : Group<[ShaderForms]>;

#endif
