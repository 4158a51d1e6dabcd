// A rule that can build only an ill-typed op is a mistake that need not wait for an input.
#include "Reasoner.h"
#include "RuleAnalyses.h"
#include "Stages.h"

#include <algorithm>

namespace spirule::gen {
namespace {

/// Null if the rule may run to its end, or never gets as far as an ill-typed op.
std::optional<Reasoner::Misfit> misfitOf(const Model &model, const Rule &rule) {
  Reasoner reasoner(model, phasesOf(model, rule));
  const auto *op = rule.head->as<Op>();
  bool mayFinish = reasoner.possible([&] {
    Reasoner::Frame frame = reasoner.frameFor(*rule.head);
    return (!op || reasoner.passes(op->constraints, frame)) && reasoner.passes(rule.tests, frame) &&
           std::ranges::all_of(rule.steps,
                               [&](const Step &step) { return reasoner.value(step.expr, frame); });
  });
  return mayFinish ? std::nullopt : reasoner.misfit;
}

} // namespace

void checkBuiltTypes(Model &model) {
  std::set<const Rule *> reported;
  for (const Rule *rule : model.all<Rule>()) {
    auto misfit = rule->trails.empty() ? std::nullopt : misfitOf(model, *rule);
    if (!misfit || !reported.insert(rule->original).second)
      continue;
    std::string fault = misfit->constraint->text;
    for (const auto &[name, type] : misfit->types)
      if (size_t at = fault.find("{" + name + "}"); at != std::string::npos)
        fault.replace(at, name.size() + 2, type);
    const Trail &trail = rule->trails.at(misfit->build);
    // The way ends with a step and the list of steps.
    reportError(*rule, {"step " + std::to_string(trail.end()[-2].index + 1) +
                            ": no type that can come here suits " +
                            misfit->build->decl->as<Op>()->mnemonic + ", which " + fault,
                        trail});
  }
}

} // namespace spirule::gen
