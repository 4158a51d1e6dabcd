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

bool applies(const Phase &phase, const Rule &rule) {
  return !rule.group ||
         (rule.head->as<Function>() ? phase.includes(rule.group) : phase.selects(rule.group));
}

std::vector<const Phase *> phasesOf(const Model &model, const Rule &rule) {
  std::vector<const Phase *> phases;
  for (const Phase *phase : model.all<Phase>())
    if (applies(*phase, rule))
      phases.push_back(phase);
  return phases;
}

CallGraph::CallGraph(const Model &model) {
  for (const Rule *rule : model.all<Rule>()) {
    rules_[rule->head].push_back(rule);
    anyPart(*rule, [&](const Expr *part) {
      if (part->kind == Expr::Call) {
        callees_[rule].insert(part->decl);
        callees_[rule->head].insert(part->decl);
      }
      return false;
    });
  }
}

const std::vector<const Rule *> &CallGraph::rulesOf(const Decl *head) const {
  static const std::vector<const Rule *> none;
  auto found = rules_.find(head);
  return found == rules_.end() ? none : found->second;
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
