// Options::phases: rules that the user runs on the input, before the compiler's own.
#include "compile/Compilation.h"
#include "compile/Diagnostics.h"
#include "generated/rules/requirements/Target.h"

namespace spirule {

std::optional<std::string> checkPhases(const RuleSet &rules, Span<std::string> names) {
  for (const std::string &name : names) {
    if (rules.findPhase(name))
      continue;
    std::vector<std::string_view> known;
    for (const PhaseInfo &phase : rules.phases)
      known.insert(known.end(), {phase.name, phase.flag});
    return "there is no phase '" + name + "'" + suggestion(name, known);
  }
  return std::nullopt;
}

bool readBodies(Compilation &compilation) {
  Module &module = compilation.module;
  bool done = true;
  module.top.walk(module.top.top(), [&](Op op) {
    if (!done || module.top.kind(op) != node::Unit || module.unit(op).body)
      return;
    auto body = std::make_unique<Body>();
    done = compilation.workspace.workers[0]->reader.readUnit(*compilation.source, module.unit(op),
                                                             *body, compilation.reports);
    module.unit(op).body = std::move(body);
  });
  compilation.charge(&Timing::parse);
  return done;
}

bool runOwnPhases(Compilation &compilation, bool verify) {
  Module &module = compilation.module;
  Rewriter &rewriter = compilation.rewriter;
  if (compilation.options.phases.empty() || std::exchange(compilation.ranOwnPhases, true))
    return true;
  if (!readBodies(compilation))
    return false;
  PhaseSettings settings{.options =
                             module.terms.dict({{key::ForceTarget, rewriter.storeInt(1, 1)}}),
                         .target = compilation.target,
                         .control = &compilation.control};
  for (const std::string &name : compilation.options.phases) {
    if (!runPhase(rewriter, module, *module.rules.findPhase(name), settings, compilation.reports))
      return false;
    if (verify && !text::verify(rewriter, module, compilation.reports)) {
      compilation.reports.back().notes.push_back("this is about what the phase " + name + " left");
      return false;
    }
  }
  return true;
}

} // namespace spirule
