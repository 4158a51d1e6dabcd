// Recording the rules that fire outside a phase: in verifiers, type inference and hooks.
#pragma once

#include "spirule/rewrite/Rewriter.h"

namespace spirule {

/// From now on, sets the byte of each rule that fires, as RuleControl::fired does. Null stops it.
void recordFiredRules(Rewriter &rewriter, uint8_t *fired);

} // namespace spirule
