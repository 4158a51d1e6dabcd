// Running a phase over a module or over one of its functions.
#pragma once

#include "spirule/ir/Module.h"
#include "spirule/rewrite/Rewriter.h"

#include <functional>

namespace spirule {

struct SymbolTable;

/// What a function sees of the modules around it.
struct Context {
  Attribute target;
  std::shared_ptr<const SymbolTable> symbols;
};

/// What the user asks of the rules themselves. It must outlive the phases that use it.
struct RuleControl {
  /// One byte for each rule, or empty.
  std::vector<uint8_t> disabled;
  /// If set, each input op at a location that it accepts gets a remark on its rules.
  std::function<bool(Location)> explain;
  /// If set, one byte for each rule, set to 1 when the rule fires. Threads may share it.
  uint8_t *fired = nullptr;
};

struct PhaseSettings {
  Term options;
  /// The target outside every module.
  Attribute target;
  const void *analysis = nullptr;
  const RuleControl *control = nullptr;
  /// If there are any, only these ops of `Module::top` and what they hold are rewritten. They are
  /// in the order of their ids, and none holds another.
  Span<Op> roots;
  bool isRoot(Op op) const;

  /// For one sweep: it is an error to build more ops than this in one function.
  uint32_t maxOps = UINT32_MAX;

  /// For a phase that simplifies: where to stop short of the fixed point, in each function.
  uint16_t maxSweeps = UINT16_MAX;
  uint64_t maxRewrites = UINT64_MAX;
  /// If set, it becomes true when one of those two is reached.
  bool *unfinished = nullptr;
  bool simplifiesBlocks = true;
};

/// A function that a phase met in a module, and has yet to rewrite.
struct PendingUnit {
  Op standIn;
  Context context;
};

/// Rewrites `module.top`, and lists the functions in it in source order. False after an error.
bool rewriteTop(Rewriter &rewriter, Module &module, const PhaseInfo &phase,
                const PhaseSettings &settings, std::vector<PendingUnit> &pending, Reports &reports);

/// Rewrites one function. Ops that its rules `Declare` stand before it in the top block. Threads
/// may do this side by side, each with its own rewriter.
bool rewriteUnit(Rewriter &rewriter, Body &body, const PhaseInfo &phase,
                 const PhaseSettings &settings, const Context &context, Reports &reports);

/// Moves every op but the function from the units' top blocks to the module, drops repeated
/// declarations, and brings the stand-ins up to date.
void linkUnits(Module &module);

/// All three steps above, on up to `threads` threads, or with 0 on one for each core. Every unit
/// must have its body.
bool runPhase(Rewriter &rewriter, Module &module, const PhaseInfo &phase,
              const PhaseSettings &settings, Reports &reports, unsigned threads = 1);

/// Runs `query` with tracing on, and gives the causes that its rules and primitives reported.
std::vector<std::string> causesOf(Rewriter &rewriter, const std::function<void()> &query);

} // namespace spirule
