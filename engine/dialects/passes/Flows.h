// How structured control flow hands values on unchanged.
#pragma once

#include "generated/ops/Affine.h"
#include "generated/ops/MemRef.h"
#include "generated/ops/SCF.h"

namespace spirule {

/// Whether an op runs each of its regions at most once.
inline bool runsOnce(OpKind kind) {
  return kind == op::scf_if || kind == op::scf_index_switch || kind == op::affine_if ||
         kind == op::scf_execute_region || kind == op::memref_alloca_scope;
}

/// A value that becomes a region's parameter or an op's result.
struct Flow {
  Value from, to;
  /// Whether it goes on to a loop's next round.
  bool goesRound = false;
};

/// Calls `visit(flow)` for each flow through an op with regions, and `decides(value)` for each
/// value that says which of them run, and how often. Of an op that it does not know, every operand
/// decides, and whatever is yielded may be any result.
template <class Visit, class Decides>
void forEachFlow(const Body &body, Op op, Visit &&visit, Decides &&decides) {
  OpKind kind = body.kind(op);
  Span<Value> operands = body.operands(op);
  uint32_t results = body.resultCount(op);
  auto parameters = [&](size_t region) {
    return body.arguments(body.entry(body.regions(op)[region]));
  };
  auto yielded = [&](Region region) {
    Op last = body.entry(region) ? body.lastOp(body.entry(region)) : Op{};
    return last ? body.operands(last) : Span<Value>();
  };
  auto into = [&](Span<Value> from, Span<Value> to, bool goesRound) {
    for (size_t i = 0; i < from.size() && i < to.size(); ++i)
      visit(Flow{from[i], to[i], goesRound});
  };
  auto intoResults = [&](Span<Value> from) {
    for (uint32_t i = 0; i < from.size() && i < results; ++i)
      visit(Flow{from[i], body.result(op, i)});
  };

  if (kind == op::scf_while) {
    Span<Value> tested = yielded(body.regions(op)[0]);
    into(operands, parameters(0), false);
    for (Value condition : tested.take(tested.empty() ? 0 : 1)) {
      decides(condition);
      into(tested.drop(1), parameters(1), false);
      intoResults(tested.drop(1));
    }
    into(yielded(body.regions(op)[1]), parameters(0), true);
    return;
  }
  bool counts = kind == op::scf_for || kind == op::affine_for;
  size_t deciding = operands.size() - (counts ? results : 0);
  for (Value operand : operands.take(deciding))
    decides(operand);
  if (counts) {
    Span<Value> carried = parameters(0).drop(1);
    into(operands.drop(deciding), carried, false);
    into(yielded(body.regions(op)[0]), carried, true);
    intoResults(carried);
    return;
  }
  for (Region region : body.regions(op)) {
    if (runsOnce(kind)) {
      intoResults(yielded(region));
      continue;
    }
    for (Value from : yielded(region))
      for (uint32_t i = 0; i < results; ++i)
        visit(Flow{from, body.result(op, i), true});
  }
}

} // namespace spirule
