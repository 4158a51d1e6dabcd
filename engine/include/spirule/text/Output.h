// The text that a printer has written. Unlike with std::string, a short piece is added inline.
#pragma once

#include "spirule/support/Vec.h"

#include <string_view>

namespace spirule::text {

class Output {
public:
  Output() = default;
  Output(const Output &) = delete;
  Output &operator=(const Output &) = delete;
  ~Output() { std::free(begin_); }

  size_t size() const { return static_cast<size_t>(at_ - begin_); }
  /// Good until more is added.
  std::string_view from(size_t start = 0) const { return {begin_ + start, at_}; }

  /// Where up to `count` characters may be written. `advanceTo` then keeps those before a place.
  char *room(size_t count) {
    if (count >= static_cast<size_t>(end_ - at_)) [[unlikely]]
      grow(count);
    return at_;
  }
  void advanceTo(char *place) { at_ = place; }

  Output &operator+=(char c) { return *room(1) = c, ++at_, *this; }
  Output &operator+=(std::string_view text) {
    char *at = room(text.size());
    at_ = at + text.size();
    // Up to three characters, as punctuation has, need no call.
    if (text.size() > 3) {
      std::memcpy(at, text.data(), text.size());
    } else if (size_t last = text.size() - 1; !text.empty()) {
      at[0] = text[0];
      at[last / 2] = text[last / 2];
      at[last] = text[last];
    }
    return *this;
  }
  Output &repeat(size_t count, char c) {
    char *at = room(count + 16);
    at_ = at + count;
    count <= 16 ? std::memset(at, c, 16) : std::memset(at, c, count);
    return *this;
  }

  void truncate(size_t size) { at_ = begin_ + size; }
  void erase(size_t start, size_t count) {
    std::memmove(begin_ + start, begin_ + start + count, size() - start - count);
    at_ -= count;
  }

private:
  void grow(size_t count);

  char *begin_ = nullptr, *at_ = nullptr, *end_ = nullptr;
};

} // namespace spirule::text
