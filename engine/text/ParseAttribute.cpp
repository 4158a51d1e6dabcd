// Reading builtin attributes, dictionaries and locations.
#include "text/ParseCommon.h"

#include "generated/ops/Builtin.h"
#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

Attribute arrayAttr(Parser &parser) {
  Nested nested(parser);
  std::vector<Word> elements;
  parser.list('[', ']', [&] { elements.push_back(toWord(parser.attribute())); });
  return parser.terms.get(ArrayAttr{listOf<Attribute>(elements)});
}

Attribute symbolAttr(Parser &parser) {
  Str root = parser.symbol();
  std::vector<Word> nested;
  while (parser.accept("::"))
    nested.push_back(toWord(parser.symbol()));
  return parser.terms.get(SymbolAttr{root, listOf<Str>(nested)});
}

Attribute stringAttribute(Parser &parser, Type type) {
  const char *start = parser.cursor();
  Str text = parser.string();
  if (type || !parser.accept(':'))
    return parser.stringAttr(text);
  Str written = parser.terms.string({start, parser.endOfString(start)});
  return parser.terms.get(OpaqueAttr{written, parser.type()});
}

Attribute dialectAttr(Parser &parser, Type type) {
  std::string_view name(parser.cursor(), wide::keywordLength(parser.cursor() + 1) + 1);
  if (name.data()[name.size()] != '<' && name.find('.') == name.npos)
    return parseDialectTerm(parser);
  Attribute attr = parseCached(parser, parseDialectTerm);
  auto opaque = parser.terms.as<OpaqueAttr>(attr);
  if (!opaque || opaque->type || type || !parser.accept(':'))
    return attr;
  return parser.terms.get(OpaqueAttr{opaque->text, parser.type()});
}

Attribute stridedAttr(Parser &parser) {
  auto number = [&] { return parser.accept('?') ? kDynamic : parser.integer(); };
  std::vector<Word> strides;
  Int offset = 0;
  parser.expect('<');
  parser.list('[', ']', [&] { strides.push_back(number()); });
  if (parser.accept(',')) {
    parser.expect("offset");
    parser.expect(':');
    offset = number();
  }
  parser.expect('>');
  return parser.terms.get(StridedAttr{listOf<Int>(strides), offset});
}

/// What no rule looks into is kept as it was written.
Attribute unreadAttr(Parser &parser, std::string_view keyword, Type type) {
  std::string text(keyword);
  if (keyword == "distinct")
    text += parser.balanced();
  if (parser.peek() != '<')
    parser.expected("'<'");
  text += parser.terms.text(expandAliases(parser, parser.balanced()));
  return parser.terms.get(OpaqueAttr{parser.terms.string(text),
                                     keyword == "sparse" ? typeOrColonType(parser, type) : Type{}});
}

Attribute keywordAttr(Parser &parser, Type type) {
  if (parser.at("loc"))
    return parseLocation(parser);
  if (parser.atType())
    return parser.terms.get(TypeAttr{parser.type()});
  Location location = parser.here();
  std::string_view word = parser.optionalKeyword();
  if (word == "true" || word == "false")
    return parser.integerAttr(word == "true", 1);
  if (word == "unit")
    return parser.unitAttr();
  if (word == "dense")
    return parseDense(parser, location, type);
  if (word == "dense_resource")
    return parseDenseResource(parser, type);
  if (word == "array")
    return parseDenseArray(parser);
  if (word == "strided")
    return stridedAttr(parser);
  if (word == "affine_map" || word == "affine_set") {
    parser.expect('<');
    Attribute affine = word == "affine_map" ? parser.affineMap() : parseAffineSet(parser);
    parser.expect('>');
    return affine;
  }
  if (word == "sparse" || word == "distinct")
    return unreadAttr(parser, word, type);
  parser.rewind(location);
  parser.expected("an attribute");
}

/// Builds a LocationAttr: its text in MLIR's spelling, in pieces around the attributes in it.
class LocationReader {
public:
  explicit LocationReader(Parser &parser) : parser_(parser) {}

  Attribute read() {
    Nested nested(parser_);
    if (parser_.peek() == '#') {
      Location location = parser_.here();
      Attribute aliased = parseDialectTerm(parser_);
      if (!parser_.terms.is<LocationAttr>(aliased) && !parser_.terms.is<OpaqueAttr>(aliased))
        parser_.fail(location, "expected a location");
      return aliased;
    }
    if (parser_.peek() == '"')
      named();
    else if (parser_.accept("callsite"))
      callSite();
    else if (parser_.accept("fused"))
      fused();
    else if (parser_.accept("unknown"))
      text_ = "unknown";
    else
      parser_.expected("a location");
    flush();
    return parser_.terms.get(LocationAttr{listOf<Attribute>(parts_)});
  }

private:
  void flush() {
    parts_.push_back(toWord(parser_.terms.string(text_)));
    text_.clear();
  }
  void add(Attribute part) {
    flush();
    parts_.push_back(toWord(part));
  }
  void inner() { add(LocationReader(parser_).read()); }
  void token(char c) {
    parser_.expect(c);
    text_ += c;
  }
  void number() { text_ += std::to_string(parser_.integer()); }

  void named() {
    text_ = parser_.show(parser_.stringAttr(parser_.string()));
    if (parser_.peek() == '(') {
      token('(');
      inner();
      return token(')');
    }
    for (int i = 0; i < 2 && parser_.peek() == ':'; ++i) {
      token(':');
      number();
    }
    if (parser_.accept("to")) {
      text_ += " to ";
      if (parser_.peek() != ':')
        number();
      token(':');
      number();
    }
  }
  void callSite() {
    text_ = "callsite";
    token('(');
    inner();
    parser_.expect("at");
    text_ += " at ";
    inner();
    token(')');
  }
  void fused() {
    text_ = "fused";
    if (parser_.peek() == '<') {
      token('<');
      // In a TypeAttr, so that metadata which is a location is told from a part.
      add(parser_.terms.get(TypeAttr{parser_.attribute()}));
      token('>');
    }
    text_ += '[';
    const char *separator = "";
    parser_.list('[', ']', [&] {
      text_ += separator;
      separator = ", ";
      inner();
    });
    text_ += ']';
  }

  Parser &parser_;
  std::string text_;
  std::vector<Word> parts_;
};

void checkDistinct(Parser &parser, Span<NamedAttr> entries, Location location) {
  if (entries.size() < 2)
    return;
  Vec<Word> &names = parser.state.words;
  names.clear();
  for (const NamedAttr &entry : entries)
    names.push(toWord(entry.name));
  std::sort(names.begin(), names.end());
  for (const NamedAttr &entry : entries)
    if (Word *at = std::lower_bound(names.begin(), names.end(), toWord(entry.name));
        at + 1 != names.end() && at[1] == at[0])
      parser.fail(location, "duplicate key " + parser.show(parser.stringAttr(entry.name)) +
                                " in a dictionary");
}

Type integerType(Terms &terms, unsigned width) {
  return width == 0 ? terms.get(IndexType{}) : terms.get(IntType{width});
}

/// An integer that must fit `width` bits, in either sign.
Int integerOfWidth(Parser &parser, unsigned width) {
  Location location = parser.here();
  Int number = parser.integer();
  if (width == 0 || width >= 64)
    return number;
  if (number < -(Int{1} << (width - 1)) || number >= Int{1} << width)
    parser.fail(location, "integer does not fit in " + std::to_string(width) + " bits");
  return NumberType{NumberType::Signless, width}.normalise(static_cast<uint64_t>(number));
}

Attribute integerArray(Parser &parser, unsigned width) {
  std::vector<Word> elements;
  parser.list('[', ']', [&] {
    Int number =
        width == 1 && !parser.atInteger() ? parser.boolean() : integerOfWidth(parser, width);
    elements.push_back(toWord(parser.integerAttr(number, width)));
    if (parser.accept(':'))
      parser.type();
  });
  return parser.terms.get(ArrayAttr{listOf<Attribute>(elements)});
}

} // namespace

Type typeOrColonType(Parser &parser, Type type) {
  if (type)
    return type;
  parser.expect(':');
  return parser.type();
}

Attribute parseLocation(Parser &parser) {
  parser.expect("loc");
  parser.expect('(');
  Attribute location = LocationReader(parser).read();
  parser.expect(')');
  return location;
}

void Parser::optionalLocation(Location of) {
  if (peek() != 'l' || !at("loc"))
    return;
  // Its aliases may be defined further down, so it is read last.
  if (state.notesLocations || state.nesting.inModule)
    state.locations.push_back({of, here()});
  expect("loc");
  if (peek() != '(')
    expected("'('");
  moveTo(endOfLocation(*this, cursor()));
}

bool atAttribute(Parser &parser) {
  if (parser.peek() != 0 && std::strchr("[{\"@#-0123456789", parser.peek()))
    return true;
  for (const char *word : {"true", "false", "unit", "dense", "dense_resource", "array", "strided",
                           "affine_map", "affine_set", "sparse", "distinct"})
    if (parser.at(word))
      return true;
  return parser.atType();
}

Attribute Parser::attribute(Type type) {
  switch (peek()) {
  case '[':
    return arrayAttr(*this);
  case '{':
    return terms.get(DictAttr{optionalDictionary()});
  case '"':
    return stringAttribute(*this, type);
  case '@':
    return symbolAttr(*this);
  case '#':
    return dialectAttr(*this, type);
  default:
    return peek() == '-' || atInteger() ? parseNumber(*this, type) : keywordAttr(*this, type);
  }
}

Attribute Parser::attribute(const AttrInfo &info) {
  switch (info.storage) {
  case Storage::Unit:
    return unitAttr();
  case Storage::Bool:
    return attribute(integerType(terms, 1));
  case Storage::Int:
    return peek() == '#' ? attribute() : integerAttr(integerOfWidth(*this, info.width), info.width);
  case Storage::Float:
    return attribute(terms.get(FloatType{info.width}));
  case Storage::Enum:
    return enumAttr(info.enumeration->id);
  case Storage::Str:
    return peek() == '#' ? attribute() : stringAttr(peek() == '@' ? symbol() : string());
  case Storage::Symbol:
    return symbolAttr(*this);
  case Storage::Type:
    return terms.get(TypeAttr{type()});
  case Storage::DenseInts: {
    if (peek() != '[')
      return attribute();
    std::vector<Int> numbers;
    list('[', ']', [&] {
      numbers.push_back(info.width == 1 && !atInteger() ? boolean()
                                                        : integerOfWidth(*this, info.width));
    });
    return denseIntsAttr(numbers, info.width);
  }
  case Storage::IntArray:
    return peek() == '#' ? attribute() : integerArray(*this, info.width);
  case Storage::Any:
    break;
  }
  return attribute();
}

void parseEntries(Parser &parser, Vec<NamedAttr> &entries) {
  Nested nested(parser);
  Location location = parser.here();
  size_t first = entries.size();
  parser.list('{', '}', [&] {
    Location start = parser.here();
    if (parser.peek() != '"' && !chars::is(parser.peek(), chars::Letter))
      parser.expected("the name of an attribute");
    Str name = parser.peek() == '"' ? parser.string() : parser.terms.string(parser.keyword());
    std::string_view text = parser.terms.text(name);
    if (text.empty())
      parser.fail(start, "the name of an attribute cannot be empty");
    if (std::string renamed = todaysName(parser.rules, text); !renamed.empty())
      name = parser.terms.string(renamed);
    Attribute value = parser.accept('=') ? parser.attribute() : parser.unitAttr();
    if (const Compatibility *other = parser.rules.syntax->compatibility;
        other && text.find('.') != text.npos)
      if (std::string fault = other->faultOfEntry(parser.state.rewriter, {name, value});
          !fault.empty())
        parser.fail(start, fault);
    entries.push({name, value});
  });
  checkDistinct(parser, Span<NamedAttr>(entries).drop(first), location);
}

Term Parser::optionalDictionary() {
  if (peek() != '{')
    return {};
  Vec<NamedAttr> entries;
  parseEntries(*this, entries);
  return terms.dict(entries);
}

void Parser::attrDict(OpState &op) {
  if (peek() == '{' && !at("{-#"))
    parseEntries(*this, op.attrs);
}

void Parser::attrDictWithKeyword(OpState &op) {
  if (accept("attributes"))
    parseEntries(*this, op.attrs);
}

bool Parser::boolean() {
  if (accept("true"))
    return true;
  if (!accept("false"))
    expected("'true' or 'false'");
  return false;
}

size_t Parser::nextKey(Span<Key> keys, uint64_t &seen) {
  if (seen == 0 ? peekKeyword().empty() : !accept(',')) {
    for (size_t i = 0; i < keys.size(); ++i)
      if (keys[i].required && (seen >> i & 1) == 0)
        expected(quote(keys[i].name));
    return keys.size();
  }
  Location location = here();
  std::string_view name = keyword();
  auto index = static_cast<size_t>(std::ranges::find(keys, name, &Key::name) - keys.begin());
  if (index == keys.size())
    fail(location, "there is no field " + quote(name) + " here");
  if ((seen >> index & 1) != 0)
    fail(location, quote(name) + " may appear only once");
  seen |= uint64_t{1} << index;
  expect('=');
  return index;
}

Str Parser::string() { return terms.string(quoted()); }

Str Parser::symbol() {
  if (peek() != '@' || (cursor()[1] != '"' && !chars::is(cursor()[1], chars::Letter)))
    expected("a symbol such as '@name'");
  expect('@');
  return peek() == '"' ? string() : terms.string(keyword());
}

Attribute Parser::integerAttr(Int number, unsigned width) {
  NumberType type{NumberType::Signless, width == 0 ? 64 : width};
  return terms.get(
      IntAttr{integerType(terms, width), type.normalise(static_cast<uint64_t>(number))});
}

Attribute Parser::denseIntsAttr(Span<Int> numbers, unsigned width) {
  return terms.get(DenseArrayAttr{integerType(terms, width), numbers});
}

Attribute Parser::stringAttr(Str text) { return terms.get(StringAttr{text}); }

Attribute Parser::unitAttr() { return terms.get(UnitAttr{}); }

} // namespace spirule::text
