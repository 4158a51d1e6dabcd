// Reading a whole file: its top level, its functions as units, and the host code that is left out.
#include "text/ParserState.h"

#include "generated/ops/Builtin.h"

#include <utility>

namespace spirule::text {
namespace {

/// Fails on what is no UTF-8 text, and gives where the text starts.
Location checkEncoding(std::string_view text) {
  auto refuse = [](const char *message) { throw SyntaxError{0, message}; };
  if (text.size() > INT32_MAX)
    throw SyntaxError{kNoLocation, "the input is larger than the limit of 2 GiB"};
  if (text.starts_with("ML\xEFR"))
    refuse("the input is MLIR bytecode; convert it to text with 'mlir-opt IN -o OUT.mlir'");
  if (text.size() >= 4 &&
      (text.starts_with({"\xFF\xFE\0\0", 4}) || text.starts_with({"\0\0\xFE\xFF", 4})))
    refuse("the input is UTF-32; convert it with 'iconv -f UTF-32 -t UTF-8'");
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    refuse("the input is UTF-16; convert it with 'iconv -f UTF-16 -t UTF-8'");
  if (text.size() >= 4 && text[0] && !text[1] && text[2] && !text[3])
    refuse("the input is UTF-16; convert it with 'iconv -f UTF-16LE -t UTF-8'");
  if (text.size() >= 4 && !text[0] && text[1] && !text[2] && text[3])
    refuse("the input is UTF-16; convert it with 'iconv -f UTF-16BE -t UTF-8'");
  return text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

/// Starts afresh at a place in a source, runs `read`, and turns what it throws into a report.
template <class Read>
bool attempt(ParserState &state, const Source &source, Body *body, Reports &reports, Read read) {
  state.outermost.blocks.clear();
  state.source = &source;
  state.file = &source.state();
  state.module = nullptr;
  state.parser.body = body;
  state.nesting = {.frame = &state.outermost};
  state.names.reset(source.text().size() / 8 + 256);
  if (!state.forwardUses.empty())
    state.forwardUses.clear();
  state.hasForwards = state.hasBranches = state.notesLocations = false;
  state.locations.clear();
  ++state.caches.epoch;
  Body *before = state.rewriter.body;
  bool good = false;
  try {
    read(state.parser);
    good = true;
  } catch (SyntaxError &error) {
    reports.push_back({Severity::Error, error.location, std::move(error.message)});
  } catch (const TooManyOperands &error) {
    reports.push_back(
        {Severity::Error, error.location, "more operands or arguments than the limit of 65,535"});
  }
  state.rewriter.releaseScratch();
  state.rewriter.body = before;
  return good;
}

/// Makes `function` the whole of the parser's body.
void finishUnit(Parser &parser, Op function) {
  checkForwardUses(parser);
  parser.body->insertAfter(parser.body->top(), function);
  if (parser.state.hasForwards)
    parser.body->sweep();
}

/// The name of the op that starts here, or nothing. It takes any result names.
std::string_view opNameHere(Parser &parser) {
  if (parser.peek() == '%') {
    const char *at = parser.cursor();
    while (chars::is(*at, chars::InName) || (*at != 0 && std::strchr("%,: \t", *at)))
      ++at;
    if (*at != '=')
      return {};
    parser.moveTo(at + 1);
  }
  const char *at = parser.cursor() + (parser.peek() == '"');
  std::string_view name(at, chars::is(*at, chars::Letter) ? wide::keywordLength(at) : 0);
  if (parser.peek() == '"')
    return std::string_view(at + name.size(), 2) == "\"(" ? name : "";
  return name.find('.') != name.npos || name == "module" || name == "func" ? name : "";
}

bool isModule(const RuleSet &rules, OpKind kind) {
  return (rules.ops[kind].traits & trait::ModuleLike) != 0;
}

/// Whether the op's dialect has a module op. Such ops hold device code, or lead to it.
bool mayBeForDevice(const RuleSet &rules, std::string_view name) {
  std::string dialect(name.substr(0, name.find('.')));
  std::string renamed = todaysName(rules, dialect);
  return name == "module" ||
         isModule(rules, rules.findOp((renamed.empty() ? dialect : renamed) + ".module"));
}

bool atNextStatement(Parser &parser) {
  if (parser.atEnd() || parser.peek() == '}' || parser.at("{-#") ||
      (parser.peekKeyword().ends_with(".module") &&
       mayBeForDevice(parser.rules, parser.peekKeyword())))
    return true;
  const char *before = parser.cursor() - 1;
  while (*before == ' ' || *before == '\t')
    --before;
  if (*before != '\n' && *before != '\r')
    return false;
  Location start = parser.here();
  bool starts = false;
  if (parser.accept('#') || parser.accept('!'))
    starts = !parser.optionalKeyword().empty() && parser.peek() == '=';
  else
    starts = !opNameHere(parser).empty();
  parser.rewind(start);
  return starts;
}

/// Skips an op of unknown syntax: up to the next line, outside brackets, that starts another.
void skipOp(Parser &parser) {
  do {
    char next = parser.peek();
    if (next == '{')
      parser.skipBraces();
    else if (next == '(' || next == '[' || next == '<')
      parser.balanced();
    else if (next == '"')
      parser.moveTo(parser.endOfString(parser.cursor()));
    else if (next == ')' || next == ']')
      parser.expected("an op");
    else
      parser.moveTo(parser.cursor() + std::max<size_t>(1, wide::keywordLength(parser.cursor())));
  } while (!atNextStatement(parser));
}

void wrapInModule(Module &module) {
  Body &top = module.top;
  Block inner = top.top();
  Op first = top.firstOp(inner);
  if (first && top.kind(first) == op::builtin_module && !top.opAfter(first))
    return;
  Region region = top.addRegion(0);
  top.insertBlock(region, {}, inner);
  top.setTop(top.addBlock(0));
  top.insertAfter(top.top(), top.addOp(module.terms, op::builtin_module, {}, {}, 0, {}, {region}));
}

void parseTopLevel(Parser &parser, Module &module) {
  ParserState &state = parser.state;
  const ReadOptions &options = state.file->options;
  Position cursor = module.top.top();
  while (!parser.atEnd()) {
    if (parser.peek() == '#' || parser.peek() == '!') {
      parseAliasDefinition(parser);
    } else if (parser.at("{-#")) {
      parseFileMetadata(parser);
    } else if (Op op = options.deferBodies ? parseOpOrSkip(parser) : parseOp(parser)) {
      if (!options.implicitModule && cursor != module.top.top())
        parser.fail(module.top[op].location,
                    "without an implicit module, the input must be one op, and this is a second");
      module.top.insertAfter(std::exchange(cursor, op), op);
    }
  }
  if (state.hostError && !state.sawDeviceModule)
    throw SyntaxError(*state.hostError);
  if (!options.implicitModule && cursor == module.top.top())
    parser.expected("an op");
  if (!state.outermost.blocks.all().empty())
    parser.fail(module.top[cursor].location, "an op at the top level cannot have successors");
  checkForwardUses(parser);
  if (options.implicitModule)
    wrapInModule(module);
  if (state.hasForwards)
    module.top.sweep();
  state.file->trailingLocations = std::move(state.locations);
  if (!options.keepLocations)
    return;
  for (TrailingLocation trailing : state.file->trailingLocations) {
    parser.rewind(trailing.at);
    state.file->locations[trailing.of] = parseLocation(parser);
  }
}

Term readTerm(ParserState &state, Source &source, Reports &reports, bool isType) {
  Term term;
  source.state().options.allowUnregistered = true;
  bool good = attempt(state, source, &state.header, reports, [&](Parser &parser) {
    parser.start(source.text(), checkEncoding(source.text()));
    term = isType ? parser.type() : parser.attribute();
    if (!parser.atEnd())
      parser.expected("nothing more");
  });
  return good ? term : Term{};
}

} // namespace

Op parseUnit(Parser &parser, Location begin) {
  ParserState &state = parser.state;
  Module &module = *state.module;
  bool deferred = state.file->options.deferBodies;
  Unit unit{deferred ? nullptr : std::make_unique<Body>(), begin, 0};
  if (deferred)
    state.header.clear();
  Body &body = deferred ? state.header : *unit.body;

  Nesting outer = state.nesting;
  state.nesting.inModule = false;
  state.nesting.skipRegions = deferred;
  state.nesting.regions = 0;
  ValueNames::Scope scope = state.names.scope();
  state.names.enter(true);
  ForwardUses outerUses;
  outerUses.swap(state.forwardUses);
  bool hadForwards = std::exchange(state.hasForwards, false);
  bool hadBranches = std::exchange(state.hasBranches, false);
  parser.body = &body;

  parser.rewind(begin);
  Op function = parseOp(parser);
  finishUnit(parser, function);
  unit.end = parser.here();
  state.file->functions.push_back({unit.begin, unit.end});
  state.unitsUnordered.push_back(state.hasForwards || state.hasBranches);

  parser.body = &module.top;
  state.hasForwards = hadForwards;
  state.hasBranches = hadBranches;
  outerUses.swap(state.forwardUses);
  state.names.leave(scope);
  state.nesting = outer;
  return module.addUnit(std::move(unit), body[function].attrs, body[function].location);
}

Op parseOpOrSkip(Parser &parser) {
  ParserState &state = parser.state;
  Location begin = parser.here();
  std::string_view name = opNameHere(parser);
  parser.rewind(begin);
  if (name.empty() || mayBeForDevice(parser.rules, name))
    return parseOp(parser);

  Nesting nesting = state.nesting;
  ValueNames::Scope scope = state.names.scope();
  bool hadForwards = state.hasForwards, clean = state.forwardUses.empty();
  bool sawDevice = std::exchange(state.sawDeviceModule, false);
  try {
    Op op = parseOp(parser);
    state.sawDeviceModule |= sawDevice;
    return op;
  } catch (const SyntaxError &error) {
    if (!clean || state.sawDeviceModule)
      throw;
    state.nesting = nesting;
    state.names.leave(scope);
    state.forwardUses.clear();
    state.hasForwards = hadForwards;
    state.sawDeviceModule = sawDevice;
    parser.body = &state.module->top;
    parser.rewind(begin);
    try {
      opNameHere(parser);
      skipOp(parser);
    } catch (const SyntaxError &) {
      throw error;
    }
    if (!state.hostError)
      state.hostError = error;
    return {};
  }
}

ParserState::ParserState(Rewriter &rewriter)
    : parser(rewriter.rules, rewriter.terms, *this), rewriter(rewriter), ops(rewriter.rules),
      verifier(rewriter) {}

Reader::Reader(Rewriter &rewriter) : state_(std::make_unique<ParserState>(rewriter)) {}

Reader::~Reader() = default;

bool Reader::readModule(Source &source, const ReadOptions &options, Module &module,
                        Reports &reports) {
  ParserState &state = *state_;
  FileState &file = source.state();
  file.options = options;
  file.aliases.clear();
  file.functions.clear();
  file.locationAliases.clear();
  state.unitsUnordered.clear();
  state.hostError.reset();
  state.sawDeviceModule = false;
  return attempt(state, source, &module.top, reports, [&](Parser &parser) {
    state.module = &module;
    state.notesLocations = options.keepLocations;
    state.nesting.inModule = true;
    parser.start(source.text(), checkEncoding(source.text()));
    parseTopLevel(parser, module);
    file.resourcesRead = true;
    if (!options.verify)
      return;
    state.verifier.checkModule(module, [&](Op standIn, const std::shared_ptr<Symbols> &symbols) {
      Unit &unit = module.unit(standIn);
      if (unit.body)
        state.verifier.checkBody(
            *unit.body, symbols.get(), /*shapes=*/false,
            state.unitsUnordered[static_cast<size_t>(&unit - module.units.data())]);
      else
        file.scopes.emplace(unit.begin, symbols);
    });
  });
}

bool Reader::readUnit(const Source &source, const Unit &unit, Body &body, Reports &reports) {
  ParserState &state = *state_;
  body.clear();
  // An op with its operands seldom takes fewer characters.
  body.reserve((unit.end - unit.begin) / 32, (unit.end - unit.begin) / 16);
  return attempt(state, source, &body, reports, [&](Parser &parser) {
    parser.start(source.text(), unit.begin);
    finishUnit(parser, parseOp(parser));
    if (!state.file->options.verify)
      return;
    auto scope = state.file->scopes.find(unit.begin);
    state.verifier.checkBody(body,
                             scope == state.file->scopes.end() ? nullptr : scope->second.get(),
                             /*shapes=*/false, state.hasForwards || state.hasBranches);
  });
}

Span<TrailingLocation> Reader::readLocations(const Source &source, Location function) {
  Reports ignored;
  state_->header.clear();
  attempt(*state_, source, &state_->header, ignored, [&](Parser &parser) {
    state_->notesLocations = true;
    parser.start(source.text(), function);
    parseOp(parser);
  });
  return state_->locations;
}

Type Reader::readType(Source &source, Reports &reports) {
  return readTerm(*state_, source, reports, true);
}

Attribute Reader::readAttribute(Source &source, Reports &reports) {
  return readTerm(*state_, source, reports, false);
}

} // namespace spirule::text
