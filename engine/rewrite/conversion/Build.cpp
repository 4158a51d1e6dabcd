// Adds the ops that rules build, and takes each through the rules in its turn. The usual case is a
// straight line that writes in place, and leaves by a jump for anything else.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <utility>

namespace spirule {

[[gnu::always_inline]] inline bool Conversion::matchBuilt(Op op, OpKind kind) {
  if (driver.depth >= Driver::kMaxDepth || driver.exhausted || driver.stopped) [[unlikely]] {
    driver.exhausted = !driver.stopped;
    return false;
  }
  const bool *outer = std::exchange(rw.selected_, builtGroups_);
  ++driver.depth;
  bool matched = (plans_[kind].built && matchers_[kind](rw, op)) ||
                 (plans_[kind].builtFallback && driver.matchTraits(op));
  --driver.depth;
  rw.selected_ = outer;
  return matched;
}

[[gnu::always_inline]] inline Value Conversion::place(Op op) {
  if (placement.declaring || !rw.cursor_) [[unlikely]]
    return placement.place(op);
  placement.appendInRoom(op);
  return op;
}

/// An op that an earlier one equals becomes what that one did.
[[gnu::always_inline]] inline Value Conversion::simplifyOrPlace(Op op, OpKind kind,
                                                                Span<Value> operands) {
  const OpPlan &plan = plans_[kind];
  const Body &body = *rw.body;
  const bool numbers = plan.numbered && rw.cursor_ && !placement.declaring;
  ValueTable::Search search{};
  if (numbers) {
    search = driver.values.find(body, op, operands, plan.traits,
                                [&](uint32_t id) { return placement.dominatesHere(Block(id)); });
    if (search.equal)
      if (Value known = rw.slots_[search.equal.id].lowered; body.kind(known) != node::Erased)
        return known;
  }
  Value result = op;
  if (plan.built || plan.builtFallback) {
    if (matchBuilt(op, kind)) {
      result = rw.slots_[op.id].lowered;
      if (!result || result == op)
        return op;
    } else if (driver.exhausted) {
      return {};
    }
  }
  if (numbers)
    driver.values.add(body, search, op, rw.block_.id);
  return result == op ? place(op) : result;
}

[[gnu::noinline]] Value Conversion::simplifyOrPlace(Op op, OpKind kind) {
  return simplifyOrPlace(op, kind, rw.body->operands(op));
}

[[gnu::noinline]] bool Conversion::giveType(Op op, Type type) {
  if (!driver.giveType(op, type)) [[unlikely]]
    return false;
  for (Value made{op.id + 1}; made.id < rw.body->size(); ++made.id)
    slot(made) = {made, made};
  return true;
}

/// Adds a target op whose operands are written. If they are few, `known` has them again.
template <class... Values>
[[gnu::always_inline]] inline Value Conversion::addTarget(OpKind kind, Type type, Term attrs,
                                                          uint32_t count, uint32_t extraWords,
                                                          Values... known) {
  const OpPlan &plan = plans_[kind];
  Body &body = *rw.body;
  bool typed = false;
  if (type) {
    CtorId ctor = rw.terms.ctor(type);
    typed = ctor != ResultsType::kId && ctor != PackType::kId;
  } else if ((plan.traits & trait::SameTypeAsFirst) != 0) {
    type = body.type(*body.nextOperands());
    typed = true;
  } else {
    typed = !plan.infers;
  }
  Op op = body.addWritten(kind, type, attrs, rw.location, count, extraWords);
  rw.slots_[op.id] = {op, op};
  if (!typed && !giveType(op, type)) [[unlikely]]
    return {};
  if (!plan.built && !plan.builtFallback && !plan.numbered)
    return place(op);
  if constexpr (sizeof...(known) != 0)
    return simplifyOrPlace(op, kind, {known...});
  else
    return simplifyOrPlace(op, kind);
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
  if (!hasRoom(0, 0))
    makeRoom(0, 0);
  if ((plan.traits & trait::Yields) != 0) {
    placement.append(op);
    return op;
  }
  if (matchBuilt(op, kind))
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
  body.noteKind(kind);
  plans_[kind].quick = !plans_[kind].builtFallback;
  size_t words = operands.size() + (extras.empty() ? 0 : 1 + extras.size());
  Value *parts = rw.scratchIds<Value>(words), *part = parts;
  for (Value operand : operands)
    if (*part = rw.lowered(operand); !*part++)
      return {};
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
  if (!hasRoom(1, words))
    makeRoom(1, words);
  for (size_t i = 0; i < words; ++i)
    body.nextOperands()[i] = parts[i];
  return addTarget(kind, type, attrs, operands.size(), words - operands.size());
}

[[gnu::always_inline]] inline Value Conversion::build(OpKind kind, Type type, Term attrs,
                                                      Span<Value> operands, Span<Extra> extras) {
  if (!plans_[kind].quick || operands.size() > kMaxOperands ||
      !hasRoom(1, operands.size() + 1 + extras.size())) [[unlikely]]
    return buildSlowly(kind, type, attrs, operands, extras);
  Value *part = rw.body->nextOperands();
  for (Value operand : operands)
    if (*part = rw.slots_[operand.id].lowered; !*part++) [[unlikely]]
      return buildSlowly(kind, type, attrs, operands, extras);
  *part = Value(static_cast<uint32_t>(extras.size()));
  for (Extra extra : extras)
    if (*++part = Value(extra.id); extra.id < driver.firstNew || !placement.mayHold(extra))
        [[unlikely]]
      return buildSlowly(kind, type, attrs, operands, extras);
  return addTarget(kind, type, attrs, operands.size(), extras.empty() ? 0 : 1 + extras.size());
}

template <class... Values>
[[gnu::noinline]] Value Conversion::buildListed(OpKind kind, Type type, Term attrs,
                                                Values... operands) {
  return buildSlowly(kind, type, attrs, {operands...}, {});
}

template <class... Values>
[[gnu::always_inline]] inline Value Conversion::buildQuickly(OpKind kind, Type type, Term attrs,
                                                             Values... operands) {
  if (!plans_[kind].quick || !hasRoom(1, sizeof...(operands))) [[unlikely]]
    return buildListed(kind, type, attrs, operands...);
  Value *part = rw.body->nextOperands();
  const Slot *slots = rw.slots_.data();
  return [&](auto... lowered) __attribute__((always_inline)) {
    if (!((*part++ = lowered) && ...)) [[unlikely]]
      return buildListed(kind, type, attrs, operands...);
    return addTarget(kind, type, attrs, sizeof...(operands), 0, lowered...);
  }(slots[operands.id].lowered...);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a) {
  return conversion_->buildQuickly(kind, type, attrs, a);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a, Value b) {
  return conversion_->buildQuickly(kind, type, attrs, a, b);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a, Value b, Value c) {
  return conversion_->buildQuickly(kind, type, attrs, a, b, c);
}

Value Rewriter::buildAround(OpKind kind, Type type, Term attrs, Extra extra) {
  return conversion_->build(kind, type, attrs, {}, {&extra, 1});
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Span<Value> operands,
                      Span<Extra> extras) {
  return conversion_->build(kind, type, attrs, operands, extras);
}

} // namespace spirule
