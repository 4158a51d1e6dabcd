// The parser's fast path.
#include "text/LineCache.h"

#include "text/ParserState.h"

#include <algorithm>

namespace spirule::text {
namespace {

/// Keys are hashed and compared in whole blocks, so that the common lengths take the same branches.
constexpr uint32_t kBlock = 64;
using Pair = uint64_t __attribute__((vector_size(16)));

Pair pairAt(const char *at) {
  Pair pair;
  std::memcpy(&pair, at, sizeof pair);
  return pair;
}

uint32_t hashOf(const char *key, uint32_t length) {
  Pair sum = {};
  auto add = [&](const char *at) { sum += (sum << 5) + pairAt(at); };
  const char *at = key;
  do
    add(at), add(at + 16), add(at + 32), add(at + 48);
  while ((at += kBlock) < key + length);
  uint64_t mixed = sum[0] * 0x9E3779B97F4A7C15 + sum[1];
  return static_cast<uint32_t>((mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93 >> 32);
}

bool equal(const char *a, const char *b, uint32_t length) {
  Pair difference = {};
  auto add = [&](uint32_t i) { difference |= pairAt(a + i) ^ pairAt(b + i); };
  uint32_t i = 0;
  do
    add(i), add(i + 16), add(i + 32), add(i + 48);
  while ((i += kBlock) < length);
  return (difference[0] | difference[1]) == 0;
}

/// A bit for each start of a line that a parser tells apart by no more than this does; else 0.
inline unsigned followerAt(const char *at) {
  if (*at == '%') [[likely]]
    return 1;
  if (*at == '}' || *at == '"')
    return *at == '}' ? 2 : 4;
  unsigned keyword = wide::keywordCharacters(at);
  bool dotted = (wide::matches<'.'>(at) & (keyword ^ (keyword + 1)) >> 1) != 0;
  return dotted && chars::is(*at, chars::Letter) ? 8 : 0;
}

/// How much of a line that ends in `loc(#loc12)` to leave out of its key; else 0.
uint32_t locationAliasLength(std::string_view tail) {
  uint32_t length = 0;
  do
    tail.remove_suffix(1), ++length;
  while (!tail.empty() && chars::is(tail.back(), chars::Digit));
  return tail.ends_with(" loc(#loc") ? length : 0;
}

} // namespace

[[gnu::always_inline]] inline LineCache::Entry *LineCache::find(uint32_t hash, uint32_t length,
                                                                uint32_t epoch) {
  static_assert(kWays == 2);
  Entry *entry = setOf(hash);
  entry += entry->hash != hash;
  if (entry->hash != hash || entry->length != length ||
      (entry->epoch != 0 && entry->epoch != epoch))
    return nullptr;
  return equal(keys_.data() + entry->key, key_, length) ? entry : nullptr;
}

Position LineCache::replay(Parser &parser, Position cursor) {
  ParserState &state = parser.state;
  ValueNames &names = state.names;
  Body &body = *parser.body;
  const char *const text = parser.cursor() - parser.here(), *const limit = parser.cursor() +
                                                                           parser.remaining();
  Value uses[kMaxUses];
  line_.length = 0;
  while (parser.peek() != '}') {
    const char *const start = parser.cursor();
    const char *at = start;
    ValueNames::Slot result = 0;
    bool named = *at == '%';
    if (named) {
      result = names.scan(++at);
      if (std::memcmp(at, " = ", 3) != 0 || at == start + 1 || chars::is(at[3], chars::Blank))
        return cursor;
      at += 3;
    }
    auto location = static_cast<Location>(at - text);

    uint32_t count = 0, length = 1;
    const char *segment = at;
    for (;;) {
      if (length > kMaxKey - 32 || at >= limit) [[unlikely]]
        return cursor;
      unsigned stops = wide::matches<'%', '\n'>(at) | wide::matches<'%', '\n'>(at + 16) << 16;
      std::memcpy(key_ + length, at, 32);
      unsigned run = stops == 0 ? 32 : wide::firstBit(stops);
      at += run;
      length += run;
      if (stops == 0)
        continue;
      if (*at != '%')
        break;
      if (count == kMaxUses)
        return cursor;
      line_.places[count] = at;
      Value value = names.find(names.scan(++at)).first;
      if (!value || *at == '#') [[unlikely]]
        return cursor;
      uses[count++] = value;
      segment = at;
      std::memcpy(key_ + length + 1, &body[value].type, sizeof(Type));
      length += 1 + sizeof(Type);
    }
    uint32_t cut = 0;
    if (at[-1] == ')' && at - segment > 10) [[unlikely]]
      length -= cut = locationAliasLength({segment, at});
    // The flag keeps this key apart from that of a line which really ends here.
    key_[0] = static_cast<char>(named | (cut != 0) << 1);
    std::memset(key_ + length, 0, kBlock);
    uint32_t hash = hashOf(key_, length);

    const Entry *entry = find(hash, length, state.caches.epoch);
    at += wide::firstBit(~wide::matches<' '>(at + 1)) + 1;
    parser.moveTo(at);
    if (!entry || (entry->followers & followerAt(parser.cursor())) == 0) [[unlikely]] {
      line_.hash = hash;
      line_.length = length;
      line_.uses = count;
      line_.cut = cut != 0;
      line_.end = parser.cursor();
      line_.borrowed = state.borrowed;
      parser.moveTo(start);
      return cursor;
    }

    Op op = body.add(entry->kind, entry->type, entry->attrs, location, {uses, count});
    for (uint32_t i = 0, order = entry->order; order != 0 && i < count; ++i)
      body.setOperand(op, i, uses[order >> 4 * i & 15]);
    body.append(cursor, op);
    cursor = op;
    if (named && (!state.forwardUses.empty() || !names.define(result, {op, 1}))) [[unlikely]]
      defineValues(parser, {result, 1, static_cast<Location>(start - text)}, op);
  }
  return cursor;
}

void LineCache::record(Parser &parser, const OpState &state, Op op) {
  const Node &node = (*parser.body)[op];
  // An op with regions has had other lines read since.
  if (line_.length == 0 || node.hasExtras || node.kind == node::Unit ||
      parser.cursor() != line_.end || node.count != line_.uses ||
      state.operands.size() != line_.uses)
    return;
  unsigned follower = followerAt(parser.cursor());
  // A location that was looked up is an attribute, so its number matters.
  if (follower == 0 || (line_.cut && parser.state.borrowed != line_.borrowed))
    return;
  // Each `%` must be one operand, and not part of a string or a comment.
  const char *text = parser.cursor() - parser.here();
  uint32_t order = 0, used = 0;
  bool reordered = false;
  for (uint32_t i = 0; i < line_.uses; ++i) {
    const char *place = text + state.operands[i].item.location;
    auto position = static_cast<uint32_t>(
        std::find(line_.places, line_.places + line_.uses, place) - line_.places);
    order |= position << 4 * i;
    used |= 1U << position;
    reordered |= position != i;
  }
  if (used != (1U << line_.uses) - 1 || parser.body->resultCount(op) > 1)
    return;

  uint32_t epoch = parser.state.caches.epoch;
  if (Entry *known = find(line_.hash, line_.length, epoch)) {
    known->followers |= static_cast<uint8_t>(follower);
    return;
  }
  if (keys_.size() > kMaxKeys) {
    keys_.clear();
    std::fill(std::begin(entries_), std::end(entries_), Entry{});
  }
  Entry *set = setOf(line_.hash);
  set[1] = set[0];
  set[0] = {line_.hash,
            static_cast<uint16_t>(keys_.size()),
            static_cast<uint8_t>(line_.length),
            static_cast<uint8_t>(follower),
            node.kind,
            reordered ? order : 0,
            node.type,
            node.attrs,
            parser.state.borrowed == line_.borrowed ? 0 : epoch};
  keys_.append({key_, (line_.length + kBlock - 1) / kBlock * kBlock});
}

} // namespace spirule::text
