// The compiler as a library. It has no global state, and never prints or exits.
#pragma once

#include "spirule/Reflection.h"
#include "spirule/ir/Module.h"

#include <array>
#include <functional>
#include <map>

namespace spirule {

class Builder;

enum class Emit : uint8_t {
  Spirv, ///< A binary.
  Mlir,  ///< The spirv dialect, as text.
  Llvm   ///< The llvm dialect, as text.
};

/// How a Vulkan kernel takes its arguments that are numbers.
enum class Scalars : uint8_t { Buffers, PushConstants };

/// Each of these is an option of the `spirule` program too; docs/command-line.md describes them.
struct Options {
  Emit emit = Emit::Spirv;
  std::string targetEnv = {};
  std::vector<std::string> capabilities = {}, extensions = {};
  std::string module = {};
  /// Compiles every module, into Result::modules, as --output-dir does.
  bool eachModule = false;
  bool unifyAliased = false;
  /// Unset, source dialects are optimised, and a binary or a spirv.module is not.
  std::optional<bool> optimise = {};
  bool fastMath = false;
  /// The values at which to fix specialisation constants, by id: "4", "0.5" or "true".
  std::map<uint32_t, std::string> specConstants = {};
  /// New names of entry points, by their old ones.
  std::map<std::string, std::string> entryNames = {};
  bool debugInfo = false;
  bool validate = false;
  bool reflect = false;
  /// 0 is one for each core. A small input starts none.
  unsigned threads = 0;

  bool explain = false;
  /// If not 0, only ops on this line are explained.
  uint32_t explainLine = 0;
  std::vector<std::string> onlyRules = {}, disabledRules = {};
  /// If set, one byte for each of RuleSet::rules, which becomes 1 when the rule fires.
  uint8_t *firedRules = nullptr;

  bool assumeNoAlias = false;
  Scalars scalars = Scalars::Buffers;
  /// For kernels that state none.
  std::optional<std::array<uint32_t, 3>> workgroupSize = {};
  /// 32 or 64. 0 leaves it to the target.
  unsigned indexBits = 0;
  /// Phases to run on the input first, each by the name of its record or by its flag.
  std::vector<std::string> phases = {};
  /// A `#spirv.target_env<...>` for a module that neither `targetEnv` nor its file gives a target.
  std::string defaultTarget = {};

  /// Sets an option by its name and value on the command line, in place of any earlier value. An
  /// empty value turns a switch on, and gives any other option its default. Gives a message, and
  /// changes nothing, if either is wrong.
  std::optional<std::string> set(std::string_view name, std::string_view value);
};

struct Diagnostic {
  Severity severity = Severity::Error;
  std::string message = {};
  std::vector<std::string> notes = {};
  /// From 1, the column in bytes. 0 if the diagnostic has no place in a text.
  uint32_t line = 0, column = 0;
  /// In a binary: the word offset.
  Location offset = kNoLocation;
  /// In a binary: the opcode there, such as "OpLoad".
  std::string instruction = {};
  /// The text around the place, and where in it the place is.
  std::string excerpt = {};
  uint32_t excerptOffset = 0;

  /// As the programs show it, with control characters escaped. Ends in a newline.
  std::string format(std::string_view fileName, bool colour = false) const;
};

/// Wall time in seconds. Where threads interleave the stages, it is divided as their work is.
struct Timing {
  double parse = 0, rewrite = 0, emit = 0;
};

enum class Status : uint8_t { Success, BadInput, BadOptions };

/// What a module became.
struct Compiled {
  /// With Emit::Spirv.
  std::vector<uint32_t> words;
  /// With the others.
  std::string text;
  /// With Options::reflect.
  Reflection reflection;

  /// The words or the text, as a file would hold them.
  std::string_view bytes() const {
    if (words.empty())
      return text;
    return {reinterpret_cast<const char *>(words.data()), words.size() * sizeof(uint32_t)};
  }
};

struct CompiledModule : Compiled {
  /// Empty if it has none.
  std::string name;
};

/// One JSON object that holds the reflection of each module under its name.
std::string reflectionJson(Span<CompiledModule> modules);

struct Result : Compiled {
  Status status = Status::Success;
  std::vector<Diagnostic> diagnostics;
  Timing timing;
  /// With Options::eachModule, in place of `words`, `text` and `reflection`. In source order.
  std::vector<CompiledModule> modules;

  explicit operator bool() const { return status == Status::Success; }
};

/// Input that kPadding zero bytes follow, which saves the compiler a copy.
struct PaddedInput {
  static constexpr size_t kPadding = 64;
  std::string_view bytes;
  /// The bytes are a file that is mapped read-only, so pages that have been read may be given back.
  bool isMappedFile = false;
};

/// Keeps its memory from one call to the next. Give each thread its own.
class Compiler {
public:
  explicit Compiler(const RuleSet &rules = builtInRules());
  Compiler(Compiler &&) noexcept;
  Compiler &operator=(Compiler &&) noexcept;
  ~Compiler();

  /// `input` is MLIR text or the bytes of a SPIR-V binary.
  Result compile(std::string_view input, const Options &options = {});
  Result compile(Span<uint32_t> words, const Options &options = {});
  Result compile(PaddedInput input, const Options &options = {});
  /// Compiles the IR that `build` puts in an empty module. See spirule/ir/Builder.h.
  Result compile(const std::function<void(Builder &)> &build, const Options &options = {});

private:
  struct State;
  const RuleSet *rules_;
  std::unique_ptr<State> state_;
};

/// As in "0.1.0".
const char *version();

} // namespace spirule
