// A pass's phase, with the functions of a large module spread over threads.
#include "opt/Pass.h"

#include "rewrite/Driver.h"
#include "text/ByFunction.h"

#include <deque>

namespace spirule {

bool PassContext::runPhase(const PhaseInfo &phase) {
  std::vector<PendingUnit> pending;
  if (!rewriteTop(rewriter, module, phase, settings, pending, reports))
    return false;
  size_t ops = 0;
  for (const PendingUnit &unit : pending)
    ops += module.unit(unit.standIn).body->size();
  // An analysis is a pass's own, and may not be safe to share.
  size_t count = settings.analysis ? 1 : text::threadsFor(ops, pending.size(), threads);
  std::deque<Rewriter> helpers;
  while (helpers.size() + 1 < count)
    helpers.emplace_back(module.rules, module.terms);

  struct Outcome {
    Reports reports;
    bool succeeded = false, unfinished = false;
  };
  std::vector<Outcome> outcomes(pending.size());
  text::forAll(pending.size(), count, [&](unsigned thread, size_t index) {
    Outcome &outcome = outcomes[index];
    PhaseSettings own = settings;
    own.unfinished = &outcome.unfinished;
    outcome.succeeded = rewriteUnit(thread == 0 ? rewriter : helpers[thread - 1],
                                    *module.unit(pending[index].standIn).body, phase, own,
                                    pending[index].context, outcome.reports);
    return true;
  });

  Outsiders &outsiders = rewriter.driver().outsiders;
  for (Rewriter &helper : helpers) {
    outsiders.fired.merge(helper.driver().outsiders.fired);
    outsiders.unverified |= helper.driver().outsiders.unverified;
  }
  bool succeeded = true;
  for (const Outcome &outcome : outcomes) {
    reports.insert(reports.end(), outcome.reports.begin(), outcome.reports.end());
    succeeded &= outcome.succeeded;
    if (outcome.unfinished && settings.unfinished)
      *settings.unfinished = true;
  }
  linkUnits(module);
  rewriter.body = &module.top;
  return succeeded;
}

} // namespace spirule
