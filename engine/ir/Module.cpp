#include "spirule/ir/Module.h"

#include <algorithm>
#include <utility>

namespace spirule {
namespace {

class Copier {
public:
  Copier(const Terms &terms, const Body &from, Body &to, Vec<Value> &copies)
      : terms_(terms), from_(from), to_(to), copies_(copies) {}

  Op copy(Op op) {
    const Node node = from_[op];
    Vec<Value> operands = copiesOf(from_.operands(op));
    Vec<Extra> extras;
    for (size_t i = 0; i < from_.extras(op).size(); ++i) {
      Extra extra = from_.extras(op)[i];
      if (from_.kind(extra) == node::Region) {
        extras.push(copyRegion(Region(extra)));
        continue;
      }
      Block successor(copyOf(from_.successor(Edge(extra))).id);
      extras.push(to_.addEdge(successor, copiesOf(from_.passed(Edge(extra))), node.location));
    }
    Op made = to_.addOp(terms_, node.kind, node.type, node.attrs, node.location, operands, extras);
    define(op, made);
    for (uint32_t i = 0, count = from_.resultCount(op); count > 1 && i < count; ++i)
      define(from_.result(op, i), to_.result(made, i));
    return made;
  }

private:
  void define(NodeId original, NodeId copy) {
    Value made(copy.id);
    Value &known = copies_[original.id];
    if (known && to_.kind(known) == node::Placeholder)
      to_.forward(known, made);
    known = made;
  }

  Value copyOf(NodeId original) {
    if (!copies_[original.id])
      copies_[original.id] =
          to_.add(node::Placeholder, from_[original].type, {}, from_[original].location);
    return copies_[original.id];
  }

  Vec<Value> copiesOf(Span<Value> originals) {
    Vec<Value> values;
    values.append(originals);
    for (Value &value : values)
      value = copyOf(value);
    return values;
  }

  Region copyRegion(Region region) {
    Region made = to_.addRegion(from_[region].location);
    Block last;
    for (Block block : from_.blocks(region)) {
      Vec<Type> types;
      for (Value argument : from_.arguments(block))
        types.push(from_.type(argument));
      Block fresh = to_.addBlock(from_[block].location, types);
      to_.insertBlock(made, last, fresh);
      last = fresh;
      define(block, fresh);
      for (uint32_t i = 0; i < types.size(); ++i)
        define(from_.arguments(block)[i], to_.arguments(fresh)[i]);
    }
    for (Block block : from_.blocks(region)) {
      Position cursor(copies_[block.id].id);
      for (Op op : from_.ops(block)) {
        Op next = copy(op);
        to_.insertAfter(cursor, next);
        cursor = next;
      }
    }
    return made;
  }

  const Terms &terms_;
  const Body &from_;
  Body &to_;
  Vec<Value> &copies_;
};

} // namespace

bool hasError(const Reports &reports) {
  return std::any_of(reports.begin(), reports.end(),
                     [](const Report &report) { return report.severity == Severity::Error; });
}

Op Module::addUnit(Unit unit, Term attrs, Location location) {
  units.push_back(std::move(unit));
  return top.add(node::Unit, Type{static_cast<uint32_t>(units.size() - 1)}, attrs, location);
}

Op functionOf(const RuleSet &rules, const Body &body) {
  Op function;
  for (Op op : body.ops(body.top()))
    if ((rules.traits[body.kind(op)] & trait::FunctionLike) != 0)
      function = op;
  return function;
}

Op copyOp(const Terms &terms, const Body &from, Op op, Body &to, Vec<Value> &copies) {
  return Copier(terms, from, to, copies).copy(op);
}

Op copyOp(Module &from, Op op, Module &to, Vec<Value> &copies, Functions functions) {
  Op node{to.top.size()};
  const Op copy = copyOp(from.terms, from.top, op, to.top, copies);
  for (; node.id < to.top.size(); ++node.id)
    if (to.top.kind(node) == node::Unit) {
      Unit &unit = from.units[std::exchange(to.top[node].type.id, to.units.size())];
      to.units.push_back({functions == Functions::Moved ? std::move(unit.body)
                                                        : std::make_unique<Body>(*unit.body),
                          unit.begin, unit.end});
    }
  return copy;
}

OpKind RuleSet::findOp(std::string_view name) const {
  const OpKind *found = std::lower_bound(
      opsByName.begin(), opsByName.end(), name,
      [&](OpKind kind, std::string_view wanted) { return ops[kind].name < wanted; });
  return found != opsByName.end() && ops[*found].name == name ? *found : OpKind{node::None};
}

const PhaseInfo *RuleSet::findPhase(std::string_view name) const {
  // A user's phases come last, and hide built-in ones.
  for (size_t i = phases.size(); i-- > 0;)
    if (phases[i].name == name || (!name.empty() && phases[i].flag == name))
      return &phases[i];
  return nullptr;
}

} // namespace spirule
