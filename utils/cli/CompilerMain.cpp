// spirule: the command line of the compiler.
#include "cli/Files.h"
#include "cli/Program.h"

#include <cstdio>
#include <filesystem>

namespace spirule::cli {
namespace {

constexpr std::string_view kHelp = R"(Compiles MLIR compute kernels to SPIR-V, in one step.

usage: spirule IN [-o OUT] [options]

IN is MLIR text or a SPIR-V binary. - is standard input, and OUT is standard output by default.

)";

constexpr std::string_view kMoreHelp =
    R"(  --output-dir=DIR       compile every gpu.module, to DIR/NAME.spv
  --reflect=FILE         write entry points, bindings and requirements as JSON
  --time-report=FILE     write the seconds spent to parse, rewrite and emit as JSON
  --help, --version

examples:
  spirule saxpy.mlir -o saxpy.spv
  spirule saxpy.mlir --emit=mlir --target-env=vulkan1.2 --capability=Int8,Float16
  spirule model.mlir --output-dir=kernels --reflect=kernels/launch.json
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

/// A module without a name takes the input's.
std::vector<Output> outputsIn(const std::filesystem::path &folder, Result &result,
                              const Options &options, const std::filesystem::path &input) {
  std::vector<Output> outputs;
  for (CompiledModule &module : result.modules) {
    if (module.name.empty())
      module.name = input == "-" ? "stdin" : input.stem().string();
    if (module.name.find_first_of(std::string_view("/\0", 2)) != std::string::npos)
      throw FileError{"the module @" + module.name + " cannot give its name to a file; rename it"};
    const char *suffix = options.emit == Emit::Spirv ? ".spv" : ".mlir";
    outputs.push_back({folder / (module.name + suffix), module.bytes()});
  }
  return outputs;
}

int compilerMain(Arguments &arguments) {
  Options options;
  std::string outputPath, folder, reflectionPath, timingPath;
  while (arguments.next()) {
    if (arguments.is("help") || arguments.is("h"))
      return answer(std::string(kHelp).append(describeOptions()).append(kMoreHelp));
    if (arguments.is("version"))
      return answer(std::string("spirule ") + version() + "\n");
    bool known = arguments.text("o", outputPath) || arguments.text("output-dir", folder) ||
                 arguments.text("reflect", reflectionPath) ||
                 arguments.text("time-report", timingPath) || arguments.anyOption(options);
    if (!known)
      arguments.unknown("option");
  }
  const std::optional<std::string> &inputPath = arguments.input();
  if (!inputPath)
    throw UsageError{"no input file; - is standard input"};
  options.reflect = !reflectionPath.empty();
  options.eachModule = !folder.empty();
  if (options.eachModule && !outputPath.empty())
    throw UsageError{"-o cannot stand beside --output-dir"};
  if (!options.eachModule && outputPath.empty())
    outputPath = "-";
  if (options.emit == Emit::Spirv)
    refuseBinaryOnTerminal(outputPath);

  Coverage coverage(builtInRules());
  options.firedRules = coverage.fired();
  Input input(*inputPath);
  // Never destroyed: the system takes the memory back faster than free does.
  static Compiler &compiler = *new Compiler;
  Result result = compiler.compile(input.padded(), options);
  if (result.status == Status::BadOptions)
    throw UsageError{result.diagnostics.back().message};
  for (const Diagnostic &diagnostic : result.diagnostics)
    show(diagnostic, input.name());
  if (!result)
    return kBadInput;

  std::vector<Output> outputs = outputsIn(folder, result, options, *inputPath);
  std::string reflection, timing;
  if (options.reflect) {
    reflection = options.eachModule ? reflectionJson(result.modules) : result.reflection.json();
    outputs.push_back({reflectionPath, reflection});
  }
  if (!timingPath.empty())
    outputs.push_back({timingPath, timing = timingJson(result.timing)});
  if (!options.eachModule)
    outputs.push_back({outputPath, result.bytes(), true});
  writeOutputs(outputs, &input, folder);
  return kSuccess;
}

} // namespace
} // namespace spirule::cli

int main(int count, char **words) {
  return spirule::cli::runProgram("spirule", count, words, spirule::cli::compilerMain);
}
