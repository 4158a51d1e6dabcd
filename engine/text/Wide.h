// Looking at sixteen characters at once. It relies on the padding after a text.
#pragma once

#include "spirule/text/Scanner.h"

#include <bit>

#if defined(__SSE2__) && !defined(SPIRULE_NO_SIMD)
#include <emmintrin.h>
#define SPIRULE_SSE2 1
#endif

namespace spirule::text::wide {

#ifdef SPIRULE_SSE2
inline __m128i load(const char *at) {
  return _mm_loadu_si128(reinterpret_cast<const __m128i *>(at));
}

/// A bit for each of the sixteen characters that is among `Set`.
template <char... Set> unsigned matches(const char *at) {
  __m128i text = load(at), found = _mm_setzero_si128();
  ((found = _mm_or_si128(found, _mm_cmpeq_epi8(text, _mm_set1_epi8(Set)))), ...);
  return static_cast<unsigned>(_mm_movemask_epi8(found));
}

/// A bit for each that may be part of a keyword.
inline unsigned keywordCharacters(const char *at) {
  // Adding moves a range to the bottom of the signed bytes, where one comparison tests it.
  auto within = [](__m128i text, int first, int count) {
    return _mm_cmplt_epi8(_mm_add_epi8(text, _mm_set1_epi8(static_cast<char>(128 - first))),
                          _mm_set1_epi8(static_cast<char>(count - 128)));
  };
  __m128i text = load(at);
  __m128i found =
      _mm_or_si128(within(_mm_or_si128(text, _mm_set1_epi8(32)), 'a', 26), within(text, '0', 10));
  return static_cast<unsigned>(_mm_movemask_epi8(found)) | matches<'.', '_', '$'>(at);
}

/// A bit for each that comes before `Limit`, or is no ASCII.
template <char Limit> unsigned below(const char *at) {
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_cmplt_epi8(load(at), _mm_set1_epi8(Limit))));
}

/// A bit for each that is the same in both texts.
inline unsigned alike(const char *a, const char *b) {
  return static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(load(a), load(b))));
}

/// The first character after 'z', as braces are, or a place at or past `end`.
inline const char *findPastLetters(const char *at, const char *end) {
  // Adding with saturation sets the top bit of just those.
  auto past = [](__m128i text) {
    return static_cast<unsigned>(_mm_movemask_epi8(_mm_adds_epu8(text, _mm_set1_epi8(127 - 'z'))));
  };
  if (unsigned found = past(load(at)))
    return at + __builtin_ctz(found);
  at += 16 - reinterpret_cast<uintptr_t>(at) % 16;
  for (; at + 64 < end; at += 128) {
    const auto *block = reinterpret_cast<const __m128i *>(at);
    __m128i most = block[0];
    for (int i = 1; i < 8; ++i)
      most = _mm_max_epu8(most, block[i]);
    if (past(most) != 0)
      break;
  }
  for (; at < end; at += 16)
    if (unsigned found = past(load(at)))
      return at + __builtin_ctz(found);
  return at;
}
#else
template <char... Set> unsigned matches(const char *at) {
  unsigned found = 0;
  for (unsigned i = 0; i < 16; ++i)
    found |= unsigned{((at[i] == Set) || ...)} << i;
  return found;
}

inline unsigned keywordCharacters(const char *at) {
  unsigned found = 0;
  for (unsigned i = 0; i < 16 && chars::is(at[i], chars::InKeyword); ++i)
    found |= 1U << i;
  return found;
}

template <char Limit> unsigned below(const char *at) {
  unsigned found = 0;
  for (unsigned i = 0; i < 16; ++i)
    found |= unsigned{static_cast<int8_t>(at[i]) < Limit} << i;
  return found;
}

inline unsigned alike(const char *a, const char *b) {
  unsigned found = 0;
  for (unsigned i = 0; i < 16; ++i)
    found |= unsigned{a[i] == b[i]} << i;
  return found;
}

inline const char *findPastLetters(const char *at, const char *end) {
  while (at < end && static_cast<uint8_t>(*at) <= 'z')
    ++at;
  return at;
}
#endif

inline unsigned firstBit(unsigned bits) { return static_cast<unsigned>(__builtin_ctz(bits)); }

inline size_t keywordLength(const char *at) {
  for (size_t length = 0;; length += 16)
    if (unsigned run = firstBit(~keywordCharacters(at + length)); run < 16) [[likely]]
      return length + run;
}

/// Whether both start with the same `length` characters, of which none is zero in `known`.
inline bool equal(const char *at, const char *known, size_t length) {
  for (; length > 16; length -= 16, at += 16, known += 16)
    if (alike(at, known) != 0xFFFF)
      return false;
  return firstBit(~alike(at, known)) >= length;
}

/// Eight characters as a number, the first in its lowest byte.
inline uint64_t word(const char *at) {
  uint64_t characters = 0;
  std::memcpy(&characters, at, sizeof characters);
  return std::endian::native == std::endian::little ? characters : __builtin_bswap64(characters);
}

/// Up to eight characters, which one comparison finds.
struct Short {
  uint64_t characters = 0, mask = 0;
  uint32_t length = 0;

  constexpr Short() = default;
  constexpr explicit Short(std::string_view text) : length(static_cast<uint32_t>(text.size())) {
    for (size_t i = text.size(); i-- > 0;)
      characters = characters << 8 | static_cast<uint8_t>(text[i]), mask = mask << 8 | 0xFF;
  }
  bool isAt(const char *at) const { return (word(at) & mask) == characters; }
};

/// The first character among `Set`, or the first zero.
template <char... Set> const char *find(const char *at) {
  for (;; at += 16)
    if (unsigned found = matches<'\0', Set...>(at))
      return at + firstBit(found);
}

/// Up to 8 * Words characters as numbers, with zeros after them.
template <size_t Words> struct Packed {
  uint64_t words[Words] = {};

  Packed() = default;
  Packed(const char *at, size_t length) {
    static constexpr uint64_t kOnes = ~uint64_t{0}, kMasks[8] = {kOnes, kOnes, kOnes, kOnes};
    uint64_t mask[Words];
    std::memcpy(words, at, sizeof words);
    std::memcpy(mask, reinterpret_cast<const char *>(kMasks) + 32 - length, sizeof mask);
    for (size_t i = 0; i < Words; ++i)
      words[i] &= mask[i];
  }
  bool operator==(const Packed &other) const {
    uint64_t difference = 0;
    for (size_t i = 0; i < Words; ++i)
      difference |= words[i] ^ other.words[i];
    return difference == 0;
  }
  /// Its upper bits are the good ones.
  uint64_t hash() const {
    uint64_t sum = 0;
    for (size_t i = 0; i < Words; ++i)
      sum = (sum >> 29 | sum << 35) + words[i];
    return (sum ^ sum >> 32) * 0x9E3779B97F4A7C15;
  }
};

} // namespace spirule::text::wide
