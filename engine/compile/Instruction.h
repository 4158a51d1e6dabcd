// A loose view of a binary's instructions, for reflection, which must stand a damaged one.
#pragma once

#include "spirv/binary/Words.h"

#include <algorithm>
#include <string>

namespace spirule::reflection {

/// Words past the end read as 0.
struct Instruction {
  Span<uint32_t> words;

  uint32_t operator[](size_t i) const { return i < words.size() ? words[i] : 0; }
  uint32_t opcode() const { return (*this)[0] & 0xFFFF; }
  Span<uint32_t> from(size_t i) const { return words.drop(std::min(i, words.size())); }
  std::string string(size_t first) const {
    std::string text;
    for (uint32_t word : from(first))
      for (unsigned shift = 0; shift < 32; shift += 8) {
        if ((word >> shift & 0xFF) == 0)
          return text;
        text += static_cast<char>(word >> shift);
      }
    return text;
  }
};

inline std::string nameOf(grammar::Kind kind, uint32_t value) {
  const grammar::Entry *entry = grammar::findEnumerant(kind, value);
  return entry ? std::string(entry->name()) : std::to_string(value);
}

/// Stops when `visit` gives false.
template <class Visit> void forEachInstruction(Span<uint32_t> words, Visit visit) {
  for (Span<uint32_t> rest = words.drop(binary::kHeaderWords); !rest.empty();) {
    size_t count = std::clamp<size_t>(rest[0] >> 16, 1, rest.size());
    if (!visit(Instruction{rest.take(count)}))
      return;
    rest = rest.drop(count);
  }
}

} // namespace spirule::reflection
