// Says what became of each rule.
#pragma once

#include "Survey.h"

namespace spirule::prove {

/// To the standard output.
void report(const Theory &theory, const std::vector<Finding> &findings, const Cache &cache);

} // namespace spirule::prove
