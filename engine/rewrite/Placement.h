// Where built ops go: blocks, regions, the function's prologue and the module's declarations.
#pragma once

#include "rewrite/NodeMap.h"
#include "spirule/rewrite/Rewriter.h"

#include <array>
#include <set>
#include <utility>

namespace spirule {

/// An op, and what stands before it in its block.
struct Link {
  Op op;
  Position previous;
};

class Placement {
public:
  explicit Placement(Driver &driver);

  /// Starts a phase. The two blocks, which are empty, collect hoisted and declared ops.
  void begin(Block prologue, Block declarations);
  /// Moves what they collected to the start of the function, and before it.
  void finish();

  /// Adds a block to the region being built, and goes on building in it.
  void start(Block block);
  void moveTo(const Rewriter::Mark &mark) {
    Position cursor = mark.cursor;
    // A cast may have been put after the last op since the mark was taken.
    while (cursor && rw_.body->opAfter(cursor))
      cursor = rw_.body->opAfter(cursor);
    rw_.cursor_ = cursor;
    rw_.block_ = mark.block;
    rw_.region_ = mark.region;
  }
  void append(Op op) {
    if (!rw_.cursor_) [[unlikely]]
      startEntry();
    appended.reserve(appended.size() + 1);
    appendInRoom(rw_, op);
  }
  /// For when a block is open, and `appended` has room. `rw` is its own, and spares a load.
  void appendInRoom(Rewriter &rw, Op op) {
    Position previous = std::exchange(rw.cursor_, op);
    rw.body->append(previous, op);
    *appended.extendInRoom(1) = {op, previous};
  }
  /// Appends an op, unless it repeats a declaration.
  Op place(Op op);
  /// Makes `undo` erase an op.
  void eraseOnUndo(Op op) { rw_.changes_.push({{}, {}, op}); }
  /// Nothing that was built so far will be undone.
  void forgetChanges();

  /// Whether an op in `block` is known to run before any that is built now.
  bool dominatesHere(Block block) const { return block == rw_.block_ || dominatesFromAfar(block); }
  /// Whether an op that is built now can take an edge or region. A region may use the values that
  /// were at hand where it was built.
  bool mayHold(Extra extra) const {
    return !numbers_ || rw_.body->kind(extra) != node::Region || mayHoldRegion(Region(extra));
  }

  /// Every op that was put in a block, each after those that it uses. While that is exactly the
  /// output, dead code is found without a walk.
  Vec<Link> appended;
  bool appendedIsOutput = true;
  bool declaring = false;

private:
  friend class Rewriter;
  /// A block, with a place at or before its end.
  struct Collection {
    Block block;
    Position tail;
  };
  void startEntry();
  bool dominatesFromAfar(Block block) const;
  bool mayHoldRegion(Region region) const;

  Driver &driver_;
  Rewriter &rw_;
  Collection prologue_, declarations_;
  Rewriter::Mark beforeDeclaring_ = {};
  std::set<std::array<uint32_t, 3>> declared_;
  bool numbers_ = false, needsSweep_ = false;
  /// Of a block: its region's entry, or of that entry and of a region, the block around.
  NodeMap<Block> dominators_;
};

} // namespace spirule
