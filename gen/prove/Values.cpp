// Source values and what they become: the model of engine/rewrite/Values.cpp and of building an op.
#include "Path.h"

#include <algorithm>
#include <utility>

namespace spirule::prove {
namespace {

/// A constraint's text may end in clauses such as ", not {operand}", which the verifier fills in.
std::string withoutPlaceholders(const std::string &text) {
  size_t first = text.find('{');
  return first == std::string::npos ? text : text.substr(0, text.rfind(", ", first));
}

} // namespace

Node &Path::node(Data value) {
  ++dependencies_;
  Node *found = &nodes_[value->node];
  while (found->same)
    found = &nodes_[found->same->node];
  return *found;
}

Data Path::add(Node node) {
  ++dependencies_;
  node.isGiven |= inInstance_;
  nodes_.push_back(std::move(node));
  return data.value(nodes_.size() - 1);
}

Data Path::withLanes(Data type, Lanes lanes, bool converted) {
  return add({.type = type, .lanes = std::move(lanes), .converted = converted});
}

bool Path::isTarget(const gen::Op &op) const {
  return !phase().types || std::ranges::count(phase().targets, op.dialect) != 0;
}

Data Path::convert(Data type) {
  return phase().types && type->ctor ? call(phase().types, {type}) : type;
}

unsigned Path::laneWidth(Data scalar) {
  if (scalar->is("MemRefType"))
    scalar = data.term("IndexType", {});
  Data sized = scalar->is("IndexType") ? convert(scalar) : scalar;
  return sized && bitWidth(sized) != 0 ? std::min(bitWidth(sized), 64U) : 64;
}

Bits Path::resizeFloat(Bits bits, Data from, Data to) {
  if (from == to)
    return bits;
  return f.floating({FloatOp::Convert, FloatOp::Even, static_cast<uint8_t>(exponentWidth(from)),
                     static_cast<uint8_t>(exponentWidth(to))},
                    bitWidth(to), {bits});
}

Bits Path::isNaN(const Lane &lane) {
  unsigned size = lane.bits->width - 1, exponent = exponentWidth(lane.type);
  return f.lessU(f.constant(~uint64_t{0} << (size - exponent), size), f.slice(lane.bits, 0, size));
}

/// The bits above an emulated integer are anything at all. A long one may lie in two words.
Lanes Path::heldAs(const Lanes &lanes, Data type) {
  DataList scalars = scalarTypes(type);
  if (lanes.size() == 1 && isInteger(lanes[0].type) && scalars.size() == 2 &&
      laneWidth(scalars[0]) == 32) {
    Lane whole = heldAs(lanes, data.term("IntType", {data.number(64)}))[0];
    Bits low = f.slice(whole.bits, 0, 32), high = f.slice(whole.bits, 32, 32);
    wholes_[{low, high}] = whole.bits;
    return {{scalars[0], low, whole.poison}, {scalars[1], high, whole.poison}};
  }
  if (scalars.size() != lanes.size())
    throw Unmodelled{"how a value is held in a " + describe(type)};
  Lanes held;
  for (size_t i = 0; i < lanes.size(); ++i) {
    Bits bits = lanes[i].bits;
    if (exponentWidth(scalars[i]) != 0)
      bits = resizeFloat(bits, lanes[i].type, scalars[i]);
    else if (unsigned width = laneWidth(scalars[i]); width > bits->width)
      bits = f.join(freshInEach(width - bits->width), bits);
    held.push_back({scalars[i], bits, lanes[i].poison});
  }
  return held;
}

/// Where there are two words for each of these integers, the low one first, it joins them.
Lanes Path::unpaired(const Lanes &held, const DataList &scalars) {
  if (held.size() != 2 * scalars.size() || scalars.empty() || !isInteger(scalars[0]) ||
      laneWidth(scalars[0]) <= 32 || held[0].bits->width != 32)
    return held;
  Lanes lanes;
  for (size_t i = 0; i < held.size(); i += 2) {
    Bits whole = wholes_.lookup({held[i].bits, held[i + 1].bits});
    lanes.push_back({data.term("IntType", {data.number(64)}),
                     whole ? whole : f.join(held[i + 1].bits, held[i].bits),
                     f.either(held[i].poison, held[i + 1].poison)});
  }
  return lanes;
}

Lanes Path::readAs(const Lanes &words, Data type) {
  DataList scalars = scalarTypes(type);
  Lanes held = unpaired(words, scalars);
  if (scalars.size() != held.size())
    throw Unmodelled{"how a " + describe(type) + " is held"};
  Lanes lanes;
  for (size_t i = 0; i < held.size(); ++i) {
    const Lane &lane = held[i];
    bool isFloat = exponentWidth(scalars[i]) != 0;
    if (isFloat != (exponentWidth(lane.type) != 0) || laneWidth(scalars[i]) > lane.bits->width)
      throw Unmodelled{"how a " + describe(lane.type) + " holds a " + describe(scalars[i])};
    Bits bits = isFloat ? resizeFloat(lane.bits, lane.type, scalars[i])
                        : f.slice(lane.bits, 0, laneWidth(scalars[i]));
    if (isFloat && lane.type != scalars[i])
      forbid(f.all({f.invert(lane.poison), f.invert(isNaN(lane)),
                    f.invert(f.equal(resizeFloat(bits, scalars[i], lane.type), lane.bits))}),
             "what stands for a " + describe(scalars[i]) + " is none");
    lanes.push_back({scalars[i], bits, lane.poison});
  }
  return lanes;
}

Data Path::lower(Data value) {
  Node &source = node(value);
  if (source.converted || source.lowered)
    return source.converted ? value : source.lowered;
  Data type = source.parts.empty() ? convert(source.type) : nullptr;
  if (!type || type->is("PackType"))
    return nullptr;
  if (type == source.type)
    return value;
  // Other rules made it, so it may be any op that gives these numbers.
  return source.lowered = add({.type = type,
                               .lanes = heldAs(lanesOf(value), type),
                               .converted = true,
                               .open = source.isGiven,
                               .depth = source.depth,
                               .isGiven = source.isGiven});
}

Data Path::partsOf(Data value) {
  if (lower(value))
    return data.list({value});
  Node &whole = node(value);
  if (whole.type->is("MemRefType"))
    return whole.parts.empty() ? nullptr : data.list(whole.parts);
  Data type = convert(whole.type);
  DataList members = type && type->is("PackType") ? type->items[0]->items : DataList{};
  if (whole.parts.empty() && !members.empty()) {
    auto next = lanesOf(value).begin();
    if (scalarTypes(type).size() != whole.lanes->size())
      throw Unmodelled{"the parts of a " + describe(whole.type)};
    for (Data member : members) {
      auto count = static_cast<ptrdiff_t>(scalarTypes(member).size());
      whole.parts.push_back(withLanes(member, {next, next + count}, false));
      next += count;
    }
  }
  DataList parts = whole.parts;
  for (size_t i = 0; parts.size() == members.size() && i < parts.size(); ++i)
    if (parts[i] = lift(members[i], parts[i]); !parts[i])
      return nullptr;
  return parts.empty() ? nullptr : data.list(parts);
}

bool Path::addLeaves(Data value, DataList &leaves) {
  if (Data lowered = lower(value)) {
    leaves.push_back(lowered);
    return true;
  }
  Data parts = partsOf(value);
  return parts && std::all_of(parts->items.begin(), parts->items.end(),
                              [&](Data part) { return addLeaves(part, leaves); });
}

bool Path::flatten(Data value, Lanes &lanes) {
  DataList leaves;
  bool succeeded = addLeaves(value, leaves);
  for (Data leaf : leaves)
    for (const Lane &lane : lanesOf(leaf))
      lanes.push_back(lane);
  return succeeded;
}

Data Path::pack(Data type, const DataList &parts) {
  if (type->is("MemRefType"))
    return add({.type = type, .parts = parts});
  Lanes lanes;
  for (Data part : parts)
    for (const Lane &lane : lanesOf(part))
      lanes.push_back(lane);
  return add({.type = type, .lanes = readAs(lanes, type), .parts = parts});
}

Data Path::lift(Data type, Data value) {
  if (node(value).type == type)
    return value;
  Data lowered = lower(value);
  if (!lowered) {
    Data parts = partsOf(value);
    return parts ? pack(type, parts->items) : nullptr;
  }
  if (node(lowered).type == type)
    return lowered;
  if (type->is("MemRefType"))
    return add({.type = type, .lowered = lowered});
  return add({.type = type, .lanes = readAs(lanesOf(lowered), type), .lowered = lowered});
}

Data Path::regroup(Data type, DataList &leaves) {
  Data converted = convert(type);
  if (!converted || leaves.empty())
    return nullptr;
  if (!converted->is("PackType")) {
    Data leaf = leaves.front();
    leaves.erase(leaves.begin());
    return converted == type ? leaf : lift(type, leaf);
  }
  DataList parts;
  for (Data member : converted->items[0]->items)
    if (!parts.emplace_back(regroup(member, leaves)))
      return nullptr;
  return pack(type, parts);
}

DataList Path::resultsOf(Data op) {
  Node &owner = node(op);
  if (!owner.type->is("ResultsType"))
    return owner.type->ctor ? DataList{op} : DataList{};
  if (owner.results.empty())
    for (Data type : owner.type->items[0]->items)
      owner.results.push_back(add({.type = type, .converted = owner.converted, .owner = op}));
  return owner.results;
}

DataList Path::operandsOf(Data op) {
  DataList operands;
  for (Data group : node(op).groups) {
    if (group->kind == Datum::List)
      operands.insert(operands.end(), group->items.begin(), group->items.end());
    else
      operands.push_back(group);
  }
  return operands;
}

Data Path::slotOf(const gen::Op &op, size_t index, Data subject) {
  const gen::Slot &slot = op.slots[index];
  if (slot.role == gen::Slot::Operand)
    return node(subject).groups[index];
  if (slot.role != gen::Slot::Result) {
    size_t place = index - node(subject).groups.size();
    if (slot.arity != gen::Slot::One || place >= node(subject).extras.size())
      throw Unmodelled{"the regions and edges of " + op.mnemonic};
    return node(subject).extras[place];
  }
  DataList results = resultsOf(subject);
  return slot.arity == gen::Slot::One ? results[&slot - op.slotsOf(slot.role)[0]]
                                      : data.list(results);
}

void Path::expectWellFormed(Data op) {
  const gen::Op &kind = *node(op).op;
  Frame frame{{op}};
  ++meaningDepth_;
  for (const gen::Test &test : kind.constraints) {
    Bits holds = isAnyOf(test.subject, test.values, frame);
    Bits fails = !holds ? f.truth(true) : test.negated ? holds : f.invert(holds);
    if (fails->is(0))
      continue;
    std::string invalid = kind.mnemonic + " on " +
                          describe(call("TypesOf", {data.list(operandsOf(op))})) + ", which " +
                          withoutPlaceholders(test.text);
    // Such an op is lowered at once, and may well come out right; but no proof covers it.
    if (!node(op).converted && variation() && !dead_)
      throw Unmodelled{"a " + invalid};
    forbid(fails, "it builds an invalid " + invalid);
    if (fails->is(1))
      break;
  }
  --meaningDepth_;
}

/// A built op stands for its meaning. Whatever rules then take it are proved on their own.
Data Path::build(const gen::Op &op, const DataList &operands, Data attrs, Data type,
                 const DataList &extras, const Frame *builder) {
  workspace.consulted.insert(&op);
  bool ends = (op.traits & theory_.terminator) != 0;
  if (!ends && !theory_.hasMeaning(op))
    throw Unmodelled{"the meaning of " + op.mnemonic};
  bool byRule = isInRule(), converted = isTarget(op);
  if (const gen::Function *admits = phase().admits; admits && byRule && converted)
    if (Data admitted = call(admits, {data.number(op.id)}); !admitted || !decide(admitted->bits))
      return nullptr;

  Node made{.type = type,
            .op = &op,
            .attrs = attrs,
            .converted = converted,
            .extras = extras,
            .hasOpenAttrs = builder && leavesAttrsOpen(*builder)};
  std::vector<const gen::Slot *> slots = op.slotsOf(gen::Slot::Operand);
  std::vector<DataList> groups(slots.size());
  for (size_t i = 0; i < operands.size(); ++i)
    for (Data operand :
         operands[i]->kind == Datum::List ? operands[i]->items : DataList{operands[i]}) {
      Data taken = converted && byRule && phase().types ? lower(operand) : operand;
      if (!taken || (byRule && !node(taken).converted && !convert(node(taken).type)))
        return nullptr;
      groups[std::min(i, slots.size() - 1)].push_back(taken);
    }
  for (size_t i = 0; i < slots.size(); ++i)
    made.groups.push_back(slots[i]->arity == gen::Slot::One ? groups[i][0] : data.list(groups[i]));
  Data value = add(std::move(made));

  if (!type) {
    Frame frame{{value}};
    type = node(value).type = op.resultType ? evaluate(op.resultType, frame) : data.absent();
    if (!type)
      return nullptr;
  }
  noteInRegion(value);
  if (inInstance_)
    return meetsConstraints(value) ? value : nullptr;
  for (Data result : byRule && !converted ? resultsOf(value) : DataList{})
    if (!convert(node(result).type))
      return nullptr;
  // Constraints would run a region.
  if (byRule && (!builder || !builder->serves) && extras.empty()) {
    expectWellFormed(value);
    ++meaningDepth_;
    firstCase(theory_.casesFor(theory_.obligation, &op), {value, root_ ? root_ : value});
    --meaningDepth_;
  }
  if (ends)
    terminate(value);
  else
    node(value).lanes = meaningOf(value);
  return std::exchange(regionFailed_, false) ? nullptr : value;
}

} // namespace spirule::prove
