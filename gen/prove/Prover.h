// Proves one rewrite or claim, on all its paths.
#pragma once

#include "Solver.h"
#include "Theory.h"

namespace spirule::prove {

struct Goal {
  const gen::Rule *rule = nullptr;
  /// Null for a rewrite.
  const Claim *claim = nullptr;
};

struct Verdict {
  enum Kind : uint8_t { Proved, Refuted, TimedOut, Unmodelled, NeverApplies } kind = NeverApplies;
  std::string reason;
  std::vector<std::string> counterexample;
  /// The cases of builders that were taken on some path that can happen.
  std::set<const gen::Rule *> cases;
  size_t paths = 0;
};

Verdict prove(const Theory &theory, const Goal &goal, AnswerCache &cache, unsigned timeoutMs);

/// Of those that select the group, the one that selects the most. Null if there is none.
const gen::Phase *widestPhase(const gen::Model &model, const gen::Group *group);

/// JSON, one op a line: edge cases of each op on scalars, with what its meaning gives for them.
std::string sampleMeanings(const Theory &theory);

} // namespace spirule::prove
