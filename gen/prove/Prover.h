// Proves one rewrite or claim, on all its paths.
#pragma once

#include "Cache.h"
#include "Theory.h"

namespace spirule::prove {

struct Patience {
  /// For each question to the solver, and of the processor's time for all paths together.
  unsigned timeoutMs = 0, seconds = 0;
};

/// It leaves the verdict's `basis` to its caller.
Verdict prove(const Theory &theory, const Goal &goal, Cache &cache, Patience patience);

} // namespace spirule::prove
