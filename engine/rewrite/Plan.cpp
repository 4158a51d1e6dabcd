#include "rewrite/Plan.h"

#include <algorithm>
#include <string>

namespace spirule {
namespace {

bool lists(Span<const char *> names, const char *name) {
  return std::any_of(names.begin(), names.end(), [&](const char *listed) {
    return *name == *listed && std::strcmp(name, listed) == 0;
  });
}

Span<RewriteInfo> rewritesOf(const RuleSet &rules, OpKind kind) {
  return rules.rewrites.take(rules.firstRewrites[kind + 1]).drop(rules.firstRewrites[kind]);
}

Vec<bool> withGroups(Vec<bool> selected, Span<int32_t> more) {
  for (int32_t group : more)
    selected[group] = true;
  return selected;
}

} // namespace

Plan::Plan(Rewriter &rewriter, const PhaseInfo &phase, Span<uint8_t> disabled)
    : rw_(rewriter), phase_(phase), disabled_(disabled) {
  const RuleSet &rules = rw_.rules;
  ops_.assignZeros(rules.ops.size());
  inputGroups_.assignZeros(rules.groups.size());
  inputGroups_ = withGroups(inputGroups_, phase.groups);
  builtGroups_ = withGroups(inputGroups_, phase.helpers);
  caseGroups_ = withGroups(builtGroups_, phase.cases);
  for (auto [group, rule, onlyFolds] : rewritesOf(rules, node::None)) {
    builtTraits_ |= applies(builtGroups_, group, rule) ? rules.rules[rule].trait : 0;
    inputTraits_ |= applies(inputGroups_, group, rule) ? rules.rules[rule].trait : 0;
  }
}

bool Plan::isSelected(uint32_t rule) const {
  const RuleInfo &info = rw_.rules.rules[rule];
  bool isCase = info.op == node::None && info.trait == 0;
  return applies(isCase ? caseGroups_ : inputGroups_, info.group, rule);
}

void Plan::make(OpKind kind) {
  const OpInfo &info = rw_.rules.ops[kind];
  OpPlan &plan = ops_[kind];
  planned_.push(kind);
  plan.known = true;
  plan.traits = info.traits;
  plan.infers = info.infer != nullptr;
  if (kind != node::None)
    for (auto [group, rule, onlyFolds] : rewritesOf(rw_.rules, kind)) {
      plan.alwaysTried |= onlyFolds == 0 && applies(builtGroups_, group, rule);
      plan.input |= applies(inputGroups_, group, rule);
      plan.built |= applies(builtGroups_, group, rule);
    }

  plan.target = !phase_.convert || lists(phase_.targets, info.dialect);
  bool exempt = kind == node::Unit || (phase_.total && (info.traits & trait::ModuleLike) != 0);
  bool illegal = lists(phase_.illegal, info.dialect) || (phase_.total && !plan.target);
  plan.illegal = (illegal && !exempt) || (info.name && lists(phase_.illegal, info.name));
  bool fallsBack = !phase_.convert || !plan.target;
  plan.inputFallback = fallsBack && (info.traits & inputTraits_) != 0;
  plan.builtFallback = fallsBack && (info.traits & builtTraits_) != 0;
  plan.alwaysTried |= plan.builtFallback;
  plan.ordinary = kind >= node::FirstOp && !plan.inputFallback && !plan.builtFallback;
  plan.idle = plan.ordinary && !plan.input && info.regions.empty() && info.successors.empty();
  plan.plain =
      !plan.target && plan.input && (info.traits & (trait::ModuleLike | trait::FunctionLike)) == 0;
  plan.numbered = phase_.numbers && !info.results.empty() && info.regions.empty() &&
                  (info.traits & (trait::Pure | trait::Terminator)) == trait::Pure;
}

bool Plan::admit(OpKind kind) {
  OpPlan &plan = ops_[kind];
  if (plan.admission == OpPlan::Unknown || rw_.tracing()) {
    bool admitted = !phase_.admits;
    if (phase_.admits && !phase_.admits(rw_, kind, admitted))
      admitted = false;
    plan.admission = admitted ? OpPlan::Admitted : OpPlan::Barred;
  }
  if (plan.admission == OpPlan::Barred && rw_.tracing())
    rw_.because(std::string("the target lacks ") + rw_.rules.ops[kind].name);
  return plan.admission == OpPlan::Admitted;
}

void Plan::forgetAdmissions() {
  for (OpKind kind : planned_) {
    ops_[kind].admission = OpPlan::Unknown;
    ops_[kind].quick = false;
  }
}

} // namespace spirule
