// Converting blocks, edges and regions, and inlining regions.
#include "rewrite/Driver.h"

#include <algorithm>
#include <utility>

namespace spirule {

Block Conversion::newBlock(List<Type> types) {
  Body &body = *rw.body;
  size_t count = types.words().size();
  if (count > kMaxOperands) [[unlikely]]
    throw TooManyOperands{rw.location};
  if (!hasRoom(rw, 1 + count, 2 * count)) [[unlikely]]
    makeRoom(1 + count, 2 * count);
  for (uint32_t i = 0; i < count; ++i)
    body.nextOperands()[i] = Value(body.size() + 1 + i);
  Value block = body.addWritten(node::Block, {}, {}, rw.location, count);
  rw.slots_[block.id] = {block, block};
  for (Type type : types) {
    *body.nextOperands() = block;
    Value argument = body.addWritten(node::Argument, type, {}, rw.location, 1);
    rw.slots_[argument.id] = {argument, argument};
  }
  return Block(block.id);
}

Edge Conversion::edgeTo(Block block, List<Value> values) {
  Body &body = *rw.body;
  size_t count = 1 + values.words().size();
  if (!converting || count > kMaxOperands || !hasRoom(rw, 1, count)) [[unlikely]]
    return edgeToSlowly(block, values);
  const Slot *slots = rw.slots_.data();
  Value *part = body.nextOperands();
  Value target = *part = slots[block.id].lowered;
  if (!target || slots[target.id].other != target) [[unlikely]]
    return edgeToSlowly(block, values);
  for (Value value : values)
    if (*++part = slots[value.id].lowered; !*part) [[unlikely]]
      return edgeToSlowly(block, values);
  return Edge(body.addWritten(node::Edge, {}, {}, rw.location, count).id);
}

/// For values that need casts or are packs, and for blocks that keep their types.
[[gnu::noinline]] Edge Conversion::edgeToSlowly(Block block, List<Value> values) {
  Block target = madeFor(block);
  if (!target)
    return {};
  bool converted = slot(target).other.id == target.id;
  ListBuilder passed;
  for (Value value : values) {
    if (converted && converting) {
      if (!flatten(value, passed))
        return {};
    } else if (Value same = kept(value)) {
      passed.push(rw, toWord(same));
    } else {
      return {};
    }
  }
  return rw.body->addEdge(target, rw.values(passed.words()), rw.location);
}

/// Makes the block that takes the place of a source block, and maps its arguments.
bool Conversion::prepareBlock(Block block, bool convertTypes) {
  Body &body = *rw.body;
  List<Value> arguments = rw.list(body.arguments(block));
  ListBuilder types;
  for (Value argument : arguments)
    if (!convertTypes)
      types.push(rw, toWord(body.type(argument)));
    else if (!flatTypes(body.type(argument), types))
      return false;
  Block made = newBlock(types.words());
  body[made].location = body[block].location;
  slot(block) = {Value(made.id), {}};
  if (!convertTypes && converting)
    slot(made).other = {};

  List<Value> leaves = rw.list(body.arguments(made));
  for (Int i = 0; i < arguments.size(); ++i) {
    if (convertTypes) {
      Value grouped = regroup(body.type(arguments[i]), leaves);
      if (!grouped || !replace(arguments[i], grouped))
        return false;
      continue;
    }
    body[leaves[i]].location = body[arguments[i]].location;
    slot(arguments[i]) = slot(leaves[i]) = {converting ? Value{} : leaves[i], leaves[i]};
  }
  return true;
}

/// Reverse postorder, so that a value is met before its uses; then the blocks that nothing reaches.
Vec<Block> Conversion::visitingOrder(Region region) {
  const Body &body = *rw.body;
  struct Frame {
    Block block;
    Op terminator;
    size_t edgesLeft;
  };
  Vec<Frame> stack;
  Vec<Block> order;
  auto reach = [&](Block block) {
    slot(block).other = Value(block.id);
    Op last = body.lastOp(block);
    stack.push({block, last, last ? body.edges(last).size() : 0});
  };
  reach(body.entry(region));
  while (!stack.empty()) {
    Frame &frame = stack.back();
    if (frame.edgesLeft == 0)
      order.push(stack.pop().block);
    else if (Block next = body.successor(Edge(body.extras(frame.terminator)[--frame.edgesLeft]));
             !slot(next).other)
      reach(next);
  }
  std::reverse(order.begin(), order.end());
  for (Block block : body.blocks(region))
    if (!slot(block).other)
      order.push(block);
  return order;
}

Region Conversion::copyRegion(Region region, bool convertTypes) {
  const Body &body = *rw.body;
  Rewriter::Mark outer = rw.mark();
  Region made = rw.enterRegion();
  Block entry = body.entry(region);
  bool prepared = true;
  for (Block block : body.blocks(region)) {
    bool mayConvert = converting && driver.active && driver.phase->convertsBlocks && block != entry;
    prepared = prepared && (prepareBlock(block, converting && (convertTypes || mayConvert)) ||
                            (!convertTypes && prepareBlock(block, false)));
    if (prepared)
      placement.start(madeFor(block));
  }
  if (prepared && entry && !body.nextBlock(entry)) {
    visitBlock(entry, false);
  } else if (prepared && entry) {
    for (Block block : visitingOrder(region)) {
      placement.moveTo({madeFor(block), madeFor(block), made, 0});
      visitBlock(block, false);
    }
  }
  placement.moveTo(outer);
  return prepared && !driver.stopped ? made : Region{};
}

Extra Conversion::copyExtra(Extra extra, bool convertTypes) {
  if (rw.body->kind(extra) == node::Region)
    return copyRegion(Region(extra), convertTypes);
  return edgeTo(rw.body->successor(Edge(extra)), rw.list(rw.body->passed(Edge(extra))));
}

bool Conversion::inlineRegion(Region region, List<Value> arguments, List<Value> &yielded) {
  const Body &body = *rw.body;
  Block entry = body.entry(region);
  yielded = {};
  if (!entry)
    return true;
  // A built region's parameters are already converted, and its packs spread out.
  bool built = region.id >= driver.firstNew;
  placement.appendedIsOutput &= !built;
  ListBuilder leaves;
  for (Int i = 0; built && converting && i < arguments.size(); ++i)
    if (!flatten(arguments[i], leaves))
      return false;
  if (built && converting)
    arguments = leaves.words();
  if (body.arguments(entry).size() != arguments.words().size()) {
    rw.because("`Inline` is not given one value for each parameter of the region");
    return false;
  }
  for (Int i = 0; i < arguments.size(); ++i)
    if (!replace(body.arguments(entry)[i], arguments[i]))
      return false;

  if (!rw.block_)
    placement.start(newBlock({}));
  Op yield;
  if (!body.nextBlock(entry)) {
    yield = visitBlock(entry, true);
  } else {
    Rewriter::Mark here = rw.mark(), end = here;
    Block last = entry;
    slot(entry) = {};
    while (Block next = body.nextBlock(last)) {
      if (last = next; !prepareBlock(last, converting))
        return false;
      placement.start(madeFor(last));
    }
    for (Block block : visitingOrder(region)) {
      Block made = madeFor(block);
      placement.moveTo(block == entry ? here : Rewriter::Mark{made, made, here.region, 0});
      Op stoppedAt = visitBlock(block, block == last);
      if (block == last) {
        yield = stoppedAt;
        end = rw.mark();
      }
    }
    placement.moveTo(end);
  }
  if (driver.stopped)
    return false;

  Span<Value> given = yield ? body.operands(yield) : Span<Value>();
  Word *words = rw.scratch(given.size());
  size_t count = given.size();
  for (uint32_t i = 0; i < count; ++i) {
    Value value = body.operand(yield, i);
    if (words[i] = toWord(built ? refresh(value) : value); words[i] == 0)
      return false;
  }
  yielded = Span<Word>(words, count);
  return true;
}

} // namespace spirule
