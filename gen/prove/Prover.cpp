#include "Prover.h"

#include "Path.h"

#include <algorithm>

namespace spirule::prove {
namespace {

/// Gives false once the verdict is settled.
bool judge(Path &path, Verdict &verdict) {
  Solver &solver = path.workspace.solver;
  Bits premise = path.premise();
  for (const Fault &fault : path.faults) {
    Bits wrong = path.f.both(premise, fault.where);
    Answer answer = solver.check(wrong);
    if (answer == Answer::Never)
      continue;
    if (answer == Answer::Unknown || solver.findExample(wrong) != Answer::Possible) {
      verdict.kind = Verdict::TimedOut;
      verdict.reason = "the solver ran out of time on whether " + fault.what;
      return false;
    }
    verdict.kind = Verdict::Refuted;
    verdict.reason = fault.what;
    verdict.counterexample = path.counterexample();
    verdict.cases = {path.fired.begin(), path.fired.end()};
    return false;
  }
  ++verdict.paths;
  bool isNew = verdict.kind != Verdict::Proved ||
               std::any_of(path.fired.begin(), path.fired.end(),
                           [&](const gen::Rule *rule) { return !verdict.cases.count(rule); });
  if (isNew && solver.check(path.example()) == Answer::Possible) {
    verdict.kind = Verdict::Proved;
    verdict.cases.insert(path.fired.begin(), path.fired.end());
  }
  return true;
}

} // namespace

const gen::Phase *widestPhase(const gen::Model &model, const gen::Group *group) {
  const gen::Phase *widest = nullptr;
  for (const gen::Phase *phase : model.all<gen::Phase>())
    if (phase->selects(group) && (!widest || phase->groups.size() > widest->groups.size()))
      widest = phase;
  return widest;
}

Verdict prove(const Theory &theory, const Goal &goal, AnswerCache &cache, unsigned timeoutMs) {
  Workspace workspace(theory, cache, timeoutMs);
  workspace.phase = goal.claim ? goal.claim->phase : widestPhase(theory.model, goal.rule->group);
  if (!workspace.phase)
    return {.reason = "no phase selects its group"};
  for (const gen::Phase *phase : theory.model.all<gen::Phase>())
    if (phase == workspace.phase || (phase->types && phase->types == workspace.phase->types &&
                                     (!goal.rule->group || phase->selects(goal.rule->group))))
      workspace.phases.push_back(phase);
  for (const auto &[start, standIns] : theory.standInsByPlace)
    if ((goal.rule->file->stem + ".td").starts_with(start))
      workspace.standIns = &standIns;
  if (auto own = theory.standInsByPlace.find(goal.rule->name); own != theory.standInsByPlace.end())
    workspace.standIns = &own->second;
  if (goal.claim)
    workspace.standIns = &goal.claim->standIns;

  Verdict verdict{.reason = "its pattern and guards never hold for a defined op"};
  do {
    Path path(workspace);
    try {
      bool applies = goal.claim ? path.runClaim(*goal.rule) : path.runRewrite(*goal.rule);
      if (applies && !judge(path, verdict))
        break;
    } catch (const Unmodelled &unmodelled) {
      return {.kind = Verdict::Unmodelled, .reason = "there is no model of " + unmodelled.what};
    }
  } while (workspace.choices.advance());
  return verdict;
}

} // namespace spirule::prove
