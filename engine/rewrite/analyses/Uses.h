// How often each value and block is used, and by which ops.
#pragma once

#include "rewrite/NodeMap.h"
#include "spirule/rewrite/Rewriter.h"

namespace spirule {

/// It is worked out when it is first needed, and a worklist keeps it up to date from then on. In a
/// conversion it describes the source.
class Uses {
public:
  struct Use {
    Op user;
    /// The user or one of its edges, and the place among that node's operands. An edge's successor
    /// is at 0.
    NodeId holder;
    uint32_t index;
    uint32_t next;
  };

  explicit Uses(Rewriter &rewriter) : rw_(rewriter) {}

  void clear() { listed_ = false; }
  void ensure() {
    if (!listed_) [[unlikely]]
      build();
  }
  bool isListed() const { return listed_; }

  uint32_t count(NodeId used) const { return counts_.get(used); }
  /// Calls `visit(use)`, perhaps twice for one, for as long as that gives true. It must add no use.
  template <class Visit> bool forEach(NodeId used, Visit visit) {
    for (uint32_t *link = &heads_[used].first; *link != 0;) {
      Use &use = uses_[*link];
      if (!isCurrent(use, used)) {
        *link = use.next;
        continue;
      }
      if (!visit(Use(use)))
        return false;
      link = &use.next;
    }
    return true;
  }

  /// Those of an op and its edges, but not of what its regions hold.
  void add(Op op);
  void add(Op user, NodeId holder, uint32_t index);
  /// Gives how many are left. The use leaves its list when that is next read.
  uint32_t release(NodeId used) {
    alert(used);
    return --counts_[used];
  }
  /// Makes each use of `from` one of `to`, and adds the ops that changed to `changed`.
  void replace(Value from, Value to, Vec<Op> &changed);

  /// Has `op` added to `alerted` when the uses of a value next change.
  void watch(NodeId used, Op op);
  Vec<Op> alerted;
  /// Whether a value that changed had more watchers than the one that was alerted.
  bool missedWatchers = false;

private:
  struct Head {
    uint32_t first;
    uint32_t watcher : 31, isCrowded : 1;
  };
  void build();
  bool isCurrent(const Use &use, NodeId used) const {
    const Body &body = *rw_.body;
    Span<Value> operands = body.operands(body[use.holder]);
    return body.kind(use.user) != node::Erased && use.index < operands.size() &&
           operands[use.index].id == used.id;
  }
  void alert(NodeId used) {
    if (Head &head = heads_[used]; head.watcher != 0) [[unlikely]] {
      alerted.push(Op(head.watcher));
      missedWatchers |= head.isCrowded != 0;
      head = {head.first, 0, 0};
    }
  }

  Rewriter &rw_;
  NodeMap<uint32_t> counts_;
  NodeMap<Head> heads_;
  /// The first stands for none.
  Vec<Use> uses_;
  bool listed_ = false;
};

} // namespace spirule
