// Removes unused ops in one backward pass. A worklist revives the few that are listed after their
// uses.
#include "rewrite/Driver.h"

namespace spirule {
namespace {

constexpr Liveness kUsed = Liveness::Used;

bool isRemovable(const Rewriter &rw, const Node &node) {
  const OpInfo &info = rw.rules.ops[node.kind];
  if ((info.traits & (trait::Pure | trait::ReadsOnly)) == 0)
    return false;
  for (const AttrInfo &attr : info.attrs)
    if (attr.pins != 0 && (rw.readInt(rw.terms.lookup(node.attrs, attr.key), 0) & attr.pins) != 0)
      return false;
  return true;
}

/// Whether the op or, if it has several, any of its results is used.
bool isUsed(const Body &body, Op op, const Liveness *liveness) {
  for (uint32_t i = 0, count = body.resultCount(op); i < count; ++i)
    if (liveness[body.result(op, i).id] == kUsed)
      return true;
  return false;
}

void list(const Body &body, Block block, Vec<Link> &ops) {
  Position previous = block;
  for (Op op : body.ops(block)) {
    ops.push({op, previous});
    previous = op;
    for (Region region : body.regions(op))
      for (Block inner : body.blocks(region))
        list(body, inner, ops);
  }
}

} // namespace

void removeDeadOps(Rewriter &rewriter, Body &body, Span<Link> ops, Vec<Liveness> &scratch) {
  scratch.assignZeros(body.size());
  Liveness *liveness = scratch.data();
  auto use = [liveness](Value value) { liveness[value.id] = kUsed; };
  Vec<Link> unused;
  for (const Link *link = ops.end(); link != ops.begin();) {
    Op op = (--link)->op;
    const Node &node = body[op];
    if (node.hasExtras) {
      body.forEachUse(op, use);
    } else if (liveness[op.id] == kUsed || !node.type || !isRemovable(rewriter, node) ||
               isUsed(body, op, liveness)) [[likely]] {
      for (Value operand : body.operands(op))
        use(operand);
    } else {
      unused.push(*link);
    }
  }

  Vec<Op> revived;
  for (Link link : unused)
    if (isUsed(body, link.op, liveness))
      revived.push(link.op);
  while (!revived.empty())
    body.forEachUse(revived.pop(), [&](Value value) {
      if (liveness[value.id] != kUsed && body.kind(value) != node::Argument)
        revived.push(body.definingOp(value));
      use(value);
    });
  for (Link link : unused)
    if (!isUsed(body, link.op, liveness))
      body.removeAfter(link.previous);
}

void removeDeadCode(Rewriter &rewriter, Body &body) {
  Vec<Link> ops;
  Vec<Liveness> scratch;
  list(body, body.top(), ops);
  removeDeadOps(rewriter, body, ops, scratch);
}

} // namespace spirule
