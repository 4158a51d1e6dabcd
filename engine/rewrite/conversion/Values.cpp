// What source values become: converted values, packs of them, and the casts that join a converted
// value to an op that stays.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule {

void Conversion::makeRoom(size_t nodes, size_t operands) {
  Body &body = *rw.body;
  // Slots are cleared a little ahead of their use, so that they are in cache. A short function gets
  // less room, since a pass keeps thousands of them.
  const size_t ahead = std::min(256U, body.size());
  if (placement.appended.size() > driver.settings->maxOps && !driver.stopped) [[unlikely]]
    driver.stop({Severity::Error, rw.location,
                 "with this op, the function exceeds the limit of " +
                     std::to_string(driver.settings->maxOps) + " ops"});
  size_t wanted = body.size() + nodes + ahead;
  body.reserve(nodes + ahead, operands + ahead);
  if (wanted > rw.slots_.size())
    rw.slots_.appendZeros(wanted - rw.slots_.size());
  placement.appended.reserve(rw.slots_.size() - driver.firstNew);
  if (driver.phase->numbers)
    driver.values.reserve(rw.slots_.size() - driver.firstNew, rw.slots_.size());
}

bool Conversion::convert(Type type, Type &converted) {
  converted = type;
  if (!converting || driver.phase->convert(rw, type, converted))
    return true;
  if (rw.tracing_)
    rw.because("the type " + driver.explainer.describe(type) +
               " has no counterpart on this target");
  return false;
}

/// Casts `inputs`, which stand for `source`, right after the newest of them is defined.
Op Conversion::cast(Value source, Span<Value> inputs, Type type) {
  Body &body = *rw.body;
  Position position = inputs.size() == 1 ? body.definition(inputs[0]) : rw.cursor_;
  Op op = body.addOp(rw.terms, rw.rules.bridge, type, {}, body[source].location, inputs);
  for (Value made = op; made.id < body.size(); ++made.id)
    slot(made) = {made, made};
  if (position == rw.cursor_)
    placement.append(op);
  else
    body.insertAfter(position, op);
  placement.appendedIsOutput = false;
  rw.changes_.push({source, slot(source), op});
  return op;
}

Value Conversion::lower(Value value) {
  Value same = slot(value).other;
  Type converted;
  if (!same || rw.body->kind(same) == node::Pack || !convert(rw.body->type(value), converted) ||
      rw.terms.is<PackType>(converted))
    return {};
  Value made = converted == rw.body->type(same) ? same : cast(value, {same}, converted);
  return slot(value).lowered = made;
}

Value Conversion::kept(Value value) {
  Slot known = slot(value);
  // Without a conversion nothing would remove a cast, so a rule's choice of type stands.
  if (!converting && known.lowered)
    return known.lowered;
  Type type = rw.body->type(value);
  for (Value candidate : {known.other, known.lowered})
    if (candidate && rw.body->kind(candidate) != node::Pack && rw.body->type(candidate) == type)
      return candidate;
  if (known.lowered) {
    Value made = cast(value, {known.lowered}, type);
    return slot(value).other = made;
  }
  // A pack is cast anew for each use, where the use is.
  ListBuilder leaves;
  if (!known.other || !flatten(value, leaves))
    return {};
  return cast(value, rw.values(leaves.words()), type);
}

Op Conversion::packOf(Value value) {
  if (!driver.isSweeping())
    return {};
  Slot known = slot(value);
  if (known.lowered || !known.other)
    return {};
  if (rw.body->kind(known.other) == node::Pack)
    return Op(known.other);

  Type type = rw.body->type(value), converted;
  ListBuilder types;
  if (!convert(type, converted) || !rw.terms.is<PackType>(converted) || !flatTypes(type, types))
    return {};
  Op op = cast(value, {known.other}, rw.resultsType(types.words()));
  List<Value> leaves = rw.list(rw.results(op));
  return Op(slot(regroup(type, leaves)).other);
}

Value Conversion::pack(Type type, Span<Value> parts) {
  Value made = rw.body->add(node::Pack, type, {}, rw.location, parts);
  if (driver.isSweeping())
    slot(made) = {{}, made};
  return made;
}

Value Conversion::lift(Type type, Value value) {
  if (rw.body->type(value) == type || !driver.isSweeping())
    return value;
  Value converted = rw.lowered(value);
  if (!converted) {
    Op several = packOf(value);
    return several ? pack(type, rw.values(rw.list(rw.body->operands(several)))) : Value{};
  }
  if (rw.body->type(converted) == type)
    return converted;
  Value made = rw.body->add(node::Lifted, type, {}, rw.location, {converted});
  slot(made) = {converted, {}};
  return made;
}

bool Conversion::flatten(Value value, ListBuilder &leaves) {
  if (Value converted = rw.lowered(value)) {
    leaves.push(rw, toWord(converted));
    return true;
  }
  Op several = packOf(value);
  for (uint32_t i = 0; several && i < (*rw.body)[several].count; ++i)
    if (!flatten(rw.body->operand(several, i), leaves))
      return false;
  return static_cast<bool>(several);
}

bool Conversion::flatTypes(Type type, ListBuilder &leaves) {
  Type converted = type;
  if (!rw.terms.is<PackType>(type) && !convert(type, converted))
    return false;
  auto several = rw.terms.as<PackType>(converted);
  if (!several) {
    leaves.push(rw, toWord(converted));
    return true;
  }
  for (Type member : several->members) {
    // A vector may be a pack of one piece of its own type.
    if (member == type)
      leaves.push(rw, toWord(member));
    else if (!flatTypes(member, leaves))
      return false;
  }
  return true;
}

Value Conversion::regroup(Type type, List<Value> &leaves) {
  Type converted = type;
  if (!rw.terms.is<PackType>(type) && !convert(type, converted))
    return {};
  auto several = rw.terms.as<PackType>(converted);
  if (!several) {
    if (leaves.empty())
      return {};
    Value leaf = leaves[0];
    leaves = leaves.words().drop(1);
    // A leaf of a type that needs no conversion keeps its own: a pointer may differ in its length.
    return converted == type ? leaf : lift(type, leaf);
  }
  auto count = static_cast<size_t>(several->members.size());
  Value *parts = rw.scratchIds<Value>(count);
  for (size_t i = 0; i < count; ++i)
    if (parts[i] = regroup(several->members[static_cast<Int>(i)], leaves); !parts[i])
      return {};
  return pack(type, {parts, count});
}

bool Conversion::replace(Value result, Value by) {
  Slot known = slot(by);
  if (!known.lowered) [[unlikely]] {
    if (known.other && rw.body->type(by) == rw.body->type(result)) {
      slot(result) = known;
      return true;
    }
    known.lowered = rw.lowered(by);
    known.other = known.lowered ? Value{} : packOf(by);
    if (!known.lowered && !known.other)
      return false;
  }
  slot(result) = known;
  return true;
}

Value Conversion::newestCopy(Value value) {
  for (;;) {
    Slot known = slot(value);
    Value next = known.lowered ? known.lowered : known.other;
    if (!next || next == value || known.other == value || rw.body->kind(next) == node::Pack)
      return value;
    value = next;
  }
}

Value Conversion::refresh(Value value) {
  Slot known = slot(value);
  if (!known.lowered && !known.other)
    return value;
  if (known.lowered || rw.body->kind(known.other) != node::Pack) {
    Value made = known.lowered ? known.lowered : known.other, newest = newestCopy(made);
    return newest == made ? value : lift(rw.body->type(value), newest);
  }
  size_t count = (*rw.body)[known.other].count;
  Value *parts = rw.scratchIds<Value>(count);
  for (uint32_t i = 0; i < count; ++i)
    if (parts[i] = refresh(rw.body->operand(Op(known.other), i)); !parts[i])
      return {};
  return pack(rw.body->type(value), {parts, count});
}

} // namespace spirule
