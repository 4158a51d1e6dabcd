// Where each block of a reducible graph goes in a tree of structured control flow.
//
// No block is copied. Each stands once, at the end of the innermost scope that holds every jump to
// it, so invocations that reach it on different paths have come together again, as a barrier needs.
// A jump only records where it is going; control then falls out of scopes until it gets there, and
// a block that other jumps pass on their way is guarded by a test.
#pragma once

#include "dialects/passes/FlowGraph.h"

namespace spirule {

struct Nesting {
  struct Step {
    enum Kind : uint8_t {
      Code,  ///< The vertex's ops. If it has several jumps, each gets a scope.
      Guard, ///< Runs `inner` if control is going to the vertex.
      Loop   ///< Runs `inner`, and again while control is going to the vertex.
    } kind;
    uint32_t vertex;
    uint32_t inner;
    /// Whether the forward jumps to the vertex end here.
    bool receives;
  };

  /// What becomes a region.
  struct Scope {
    uint32_t parent, depth;
    uint32_t loopBody; ///< The innermost scope that is a loop's body, or the root.
    llvm::SmallVector<Step, 1> steps = {};
    /// Where the jumps that leave it go: one of their targets, and whether there are others.
    uint32_t exit = kNoIndex;
    bool manyExits = false;
    /// While placing: the jumps in it that would pass a step added to its end.
    uint32_t passing = 0;
  };

  struct Route {
    uint32_t scope = 0;    ///< Where the jump is taken.
    uint32_t endDepth = 0; ///< The depth of the scope that needs what it passes.
  };

  static constexpr uint32_t kRoot = 0;
  /// Loops that nest deeper than this allows are refused; all else is flattened to fit.
  static constexpr uint32_t kMaxDepth = 400;

  explicit Nesting(const FlowGraph &graph);

  uint32_t commonScope(uint32_t a, uint32_t b) const;

  std::vector<Scope> scopes;
  std::vector<Route> routes;         ///< By jump.
  std::vector<uint32_t> scopeOfCode; ///< By vertex.
  /// The header of a loop that is nested too deeply, if there is one. The rest is then unfinished.
  uint32_t tooDeep = kNoIndex;

private:
  uint32_t addScope(uint32_t parent, bool isLoopBody = false);
  void endJumps(Span<uint32_t> jumps, uint32_t scope);
  void place(uint32_t vertex, uint32_t loopBody);
  void placeCode(uint32_t vertex, uint32_t scope, bool receives);

  const FlowGraph &graph_;
};

} // namespace spirule
