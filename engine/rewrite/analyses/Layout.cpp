#include "rewrite/analyses/Layout.h"

namespace spirule {

void Layout::build() {
  built_ = true;
  places_.clear();
  places_.cover(rw_.body->size());
  describe(rw_.body->top(), places_.data());
}

void Layout::describe(Block block, Place *places) const {
  const Body &body = *rw_.body;
  const Body::View view = body.view();
  uint32_t previous = block.id;
  for (Op op = body.firstOp(block); op; op = Body::View::opAfter(view[op])) {
    places[op.id] = {previous, block.id};
    previous = op.id;
    if (!view[op].hasExtras) [[likely]]
      continue;
    for (Region region : body.regions(op)) {
      places[region.id].parent = op.id;
      for (Block inner : body.blocks(region)) {
        places[inner.id].parent = region.id;
        describe(inner, places);
      }
    }
  }
}

Block Layout::homeOf(Value value) const {
  Op op = rw_.body->definingOp(value);
  return op ? blockOf(op) : rw_.body->blockOf(value);
}

bool Layout::isInside(Value value, Op holder) const {
  Block outside = blockOf(holder);
  for (Block block = homeOf(value); block && block != outside;) {
    Op around = holderOf(block);
    if (around == holder)
      return true;
    block = blockOf(around);
  }
  return false;
}

void Layout::insertAfter(Position position, Block block, Op op) {
  rw_.body->insertAfter(position, op);
  places_[op] = {position.id, block.id};
  if (Op next = rw_.body->opAfter(op))
    setPrevious(next, op);
}

void Layout::unlink(Op op) {
  Position before = previous(op);
  assert(rw_.body->opAfter(before) == op);
  rw_.body->removeAfter(before);
  if (Op next = rw_.body->opAfter(before))
    setPrevious(next, before);
}

} // namespace spirule
