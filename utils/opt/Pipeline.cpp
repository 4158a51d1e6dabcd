// Finding passes, and running them on the ops that a pipeline names.
#include "opt/Pipeline.h"

#include "cli/Program.h"

#include <algorithm>

namespace spirule {

#define SPIRULE_LISTED_PASS(Name) extern const Pass k##Name##Pass;
#include "PassList.inc"
#undef SPIRULE_LISTED_PASS

namespace {

/// A pass may rebuild the ops around its anchor, so an anchor is named by its place: at each level,
/// which of the modules and functions there it is.
using Path = std::vector<size_t>;

std::vector<Op> anchorsIn(const Module &module, Block block) {
  std::vector<Op> anchors;
  for (Op op : module.top.ops(block))
    if (OpKind kind = module.top.kind(op);
        kind == node::Unit || (module.rules.traits[kind] & trait::ModuleLike) != 0)
      anchors.push_back(op);
  return anchors;
}

std::vector<Op> anchorsUnder(const Module &module, Op parent) {
  if (!parent || module.top.regions(parent).empty())
    return {};
  Block block = module.top.entry(module.top.regions(parent)[0]);
  return block ? anchorsIn(module, block) : std::vector<Op>();
}

/// Null if nothing is there.
Op resolve(const Module &module, const Path &path) {
  std::vector<Op> anchors = anchorsIn(module, module.top.top());
  Op op = anchors.empty() ? Op{} : anchors.front();
  for (size_t index : path) {
    anchors = anchorsUnder(module, op);
    op = index < anchors.size() ? anchors[index] : Op{};
  }
  return op;
}

std::string_view nameOf(const Module &module, Op op) {
  OpKind kind = module.top.kind(op);
  if (kind == node::Unit) {
    const Body &body = *module.unit(op).body;
    kind = body.kind(functionOf(module.rules, body));
  }
  return kind >= node::FirstOp ? module.rules.ops[kind].name : "";
}

bool isCalled(const Module &module, Op op, std::string_view name) {
  return name == "any" || (op && nameOf(module, op) == name);
}

bool runStep(const Step &step, Path &path, const PipelineRun &run);

/// Runs `steps` on each op of this name that stands directly in the op at `path`.
bool runNested(std::string_view anchor, Span<Step> steps, Path &path, const PipelineRun &run) {
  std::vector<Op> children = anchorsUnder(run.module, resolve(run.module, path));
  std::vector<size_t> chosen;
  for (size_t i = 0; i < children.size(); ++i)
    if (isCalled(run.module, children[i], anchor))
      chosen.push_back(i);
  for (size_t index : chosen) {
    path.push_back(index);
    for (const Step &step : steps)
      if (!runStep(step, path, run))
        return false;
    path.pop_back();
  }
  return true;
}

bool runStep(const Step &step, Path &path, const PipelineRun &run) {
  if (!step.pass)
    return runNested(step.anchor, step.steps, path, run);
  Op root = resolve(run.module, path);
  if (!root && !path.empty())
    return true;
  const Pass *pass = step.pass->pass;
  if (pass && pass->anchor && !isCalled(run.module, root, pass->anchor))
    return runNested(pass->anchor, {&step, 1}, path, run);
  if (pass && !root) {
    run.reports.push_back({Severity::Error, 0, "a pass needs a module or a function to run on"});
    return false;
  }

  PhaseSettings settings{phaseOptions(step, run.rewriter), {}, nullptr, &run.control, root};
  PassContext context{run.module, run.rewriter, run.reports, root,
                      settings,   step.given,   run.threads};
  return run.around(
      *step.pass, [&] { return pass ? pass->run(context) : context.runPhase(*step.pass->phase); });
}

} // namespace

std::vector<PassOption> KnownPass::options() const {
  std::vector<PassOption> all;
  if (pass)
    all.assign(pass->options.begin(), pass->options.end());
  if (phase)
    for (const OptionInfo &option : phase->options)
      all.push_back({option.attr.name, option.summary});
  return all;
}

std::vector<KnownPass> knownPasses(const RuleSet &rules) {
  std::vector<KnownPass> passes = {
#define SPIRULE_LISTED_PASS(Name) {k##Name##Pass.flag, k##Name##Pass.summary, &k##Name##Pass},
#include "PassList.inc"
  };
  for (const PhaseInfo &phase : rules.phases) {
    auto same = std::find_if(passes.begin(), passes.end(),
                             [&](const KnownPass &pass) { return pass.flag == phase.flag; });
    if (same != passes.end() && phase.isOutside)
      *same = {phase.flag, phase.summary, nullptr, &phase};
    else if (same != passes.end())
      same->phase = &phase;
    else if (*phase.flag)
      passes.push_back({phase.flag, phase.summary, nullptr, &phase});
  }
  std::sort(passes.begin(), passes.end(),
            [](const KnownPass &a, const KnownPass &b) { return a.flag < b.flag; });
  return passes;
}

bool runPipeline(const Step &pipeline, const PipelineRun &run) {
  Path path;
  Op outermost = resolve(run.module, path);
  if (!isCalled(run.module, outermost, pipeline.anchor)) {
    run.reports.push_back(
        {Severity::Error, outermost ? run.module.top[outermost].location : 0,
         "the pipeline is for a '" + pipeline.anchor + "', which the outermost op is not"});
    return false;
  }
  return std::all_of(pipeline.steps.begin(), pipeline.steps.end(),
                     [&](const Step &step) { return runStep(step, path, run); });
}

std::optional<std::string_view> PassContext::option(std::string_view name) const {
  std::optional<std::string_view> last;
  for (const auto &[key, value] : given)
    if (key == name)
      last = value;
  return last;
}

bool PassContext::flag(std::string_view name, bool fallback) const {
  std::optional<std::string_view> text = option(name);
  std::optional<bool> value = text ? parseBool(*text) : fallback;
  if (!value)
    throw cli::UsageError{"the pass option '" + std::string(name) + "' takes true or false"};
  return *value;
}

std::vector<std::string> PassContext::list(std::string_view name) const {
  std::vector<std::string> items;
  for (const auto &[key, value] : given)
    if (key == name)
      splitAtCommas(value, items);
  return items;
}

bool PassContext::fail(Location location, std::string message) {
  reports.push_back({Severity::Error, location, std::move(message)});
  return false;
}

} // namespace spirule
