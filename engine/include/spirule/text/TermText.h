// Types and attributes as text, for diagnostics.
#pragma once

#include "spirule/ir/RuleSet.h"

#include <string>

namespace spirule {

/// As MLIR prints it, without aliases.
std::string toString(const RuleSet &rules, const Terms &terms, Term term);

} // namespace spirule
