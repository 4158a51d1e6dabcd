#include "rewrite/Driver.h"

#include "rewrite/analyses/Effects.h"

namespace spirule {
namespace {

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

DeadCode::DeadCode(Driver &driver) : driver_(driver), rw_(driver.rw) {}

bool DeadCode::isRemovable(Op op) const {
  const Body &body = *rw_.body;
  Effect effect = effectOf(rw_, op);
  if (effect == Effect::Regions) {
    SearchBudget budget;
    if (!forEachEffectIn(rw_, op, budget, [](Op, Effect inner) { return inner != Effect::Writes; }))
      return false;
  } else if (effect == Effect::Writes || !body.type(op)) {
    return false;
  }
  bool kept = false;
  return !driver_.phase->keeps || !driver_.phase->keeps(rw_, op, kept) || !kept;
}

bool DeadCode::isDead(Op op) const {
  const Body &body = *rw_.body;
  if (body.kind(op) < node::FirstOp)
    return false;
  for (uint32_t i = 0, count = body.resultCount(op); i < count; ++i)
    if (driver_.uses.count(body.result(op, i)) != 0)
      return false;
  return isRemovable(op);
}

void DeadCode::release(NodeId used) {
  if (driver_.uses.release(used) == 0 && driver_.phase->cleans &&
      rw_.body->kind(used) != node::Block)
    if (Op definition = rw_.body->definingOp(Value(used.id)))
      unused_.push(definition);
}

void DeadCode::releaseAll(Op op) {
  Body &body = *rw_.body;
  body.erase(op);
  body.forEachUse(op, [&](Value value) { release(value); });
  if (!body[op].hasExtras)
    return;
  for (Edge edge : body.edges(op))
    if (driver_.uses.isListed())
      release(body.successor(edge));
  for (Region region : body.regions(op))
    for (Block block : body.blocks(region))
      for (Op inner : body.ops(block))
        if (body.kind(inner) != node::Erased)
          releaseAll(inner);
}

void DeadCode::eraseAlone(Op op) {
  erased.push({op, effectOf(rw_, op) != Effect::None});
  releaseAll(op);
}

void DeadCode::drain() {
  while (!unused_.empty())
    if (Op op = unused_.pop(); isDead(op))
      eraseAlone(op);
}

void DeadCode::erase(Op op) {
  eraseAlone(op);
  drain();
}

void DeadCode::eraseIfDead(Op op) {
  if (isDead(op))
    erase(op);
}

void DeadCode::remove(Span<Link> ops) {
  Body &body = *rw_.body;
  const uint32_t *counts = driver_.uses.countOnly(ops);
  erased.clear();
  for (const Link &link : ops)
    if (const Node &node = body[link.op]; counts[link.op.id] == 0 && (node.type || node.hasExtras))
      eraseIfDead(link.op);
  // Backwards, so that what stands before each is still linked.
  for (const Link *link = ops.end(); !erased.empty() && link != ops.begin();)
    if (--link; body.kind(link->op) == node::Erased)
      body.removeAfter(link->previous);
}

void DeadCode::remove(Block block) {
  Vec<Link> ops;
  list(*rw_.body, block, ops);
  remove(ops);
}

} // namespace spirule
