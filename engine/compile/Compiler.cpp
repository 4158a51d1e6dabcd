// The public face of the pipeline: options are checked, and reports become diagnostics.
#include "compile/Compilation.h"
#include "compile/Diagnostics.h"
#include "compile/RuleSelection.h"
#include "spirule/ir/Builder.h"
#include "spirv/binary/Reader.h"
#include "spirv/grammar/Grammar.h"
#include "support/Threads.h"
#include "text/Wide.h"

#include <algorithm>

namespace spirule {
namespace {

static_assert(PaddedInput::kPadding >= text::kPadding);

/// Terms are never freed one by one, so a compiler that lives long starts afresh now and then.
constexpr size_t kMaxBytesSeen = size_t{64} << 20;
constexpr uint32_t kMaxTerms = 1U << 18;

/// Whether an input is too small to nest deeply, so that an ordinary stack will do. Rules and
/// affine expressions recurse without any bracket, so a small one never does.
bool isShallow(std::string_view input) {
  constexpr size_t kMaxBytes = size_t{32} << 10, kMaxBraces = 64, kMaxBrackets = 256;
  if (input.size() > kMaxBytes || binary::isBinary(input))
    return input.size() <= kMaxBytes / 8;
  // The last few characters make no difference.
  size_t braces = 0, brackets = 0;
  for (; input.size() >= 16; input.remove_prefix(16)) {
    for (unsigned set = text::wide::matches<'{'>(input.data()); set != 0; set &= set - 1)
      ++braces;
    for (unsigned set = text::wide::matches<'<', '[', '(', '^'>(input.data()); set != 0;
         set &= set - 1)
      ++brackets;
  }
  return braces <= kMaxBraces && brackets <= kMaxBrackets;
}

/// A capability may be newer than the grammar, so one that it lacks is no error.
void warnOfUnknownCapabilities(const Options &options, Reports &reports) {
  for (const std::string &name : options.capabilities) {
    if (grammar::findEnumerant(grammar::Kind::Capability, name))
      continue;
    std::vector<std::string_view> known;
    for (const grammar::Entry &entry : grammar::enumerants(grammar::Kind::Capability))
      known.push_back(entry.name());
    reports.push_back({Severity::Warning, kNoLocation,
                       "the capability '" + name + "' is unknown" + suggestion(name, known)});
  }
}

/// One kind of input.
struct Input {
  size_t bytes;
  std::function<bool(Compilation &)> compile;
  std::function<uint32_t(Location)> lineOf;
  std::function<Diagnostic(Report)> locate;
};

} // namespace

struct Compiler::State {
  explicit State(const RuleSet &rules) : terms(rules), workspace(rules, terms) {}

  Terms terms;
  Workspace workspace;
  size_t bytesSeen = 0;

  static Result run(Compiler &compiler, const Input &input, const Options &options, bool shallow);
  static Result run(Compiler &compiler, PaddedInput input, bool padded, const Options &options);
};

Result Compiler::State::run(Compiler &compiler, const Input &input, const Options &options,
                            bool shallow) {
  Stopwatch watch;
  Result result;
  RuleControl control;
  std::string fault =
      selectRules(*compiler.rules_, options.onlyRules, options.disabledRules, control)
          .value_or(
              spirv::checkRequest({options.targetEnv, options.capabilities, options.extensions}));
  fault = checkPhases(*compiler.rules_, options.phases).value_or(fault);
  if (options.indexBits != 0 && options.indexBits != 32 && options.indexBits != 64)
    fault = "an index has 32 or 64 bits";
  if (!fault.empty()) {
    result.status = Status::BadOptions;
    result.diagnostics.push_back({Severity::Error, fault});
    return result;
  }
  control.fired = options.firedRules;
  if (options.explain)
    control.explain = [&](Location location) {
      return options.explainLine == 0 || input.lineOf(location) == options.explainLine;
    };

  // Whatever fails may leave a workspace in the middle of its work, so only a success returns it.
  std::unique_ptr<State> state = std::move(compiler.state_);
  Reports reports;
  warnOfUnknownCapabilities(options, reports);
  bool done = false;
  auto work = [&] {
    if (!state || state->bytesSeen > kMaxBytesSeen || state->terms.size() > kMaxTerms)
      state = std::make_unique<State>(*compiler.rules_);
    state->bytesSeen += input.bytes;
    Compilation compilation(state->workspace, options, control, result, reports);
    compilation.watch = watch;
    done = input.compile(compilation);
  };
  withinLimits(reports, [&] {
    shallow ? work() : runOnLargeStack(work);
    return true;
  });
  if (done) {
    compiler.state_ = std::move(state);
    // A binary is one module, which has no name.
    if (options.eachModule && result.modules.empty())
      result.modules.push_back({std::exchange<Compiled>(result, {}), ""});
  } else {
    result = {};
    result.status = Status::BadInput;
  }
  for (Report &report : reports)
    result.diagnostics.push_back(input.locate(std::move(report)));
  return result;
}

Result Compiler::State::run(Compiler &compiler, PaddedInput input, bool padded,
                            const Options &options) {
  std::string_view bytes = input.bytes;
  if (binary::isBinary(bytes))
    return run(compiler,
               {bytes.size(), [&](Compilation &run) { return run.compileBinary(bytes); },
                [](Location word) { return word; },
                [&](Report report) { return locate(std::move(report), bytes); }},
               options, isShallow(bytes) && onOrdinaryStack());
  text::Source source =
      padded ? text::Source("", text::Source::Padded{bytes}) : text::Source("", std::string(bytes));
  auto compile = [&](Compilation &run) {
    run.mappedText = input.isMappedFile ? bytes : std::string_view();
    return run.compileText(source);
  };
  return run(compiler,
             {bytes.size(), compile,
              [&](Location location) { return source.locate(location).line; },
              [&](Report report) { return locate(std::move(report), source); }},
             options, isShallow(bytes) && onOrdinaryStack());
}

Compiler::Compiler(const RuleSet &rules) : rules_(&rules) {}
Compiler::Compiler(Compiler &&) noexcept = default;
Compiler &Compiler::operator=(Compiler &&) noexcept = default;
Compiler::~Compiler() = default;

Result Compiler::compile(std::string_view input, const Options &options) {
  return State::run(*this, PaddedInput{input}, false, options);
}

Result Compiler::compile(PaddedInput input, const Options &options) {
  return State::run(*this, input, true, options);
}

Result Compiler::compile(Span<uint32_t> words, const Options &options) {
  std::string_view bytes(reinterpret_cast<const char *>(words.data()),
                         words.size() * sizeof(uint32_t));
  return compile(bytes, options);
}

Result Compiler::compile(const std::function<void(Builder &)> &build, const Options &options) {
  auto compileBuilt = [&](Compilation &run) {
    try {
      Builder builder(run.rewriter, run.module);
      build(builder);
      builder.finish();
    } catch (Report &misuse) {
      run.reports.push_back(std::move(misuse));
      return false;
    }
    return text::verify(run.rewriter, run.module, run.reports) && run.compileModule();
  };
  auto locateBuilt = [](Report report) {
    uint32_t line = report.location == kNoLocation ? 0 : report.location;
    return Diagnostic{report.severity, std::move(report.message), std::move(report.notes), line,
                      line == 0 ? 0U : 1U};
  };
  // The caller's code runs on the caller's thread, whose stack has to suit what it builds.
  constexpr size_t kGuessedBytes = size_t{16} << 10;
  return State::run(*this,
                    {kGuessedBytes, compileBuilt, [](Location line) { return line; }, locateBuilt},
                    options, true);
}

const char *version() { return SPIRULE_VERSION; }

} // namespace spirule
