// Reading builtin types.
#include "text/ParseCommon.h"

#include "generated/prelude/Builtin.h"

namespace spirule::text {
namespace {

constexpr Int kMaxIntegerWidth = (1 << 24) - 1;

/// The digits of `i32`, `si8` or `ui16`; empty for any other word.
std::string_view integerWidth(std::string_view word) {
  if (word.starts_with("si") || word.starts_with("ui"))
    word.remove_prefix(1);
  if (!word.starts_with('i') || word.find_first_not_of("0123456789", 1) != word.npos)
    return {};
  return word.substr(1);
}

bool isAggregateKeyword(std::string_view word) {
  return word == "memref" || word == "vector" || word == "tensor" || word == "complex" ||
         word == "tuple";
}

/// Null if the word is no type by itself.
Type scalarType(const Parser &parser, std::string_view word) {
  Terms &terms = parser.terms;
  if (std::string_view digits = integerWidth(word); !digits.empty()) {
    Int width = 0;
    for (char digit : digits)
      if ((width = width * 10 + digit - '0') > kMaxIntegerWidth)
        parser.fail("integer width is above the limit of 16,777,215 bits");
    return word[0] == 'i'   ? terms.get(IntType{width})
           : word[0] == 's' ? terms.get(SignedType{width})
                            : terms.get(UnsignedType{width});
  }
  if (word == "f16" || word == "f32" || word == "f64")
    return terms.get(FloatType{word[1] == '1' ? 16 : word[1] == '3' ? 32 : 64});
  if (word == "index")
    return terms.get(IndexType{});
  if (word == "bf16")
    return terms.get(BF16Type{});
  if (word == "none")
    return terms.get(NoneType{});
  if (Int width = namedFloatWidth(word))
    return terms.get(NamedFloatType{terms.string(word), width});
  return {};
}

/// No aggregate holds a function, `none`, a tuple or a tensor; `excluded` lists what else.
Type elementType(Parser &parser, const char *of, Span<CtorId> excluded) {
  Location location = parser.here();
  Type element = parser.type();
  CtorId ctor = parser.terms.ctor(element);
  bool valid = ctor != FunctionType::kId && ctor != NoneType::kId && ctor != TupleType::kId &&
               ctor != TensorType::kId && ctor != UnrankedTensorType::kId;
  for (CtorId other : excluded)
    valid &= ctor != other;
  if (!valid)
    parser.fail(location, quote(parser.show(element)) + " cannot be the element of a " + of);
  return element;
}

bool acceptUnranked(Parser &parser) {
  if (!parser.accept('*'))
    return false;
  parser.expect('x');
  return true;
}

Type vectorType(Parser &parser) {
  std::vector<Word> shape, scalable;
  bool anyScalable = false;
  for (Int size = 0;;) {
    Location location = parser.here();
    bool bracketed = parser.accept('[');
    if (bracketed) {
      size = parser.integer();
      parser.expect(']');
      parser.expect('x');
    } else if (!parser.dimension(size)) {
      break;
    }
    if (size <= 0)
      parser.fail(location, "a vector's dimensions must be positive constants");
    shape.push_back(size);
    scalable.push_back(bracketed);
    anyScalable |= bracketed;
  }
  Type element = elementType(parser, "vector",
                             {VectorType::kId, ScalableVectorType::kId, ComplexType::kId,
                              MemRefType::kId, UnrankedMemRefType::kId});
  if (anyScalable)
    return parser.terms.get(ScalableVectorType{listOf<Int>(shape), listOf<Int>(scalable), element});
  return parser.terms.get(VectorType{listOf<Int>(shape), element});
}

Type tensorType(Parser &parser) {
  bool unranked = acceptUnranked(parser);
  std::vector<Int> shape = unranked ? std::vector<Int>() : parser.shape();
  Type element = elementType(parser, "tensor", {MemRefType::kId, UnrankedMemRefType::kId});
  if (unranked)
    return parser.terms.get(UnrankedTensorType{element});
  Attribute encoding = parser.accept(',') ? parser.attribute() : Attribute{};
  return parser.terms.get(TensorType{listOf<Int>(shape), element, encoding});
}

/// Checks a layout's rank, and gives null for the identity.
Attribute checkedLayout(Parser &parser, Location location, Attribute layout, Int rank) {
  const Terms &terms = parser.terms;
  auto strided = terms.as<StridedAttr>(layout);
  auto map = terms.as<AffineMapAttr>(layout);
  Int layoutRank = strided ? strided->strides.size() : map ? map->dims : rank;
  if (layoutRank != rank)
    parser.fail(location, "a layout of rank " + std::to_string(layoutRank) +
                              " does not fit a memref of rank " + std::to_string(rank));
  if (!map || map->symbols != 0 || map->results.size() != rank)
    return layout;
  for (Int i = 0; i < rank; ++i)
    if (auto dim = terms.as<AffineDim>(map->results[i]); !dim || dim->position != i)
      return layout;
  return {};
}

Type memrefType(Parser &parser) {
  Terms &terms = parser.terms;
  bool unranked = acceptUnranked(parser);
  std::vector<Int> shape = unranked ? std::vector<Int>() : parser.shape();
  Type element = elementType(parser, "memref", {});
  Attribute layout, space;
  if (parser.accept(',')) {
    Location location = parser.here();
    space = parser.attribute();
    if (terms.is<StridedAttr>(space) || terms.is<AffineMapAttr>(space) || parser.peek() == ',') {
      if (unranked)
        parser.fail(location, "an unranked memref cannot have a layout");
      if (!terms.is<StridedAttr>(space) && !terms.is<AffineMapAttr>(space) &&
          !terms.is<OpaqueAttr>(space))
        parser.fail(location, "expected a layout before the memory space");
      layout = checkedLayout(parser, location, space, static_cast<Int>(shape.size()));
      space = parser.accept(',') ? parser.attribute() : Attribute{};
    }
  }
  if (auto number = terms.as<IntAttr>(space); number && number->value == 0)
    space = {};
  if (unranked)
    return terms.get(UnrankedMemRefType{element, space});
  return terms.get(MemRefType{listOf<Int>(shape), element, layout, space});
}

Type complexType(Parser &parser) {
  Location location = parser.here();
  Type element = parser.type();
  if (numberTypeOf(parser.terms, element).kind == NumberType::None ||
      parser.terms.is<IndexType>(element))
    parser.fail(location, "the parts of a complex number must be integers or floats");
  return parser.terms.get(ComplexType{element});
}

std::vector<Word> wordsOf(const std::vector<Type> &types) {
  std::vector<Word> words;
  words.reserve(types.size());
  for (Type type : types)
    words.push_back(toWord(type));
  return words;
}

Type tupleType(Parser &parser) {
  std::vector<Word> members;
  if (parser.peek() != '>')
    members = wordsOf(parser.types());
  return parser.terms.get(TupleType{listOf<Type>(members)});
}

Type aggregateType(Parser &parser) {
  std::string_view word = parser.peekKeyword();
  if (!isAggregateKeyword(word))
    parser.expected("a type");
  Nested nested(parser);
  parser.moveTo(word.data() + word.size());
  parser.expect('<');
  Type type = word == "memref"    ? memrefType(parser)
              : word == "vector"  ? vectorType(parser)
              : word == "tensor"  ? tensorType(parser)
              : word == "complex" ? complexType(parser)
                                  : tupleType(parser);
  parser.expect('>');
  return type;
}

std::vector<Type> parenthesised(Parser &parser) {
  std::vector<Type> types;
  parser.list('(', ')', [&] { types.push_back(parser.type()); });
  return types;
}

[[gnu::noinline]] Type otherType(Parser &parser) {
  if (parser.peek() == '!')
    return parseCached(parser, parseDialectTerm);
  if (parser.peek() == '(')
    return parser.functionType();
  std::string_view word = parser.peekKeyword();
  if (word.size() == 6 && word.data()[6] == '<')
    return parseCached(parser, aggregateType);
  Type type = scalarType(parser, word);
  // The cache holds attributes too.
  if (!type)
    return parser.peek() == '#' ? aggregateType(parser) : parseCached(parser, aggregateType);
  if (word.size() <= 8) {
    wide::Short spelling(word);
    parser.state.caches.shortType(word.data()) = {spelling.characters, spelling.mask,
                                                  spelling.length, type};
  }
  parser.moveTo(word.data() + word.size());
  return type;
}

} // namespace

Type Parser::type() {
  const char *at = cursor();
  Type type = readShortType(state.caches, at);
  if (!type)
    return otherType(*this);
  moveTo(at);
  return type;
}

Type Parser::type(Type likely) {
  const char *at = cursor();
  if (!readTypeAgain(*this, state.caches, at, likely))
    return parseAndNoteType(*this);
  moveTo(at);
  return likely;
}

Type parseAndNoteType(Parser &parser) {
  const char *start = parser.cursor();
  if (Type type = readShortType(parser.state.caches, start))
    return parser.moveTo(start), type;
  Type type = otherType(parser);
  std::string_view text = readSince(parser, start);
  // Nothing may follow these that would have been part of them.
  if (text.ends_with('>') || (text.starts_with('!') && text.find('.') == text.npos)) {
    ParserCaches &caches = parser.state.caches;
    caches.writtenOf(type) = {type, caches.epoch, parser.locationOf(start),
                              static_cast<uint32_t>(text.size())};
  }
  return type;
}

bool Parser::atType() const {
  std::string_view word = peekKeyword();
  return peek() == '!' || peek() == '(' || isAggregateKeyword(word) || scalarType(*this, word);
}

std::vector<Type> Parser::types() {
  std::vector<Type> all;
  commaSeparated([&] { all.push_back(type()); });
  return all;
}

std::vector<Type> Parser::resultTypes() {
  return peek() == '(' ? parenthesised(*this) : std::vector<Type>{type()};
}

std::vector<Type> Parser::optionalArrowTypes() {
  return accept("->") ? resultTypes() : std::vector<Type>();
}

Type Parser::functionType() {
  if (peek() == '!') {
    Location location = here();
    Type aliased = type();
    if (!terms.is<FunctionType>(aliased))
      fail(location, "expected a function type, found " + quote(show(aliased)));
    return aliased;
  }
  Nested nested(*this);
  std::vector<Word> inputs = wordsOf(parenthesised(*this));
  expect("->");
  std::vector<Word> results = wordsOf(resultTypes());
  return terms.get(FunctionType{listOf<Type>(inputs), listOf<Type>(results)});
}

std::vector<Int> Parser::shape() {
  std::vector<Int> sizes;
  sizes.reserve(4);
  for (Int size = 0; dimension(size);)
    sizes.push_back(size);
  return sizes;
}

std::string Parser::show(Term term) const { return toString(rules, terms, term); }

} // namespace spirule::text
