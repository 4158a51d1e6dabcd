// Which blocks of a region dominate which.
#pragma once

#include "spirule/ir/Body.h"

namespace spirule {

/// Blocks are numbered from 0, in the order in which they stand.
class DominatorTree {
public:
  /// `numbers` gets each block's number, by id. An edge that leaves the region is ignored.
  DominatorTree(const Body &body, Region region, Vec<uint32_t> &numbers);

  uint32_t size() const { return blocks_.size(); }
  Block block(uint32_t number) const { return blocks_[number]; }
  /// The blocks that the entry reaches. Each follows its dominators and, unless a loop leads back
  /// to it, its predecessors.
  Span<uint32_t> preorder() const { return preorder_; }
  bool isReached(uint32_t number) const { return vertices_[number].descendants != 0; }
  /// How many other blocks dominate it.
  uint32_t depth(uint32_t number) const { return vertices_[number].depth; }
  /// Every block dominates one that is never reached.
  bool dominates(uint32_t a, uint32_t b) const {
    return !isReached(b) ||
           vertices_[b].position - vertices_[a].position < vertices_[a].descendants;
  }

private:
  struct Vertex {
    uint32_t position, depth;
    /// With itself.
    uint32_t descendants;
  };

  Vec<Block> blocks_;
  Vec<Vertex> vertices_;
  Vec<uint32_t> preorder_;
};

} // namespace spirule
