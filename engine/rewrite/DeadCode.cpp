#include "rewrite/Driver.h"

#include "rewrite/analyses/Effects.h"

namespace spirule {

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

bool DeadCode::isNeeded(Op op) const {
  const Body &body = *rw_.body;
  for (uint32_t i = 0, count = body.resultCount(op); i < count; ++i)
    if (used_[body.result(op, i).id])
      return true;
  return body.kind(op) < node::FirstOp || !isRemovable(op);
}

void DeadCode::remove(Span<Link> ops) {
  Body &body = *rw_.body;
  const Body::View nodes = body.view();
  const uint32_t *traits = rw_.rules.traits.data();
  used_.assignZeros(body.size());
  bool *used = used_.data();
  // Backwards, so that an op's users come first, and what stands before it is still linked.
  for (const Link *link = ops.end(); link != ops.begin();) {
    const Op op = (--link)->op;
    const Node &node = nodes[op];
    if (!used[op.id]) {
      bool onlyActs = !node.type && (!node.hasExtras || (traits[node.kind] & trait::Terminator));
      if (node.kind == node::Erased || (!onlyActs && !isNeeded(op))) {
        body.removeAfter(link->previous);
        for (Region region : node.hasExtras ? body.regions(op) : Span<Region>())
          for (Block block : body.blocks(region))
            for (Op inner : body.ops(block))
              body.erase(inner);
        body.erase(op);
        continue;
      }
    }
    // The number of operands is hard to predict, so up to three take no loop.
    if (Span<Value> operands = nodes.operands(node); !node.hasExtras && operands.size() - 1 < 3)
      used[operands[0].id] = used[operands[operands.size() / 2].id] = used[operands.back().id] =
          true;
    else
      body.forEachUse(op, [&](Value value) { used[value.id] = true; });
  }
}

void DeadCode::removeAll() {
  Body &body = *rw_.body;
  driver_.uses.clear();
  driver_.uses.ensure();
  erased.clear();
  body.walk(body.top(), [&](Op op) { eraseIfDead(op); });
  if (!erased.empty())
    body.sweep();
}

} // namespace spirule
