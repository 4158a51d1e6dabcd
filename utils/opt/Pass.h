// The passes of spirule-opt that are C++. A pass that only runs rules is a `Phase` with a `flag`.
//
// Each file passes/Name.cpp defines one, and the build finds it by the file's name:
//
//   constexpr PassOption kOptions[] = {{"level", "How far to go"}};
//   bool run(PassContext &context) { ... }
//   SPIRULE_PASS(Name) = {"my-pass", "What it does", kOptions, run};
#pragma once

#include "spirule/rewrite/Phase.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace spirule {

/// One run of a pass, on all the ops that it is anchored on.
struct PassContext {
  /// Every unit has its body.
  Module &module;
  Rewriter &rewriter;
  Reports &reports;
  /// For `runPhase`: the rule controls, the target outside every module, and as `roots` those ops,
  /// which are modules or units' stand-ins. There is at least one. If a phase has this pass's name,
  /// its options are accepted too, and are in `settings.options`.
  PhaseSettings settings;
  /// The options as the user wrote them, unquoted. Only declared names occur.
  std::vector<std::pair<std::string, std::string>> given;
  /// The most that a phase may use, or 0 for one on each core.
  unsigned threads;

  /// Where to report on the pass as a whole.
  Location location() const { return module.top[settings.roots[0]].location; }
  /// Those that the roots hold directly.
  std::vector<Block> blocks() const;
  /// The last value of an option. A bare name gives the empty string.
  std::optional<std::string_view> option(std::string_view name) const;
  bool flag(std::string_view name, bool fallback = false) const;
  /// The comma-separated items of every occurrence.
  std::vector<std::string> list(std::string_view name) const;
  /// Runs a phase, such as `phase::Canonicalize`, with `settings`.
  bool runPhase(size_t phase) { return runPhase(module.rules.phases[phase]); }
  bool runPhase(const PhaseInfo &phase) {
    return spirule::runPhase(rewriter, module, phase, settings, reports, threads);
  }
  /// Reports an error, and gives false.
  bool fail(Location location, std::string message);
};

struct PassOption {
  const char *name;
  const char *summary;
};

/// It takes the place of a phase with the same flag.
struct Pass {
  const char *flag;
  const char *summary;
  Span<PassOption> options;
  /// False after an error.
  bool (*run)(PassContext &);
  /// If set, `--flag` runs it on each op of this name, such as "spirv.module", as mlir-opt would.
  const char *anchor = nullptr;
};

/// Use it in namespace spirule, outside any other.
#define SPIRULE_PASS(Name)                                                                         \
  extern const Pass k##Name##Pass;                                                                 \
  constinit const Pass k##Name##Pass

} // namespace spirule
