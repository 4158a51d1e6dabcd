// The passes that spirule-opt has, and pipelines of them.
#pragma once

#include "opt/Pass.h"

#include <functional>

namespace spirule {

/// A C++ pass, a phase with a flag, or both under one name.
struct KnownPass {
  std::string_view flag, summary;
  const Pass *pass = nullptr;
  const PhaseInfo *phase = nullptr;

  std::vector<PassOption> options() const;
};

/// Sorted by flag.
std::vector<KnownPass> knownPasses(const RuleSet &rules);

/// One pass with its options, or the steps to run on each op that is called `anchor`.
struct Step {
  const KnownPass *pass = nullptr;
  std::vector<std::pair<std::string, std::string>> given = {};
  std::string anchor = {};
  std::vector<Step> steps = {};
};

/// `--flag=options`, and `anchor(pass{options}, anchor(...))`. Both throw cli::UsageError.
Step parsePass(const KnownPass &pass, std::string_view options);
Step parsePipeline(std::string_view text, Span<KnownPass> passes);

/// The options of a step's phase, as a dictionary.
Term phaseOptions(const Step &step, Rewriter &rewriter);

struct PipelineRun {
  Module &module;
  Rewriter &rewriter;
  const RuleControl &control;
  Reports &reports;
  /// Called for each pass with what runs it, so that it can time, print and verify.
  std::function<bool(const KnownPass &, const std::function<bool()> &)> around;
  unsigned threads;
};

/// Runs a pipeline whose anchor is the outermost op. False after an error.
bool runPipeline(const Step &pipeline, const PipelineRun &run);

} // namespace spirule
