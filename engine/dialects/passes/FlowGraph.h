// The blocks of a region as a graph, with its natural loops.
#pragma once

#include "spirule/ir/Body.h"

#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace spirule {

inline constexpr uint32_t kNoIndex = UINT32_MAX;

/// Only blocks that the entry reaches are vertices. The entry is vertex 1.
struct FlowGraph {
  /// Stands for what follows the region. A terminator without successors jumps to it.
  static constexpr uint32_t kExit = 0, kEntry = 1;

  struct Jump {
    uint32_t from, to;
    Edge edge; ///< Null for a jump to kExit.
    bool backward = false;
  };
  struct Vertex {
    Block block = {};
    Op terminator = {};
    /// Its jumps are consecutive, in the order of the terminator's successors.
    uint32_t firstJump = 0, jumpCount = 0;
    /// The forward and the backward jumps to it.
    llvm::SmallVector<uint32_t, 2> arrivals = {};
    llvm::SmallVector<uint32_t, 0> latches = {};
    /// Of a loop's header: the other vertices directly in the loop, an inner loop's header standing
    /// for all of that, each after those that jump forward to it.
    llvm::SmallVector<uint32_t, 0> members = {};
  };

  /// Takes near-linear time. Every block must end in a terminator.
  FlowGraph(const Body &body, Region region);

  std::vector<Vertex> vertices;
  std::vector<Jump> jumps;
  /// As Vertex::members, for what is in no loop. It starts with the entry, and lacks kExit.
  llvm::SmallVector<uint32_t, 0> outermost;
  /// A jump that enters a loop elsewhere than at its header, if there is one. The members are then
  /// not filled in.
  uint32_t irreducibleJump = kNoIndex;
};

} // namespace spirule
