// Measures the prover: makes small changes to proved rules, and lists those that still pass.
#pragma once

#include "Sources.h"
#include "Survey.h"

namespace spirule::prove {

/// One mutant for each of `count` seeds from `first`, of the rules that `findings` calls proved. A
/// seed gives the same mutant until its rule changes, or a new rule takes that one's place.
void tryMutants(const Sources &sources, const std::vector<Finding> &findings, Request request,
                Cache &cache, uint64_t first, uint64_t count);

} // namespace spirule::prove
