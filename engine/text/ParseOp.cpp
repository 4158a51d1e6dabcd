// Reading ops in any form: their result names, their names, and then the rest.
#include "text/ParseCommon.h"

#include <algorithm>
#include <utility>

namespace spirule::text {
namespace {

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

/// Planning an op's ways costs as much as they save on so many ops.
constexpr uint32_t kUsesForWays = 12;

/// Null for an unknown op.
const OpSyntax *lookUp(Parser &parser, std::string_view name) {
  ParserCaches &caches = parser.state.caches;
  ParserCaches::OpName *known = knownName(caches, name.data(), name.size());
  if (!known) {
    OpKind kind = findOp(parser.rules, name);
    if (kind == node::None || name.size() > sizeof known->text)
      return kind == node::None ? nullptr : &parser.state.ops[kind];
    uint64_t tail = tailOfName(name.data(), name.size());
    known = placesForName(caches, tail);
    for (size_t left = ParserCaches::kPlacesForName - 1; left != 0 && known->syntax; --left)
      ++known;
    *known = {wide::word(name.data()), tail, name.size(), &parser.state.ops[kind], nullptr, {}};
    name.copy(known->text, name.size());
  }
  if (OpSyntax *syntax = known->syntax; syntax && syntax->simple && !known->ways) {
    if (++syntax->uses == kUsesForWays)
      planWays(*syntax);
    known->ways = syntax->ways.empty() ? nullptr : syntax->ways.data();
  }
  return known->syntax;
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

Position parseOps(Parser &parser, Position cursor) {
  ParserState &state = parser.state;
  bool tolerant =
      state.nesting.inModule && !state.nesting.onDevice && state.file->options.deferBodies;
  bool usual = !state.nesting.inModule && !state.notesLocations;
  for (;;) {
    if (usual && parser.peek() != '}')
      cursor = parseUsualOps(parser, cursor);
    if (parser.peek() == '}' || parser.peek() == '^' || parser.atEnd())
      return cursor;
    if (Op op = tolerant ? parseOpOrSkip(parser) : parseOp(parser))
      parser.body->append(std::exchange(cursor, op), op);
  }
}

} // namespace spirule::text
