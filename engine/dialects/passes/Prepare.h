// What `spirule` does to a function between parsing and lowering it, and which functions it lowers.
#pragma once

#include "spirule/rewrite/Phase.h"

namespace spirule {

/// Parses a function into `body`, which is clear. False after an error.
using UnitReader = std::function<bool(Op standIn, Body &body, Reports &reports)>;

/// The functions of one module. Compile `roots()`, then `rest()`, and drop all others.
class Preparer {
public:
  /// `functions` are the module's, in source order. They must outlive this.
  /// `isDeviceModule` tells a `gpu.module` from a plain module of functions.
  Preparer(Rewriter &rewriter, const Module &module, Span<PendingUnit> functions,
           bool isDeviceModule);
  Preparer(const Preparer &) = delete;
  Preparer &operator=(const Preparer &) = delete;
  ~Preparer();

  /// Entry points and exported functions, as ascending indices of `functions`.
  const std::vector<uint32_t> &roots() const;

  /// Once every root is prepared: the other functions that the output needs, in the same form.
  std::vector<uint32_t> rest();

  /// Makes a parsed function ready for the `Compile` phase: turns branches into structured control
  /// flow, inlines the calls that SPIR-V cannot make, and numbers choices between buffers. A
  /// function with none of these costs one scan of its nodes. Threads may call this side by side,
  /// each with its own `rewriter` and `read`, which is used for callees. False after an error, such
  /// as recursion.
  bool prepare(Rewriter &rewriter, uint32_t function, Body &body, const UnitReader &read,
               Reports &reports);

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace spirule
