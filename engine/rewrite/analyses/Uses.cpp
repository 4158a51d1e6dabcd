#include "rewrite/analyses/Uses.h"

namespace spirule {

void Uses::build() {
  const Body &body = *rw_.body;
  listed_ = true;
  missedWatchers = false;
  alerted.clear();
  counts_.clear();
  counts_.cover(body.size());
  heads_.clear();
  heads_.cover(body.size());
  uses_.assignZeros(1);
  uint32_t *counts = counts_.data();
  Head *heads = heads_.data();
  body.walk(body.top(), [&](Op op) {
    if (body[op].hasExtras) [[unlikely]]
      return add(op);
    Span<Value> operands = body.operands(op);
    uint32_t number = uses_.size();
    Use *use = uses_.extend(operands.size());
    for (uint32_t i = 0; i < operands.size(); ++i) {
      uint32_t used = operands[i].id;
      ++counts[used];
      use[i] = {op, op, i, std::exchange(heads[used].first, number + i)};
    }
  });
}

void Uses::add(Op user, NodeId holder, uint32_t index) {
  const Body &body = *rw_.body;
  NodeId used = body.operands(body[holder])[index];
  ++counts_[used];
  alert(used);
  uses_.push({user, holder, index, std::exchange(heads_[used].first, uses_.size())});
}

void Uses::add(Op op) {
  const Body &body = *rw_.body;
  for (uint32_t i = 0; i < body[op].count; ++i)
    add(op, op, i);
  for (Edge edge : body.edges(op))
    for (uint32_t i = 0; i < body[edge].count; ++i)
      add(op, edge, i);
}

void Uses::replace(Value from, Value to, Vec<Op> &changed) {
  Body &body = *rw_.body;
  alert(from);
  alert(to);
  uint32_t moved = std::exchange(counts_[from], 0);
  counts_[to] += moved;
  for (uint32_t at = std::exchange(heads_[from].first, 0); at != 0;) {
    Use &use = uses_[at];
    uint32_t number = std::exchange(at, use.next);
    if (!isCurrent(use, from))
      continue;
    if (use.holder.id == use.user.id)
      body.setOperand(use.user, use.index, to);
    else
      body.setPassed(Edge(use.holder.id), use.index - 1, to);
    use.next = std::exchange(heads_[to].first, number);
    changed.push(use.user);
  }
}

void Uses::watch(NodeId used, Op op) {
  Head &head = heads_[used];
  if (head.watcher != 0 && head.watcher != op.id &&
      rw_.body->kind(Op(head.watcher)) != node::Erased)
    head.isCrowded = 1;
  head.watcher = op.id;
}

} // namespace spirule
