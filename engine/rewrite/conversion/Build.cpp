// Adds the ops that rules build, and takes each through the rules in its turn. The usual case is a
// straight line that writes in place, and leaves by a jump for anything else.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <utility>

namespace spirule {
namespace {

bool isOneType(const Terms &terms, Type type) {
  CtorId ctor = terms.ctor(type);
  return ctor != ResultsType::kId && ctor != PackType::kId;
}

/// Most rules for built ops are folds, and most ops have nothing to fold.
template <int kCount>
[[gnu::always_inline]] inline bool isWorthTrying(const Body &body, const OpPlan *plans, Op op,
                                                 const OpPlan &plan) {
  if (plan.alwaysTried || !plan.built || kCount <= 0)
    return plan.alwaysTried || plan.built;
  const Value *operands = body.operands(op).data();
  const Value a = operands[0], b = operands[kCount / 2], c = operands[kCount - 1];
  uint32_t traits =
      plans[body.kind(a)].traits | plans[body.kind(b)].traits | plans[body.kind(c)].traits;
  return (traits & trait::ConstantLike) != 0 || (kCount > 1 && a == c) ||
         (kCount > 2 && (a == b || b == c));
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

template <int kCount>
[[gnu::noinline]] Value Conversion::number(Rewriter &rw, Op op, const OpPlan &plan) {
  Driver &driver = *rw.driver_;
  const Body &body = *rw.body;
  const OpPlan *plans = driver.conversion.plans_;
  auto [equal, spot] =
      driver.values.find(body, op, kCount < 0 ? body[op].count : kCount, plan.traits,
                         [&](uint32_t id) { return driver.placement.dominatesHere(Block(id)); });
  if (equal)
    if (Value known = rw.slots_[equal.id].lowered; body.kind(known) != node::Erased)
      return known;
  if (isWorthTrying<kCount>(body, plans, op, plan))
    return simplifyOrPlace(rw, op, spot);
  driver.values.add(body, spot, op, rw.block_.id);
  driver.placement.appendInRoom(rw, op);
  return op;
}

template <int kCount>
[[gnu::noinline]] Value Conversion::settleBuilt(Rewriter &rw, Op op, Value newest,
                                                const OpPlan &plan) {
  Driver &driver = *rw.driver_;
  if (!rw.cursor_ || driver.placement.declaring) [[unlikely]]
    return settleApart(rw, op);
  if (plan.numbered) {
    if (kCount == 0 || (kCount < 0 && !newest) || !driver.values.isUnused(newest))
      return number<kCount>(rw, op, plan);
    ValueTable::Spot spot{ValueTable::Spot::WithOperand, newest.id};
    if (isWorthTrying<kCount>(*rw.body, driver.conversion.plans_, op, plan))
      return simplifyOrPlace(rw, op, spot);
    driver.values.add(*rw.body, spot, op, rw.block_.id);
  } else if (plan.built || plan.builtFallback) {
    return settleApart(rw, op);
  }
  driver.placement.appendInRoom(rw, op);
  return op;
}

template <int kCount>
[[gnu::noinline]] Value Conversion::inferType(Rewriter &rw, Op op, Value newest,
                                              const OpPlan &plan) {
  Type type;
  if (!rw.rules.ops[rw.body->kind(op)].infer(rw, op, type)) [[unlikely]] {
    rw.driver_->explainer.explainMisfit(op);
    return {};
  }
  (*rw.body)[op].type = type;
  return isOneType(rw.terms, type) ? settleBuilt<kCount>(rw, op, newest, plan)
                                   : giveResults(rw, op, newest, plan);
}

[[gnu::noinline]] Value Conversion::giveResults(Rewriter &rw, Op op, Value newest,
                                                const OpPlan &plan) {
  Body &body = *rw.body;
  if (!rw.driver_->giveType(op, body.type(op))) [[unlikely]]
    return {};
  for (Value made{op.id + 1}; made.id < body.size(); ++made.id)
    rw.driver_->conversion.slot(made) = {made, made};
  return settleBuilt<-1>(rw, op, newest, plan);
}

/// Adds a target op whose operands are written.
template <int kCount>
[[gnu::always_inline]] inline Value
Conversion::addTarget(Rewriter &rw, OpKind kind, Type type, Term attrs, uint32_t count,
                      uint32_t extraWords, Value first, Value newest) {
  Body &body = *rw.body;
  Op op = body.addWritten(kind, type, attrs, rw.location, count, extraWords);
  body.noteKind(kind);
  rw.slots_[op.id] = {op, op};
  const OpPlan &plan = rw.driver_->conversion.plans_[kind];
  if (type) {
    if (!isOneType(rw.terms, type)) [[unlikely]]
      return giveResults(rw, op, newest, plan);
  } else if ((plan.traits & trait::SameTypeAsFirst) != 0) {
    body[op].type = body.type(first);
  } else if (plan.infers) {
    return inferType<kCount>(rw, op, newest, plan);
  }
  return settleBuilt<kCount>(rw, op, newest, plan);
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
  return addTarget<-1>(rw, kind, type, attrs, operands.size(), words - operands.size(),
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
  return addTarget<-1>(rw, kind, type, attrs, operands.size(),
                       extras.empty() ? 0 : 1 + extras.size(), *parts, newest);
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
  return addTarget<sizeof...(operands)>(rw, kind, type, attrs, sizeof...(operands), 0, lowered[0],
                                        newest);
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
