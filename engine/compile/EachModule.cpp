// Compiling every module of an input that was read once, side by side.
#include "compile/Compilation.h"
#include "compile/Diagnostics.h"
#include "generated/ops/Builtin.h"
#include "support/Threads.h"

#include <atomic>
#include <unordered_set>

namespace spirule {
namespace {

struct Outcome {
  Result result;
  Reports reports;
};

bool checkNames(Compilation &whole, Span<Candidate> modules) {
  std::unordered_set<std::string_view> names;
  for (const Candidate &module : modules)
    if (!names.insert(module.name).second)
      return whole.fail(whole.module.top[module.op].location,
                        module.name.empty()
                            ? "two modules have no name; name them, to tell their results apart"
                            : "two modules are called @" + std::string(module.name) +
                                  "; rename one, to tell their results apart");
  return true;
}

} // namespace

bool compileEach(Compilation &whole, Span<Candidate> modules) {
  if (!checkNames(whole, modules))
    return false;
  size_t bytes = 0;
  for (const Unit &unit : whole.module.units)
    bytes += bytesOf(unit);
  unsigned all = threadsFor(whole.options, bytes);
  auto count = static_cast<unsigned>(std::min<size_t>(all, modules.size()));
  Options options = whole.options;
  options.threads = all / count;

  auto &workspaces = whole.workspace.others;
  workspaces.resize(std::max<size_t>(workspaces.size(), count));
  std::vector<Outcome> outcomes(modules.size());
  std::atomic<size_t> next = 0;
  whole.charge(&Timing::parse);
  // As with functions, each module before the first that fails is always finished.
  runOnThreads(count, [&](unsigned number) {
    if (number != 0 && !workspaces[number])
      workspaces[number] = std::make_unique<Workspace>(whole.module.rules, whole.module.terms);
    Workspace &workspace = number == 0 ? whole.workspace : *workspaces[number];
    Vec<Value> copies;
    copies.assignZeros(whole.module.top.size());
    for (size_t at = next++; at < modules.size(); at = next++) {
      Outcome &outcome = outcomes[at];
      auto compile = [&] {
        Compilation part(workspace, options, whole.control, outcome.result, outcome.reports);
        part.source = whole.source;
        part.mayHaveSpirvTypes = whole.mayHaveSpirvTypes;
        Candidate copy = modules[at];
        // No two modules share a node, so `copies` needs no clearing between them.
        copy.op = copyOp(whole.module, copy.op, part.module, copies, Functions::Moved);
        return part.compileChosen(copy);
      };
      if (!withinLimits(outcome.reports, compile)) {
        next = modules.size();
        return;
      }
    }
  });

  std::vector<Timing> timings;
  std::unordered_set<std::string> warnings;
  for (size_t i = 0; i < modules.size(); ++i) {
    auto &[result, reports] = outcomes[i];
    // What is wrong with a target is said once, not for each module that has it.
    for (const Report &report : reports)
      if (report.severity != Severity::Warning || warnings.insert(report.message).second)
        whole.reports.push_back(report);
    if (hasError(reports))
      return false;
    timings.push_back(result.timing);
    whole.result.modules.push_back({std::move(result), std::string(modules[i].name)});
  }
  whole.chargeAsWorked(timings);
  return true;
}

} // namespace spirule
