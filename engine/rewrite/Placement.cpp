#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

namespace spirule {

Placement::Placement(Driver &driver) : driver_(driver), rw_(driver.rw) {}

void Placement::begin(Block prologue, Block declarations) {
  prologue_ = {prologue, prologue};
  declarations_ = {declarations, declarations};
  declaring = needsSweep_ = false;
  appendedIsOutput = true;
  numbers_ = driver_.phase->numbers && driver_.isSweeping();
  declared_.clear();
  rw_.hoisted.clear();
  dominators_.clear();
  forgetChanges();
  rw_.hoisting_ = driver_.phase->hoists && driver_.inUnit && driver_.isSweeping();
  rw_.block_ = {};
}

void Placement::forgetChanges() {
  appended.clear();
  rw_.changes_.clear();
}

void Placement::finish() {
  Body &body = *rw_.body;
  if (Op made = functionOf(rw_.rules, body); made && !body.regions(made).empty())
    if (Block entry = body.entry(body.regions(made)[0]))
      body.splice(entry, prologue_.block);
  body.splice(body.top(), declarations_.block);
  if (needsSweep_)
    body.sweep();
}

void Placement::start(Block block) {
  Body &body = *rw_.body;
  if (numbers_)
    dominators_[block] = rw_.block_ ? body.entry(rw_.region_) : dominators_.get(rw_.region_);
  body.insertBlock(rw_.region_, rw_.block_, block);
  rw_.changes_.push({rw_.block_ ? NodeId(rw_.block_) : rw_.region_, {}, block});
  rw_.cursor_ = rw_.block_ = block;
}

void Placement::startEntry() {
  start(driver_.isSweeping() ? driver_.conversion.newBlock({})
                             : driver_.simplification.newBlock({}));
}

Op Placement::place(Op op) {
  const Node &node = (*rw_.body)[op];
  bool isRepeated =
      declaring && rw_.block_ == declarations_.block &&
      (rw_.attr(op, key::sym_name) || (node.count == 0 && !node.hasExtras && !node.type)) &&
      !declared_.insert({node.kind, node.attrs.id, node.type.id}).second;
  if (!isRepeated)
    append(op);
  return op;
}

bool Placement::dominatesFromAfar(Block block) const {
  // It keeps the cost of an op from growing with its depth.
  constexpr int kMostSteps = 32;
  Block at = rw_.block_;
  for (int step = 0; at && at != block && step < kMostSteps; ++step)
    at = dominators_.get(at);
  return at == block || block == prologue_.block;
}

bool Placement::mayHoldRegion(Region region) const {
  Block around = dominators_.get(region);
  if (!around || dominatesHere(around))
    return true;
  rw_.because("a region is given to an op outside the block in which it was built");
  return false;
}

void Rewriter::leave(const Mark &mark) {
  Placement &placement = driver_->placement;
  if (placement.declaring) [[unlikely]] {
    if (block_ == placement.declarations_.block)
      placement.declarations_.tail = cursor_;
    if (mark.block == placement.beforeDeclaring_.block &&
        mark.region == placement.beforeDeclaring_.region) {
      placement.declaring = false;
      hoisting_ = driver_->phase->hoists && driver_->isSweeping();
    }
  }
  placement.moveTo(mark);
}

void Rewriter::undo(const Mark &mark) {
  Placement &placement = driver_->placement;
  if (cursor_ != mark.cursor || changes_.size() != mark.changes)
    placement.appendedIsOutput = false;
  while (changes_.size() > mark.changes) {
    Change change = changes_.pop();
    if (body->kind(change.added) == node::Block) {
      bool first = body->kind(change.source) == node::Region;
      body->removeBlock(Region(change.source.id), first ? Block() : Block(change.source.id));
      continue;
    }
    body->erase(Op(change.added.id));
    if (change.source) {
      slots_[change.source.id] = change.before;
      placement.needsSweep_ = true;
    }
  }
  // Hoisted and declared ops are remembered, so they stay. The others must equal no later op.
  if (mark.cursor && mark.block != placement.prologue_.block &&
      mark.block != placement.declarations_.block)
    for (Op op = body->cutAfter(mark.cursor); op; op = body->opAfter(op))
      body->erase(op);
  leave(mark);
}

Region Rewriter::enterRegion() {
  Placement &placement = driver_->placement;
  Region outer = std::exchange(region_, body->addRegion(location));
  if (placement.numbers_)
    placement.dominators_[region_] = block_ ? block_ : placement.dominators_.get(outer);
  cursor_ = block_ = Block();
  return region_;
}

void Rewriter::enterModule() {
  Placement &placement = driver_->placement;
  if (!driver_->inUnit)
    return;
  if (!std::exchange(placement.declaring, true))
    placement.beforeDeclaring_ = mark();
  hoisting_ = false;
  placement.moveTo({placement.declarations_.tail, placement.declarations_.block, {}, 0});
}

void Rewriter::enterPrologue() {
  Placement &placement = driver_->placement;
  placement.moveTo({placement.prologue_.tail, placement.prologue_.block, {}, 0});
}

void Rewriter::leavePrologue(const Mark &mark, const HoistedValues::Call &call, Value built) {
  if (built) {
    driver_->placement.prologue_.tail = cursor_;
    hoisted.add(call, built);
    // What the builder made lasts, even if the rule that called it fails.
    changes_.truncate(mark.changes);
  }
  leave(mark);
}

} // namespace spirule
