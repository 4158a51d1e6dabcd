// Reading one op: its result names, its name and the generic form; and making a node of it.
#include "text/ParserState.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

template <class T> using Grouped = Vec<OpState::InGroup<T>>;

[[noreturn]] void failOp(Parser &parser, const OpState &op, const std::string &problem) {
  parser.fail(op.location, quote(parser.rules.ops[op.kind].name) + " op " + problem);
}

//===- Names
//------------------------------------------------------------------------------------===//

OpKind findOp(const RuleSet &rules, std::string_view name) {
  if (name.starts_with("spv.")) {
    std::string renamed = "spirv" + std::string(name.substr(3));
    if (name.starts_with("spv.GLSL.") || name.starts_with("spv.OCL."))
      renamed =
          (name[4] == 'G' ? "spirv.GL" : "spirv.CL") + std::string(name.substr(name.find('.', 4)));
    return rules.findOp(renamed);
  }
  if (name.find('.') != name.npos)
    return rules.findOp(name);
  OpKind kind = rules.findOp("builtin." + std::string(name));
  return kind != node::None ? kind : rules.findOp("func." + std::string(name));
}

/// Null for an unknown op.
const OpSyntax *lookUp(Parser &parser, std::string_view name) {
  ParserState &state = parser.state;
  ParserCaches::OpName *ways = nullptr;
  wide::Packed<4> packed;
  if (name.size() <= 32) {
    packed = {name.data(), name.size()};
    ways = state.caches.opNames + (packed.hash() >> 57 << 1);
    if (ways[0].name == packed)
      return ways[0].syntax;
    if (ways[1].name == packed)
      return ways[1].syntax;
  }
  OpKind kind = findOp(parser.rules, name);
  const OpSyntax *syntax = kind == node::None ? nullptr : &state.ops[kind];
  if (ways) {
    ways[1] = ways[0];
    ways[0] = {packed, syntax};
  }
  return syntax;
}

void parseResultNames(Parser &parser, OpFrame &frame) {
  uint64_t total = 0;
  do {
    const char *at = parser.cursor() + 1;
    ResultName name{0, 1, parser.here()};
    if (parser.peek() != '%' || !chars::is(*at, chars::InName)) [[unlikely]]
      parser.expected("the name of a result");
    name.slot = parser.state.names.scan(at);
    parser.moveTo(at);
    if (parser.accept(':')) [[unlikely]] {
      Int count = parser.integer();
      if (count < 1 || count > INT32_MAX)
        parser.fail(name.location, "a name must stand for at least one result");
      name.count = static_cast<uint32_t>(count);
    }
    total += name.count;
    frame.results.push(name);
  } while (parser.accept(','));
  parser.expect('=');
  frame.op.namedResults = static_cast<uint32_t>(std::min<uint64_t>(total, UINT32_MAX));
}

void bindResults(Parser &parser, const OpFrame &frame, Op op) {
  const Body &body = *parser.body;
  uint32_t count = body.resultCount(op);
  if (count != frame.op.namedResults) [[unlikely]]
    parser.fail(frame.results[0].location, "the op has " + plural(count, "result") + ", but " +
                                               std::to_string(frame.op.namedResults) + " named");
  Value value = count == 1 ? op : Value{op.id + 1};
  for (const ResultName &name : frame.results) {
    defineValues(parser, name, value);
    value.id += name.count;
  }
}

//===- Making the node
//--------------------------------------------------------------------------===//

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
    size_t end = info.operands[group].arity == Arity::One ? next + 1 : op.operands.size() - std::min<size_t>(later, op.operands.size());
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
  auto number = terms.as<IntAttr>(value);
  if (number && info.storage == Storage::Enum && *info.enumeration->mnemonic == 0) {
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
                              number && number->value == info.fallback;
  // SPIR-V encodes an empty mask, so there it differs from none.
  bool kept = info.required || !info.inherent ||
              (info.storage == Storage::Enum && *info.enumeration->separator == '|');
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

Term dictionaryOf(Parser &parser, const OpSyntax &syntax, OpState &op) {
  if (op.attrs.empty() && !syntax.requiresAttribute)
    return {};
  if (op.attrs.empty() || op.attrs.size() > 2)
    return checkedDictionary(parser, *syntax.info, op);
  auto pack = [](NamedAttr entry) { return uint64_t{entry.name.id} << 32 | entry.value.id; };
  uint64_t first = pack(op.attrs[0]), second = op.attrs.size() == 2 ? pack(op.attrs[1]) : 0;
  uint64_t hash = (first + second * 31 + (uint64_t{op.kind} << 16)) * 0x9E3779B97F4A7C15;
  ParserCaches::Dictionary &known = parser.state.caches.dictionaries[hash >> 56];
  if (known.kind != op.kind || known.entries[0] != first || known.entries[1] != second)
    known = {{first, second}, op.kind, checkedDictionary(parser, *syntax.info, op)};
  return known.dict;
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
Span<Value> extrasOf(Parser &parser, OpState &op, Span<SlotInfo> regions) {
  Vec<Value> &extras = parser.state.extras;
  extras.clear();
  for (unsigned group = 0; group < regions.size(); ++group)
    if (regions[group].arity == Arity::One && op.regions.size() < regions.size() &&
        std::none_of(op.regions.begin(), op.regions.end(),
                     [&](const auto &region) { return region.group == group; }))
      op.addRegion(parser.body->addRegion(op.location), group);
  for (Grouped<Value> *items : {&op.edges, &op.regions}) {
    sortByGroup(*items);
    for (const auto &item : *items)
      extras.push(item.item);
  }
  return extras;
}

Op addNode(Parser &parser, OpState &op, Type type, Term attrs, Span<Value> extras) {
  Vec<Value> &operands = parser.state.values;
  operands.clear();
  Value *slot = operands.extend(op.operands.size());
  for (const auto &operand : op.operands)
    *slot++ = operand.item.value;
  if (extras.empty() && op.resultTypes.size() <= 1)
    return parser.body->add(op.kind, type, attrs, op.location, operands);
  return parser.body->addOp(parser.terms, op.kind, type, attrs, op.location, operands, extras);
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
      failOp(parser, state, "gives " + quote(parser.show(body.type(body.result(op, group)))) +
                                ", not " + quote(parser.show(shown)));
}

Op finish(Parser &parser, const OpSyntax &syntax, OpState &state, bool generic) {
  const OpInfo &info = *syntax.info;
  sortByGroup(state.operands);
  if (!state.operandTypes.empty())
    checkOperandTypes(parser, info, state);
  if ((info.traits & trait::Segmented) != 0 && !generic)
    setSegments(parser, info, state);
  Term attrs = dictionaryOf(parser, syntax, state);
  bool hasExtras = !state.edges.empty() || !state.regions.empty() || !info.regions.empty();
  // A format may show the types of only some results.
  bool infers = !generic && state.resultTypes.size() < info.results.size() &&
                (state.resultTypes.empty() || (syntax.plain && info.infer));
  Op op = addNode(parser, state, infers ? Type{} : resultTypeOf(parser, state), attrs,
                  hasExtras ? extrasOf(parser, state, generic ? Span<SlotInfo>() : info.regions)
                            : Span<Value>());

  auto check = [&](const std::string &problem) {
    if (!problem.empty())
      failOp(parser, state, problem);
  };
  if (!syntax.plain || hasExtras || state.operands.size() != info.operands.size())
    check(parser.state.verifier.operandFault(*parser.body, op));
  if (infers)
    inferResults(parser, info, state, op);
  else if (!syntax.plain || state.resultTypes.size() != info.results.size())
    check(parser.state.verifier.resultFault(*parser.body, op));
  return op;
}

//===- The generic form
//-------------------------------------------------------------------------===//

std::vector<Int> takeSizes(Parser &parser, OpState &op, Str key) {
  auto sizes = parser.terms.as<DenseArrayAttr>(op.get(key));
  if (!sizes)
    return {};
  op.attrs.truncate(static_cast<size_t>(
      std::remove_if(op.attrs.begin(), op.attrs.end(),
                     [&](const NamedAttr &entry) { return entry.name == key; }) -
      op.attrs.begin()));
  return {sizes->elements.words().begin(), sizes->elements.words().end()};
}

/// How many of the last operands go to each successor. MLIR lists them among the op's own.
std::vector<Int> passedCounts(Parser &parser, const OpInfo &info, OpState &op, size_t successors) {
  std::vector<Int> sizes = takeSizes(parser, op, key::operandSegmentSizes);
  std::vector<Int> cases = takeSizes(parser, op, parser.terms.string("case_operand_segments"));
  size_t own = info.operands.size();
  if (sizes.size() != own + info.successors.size()) {
    std::vector<Int> counts(successors);
    if (successors == 1 && op.operands.size() > own)
      counts[0] = static_cast<Int>(op.operands.size() - own);
    return counts;
  }
  if ((info.traits & trait::Segmented) != 0)
    op.set(key::operandSegmentSizes, parser.denseIntsAttr(Span<Int>(sizes).take(own), 32));
  std::vector<Int> counts;
  for (size_t i = 0; i < info.successors.size(); ++i)
    if (info.successors[i].arity == Arity::One)
      counts.push_back(sizes[own + i]);
    else
      counts.insert(counts.end(), cases.begin(), cases.end());
  return counts;
}

void addEdges(Parser &parser, const OpSyntax *syntax, OpState &op, Span<Block> successors) {
  std::vector<Int> counts = syntax ? passedCounts(parser, *syntax->info, op, successors.size())
                                   : std::vector<Int>(successors.size());
  Int own = op.operands.size();
  for (Int count : counts)
    own = count < 0 || count > own ? -1 : own - count;
  if (own < 0 || counts.size() != successors.size())
    failOp(parser, op, "has segment sizes that do not fit its operands and successors");
  auto next = static_cast<size_t>(own);
  for (size_t i = 0; i < successors.size(); ++i) {
    std::vector<Value> passed;
    for (Int k = 0; k < counts[i]; ++k)
      passed.push_back(op.operands[next++].item.value);
    op.addSuccessor(parser.body->addEdge(successors[i], passed, op.location));
  }
  op.operands.truncate(static_cast<size_t>(own));
}

Op parseGeneric(Parser &parser, const OpSyntax *syntax, Str name, OpState &op) {
  Terms &terms = parser.terms;
  parser.list('(', ')', [&] { op.addOperand(Field::kAll, parser.operand()); });
  std::vector<Block> successors;
  if (parser.peek() == '[')
    parser.list('[', ']', [&] { successors.push_back(parseBlockReference(parser)); });
  Attribute properties;
  if (parser.accept('<')) {
    if (syntax)
      parseEntries(parser, op.attrs);
    else
      properties = parser.attribute();
    parser.expect('>');
  }
  if (parser.peek() == '(')
    parser.list('(', ')', [&] { op.addRegion(parser.region()); });
  parser.attrDict(op);
  parser.expect(':');
  auto type = *terms.as<FunctionType>(parser.functionType());
  if (type.inputs.size() != op.operands.size())
    parser.fail(op.location, "the op has " + plural(op.operands.size(), "operand") +
                                 ", but its type has " + std::to_string(type.inputs.size()));
  for (uint32_t i = 0; i < op.operands.size(); ++i)
    parser.checkType(op.operands[i].item, type.inputs[i]);
  for (Type result : type.results)
    op.addResultType(result);
  if (!successors.empty())
    addEdges(parser, syntax, op, successors);
  if (syntax)
    return finish(parser, *syntax, op, true);
  // A dictionary of properties is held bare, as the attributes are.
  if (auto dict = terms.as<DictAttr>(properties))
    properties = dict->entries;
  Term attrs = terms.get(OpaqueOp{name, properties, terms.dict(op.attrs)});
  return addNode(parser, op, resultTypeOf(parser, op), attrs, extrasOf(parser, op, {}));
}

/// Reads the name of a generic op. `name` is set if the op is unknown.
const OpSyntax *parseQuotedName(Parser &parser, Str &name) {
  Location location = parser.here();
  std::string_view bare(parser.cursor() + 1, wide::keywordLength(parser.cursor() + 1));
  if (bare.data()[bare.size()] == '"' && bare.find('.') != bare.npos)
    if (const OpSyntax *syntax = lookUp(parser, bare)) {
      parser.moveTo(bare.data() + bare.size() + 1);
      return syntax;
    }
  std::string text = parser.quoted();
  if (text.empty() || text.find('\0') != text.npos)
    parser.fail(location, "the name of an op cannot be empty or hold a null character");
  requireRegistered(parser, std::string_view(text).substr(0, text.find('.')), location);
  name = parser.terms.string(text);
  return nullptr;
}

[[noreturn]] void failCustomForm(Parser &parser, const OpSyntax *syntax, std::string_view name) {
  if (name.empty())
    parser.expected("an op");
  if (syntax && !syntax->error.empty())
    parser.fail("the format of " + quote(name) + " is wrong: " + syntax->error);
  parser.fail("the custom form of " + quote(name.substr(0, 200)) +
              " is unknown; if mlir-opt knows it, give the generic form, which "
              "--mlir-print-op-generic prints");
}

} // namespace

Op parseOp(Parser &parser) {
  ParserState &state = parser.state;
  OpFrame &frame = *state.nesting.frame;
  OpState &op = frame.op;
  Location begin = parser.here();
  frame.results.clear();
  op.clear();
  if (parser.peek() == '%')
    parseResultNames(parser, frame);

  op.location = parser.here();
  bool generic = parser.peek() == '"';
  const OpSyntax *syntax = nullptr;
  Str unknown;
  if (generic) {
    syntax = parseQuotedName(parser, unknown);
  } else {
    std::string_view name(parser.cursor(), wide::keywordLength(parser.cursor()));
    syntax = lookUp(parser, name);
    if (!syntax || syntax->steps.empty()) [[unlikely]]
      failCustomForm(parser, syntax, name);
    parser.moveTo(name.data() + name.size());
  }
  op.kind = syntax ? syntax->kind : OpKind{node::Opaque};
  if (state.nesting.inModule && syntax && (syntax->info->traits & trait::FunctionLike) != 0)
    return parseUnit(parser, begin);

  Op made;
  if (generic) {
    made = parseGeneric(parser, syntax, unknown, op);
  } else {
    parseFormat(parser, *syntax, op);
    made = finish(parser, *syntax, op, false);
  }
  if (parser.peek() == 'l')
    parser.optionalLocation(op.location);
  if (op.namedResults != 0)
    bindResults(parser, frame, made);
  return made;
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
