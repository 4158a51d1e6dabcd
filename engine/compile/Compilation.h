// One run of `spirule`'s pipeline, and the memory that outlasts it.
#pragma once

#include "compile/Stopwatch.h"
#include "spirule/rewrite/Phase.h"
#include "spirule/spirule.h"
#include "spirv/binary/Writer.h"
#include "spirv/requirements/Requirements.h"
#include "spirv/requirements/Target.h"
#include "text/Text.h"

namespace spirule {

inline constexpr binary::WriteOptions kFinalBinary{.compact = true, .fixInterfaces = true};

/// What one thread needs to take a function from text to words.
struct Worker {
  Worker(const RuleSet &rules, Terms &terms)
      : rewriter(rules, terms), reader(rewriter), collector(rewriter),
        encoder(rules, terms, kFinalBinary) {}

  Rewriter rewriter;
  text::Reader reader;
  spirv::Collector collector;
  binary::FunctionEncoder encoder;
  Body body;
};

struct Workspace {
  Workspace(const RuleSet &rules, Terms &terms) : rules(rules), terms(terms) {
    workers.push_back(std::make_unique<Worker>(rules, terms));
  }

  const RuleSet &rules;
  Terms &terms;
  /// The first is the calling thread's. The others may be null.
  std::vector<std::unique_ptr<Worker>> workers;
  /// By thread, where each takes whole modules. They may be null.
  std::vector<std::unique_ptr<Workspace>> others;
};

/// A module that could be compiled.
struct Candidate {
  Op op;
  OpKind kind;
  std::string_view name;
  /// The file's, inside this module.
  Attribute target;
};

/// Each step gives false after adding an error to `reports`.
struct Compilation {
  Compilation(Workspace &workspace, const Options &options, const RuleControl &control,
              Result &result, Reports &reports);

  Workspace &workspace;
  const Options &options;
  const RuleControl &control;
  Result &result;
  Reports &reports;
  Rewriter &rewriter;
  Module module;
  spirv::TargetRequest request;
  /// Where functions without a body are read from.
  const text::Source *source = nullptr;
  /// The same text, if it is a mapped file that no other compilation is reading.
  std::string_view mappedText;
  /// False if the text nowhere says `!spirv`.
  bool mayHaveSpirvTypes = false;
  Attribute target;
  /// Whether the input is a binary that this compile made, in which constants are already fixed.
  bool isDerived = false;
  /// Of such a one: whether its result needs the validator, and any binary of the user's before it.
  bool mustValidate = false;
  Span<uint32_t> original;
  /// With Options::reflect: what the kernels' sources tell.
  std::vector<EntryPoint> kernels;
  bool ranOwnPhases = false;
  /// Whether a spirv.module in text is to be optimised, which is done to its binary.
  bool optimisesWords = false;

  bool compileText(text::Source &text);
  bool compileBinary(std::string_view bytes);
  /// `module` is filled and verified, but for the functions that wait in `source`.
  bool compileModule();
  /// Leaves that one as the only outermost op, sets the target, and compiles it.
  bool compileChosen(const Candidate &chosen);

  bool fail(Location location, std::string message, std::vector<std::string> notes = {});
  /// Adds the time since the last call to one stage.
  void charge(double Timing::*stage) { result.timing.*stage += watch.lap(); }
  /// Divides that time as threads that ran side by side divided their own.
  void chargeAsWorked(Span<Timing> timings);
  Stopwatch watch;
  /// The one module that is left in `compileChosen`.
  Op holder() const { return module.top.lastOp(module.top.top()); }
};

/// The modules that the options ask for. None after an error.
std::vector<Candidate> chooseModules(Compilation &compilation);
/// Fills Result::modules.
bool compileEach(Compilation &whole, Span<Candidate> modules);

/// Gives each function of the module its body.
bool readBodies(Compilation &compilation);
/// Gives a message if the rule set lacks one of these phases.
std::optional<std::string> checkPhases(const RuleSet &rules, Span<std::string> names);
/// Runs Options::phases. With `verify`, the input met the constraints of its ops, and must still.
bool runOwnPhases(Compilation &compilation, bool verify);

/// Adds the remedy to the error that stopped a module.
void advise(Compilation &compilation, const Candidate &chosen);
/// Adds to each error and warning where `loc(...)` says that its op came from.
void noteOrigins(Compilation &compilation);

/// About how long a function's text is.
size_t bytesOf(const Unit &unit);
/// How many threads pay for functions of so many bytes.
unsigned threadsFor(const Options &options, size_t bytes);

/// What became of the functions of a module that is not SPIR-V yet.
struct LoweredFunctions {
  /// Has the encoded functions. Empty if bodies are kept.
  std::optional<binary::ModuleWriter> writer;
  spirv::Requirements requirements;
  /// Whether the input had spirv ops or types of its own, which only the validator checks in full.
  bool hadSpirv = false;
};

/// Runs the phase `Compile`. Each function is either left in its unit, or encoded and forgotten.
bool lowerFunctions(Compilation &compilation, bool keepBodies, LoweredFunctions &lowered);

} // namespace spirule
