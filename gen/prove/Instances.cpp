// The ops that a rule may meet, and what may define their operands.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {
namespace {

/// How many ops deep a pattern can look behind an operand.
constexpr unsigned kMaxDepth = 2;

size_t lastSlotIn(const gen::Expr *expr) {
  // Attributes are chosen after all operands.
  if (expr->kind == gen::Expr::ReadAttr)
    return SIZE_MAX;
  size_t last = expr->kind == gen::Expr::SlotOf ? expr->number : 0;
  for (const gen::Expr *arg : expr->args)
    last = std::max(last, lastSlotIn(arg));
  return last;
}

bool isUnlike(const Node &node, const void *other) {
  return std::find(node.unlike.begin(), node.unlike.end(), other) != node.unlike.end();
}

} // namespace

Data Path::openValue(Data type, bool converted, unsigned depth) {
  if (type->is("MemRefType")) {
    if (Data memref = call(theory_.anyMemRef, {type}))
      return memref;
    dead_ = true;
  }
  return add({.type = type,
              .converted = converted,
              .open = true,
              .mayBePoison = !inClaim_,
              .depth = depth});
}

Data Path::asAttributeHolds(Bits bits, Data scalar) {
  bool isSigned = isInteger(scalar) && bits->width != 1 && !scalar->is("UnsignedType");
  return data.bits(isSigned ? f.resizeS(bits, 64) : f.resizeU(bits, 64));
}

Data Path::anyLiteral(Data type) {
  Data scalar = scalarOf(type);
  if (!isInteger(scalar) && exponentWidth(scalar) == 0)
    return nullptr;
  size_t count = scalarTypes(type).size();
  DataList numbers(count > 1 && choose(2) == 1 ? count : 1);
  for (Data &number : numbers)
    number = asAttributeHolds(fresh(laneWidth(scalar)), scalar);
  return numbers.size() == 1 ? literalOfType(type, numbers[0])
                             : data.term("DenseAttr", {type, data.list(numbers)});
}

/// Flags are unknown bits, and each enumerant is a path.
Data Path::anyAttrs(const gen::Op &op) {
  Data attrs = data.absent();
  for (const gen::Attr *attr : op.attrs) {
    const std::vector<const gen::Enumerant *> &names = attr->holds->enumerants;
    Data value = nullptr;
    if (attr->holds->form == gen::Sort::Bool) {
      value = data.bits(fresh(1));
    } else if (!attr->holds->separator.empty()) {
      uint64_t mask = 0;
      for (const gen::Enumerant *flag : names)
        mask |= flag->value;
      value = data.bits(f.both(fresh(64), f.constant(mask)));
    } else if (!names.empty()) {
      size_t chosen = choose(names.size() + (attr->fallback < 0 ? 1 : 0));
      value = data.number(chosen < names.size() ? names[chosen]->value : attr->fallback);
    } else if (attr->holds->form == gen::Sort::Int) {
      value = data.bits(f.resizeS(fresh(attr->width == 0 ? 64 : attr->width), 64));
    } else if (attr->holds->element) {
      throw Unmodelled{"the attribute `" + attr->name + "`, without an Instance of " + op.mnemonic};
    }
    attrs = value ? data.withEntry(attrs, attr->key, value) : attrs;
  }
  return attrs;
}

/// Those that read no more than the first so many slots.
bool Path::meetsConstraints(Data op, size_t slots) {
  const gen::Op &kind = *node(op).op;
  Frame frame{{op}};
  return std::all_of(kind.constraints.begin(), kind.constraints.end(), [&](const gen::Test &test) {
    if (slots != kEverySlot && lastSlotIn(test.subject) >= slots)
      return true;
    Bits holds = isAnyOf(test.subject, test.values, frame);
    return holds && decide(holds) != test.negated;
  });
}

Data Path::plainInstance(const gen::Op &op, Data wanted, bool forTrait) {
  Data samples =
      forTrait ? call(theory_.traitTypes, {}) : call(theory_.sampleTypes, {data.number(op.id)});
  Data resultSamples = forTrait ? samples : call(theory_.resultTypes, {data.number(op.id)});
  if (!samples || !resultSamples)
    return nullptr;
  std::map<unsigned, Data> types;
  if (wanted)
    types[op.slots.back().typeClass] = wanted;
  Data made =
      add({.type = data.absent(), .op = &op, .attrs = data.absent(), .converted = isTarget(op)});
  Node &own = node(made);
  Frame frame{{made}};
  auto typeOf = [&](const gen::Slot &slot) {
    if (slot.arity != gen::Slot::One || slot.role == gen::Slot::Successor ||
        slot.role == gen::Slot::Region)
      throw Unmodelled{"the operands of " + op.mnemonic + ", without an Instance of it"};
    Data &type = types[slot.typeClass];
    const DataList &tried = (slot.role == gen::Slot::Result ? resultSamples : samples)->items;
    if (!type)
      type = slot.fixedType ? evaluate(slot.fixedType, frame) : tried[choose(tried.size())];
    return type;
  };

  bool isConstant = hasTrait(theory_.model, op, "ConstantLike");
  for (const gen::Slot *slot : op.slotsOf(gen::Slot::Operand)) {
    own.groups.push_back(openValue(typeOf(*slot), own.converted, instanceDepth_ + 1));
    if (!meetsConstraints(made, own.groups.size()))
      return nullptr;
  }
  own.attrs = anyAttrs(op);
  DataList results;
  if (op.resultType && !isConstant)
    results = {evaluate(op.resultType, frame)};
  else
    for (const gen::Slot *slot : op.slotsOf(gen::Slot::Result))
      results.push_back(typeOf(*slot));
  own.type = results.empty()       ? data.absent()
             : results.size() == 1 ? results[0]
                                   : data.term("ResultsType", {data.list(results)});
  Data literal = isConstant ? anyLiteral(own.type) : nullptr;
  if (literal)
    own.attrs = data.withEntry(own.attrs, "value", literal);
  return own.type && (literal || !isConstant) && meetsConstraints(made) ? made : nullptr;
}

Data Path::instance(const gen::Op &op, Data wanted, bool forTrait) {
  if (!theory_.hasMeaning(op))
    throw Unmodelled{"the meaning of " + op.mnemonic};
  const std::vector<const gen::Rule *> &cases = theory_.casesFor(theory_.instance, &op);
  bool wasInInstance = std::exchange(inInstance_, true);
  Data made = cases.empty()
                  ? plainInstance(op, wanted, forTrait)
                  : firstCase(cases, {data.number(op.id), wanted ? wanted : data.absent()});
  inInstance_ = wasInInstance;
  return made && !dead_ && (!wanted || node(made).type == wanted) ? made : nullptr;
}

void Path::become(Data open, Data other) {
  Node &old = node(open);
  if (old.lanes) {
    const Lanes &lanes = lanesOf(other);
    for (size_t i = 0; i < lanes.size(); ++i)
      suppose(f.both(f.equal((*old.lanes)[i].bits, lanes[i].bits),
                     f.equal((*old.lanes)[i].poison, lanes[i].poison)));
  }
  if (old.lowered)
    node(other).lowered = old.lowered;
  old.same = other;
}

void Path::settleKind(Data value, const std::vector<const Expr *> &ops) {
  Node &own = node(value);
  for (const Expr *named : ops) {
    const gen::Op &op = *named->decl->as<gen::Op>();
    bool isConstant = hasTrait(theory_.model, op, "ConstantLike");
    if (!own.open || isUnlike(own, &op) ||
        (isConstant ? own.variable : own.literal || own.depth > kMaxDepth))
      continue;
    own.unlike.push_back(&op);
    if (choose(2) == 0)
      continue;
    unsigned outer = std::exchange(instanceDepth_, own.depth);
    Data made = instance(op, own.type);
    instanceDepth_ = outer;
    if (!made) {
      dead_ = true;
      return;
    }
    if (own.literal)
      node(made).attrs = data.withEntry(node(made).attrs, "value", own.literal);
    return become(value, made);
  }
}

bool Path::isSameValue(Data a, Data b) {
  Node &first = node(a), &second = node(b);
  if (&first == &second)
    return true;
  if (!first.open || !second.open || first.type != second.type || first.literal || second.literal ||
      isUnlike(first, &second) || isUnlike(second, &first))
    return false;
  first.unlike.push_back(&second);
  if (choose(2) == 0)
    return false;
  become(a, b);
  return true;
}

Data Path::literalOf(Data value) {
  Node &own = node(value);
  if (own.op)
    return hasTrait(theory_.model, *own.op, "ConstantLike") ? DataPool::entry(own.attrs, "value")
                                                            : nullptr;
  if (!own.open || own.literal || own.variable)
    return own.literal;
  Data literal = choose(2) == 1 ? anyLiteral(own.type) : nullptr;
  own.variable = !literal;
  if (literal)
    become(value,
           add({.type = own.type, .converted = own.converted, .open = true, .literal = literal}));
  return literal;
}

} // namespace spirule::prove
