// What both ways of reading an op do for most lines. A function that takes a place moves it just
// past what it reads there.
#pragma once

#include "text/ParserState.h"

namespace spirule::text {

/// What follows a short name counts too, which does no harm.
inline uint64_t tailOfName(const char *at, size_t length) {
  return wide::word(at + (length < 8 ? 0 : length - 8));
}

/// The first of the places where a name may be in the cache.
inline ParserCaches::OpName *placesForName(ParserCaches &caches, uint64_t tail) {
  return caches.opNames + (tail * 0x9E3779B97F4A7C15 >> 57);
}

/// Null unless the name is in the cache.
[[gnu::always_inline]] inline ParserCaches::OpName *knownName(ParserCaches &caches, const char *at,
                                                              size_t length) {
  uint64_t tail = tailOfName(at, length);
  auto holds = [&](const ParserCaches::OpName &known) {
    return known.tail == tail && known.head == wide::word(at) && known.length == length &&
           (length <= 16 || wide::equal(at, known.text, length));
  };
  ParserCaches::OpName *known = placesForName(caches, tail);
  for (size_t i = 0; i < ParserCaches::kPlacesForName; ++i)
    if (holds(known[i])) [[likely]]
      return known + i;
  return nullptr;
}

/// Null, having read nothing, unless it is a type such as `f32` that has been met before.
[[gnu::always_inline]] inline Type readShortType(ParserCaches &caches, const char *&at) {
  const ParserCaches::ShortType &known = caches.shortType(at);
  if ((wide::word(at) & known.mask) != known.characters ||
      chars::is(at[known.length], chars::InKeyword))
    return {};
  at += known.length;
  return known.type;
}

/// A long type is mostly that of an operand, and then need only be compared with its last spelling.
[[gnu::always_inline]] inline bool readTypeAgain(const Parser &parser, ParserCaches &caches,
                                                 const char *&at, Type type) {
  const ParserCaches::Written &known = caches.writtenOf(type);
  if (known.type != type || known.epoch != caches.epoch ||
      !wide::equal(at, parser.positionOf(known.at), known.length) ||
      chars::is(at[known.length], chars::InName) || at[known.length] == '<')
    return false;
  at += known.length;
  return true;
}

/// Just past the partner of the `(` of a location.
inline const char *endOfLocation(const Parser &parser, const char *open) {
  const char *at = open + 1;
  if (*at == '"' && *(at = wide::find<'"', '\\', '\n', '\r'>(at + 1)) != '"')
    return parser.endOfBrackets(open);
  // What is left of `("a.c":1:2)` or `(#loc3)` has no bracket, string or comment before its end.
  at += at == open + 1 ? *at == '#' : 1;
  at += wide::firstBit(wide::below<'0'>(at) | wide::matches<'<', '[', '{'>(at) | 1U << 16);
  return *at == ')' ? at + 1 : parser.endOfBrackets(open);
}

[[gnu::always_inline]] inline void defineValues(Parser &parser, const ResultName &name,
                                                Value first) {
  if (!parser.state.names.define(name.slot, {first, name.count})) [[unlikely]]
    failRedefinition(parser, name);
  if (!parser.state.forwardUses.empty()) [[unlikely]]
    resolveForwardUses(parser, name, first);
}

} // namespace spirule::text
