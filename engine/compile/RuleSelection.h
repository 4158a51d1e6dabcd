// --only-rule and --disable-rule, which both programs take.
#pragma once

#include "spirule/rewrite/Phase.h"

namespace spirule {

/// Fills `control.disabled`. A rule of `only` disables its rivals: the other cases of a function
/// stay, and so do the rewrites of other ops. Gives a message if a name is unknown.
std::optional<std::string> selectRules(const RuleSet &rules, Span<std::string> only,
                                       Span<std::string> disabled, RuleControl &control);

} // namespace spirule
