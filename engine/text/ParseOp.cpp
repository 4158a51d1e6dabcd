// Reading one op: its result names, its name and the generic form.
#include "text/ParserState.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

//===- Names ---------------------------------------------------------------------------------===//

OpKind findOp(const RuleSet &rules, std::string_view name) {
  if (name.find('.') != name.npos) {
    OpKind kind = rules.findOp(name);
    return kind != node::None ? kind : rules.findOp(todaysName(rules, name));
  }
  for (const OpDetails &details : rules.syntax->details)
    if (*details.defaultDialect != 0)
      if (OpKind kind = rules.findOp(details.defaultDialect + ("." + std::string(name))))
        return kind;
  return node::None;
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

//===- The generic form ----------------------------------------------------------------------===//

std::vector<Int> takeSizes(Parser &parser, OpState &op, Str key) {
  auto sizes = parser.terms.as<DenseArrayAttr>(op.get(key));
  if (!sizes || sizes->element != parser.terms.get(IntType{32}))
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
  if (const Compatibility *old = parser.rules.syntax->compatibility;
      old && !old->upgradeOp(parser, op, terms.text(name)))
    return {};
  if (!successors.empty())
    addEdges(parser, syntax, op, successors);
  return syntax ? makeOp(parser, *syntax, op, true) : makeOpaqueOp(parser, op, name, properties);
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

[[noreturn]] void failCustomForm(Parser &parser, std::string_view name) {
  if (name.empty())
    parser.expected("an op");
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
      failCustomForm(parser, name);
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
    made = makeOp(parser, *syntax, op, false);
  }
  if (parser.peek() == 'l')
    parser.optionalLocation(op.location);
  if (op.namedResults != 0 && made)
    bindResults(parser, frame, made);
  return made;
}

} // namespace spirule::text
