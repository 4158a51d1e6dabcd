// What a rule builds stands in a block apart, with a node for each change that it wants elsewhere.
// So a rule that fails is undone by cutting that block, and one that succeeds is carried out here.
#include "rewrite/Driver.h"

#include "ir/CopyRegion.h"

#include <algorithm>

namespace spirule {
namespace {

bool isYield(const Rewriter &rw, Op op) {
  return op && !rw.body->opAfter(op) && (rw.rules.traits[rw.body->kind(op)] & trait::Yields) != 0;
}

} // namespace

//===- While a rule runs ----------------------------------------------------------------------===//

void Simplification::prepareToBuild() {
  Placement &placement = driver_.placement;
  placement.begin(newBlock({}), newBlock({}));
  scratch_ = rw_.enterRegion();
  placement.start(newBlock({}));
  placement.forgetChanges();
}

Block Simplification::newBlock(List<Type> types) {
  auto *held = reinterpret_cast<Type *>(rw_.scratchIds<Value>(types.size()));
  for (Int i = 0; i < types.size(); ++i)
    held[i] = types[i];
  return rw_.body->addBlock(rw_.location, {held, static_cast<size_t>(types.size())});
}

Op Simplification::addEdit(OpKind kind, Span<Value> operands, Span<Extra> extras) {
  Op edit = rw_.body->addOp(rw_.terms, kind, {}, {}, rw_.location, operands, extras);
  driver_.placement.append(edit);
  driver_.placement.eraseOnUndo(edit);
  return edit;
}

bool Simplification::isPending(Op edit) const {
  return edit.id >= firstBuilt_ && rw_.body->kind(edit) != node::Erased;
}

/// Whether a region is the root's, which goes, and nothing else has taken it.
bool Simplification::canMove(Region region) const {
  return std::ranges::count(rw_.body->regions(root_), region) != 0 &&
         !isPending(claims_.get(region)) && !isPending(keeping_) && !driver_.placement.declaring;
}

Value Simplification::build(OpKind kind, Type type, Term attrs, Span<Value> operands,
                            Span<Extra> given) {
  Body &body = *rw_.body;
  if (!driver_.phase)
    return {};
  if ((*driver_.plan)[kind].admission != OpPlan::Admitted && !driver_.plan->admit(kind))
    return {};
  auto *extras = rw_.scratchIds<Extra>(given.size());
  for (size_t i = 0; i < given.size(); ++i) {
    extras[i] = given[i];
    if (Edge edge(given[i]); body.kind(edge) == node::Edge) {
      extras[i] =
          body.addEdge(body.successor(edge), rw_.values(rw_.list(body.passed(edge))), rw_.location);
    } else if (Region region(given[i]); canMove(region)) {
      extras[i] = body.addRegion(body[region].location);
      claims_[region] = addEdit(node::MoveBlocks, {}, {extras[i], region});
    } else if (region.id < firstBuilt_ || std::exchange(claims_[region], Op(region.id))) {
      extras[i] = copyRegion(rw_.terms, body, region);
    }
  }
  Op op = body.addOp(rw_.terms, kind, {}, attrs, rw_.location, operands, {extras, given.size()});
  return driver_.giveType(op, type) ? driver_.placement.place(op) : Op();
}

bool Simplification::inlineRegion(Region region, List<Value> arguments, List<Value> &yielded) {
  Body &body = *rw_.body;
  Placement &placement = driver_.placement;
  yielded = {};
  if (!body.entry(region))
    return true;
  if (body.arguments(body.entry(region)).size() != arguments.words().size()) {
    rw_.because("`Inline` is not given one value for each parameter of the region");
    return false;
  }
  bool moves = !body.nextBlock(body.entry(region)) && canMove(region);
  // An edit can be carried out only once, so a built region that holds one is used up.
  bool holdsEdit = false;
  for (Block block : body.blocks(region))
    if (region.id >= firstBuilt_)
      body.walk(block, [&](Op op) {
        holdsEdit |= body.kind(op) > node::Erased && body.kind(op) < node::FirstOp;
      });
  Block entry = body.entry(moves || holdsEdit ? region : copyRegion(rw_.terms, body, region));
  if (moves) {
    claims_[region] = addEdit(node::MoveOps, rw_.values(arguments), {region});
  } else {
    for (Int i = 0; i < arguments.size(); ++i)
      addEdit(node::ReplaceUses, {body.arguments(entry)[i], arguments[i]});
    for (Block block = entry, next; block; block = next) {
      next = body.nextBlock(block);
      Op op = body.cutAfter(block);
      if (block != entry)
        placement.start(block);
      while (op && (next || !isYield(rw_, op)))
        placement.append(std::exchange(op, body.cutAfter(op)));
      if (op)
        body.insertAfter(entry, op);
    }
  }
  if (Op yield = body.lastOp(entry); isYield(rw_, yield)) {
    Span<Value> parameters = body.arguments(entry);
    ListBuilder values;
    for (Value value : body.operands(yield)) {
      bool isParameter = body.kind(value) == node::Argument && body.blockOf(value) == entry;
      values.push(rw_,
                  toWord(isParameter
                             ? arguments[std::ranges::find(parameters, value) - parameters.begin()]
                             : value));
    }
    yielded = values.words();
  }
  return true;
}

bool Simplification::replaceRoot(List<Value> results) {
  results_.clear();
  for (Value result : results)
    results_.push(result);
  return true;
}

bool Simplification::replaceOp(Op op, List<Value> results) {
  const Body &body = *rw_.body;
  if (op.id >= firstBuilt_ || body.kind(op) < node::FirstOp ||
      results.size() != body.resultCount(op))
    return false;
  for (uint32_t i = 0; i < results.size(); ++i)
    addEdit(node::ReplaceUses, {body.result(op, i), results[i]});
  addEdit(node::EraseOp, {op});
  return true;
}

bool Simplification::keepRoot() {
  if (std::ranges::any_of(rw_.body->regions(root_),
                          [&](Region region) { return isPending(claims_.get(region)); }))
    return false;
  keeping_ = addEdit(node::ReplaceUses, {root_, root_});
  return true;
}

bool Simplification::insertBefore(Op op, Region region) {
  const Body &body = *rw_.body;
  Block entry = body.entry(region);
  if (region.id < firstBuilt_ || op.id >= firstBuilt_ || body.kind(op) < node::FirstOp ||
      (entry && (body.nextBlock(entry) || !body.arguments(entry).empty())))
    return false;
  if (entry)
    addEdit(node::InsertOps, {op}, {region});
  return true;
}

//===- Once it has succeeded ------------------------------------------------------------------===//

void Simplification::track() {
  if (std::exchange(tracking_, true))
    return;
  driver_.layout.ensure();
  driver_.uses.ensure();
  mustClean_ = driver_.phase->cleans;
}

Position Simplification::moveOps(Block from, Position position, Block into, bool withYield) {
  Body &body = *rw_.body;
  Layout &layout = driver_.layout;
  while (Op op = body.firstOp(from)) {
    if (!withYield && isYield(rw_, op))
      break;
    layout.unlink(op);
    layout.insertAfter(std::exchange(position, op), into, op);
    states_[op].sweep = 0;
  }
  return position;
}

void Simplification::adoptRegion(Region region, Op holder) {
  const Body &body = *rw_.body;
  driver_.layout.setHolder(region, holder);
  for (Block block : body.blocks(region))
    if (driver_.layout.regionOf(block) != region) {
      driver_.layout.setRegion(block, region);
      adopt(block, block, block);
    }
}

/// Puts the ops that were built in `from` after `position`, and carries out the edits among them.
Position Simplification::adopt(Block from, Position position, Block into) {
  Body &body = *rw_.body;
  Layout &layout = driver_.layout;
  for (Op op = body.cutAfter(from), next; op; op = next) {
    next = body.opAfter(op);
    switch (body.kind(op)) {
    case node::Erased:
      break;
    case node::ReplaceUses:
      replacements_.push({body.operand(op, 0), body.operand(op, 1)});
      break;
    case node::EraseOp:
      replaced_.push(Op(body.operand(op, 0)));
      break;
    case node::MoveOps: {
      Block entry = body.entry(body.regions(op)[0]);
      for (uint32_t i = 0; i < body[op].count; ++i)
        replacements_.push({body.arguments(entry)[i], body.operand(op, i)});
      position = moveOps(entry, position, into, false);
      break;
    }
    case node::MoveBlocks:
      body.moveBlocks(body.regions(op)[1], body.regions(op)[0]);
      for (Block block : body.blocks(body.regions(op)[0]))
        layout.setRegion(block, body.regions(op)[0]);
      break;
    case node::InsertOps:
      insertions_.push(op);
      break;
    default:
      layout.insertAfter(std::exchange(position, op), into, op);
      driver_.uses.add(op);
      states_[op] = {.depth = static_cast<uint16_t>(depth_), .changed = true};
      adopted_.push(op);
      for (size_t i = 0; i < body.regions(op).size(); ++i)
        adoptRegion(body.regions(op)[i], op);
    }
  }
  return position;
}

/// The rule started blocks of its own, so the root and what follows it go to the last of them.
void Simplification::splitAtRoot() {
  Body &body = *rw_.body;
  Layout &layout = driver_.layout;
  Block last = layout.blockOf(root_), first = body.entry(scratch_);
  Region region = layout.regionOf(last);
  body.cutAfter(layout.previous(root_));
  Position end;
  while (Block block = body.nextBlock(first)) {
    body.removeBlock(scratch_, first);
    body.insertBlock(region, std::exchange(last, block), block);
    layout.setRegion(block, region);
    end = adopt(block, block, block);
  }
  body.appendRest(end, root_);
  layout.setPrevious(root_, end);
  layout.setBlock(root_, last);
  for (Op op = root_; draining_ && op; op = body.opAfter(op))
    layout.setBlock(op, last);
  reshaped_ = again_ = true;
}

Op Simplification::commit() {
  Body &body = *rw_.body;
  Block built = body.entry(scratch_);
  bool stays = isPending(keeping_) || (!results_.empty() && results_[0] == body.result(root_, 0));
  Op only = body.firstOp(built);
  bool isIdle =
      stays && !body.nextBlock(built) && (!only || (only == keeping_ && !body.opAfter(only)));
  Op first = isIdle ? Op() : carryOut(stays);
  body.cutAfter(built);
  driver_.placement.moveTo({built, built, scratch_, 0});
  driver_.placement.forgetChanges();
  return first;
}

Op Simplification::carryOut(bool stays) {
  Body &body = *rw_.body;
  Layout &layout = driver_.layout;
  track();
  adopted_.clear();
  Block built = body.entry(scratch_);
  Position before = layout.previous(root_);
  adopt(built, before, layout.blockOf(root_));
  Op first = body.nextBlock(built) ? root_ : body.opAfter(before);
  if (body.nextBlock(built))
    splitAtRoot();
  // The sweep will come to what stands in the root's place, or further on in its block.
  size_t inOrder = draining_ ? 0 : adopted_.size();
  while (!insertions_.empty()) {
    Op edit = insertions_.pop(), anchor(body.operand(edit, 0));
    bool isAhead = inOrder == adopted_.size() && !draining_ && anchor != root_ &&
                   layout.blockOf(anchor) == layout.blockOf(root_) && !isSwept(anchor);
    adopt(body.entry(body.regions(edit)[0]), layout.previous(anchor), layout.blockOf(anchor));
    inOrder = isAhead ? adopted_.size() : inOrder;
  }

  for (uint32_t i = 0; !stays && i < results_.size(); ++i)
    replacements_.push({body.result(root_, i), results_[i]});
  applyReplacements();
  if (!stays)
    replaced_.push(root_);
  else if (!adopted_.empty())
    ++states_[root_].depth;
  for (Op op : replaced_)
    if (body.kind(op) != node::Erased)
      driver_.deadCode.erase(op);
  replaced_.clear();
  for (size_t i = adopted_.size(); i-- > 0;) {
    if (driver_.phase->cleans)
      driver_.deadCode.eraseIfDead(adopted_[i]);
    if (i >= inOrder && body.kind(adopted_[i]) != node::Erased) {
      revisit(adopted_[i]);
      again_ = true;
    }
  }
  // A new access gets its exact rank only in the next sweep.
  for (size_t i = 0; driver_.accesses.wasAsked() && i < adopted_.size(); ++i)
    again_ |= driver_.accesses.admit(adopted_[i]) && thorough_;
  settle();
  return first;
}

void Simplification::applyReplacements() {
  for (auto [from, to] : replacements_) {
    // A rule may name a value that it replaces.
    while (Value newer = forwarded_.get(to))
      to = newer;
    if (from != to) {
      forwarded_[from] = to;
      replaceUses(from, to);
    }
  }
  replacements_.clear();
}

void Simplification::replaceUses(Value from, Value to) {
  changed_.clear();
  driver_.uses.replace(from, to, changed_);
  for (Op user : changed_) {
    again_ |= driver_.accesses.forget(user) && thorough_;
    states_[user].changed = true;
    if (isSwept(user)) {
      revisit(user);
      again_ = true;
    }
  }
}

void Simplification::settle() {
  const Body &body = *rw_.body;
  Layout &layout = driver_.layout;
  DeadCode &deadCode = driver_.deadCode;
  auto clean = [&](Op op) {
    if (driver_.uses.count(op) == 0)
      deadCode.eraseIfDead(op);
  };
  if (mustClean_ && (driver_.inUnit || driver_.settings->roots.empty()))
    body.walk(body.top(), clean);
  else if (mustClean_)
    for (Op root : driver_.settings->roots)
      for (Region region : body.regions(root))
        for (Block block : body.blocks(region))
          body.walk(block, clean);
  mustClean_ = false;
  for (auto [op, hadEffect] : deadCode.erased) {
    // What was asked about the ops after it, or about the op around it, may now be false.
    if (isSwept(op) && !again_)
      again_ = graphs_ != 0 || isSwept(layout.holderOf(layout.blockOf(op))) ||
               (hadEffect && driver_.accesses.wasAsked());
    layout.unlink(op);
  }
  deadCode.erased.clear();
  Uses &uses = driver_.uses;
  for (Op op : uses.alerted)
    if (isSwept(op) && body.kind(op) != node::Erased)
      revisit(op);
  uses.alerted.clear();
  again_ |= std::exchange(uses.missedWatchers, false);
}

} // namespace spirule
