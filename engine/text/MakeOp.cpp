// Making a node of what has been read of an op: its operands' types, attributes and results.
#include "text/ParserState.h"

#include <algorithm>

namespace spirule::text {
namespace {

template <class T> using Grouped = Vec<OpState::InGroup<T>>;

template <class T> void sortByGroup(Grouped<T> &items) {
  auto before = [](const auto &a, const auto &b) { return a.group < b.group; };
  for (uint32_t i = 1; i < items.size(); ++i)
    if (before(items[i], items[i - 1])) [[unlikely]]
      return std::stable_sort(items.begin(), items.end(), before);
}

/// Puts operands that were read as one list into the signature's groups, of which one may vary.
void regroup(const OpInfo &info, OpState &op) {
  uint32_t next = 0;
  for (unsigned group = 0; group < info.operands.size(); ++group) {
    size_t later = info.operands.size() - group - 1;
    size_t end = info.operands[group].arity == Arity::One
                     ? next + 1
                     : op.operands.size() - std::min<size_t>(later, op.operands.size());
    for (; next < end && next < op.operands.size(); ++next)
      op.operands[next].group = group;
  }
}

void checkOperandTypes(Parser &parser, const OpInfo &info, OpState &op) {
  if (!op.operands.empty() && op.operands[0].group == Field::kAll &&
      op.operandTypes[0].group != Field::kAll)
    regroup(info, op);
  sortByGroup(op.operandTypes);
  const auto *operand = op.operands.begin();
  for (const auto *type = op.operandTypes.begin(); type != op.operandTypes.end();) {
    unsigned group = type->group;
    auto atOperand = [&] {
      return operand != op.operands.end() && (group == Field::kAll || operand->group == group);
    };
    auto atType = [&] { return type != op.operandTypes.end() && type->group == group; };
    while (operand != op.operands.end() && !atOperand())
      ++operand;
    for (; atOperand() && atType(); ++operand, ++type)
      if (parser.body->type(operand->item.value) != type->item)
        parser.checkType(operand->item, type->item);
    if (atOperand() || atType())
      parser.fail(op.location, "the op has not as many types as operands");
  }
}

void setSegments(Parser &parser, const OpInfo &info, OpState &op) {
  if (!op.operands.empty() && op.operands.back().group == Field::kAll)
    return;
  std::vector<Int> sizes(info.operands.size());
  for (const auto &operand : op.operands)
    ++sizes[operand.group];
  op.set(key::operandSegmentSizes, parser.denseIntsAttr(sizes, 32));
}

/// An attribute as the op's dictionary holds it: null if it is what absence reads as.
Attribute stored(Parser &parser, const OpState &op, const AttrInfo &info, Attribute value) {
  Terms &terms = parser.terms;
  const SyntaxTable &table = *parser.rules.syntax;
  if (table.compatibility)
    value = table.compatibility->upgradeAttribute(parser, info, value);
  auto number = terms.as<IntAttr>(value);
  if (number && info.storage == Storage::Enum && *info.enumeration->mnemonic == 0 &&
      number->type == terms.get(IntType{info.enumeration->width})) {
    bool known = *info.enumeration->separator != 0;
    for (const EnumerantInfo &enumerant : info.enumeration->enumerants)
      known |= enumerant.value == number->value;
    if (!known)
      failOp(parser, op, "has an unknown value for " + quote(info.name));
    value = terms.get(EnumAttr{info.enumeration->id, number->value});
  }
  auto enumerant = terms.as<EnumAttr>(value);
  bool isFallback = info.storage == Storage::Enum
                        ? enumerant && enumerant->enumeration == info.enumeration->id &&
                              enumerant->value == info.fallback
                        : (info.storage == Storage::Int || info.storage == Storage::Bool) &&
                              number && number->value == info.fallback &&
                              value == parser.integerAttr(info.fallback, info.width);
  bool kept =
      info.required || !info.inherent || (isMask(info) && table.of(op.kind).keepsEmptyMasks);
  return isFallback && !kept ? Attribute{} : value;
}

[[gnu::noinline]] Term checkedDictionary(Parser &parser, const OpInfo &info, OpState &op) {
  uint32_t kept = 0;
  for (NamedAttr entry : op.attrs) {
    if (!entry.value)
      continue;
    if (const AttrInfo *attr = findAttr(info, entry.name))
      entry.value = stored(parser, op, *attr, entry.value);
    op.attrs[kept++] = entry;
  }
  op.attrs.truncate(kept);
  Term dict = parser.terms.dict(op.attrs);
  if (std::string problem = parser.state.verifier.attributeFault(info, dict); !problem.empty())
    failOp(parser, op, problem);
  return dict;
}

Type resultTypeOf(Parser &parser, OpState &op) {
  if (op.resultTypes.size() <= 1)
    return op.resultTypes.empty() ? Type{} : op.resultTypes[0].item;
  sortByGroup(op.resultTypes);
  Vec<Word> &members = parser.state.words;
  members.clear();
  for (const auto &result : op.resultTypes)
    members.push(toWord(result.item));
  return parser.terms.get(ResultsType{Span<Word>(members)});
}

/// Edges, then regions. In the custom form, `regions` lists those that must be there, if empty.
Span<Extra> extrasOf(Parser &parser, OpState &op, Span<SlotInfo> regions) {
  Vec<Extra> &extras = parser.state.extras;
  extras.clear();
  for (unsigned group = 0; group < regions.size(); ++group)
    if (regions[group].arity == Arity::One && op.regions.size() < regions.size() &&
        std::none_of(op.regions.begin(), op.regions.end(),
                     [&](const auto &region) { return region.group == group; }))
      op.addRegion(parser.body->addRegion(op.location), group);
  for (Grouped<Extra> *items : {&op.edges, &op.regions}) {
    sortByGroup(*items);
    for (const auto &item : *items)
      extras.push(item.item);
  }
  return extras;
}

Op addNode(Parser &parser, OpState &op, Type type, Term attrs, Span<Extra> extras) {
  Vec<Value> &operands = parser.state.values;
  operands.clear();
  Value *slot = operands.extend(op.operands.size());
  for (const auto &operand : op.operands)
    *slot++ = operand.item.value;
  if (extras.empty() && op.resultTypes.size() <= 1)
    return parser.body->add(op.kind, type, attrs, op.location, operands);
  return parser.body->addOp(parser.terms, op.kind, type, attrs, op.location, operands, extras);
}

} // namespace

void failOp(Parser &parser, const OpState &op, const std::string &problem) {
  parser.fail(op.location, quote(parser.rules.ops[op.kind].name) + " op " + problem);
}

Term dictionaryOf(Parser &parser, const OpSyntax &syntax, OpState &op) {
  if (op.attrs.empty() && syntax.requiredAttributes == 0)
    return {};
  if (op.attrs.empty() || op.attrs.size() > 2)
    return checkedDictionary(parser, *syntax.info, op);
  // Any value will do for a constant, and most are met only once.
  if (Span<AttrInfo> own = syntax.info->attrs; own.size() == 1 && own[0].storage == Storage::Any &&
                                               op.attrs.size() == 1 &&
                                               op.attrs[0].name == own[0].key && op.attrs[0].value)
    return parser.terms.dict(op.attrs);
  uint64_t first = op.attrs[0].packed(), second = op.attrs.size() == 2 ? op.attrs[1].packed() : 0;
  uint64_t hash = (first + second * 31 + (uint64_t{op.kind} << 16)) * 0x9E3779B97F4A7C15;
  ParserCaches::Dictionary &known = parser.state.caches.dictionaries[hash >> 56];
  if (known.kind != op.kind || known.entries[0] != first || known.entries[1] != second)
    known = {{first, second}, op.kind, checkedDictionary(parser, *syntax.info, op)};
  return known.dict;
}

void inferResults(Parser &parser, const OpInfo &info, const OpState &state, Op op) {
  Body &body = *parser.body;
  Rewriter &rewriter = parser.state.rewriter;
  Type type;
  rewriter.body = &body;
  if ((info.traits & trait::SameTypeAsFirst) != 0 && body[op].count != 0)
    type = body.type(body.operand(op, 0));
  else if (!info.infer || !info.infer(rewriter, op, type))
    type = {};
  if (!type && (info.infer || info.results[0].arity == Arity::One)) {
    std::string operands;
    for (Value operand : body.operands(op))
      operands += (operands.empty() ? "" : ", ") + parser.show(body.type(operand));
    failOp(parser, state, "has no result type that suits its operands (" + operands + ")");
  }
  body[op].type = type;
  if (auto several = parser.terms.as<ResultsType>(type))
    body.addResults(op, several->members);
  for (const auto &[shown, group] : state.resultTypes)
    if (group < info.results.size() && body.type(body.result(op, group)) != shown)
      failOp(parser, state,
             "gives " + quote(parser.show(body.type(body.result(op, group)))) + ", not " +
                 quote(parser.show(shown)));
}

Op makeOp(Parser &parser, const OpSyntax &syntax, OpState &state, bool generic) {
  const OpInfo &info = *syntax.info;
  sortByGroup(state.operands);
  if (!state.operandTypes.empty())
    checkOperandTypes(parser, info, state);
  if ((info.traits & trait::SameTypeAsFirst) != 0 && !generic && !state.resultTypes.empty() &&
      !state.operands.empty())
    parser.checkType(state.operands[0].item, state.resultTypes[0].item);
  if ((info.traits & trait::Segmented) != 0 && !generic)
    setSegments(parser, info, state);
  Term attrs = dictionaryOf(parser, syntax, state);
  bool hasExtras = !state.edges.empty() || !state.regions.empty() || !info.regions.empty();
  // A format may show the types of only some results.
  bool infers = !generic && state.resultTypes.size() < info.results.size() &&
                (state.resultTypes.empty() || (syntax.plain && info.infer));
  Op op = addNode(parser, state, infers ? Type{} : resultTypeOf(parser, state), attrs,
                  hasExtras ? extrasOf(parser, state, generic ? Span<SlotInfo>() : info.regions)
                            : Span<Extra>());

  auto check = [&](const std::string &problem) {
    if (!problem.empty())
      failOp(parser, state, problem);
  };
  if (!syntax.operands.has(state.operands.size()) || !syntax.successors.has(state.edges.size()) ||
      !syntax.regions.has(state.regions.size()))
    check(parser.state.verifier.operandFault(*parser.body, op));
  if (infers)
    inferResults(parser, info, state, op);
  else if (!syntax.results.has(state.resultTypes.size()))
    check(parser.state.verifier.resultFault(*parser.body, op));
  return op;
}

Op makeOpaqueOp(Parser &parser, OpState &op, Str name, Attribute properties) {
  // A dictionary of properties is held bare, as the attributes are.
  if (auto dict = parser.terms.as<DictAttr>(properties))
    properties = dict->entries;
  Term attrs = parser.terms.get(OpaqueOp{name, properties, parser.terms.dict(op.attrs)});
  return addNode(parser, op, resultTypeOf(parser, op), attrs, extrasOf(parser, op, {}));
}

Attribute OpState::get(Str key) const {
  for (uint32_t i = attrs.size(); i-- > 0;)
    if (attrs[i].name == key && attrs[i].value)
      return attrs[i].value;
  return {};
}

std::vector<Use> OpState::operandsOf(unsigned group) const {
  std::vector<Use> uses;
  for (const auto &operand : operands)
    if (group == Field::kAll || operand.group == group)
      uses.push_back(operand.item);
  return uses;
}

std::vector<Type> OpState::typesOf(const Field &field) const {
  std::vector<Type> types;
  for (const auto &type : field.kind == Field::ResultTypes ? resultTypes : operandTypes)
    if (field.group == Field::kAll || type.group == field.group)
      types.push_back(type.item);
  return types;
}

} // namespace spirule::text
