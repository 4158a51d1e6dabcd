// spirule-opt: a command line like mlir-opt's.
#include "cli/Files.h"
#include "cli/Program.h"
#include "compile/RuleSelection.h"
#include "opt/Job.h"
#include "spirv/binary/Reader.h"
#include "support/Threads.h"

#include <algorithm>
#include <cstdio>

namespace spirule::cli {
namespace {

constexpr std::string_view kMarker = "// -----";

constexpr std::string_view kHelp = R"(Runs passes on MLIR, in place of mlir-opt's SPIR-V passes.

usage: spirule-opt [IN] [-o OUT] [passes] [options]

IN is MLIR text or a SPIR-V binary. IN and OUT are the standard streams by default. An option has one
dash or two.

  --PASS[="OPTION=VALUE ..."]    run a pass; see below
  --pass-pipeline=PIPELINE       run passes on nested ops: OP(PASS{OPTION=VALUE}, OP(...))
  --emit=mlir|spv                write text (the default), or the one spirv.module as a binary
  --split-input-file[=MARKER]    take each part between lines of "// -----" alone
  --output-split-marker=MARKER   what stands between the parts of the output
  --verify-diagnostics[=only-expected]
                                 hold diagnostics against expected-error comments
  --verify-each=false            verify only after the last pass
  --allow-unregistered-dialect   accept unknown dialects in generic form
  --no-implicit-module           do not wrap the input in a module
  --mlir-print-op-generic        print the generic form
  --mlir-print-debuginfo         print locations
  --mlir-print-local-scope       print no aliases
  --mlir-print-ir-before-all, --mlir-print-ir-after-all
                                 print the IR around each pass, on standard error
  --mlir-timing                  print the time of each pass, on standard error
  --explain[=LINE]               say which rule fired on each op, and why the others did not
  --only-rule=A,B                switch off the other rules for the ops that these rewrite
  --disable-rule=A,B             switch off these rules
  --list-passes, --list-rules, --help, --version

examples:
  spirule-opt in.mlir --convert-arith-to-spirv --reconcile-unrealized-casts
  spirule-opt in.mlir --pass-pipeline='builtin.module(convert-gpu-to-spirv,
      spirv.module(spirv-lower-abi-attrs, spirv-update-vce))' --emit=spv -o out.spv
  spirule-opt in.mlir --convert-index-to-spirv=use-64bit-index=true --explain=7

The exit code is 0 on success, 1 for an error in the input, and 2 for a wrong command line.

passes:
)";

std::string listPasses(Span<KnownPass> passes) {
  std::string list;
  auto row = [&](std::string name, std::string_view summary) {
    name.resize(std::max<size_t>(name.size() + 2, 40), ' ');
    list.append(name).append(summary).append("\n");
  };
  for (const KnownPass &pass : passes) {
    row("  --" + std::string(pass.flag), pass.summary);
    for (const PassOption &option : pass.options())
      row(std::string("      ") + option.name, option.summary);
  }
  return list;
}

std::string listRules(const RuleSet &rules) {
  std::string list;
  for (const RuleInfo &rule : rules.rules)
    list += std::string(rule.name) + " " + rule.file + ":" + std::to_string(rule.line) + "\n";
  return list;
}

std::string timingReport(const Job &job) {
  double total = 0;
  for (const auto &row : job.seconds)
    total += row.second;
  std::string report = "Execution time report\n  ----Wall Time----  ----Name----\n";
  auto add = [&](std::string_view name, double seconds) {
    char figures[64];
    std::snprintf(figures, sizeof figures, "  %8.4f (%5.1f%%)  ", seconds, 100 * seconds / total);
    report.append(figures).append(name).append("\n");
  };
  for (const auto &[name, seconds] : job.seconds)
    add(name, seconds);
  add("Total", total);
  return report;
}

struct Command {
  Job job;
  std::string outputPath = "-", emit = "mlir", pipeline, outputMarker{kMarker}, inputMarker;
  bool noImplicitModule = false, oneThread = false, timing = false;

  bool takePass(Arguments &arguments, Span<KnownPass> passes) {
    for (const KnownPass &pass : passes)
      if (arguments.is(pass.flag)) {
        job.pipeline.steps.push_back(parsePass(pass, arguments.attached().value_or("")));
        return true;
      }
    return false;
  }

  bool takeOption(Arguments &arguments) {
    std::string_view attached = arguments.attached().value_or("");
    if (arguments.is("split-input-file")) {
      inputMarker = attached.empty() ? kMarker : attached;
      return true;
    }
    if (arguments.name() == "verify-diagnostics" &&
        (attached == "all" || attached == "only-expected")) {
      job.onlyExpected = attached != "all";
      return job.verifyDiagnostics = true;
    }
    bool ignoredFlag = false;
    std::string ignoredText;
    return arguments.text("o", outputPath) || arguments.text("emit", emit) ||
           arguments.text("pass-pipeline", pipeline) || arguments.text("p", pipeline) ||
           arguments.text("output-split-marker", outputMarker) ||
           arguments.flag("verify-diagnostics", job.verifyDiagnostics) ||
           arguments.flag("verify-each", job.verifyEach) ||
           arguments.flag("allow-unregistered-dialect", job.read.allowUnregistered) ||
           arguments.flag("no-implicit-module", noImplicitModule) ||
           arguments.flag("mlir-print-op-generic", job.print.generic) ||
           arguments.flag("mlir-print-debuginfo", job.print.debugInfo) ||
           arguments.flag("mlir-print-local-scope", job.print.localScope) ||
           arguments.flag("mlir-print-ir-before-all", job.printBefore) ||
           arguments.flag("mlir-print-ir-after-all", job.printAfter) ||
           arguments.flag("mlir-timing", timing) ||
           arguments.option(*findOption("explain"), job.options) ||
           arguments.option(*findOption("only-rule"), job.options) ||
           arguments.option(*findOption("disable-rule"), job.options) ||
           arguments.flag("mlir-disable-threading", oneThread) ||
           // These ask for what is always so here.
           arguments.flag("mlir-print-ir-module-scope", ignoredFlag) ||
           arguments.flag("mlir-print-op-on-diagnostic", ignoredFlag) ||
           arguments.text("mlir-timing-display", ignoredText);
  }

  void settle(const RuleSet &rules, Span<KnownPass> passes) {
    if (!pipeline.empty()) {
      if (!job.pipeline.steps.empty())
        throw UsageError{"--pass-pipeline cannot stand beside single passes"};
      job.pipeline = parsePipeline(pipeline, passes);
    }
    if (emit != "mlir" && emit != "spv")
      throw UsageError{"--emit takes mlir or spv, not '" + emit + "'"};
    job.emitBinary = emit == "spv";
    if (job.emitBinary)
      refuseBinaryOnTerminal(outputPath);
    job.read.threads = oneThread ? 1 : 0;
    job.read.implicitModule = !noImplicitModule;
    job.read.keepLocations = job.print.debugInfo;
    job.read.keepResources = job.pipeline.steps.empty() && !job.emitBinary;
    if (std::optional<std::string> fault =
            selectRules(rules, job.options.onlyRules, job.options.disabledRules, job.control))
      throw UsageError{*fault};
  }

  /// Goes on after a part that fails.
  bool runParts(const RuleSet &rules, const Input &input, std::string &output) {
    std::string_view text = input.bytes();
    if (inputMarker.empty() || binary::isBinary(text))
      return job.run(rules, input.name(), text, 1, output);
    bool done = true;
    for (uint32_t line = 1;;) {
      size_t end = findMarker(text);
      std::string_view part = text.substr(0, end);
      done &= job.run(rules, input.name(), part, line, output);
      if (end == text.npos)
        return done;
      if (!job.emitBinary)
        output += outputMarker + "\n";
      line += static_cast<uint32_t>(std::count(part.begin(), part.end(), '\n'));
      text.remove_prefix(end + inputMarker.size());
    }
  }

  /// A marker ends its line, so a longer rule of dashes is only a comment.
  size_t findMarker(std::string_view text) const {
    size_t at = text.find(inputMarker);
    for (; at != text.npos; at = text.find(inputMarker, at + 1)) {
      size_t next = text.find_first_not_of(" \t\r", at + inputMarker.size());
      if (next == text.npos || text[next] == '\n')
        break;
    }
    return at;
  }
};

int optMain(Arguments &arguments) {
  const RuleSet &rules = builtInRules();
  std::vector<KnownPass> passes = knownPasses(rules);
  Command command;
  while (arguments.next()) {
    if (arguments.is("help") || arguments.is("h"))
      return answer(std::string(kHelp) + listPasses(passes));
    if (arguments.is("version"))
      return answer(std::string("spirule-opt ") + version() + "\n");
    if (arguments.is("list-passes"))
      return answer(listPasses(passes));
    if (arguments.is("list-rules"))
      return answer(listRules(rules));
    if (!command.takePass(arguments, passes) && !command.takeOption(arguments))
      arguments.unknown("pass or option");
  }
  command.settle(rules, passes);

  Coverage coverage(rules);
  command.job.control.fired = coverage.fired();
  Input input(arguments.input().value_or("-"));
  std::string output;
  bool done = false;
  runOnLargeStack([&] { done = command.runParts(rules, input, output); });
  if (command.timing)
    say(timingReport(command.job));
  // Tests read what the good parts gave, but a file is written only by a run that succeeds.
  if (done || (command.outputPath == "-" && !command.job.emitBinary))
    writeOutputs({{command.outputPath, output}});
  return done ? kSuccess : kBadInput;
}

} // namespace
} // namespace spirule::cli

int main(int count, char **words) {
  return spirule::cli::runProgram("spirule-opt", count, words, spirule::cli::optMain);
}
