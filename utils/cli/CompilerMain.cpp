// spirule: the command line of the compiler.
#include "cli/Files.h"
#include "cli/Program.h"

#include <cstdio>

namespace spirule::cli {
namespace {

constexpr std::string_view kHelp = R"(Compiles MLIR compute kernels to SPIR-V, in one step.

usage: spirule IN [-o OUT] [options]

IN is MLIR text or a SPIR-V binary. - is standard input, and OUT is standard output by default.

)";

constexpr std::string_view kMoreHelp =
    R"(  --reflect=FILE         write entry points, bindings and requirements as JSON
  --time-report=FILE     write the seconds spent to parse, rewrite and emit as JSON
  --help, --version

examples:
  spirule saxpy.mlir -o saxpy.spv
  spirule saxpy.mlir --emit=mlir --target-env=vulkan1.2 --capability=Int8,Float16
  spirule shader.spv --unify-aliased -o unified.spv
  spirule saxpy.mlir -o /dev/null --explain=14

The exit code is 0 on success, 1 for an error in the input, and 2 for a wrong command line.
)";

std::string timingJson(const Timing &timing) {
  char json[128];
  std::snprintf(json, sizeof json, "{\"parse\": %.9f, \"rewrite\": %.9f, \"emit\": %.9f}\n",
                timing.parse, timing.rewrite, timing.emit);
  return json;
}

int compilerMain(Arguments &arguments) {
  Options options;
  std::string outputPath = "-", reflectionPath, timingPath;
  while (arguments.next()) {
    if (arguments.is("help") || arguments.is("h"))
      return answer(std::string(kHelp).append(describeOptions()).append(kMoreHelp));
    if (arguments.is("version"))
      return answer(std::string("spirule ") + version() + "\n");
    bool known = arguments.text("o", outputPath) || arguments.text("reflect", reflectionPath) ||
                 arguments.text("time-report", timingPath) || arguments.anyOption(options);
    if (!known)
      arguments.unknown("option");
  }
  const std::optional<std::string> &inputPath = arguments.input();
  if (!inputPath)
    throw UsageError{"no input file; - is standard input"};
  options.reflect = !reflectionPath.empty();
  if (options.emit == Emit::Spirv)
    refuseBinaryOnTerminal(outputPath);

  Coverage coverage(builtInRules());
  options.firedRules = coverage.fired();
  Input input(*inputPath);
  // Never destroyed: the system takes the memory back faster than free does.
  static Compiler &compiler = *new Compiler;
  Result result = compiler.compile(PaddedInput{input.bytes()}, options);
  if (result.status == Status::BadOptions)
    throw UsageError{result.diagnostics.back().message};
  for (const Diagnostic &diagnostic : result.diagnostics)
    show(diagnostic, input.name());
  if (!result)
    return kBadInput;

  std::string_view binary(reinterpret_cast<const char *>(result.words.data()),
                          result.words.size() * sizeof(uint32_t));
  std::vector<Output> outputs{{outputPath, options.emit == Emit::Spirv ? binary : result.text}};
  std::string reflection, timing;
  if (options.reflect)
    outputs.push_back({reflectionPath, reflection = result.reflection.json()});
  if (!timingPath.empty())
    outputs.push_back({timingPath, timing = timingJson(result.timing)});
  writeOutputs(outputs);
  return kSuccess;
}

} // namespace
} // namespace spirule::cli

int main(int count, char **words) {
  return spirule::cli::runProgram("spirule", count, words, spirule::cli::compilerMain);
}
