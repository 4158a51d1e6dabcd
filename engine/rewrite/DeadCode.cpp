// Removes unused ops in one backward pass. A worklist revives the few that are defined, in the
// order of the blocks, after their uses.
#include "spirule/rewrite/Phase.h"

namespace spirule {
namespace {

class DeadCode {
public:
  DeadCode(Rewriter &rewriter, Body &body) : rw_(rewriter), body_(body) {}

  void run() {
    state_.assignZeros(body_.size());
    order_.reserve(body_.size());
    list(body_.top());
    Vec<Link> unused;
    while (!order_.empty()) {
      Link link = order_.pop();
      if (state_[link.op.id] != Used && isRemovable(body_[link.op])) {
        state_[link.op.id] = Unused;
        unused.push(link);
      } else {
        useOperands(link.op);
      }
    }
    while (!revived_.empty())
      useOperands(revived_.pop());
    for (Link link : unused)
      if (state_[link.op.id] == Unused)
        body_[link.previous].next = body_[link.op].next;
  }

private:
  enum State : uint8_t { Unseen, Used, Unused };
  struct Link {
    Op op;
    Value previous;
  };

  bool isRemovable(const Node &node) const {
    const OpInfo &info = rw_.rules.ops[node.kind];
    if ((info.traits & (trait::Pure | trait::ReadsOnly)) == 0 || !node.type || node.hasExtras)
      return false;
    for (const AttrInfo &attr : info.attrs)
      if (attr.pins != 0 &&
          (rw_.readInt(rw_.terms.lookup(node.attrs, attr.key), 0) & attr.pins) != 0)
        return false;
    return true;
  }

  void list(Block block) {
    Value previous = block;
    for (Op op : body_.ops(block)) {
      order_.push({op, previous});
      previous = op;
      for (Value extra : body_.extras(op))
        if (body_.kind(extra) == node::Region)
          for (Block inner : body_.blocks(extra))
            list(inner);
    }
  }

  void useOperands(Op op) {
    body_.forEachUse(op, [&](Value value) {
      if (body_.kind(value) == node::Result) [[unlikely]]
        value = body_.owner(value);
      if (state_[value.id] == Unused) [[unlikely]]
        revived_.push(value);
      state_[value.id] = Used;
    });
  }

  Rewriter &rw_;
  Body &body_;
  Vec<State> state_;
  Vec<Link> order_;
  Vec<Op> revived_;
};

} // namespace

void removeDeadCode(Rewriter &rewriter, Body &body) { DeadCode(rewriter, body).run(); }

} // namespace spirule
