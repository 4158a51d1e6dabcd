// Dropping what is computed twice, or for nobody.
#pragma once

#include "spirule/ir/RuleSet.h"

namespace spirule {

/// Replaces each Pure op without regions by an equal one that comes before it in its block, in the
/// entry block of its region, or around that region. Drops the Pure ops that nothing used.
void eliminateCommonSubexpressions(const RuleSet &rules, Body &body);

/// Moves every constant to the start of its function, where equal ones become one.
void gatherConstants(const RuleSet &rules, Body &body);

/// Drops each op of this kind whose results no op of another kind needs.
void removeUnused(OpKind kind, Body &body);

/// Dead code, but for a `spirv.Variable` and a load that might have been volatile.
void removeUnusedAsMLIRDoes(const RuleSet &rules, Body &body);

} // namespace spirule
