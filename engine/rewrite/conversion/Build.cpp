// Adds the ops that rules build, and takes each through the rules in its turn. The usual case is a
// straight line that writes in place, and leaves by a jump for anything else.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <utility>

namespace spirule {
namespace {

/// Most rules for built ops are folds, and most ops have nothing to fold.
[[gnu::always_inline]] inline bool isWorthTrying(const Rewriter &rw, OpPlan plan, Op op,
                                                 uint32_t count) {
  if (plan.alwaysTried || !plan.built)
    return plan.alwaysTried;
  const Body::View nodes = rw.body->view();
  const Value *operands = nodes.operands(nodes[op]).data();
  auto isConstant = [&](size_t i) { return rw.isConstant(nodes[operands[i]].kind); };
  if (count == 1)
    return isConstant(0);
  if (count == 2)
    return isConstant(1) || isConstant(0) || operands[0] == operands[1];
  return count != 3 || isConstant(2) || isConstant(1) || isConstant(0) ||
         operands[0] == operands[1] || operands[0] == operands[2] || operands[1] == operands[2];
}

} // namespace

[[gnu::always_inline]] inline bool Conversion::matchBuilt(Rewriter &rw, Op op, OpKind kind) {
  Driver &driver = *rw.driver_;
  const Conversion &self = driver.conversion;
  if (driver.depth >= Driver::kMaxDepth || driver.exhausted || driver.stopped) [[unlikely]] {
    driver.exhausted = !driver.stopped;
    return false;
  }
  const bool *outer = std::exchange(rw.selected_, self.builtGroups_);
  const OpPlan plan = self.plans_[kind];
  ++driver.depth;
  bool matched = (plan.built && self.matchers_[kind](rw, op)) ||
                 (plan.builtFallback && driver.matchTraits(op));
  --driver.depth;
  rw.selected_ = outer;
  return matched;
}

/// For an op that is declared, that starts a region, or that is not numbered but has rules.
[[gnu::noinline]] Value Conversion::settleApart(Rewriter &rw, Op op) {
  Driver &driver = *rw.driver_;
  OpKind kind = rw.body->kind(op);
  if (const OpPlan plan = driver.conversion.plans_[kind]; plan.built || plan.builtFallback) {
    if (matchBuilt(rw, op, kind))
      return rw.slots_[op.id].lowered ? rw.slots_[op.id].lowered : op;
    if (driver.exhausted)
      return {};
  }
  return driver.placement.place(op);
}

/// An op is listed even if a rule takes it, since one that equals it becomes the same.
[[gnu::noinline]] Value Conversion::simplifyOrPlace(Rewriter &rw, Op op, ValueTable::Spot spot) {
  Driver &driver = *rw.driver_;
  Value result = op;
  if (matchBuilt(rw, op, rw.body->kind(op))) {
    result = rw.slots_[op.id].lowered;
    if (!result || result == op)
      return op;
  } else if (driver.exhausted) [[unlikely]] {
    return {};
  } else {
    driver.placement.appendInRoom(rw, op);
  }
  driver.values.add(*rw.body, spot, op, rw.block_.id);
  return result;
}

template <int kCount> [[gnu::noinline]] Value Conversion::number(Rewriter &rw, Op op) {
  Driver &driver = *rw.driver_;
  const Body &body = *rw.body;
  const OpPlan plan = driver.conversion.plans_[body.kind(op)];
  const uint32_t count = kCount < 0 ? body[op].count : kCount;
  auto [equal, spot] = driver.values.find(body, op, count, plan.traits, [&](uint32_t id) {
    return driver.placement.dominatesHere(Block(id));
  });
  if (equal)
    if (Value known = rw.slots_[equal.id].lowered; body.kind(known) != node::Erased)
      return known;
  if (isWorthTrying(rw, plan, op, count))
    return simplifyOrPlace(rw, op, spot);
  driver.values.add(body, spot, op, rw.block_.id);
  driver.placement.appendInRoom(rw, op);
  return op;
}

/// `newest` is null if the op has no operand.
[[gnu::always_inline]] inline Value Conversion::settleBuilt(Rewriter &rw, Op op, OpKind kind,
                                                            uint32_t count, Value newest) {
  Driver &driver = *rw.driver_;
  const OpPlan &plan = driver.conversion.plans_[kind];
  if (!rw.cursor_ || driver.placement.declaring) [[unlikely]]
    return settleApart(rw, op);
  if (plan.numbered) {
    if (!newest || !driver.values.isUnused(newest))
      return count == 0 ? number<0>(rw, op) : count == 2 ? number<2>(rw, op) : number<-1>(rw, op);
    ValueTable::Spot spot{ValueTable::Spot::WithOperand, newest.id};
    if (isWorthTrying(rw, plan, op, count))
      return simplifyOrPlace(rw, op, spot);
    driver.values.add(*rw.body, spot, op, rw.block_.id);
  } else if (plan.built || plan.builtFallback) {
    return settleApart(rw, op);
  }
  driver.placement.appendInRoom(rw, op);
  return op;
}

/// For an op whose type is to be inferred, or that has several results.
[[gnu::noinline]] Value Conversion::giveType(Rewriter &rw, Op op, Value newest) {
  Body &body = *rw.body;
  if (!rw.driver_->giveType(op, body.type(op))) [[unlikely]]
    return {};
  for (Value made{op.id + 1}; made.id < body.size(); ++made.id)
    rw.driver_->conversion.slot(made) = {made, made};
  return settleBuilt(rw, op, body.kind(op), body[op].count, newest);
}

/// Adds a target op whose operands are written.
[[gnu::always_inline]] inline Value Conversion::addTarget(Rewriter &rw, OpKind kind, Type type,
                                                          Term attrs, uint32_t count,
                                                          uint32_t extraWords, Value first,
                                                          Value newest) {
  const OpPlan &plan = rw.driver_->conversion.plans_[kind];
  Body &body = *rw.body;
  bool typed = true;
  if (type) {
    CtorId ctor = rw.terms.ctor(type);
    typed = ctor != ResultsType::kId && ctor != PackType::kId;
  } else if ((plan.traits & trait::SameTypeAsFirst) != 0) {
    type = body.type(first);
  } else {
    typed = !plan.infers;
  }
  body.noteKind(kind);
  Op op = body.addWritten(kind, type, attrs, rw.location, count, extraWords);
  rw.slots_[op.id] = {op, op};
  return typed ? settleBuilt(rw, op, kind, count, newest) : giveType(rw, op, newest);
}

Value Conversion::buildSource(OpKind kind, Type type, Term attrs, Span<Value> operands,
                              Span<Extra> extras) {
  const OpPlan &plan = plans_[kind];
  Body &body = *rw.body;
  if (!type && (plan.traits & trait::SameTypeAsFirst) != 0)
    type = body.type(operands[0]);
  Op op = body.addOp(rw.terms, kind, {}, attrs, rw.location, operands, extras);
  if (!driver.giveType(op, type))
    return {};
  if (!hasRoom(rw, 0, 0))
    makeRoom(0, 0);
  if ((plan.traits & trait::Yields) != 0) {
    placement.append(op);
    return op;
  }
  if (matchBuilt(rw, op, kind))
    return op;
  if (plan.built || plan.illegal || driver.exhausted || driver.stopped)
    return {};
  Op copy = clone(op);
  if (!copy)
    return {};
  placement.append(copy);
  adopt(op, copy);
  return op;
}

/// Converting an operand or a region may add nodes, so the op is written only afterwards.
[[gnu::noinline]] Value Conversion::buildSlowly(OpKind kind, Type type, Term attrs,
                                                Span<Value> operands, Span<Extra> extras) {
  if (!driver.isSweeping())
    return driver.simplification.build(kind, type, attrs, operands, extras);
  if (!plan(kind).target)
    return buildSource(kind, type, attrs, operands, extras);
  if (plans_[kind].admission != OpPlan::Admitted && !driver.plan->admit(kind))
    return {};
  Body &body = *rw.body;
  plans_[kind].quick = !plans_[kind].builtFallback;
  size_t words = operands.size() + (extras.empty() ? 0 : 1 + extras.size());
  Value *parts = rw.scratchIds<Value>(words), *part = parts;
  Value newest;
  for (Value operand : operands) {
    if (*part = rw.lowered(operand); !*part)
      return {};
    newest.id = std::max(newest.id, part++->id);
  }
  if (!extras.empty())
    *part++ = Value(static_cast<uint32_t>(extras.size()));
  for (Extra extra : extras) {
    if (extra.id < driver.firstNew)
      extra = copyExtra(extra, true);
    if (*part++ = Value(extra.id); !extra || !placement.mayHold(extra))
      return {};
  }
  if (operands.size() > kMaxOperands)
    throw TooManyOperands{rw.location};
  if (!hasRoom(rw, 1, words))
    makeRoom(1, words);
  for (size_t i = 0; i < words; ++i)
    body.nextOperands()[i] = parts[i];
  return addTarget(rw, kind, type, attrs, operands.size(), words - operands.size(),
                   operands.empty() ? Value{} : parts[0], newest);
}

[[gnu::always_inline]] inline Value Conversion::build(Rewriter &rw, OpKind kind, Type type,
                                                      Term attrs, Span<Value> operands,
                                                      Span<Extra> extras) {
  Driver &driver = *rw.driver_;
  auto slowly = [&] { return driver.conversion.buildSlowly(kind, type, attrs, operands, extras); };
  if (!driver.conversion.plans_[kind].quick || operands.size() > kMaxOperands ||
      !hasRoom(rw, 1, operands.size() + 1 + extras.size())) [[unlikely]]
    return slowly();
  Value *const parts = rw.body->nextOperands(), *part = parts;
  Value newest;
  for (Value operand : operands) {
    if (*part = rw.slots_[operand.id].lowered; !*part) [[unlikely]]
      return slowly();
    newest.id = std::max(newest.id, part++->id);
  }
  *part = Value(static_cast<uint32_t>(extras.size()));
  for (Extra extra : extras)
    if (*++part = Value(extra.id); extra.id < driver.firstNew || !driver.placement.mayHold(extra))
        [[unlikely]]
      return slowly();
  return addTarget(rw, kind, type, attrs, operands.size(), extras.empty() ? 0 : 1 + extras.size(),
                   *parts, newest);
}

template <class... Values>
[[gnu::noinline]] Value Conversion::buildListed(Rewriter &rw, OpKind kind, Type type, Term attrs,
                                                Values... operands) {
  return rw.driver_->conversion.buildSlowly(kind, type, attrs, {operands...}, {});
}

template <class... Values>
[[gnu::always_inline]] inline Value Conversion::buildQuickly(Rewriter &rw, OpKind kind, Type type,
                                                             Term attrs, Values... operands) {
  if (!rw.driver_->conversion.plans_[kind].quick || !hasRoom(rw, 1, sizeof...(operands)) ||
      !(rw.slots_[operands.id].lowered && ...)) [[unlikely]]
    return buildListed(rw, kind, type, attrs, operands...);
  const Value lowered[] = {rw.slots_[operands.id].lowered..., Value{}};
  Value *parts = rw.body->nextOperands(), newest;
#pragma GCC unroll 3
  for (size_t i = 0; i != sizeof...(operands); ++i) {
    parts[i] = lowered[i];
    newest.id = std::max(newest.id, lowered[i].id);
  }
  return addTarget(rw, kind, type, attrs, sizeof...(operands), 0, lowered[0], newest);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs) {
  return Conversion::buildQuickly(*this, kind, type, attrs);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a) {
  return Conversion::buildQuickly(*this, kind, type, attrs, a);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a, Value b) {
  return Conversion::buildQuickly(*this, kind, type, attrs, a, b);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a, Value b, Value c) {
  return Conversion::buildQuickly(*this, kind, type, attrs, a, b, c);
}

Value Rewriter::buildAround(OpKind kind, Type type, Term attrs, Extra extra) {
  return Conversion::build(*this, kind, type, attrs, {}, {&extra, 1});
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Span<Value> operands,
                      Span<Extra> extras) {
  return Conversion::build(*this, kind, type, attrs, operands, extras);
}

} // namespace spirule
