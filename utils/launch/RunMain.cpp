// spirule-run: compiles a kernel for the Vulkan device at hand, and runs it. All that it knows of
// the kernel is its reflection.
#include "cli/Files.h"
#include "cli/Program.h"
#include "compile/Diagnostics.h"
#include "launch/Dispatch.h"
#include "launch/Operand.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/StringSaver.h"

#include <iostream>

namespace spirule::launch {
namespace {

using cli::UsageError;
using In = Place::In;

constexpr std::string_view kHelp = R"(Compiles a kernel for a Vulkan device, and runs it.

usage: spirule-run IN [--entry=NAME] --groups=X,Y,Z ARGUMENT... [options]

IN is MLIR text or a SPIR-V binary. An ARGUMENT is a .npy file, or [SHAPE=]NUMBER[,NUMBER...]: one
number fills the whole, as in 4x8=0. @N is the same memory as argument N. Without --save or
--benchmark, it prints each argument that the kernel may write.

  --entry=NAME           the kernel, when there are several
  --groups=X,Y,Z         how many workgroups to launch. Y and Z are 1 if left out
  --save=INDEX=FILE.npy  save an argument after the run. Indices count from 0
  --benchmark            time the kernel on the device
  --device=NAME          a device's number or a part of its name. By default the fastest kind
  --timeout=SECONDS      give up on a kernel that takes longer
  --batch                take each line of standard input as the rest of a command line, and
                         answer each with a last line "ok" or "failed"
  --help, --version

It takes the options of spirule too. Where no target is named, the device is the target.

examples:
  spirule-run saxpy.mlir --groups=1 2 1,2,3 10,20,30
  spirule-run model.mlir --entry=matmul --groups=8,8 a.npy b.npy 64x64=0 --save=2=c.npy

The exit code is 0 on success, 1 for an error in an input or on the device, and 2 for a wrong
command line.
)";

struct Command {
  Options options;
  std::string entry, device;
  /// The input, and then the kernel's arguments.
  std::vector<std::string> words;
  std::optional<std::array<uint32_t, 3>> groups;
  std::vector<std::pair<size_t, std::string>> saves;
  unsigned timeout = 0;
  bool benchmark = false, batch = false;

  void take(cli::Arguments &arguments) {
    std::string value;
    if (arguments.text("groups", value)) {
      takeGroups(value);
    } else if (arguments.text("save", value)) {
      auto [index, path] = llvm::StringRef(value).split('=');
      if (index.getAsInteger(10, saves.emplace_back(0, path).first) || path.empty())
        throw UsageError{"--save takes INDEX=FILE.npy, not '" + value + "'"};
    } else if (arguments.text("timeout", value)) {
      if (llvm::StringRef(value).getAsInteger(10, timeout))
        throw UsageError{"--timeout takes a number of seconds, not '" + value + "'"};
    } else if (!arguments.text("entry", entry) && !arguments.text("device", device) &&
               !arguments.flag("benchmark", benchmark) && !arguments.flag("batch", batch) &&
               (arguments.name() == "emit" || !arguments.anyOption(options))) {
      arguments.unknown("option");
    }
  }

  void takeGroups(const std::string &text) {
    groups = {1, 1, 1};
    size_t axis = 0;
    for (llvm::StringRef count : llvm::split(text, ','))
      if (axis == 3 || count.getAsInteger(10, (*groups)[axis++]))
        throw UsageError{"--groups takes one to three numbers, not '" + text + "'"};
  }
};

/// A binary has no arguments of its own, so its bindings and its push constants stand for them.
std::vector<Argument> argumentsOfBinary(const EntryPoint &entry) {
  std::vector<Argument> arguments;
  for (const Binding &binding : entry.bindings) {
    std::string name = llvm::formatv("set {0}, binding {1}", binding.set, binding.binding);
    if (binding.count != 1 ||
        (binding.kind != "storage_buffer" && binding.kind != "uniform_buffer"))
      throw LaunchError{name + " is not one buffer, which is all that a binary can be given"};
    if (arguments.empty() || arguments.back().type != name)
      arguments.push_back(
          {.type = name, .isMemRef = true, .data = {In::Binding, binding.set, binding.binding}});
  }
  for (const PushConstant &member : entry.pushConstants) {
    Argument &argument = arguments.emplace_back();
    argument.type = llvm::formatv("{0} at push constant {1}",
                                  member.scalar.empty() ? "data" : member.scalar, member.offset);
    argument.data = {.in = In::PushConstants, .offset = member.offset, .size = member.size};
    argument.isMemRef = member.scalar == "address";
    if (llvm::StringRef(member.scalar).ltrim("biuf").getAsInteger(10, argument.scalarBits) ||
        argument.scalarBits < 8)
      continue;
    argument.scalar = member.scalar;
    if (int64_t lanes = member.size * 8 / argument.scalarBits; lanes > 1)
      argument.elementShape = {lanes};
  }
  return arguments;
}

/// One launch: the arguments on their way to the device and back.
class Launch {
public:
  Launch(const Command &command, const Compiled &module, const EntryPoint &entry)
      : command_(command),
        arguments_(entry.arguments ? *entry.arguments : argumentsOfBinary(entry)),
        dispatch_{module, entry, *command.groups} {
    dispatch_.benchmark = command.benchmark;
    dispatch_.timeout = command.timeout;
    if (auto size = entry.vulkanLimits.find("maxPushConstantsSize");
        size != entry.vulkanLimits.end())
      dispatch_.pushed.resize(size->second);
    checkCounts();
    const std::string *word = command.words.data();
    for (auto [index, argument] : llvm::enumerate(arguments_))
      try {
        if (argument.data.in != In::Workgroup)
          pass(index, *++word);
      } catch (const LaunchError &error) {
        throw LaunchError{
            llvm::formatv("argument {0} ({1}): {2}", index, argument.type, error.message)};
      }
  }

  void runOn(Device &device, const cli::Input &input) {
    std::vector<double> seconds = run(device, dispatch_);
    for (auto [index, resource] : resourceOf_)
      operands_.at(index).unpack(dispatch_.resources[resource].bytes);

    std::string shown;
    if (command_.benchmark) {
      llvm::sort(seconds);
      shown =
          llvm::formatv("{0}: {1:F3} ms, the median of {2} runs on {3}; the least is {4:F3} ms\n",
                        escapeControls(dispatch_.entry.name), seconds[seconds.size() / 2] * 1e3,
                        seconds.size(), device.properties().deviceName, seconds[0] * 1e3);
    } else if (command_.saves.empty()) {
      for (const auto &[index, operand] : operands_)
        if (mayBeWritten(arguments_[index]))
          shown +=
              llvm::formatv("argument {0}:{1}{2}\n", index,
                            operand.array().shape.size() > 1 ? '\n' : ' ', show(operand.array()));
    }
    std::vector<std::string> files;
    std::vector<cli::Output> outputs;
    files.reserve(command_.saves.size());
    for (const auto &[index, path] : command_.saves)
      outputs.push_back({path, files.emplace_back(writeNpy(operands_.at(index).array()))});
    if (!shown.empty())
      outputs.push_back({"-", shown});
    cli::writeOutputs(outputs, &input);
  }

private:
  void checkCounts() const {
    std::vector<std::string> types;
    for (const Argument &argument : arguments_)
      if (argument.data.in != In::Workgroup)
        types.push_back(argument.type);
    if (types.size() != command_.words.size() - 1)
      throw UsageError{llvm::formatv(
          "{0} takes {1} argument{2}, not {3}: ({4})", dispatch_.entry.name, types.size(),
          types.size() == 1 ? "" : "s", command_.words.size() - 1, llvm::join(types, "; "))};
    for (const auto &[index, path] : command_.saves)
      if (index >= arguments_.size() || arguments_[index].data.in == In::Workgroup)
        throw UsageError{
            llvm::formatv("there is no argument {0} to save; indices count from 0", index)};
  }

  bool mayBeWritten(const Argument &argument) const {
    const Place &data = argument.data;
    return argument.isMemRef && (data.in != In::Binding ||
                                 llvm::any_of(dispatch_.entry.bindings, [&](const Binding &bound) {
                                   return bound.set == data.set && bound.binding == data.binding &&
                                          bound.access != "read";
                                 }));
  }

  /// A push constant that the kernel does not use may lie past the end of the block.
  void put(const Place &place, std::string bytes) {
    bytes.resize(place.size);
    if (place.in == In::PushConstants && place.offset + place.size <= dispatch_.pushed.size())
      dispatch_.pushed.replace(place.offset, place.size, bytes);
    if (place.in != In::Binding)
      return;
    if (!uniforms_) {
      uniforms_ = dispatch_.resources.size();
      dispatch_.resources.push_back({{place}, {}});
    }
    std::string &block = dispatch_.resources[*uniforms_].bytes;
    block.resize(std::max<size_t>(block.size(), place.offset + place.size));
    block.replace(place.offset, place.size, bytes);
  }

  void putNumber(const Place &place, int64_t number) {
    if (place.size == 4 && !llvm::isInt<32>(number))
      throw LaunchError{"it is too large for an index of 32 bits"};
    put(place, {reinterpret_cast<const char *>(&number), sizeof number});
  }

  /// The earlier argument that a word such as `@0` names.
  std::optional<size_t> sharedWith(const Argument &argument, llvm::StringRef word) const {
    size_t other = 0;
    if (!word.consume_front("@") || word.getAsInteger(10, other))
      return std::nullopt;
    if (!resourceOf_.contains(other) || !argument.isMemRef || !arguments_[other].isMemRef ||
        !argument.imageAxes.empty() || !arguments_[other].imageAxes.empty())
      throw LaunchError{"only a buffer can share memory, and only with an earlier buffer"};
    return other;
  }

  void pass(size_t index, const std::string &word) {
    const Argument &argument = arguments_[index];
    std::optional<size_t> other = sharedWith(argument, word);
    const std::string &given = wordOf_[index] = other ? wordOf_[*other] : word;
    const Operand &operand = operands_.try_emplace(index, argument, given).first->second;
    if (argument.data.size != 0 && !argument.isMemRef) {
      if (size_t size = operand.array().data.size();
          argument.scalar.empty() && size != argument.data.size)
        throw LaunchError{
            llvm::formatv("it has {0} bytes, and the array {1}", argument.data.size, size)};
      return put(argument.data, operand.pack());
    }
    resourceOf_[index] = other ? resourceOf_[*other] : dispatch_.resources.size();
    if (!other)
      dispatch_.resources.push_back({{}, operand.pack()});
    Resource &resource = dispatch_.resources[resourceOf_[index]];
    if (other && operand.pack().size() != resource.bytes.size())
      throw LaunchError{"its layout has another size than that of the memory that it shares"};
    resource.places.push_back(argument.data);
    for (uint32_t axis : argument.imageAxes)
      resource.extent.push_back(static_cast<uint32_t>(operand.sizes()[axis]));
    putNumber(argument.offset, operand.offset());
    for (auto [place, size] : llvm::zip(argument.sizes, operand.sizes()))
      putNumber(place, size);
    for (auto [place, stride] : llvm::zip(argument.strides, operand.strides()))
      putNumber(place, stride);
  }

  const Command &command_;
  const std::vector<Argument> arguments_;
  Dispatch dispatch_;
  /// By the argument's index.
  std::map<size_t, Operand> operands_;
  std::map<size_t, size_t> resourceOf_;
  std::map<size_t, std::string> wordOf_;
  /// The resource that stands in for push constants under WebGPU.
  std::optional<size_t> uniforms_;
};

std::pair<const Compiled *, const EntryPoint *> findEntry(const Result &result,
                                                          llvm::StringRef asked) {
  asked.consume_front("@");
  std::vector<std::pair<const Compiled *, const EntryPoint *>> found;
  std::vector<std::string> names;
  int best = 1;
  for (const CompiledModule &module : result.modules)
    for (const EntryPoint &entry : module.reflection.entryPoints) {
      if (entry.executionModel == "Kernel")
        throw LaunchError{"this is compiled for OpenCL; give a Vulkan target with --target-env"};
      if (entry.executionModel != "GLCompute")
        continue;
      std::string full = module.name + "::" + entry.name;
      names.push_back(result.modules.size() > 1 ? full : entry.name);
      // Outlining gives many kernels one name, and the first of their modules that name too.
      int rank =
          asked.empty() || asked == full ? 3 : (asked == module.name) * 2 + (asked == entry.name);
      if (rank > best)
        found.clear();
      if (rank >= best) {
        found.emplace_back(&module, &entry);
        best = rank;
      }
    }
  if (names.empty())
    throw LaunchError{"the input has no kernel"};
  if (found.size() != 1)
    throw UsageError{
        (found.empty() ? "there is no kernel '" + asked.str() + "'" : "there are several kernels") +
        "; give --entry one of " + llvm::join(names, ", ")};
  return found[0];
}

/// What outlasts a launch.
class Session {
public:
  int launch(Command command) {
    if (command.words.empty())
      throw UsageError{"no input file"};
    if (!command.groups)
      throw UsageError{"--groups=X,Y,Z must say how many workgroups to launch"};
    try {
      Device &device = devices_.try_emplace(command.device, command.device).first->second;
      cli::Input input(command.words[0]);
      command.options.reflect = command.options.eachModule = true;
      command.options.defaultTarget = device.target();
      Result result = compiler_.compile(input.padded(), command.options);
      if (result.status == Status::BadOptions)
        throw UsageError{result.diagnostics.back().message};
      for (const Diagnostic &diagnostic : result.diagnostics)
        cli::show(diagnostic, input.name());
      if (!result)
        return cli::kBadInput;
      auto [module, entry] = findEntry(result, command.entry);
      Launch(command, *module, *entry).runOn(device, input);
      return cli::kSuccess;
    } catch (const LaunchError &error) {
      throw cli::FileError{error.message};
    } catch (const Hang &) {
      cli::show({Severity::Error, "the kernel did not end within its timeout"}, "spirule-run");
      std::_Exit(cli::kBadInput);
    }
  }

private:
  Compiler compiler_;
  std::map<std::string, Device> devices_;
};

/// Gives what to print in place of a launch, if anything.
std::string parse(cli::Arguments &arguments, Command &command) {
  arguments.collectWords(command.words, isLiteral);
  while (arguments.next()) {
    if (arguments.is("help") || arguments.is("h"))
      return std::string(kHelp);
    if (arguments.is("version"))
      return std::string("spirule-run ") + version() + "\n";
    command.take(arguments);
  }
  return {};
}

int runMain(cli::Arguments &arguments) {
  Command common;
  if (std::string text = parse(arguments, common); !text.empty())
    return cli::answer(text);
  Session session;
  if (!common.batch)
    return session.launch(common);
  int worst = cli::kSuccess;
  for (std::string line; std::getline(std::cin, line);) {
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char *> words{"spirule-run"};
    llvm::cl::TokenizeGNUCommandLine(line, saver, words);
    if (words.size() == 1)
      continue;
    int code = cli::reportingErrors("spirule-run", [&] {
      cli::Arguments more(static_cast<int>(words.size()), const_cast<char **>(words.data()));
      Command command = common;
      std::string text = parse(more, command);
      return text.empty() ? session.launch(command) : cli::answer(text);
    });
    cli::answer(code == cli::kSuccess ? "ok\n" : "failed\n");
    worst = std::max(worst, code);
  }
  return worst;
}

} // namespace
} // namespace spirule::launch

int main(int count, char **words) {
  // Destructors would race with the driver's threads.
  std::_Exit(spirule::cli::runProgram("spirule-run", count, words, spirule::launch::runMain));
}
