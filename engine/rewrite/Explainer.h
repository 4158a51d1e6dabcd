// Says which rule fired and why the others did not, by running a match with tracing on. The fast
// path carries no strings.
#pragma once

#include "spirule/rewrite/Phase.h"

namespace spirule {

class Explainer {
public:
  struct Event {
    uint32_t depth;
    /// A rule's miss; else a function without a case, if there is a `test`; else a `cause`.
    const char *rule, *test;
    std::string cause = {};
    bool afterExhaustion = false;
  };

  explicit Explainer(Driver &driver);

  /// Whether the user wants a remark on the op at the rewriter's location.
  bool isAskedHere() const;
  /// `fired` is as in RuleControl. With it, or with `observes`, `lastFired` is kept too.
  void recordInto(uint8_t *fired, bool observes = false);
  bool matchAndExplain(Op op);
  void explainMisfit(Op op);
  void reportUnmatched(Op op);
  /// Finds the rules or the function that hit a bound, and reports them.
  void reportExhaustion(Op op);
  void reportEndless(Op op, std::vector<std::string> rules);
  std::string opName(Op op) const;
  std::string describe(Type type) const;
  /// Runs `query` with tracing on, and gives what was recorded.
  std::vector<Event> trace(const std::function<void()> &query);

  std::vector<Event> events;
  const char *endlessFunction = nullptr;
  uint32_t lastFired = 0;
  /// That of the last phase, so that hooks called after it are counted too.
  uint8_t *firedRules = nullptr;

private:
  Driver &driver;
  Rewriter &rw;
};

} // namespace spirule
