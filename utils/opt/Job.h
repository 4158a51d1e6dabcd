// What spirule-opt does with one input, or with one part of a split input.
#pragma once

#include "opt/Pipeline.h"
#include "spirule/spirule.h"
#include "text/Text.h"

namespace spirule {

struct Job {
  Step pipeline{.anchor = "any"};
  /// Its `threads` serve every stage.
  text::ReadOptions read{.threads = 0};
  text::PrintOptions print;
  /// Only those that concern rules.
  Options options;
  RuleControl control;
  bool emitBinary = false, verifyEach = true, printBefore = false, printAfter = false;
  bool verifyDiagnostics = false, onlyExpected = false;
  /// Seconds by stage or pass, in the order of their first runs.
  std::vector<std::pair<std::string_view, double>> seconds;

  /// Shows its diagnostics, and appends its result to `output`. False if the run has failed.
  bool run(const RuleSet &rules, const std::string &name, std::string_view input,
           uint32_t firstLine, std::string &output);
};

} // namespace spirule
