// Where each op stands: the links backward and upward that a body does not keep.
#pragma once

#include "rewrite/NodeMap.h"
#include "spirule/rewrite/Rewriter.h"

namespace spirule {

/// It is worked out when it is first needed, and a worklist keeps it up to date from then on. In a
/// conversion it describes the source, and gives null for what was built.
class Layout {
public:
  explicit Layout(Rewriter &rewriter) : rw_(rewriter) {}

  void clear() { built_ = false; }
  void ensure() {
    if (!built_) [[unlikely]]
      build();
  }
  bool isBuilt() const { return built_; }

  Position previous(Op op) const { return Position(places_.get(op).previous); }
  Block blockOf(Op op) const { return Block(places_.get(op).parent); }
  Region regionOf(Block block) const { return Region(places_.get(block).parent); }
  /// The op that holds a block. Null for the top block.
  Op holderOf(Block block) const { return Op(places_.get(regionOf(block)).parent); }
  /// The block that has a value as an argument, or holds its op.
  Block homeOf(Value value) const;
  /// Whether a value is defined somewhere in the regions of `holder`.
  bool isInside(Value value, Op holder) const;

  /// Each of these changes the body too.
  void insertAfter(Position position, Block block, Op op);
  void unlink(Op op);
  /// These only take note.
  void setBlock(Op op, Block block) { places_[op].parent = block.id; }
  void setPrevious(Op op, Position position) { places_[op].previous = position.id; }
  void setRegion(Block block, Region region) { places_[block].parent = region.id; }
  void setHolder(Region region, Op op) { places_[region].parent = op.id; }

private:
  struct Place {
    uint32_t previous, parent;
  };
  void build();
  void describe(Block block, Place *places) const;

  Rewriter &rw_;
  NodeMap<Place> places_;
  bool built_ = false;
};

} // namespace spirule
