// What is worked out about whole rules, before and after their steps are checked.
#pragma once

#include "Model.h"

namespace spirule::gen {

/// Gives the rule, and a further one in the model for each other way in which it may match.
std::vector<Rule *> expandVariants(Model &model, Rule &rule);

/// Whether `accept` holds for any part of a rule's tests or steps.
bool anyPart(const Rule &rule, const std::function<bool(const Expr *)> &accept);

/// Whether a phase has the rule; and the phases that do.
bool applies(const Phase &phase, const Rule &rule);
std::vector<const Phase *> phasesOf(const Model &model, const Rule &rule);

class CallGraph {
public:
  explicit CallGraph(const Model &model);
  /// The functions and primitives that a rule, or any case of a function, may come to call.
  std::set<const Decl *> reachedFrom(const Decl *caller) const;
  /// In no particular order.
  const std::vector<const Rule *> &rulesOf(const Decl *head) const;

private:
  std::map<const Decl *, std::vector<const Rule *>> rules_;
  std::map<const Decl *, std::set<const Decl *>> callees_;
};

/// Throws a Mistake if the rule moves or drops an access, and does not ask what lies between.
void checkAccesses(const Model &model, const CallGraph &calls, const Rule &rule);

} // namespace spirule::gen
