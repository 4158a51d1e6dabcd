// Needs that leave no choice are met first, so that each choice can take what is declared anyway.
#include "spirv/requirements/Solver.h"

#include "generated/ops/SPIRVTypes.h"
#include "generated/rules/requirements/Models.h"
#include "generated/rules/requirements/Target.h"
#include "spirv/requirements/Needs.h"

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

Solver::Solver(Rewriter &rewriter, Style style, Span<Requirement> requirements)
    : rewriter_(rewriter), terms_(rewriter.terms), style_(style),
      targetVersion_(
          terms_.as<VceAttr>(terms_.as<TargetEnvAttr>(rewriter.target())->vce)->version) {
  TermIds seen;
  for (const Requirement &requirement : requirements)
    split(requirement.need, requirement, seen);
}

void Solver::split(Term need, const Requirement &from, TermIds &seen) {
  if (terms_.is<NoNeed>(need) || !seen.insert(need.id).second)
    return;

  auto all = terms_.as<AllOf>(need);
  auto any = terms_.as<AnyOf>(need);
  if (all || (any && any->needs.size() == 1)) {
    for (Term part : all ? all->needs : any->needs)
      split(part, from, seen);
    return;
  }
  Requirements &list = terms_.is<Provided>(need) || terms_.is<NeedAtMostVersion>(need)
                           ? conditional_
                       : any && style_ == Style::Least ? choices_
                                                       : definite_;
  list.push({need, from.op, from.location});
}

Term Solver::closure() { return terms_.get(CapabilityClosure{Span<Word>(closure_)}); }

bool Solver::holds(Term need) const {
  switch (terms_.ctor(need)) {
  case NeedVersion::kId:
    return terms_.field(need, 0) <= (style_ == Style::AsMLIR ? version_ : ceiling_);
  case NeedCapability::kId:
    return has(closure_, terms_.field(need, 0));
  case NeedExtension::kId:
    return has(extensions_, terms_.field(need, 0));
  default:
    return false;
  }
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

bool Solver::tryToDeclare(Term need) {
  uint32_t listed = capabilities_.size(), implied = closure_.size(), extended = extensions_.size();
  Int version = version_, customary = customary_;
  if (declare(need, true))
    return true;
  capabilities_.truncate(listed);
  closure_.truncate(implied);
  extensions_.truncate(extended);
  version_ = version;
  customary_ = customary;
  return false;
}

bool Solver::choose(List<Term> alternatives) {
  if (alternatives.size() == 1)
    return declare(alternatives[0], true);
  for (Term need : alternatives)
    if (holds(need))
      return true;
  if (style_ == Style::AsMLIR && chooseExtension(alternatives))
    return true;
  Term lastResort;
  for (Term need : alternatives) {
    if (bool avoided = false; hook::LastResort(rewriter_, need, avoided) && avoided)
      lastResort = need;
    else if (tryToDeclare(need))
      return true;
  }
  // A higher version is better than that.
  return lastResort && ceiling_ == targetVersion_ && declare(lastResort, true);
}

/// `listed` is false for a capability that another one implies.
bool Solver::declareCapability(Int capability, bool listed) {
  if (listed)
    add(capabilities_, capability);
  if (!add(closure_, capability))
    return true;
  if (Int customary = 0; style_ == Style::AsMLIR &&
                         hook::CustomaryVersion(rewriter_, capability, customary) &&
                         customary <= ceiling_)
    customary_ = std::max(customary_, customary);
  Term restsOn;
  return hook::RestsOn(rewriter_, capability, restsOn) && declare(restsOn, false);
}

bool Solver::declare(Term need, bool listed) {
  Int since = 0;
  switch (terms_.ctor(need)) {
  case NoNeed::kId:
    return true;
  case AllOf::kId:
    for (Term part : AllOf::read(terms_, need).needs)
      if (!declare(part, listed))
        return false;
    return true;
  case AnyOf::kId:
    return choose(terms_.as<AnyOf>(need)->needs);
  case NeedVersion::kId:
    version_ = std::max(version_, terms_.field(need, 0));
    return terms_.field(need, 0) <= ceiling_;
  case Provided::kId:
    return !has(closure_, terms_.as<Provided>(need)->capability) ||
           declare(terms_.as<Provided>(need)->need, listed);
  case NeedAtMostVersion::kId:
    return (style_ == Style::AsMLIR ? version() : ceiling_) <= terms_.field(need, 0);
  case NeedExtension::kId:
    add(extensions_, terms_.field(need, 0));
    if (style_ == Style::Least)
      hook::ExtensionVersion(rewriter_, terms_.as<NeedExtension>(need)->extension, since);
    return since <= ceiling_ && meets(rewriter_, need);
  case NeedCapability::kId:
    return meets(rewriter_, need) && declareCapability(terms_.field(need, 0), listed);
  default:
    return need && meets(rewriter_, need);
  }
}

bool Solver::require(const Requirement &requirement) {
  failed_ = requirement;
  return declare(requirement.need, true);
}

bool Solver::attempt(Int ceiling) {
  ceiling_ = ceiling;
  version_ = customary_ = 0;
  capabilities_.clear();
  closure_.clear();
  extensions_.clear();
  auto met = [&](const Requirement &requirement) { return require(requirement); };
  return std::all_of(definite_.begin(), definite_.end(), met) &&
         std::all_of(choices_.begin(), choices_.end(), met);
}

bool Solver::finish() {
  return std::all_of(conditional_.begin(), conditional_.end(),
                     [&](const Requirement &waiting) { return require(waiting); });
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
