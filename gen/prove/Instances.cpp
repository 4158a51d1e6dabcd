// The ops that a rule may meet, and what may define their operands.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {
namespace {

/// A pattern sees as deep as it asks, but a recursive function might ask for ever.
constexpr unsigned kMostOpsForRecursion = 2;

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
  return std::ranges::count(node.unlike, other) != 0;
}

bool isBare(const Node &node) { return node.open && !node.literal; }

} // namespace

Data Path::openValue(Data type, bool converted, unsigned depth) {
  Data made = nullptr;
  if (type->is("MemRefType")) {
    bool wasInInstance = std::exchange(inInstance_, true);
    made = call("AnyMemRef", {type});
    inInstance_ = wasInInstance;
    dead_ |= !made;
  }
  if (!made)
    made = add({.type = type, .converted = converted, .mayBePoison = !inClaim_});
  Node &own = node(made);
  own.open = own.isGiven = true;
  own.depth = depth;
  return made;
}

/// Those that read no more than the first so many slots.
bool Path::meetsConstraints(Data op, size_t slots) {
  const gen::Op &kind = *node(op).op;
  Frame frame = frameFor(kind, op);
  return std::all_of(kind.constraints.begin(), kind.constraints.end(), [&](const gen::Test &test) {
    if (slots != kEverySlot && lastSlotIn(test.subject) >= slots)
      return true;
    Bits holds = isAnyOf(test.subject, test.values, frame);
    return holds && decide(holds) != test.negated;
  });
}

/// Beside a type that has a shape, the elements of the samples are tried in that shape too.
Data Path::pickType(Data samples, Data like) {
  constexpr unsigned kCoarsest = 2;
  if (samples->items.size() > 32 && ++widthsChosen_ > 2 * (workspace.coarseness + 1) &&
      workspace.coarseness < kCoarsest)
    throw TooFine{};
  if (workspace.coarseness != 0) {
    samples = call("FewerSamples", {samples, data.number(workspace.coarseness)});
    hasFewWidths_ = true;
  }
  DataList types = samples->items;
  for (Data sample : like &&isShaped(like) ? samples->items : DataList{})
    if (Data alike = isShaped(sample) ? call("WithScalar", {like, scalarOf(sample)}) : sample;
        std::ranges::count(types, alike) == 0)
      types.push_back(alike);
  if (like && std::ranges::count(types, like) == 0)
    types.push_back(like);
  return call("EachSample", {data.list(types)});
}

Data Path::plainInstance(const gen::Op &op, Data wanted, bool forTrait) {
  Data samples =
      forTrait ? call("SampleTypesOfTraits", {}) : call("SampleTypes", {data.number(op.id)});
  Data resultSamples = forTrait ? samples : call("SampleResultTypes", {data.number(op.id)});
  if (!samples || !resultSamples)
    return nullptr;
  hasFewWidths_ |= forTrait || workspace.standIns->count(theory_.function("SampleTypes")) != 0;
  std::map<unsigned, Data> types;
  if (wanted)
    types[op.slots.back().typeClass] = wanted;
  Data made = add({.type = data.absent(),
                   .op = &op,
                   .attrs = data.absent(),
                   .converted = isTarget(op),
                   .hasOpenAttrs = true});
  Node &own = node(made);
  Frame frame = frameFor(op, made);
  Data like = wanted;
  auto typeOf = [&](const gen::Slot &slot) {
    Data &type = types[slot.typeClass];
    if (!type)
      type = slot.fixedType
                 ? evaluate(slot.fixedType, frame)
                 : pickType(slot.role == gen::Slot::Result ? resultSamples : samples, like);
    like = like && isShaped(like) ? like : type;
    return type;
  };
  for (const gen::Slot &slot : op.slots)
    if (slot.role != gen::Slot::Operand &&
        (slot.role != gen::Slot::Result || slot.arity != gen::Slot::One))
      throw Unmodelled{"the operands of " + op.mnemonic + ", without an Instance of it"};

  for (const gen::Slot *slot : op.slotsOf(gen::Slot::Operand)) {
    DataList values(slot->arity == gen::Slot::One        ? 1
                    : slot->arity == gen::Slot::Optional ? choose(2)
                                                         : anyCount("operands"));
    for (Data &value : values) {
      Data type = typeOf(*slot);
      if (!type)
        return nullptr;
      value = openValue(type, own.converted, instanceDepth_ + 1);
    }
    own.groups.push_back(slot->arity == gen::Slot::One
                             ? values[0]
                             : data.withOrigin(data.list(values), Origin::Count));
    if (!meetsConstraints(made, own.groups.size()))
      return nullptr;
  }
  bool isConstant = theory_.isConstant(&op);
  DataList results;
  if (op.resultType && !isConstant)
    results = {evaluate(op.resultType, frame)};
  else
    for (const gen::Slot *slot : op.slotsOf(gen::Slot::Result))
      results.push_back(typeOf(*slot));
  if (std::ranges::count(results, nullptr) != 0)
    return nullptr;
  own.type = results.empty()       ? data.absent()
             : results.size() == 1 ? results[0]
                                   : data.term("ResultsType", {data.list(results)});
  Data literal = isConstant ? anyLiteral(own.type) : nullptr;
  if (literal)
    own.attrs = data.withEntry(own.attrs, "value", literal);
  return (literal || !isConstant) && meetsConstraints(made) ? made : nullptr;
}

Data Path::instance(const gen::Op &op, Data wanted, bool forTrait) {
  workspace.consulted.insert(&op);
  if (!theory_.hasMeaning(op))
    throw Unmodelled{"the meaning of " + op.mnemonic};
  const std::vector<const gen::Rule *> &cases = theory_.casesFor(theory_.instance, &op);
  bool wasInInstance = std::exchange(inInstance_, true);
  hasFewWidths_ |= !cases.empty();
  Walk *outer = std::exchange(walk_, nullptr);
  Data made = cases.empty()
                  ? plainInstance(op, wanted, forTrait)
                  : firstCase(cases, {data.number(op.id), wanted ? wanted : data.absent()});
  walk_ = outer;
  inInstance_ = wasInInstance;
  if (!made || dead_)
    return nullptr;
  if (!wanted || node(made).type == wanted)
    return made;
  hints_.push_back({Hint::Term, true, &op, node(made).type, wanted});
  return nullptr;
}

void Path::become(Data open, Data other) {
  Node &old = node(open);
  bool isView = old.type->is("MemRefType");
  if (old.lanes || isView || (!old.mayBePoison && !node(other).literal)) {
    Lanes lanes = lanesOf(other), before = old.lanes || isView ? lanesOf(open) : Lanes{};
    for (size_t i = 0; i < lanes.size(); ++i) {
      // A view's meaning leaves open the fields that do not matter.
      if (before.empty())
        suppose(f.invert(lanes[i].poison));
      else if (Bits same = f.equal(before[i].bits, lanes[i].bits); isView)
        suppose(f.either(lanes[i].poison, same));
      else
        suppose(f.both(same, f.equal(before[i].poison, lanes[i].poison)));
    }
  }
  if (old.lowered)
    node(other).lowered = old.lowered;
  if (!old.parts.empty())
    node(other).parts = old.parts;
  node(other).depth = std::max(node(other).depth, old.depth);
  old.same = other;
}

/// A constant of the bits that an integer already has, since a new unknown that merely equals them
/// would hide that two formulas are one. Null if it has none yet.
Data Path::literalOfLane(const Node &value) {
  if (!value.lanes || !isInteger(value.type) || value.lanes->size() != 1)
    return nullptr;
  return literalOfType(value.type, asAttributeHolds(value.lanes->front().bits, value.type));
}

void Path::settleKind(Data value, const std::vector<const gen::Op *> &ops) {
  Node &own = node(value);
  for (const gen::Op *named : ops) {
    const gen::Op &op = *named;
    bool isConstant = theory_.isConstant(&op);
    if (!own.open || isUnlike(own, &op) || (isConstant ? own.variable : own.literal != nullptr))
      continue;
    if (!isConstant && recursions_ != 0 && opsOpenedByRecursion_ == kMostOpsForRecursion) {
      limits.upTo("ops deep", own.depth - 1);
      continue;
    }
    own.unlike.push_back(&op);
    if (choose(2) == 0)
      continue;
    opsOpenedByRecursion_ += !isConstant && recursions_ != 0 ? 1 : 0;
    unsigned outer = std::exchange(instanceDepth_, own.depth);
    Data made = instance(op, own.type);
    instanceDepth_ = outer;
    if (!made) {
      dead_ = true;
      return;
    }
    if (Data literal = own.literal ? own.literal : isConstant ? literalOfLane(own) : nullptr)
      node(made).attrs = data.withEntry(node(made).attrs, "value", literal);
    return become(value, made);
  }
}

bool Path::isBehind(const Node &part, Data whole) {
  return &node(whole) == &part ||
         (node(whole).op && std::ranges::any_of(operandsOf(whole), [&](Data operand) {
            return isBehind(part, operand);
          }));
}

/// Makes two given values one. False if what is known of them forbids it.
bool Path::unify(Data a, Data b) {
  if (!isBare(node(a)) && (isBare(node(b)) || node(b).literal))
    std::swap(a, b);
  Node &first = node(a), &second = node(b);
  if (&first == &second)
    return true;
  if (first.type != second.type || isUnlike(first, &second) || isUnlike(second, &first) ||
      isUnlike(first, second.op) || isBehind(first, b) || isBehind(second, a))
    return false;
  Data literal = second.literal                  ? second.literal
                 : theory_.isConstant(second.op) ? DataPool::entry(second.attrs, "value")
                                                 : nullptr;
  if (isBare(first)) {
    if (first.variable && literal)
      return false;
    second.variable |= first.variable;
    if (second.open)
      second.unlike.insert(second.unlike.end(), first.unlike.begin(), first.unlike.end());
  } else if (first.literal) {
    suppose(literal ? equal(first.literal, literal) : f.truth(false));
  } else if (first.op && first.op == second.op && first.extras.empty()) {
    DataList these = operandsOf(a), those = operandsOf(b);
    Data attrs = attrsOf(a);
    suppose(equal(attrs, attrsOf(b)));
    if (!std::ranges::equal(these, those, [&](Data x, Data y) { return unify(x, y); }))
      return false;
  } else if (first.op || second.op) {
    return false;
  }
  become(a, b);
  return true;
}

bool Path::isSameValue(Data a, Data b) {
  Node &first = node(a), &second = node(b);
  if (&first == &second)
    return true;
  auto isValue = [](const Node &each) { return each.isGiven && (each.open || each.op); };
  if (!isValue(first) || !isValue(second) || first.type != second.type ||
      (first.op && second.op && first.op != second.op) || isUnlike(first, &second) ||
      isUnlike(second, &first))
    return false;
  if (choose(2) == 0) {
    first.unlike.push_back(&second);
    return false;
  }
  dead_ |= !unify(a, b);
  return true;
}

Data Path::literalOf(Data value) {
  Node &own = node(value);
  if (own.op)
    return theory_.isConstant(own.op) ? DataPool::entry(own.attrs, "value") : nullptr;
  if (!own.open || own.literal || own.variable || own.type->is("MemRefType") ||
      own.type->is("PointerType"))
    return own.literal;
  Data literal = choose(2) == 1 ? anyLiteral(own.type) : nullptr;
  own.variable = !literal;
  if (Data same = literal ? literalOfLane(own) : nullptr)
    literal = same;
  if (literal)
    become(value, add({.type = own.type,
                       .converted = own.converted,
                       .open = true,
                       .literal = literal,
                       .unlike = own.unlike,
                       .isGiven = true}));
  return literal;
}

} // namespace spirule::prove
