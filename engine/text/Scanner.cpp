// Tokens, comments, and skipping over bracketed text.
#include "spirule/text/Scanner.h"

#include "text/Text.h"
#include "text/Wide.h"

namespace spirule::text {
namespace {

constexpr ptrdiff_t kLongString = 4096;

/// Whether the `<` follows `#name` or `!name`.
bool opensDialectBody(const char *bracket, const char *begin) {
  while (bracket != begin && chars::is(bracket[-1], chars::InName))
    --bracket;
  return bracket != begin && (bracket[-1] == '#' || bracket[-1] == '!');
}

} // namespace

void Scanner::start(std::string_view text, Location location) {
  begin_ = text.data();
  end_ = begin_ + text.size();
  moveTo(begin_ + location);
}

const char *Scanner::endOfLine(const char *position) const {
  while (position = wide::find<'\n', '\r'>(position), *position == 0 && position < end_)
    ++position;
  return position;
}

const char *Scanner::skipBlanks(const char *position) const {
  for (;;) {
    unsigned run = wide::firstBit(~wide::matches<' ', '\n', '\r', '\t'>(position));
    position += run;
    if (run == 16)
      continue;
    if (position[0] != '/' || position[1] != '/')
      return position;
    position = endOfLine(position);
  }
}

void Scanner::fail(Location location, std::string message) const {
  throw SyntaxError{location, std::move(message)};
}

void Scanner::expected(std::string_view what) const {
  std::string message = "expected " + std::string(what) + ", found ";
  auto first = static_cast<uint8_t>(*at_);
  if (atEnd())
    fail(message + "the end of the input");
  if (first < ' ' || first > '~') {
    constexpr const char *kDigits = "0123456789ABCDEF";
    fail(message + "the byte 0x" + kDigits[first >> 4] + kDigits[first & 15]);
  }
  size_t length = 1;
  if (chars::is(*at_, chars::InKeyword) || std::strchr("%@^!#", *at_))
    while (length < 40 && chars::is(at_[length], chars::InKeyword))
      ++length;
  fail(message + "'" + std::string(at_, length) + "'");
}

void Scanner::expectedToken(std::string_view token) const {
  expected("'" + std::string(token) + "'");
}

std::string_view Scanner::peekKeyword() const {
  return {at_, chars::is(*at_, chars::Letter) ? wide::keywordLength(at_) : 0};
}

std::string_view Scanner::optionalKeyword() {
  std::string_view word = peekKeyword();
  moveTo(at_ + word.size());
  return word;
}

std::string_view Scanner::keyword() {
  if (!chars::is(*at_, chars::Letter))
    expected("a keyword");
  return optionalKeyword();
}

Int Scanner::integer() {
  Location start = here();
  bool negative = accept('-');
  if (!chars::is(*at_, chars::Digit))
    expected("an integer");
  const char *at = at_;
  bool hex = at[0] == '0' && at[1] == 'x' && chars::is(at[2], chars::Hex), overflow = false;
  uint64_t magnitude = 0;
  for (at += hex ? 2 : 0; chars::is(*at, hex ? chars::Hex : chars::Digit); ++at) {
    overflow |= __builtin_mul_overflow(magnitude, hex ? 16U : 10U, &magnitude);
    overflow |= __builtin_add_overflow(magnitude, chars::hexValue(*at), &magnitude);
  }
  if (overflow || (negative && magnitude > uint64_t{1} << 63))
    fail(start, "integer does not fit in 64 bits");
  moveTo(at);
  return static_cast<Int>(negative ? 0 - magnitude : magnitude);
}

bool Scanner::dimension(Int &size) {
  if (accept('?')) {
    size = kDynamic;
  } else if (chars::is(*at_, chars::Digit)) {
    const char *at = at_;
    for (size = 0; chars::is(*at, chars::Digit); ++at)
      if (__builtin_mul_overflow(size, 10, &size) || __builtin_add_overflow(size, *at - '0', &size))
        fail("dimension does not fit in 64 bits");
    moveTo(at);
  } else {
    return false;
  }
  if (!accept('x'))
    expected("'x' after a dimension");
  return true;
}

Int Scanner::dimension() {
  Int size = 0;
  if (!dimension(size))
    expected("a size and 'x'");
  return size;
}

const char *Scanner::endOfString(const char *quote) const {
  // Weights are written so, and may be most of a file.
  if (quote[1] == '0' && quote[2] == 'x')
    if (const auto *end = static_cast<const char *>(
            std::memchr(quote + 1, '"', static_cast<size_t>(end_ - quote - 1)));
        end && end - quote > kLongString && chars::is(end[-1], chars::Hex) &&
        !chars::is(end[1], chars::InKeyword))
      return end + 1;
  for (const char *at = quote + 1;; ++at) {
    at = wide::find<'"', '\\', '\n', '\r'>(at);
    if (*at == '"')
      return at + 1;
    if (at >= end_ || *at == '\n' || *at == '\r')
      fail(locationOf(quote), "string lacks its closing '\"'");
    at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
  }
}

std::string Scanner::quoted() {
  if (*at_ != '"')
    expected("a string");
  const char *end = endOfString(at_);
  std::string text;
  text.reserve(static_cast<size_t>(end - at_) - 2);
  for (const char *at = at_ + 1; at < end - 1; ++at) {
    if (*at != '\\') {
      text += *at;
    } else if (chars::is(at[1], chars::Hex) && chars::is(at[2], chars::Hex)) {
      text += static_cast<char>(chars::hexValue(at[1]) << 4 | chars::hexValue(at[2]));
      at += 2;
    } else if (char c = *++at; c == 'n' || c == 't') {
      text += c == 'n' ? '\n' : '\t';
    } else if (c == '"' || c == '\\') {
      text += c;
    } else {
      fail(locationOf(at - 1), "unknown escape in a string");
    }
  }
  moveTo(end);
  return text;
}

std::string Scanner::keywordOrQuoted() { return *at_ == '"' ? quoted() : std::string(keyword()); }

const char *Scanner::endOfWeights(const char *open) const {
  if (open - begin_ < 5 || std::string_view(open - 5, 6) != "dense<")
    return nullptr;
  const char *first = open + 1;
  while (*first == '[')
    ++first;
  if (!chars::is(first[*first == '-'], chars::Digit) && std::string_view(first, 3) != "\"0x")
    return nullptr;
  const auto *end =
      static_cast<const char *>(std::memchr(first, '>', static_cast<size_t>(end_ - first)));
  return end && end - open > kLongString && end[-1] == (open[1] == '[' ? ']' : '"') ? end + 1
                                                                                    : nullptr;
}

const char *Scanner::endOfBrackets(const char *open) const {
  std::string closers;
  // How many brackets are open outside the dialect's body that the scan is in.
  size_t outside = SIZE_MAX;
  const char *at = open;
  do {
    at = wide::find<'<', '(', '[', '{', '>', ')', ']', '}', '"', '/'>(at);
    if (at >= end_)
      fail(locationOf(open), std::string("'") + *open + "' is never closed");
    if (const char *end = *at == '<' ? endOfWeights(at) : nullptr) {
      at = end;
      continue;
    }
    if (closers.size() <= outside)
      outside = *at == '<' && opensDialectBody(at, begin_) ? closers.size() : SIZE_MAX;
    switch (char c = *at++) {
    case '"':
      at = endOfString(at - 1);
      break;
    case '/':
      at = *at == '/' && outside == SIZE_MAX ? endOfLine(at) : at;
      break;
    case '<':
    case '(':
    case '[':
    case '{':
      if (closers.size() == kMaxNesting)
        fail(locationOf(at - 1), "brackets are nested deeper than the limit of 1,000");
      // `<=`, `>=` and `->` are no brackets.
      if (c != '<' || *at != '=' || closers.empty())
        closers += c == '(' ? ')' : static_cast<char>(c + 2);
      break;
    case '>':
      if (closers.back() == '>' && at[-2] != '-')
        closers.pop_back();
      break;
    case 0:
      break;
    default:
      if (c != closers.back())
        fail(locationOf(at - 1),
             std::string("expected '") + closers.back() + "', found '" + c + "'");
      closers.pop_back();
    }
  } while (!closers.empty());
  return at;
}

std::string_view Scanner::balanced() {
  if (*at_ != '<' && *at_ != '(' && *at_ != '[' && *at_ != '{')
    expected("an opening bracket");
  std::string_view text(at_, endOfBrackets(at_));
  moveTo(text.data() + text.size());
  return text;
}

/// The end of the string, comment or dialect's body that holds `brace`; null if none does. None
/// holds `clear`, which comes before.
const char *Scanner::endOfHiding(const char *clear, const char *brace) const {
  // Strings and comments end with their line, so most braces need only a look back along it.
  for (const char *end = brace; end - begin_ >= 16; end -= 16) {
    unsigned found = wide::matches<'\n', '"', '/'>(end - 16);
    const char *last = found == 0 ? end - 16 : end + 15 - __builtin_clz(found);
    if (last < clear || (found != 0 && *last == '\n'))
      return nullptr;
    if (found != 0)
      break;
  }
  for (const char *at = clear;;) {
    at = wide::find<'"', '/', '<', '{', '}'>(at);
    if (at >= brace)
      return nullptr;
    at = *at == '"'                                   ? endOfString(at)
         : *at == '/' && at[1] == '/'                 ? endOfLine(at)
         : *at == '<' && opensDialectBody(at, begin_) ? endOfBrackets(at)
                                                      : at + 1;
    if (at > brace)
      return at;
  }
}

void Scanner::skipBraces() {
  if (*at_ != '{')
    expectedToken("{");
  size_t depth = 1;
  for (const char *clear = at_ + 1, *at = clear; (at = wide::findPastLetters(at, end_)) < end_;) {
    if (*at != '{' && *at != '}') {
      ++at;
    } else if (const char *end = endOfHiding(clear, at)) {
      clear = at = end;
    } else if (depth += *at == '{' ? 1 : -1; depth == 0) {
      return moveTo(at + 1);
    } else {
      clear = ++at;
    }
  }
  fail("'{' is never closed");
}

} // namespace spirule::text
