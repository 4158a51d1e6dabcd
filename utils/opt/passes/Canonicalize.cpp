// The pass `canonicalize`: its phase, with MLIR's options.
#include "../Pass.h"
#include "compile/OptionTable.h"
#include "compile/RuleSelection.h"
#include "generated/passes/Cleanups.h"

#include <algorithm>

namespace spirule {
namespace {

constexpr PassOption kOptions[] = {
    {"top-down", "The fixed point is the same either way, and is reached from the top"},
    {"max-iterations", "The most sweeps over a function; by default as many as it takes"},
    {"max-num-rewrites", "The most rewrites in a function; by default as many as it takes"},
    {"test-convergence", "Fail if one of those two ends the pass"},
    {"region-simplify", "disabled, normal or aggressive: whether blocks are merged and removed"},
    {"disable-patterns", "Rules to switch off"},
    {"enable-patterns", "The only rules to rewrite with"}};

/// A negative number is no limit.
template <class T> bool readLimit(PassContext &context, const char *name, T &limit) {
  std::optional<std::string_view> text = context.option(name);
  std::optional<int64_t> number = text ? parseInteger<int64_t>(*text) : -1;
  if (!number)
    return context.fail(kNoLocation,
                        std::string(name) + " takes a number, not '" + std::string(*text) + "'");
  if (*number >= 0)
    limit = static_cast<T>(std::min<uint64_t>(*number, limit));
  return true;
}

bool chooseRules(PassContext &context, RuleControl &control) {
  const RuleSet &rules = context.module.rules;
  std::vector<std::string> enabled = context.list("enable-patterns");
  RuleControl off, on;
  std::optional<std::string> fault = selectRules(rules, {}, context.list("disable-patterns"), off);
  if (fault || (fault = selectRules(rules, {}, enabled, on)))
    return context.fail(kNoLocation, *fault);
  if (!off.disabled.empty() || !enabled.empty())
    control.disabled.resize(rules.rules.size());
  for (size_t i = 0; i < control.disabled.size(); ++i) {
    bool rewrites = rules.rules[i].op != node::None || rules.rules[i].trait != 0;
    control.disabled[i] |= (!off.disabled.empty() && off.disabled[i] != 0) ||
                           (rewrites && !enabled.empty() && on.disabled[i] == 0);
  }
  return true;
}

bool run(PassContext &context) {
  PhaseSettings &settings = context.settings;
  RuleControl control = *settings.control;
  bool unfinished = false;
  std::string_view regions = context.option("region-simplify").value_or("normal");
  if (regions != "disabled" && regions != "normal" && regions != "aggressive")
    return context.fail(kNoLocation, "region-simplify takes disabled, normal or aggressive");
  settings.simplifiesBlocks = regions != "disabled";
  settings.control = &control;
  settings.unfinished = &unfinished;
  if (!readLimit(context, "max-iterations", settings.maxSweeps) ||
      !readLimit(context, "max-num-rewrites", settings.maxRewrites) ||
      !chooseRules(context, control) || !context.runPhase(phase::Canonicalize))
    return false;
  return !unfinished || !context.flag("test-convergence") ||
         context.fail(context.location(),
                      "canonicalize did not reach a fixed point within its limits");
}

} // namespace

SPIRULE_PASS(Canonicalize) = {
    "canonicalize", "Fold constants and identities, simplify control flow, and remove dead code",
    kOptions, run};

} // namespace spirule
