// Which functions each rule and function calls.
#include "RuleAnalyses.h"

#include <algorithm>

namespace spirule::gen {

bool anyPart(const Rule &rule, const std::function<bool(const Expr *)> &accept) {
  return std::ranges::any_of(rule.tests,
                             [&](const Test &test) { return anyPart(test.subject, accept); }) ||
         std::ranges::any_of(rule.steps,
                             [&](const Step &step) { return anyPart(step.expr, accept); });
}

CallGraph::CallGraph(const Model &model) {
  for (const Rule *rule : model.all<Rule>())
    anyPart(*rule, [&](const Expr *part) {
      if (part->kind == Expr::Call) {
        callees_[rule].insert(part->decl);
        callees_[rule->head].insert(part->decl);
      }
      return false;
    });
}

std::set<const Decl *> CallGraph::reachedFrom(const Decl *caller) const {
  std::set<const Decl *> reached;
  std::vector<const Decl *> pending = {caller};
  while (!pending.empty()) {
    auto found = callees_.find(pending.back());
    pending.pop_back();
    if (found != callees_.end())
      for (const Decl *callee : found->second)
        if (reached.insert(callee).second)
          pending.push_back(callee);
  }
  return reached;
}

} // namespace spirule::gen
