// Takes the input through the rules, in order.
#include "rewrite/Driver.h"

#include <utility>

namespace spirule {

Conversion::Conversion(Driver &driver)
    : driver(driver), rw(driver.rw), placement(driver.placement),
      matchers_(rw.rules.matchers.data()) {}

void Conversion::select(Plan &plan) {
  plan_ = &plan;
  plans_ = plan.data();
  builtGroups_ = plan.builtGroups();
  converting = plan.phase().convert != nullptr;
}

void Conversion::run() {
  Body &body = *rw.body;
  if (driver.phase->numbers)
    driver.values.clear();
  // Growing the tables of a long function would copy them. Room that stays unused costs no page.
  const size_t likely = 2 * size_t{body.size()};
  rw.slots_.reserve(body.size() + likely);
  placement.appended.reserve(likely);
  if (driver.phase->numbers)
    driver.values.expect(likely, body.size() + likely);
  makeRoom(0, 0);
  placement.begin(newBlock({}), newBlock({}));
  Block source = body.top(), output = newBlock({});
  rw.enterRegion();
  placement.start(output);
  visitBlock(source, false);
  if (!driver.stopped) {
    body.setTop(output);
    finish();
  }
  rw.slots_.clear();
}

void Conversion::finish() {
  bool listed = placement.appendedIsOutput;
  if (driver.phase->cleans && listed)
    driver.deadCode.remove(placement.appended);
  placement.finish();
  if (driver.phase->cleans && !listed)
    driver.deadCode.removeAll();
}

Op Conversion::visitBlock(Block block, bool stopsAtYield) {
  Location outerLocation = rw.location;
  uint32_t outerDepth = std::exchange(driver.depth, 0);
  bool wasTracing = std::exchange(rw.tracing_, false);
  const bool *outerGroups = std::exchange(rw.selected_, driver.plan->inputGroups());
  const Scratch::Level level = rw.scratchLevel();
  const bool quiet =
      driver.active && !(driver.settings->control && driver.settings->control->explain);
  const Body &body = *rw.body;
  Op op = body.firstOp(block);
  for (; op && !driver.stopped; op = body.opAfter(op)) {
    const Node &node = body[op];
    const OpPlan &plan = this->plan(node.kind);
    if (!body.opAfter(op) && stopsAtYield && (plan.traits & trait::Yields) != 0)
      break;
    rw.location = node.location;
    if (plan.plain && quiet) [[likely]] {
      if (bool matched = matchers_[node.kind](rw, op); !matched || driver.exhausted) [[unlikely]]
        settle(op, op, matched || (plan.inputFallback && driver.matchTraits(op)));
    } else if (node.kind != node::Erased) {
      visit(op);
    }
    rw.releaseScratch(level);
  }
  rw.location = outerLocation;
  driver.depth = outerDepth;
  rw.tracing_ = wasTracing;
  rw.selected_ = outerGroups;
  return op;
}

void Conversion::visit(Op op) {
  if ((plans_[rw.body->kind(op)].traits & (trait::ModuleLike | trait::FunctionLike)) != 0 ||
      !driver.active)
    visitScope(op);
  else
    rewrite(op);
}

void Conversion::visitScope(Op op) {
  driver.inScopeOf(op, [&] {
    if (driver.active) {
      rewrite(op);
    } else if (Op copy = clone(op)) {
      placement.append(copy);
      adopt(op, copy);
    }
  });
}

void Conversion::rewrite(Op op) {
  const OpPlan &plan = plans_[rw.body->kind(op)];
  // Rules for what is already output see its operands as they are now.
  Op subject = plan.target ? clone(op) : op;
  if (!subject)
    return;
  settle(op, subject,
         driver.explainer.isAskedHere() ? driver.explainer.matchAndExplain(subject)
                                        : driver.matchInput(subject));
}

/// What follows the rules: `op` stays, is reported, or stands for what they made of `subject`.
void Conversion::settle(Op op, Op subject, bool matched) {
  const OpPlan &plan = plans_[rw.body->kind(op)];
  if (driver.exhausted) [[unlikely]]
    return driver.explainer.reportExhaustion(subject);
  if (matched) [[likely]] {
    if (subject != op)
      adopt(op, subject);
    return;
  }
  if (driver.stopped)
    return;
  if (plan.illegal)
    return driver.explainer.reportUnmatched(subject);
  if (Op copy = plan.target ? subject : clone(op)) {
    placement.append(copy);
    adopt(op, copy);
    if (rw.body->kind(op) == node::Unit)
      driver.meetUnit(op);
  }
}

/// Makes the results of `op` stand for whatever those of `copy` do.
void Conversion::adopt(Op op, Op copy) {
  for (uint32_t i = 0, count = rw.body->resultCount(op); i < count; ++i) {
    Slot known = slot(rw.body->result(copy, i));
    slot(rw.body->result(op, i)) = known;
  }
}

Op Conversion::clone(Op op) {
  Body &body = *rw.body;
  const Node node = body[op];
  size_t extraCount = body.extras(op).size();
  auto *operands = rw.scratchIds<Value>(node.count);
  auto *extras = rw.scratchIds<Extra>(extraCount);
  bool complete = true;
  for (uint32_t i = 0; complete && i < node.count; ++i)
    complete = static_cast<bool>(operands[i] = kept(body.operand(op, i)));
  for (uint32_t i = 0; complete && i < extraCount; ++i)
    complete = static_cast<bool>(extras[i] = copyExtra(body.extras(op)[i], false));
  if (!complete) {
    if (!driver.stopped)
      driver.stop({Severity::Error, node.location,
                   "an operand of '" + driver.explainer.opName(op) +
                       "' has no value here that it could take"});
    return {};
  }
  rw.location = node.location;
  Op copy = body.addOp(rw.terms, node.kind, node.type, node.attrs, node.location,
                       {operands, node.count}, {extras, extraCount});
  for (Value made = copy; made.id < body.size(); ++made.id)
    slot(made) = {converting ? Value{} : made, made};
  return copy;
}

} // namespace spirule
