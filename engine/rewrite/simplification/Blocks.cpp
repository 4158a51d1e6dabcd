// Needless blocks and block arguments. The phase's `fixedBlock` says which blocks must stay.
#include "rewrite/Driver.h"

#include "ir/Dominance.h"

#include <algorithm>

namespace spirule {

bool Simplification::isFixed(Block block) const {
  bool fixed = true;
  return !driver_.phase->fixedBlock(rw_, block, fixed) || fixed;
}

/// Calls `visit(terminator, edge)` while that gives true. Other ops may name a block too.
template <class Visit> bool Simplification::forEachJumpTo(Block block, Visit visit) {
  return driver_.uses.forEach(block, [&](Uses::Use use) {
    bool jumps = (rw_.rules.traits[rw_.body->kind(use.user)] & trait::Terminator) != 0;
    return !jumps || visit(use.user, Edge(use.holder.id));
  });
}

/// Whether only dead blocks lead to it, and those that it dominates.
bool Simplification::isDead(Block block, const DominatorTree &tree, uint32_t number) {
  return forEachJumpTo(block, [&](Op terminator, Edge) {
    Block from = driver_.layout.blockOf(terminator);
    return states_.get(from).dead || tree.dominates(number, blockNumbers_[from.id]);
  });
}

template <class Keep> void Simplification::keepArguments(Block block, Keep keep) {
  Body &body = *rw_.body;
  Vec<Value> arguments, kept;
  arguments.append(body.arguments(block));
  if (std::ranges::all_of(arguments, keep))
    return;
  Vec<Uses::Use> jumps;
  forEachJumpTo(block, [&](Op terminator, Edge edge) {
    jumps.push({terminator, edge});
    return true;
  });
  for (const Uses::Use &jump : jumps) {
    Edge edge(jump.holder.id);
    Vec<Value> old;
    old.append(body.passed(edge));
    if (old.size() != arguments.size())
      continue;
    kept.clear();
    for (uint32_t i = 0; i < old.size(); ++i)
      if (keep(arguments[i]))
        kept.push(old[i]);
    body.setPassed(edge, kept);
    for (uint32_t i = 0; i < kept.size(); ++i)
      driver_.uses.add(jump.user, edge, i + 1);
    for (Value value : old)
      driver_.deadCode.release(value);
    states_[jump.user].changed = true;
  }
  kept.clear();
  for (Value argument : arguments)
    if (keep(argument))
      kept.push(argument);
  body.keepArguments(block, kept);
  driver_.deadCode.drain();
  settle();
  again_ = true;
}

/// An argument that gets one value on every edge is that value.
void Simplification::forwardArguments(Block block) {
  const Body &body = *rw_.body;
  bool any = false;
  for (uint32_t i = 0; i < body.arguments(block).size(); ++i) {
    Value argument = body.arguments(block)[i], sole;
    bool same = forEachJumpTo(block, [&](Op terminator, Edge edge) {
      Value passed = body.passed(edge)[i];
      if (passed == argument || states_.get(driver_.layout.blockOf(terminator)).dead)
        return true;
      return !std::exchange(sole, sole ? sole : passed) || sole == passed;
    });
    if (same && sole) {
      forwarded_[argument] = sole;
      replaceUses(argument, sole);
      any = true;
    }
  }
  if (any)
    keepArguments(block, [&](Value argument) { return !forwarded_.get(argument); });
}

void Simplification::removeUnreachable(Region region) {
  Body &body = *rw_.body;
  DominatorTree tree(body, region, blockNumbers_);
  if (tree.preorder().size() == tree.size())
    return;
  Vec<Block> dead;
  for (uint32_t number = 0; number < tree.size(); ++number)
    if (!tree.isReached(number))
      dead.push(tree.block(number));
  // A block that stays may use the values of the others.
  if (std::ranges::any_of(dead, [&](Block block) { return isFixed(block); }))
    return;
  for (Block block : dead)
    for (Op op : body.ops(block))
      if (body.kind(op) != node::Erased)
        driver_.deadCode.erase(op);
  settle();
  for (Block block = body.entry(region); Block next = body.nextBlock(block);)
    if (tree.isReached(blockNumbers_[next.id]))
      block = next;
    else
      body.removeBlock(region, block);
  again_ = true;
}

/// A block that only one jump leads to joins the block of that jump.
void Simplification::mergeBlocks(Region region) {
  Body &body = *rw_.body;
  Layout &layout = driver_.layout;
  DominatorTree tree(body, region, blockNumbers_);
  auto hasEdges = [&](Position position) {
    return body.kind(position) != node::Block && !body.edges(Op(position.id)).empty();
  };
  bool any = false;
  for (uint32_t number : tree.preorder()) {
    Block block = tree.block(number);
    for (Op jump = body.lastOp(block);
         jump && (rw_.rules.traits[body.kind(jump)] & trait::Jumps) != 0;) {
      Edge edge = body.edges(jump)[0];
      Block next = body.successor(edge);
      if (next == block || driver_.uses.count(next) != 1 || hasEdges(layout.previous(jump)) ||
          isFixed(next))
        break;
      for (uint32_t i = 0; i < body.arguments(next).size(); ++i)
        replaceUses(body.arguments(next)[i], body.passed(edge)[i]);
      Op last(moveOps(next, jump, block, true).id);
      driver_.deadCode.erase(std::exchange(jump, last));
      settle();
      states_[next].dead = any = true;
    }
  }
  for (Block block = body.entry(region); any && body.nextBlock(block);)
    if (Block next = body.nextBlock(block); states_.get(next).dead && !body.firstOp(next))
      body.removeBlock(region, block);
    else
      block = next;
  again_ |= any;
}

/// Counting uses misses a value that only goes round a loop. So this marks what effects need.
void Simplification::dropUnneededArguments() {
  const Body &body = *rw_.body;
  Vec<Block> blocks;
  body.walk(body.top(), [&](Op op) {
    for (Region region : body.regions(op))
      for (Block block : body.blocks(region))
        if (block != body.entry(region) && !body.arguments(block).empty())
          blocks.push(block);
  });
  if (blocks.empty() || !driver_.inUnit || !driver_.phase->cleans)
    return;
  NodeMap<uint32_t> positions;
  for (Block block : blocks)
    for (uint32_t i = 0; i < body.arguments(block).size(); ++i)
      positions[body.arguments(block)[i]] = i + 1;

  NodeMap<bool> needed;
  Vec<Value> pending;
  auto need = [&](Value value) {
    if (!std::exchange(needed[value], true))
      pending.push(value);
  };
  body.walk(body.top(), [&](Op op) {
    if (body[op].hasExtras || !driver_.deadCode.isRemovable(op))
      for (Value operand : body.operands(op))
        need(operand);
  });
  while (!pending.empty()) {
    Value value = pending.pop();
    if (Op op = body.definingOp(value)) {
      for (Value operand : body.operands(op))
        need(operand);
    } else if (uint32_t position = positions.get(value)) {
      forEachJumpTo(body.blockOf(value), [&](Op, Edge edge) {
        need(body.passed(edge)[position - 1]);
        return true;
      });
    }
  }
  for (Block block : blocks)
    keepArguments(block, [&](Value argument) { return needed.get(argument); });
}

} // namespace spirule
