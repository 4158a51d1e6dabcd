// Reading MLIR's tokens straight from the text. The cursor always stands at the start of a token.
#pragma once

#include "spirule/ir/Body.h"

#include <string>
#include <string_view>

namespace spirule::text {

/// What `fail` throws. It never leaves engine/text.
struct SyntaxError {
  Location location;
  std::string message;
};

namespace chars {
enum : uint8_t { Letter = 1, Digit = 2, InKeyword = 4, InName = 8, Blank = 16, Hex = 32 };

struct Table {
  uint8_t classes[256] = {};
  constexpr Table() {
    for (int c = 0; c < 256; ++c) {
      bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
      bool digit = c >= '0' && c <= '9';
      bool inKeyword = letter || digit || c == '$' || c == '.';
      classes[c] = static_cast<uint8_t>(
          (letter ? Letter : 0) | (digit ? Digit : 0) | (inKeyword ? InKeyword : 0) |
          (inKeyword || c == '-' ? InName : 0) |
          (c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '/' ? Blank : 0) |
          (digit || ((c | 32) >= 'a' && (c | 32) <= 'f') ? Hex : 0));
    }
  }
};
inline constexpr Table kTable;

constexpr bool is(char c, unsigned classes) {
  return (kTable.classes[static_cast<uint8_t>(c)] & classes) != 0;
}

constexpr unsigned hexValue(char c) {
  return static_cast<unsigned>(c <= '9' ? c - '0' : (c | 32) - 'a' + 10);
}
} // namespace chars

class Scanner {
public:
  Location here() const { return static_cast<Location>(at_ - begin_); }
  /// Goes back, or forward, to where `here` was.
  void rewind(Location location) { at_ = begin_ + location; }
  /// The first character of the next token; 0 at the end.
  char peek() const { return *at_; }
  bool atEnd() const { return at_ >= end_; }
  bool atInteger() const { return chars::is(at_[*at_ == '-'], chars::Digit); }

  [[noreturn]] void fail(Location location, std::string message) const;
  [[noreturn]] void fail(std::string message) const { fail(here(), std::move(message)); }
  /// Fails with "expected <what>, found <the next token>".
  [[noreturn]] void expected(std::string_view what) const;

  /// `accept` takes a token if it is next; `expect` fails if it is not.
  bool accept(char punctuation) {
    if (*at_ != punctuation)
      return false;
    moveTo(at_ + 1);
    return true;
  }
  void expect(char punctuation) {
    if (!accept(punctuation)) [[unlikely]]
      expectedToken({&punctuation, 1});
  }
  /// A whole keyword, or punctuation such as "->".
  bool accept(std::string_view token) {
    if (!at(token))
      return false;
    moveTo(at_ + token.size());
    return true;
  }
  void expect(std::string_view token) {
    if (!accept(token)) [[unlikely]]
      expectedToken(token);
  }
  bool at(std::string_view token) const {
    for (size_t i = 0; i < token.size(); ++i)
      if (at_[i] != token[i])
        return false;
    return !chars::is(token.back(), chars::InKeyword) ||
           !chars::is(at_[token.size()], chars::InKeyword);
  }

  /// A bare identifier. The first two give an empty one if none is next.
  std::string_view peekKeyword() const;
  std::string_view optionalKeyword();
  std::string_view keyword();
  /// Decimal or hexadecimal, with an optional minus sign.
  Int integer();
  /// One dimension with its `x`, as in `4xf32` or `4 x f32`; `?` gives kDynamic. False if none.
  bool dimension(Int &size);
  Int dimension();
  /// A string in quotes, with its escapes resolved.
  std::string quoted();
  std::string keywordOrQuoted();
  /// Takes the bracket that is next and all up to its partner, and gives that text. As in MLIR,
  /// `//` starts no comment inside `#name<...>` or `!name<...>`.
  std::string_view balanced();
  /// The same for `{`, much faster, as it minds no other bracket.
  void skipBraces();

  /// One or more items with commas between.
  template <class Item> void commaSeparated(Item &&item) {
    do
      item();
    while (accept(','));
  }
  /// Any number of items with commas between, in brackets.
  template <class Item> void list(char open, char close, Item &&item) {
    expect(open);
    if (accept(close))
      return;
    commaSeparated(item);
    expect(close);
  }

  /// The same without the brackets: none if a closing one is next.
  template <class Item> void unbracketed(Item &&item) {
    if (peek() != '>' && peek() != ']' && peek() != ')' && peek() != '}')
      commaSeparated(item);
  }

  /// For reading below the level of tokens. The text is followed by kPadding zero bytes.
  const char *cursor() const { return at_; }
  /// Goes to the first token at or after `position`.
  void moveTo(const char *position) {
    position += *position == ' ';
    at_ = chars::is(*position, chars::Blank) ? skipBlanks(position) : position;
  }
  Location locationOf(const char *position) const {
    return static_cast<Location>(position - begin_);
  }
  const char *positionOf(Location location) const { return begin_ + location; }
  void start(std::string_view text, Location location);
  size_t remaining() const { return static_cast<size_t>(end_ - at_); }
  /// Just past the closing quote of the string that starts at `quote`.
  const char *endOfString(const char *quote) const;
  /// Just past the partner of a bracket.
  const char *endOfBrackets(const char *open) const;
  /// The same, much faster, for the `<` of a long `dense<...>` of numbers. Null for anything else.
  const char *endOfWeights(const char *open) const;

private:
  [[noreturn]] void expectedToken(std::string_view token) const;
  const char *skipBlanks(const char *position) const;
  const char *endOfHiding(const char *clear, const char *brace) const;
  const char *endOfLine(const char *position) const;

  const char *at_ = nullptr, *begin_ = nullptr, *end_ = nullptr;
};

} // namespace spirule::text
