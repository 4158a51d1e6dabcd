// Which rules a phase selects, and what it does with each kind of op. A kind is planned when it is
// first met, since a compile meets few.
#include "rewrite/Driver.h"

#include <algorithm>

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

bool holds(const Vec<bool> &groups, int32_t group) { return group < 0 || groups[group]; }

} // namespace

bool Rewriter::isLeftOn(const uint32_t &first, uint32_t more) const {
  return disabled_[first + more] == 0;
}

void Driver::selectNothing() {
  if (noGroups_.empty())
    noGroups_.assignZeros(rw.rules.groups.size());
  rw.selected_ = rw.included_ = noGroups_.data();
  rw.disabled_ = nullptr;
}

void Driver::select(const PhaseInfo &wanted, const RuleControl *control) {
  Span<uint8_t> disabled = control ? Span<uint8_t>(control->disabled) : Span<uint8_t>();
  bool changed =
      planned_ != &wanted || !std::equal(disabled.begin(), disabled.end(), plannedDisabled_.begin(),
                                         plannedDisabled_.end());
  if (changed) {
    planned_ = &wanted;
    plannedDisabled_.assign(disabled.begin(), disabled.end());
    inputGroups_.assignZeros(rw.rules.groups.size());
    for (int32_t group : wanted.groups)
      inputGroups_[group] = true;
    builtGroups_ = inputGroups_;
    for (int32_t group : wanted.helpers)
      builtGroups_[group] = true;
  }
  rw.selected_ = rw.included_ = builtGroups_.data();
  rw.disabled_ = disabled.empty() ? nullptr : plannedDisabled_.data();
  if (!changed)
    return;

  rw.forgetCached();
  plans.assignZeros(rw.rules.ops.size());
  plannedKinds_.clear();
  inputTraits_ = builtTraits_ = 0;
  for (auto [group, rule] : rewritesOf(rw.rules, node::None)) {
    if (!holds(builtGroups_, group) || !rw.enabled(rule))
      continue;
    builtTraits_ |= rw.rules.rules[rule].trait;
    inputTraits_ |= holds(inputGroups_, group) ? rw.rules.rules[rule].trait : 0;
  }
}

bool Driver::isSelected(uint32_t rule) const {
  const RuleInfo &info = rw.rules.rules[rule];
  // A function's cases do not depend on whose op is being matched.
  bool isCase = info.op == node::None && info.trait == 0;
  return holds(isCase ? builtGroups_ : inputGroups_, info.group) && rw.enabled(rule);
}

void Driver::makePlan(OpKind kind) {
  const OpInfo &info = rw.rules.ops[kind];
  OpPlan &plan = plans[kind];
  plannedKinds_.push(kind);
  plan.known = true;
  plan.traits = info.traits;
  plan.infers = info.infer != nullptr;
  if (kind != node::None)
    for (auto [group, rule] : rewritesOf(rw.rules, kind)) {
      plan.input |= holds(inputGroups_, group) && rw.enabled(rule);
      plan.built |= holds(builtGroups_, group) && rw.enabled(rule);
    }

  plan.target = !planned_->convert || lists(planned_->targets, info.dialect);
  bool exempt = kind == node::Unit || (planned_->total && (info.traits & trait::ModuleLike) != 0);
  bool illegal = lists(planned_->illegal, info.dialect) || (planned_->total && !plan.target);
  plan.illegal = (illegal && !exempt) || (info.name && lists(planned_->illegal, info.name));
  bool fallsBack = !planned_->convert || !plan.target;
  plan.inputFallback = fallsBack && (info.traits & inputTraits_) != 0;
  plan.builtFallback = fallsBack && (info.traits & builtTraits_) != 0;
  plan.plain =
      !plan.target && plan.input && (info.traits & (trait::ModuleLike | trait::FunctionLike)) == 0;
}

bool Driver::admit(OpKind kind) {
  OpPlan &plan = plans[kind];
  if (plan.admission == OpPlan::Unknown || rw.tracing_) {
    bool admitted = !phase->admits;
    if (phase->admits && !phase->admits(rw, kind, admitted))
      admitted = false;
    plan.admission = admitted ? OpPlan::Admitted : OpPlan::Barred;
  }
  if (plan.admission == OpPlan::Barred && rw.tracing_)
    rw.because(std::string("the target lacks ") + rw.rules.ops[kind].name);
  return plan.admission == OpPlan::Admitted;
}

void Driver::forgetAdmissions() {
  for (OpKind kind : plannedKinds_) {
    plans[kind].admission = OpPlan::Unknown;
    plans[kind].quick = false;
  }
}

} // namespace spirule
