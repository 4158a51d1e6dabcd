// Reading regions and blocks, and the uses and definitions of values.
#include "text/ParseCommon.h"

#include "generated/ops/Builtin.h"

#include <utility>

namespace spirule::text {
namespace {

uint64_t forwardKey(ValueNames::Slot slot, uint64_t number) { return number << 32 | slot; }

/// The `%name` or `^name` at a place.
std::string_view nameAt(const Parser &parser, Location location) {
  const char *start = parser.state.source->text().data() + location, *end = start + 1;
  for (unsigned kind = chars::is(*end, chars::Digit) ? chars::Digit : chars::InName;
       chars::is(*end, kind);)
    ++end;
  return {start, end};
}

std::string_view parseName(Parser &parser, char sigil, const char *what) {
  if (parser.peek() != sigil || !chars::is(parser.cursor()[1], chars::InName))
    parser.expected(what);
  std::string_view name = nameAt(parser, parser.here());
  parser.moveTo(name.data() + name.size());
  return name;
}

[[noreturn]] void failType(Parser &parser, Location location, Type has, Type used) {
  parser.fail(location, quote(nameAt(parser, location)) + " has the type " +
                            quote(parser.show(has)) + ", but is used as " +
                            quote(parser.show(used)));
}

void bindArguments(Parser &parser, Block block, Span<Argument> arguments) {
  if (arguments.empty())
    return;
  if (arguments.size() > kMaxOperands)
    throw TooManyOperands{arguments[0].location};
  Vec<Type> &types = parser.state.types;
  types.clear();
  for (const Argument &argument : arguments)
    types.push(argument.type);
  Body &body = *parser.body;
  body.setArguments(block, types);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument &argument = arguments[i];
    Value value = body.arguments(block)[i];
    body[value].location = argument.location;
    if (const char *name = argument.name.data(); !argument.name.empty())
      defineValues(parser, {parser.state.names.scan(name), 1, argument.location}, value);
  }
}

/// `^name(%a: i32):`
Block parseLabel(Parser &parser) {
  Location location = parser.here();
  std::string_view name = parseName(parser, '^', "the name of a block");
  BlockName &known = parser.state.nesting.frame->blocks.find(name.data() + 1);
  if (known.defined)
    parser.fail(location, "redefinition of block " + quote(name));
  known = {known.block ? known.block : parser.body->addBlock(location), location, true};
  (*parser.body)[known.block].location = location;
  Arguments arguments;
  if (parser.peek() == '(')
    parser.list('(', ')', [&] { arguments.push_back(parser.argument()); });
  parser.expect(':');
  bindArguments(parser, known.block, arguments);
  return known.block;
}

void parseBlocks(Parser &parser, Region region, Span<Argument> arguments) {
  Body &body = *parser.body;
  Block last;
  auto add = [&](Block block) {
    body.insertBlock(region, std::exchange(last, block), block);
    parseOps(parser, block);
  };
  if (!arguments.empty() && parser.peek() == '^')
    parser.fail("a region whose arguments are named before it cannot start with a label");
  if (!arguments.empty() || (parser.peek() != '^' && parser.peek() != '}')) {
    Block entry = body.addBlock(parser.here());
    bindArguments(parser, entry, arguments);
    add(entry);
  }
  while (parser.peek() == '^') {
    parser.state.hasBranches |= static_cast<bool>(last);
    add(parseLabel(parser));
  }
  parser.expect('}');
  for (const BlockName &name : parser.state.nesting.frame->blocks.all())
    if (!name.defined)
      parser.fail(name.location, "use of undefined block " + quote(nameAt(parser, name.location)));
}

} // namespace

/// A use with `#`, or of a value that is not defined yet.
[[gnu::noinline]] static Use otherOperand(Parser &parser, ValueNames::Slot slot,
                                          Location location) {
  ParserState &state = parser.state;
  std::string_view name = nameAt(parser, location);
  if (name.size() == 1) {
    parser.rewind(location);
    parser.expected("an operand");
  }
  uint64_t number = 0;
  if (parser.peek() == '#' && chars::is(parser.cursor()[1], chars::Digit)) {
    parser.expect('#');
    number = static_cast<uint64_t>(parser.integer());
  }
  ValueNames::Group group = state.names.find(slot);
  if (group.first ? number >= group.count : number > INT32_MAX)
    parser.fail(location, quote(name) + " has no result #" + std::to_string(number));
  if (group.first)
    return {Value{group.first.id + static_cast<uint32_t>(number)}, location};
  auto [use, added] = state.forwardUses.try_emplace(forwardKey(slot, number));
  if (added)
    use->second = {parser.body->add(node::Placeholder, {}, {}, location), location, name};
  state.hasForwards = true;
  return {use->second.placeholder, location};
}

Use Parser::operand() {
  Location location = here();
  if (peek() != '%') [[unlikely]]
    expected("an operand");
  const char *at = cursor() + 1;
  ValueNames::Slot slot = state.names.scan(at);
  moveTo(at);
  ValueNames::Group group = state.names.find(slot);
  if (!group.first || *at == '#') [[unlikely]]
    return otherOperand(*this, slot, location);
  return {group.first, location};
}

std::vector<Use> Parser::operands() {
  std::vector<Use> uses;
  while (peek() == '%') {
    uses.push_back(operand());
    Location comma = here();
    if (!accept(',') || peek() != '%') {
      rewind(comma);
      break;
    }
  }
  return uses;
}

std::vector<Use> Parser::typedOperands() {
  std::vector<Use> uses = operands();
  for (size_t i = 0; i < uses.size(); ++i) {
    expect(i == 0 ? ':' : ',');
    checkType(uses[i], type(body->type(uses[i].value)));
  }
  return uses;
}

void Parser::checkType(Use use, Type type) {
  Node &node = (*body)[use.value];
  if (node.kind == node::Placeholder && !node.type)
    node.type = type;
  if (node.type != type)
    failType(*this, use.location, node.type, type);
}

void Parser::checkTypes(Span<Use> uses, Span<Type> types) {
  if (uses.size() != types.size())
    fail(uses.empty() ? here() : uses[0].location,
         plural(uses.size(), "operand") + " cannot have " + plural(types.size(), "type"));
  for (size_t i = 0; i < uses.size(); ++i)
    checkType(uses[i], types[i]);
}

void failRedefinition(Parser &parser, const ResultName &name) {
  parser.fail(name.location, "redefinition of value " + quote(nameAt(parser, name.location)));
}

void resolveForwardUses(Parser &parser, const ResultName &name, Value first) {
  Body &body = *parser.body;
  ForwardUses &uses = parser.state.forwardUses;
  for (uint32_t i = 0; i < name.count; ++i) {
    auto found = uses.find(forwardKey(name.slot, i));
    if (found == uses.end())
      continue;
    Value value{first.id + i};
    ForwardUse use = found->second;
    if (Type used = body.type(use.placeholder); used && used != body.type(value))
      failType(parser, use.location, body.type(value), used);
    body.forward(use.placeholder, value);
    uses.erase(found);
  }
}

void checkForwardUses(Parser &parser) {
  const ForwardUse *first = nullptr;
  for (const auto &[key, use] : parser.state.forwardUses)
    if (!first || use.location < first->location)
      first = &use;
  if (first)
    parser.fail(first->location, "use of undefined value " + quote(first->name));
}

Block parseBlockReference(Parser &parser) {
  Location location = parser.here();
  BlockName &known =
      parser.state.nesting.frame->blocks.find(parseName(parser, '^', "a block").data() + 1);
  if (!known.block)
    known = {parser.body->addBlock(location), location, false};
  parser.state.hasBranches = true;
  return known.block;
}

Edge Parser::successor() {
  Location location = here();
  Block block = parseBlockReference(*this);
  std::vector<Value> passed;
  if (accept('(')) {
    for (Use use : typedOperands())
      passed.push_back(use.value);
    expect(')');
  }
  return body->addEdge(block, passed, location);
}

Argument Parser::argumentName() {
  Location location = here();
  return {parseName(*this, '%', "the name of an argument").substr(1), location};
}

Argument Parser::argument() {
  Argument argument = argumentName();
  expect(':');
  argument.type = parseAndNoteType(*this);
  argument.attrs = optionalDictionary();
  optionalLocation(argument.location);
  return argument;
}

void Parser::assignments(Arguments &arguments, std::vector<Use> &uses) {
  list('(', ')', [&] {
    arguments.push_back(argumentName());
    optionalLocation(arguments.back().location);
    expect('=');
    uses.push_back(operand());
  });
}

void Parser::carried(OpState &op, unsigned group, Arguments &arguments) {
  std::vector<Use> uses;
  size_t first = arguments.size();
  assignments(arguments, uses);
  std::vector<Type> given = optionalArrowTypes();
  checkTypes(uses, given);
  op.addOperands(group, uses);
  for (Type type : given)
    op.addResultType(arguments[first++].type = type);
}

Arguments Parser::counters() {
  Arguments arguments;
  list('(', ')', [&] {
    arguments.push_back(argumentName());
    arguments.back().type = terms.get(IndexType{});
  });
  return arguments;
}

Region Parser::region(Span<Argument> arguments) {
  Region region = body->addRegion(here());
  Nesting outer = state.nesting;
  if (outer.skipRegions) {
    skipBraces();
    return region;
  }
  if (outer.regions == kMaxNesting)
    fail("regions are nested deeper than the limit of 1,000");
  for (const Argument &argument : arguments)
    if (!argument.type)
      fail(argument.location, "the argument has no type");
  expect('{');

  OpKind kind = outer.frame->op.kind;
  uint32_t traits = kind >= node::FirstOp ? rules.traits[kind] : 0;
  bool isModule = (traits & trait::ModuleLike) != 0;
  bool isolated = isModule || (traits & trait::FunctionLike) != 0;
  bool isDevice = isModule && kind != op::builtin_module;
  if (!outer.frame->inner)
    outer.frame->inner = std::make_unique<OpFrame>();
  outer.frame->inner->blocks.clear();
  state.nesting = {.frame = outer.frame->inner.get(),
                   .regions = outer.regions + 1,
                   .inModule = isModule && state.module && body == &state.module->top,
                   .onDevice = outer.onDevice || isDevice};
  state.sawDeviceModule |= isDevice;
  ValueNames::Scope scope = state.names.scope();
  state.names.enter(isolated);
  if (isolated) {
    ForwardUses outerUses = std::exchange(state.forwardUses, {});
    parseBlocks(*this, region, arguments);
    checkForwardUses(*this);
    state.forwardUses = std::move(outerUses);
  } else {
    parseBlocks(*this, region, arguments);
  }
  state.names.leave(scope);
  state.nesting = outer;
  return region;
}

Region Parser::terminatedRegion(const OpState &op, OpKind terminator, Span<Argument> arguments) {
  Region read = region(arguments);
  ensureTerminator(read, terminator, op.location);
  return read;
}

void Parser::ensureTerminator(Region region, OpKind terminator, Location location) {
  Block last = body->entry(region);
  if (!last)
    body->insertBlock(region, {}, last = body->addBlock(location));
  while (body->nextBlock(last))
    last = body->nextBlock(last);
  if (terminator == node::None)
    return;
  Op end = body->lastOp(last);
  if (!end || body->kind(end) < node::FirstOp ||
      (rules.traits[body->kind(end)] & trait::Terminator) == 0) {
    std::vector<Region> regions;
    for (const SlotInfo &slot : rules.ops[terminator].regions)
      if (slot.arity == Arity::One) {
        regions.push_back(body->addRegion(location));
        ensureTerminator(regions.back(), node::None, location);
      }
    body->insertAfter(end ? Position(end) : last,
                      body->addOp(terms, terminator, {}, {}, location, {}, regions));
  }
}

} // namespace spirule::text
