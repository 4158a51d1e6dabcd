// Erasing ops, and with them what only they needed. Both kinds of phase remove dead code here.
#pragma once

#include "rewrite/Placement.h"

namespace spirule {

class DeadCode {
public:
  explicit DeadCode(Driver &driver);

  /// Unlinks those of `ops` that are dead. They are all of the body's, each after those that it
  /// uses or holds.
  void remove(Span<Link> ops);
  /// The same, where no such list is at hand.
  void removeAll();

  /// For a worklist, whose uses are counted. Each marks ops as erased, and adds to `erased` those
  /// that are to be unlinked. If the phase `cleans`, what they leave unused follows.
  void erase(Op op);
  void eraseIfDead(Op op);
  /// Takes away one use of a value. Call `drain` afterwards.
  void release(NodeId used);
  void drain();
  struct Erased {
    Op op;
    bool hadEffect;
  };
  Vec<Erased> erased;

  /// Whether an op may go once its results are unused.
  bool isRemovable(Op op) const;

private:
  bool isDead(Op op) const;
  bool isNeeded(Op op) const;
  void releaseAll(Op op);
  void eraseAlone(Op op);

  Driver &driver_;
  Rewriter &rw_;
  Vec<Op> unused_;
  /// By node, for `remove`.
  Vec<bool> used_;
};

} // namespace spirule
