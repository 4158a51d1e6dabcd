// Needs that leave no choice are met first, so that each choice can take what is declared anyway.
#include "spirv/Solver.h"

#include "generated/ops/SPIRVTypes.h"
#include "generated/rules/requirements/Models.h"
#include "generated/rules/requirements/Target.h"
#include "spirv/Needs.h"

#include <algorithm>

namespace spirule::spirv {
namespace {

bool has(const Vec<Word> &set, Word member) {
  return std::find(set.begin(), set.end(), member) != set.end();
}

/// False if it was there.
bool add(Vec<Word> &set, Word member) {
  if (has(set, member))
    return false;
  set.push(member);
  return true;
}

} // namespace

Solver::Solver(Rewriter &rewriter, Style style)
    : rewriter_(rewriter), terms_(rewriter.terms), style_(style),
      targetVersion_(
          terms_.as<VceAttr>(terms_.as<TargetEnvAttr>(rewriter.target())->vce)->version) {}

Term Solver::closure() { return terms_.get(CapabilityClosure{Span<Word>(closure_)}); }

bool Solver::holds(Term need) const {
  switch (terms_.ctor(need)) {
  case NeedVersion::kId:
    return terms_.field(need, 0) <= (style_ == Style::AsMLIR ? version_ : targetVersion_);
  case NeedCapability::kId:
    return has(closure_, terms_.field(need, 0));
  case NeedExtension::kId:
    return has(extensions_, terms_.field(need, 0));
  default:
    return false;
  }
}

bool Solver::usable(Term need) {
  if (!meets(rewriter_, need))
    return false;
  Int since = 0;
  return style_ == Style::AsMLIR || !terms_.is<NeedExtension>(need) ||
         (hook::ExtensionVersion(rewriter_, terms_.as<NeedExtension>(need)->extension, since) &&
          since <= targetVersion_);
}

/// An extension that the target lists; else, where the version contains them, the first.
bool Solver::chooseExtension(List<Term> alternatives) {
  Term first;
  bool contained = false;
  for (Term need : alternatives) {
    if (!terms_.is<NeedExtension>(need)) {
      contained |= terms_.is<NeedVersion>(need) && meets(rewriter_, need);
    } else if (meets(rewriter_, need)) {
      return declare(need, true);
    } else if (!first) {
      first = need;
    }
  }
  return first && contained && add(extensions_, terms_.field(first, 0));
}

bool Solver::choose(List<Term> alternatives) {
  for (Term need : alternatives)
    if (holds(need))
      return true;
  if (style_ == Style::AsMLIR && chooseExtension(alternatives))
    return true;
  Term lastResort;
  for (Term need : alternatives) {
    if (!usable(need))
      continue;
    bool avoided = false;
    if (style_ == Style::AsMLIR || !hook::LastResort(rewriter_, need, avoided) || !avoided)
      return declare(need, true);
    lastResort = need;
  }
  return lastResort && style_ == Style::Least && declare(lastResort, true);
}

/// `listed` is false for a capability that another one implies.
bool Solver::declare(Term need, bool listed) {
  if (auto all = terms_.as<AllOf>(need)) {
    for (Term part : all->needs)
      if (!declare(part, listed))
        return false;
    return true;
  }
  if (auto any = terms_.as<AnyOf>(need))
    return choose(any->needs);
  if (!usable(need))
    return false;
  Word field = terms_.field(need, 0);
  if (terms_.is<NeedVersion>(need))
    version_ = std::max(version_, field);
  else if (terms_.is<NeedExtension>(need))
    add(extensions_, field);
  if (!terms_.is<NeedCapability>(need))
    return true;

  if (listed)
    add(capabilities_, field);
  if (!add(closure_, field))
    return true;
  if (Int customary = 0; style_ == Style::AsMLIR &&
                         hook::CustomaryVersion(rewriter_, field, customary) &&
                         customary <= targetVersion_)
    customary_ = std::max(customary_, customary);
  Term restsOn;
  return hook::RestsOn(rewriter_, field, restsOn) && declare(restsOn, false);
}

bool Solver::settle(Term need, const Requirement &from) {
  if (need && declare(need, true))
    return true;
  failed_ = {need, from.op, from.location};
  return false;
}

bool Solver::split(Term need, const Requirement &from) {
  if (!need)
    return settle(need, from);
  while (seen_.size() <= need.id / 64)
    seen_.push(0);
  uint64_t bit = uint64_t{1} << need.id % 64;
  if (seen_[need.id / 64] & bit)
    return true;
  seen_[need.id / 64] |= bit;

  if (auto all = terms_.as<AllOf>(need)) {
    for (Term part : all->needs)
      if (!split(part, from))
        return false;
    return true;
  }
  auto any = terms_.as<AnyOf>(need);
  if (any && any->needs.size() == 1)
    return split(any->needs[0], from);
  if (terms_.is<Provided>(need))
    conditional_.push({need, from.op, from.location});
  else if (any && style_ != Style::AsMLIR)
    choices_.push({need, from.op, from.location});
  else
    return settle(need, from);
  return true;
}

bool Solver::require(Span<Requirement> requirements) {
  choices_.clear();
  for (const Requirement &requirement : requirements)
    if (!split(requirement.need, requirement))
      return false;
  return std::all_of(choices_.begin(), choices_.end(),
                     [&](const Requirement &choice) { return settle(choice.need, choice); });
}

bool Solver::finish() {
  return std::all_of(conditional_.begin(), conditional_.end(), [&](const Requirement &waiting) {
    Provided provided = *terms_.as<Provided>(waiting.need);
    return !has(closure_, provided.capability) || settle(provided.need, waiting);
  });
}

Report Solver::failure() {
  std::string who = failed_.op == node::None ? "the module"
                    : failed_.op == node::Argument
                        ? "a value that control flow carries"
                        : "'" + std::string(rewriter_.rules.ops[failed_.op].name) + "'";
  if (!failed_.need || failed_.need == terms_.get(AnyOf{}))
    return {Severity::Error, failed_.location, who + " has a type or a name that SPIR-V lacks"};
  std::string lacking = describeUnmet(rewriter_, failed_.need);
  if (lacking.empty())
    return {Severity::Error, failed_.location,
            who + " needs an extension that is written for a later version than the target's 1." +
                std::to_string(targetVersion_)};
  return {Severity::Error, failed_.location,
          who + " needs " + lacking + ", which the target lacks"};
}

} // namespace spirule::spirv
