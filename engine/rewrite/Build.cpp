// Adds the ops that rules build, and takes each through the rules in its turn. The usual case is a
// straight line that writes in place, and leaves by a jump for anything else.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <utility>

namespace spirule {

[[gnu::always_inline]] inline bool Driver::matchBuilt(Op op, OpKind kind) {
  if (depth >= kMaxDepth || exhausted || stopped) [[unlikely]] {
    exhausted = !stopped;
    return false;
  }
  const bool *outer = std::exchange(rw.selected_, rw.included_);
  ++depth;
  bool matched = (plans[kind].built && matchers_[kind](rw, op)) ||
                 (plans[kind].builtFallback && matchTraits(op));
  --depth;
  rw.selected_ = outer;
  return matched;
}

/// Gives the newest op its results, inferring their types if need be. No value is of a PackType.
[[gnu::always_inline]] inline bool Driver::giveType(Op op, Type type) {
  Body &body = *rw.body;
  OpKind kind = body.kind(op);
  if (!type && plans[kind].infers && !rw.rules.ops[kind].infer(rw, op, type)) [[unlikely]] {
    explainMisfit(op);
    return false;
  }
  body[op].type = type;
  CtorId ctor = rw.terms.ctor(type);
  if (ctor == ResultsType::kId) [[unlikely]]
    body.addResults(op, ResultsType::read(rw.terms, type).members);
  return ctor != PackType::kId;
}

bool Driver::isRepeatedDeclaration(Op op) {
  const Node &node = (*rw.body)[op];
  bool named = rw.attr(op, key::sym_name) || (node.count == 0 && !node.hasExtras && !node.type);
  return rw.block_ == declarations.block && named &&
         !declared.insert({node.kind, node.attrs.id, node.type.id}).second;
}

[[gnu::noinline]] Value Driver::place(Op op) {
  if (!declaring || !isRepeatedDeclaration(op))
    append(op);
  return op;
}

[[gnu::always_inline]] inline Value Driver::placeQuickly(Op op) {
  if (declaring || !rw.cursor_) [[unlikely]]
    return place(op);
  Position previous = std::exchange(rw.cursor_, op);
  rw.body->append(previous, op);
  *appended.extendInRoom(1) = {op, previous};
  return op;
}

[[gnu::noinline]] Value Driver::simplifyOrPlace(Op op, OpKind kind) {
  if (matchBuilt(op, kind)) {
    Value lowered = rw.slots_[op.id].lowered;
    return lowered ? lowered : op;
  }
  return exhausted ? Value{} : placeQuickly(op);
}

[[gnu::noinline]] Value Driver::typeAndPlace(Op op, Type type) {
  if (!giveType(op, type)) [[unlikely]]
    return {};
  for (Value made{op.id + 1}; made.id < rw.body->size(); ++made.id)
    slot(made) = {made, made};
  OpKind kind = rw.body->kind(op);
  return plans[kind].built || plans[kind].builtFallback ? simplifyOrPlace(op, kind)
                                                        : placeQuickly(op);
}

/// Adds a target op whose operands are written.
[[gnu::always_inline]] inline Value Driver::addTarget(OpKind kind, Type type, Term attrs,
                                                      uint32_t count, uint32_t extraWords) {
  const OpPlan plan = plans[kind];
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
  Op op = body.addWritten(kind, type, attrs, location, count, extraWords);
  rw.slots_[op.id] = {op, op};
  if (!typed)
    return typeAndPlace(op, type);
  return plan.built || plan.builtFallback ? simplifyOrPlace(op, kind) : placeQuickly(op);
}

Value Driver::buildSource(OpKind kind, Type type, Term attrs, Span<Value> operands,
                          Span<Extra> extras) {
  const OpPlan &plan = plans[kind];
  Body &body = *rw.body;
  if (!type && (plan.traits & trait::SameTypeAsFirst) != 0)
    type = body.type(operands[0]);
  Op op = body.addOp(rw.terms, kind, {}, attrs, location, operands, extras);
  if (!giveType(op, type))
    return {};
  if (!hasRoom(0, 0))
    makeRoom(0, 0);
  if ((plan.traits & trait::Yields) != 0) {
    append(op);
    return op;
  }
  if (matchBuilt(op, kind))
    return op;
  if (plan.built || plan.illegal || exhausted || stopped)
    return {};
  Op copy = clone(op);
  if (!copy)
    return {};
  append(copy);
  adopt(op, copy);
  return op;
}

/// Converting an operand or a region may add nodes, so the op is written only afterwards.
[[gnu::noinline]] Value Driver::buildSlowly(OpKind kind, Type type, Term attrs,
                                            Span<Value> operands, Span<Extra> extras) {
  if (!planOf(kind).target)
    return buildSource(kind, type, attrs, operands, extras);
  if (plans[kind].admission != OpPlan::Admitted && !admit(kind))
    return {};
  Body &body = *rw.body;
  body.noteKind(kind);
  plans[kind].quick = !plans[kind].builtFallback;
  size_t words = operands.size() + (extras.empty() ? 0 : 1 + extras.size());
  Value *parts = rw.scratchIds<Value>(words), *part = parts;
  for (Value operand : operands)
    if (*part = rw.lowered(operand); !*part++)
      return {};
  if (!extras.empty())
    *part++ = Value(static_cast<uint32_t>(extras.size()));
  for (Extra extra : extras) {
    if (extra.id < firstNew)
      extra = copyExtra(extra, true);
    if (*part++ = Value(extra.id); !extra)
      return {};
  }
  if (operands.size() > kMaxOperands)
    throw TooManyOperands{location};
  if (!hasRoom(1, words))
    makeRoom(1, words);
  for (size_t i = 0; i < words; ++i)
    body.nextOperands()[i] = parts[i];
  return addTarget(kind, type, attrs, operands.size(), words - operands.size());
}

[[gnu::always_inline]] inline Value Driver::build(OpKind kind, Type type, Term attrs,
                                                  Span<Value> operands, Span<Extra> extras) {
  if (!plans[kind].quick || operands.size() > kMaxOperands ||
      !hasRoom(1, operands.size() + 1 + extras.size())) [[unlikely]]
    return buildSlowly(kind, type, attrs, operands, extras);
  Value *part = rw.body->nextOperands();
  for (Value operand : operands)
    if (*part = rw.slots_[operand.id].lowered; !*part++) [[unlikely]]
      return buildSlowly(kind, type, attrs, operands, extras);
  *part = Value(static_cast<uint32_t>(extras.size()));
  for (Extra extra : extras)
    if (*++part = Value(extra.id); extra.id < firstNew) [[unlikely]]
      return buildSlowly(kind, type, attrs, operands, extras);
  return addTarget(kind, type, attrs, operands.size(), extras.empty() ? 0 : 1 + extras.size());
}

template <class... Values>
[[gnu::noinline]] Value Driver::buildListed(OpKind kind, Type type, Term attrs,
                                            Values... operands) {
  return buildSlowly(kind, type, attrs, {operands...}, {});
}

template <class... Values>
[[gnu::always_inline]] inline Value Driver::buildQuickly(OpKind kind, Type type, Term attrs,
                                                         Values... operands) {
  if (!plans[kind].quick || !hasRoom(1, sizeof...(operands))) [[unlikely]]
    return buildListed(kind, type, attrs, operands...);
  Value *part = rw.body->nextOperands();
  const Slot *slots = rw.slots_.data();
  if (!((*part++ = slots[operands.id].lowered) && ...)) [[unlikely]]
    return buildListed(kind, type, attrs, operands...);
  return addTarget(kind, type, attrs, sizeof...(operands), 0);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a) {
  return driver_->buildQuickly(kind, type, attrs, a);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a, Value b) {
  return driver_->buildQuickly(kind, type, attrs, a, b);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a, Value b, Value c) {
  return driver_->buildQuickly(kind, type, attrs, a, b, c);
}

Value Rewriter::buildAround(OpKind kind, Type type, Term attrs, Extra extra) {
  return driver_->build(kind, type, attrs, {}, {&extra, 1});
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Span<Value> operands,
                      Span<Extra> extras) {
  return driver_->build(kind, type, attrs, operands, extras);
}

} // namespace spirule
