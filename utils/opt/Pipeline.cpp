// Finding passes, and running them on the ops that a pipeline names.
#include "opt/Pipeline.h"

#include "cli/Program.h"

#include <algorithm>

namespace spirule {

#define SPIRULE_LISTED_PASS(Name) extern const Pass k##Name##Pass;
#include "PassList.inc"
#undef SPIRULE_LISTED_PASS

namespace {

/// A pass may rebuild the ops around its anchors, so they are found anew for each: by their name at
/// each level below the outermost op. A pass takes all at once, as it costs a walk of the module.
using Path = std::vector<std::string_view>;

bool isAnchor(const Module &module, Op op) {
  OpKind kind = module.top.kind(op);
  return kind == node::Unit || (module.rules.traits[kind] & trait::ModuleLike) != 0;
}

/// Null if there is none.
Op outermostOf(const Module &module) {
  for (Op op : module.top.ops(module.top.top()))
    if (isAnchor(module, op))
      return op;
  return {};
}

std::vector<Block> blocksOf(const Body &top, Span<Op> ops) {
  std::vector<Block> blocks;
  for (Op op : ops)
    for (Region region : top.regions(op))
      for (Block block : top.blocks(region))
        blocks.push_back(block);
  return blocks;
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

/// The ops of this name that stand directly in one of `parents`.
std::vector<Op> anchorsUnder(const Module &module, Span<Op> parents, std::string_view name) {
  std::vector<Op> anchors;
  for (Block block : blocksOf(module.top, parents))
    for (Op op : module.top.ops(block))
      if (isAnchor(module, op) && isCalled(module, op, name))
        anchors.push_back(op);
  return anchors;
}

/// The ops at `path`, in the order of their ids. Where a pass wants ops of another name, those that
/// stand directly in one take its place.
std::vector<Op> rootsAt(const Module &module, const Path &path, const char *wanted) {
  std::vector<Op> found, roots;
  if (Op outermost = outermostOf(module))
    found.push_back(outermost);
  for (std::string_view name : path)
    found = anchorsUnder(module, found, name);
  for (Op op : found)
    if (!wanted || isCalled(module, op, wanted))
      roots.push_back(op);
    else
      std::ranges::copy(anchorsUnder(module, {op}, wanted), std::back_inserter(roots));
  std::ranges::sort(roots, {}, &Op::id);
  return roots;
}

bool runStep(const Step &step, Path path, const PipelineRun &run) {
  if (!step.pass) {
    path.push_back(step.anchor);
    return std::ranges::all_of(step.steps,
                               [&](const Step &inner) { return runStep(inner, path, run); });
  }
  const Pass *pass = step.pass->pass;
  const char *wanted = pass ? pass->anchor : nullptr;
  const std::vector<Op> roots = rootsAt(run.module, path, wanted);
  if (roots.empty() && (!path.empty() || wanted))
    return true;
  if (pass && roots.empty()) {
    run.reports.push_back({Severity::Error, 0, "a pass needs a module or a function to run on"});
    return false;
  }

  PhaseSettings settings{phaseOptions(step, run.rewriter), {}, nullptr, &run.control, roots};
  PassContext context{run.module, run.rewriter, run.reports, settings, step.given, run.threads};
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
  Op outermost = outermostOf(run.module);
  if (!isCalled(run.module, outermost, pipeline.anchor)) {
    run.reports.push_back(
        {Severity::Error, outermost ? run.module.top[outermost].location : 0,
         "the pipeline is for a '" + pipeline.anchor + "', which the outermost op is not"});
    return false;
  }
  return std::all_of(pipeline.steps.begin(), pipeline.steps.end(),
                     [&](const Step &step) { return runStep(step, {}, run); });
}

std::vector<Block> PassContext::blocks() const { return blocksOf(module.top, settings.roots); }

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
