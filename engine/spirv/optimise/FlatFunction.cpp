#include "spirv/optimise/FlatFunction.h"

#include <utility>

namespace spirule::optimise {

FlatFunction::FlatFunction(Rewriter &rewriter, Body &body, const Environment &environment)
    : rewriter(rewriter), terms(rewriter.terms), body(body), environment(environment),
      function_(functionOf(rewriter.rules, body)) {}

std::optional<Int> FlatFunction::numberOf(Value value) const {
  if (body.kind(value) != op::spirv_Constant)
    return std::nullopt;
  return binary::numberIn(terms, terms.lookup(body[value].attrs, key::value));
}

void FlatFunction::replace(Value from, Value to) {
  if (from.id >= replacements_.size())
    replacements_.appendZeros(body.size() - replacements_.size());
  // Only code in which a value depends on itself could close a cycle.
  if (to = resolve(to); to != from)
    replacements_[from.id] = to;
}

Value FlatFunction::follow(Value value) {
  Value last = value;
  while (last.id < replacements_.size() && replacements_[last.id])
    last = replacements_[last.id];
  while (value != last)
    value = std::exchange(replacements_[value.id], last);
  return last;
}

void FlatFunction::resolveUses(Op op) {
  if (replacements_.empty())
    return;
  for (uint32_t i = 0; Value operand : body.operands(op))
    body.setOperand(op, i++, resolve(operand));
  if (body[op].hasExtras)
    for (Edge edge : body.edges(op))
      for (uint32_t i = 0; Value passed : body.passed(edge))
        body.setPassed(edge, i++, resolve(passed));
}

void FlatFunction::commit(bool resolved) {
  if (!resolved && !replacements_.empty())
    for (Block block : body.blocks(region()))
      for (Op op : body.ops(block))
        resolveUses(op);
  while (!unplaced_.empty())
    body.insertAfter(entry(), unplaced_.pop());
  replacements_.clear();
  references_.clear();
}

Value FlatFunction::reference(OpKind kind, Type type, Term attrs) {
  Op &known = references_[{kind, type.id, attrs.id}];
  if (!known)
    unplaced_.push(known = body.add(kind, type, attrs, body[function_].location));
  return known;
}

Op FlatFunction::add(Position &position, OpKind kind, Type type, Term attrs, Location location,
                     Span<Value> operands, Span<Extra> extras) {
  Op op = extras.empty() ? body.add(kind, type, attrs, location, operands)
                         : body.addOp(terms, kind, type, attrs, location, operands, extras);
  body.insertAfter(std::exchange(position, op), op);
  return op;
}

Op FlatFunction::addVariable(Position &position, Type type, Term attrs, Location location) {
  Int storage = enumerant::StorageClass_Function;
  attrs = terms.with(attrs, key::storage_class,
                     terms.get(EnumAttr{enumeration::StorageClass, storage}));
  return add(position, op::spirv_Variable, terms.get(PointerType{type, storage}), attrs, location);
}

Edge FlatFunction::edgeWithoutValues(Block to, Location location) {
  Vec<Value> passed;
  for (size_t i = 0; i < body.arguments(to).size(); ++i)
    passed.push(undefined(body.type(body.arguments(to)[i])));
  return body.addEdge(to, passed, location);
}

void FlatFunction::changeArguments(Block block, Span<uint8_t> kept, Span<Type> added) {
  Vec<Value> staying;
  Vec<Type> types;
  for (size_t i = 0; i < kept.size(); ++i)
    if (kept[i] != 0) {
      staying.push(body.arguments(block)[i]);
      types.push(body.type(staying.back()));
    }
  types.append(added);
  body.setArguments(block, types);
  for (uint32_t i = 0; i < staying.size(); ++i) {
    Value argument = body.arguments(block)[i];
    body[argument].location = body[staying[i]].location;
    body[argument].attrs = body[staying[i]].attrs;
    replace(staying[i], argument);
  }
}

} // namespace spirule::optimise
