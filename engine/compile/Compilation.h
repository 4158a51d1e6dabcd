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
  explicit Workspace(const RuleSet &rules) : rules(rules), terms(rules) {
    workers.push_back(std::make_unique<Worker>(rules, terms));
  }

  const RuleSet &rules;
  Terms terms;
  /// The first is the calling thread's. The others may be null.
  std::vector<std::unique_ptr<Worker>> workers;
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
  Attribute target;

  bool compileText(text::Source &text);
  bool compileBinary(std::string_view bytes);
  /// `module` is filled and verified, but for the functions that wait in `source`.
  bool compileModule();

  bool fail(Location location, std::string message, std::vector<std::string> notes = {});
  /// Adds the time since the last call to one stage.
  void charge(double Timing::*stage) { result.timing.*stage += watch.lap(); }
  Stopwatch watch;
  /// The one module that is left after `chooseModule`.
  Op holder() const { return module.top.lastOp(module.top.top()); }
};

/// Leaves the module to compile as the only outermost op, and sets the target.
bool chooseModule(Compilation &compilation);

/// What became of the functions of a module that is not SPIR-V yet.
struct LoweredFunctions {
  /// By unit. Empty if bodies are kept.
  std::vector<binary::Fragment> storage;
  std::vector<const binary::Fragment *> fragments;
  spirv::Requirements requirements;
  /// Whether the input had spirv ops or types of its own, which only the validator checks in full.
  bool hadSpirv = false;
};

/// Runs the phase `Compile`. Each function is either left in its unit, or encoded and forgotten.
bool lowerFunctions(Compilation &compilation, bool keepBodies, LoweredFunctions &lowered);

} // namespace spirule
