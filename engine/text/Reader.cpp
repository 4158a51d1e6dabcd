// Reading a whole file: its top level, its functions as units, and the host code that is left out.
#include "text/ParserState.h"

#include "generated/ops/Builtin.h"
#include "ir/ByFunction.h"

#include <deque>
#include <utility>

namespace spirule::text {
namespace {

/// An op with its operands seldom takes fewer characters.
constexpr size_t kOpLength = 32;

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

Op parseAfterHeader(Parser &parser, const FunctionText &text) {
  ParserCaches &caches = parser.state.caches;
  for (const WrittenType &written : text.types)
    (caches.writtenOf(written.type) = written).epoch = caches.epoch;
  parser.state.nesting.frame->op.kind = text.kind;
  Region region = parser.region(text.arguments);
  return parser.body->addOp(parser.terms, text.kind, {}, text.attrs, text.location, {}, {region});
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
  return (rules.traits[kind] & trait::ModuleLike) != 0;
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
  bool deferred = state.file->options.deferBodies || state.file->onThreads;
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
  state.function = {};
  Op function = parseOp(parser);
  finishUnit(parser, function);
  unit.end = parser.here();
  FunctionText &text = state.file->functions.emplace_back(std::move(state.function));
  text.begin = unit.begin, text.end = unit.end;
  if (const Node &node = body[function];
      text.region != 0 && body.extras(function).size() == 1 && node.count == 0 && !node.type)
    text.kind = node.kind, text.attrs = node.attrs, text.location = node.location;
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
  FileState &file = source.state();
  file.options = options;
  file.onThreads = !options.deferBodies && !options.keepLocations &&
                   threadsFor(source.text().size() / kOpLength, SIZE_MAX, options.threads) > 1;
  if (file.onThreads) {
    if (readOnThreads(source, module))
      return true;
    // Reading in order finds the first error.
    file.onThreads = false;
    module.top.clear();
    module.units.clear();
  }
  return readTop(source, module, reports);
}

bool Reader::readOnThreads(Source &source, Module &module) {
  Reports ignored;
  if (!readTop(source, module, ignored) || source.state().hasLateAlias)
    return false;
  struct Helper {
    explicit Helper(Module &module) : rewriter(module.rules, module.terms), reader(rewriter) {}
    Rewriter rewriter;
    Reader reader;
  };
  std::deque<Helper> helpers;
  while (helpers.size() + 1 < threadsFor(source.text().size() / kOpLength, module.units.size(),
                                         source.state().options.threads))
    helpers.emplace_back(module);
  return forAll(module.units.size(), helpers.size() + 1, [&](unsigned thread, size_t index) {
    Unit &unit = module.units[index];
    unit.body = std::make_unique<Body>();
    Reports failure;
    return (thread == 0 ? *this : helpers[thread - 1].reader)
        .readUnit(source, unit, *unit.body, failure);
  });
}

bool Reader::readTop(Source &source, Module &module, Reports &reports) {
  ParserState &state = *state_;
  FileState &file = source.state();
  const ReadOptions &options = file.options;
  file.hasLateAlias = false;
  file.opsWithWeights.clear();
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
    state.verifier.checkModule(
        module, [&](Op standIn, const std::shared_ptr<const SymbolTable> &symbols) {
          Unit &unit = module.unit(standIn);
          if (unit.body)
            state.verifier.checkBody(
                *unit.body, symbols.get(), /*shapes=*/false,
                state.unitsUnordered[static_cast<size_t>(&unit - module.units.data())]);
          else
            file.functionAt(unit.begin).symbols = symbols;
        });
  });
}

bool Reader::readWeights(const Source &source, Module &module, Span<Op> ops, Reports &reports) {
  ParserState &state = *state_;
  const std::unordered_set<Location> &unread = source.state().opsWithWeights;
  if (unread.empty())
    return true;
  return attempt(state, source, &state.header, reports, [&](Parser &parser) {
    Body &top = module.top;
    auto readAgain = [&](Op op) {
      if (top.kind(op) == node::Unit || !unread.contains(top[op].location))
        return;
      state.header.clear();
      state.forwardUses.clear();
      state.nesting.skipRegions = true;
      parser.start(source.text(), top[op].location);
      // An op that the text leaves implicit has the place of another.
      if (Op again = parseOp(parser); state.header.kind(again) == top.kind(op))
        top[op].attrs = state.header[again].attrs;
    };
    for (Op op : ops) {
      readAgain(op);
      for (Region region : top.regions(op))
        for (Block block : top.blocks(region))
          top.walk(block, readAgain);
    }
    if (state.file->options.verify)
      state.verifier.checkModule(module, [](Op, const std::shared_ptr<const SymbolTable> &) {});
  });
}

bool Reader::readUnit(const Source &source, const Unit &unit, Body &body, Reports &reports) {
  ParserState &state = *state_;
  body.clear();
  body.reserve((unit.end - unit.begin) / kOpLength, (unit.end - unit.begin) / kOpLength * 2);
  return attempt(state, source, &body, reports, [&](Parser &parser) {
    const FunctionText &text = state.file->functionAt(unit.begin);
    parser.start(source.text(), text.kind != node::None ? text.region : unit.begin);
    finishUnit(parser, text.kind != node::None ? parseAfterHeader(parser, text) : parseOp(parser));
    if (state.file->options.verify)
      state.verifier.checkBody(body, text.symbols.get(), /*shapes=*/false,
                               state.hasForwards || state.hasBranches);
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
