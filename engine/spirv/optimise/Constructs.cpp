// A construct can go if control passes straight through it: a break from an inner one needs it.
#include "spirv/optimise/Passes.h"

#include <algorithm>

namespace spirule::optimise {

bool dropConstructs(FlatFunction &function, Graph &graph) {
  Body &body = function.body;
  bool changed = false;
  auto makeBranch = [&](Op terminator, Edge edge) {
    body.setOperands(terminator, {}, {edge});
    body[terminator].kind = op::spirv_Branch;
    body[terminator].attrs = {};
  };
  // Inner constructs come later, and so go first.
  for (uint32_t header = graph.size(); function.environment.structured && header-- != 0;) {
    Vertex &vertex = graph[header];
    if (!vertex.merge || (!vertex.isLoop && body.edges(vertex.terminator).size() != 1))
      continue;

    // As in `do { ... } while (false)`.
    Op latch;
    Edge leaving;
    bool repeats = false;
    for (const Jump &jump : graph.jumpsTo(header)) {
      if (jump.from < header || !graph[jump.from].reached)
        continue;
      latch = graph[jump.from].terminator;
      std::optional<Int> condition = body.kind(latch) == op::spirv_BranchConditional
                                         ? function.numberOf(body.operand(latch, 0))
                                         : std::nullopt;
      leaving = condition ? body.edges(latch)[*condition != 0 ? 0 : 1] : jump.edge;
      repeats |= graph.target(leaving) == header;
    }

    auto isStraight = [&](const Jump &jump) {
      const Vertex &from = graph[jump.from];
      if (!from.reached || jump.from < header)
        return true;
      uint32_t outer = from.construct;
      while (jump.from != header && outer != kNone && outer != header && !graph[outer].merge)
        outer = graph[outer].construct;
      return (jump.from == header || (outer == header && !from.merge)) &&
             (from.terminator == latch || body.edges(from.terminator).size() == 1);
    };
    auto areStraight = [&](uint32_t exit) {
      // A merge block may be the header of the next loop.
      return std::ranges::all_of(graph.jumpsTo(exit), [&](const Jump &jump) {
        return (jump.from >= exit && exit != header) || isStraight(jump);
      });
    };
    if ((vertex.isLoop && (repeats || !areStraight(graph.continueTarget(header)))) ||
        !areStraight(graph.mergeBlock(header)))
      continue;
    if (vertex.isLoop && latch)
      makeBranch(latch, leaving);
    if (body.edges(vertex.terminator).size() == 1)
      makeBranch(vertex.terminator, body.edges(vertex.terminator)[0]);
    body.removeAfter(vertex.end);
    vertex.merge = {};
    changed = true;
  }
  function.commit(true);
  return changed;
}

} // namespace spirule::optimise
