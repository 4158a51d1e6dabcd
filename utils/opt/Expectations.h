// --verify-diagnostics: holding diagnostics against the `expected-error {{...}}` comments of a
// text.
#pragma once

#include "spirule/spirule.h"
#include "text/Text.h"

namespace spirule {

/// Gives an error for each expectation that is not met and, unless `onlyExpected`, for each
/// diagnostic that none expects. Notes need not be expected, and may be on any line.
std::vector<Diagnostic> checkExpectations(const text::Source &source,
                                          const std::vector<Diagnostic> &diagnostics,
                                          bool onlyExpected);

} // namespace spirule
