#include "spirule/ir/Body.h"

#include "generated/prelude/Builtin.h"

namespace spirule {

void Body::clear() {
  nodes_.clear();
  operands_.clear();
  forwards_.clear();
  kinds_ = {};
  hasBlockChains_ = false;
  operands_.push({});
  add(node::None, {}, {}, 0);
  top_ = addBlock(0);
}

void Body::reserve(size_t nodes, size_t operands) {
  nodes_.reserve(nodes_.size() + nodes);
  operands_.reserve(operands_.size() + operands);
}

Op Body::lastOp(Block block) const {
  Op last;
  for (Op op : ops(block))
    last = op;
  return last;
}

Op Body::addOp(const Terms &terms, OpKind kind, Type type, Term attrs, Location location,
               Span<Value> operands, Span<Extra> extras) {
  Op op = add(kind, type, attrs, location, operands);
  if (!extras.empty()) {
    (*this)[op].hasExtras = 1;
    Value *place = operands_.extend(1 + extras.size());
    *place = Value(static_cast<uint32_t>(extras.size()));
    for (Extra extra : extras)
      *++place = Value(extra.id);
  }
  if (kind != node::Unit && terms.is<ResultsType>(type))
    addResults(op, terms.as<ResultsType>(type)->members);
  return op;
}

void Body::addResults(Op op, List<Type> types) {
  for (Type type : types)
    add(node::Result, type, Term{static_cast<uint32_t>(types.size())}, (*this)[op].location, {op});
}

void Body::setOperands(Op op, Span<Value> operands, Span<Extra> extras) {
  Node &node = (*this)[op];
  if (operands.size() > kMaxOperands)
    throw TooManyOperands{node.location};
  node.first_ = operands_.size();
  node.count = static_cast<uint16_t>(operands.size());
  node.hasExtras = extras.empty() ? 0 : 1;
  // Callers often pass an op's own extras back, and growing would move them.
  Vec<Value> all;
  all.append(operands);
  if (!extras.empty()) {
    all.push(Value(static_cast<uint32_t>(extras.size())));
    for (Extra extra : extras)
      all.push(Value(extra.id));
  }
  operands_.append(all);
}

void Body::setArguments(Block block, Span<Type> types) {
  Location location = (*this)[block].location;
  if (types.size() > kMaxOperands)
    throw TooManyOperands{location};
  uint32_t first = size();
  for (Type type : types)
    add(node::Argument, type, {}, location, {Value(block.id)});
  (*this)[block].first_ = operands_.size();
  (*this)[block].count = static_cast<uint16_t>(types.size());
  for (uint32_t i = 0; i < types.size(); ++i)
    operands_.push(Value(first + i));
}

Edge Body::addEdge(Block successor, Span<Value> passed, Location location) {
  if (passed.size() >= kMaxOperands)
    throw TooManyOperands{location};
  Edge edge(add(node::Edge, {}, {}, location, {Value(successor.id)}).id);
  (*this)[edge].count = static_cast<uint16_t>(passed.size() + 1);
  operands_.append(passed);
  return edge;
}

void Body::setPassed(Edge edge, Span<Value> values) {
  Vec<Value> all;
  all.push(Value(successor(edge).id));
  all.append(values);
  setOperands(Op(edge.id), all);
}

Position Body::splice(Position position, Block from) {
  Op last = lastOp(from);
  if (!last)
    return position;
  (*this)[last].next_ = (*this)[position].next_;
  (*this)[position].next_ = cutAfter(from).id;
  return last;
}

void Body::sweep() {
  Vec<Value> replacements;
  if (!forwards_.empty()) {
    replacements.assignZeros(size());
    for (auto [from, to] : forwards_)
      if (from != to)
        replacements[from.id] = to;
    for (auto [from, to] : forwards_) {
      // Bounded, since values in a graph region may be forwarded in a circle.
      for (uint32_t steps = forwards_.size(); steps > 0 && replacements[to.id]; --steps)
        to = replacements[to.id];
      for (Value at = from; replacements[at.id] && replacements[at.id] != to;) {
        Value next = replacements[at.id];
        replacements[at.id] = to;
        at = next;
      }
    }
    forwards_.clear();
  }
  sweep(top_, replacements);
}

void Body::sweep(Block block, Span<Value> replacements) {
  auto resolve = [&](NodeId user) {
    Value *used = &operands_[(*this)[user].first_];
    for (uint32_t i = 0; !replacements.empty() && i < (*this)[user].count; ++i)
      if (Value replacement = replacements[used[i].id])
        used[i] = replacement;
  };
  Position previous = block;
  for (Op op : ops(block)) {
    if (kind(op) == node::Erased) {
      removeAfter(previous);
      continue;
    }
    previous = op;
    resolve(op);
    for (Extra extra : extras(op)) {
      if (kind(extra) == node::Edge)
        resolve(extra);
      else
        for (Block inner : blocks(Region(extra)))
          sweep(inner, replacements);
    }
  }
}

} // namespace spirule
