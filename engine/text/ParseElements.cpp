// Reading numbers and arrays of them: `dense`, `array`, `dense_resource` and the file's resources.
#include "text/ParserState.h"

#include "generated/ops/Builtin.h"
#include "generated/prelude/Builtin.h"
#include "text/ShapedType.h"

namespace spirule::text {
namespace {

/// A number as it was written, before its type is known.
struct Literal {
  Location location = 0;
  std::string_view digits;
  uint64_t magnitude = 0;
  bool negative = false, hex = false, floating = false, huge = false;
};

Literal scanLiteral(Parser &parser) {
  Literal literal;
  literal.location = parser.here();
  literal.negative = parser.accept('-');
  const char *start = parser.cursor(), *at = start;
  if (!chars::is(*at, chars::Digit))
    parser.expected("a number");
  literal.hex = at[0] == '0' && at[1] == 'x' && chars::is(at[2], chars::Hex);
  uint64_t &number = literal.magnitude;
  for (at += literal.hex ? 2 : 0; chars::is(*at, literal.hex ? chars::Hex : chars::Digit); ++at) {
    literal.huge |= __builtin_mul_overflow(number, literal.hex ? 16U : 10U, &number);
    literal.huge |= __builtin_add_overflow(number, chars::hexValue(*at), &number);
  }
  auto skipDigits = [&] {
    while (chars::is(*++at, chars::Digit)) {
    }
  };
  if (*at == '.' && !literal.hex) {
    literal.floating = true;
    skipDigits();
    if ((*at | 32) == 'e') {
      int sign = at[1] == '-' || at[1] == '+';
      if (chars::is(at[1 + sign], chars::Digit)) {
        at += sign;
        skipDigits();
      }
    }
  }
  literal.digits = {start, at};
  parser.moveTo(at);
  return literal;
}

Int floatBits(Parser &parser, const Literal &literal, Type type, NumberType number) {
  Int bits = static_cast<Int>(literal.magnitude);
  if (!literal.floating && (!literal.hex || literal.negative))
    parser.fail(literal.location, "a float needs a decimal point, or its bits in hexadecimal");
  if (literal.floating ? !encodeFloat(parser.terms, type, literal.digits, literal.negative, bits)
                       : literal.huge || number.normalise(literal.magnitude) != bits)
    parser.fail(literal.location, "number does not fit " + quote(parser.show(type)));
  return bits;
}

/// Encodes a literal as an IntAttr or FloatAttr holds it. False if that takes more than 64 bits.
bool encode(Parser &parser, const Literal &literal, Type type, NumberType number, Int &bits) {
  if (number.kind == NumberType::Floating) {
    if (number.width <= 64)
      bits = floatBits(parser, literal, type, number);
    return number.width <= 64;
  }
  if (!number.isInteger() || literal.floating)
    parser.fail(literal.location, std::string(literal.floating ? "a float" : "an integer") +
                                      " cannot have the type " + quote(parser.show(type)));
  bool signedRange = literal.negative || number.kind == NumberType::Signed || number.width > 64;
  Int rangeBits = (number.width > 64 ? 64 : number.width) - signedRange;
  uint64_t distance = literal.magnitude - (literal.negative && literal.magnitude != 0);
  bool fits = !literal.huge && (literal.magnitude == 0 || rangeBits == 64 ||
                                (rangeBits >= 0 && distance >> rangeBits == 0));
  if ((!fits && number.width <= 64) || (literal.negative && number.kind == NumberType::Unsigned))
    parser.fail(literal.location, "number does not fit " + quote(parser.show(type)));
  bits = number.normalise(literal.negative ? 0 - literal.magnitude : literal.magnitude);
  return fits;
}

bool scalar(Parser &parser, Type type, NumberType number, std::vector<Word> &elements) {
  Int bits = 0;
  if (number.isInteger() && number.width == 1 && chars::is(parser.peek(), chars::Letter)) {
    bits = number.normalise(parser.boolean());
  } else if (!encode(parser, scanLiteral(parser), type, number, bits)) {
    return false;
  }
  elements.push_back(bits);
  return true;
}

/// Reads the elements of one shaped type, from a literal or from raw bytes.
class Elements {
public:
  Elements(Parser &parser, Type type, Location location)
      : parser_(parser), type_(type), location_(location) {
    const Terms &terms = parser.terms;
    if (auto shaped = asShaped(terms, type))
      shape_ = shaped->shape, scalar_ = shaped->element;
    else
      fail("needs a vector or tensor type");
    if (auto complex = terms.as<ComplexType>(scalar_))
      parts_ = 2, scalar_ = complex->element;
    number_ = numberTypeOf(terms, scalar_);
    for (Int size : shape_) {
      if (size == kDynamic)
        fail("needs a static shape");
      if (__builtin_mul_overflow(count_, static_cast<uint64_t>(size), &count_) || count_ >> 56)
        count_ = uint64_t{1} << 56;
    }
  }

  /// Each gives null if the elements cannot be held in 64 bits.
  Attribute fromLiteral() {
    if (number_.kind == NumberType::None)
      return {};
    if (parser_.peek() == '"') {
      const char *end = parser_.endOfString(parser_.cursor());
      std::string_view hex(parser_.cursor() + 1, end - 1);
      parser_.moveTo(end);
      return fromHex(hex, 0);
    }
    if (parser_.peek() == '>' && count_ == 0)
      return finish();
    return (parser_.peek() == '[' ? rows(0) : element()) ? finish() : Attribute{};
  }

  Attribute zeros() {
    elements_.assign(parts_, 0);
    return finish();
  }

  /// `hex` starts with "0x" and `skipped` bytes that are no elements.
  Attribute fromHex(std::string_view hex, size_t skipped) {
    bool valid = hex.starts_with("0x") && hex.size() % 2 == 0 && hex.size() >= 2 + 2 * skipped;
    for (size_t i = 2; valid && i < hex.size(); ++i)
      valid = chars::is(hex[i], chars::Hex);
    if (!valid)
      fail("is no string of hexadecimal bytes after \"0x\"");
    if (number_.kind == NumberType::None || number_.width > 64 || number_.width == 0)
      return {};
    hex.remove_prefix(2 + 2 * skipped);
    auto byte = [&](size_t i) -> uint64_t {
      return chars::hexValue(hex[2 * i]) << 4 | chars::hexValue(hex[2 * i + 1]);
    };
    size_t bytes = hex.size() / 2, stride = static_cast<size_t>(number_.width + 7) / 8;
    // Booleans are packed, unless they are a resource.
    if (number_.width == 1 && parts_ == 1 && skipped == 0 && bytes == (count_ + 7) / 8) {
      for (size_t i = 0; i < count_; ++i)
        elements_.push_back(number_.normalise(byte(i / 8) >> i % 8));
      return finish();
    }
    if (bytes != stride * parts_ && bytes != stride * parts_ * count_)
      fail("has " + std::to_string(bytes) + " bytes, which does not fit");
    elements_.reserve(bytes / stride);
    for (size_t at = 0; at < bytes; at += stride) {
      uint64_t bits = 0;
      for (size_t i = 0; i < stride; ++i)
        bits |= byte(at + i) << 8 * i;
      elements_.push_back(number_.normalise(bits));
    }
    return finish();
  }

private:
  [[noreturn]] void fail(const std::string &problem) const {
    parser_.fail(location_, "the constant of type " + quote(parser_.show(type_)) + " " + problem);
  }

  bool element() {
    if (parts_ == 1)
      return scalar(parser_, scalar_, number_, elements_);
    for (char before : {'(', ','})
      if (parser_.expect(before); !scalar(parser_, scalar_, number_, elements_))
        return false;
    parser_.expect(')');
    return true;
  }

  bool rows(Int dimension) {
    if ((parser_.peek() == '[') != (dimension < shape_.size()))
      fail("is written with another rank");
    if (dimension == shape_.size())
      return element();
    Int count = 0;
    parser_.expect('[');
    if (parser_.peek() != ']')
      do {
        if (!rows(dimension + 1))
          return false;
        ++count;
      } while (parser_.accept(','));
    parser_.expect(']');
    if (count != shape_[dimension])
      fail("has a row of " + std::to_string(count) + " elements");
    return true;
  }

  Attribute finish() {
    bool splat = elements_.size() > parts_;
    for (size_t i = parts_; splat && i < elements_.size(); ++i)
      splat = elements_[i] == elements_[i - parts_];
    if (splat)
      elements_.resize(parts_);
    return parser_.terms.get(DenseAttr{type_, listOf<Int>(elements_)});
  }

  Parser &parser_;
  Type type_, scalar_;
  Location location_;
  List<Int> shape_;
  NumberType number_;
  size_t parts_ = 1;
  uint64_t count_ = 1;
  std::vector<Word> elements_;
};

/// Resources stand at the end of the file, after their uses.
void readResourcesAhead(Parser &parser) {
  FileState &file = *parser.state.file;
  if (file.resourcesRead)
    return;
  std::string_view text = parser.state.source->text();
  Location resume = parser.here();
  // The mark may also stand in a comment, so it counts only at the start of a line, or if alone.
  size_t start = text.rfind("\n{-#");
  start = start == text.npos ? text.rfind("{-#") : start + 1;
  if (start != text.npos && start >= resume) {
    parser.rewind(static_cast<Location>(start));
    parseFileMetadata(parser);
    parser.rewind(resume);
  }
  file.resourcesRead = true;
}

/// Stands for weights until Reader::readWeights.
Attribute leaveUnread(Parser &parser, Type type, Location location) {
  ParserState &state = parser.state;
  // It depends on its place, so no cache may keep what holds it.
  state.borrowed += kMaxCachedSpelling + 1;
  state.file->opsWithWeights.insert(state.nesting.frame->op.location);
  return Elements(parser, type, location).zeros();
}

bool leavesWeights(const ParserState &state) {
  return state.file->options.deferWeights && state.nesting.inModule;
}

} // namespace

Attribute parseNumber(Parser &parser, Type type) {
  Terms &terms = parser.terms;
  Literal literal = scanLiteral(parser);
  if (!type)
    type = parser.accept(':') ? parser.type()
           : literal.floating ? terms.get(FloatType{64})
                              : terms.get(IntType{64});
  NumberType number = numberTypeOf(terms, type);
  Int bits = 0;
  if (!encode(parser, literal, type, number, bits))
    return terms.get(OpaqueAttr{
        terms.string((literal.negative ? "-" : "") + std::string(literal.digits)), type});
  return number.isInteger() ? terms.get(IntAttr{type, bits}) : terms.get(FloatAttr{type, bits});
}

Float Parser::real() {
  Literal literal = scanLiteral(*this);
  literal.floating |= !literal.hex;
  Type type = terms.get(FloatType{64});
  return fromWord<Float>(floatBits(*this, literal, type, numberTypeOf(terms, type)));
}

Attribute parseDense(Parser &parser, Location keyword, Type type) {
  if (parser.peek() != '<')
    parser.expected("'<'");
  // The type comes after the elements, and says how to read them.
  Location start = parser.here();
  if (const char *end =
          leavesWeights(parser.state) ? parser.endOfWeights(parser.cursor()) : nullptr) {
    parser.moveTo(end);
    return leaveUnread(parser, typeOrColonType(parser, type), keyword);
  }
  std::string_view written = parser.balanced();
  type = typeOrColonType(parser, type);
  Location end = parser.here();
  parser.rewind(start);
  parser.expect('<');
  Attribute dense = Elements(parser, type, keyword).fromLiteral();
  if (dense)
    parser.expect('>');
  else
    dense = parser.terms.get(OpaqueAttr{parser.terms.string("dense" + std::string(written)), type});
  parser.rewind(end);
  return dense;
}

Attribute parseDenseArray(Parser &parser) {
  parser.expect('<');
  Location location = parser.here();
  Type type = parser.type();
  NumberType number = numberTypeOf(parser.terms, type);
  if (number.kind == NumberType::None || number.width > 64)
    parser.fail(location, "an array holds integers or floats of at most 64 bits");
  std::vector<Word> elements;
  if (parser.accept(':'))
    parser.commaSeparated([&] {
      number.isBool() ? elements.push_back(parser.boolean())
                      : static_cast<void>(scalar(parser, type, number, elements));
    });
  parser.expect('>');
  return parser.terms.get(DenseArrayAttr{type, listOf<Int>(elements)});
}

Attribute parseDenseResource(Parser &parser, Type type) {
  Terms &terms = parser.terms;
  const FileState &file = *parser.state.file;
  Location location = parser.here();
  parser.expect('<');
  std::string name = parser.keywordOrQuoted();
  parser.expect('>');
  type = typeOrColonType(parser, type);
  if (leavesWeights(parser.state))
    return leaveUnread(parser, type, location);
  ++parser.state.borrowed;
  readResourcesAhead(parser);
  Elements elements(parser, type, location);
  auto found = file.resources.find(name);
  std::string_view hex = found == file.resources.end() ? "" : found->second;
  // A resource starts with its alignment, in four bytes.
  if (!hex.empty() && !file.options.keepResources)
    if (Attribute dense = elements.fromHex(hex, 4))
      return dense;
  return terms.get(DenseResourceAttr{terms.string(name), type, terms.string(hex)});
}

void parseFileMetadata(Parser &parser) {
  auto entries = [&](auto value) {
    parser.list('{', '}', [&] {
      std::string name = parser.keywordOrQuoted();
      parser.expect(':');
      value(name);
    });
  };
  parser.expect("{-#");
  while (!parser.accept("#-}")) {
    bool ofDialects = parser.keyword() == "dialect_resources";
    parser.expect(':');
    entries([&](const std::string &owner) {
      entries([&](const std::string &name) {
        if (parser.peek() != '"')
          return static_cast<void>(parser.keyword());
        const char *end = parser.endOfString(parser.cursor());
        if (ofDialects && owner == "builtin")
          parser.state.file->resources[name] = {parser.cursor() + 1, end - 1};
        parser.moveTo(end);
      });
    });
    parser.accept(',');
  }
}

} // namespace spirule::text
