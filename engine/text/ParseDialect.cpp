// Reading what starts with `!` or `#`: aliases, enumerations, and dialects' types and attributes.
#include "text/ParseCommon.h"

#include "generated/ops/Builtin.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>
#include <utility>

namespace spirule::text {
namespace {

/// Aliases of aliases can double a text at each step.
constexpr size_t kMaxAliasGrowth = size_t{64} << 20;
constexpr size_t kMaxSpellings = 1 << 16;

/// The name at `at`, with its sigil.
std::string_view nameAt(const char *at) {
  size_t length = 1;
  while (chars::is(at[length], chars::InName) && !(at[length] == '-' && at[length + 1] == '>'))
    ++length;
  return {at, length};
}

/// Debug information has an alias of this name for each op, and a compiler needs none of them.
bool isSkippedLocation(const Parser &parser, std::string_view name) {
  return parser.state.file->options.deferBodies && name.starts_with("#loc") &&
         name.find_first_not_of("0123456789", 4) == name.npos;
}

Term useAlias(Parser &parser, const Alias &alias) {
  Nested::reach(parser, alias.depth);
  parser.state.borrowed += alias.size + 1;
  return alias.term;
}

/// Both "gpu.dim" and "gpu dim" match.
bool isMnemonic(std::string_view own, std::string_view dialect, std::string_view mnemonic) {
  return own.size() == dialect.size() + 1 + mnemonic.size() && own.starts_with(dialect) &&
         own.ends_with(mnemonic) && !chars::is(own[dialect.size()], chars::Letter);
}

const EnumInfo *findEnumeration(Parser &parser, std::string_view dialect,
                                std::string_view mnemonic) {
  std::vector<const EnumInfo *> &all = parser.state.enumerations;
  if (all.empty())
    for (const AtomInfo &atom : parser.rules.atoms)
      if (atom.kind == AtomInfo::Enum && *atom.enumeration->mnemonic != 0)
        all.push_back(atom.enumeration);
  for (const EnumInfo *info : all)
    if (isMnemonic(info->mnemonic, dialect, mnemonic))
      return info;
  return nullptr;
}

const EnumerantInfo *findEnumerant(const EnumInfo &info, std::string_view name) {
  for (const EnumerantInfo &enumerant : info.enumerants) {
    size_t i = 0;
    while (i < name.size() && enumerant.name[i] == name[i] && name[i] != 0)
      ++i;
    if (i == name.size() && enumerant.name[i] == 0)
      return &enumerant;
  }
  return nullptr;
}

Int enumerantNamed(Parser &parser, const EnumInfo &info, std::string_view name, Location location) {
  if (const EnumerantInfo *enumerant = findEnumerant(info, name))
    return enumerant->value;
  // A value from a binary that has no name here is printed as a number.
  if (!name.empty() && name.size() < 12 && name.find_first_not_of("0123456789") == name.npos &&
      std::ranges::count(parser.rules.syntax->openEnumerations, info.id) != 0)
    return std::stoll(std::string(name));
  std::string choices = "a " + std::string(info.name);
  if (info.enumerants.size() <= 16) {
    const char *separator = "one of ";
    choices.clear();
    for (const EnumerantInfo &enumerant : info.enumerants)
      (choices += std::exchange(separator, ", ")) += enumerant.name;
  }
  parser.rewind(location);
  if (name.empty())
    parser.expected(choices);
  parser.fail("expected " + choices + ", found " + quote(name.substr(0, 80)));
}

/// In brackets a comma may always join flags; outside, it may belong to the op.
Int bareEnumerant(Parser &parser, const EnumInfo &info, bool enclosed) {
  for (Int number = 0;;) {
    std::string_view name(parser.cursor(), wide::keywordLength(parser.cursor()));
    number |= enumerantNamed(parser, info, name, parser.here());
    parser.moveTo(name.data() + name.size());
    if (*info.separator == 0)
      return number;
    if (parser.accept('|'))
      continue;
    Location comma = parser.here();
    if (!parser.accept(','))
      return number;
    if (!enclosed && (*info.separator != ',' || !findEnumerant(info, parser.peekKeyword()))) {
      parser.rewind(comma);
      return number;
    }
  }
}

Int quotedEnumerant(Parser &parser, const EnumInfo &info) {
  Location location = parser.here();
  std::string text = parser.quoted();
  if (*info.separator == 0)
    return enumerantNamed(parser, info, text, location);
  std::erase(text, ' ');
  Int number = 0;
  for (size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find_first_of("|,", start), text.size());
    number |= enumerantNamed(parser, info, text.substr(start, end - start), location);
  }
  return number;
}

Term parseTerm(Parser &parser, const TermSyntax &syntax) {
  const Compatibility *old = parser.rules.syntax->compatibility;
  Location start = parser.here();
  Term term = old ? old->parseOldTerm(parser, syntax.ctor) : Term{};
  term = term ? term : syntax.parse(parser);
  if (syntax.verify && parser.terms.ctor(term) == syntax.ctor)
    if (const char *fault = syntax.verify(parser.state.rewriter, term))
      parser.fail(start, quote(parser.show(term)) + " " + fault);
  return term;
}

Term opaqueTerm(Parser &parser, std::string_view name, std::string_view dialect, Location start) {
  requireRegistered(parser, dialect, start);
  std::string text = name[0] + std::string(dialect);
  text += name.substr(std::min(name.find('.'), name.size()));
  const char *end = name.data() + name.size();
  parser.moveTo(end);
  if (*end == '<')
    text += parser.terms.text(expandAliases(parser, parser.balanced()));
  Str held = parser.terms.string(text);
  return name[0] == '!' ? parser.terms.get(OpaqueType{held})
                        : parser.terms.get(OpaqueAttr{held, {}});
}

} // namespace

std::string_view readSince(const Parser &parser, const char *start) {
  std::string_view text(start, parser.cursor());
  if (text.find('/') != text.npos)
    return {};
  while (chars::is(text.back(), chars::Blank))
    text.remove_suffix(1);
  return text;
}

Term parseCached(Parser &parser, Term (*parse)(Parser &)) {
  ParserState &state = parser.state;
  ParserCaches &caches = state.caches;
  // The end of the text is unknown, so the key is its start, up to the first `>`.
  const char *at = parser.cursor();
  unsigned closers = wide::matches<'>'>(at) | wide::matches<'>'>(at + 16) << 16 | 1U << 31;
  size_t first = wide::Packed<4>(at, wide::firstBit(closers) + 1).hash() >> 58 << 2;
  ParserCaches::Spelled *ways = caches.spelled + first;
  for (const ParserCaches::Spelled &known : Span<ParserCaches::Spelled>(ways, 4))
    if (known.term && known.length <= parser.remaining() &&
        std::memcmp(at, caches.spellings.data() + known.offset, known.length) == 0 &&
        (known.epoch == 0 || known.epoch == caches.epoch)) {
      Nested::reach(parser, known.depth);
      state.borrowed += known.epoch != 0;
      parser.moveTo(at + known.length);
      return known.term;
    }

  size_t borrowed = state.borrowed;
  uint32_t deepest = std::exchange(state.deepest, state.depth);
  Term term = parse(parser);
  auto depth = static_cast<uint16_t>(state.deepest - state.depth);
  state.deepest = std::max(state.deepest, deepest);

  std::string_view text = readSince(parser, at);
  if (!text.ends_with('>') || text.size() > kMaxCachedSpelling ||
      state.borrowed - borrowed > kMaxCachedSpelling)
    return term;
  if (caches.spellings.size() > kMaxSpellings) {
    caches.spellings.clear();
    std::fill(std::begin(caches.spelled), std::end(caches.spelled), ParserCaches::Spelled{});
  }
  std::copy_backward(ways, ways + 3, ways + 4);
  ways[0] = {static_cast<uint32_t>(caches.spellings.size()), static_cast<uint16_t>(text.size()),
             depth, term, state.borrowed == borrowed ? 0 : caches.epoch};
  caches.spellings += text;
  return term;
}

Term Parser::afterMnemonic(char sigil, std::string_view dialect, std::string_view name) {
  Nested nested(*this);
  Location start = here();
  // Of constructors that share a mnemonic, the first that reads the text wins.
  std::optional<SyntaxError> furthest;
  Location reached = start;
  for (const TermSyntax &syntax : rules.syntax->terms) {
    if (syntax.mnemonic[0] != sigil || !isMnemonic(syntax.mnemonic.substr(1), dialect, name))
      continue;
    try {
      return parseTerm(*this, syntax);
    } catch (SyntaxError &error) {
      if (!furthest || here() > reached)
        furthest = std::move(error), reached = here();
      rewind(start);
    }
  }
  if (furthest)
    throw SyntaxError(std::move(*furthest));
  const EnumInfo *info = sigil == '!' ? nullptr : findEnumeration(*this, dialect, name);
  return info && peek() != '#' ? enumAttr(info->id) : Term{};
}

Term parseDialectTerm(Parser &parser) {
  Location start = parser.here();
  std::string_view name = nameAt(parser.cursor());
  const char *end = name.data() + name.size();
  bool isType = name[0] == '!';
  size_t dot = name.find('.');
  if (name.size() == 1 || dot == 1)
    parser.expected(isType ? "a type" : "an attribute");
  if (dot == name.npos && *end != '<') {
    auto alias = parser.state.file->aliases.find(name);
    bool known = alias != parser.state.file->aliases.end();
    if (!known && !isSkippedLocation(parser, name))
      parser.fail("undefined alias " + quote(name));
    Term term = useAlias(parser, known ? alias->second : Alias{parser.terms.get(LocationAttr{})});
    parser.moveTo(end);
    return term;
  }

  std::string_view dialect = name.substr(1, dot - 1);
  std::string renamed = todaysName(parser.rules, dialect);
  dialect = renamed.empty() ? dialect : renamed;
  parser.moveTo(end);
  if (dot != name.npos) {
    if (Term term = parser.afterMnemonic(name[0], dialect, name.substr(dot + 1)))
      return term;
  } else if (parser.expect('<'); !parser.peekKeyword().empty()) {
    if (Term term = parser.afterMnemonic(name[0], dialect, parser.keyword())) {
      parser.expect('>');
      return term;
    }
  }
  return opaqueTerm(parser, name, dialect, start);
}

Str expandAliases(Parser &parser, std::string_view text) {
  ParserState &state = parser.state;
  // Only a printer needs them written out, and debug information is a large web of aliases.
  if (state.file->options.deferBodies)
    return parser.terms.string(text);
  std::string expanded;
  size_t borrowed = state.borrowed;
  for (const char *at = text.data(), *end = at + text.size(); at < end;) {
    std::string_view piece(at, 1);
    if (*at == '"' && std::find(at + 1, end, '"') != end)
      piece = {at, std::min(parser.endOfString(at), end)};
    else if (*at == '#' || *at == '!')
      piece = nameAt(at);
    at += piece.size();
    auto alias = piece.size() > 1 && *at != '<' ? state.file->aliases.find(piece)
                                                : state.file->aliases.end();
    if (alias == state.file->aliases.end()) {
      expanded += piece;
      continue;
    }
    Term term = useAlias(parser, alias->second);
    if (state.borrowed - borrowed > kMaxAliasGrowth)
      parser.fail("aliases expand to more than the limit of 64 MiB");
    expanded += parser.show(term);
  }
  return parser.terms.string(expanded);
}

void parseAliasDefinition(Parser &parser) {
  ParserState &state = parser.state;
  Location start = parser.here();
  std::string_view name = nameAt(parser.cursor());
  if (name.size() == 1 || name.find('.') != name.npos)
    parser.expected("an op, or the name of an alias, which has no '.'");
  parser.moveTo(name.data() + name.size());
  parser.expect('=');
  size_t borrowed = state.borrowed;
  state.deepest = 0;
  // The cache would hide how much the aliases in this one add.
  ++state.caches.epoch;
  Term term;
  if (name[0] == '#' && parser.at("loc"))
    state.file->locationAliases.push_back(start);
  if (name[0] == '#' && state.file->options.deferBodies && parser.accept("loc")) {
    if (parser.peek() != '(')
      parser.expected("'('");
    parser.moveTo(endOfLocation(parser, parser.cursor()));
    if (isSkippedLocation(parser, name))
      return;
    term = parser.terms.get(LocationAttr{});
  } else {
    // It belongs to no op of a module.
    state.nesting.inModule = false;
    term = name[0] == '!' ? parser.type() : parser.attribute();
    state.nesting.inModule = true;
  }
  if (state.borrowed - borrowed > kMaxAliasGrowth)
    parser.fail(start, "alias " + quote(name) + " expands to more than the limit of 64 MiB");
  state.file->hasLateAlias |=
      !state.file->functions.empty() && !parser.terms.is<LocationAttr>(term);
  Alias alias{term, state.deepest, state.borrowed - borrowed + parser.here() - start};
  if (!state.file->aliases.emplace(name, alias).second)
    parser.fail(start, "redefinition of alias " + quote(name));
}

void requireRegistered(Parser &parser, std::string_view dialect, Location location) {
  ParserState &state = parser.state;
  if (state.file->options.allowUnregistered) {
    ++state.borrowed;
    return;
  }
  if (std::find(state.registered.begin(), state.registered.end(), dialect) !=
      state.registered.end())
    return;
  const SyntaxTable &table = *parser.rules.syntax;
  if (std::ranges::count(table.dialects, dialect) == 0 &&
      !(table.compatibility && table.compatibility->isRegistered(dialect)))
    parser.fail(location, "unregistered dialect " + quote(dialect) +
                              "; --allow-unregistered-dialect lets it pass through");
  state.registered.emplace_back(dialect);
}

bool atEnumerant(Parser &parser, const EnumInfo &info) {
  if (parser.peek() == '"') {
    // The next op may start with a string too.
    std::string_view text(parser.cursor() + 1, wide::keywordLength(parser.cursor() + 1));
    return findEnumerant(info, text) != nullptr;
  }
  return parser.peek() == '<' || parser.peek() == '#' || findEnumerant(info, parser.peekKeyword());
}

Int Parser::enumerant(uint32_t enumeration) {
  const EnumInfo &info = enumerationOf(rules, enumeration);
  if (peek() == '#') {
    Location location = here();
    Attribute attr = parseCached(*this, parseDialectTerm);
    auto held = terms.as<EnumAttr>(attr);
    if (!held || held->enumeration != enumeration)
      fail(location, "expected a " + std::string(info.name) + ", found " + quote(show(attr)));
    return held->value;
  }
  bool angled = accept('<');
  Int number = peek() == '"' ? quotedEnumerant(*this, info) : bareEnumerant(*this, info, angled);
  if (angled)
    expect('>');
  return number;
}

Attribute Parser::enumAttr(uint32_t enumeration) {
  return terms.get(EnumAttr{enumeration, enumerant(enumeration)});
}

bool Parser::optionalEnumerant(uint32_t enumeration, Int &number) {
  const EnumInfo &info = enumerationOf(rules, enumeration);
  if (peekKeyword().empty() || !findEnumerant(info, peekKeyword()))
    return false;
  number = bareEnumerant(*this, info, false);
  return true;
}

} // namespace spirule::text
