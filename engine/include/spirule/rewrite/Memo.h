// The small caches of one thread.
#pragma once

#include "spirule/ir/Term.h"

#include <utility>

namespace spirule {

/// Remembers the results of functions of up to `kArguments` words. A result that loses its place
/// waits in a second table, so that one in steady use outlasts those that are used once.
template <unsigned kBits, size_t kArguments> class Memo {
public:
  /// `salt` is any number that goes with the function. It keeps its address out of the hash.
  template <class... Words>
  [[gnu::always_inline]] const Word *find(const void *function, uint32_t salt,
                                          Words... arguments) const {
    const Entry &entry = entries_[placeOf(salt, arguments...)];
    return holds(entry, function, arguments...) ? &entry.result : nullptr;
  }
  /// After `find` has missed: brings back a result that lost its place.
  template <class... Words>
  [[gnu::noinline]] const Word *recall(const void *function, uint32_t salt, Words... arguments) {
    uint32_t place = placeOf(salt, arguments...);
    if (!holds(displaced_[place], function, arguments...))
      return nullptr;
    std::swap(entries_[place], displaced_[place]);
    return &entries_[place].result;
  }
  template <class... Words>
  [[gnu::noinline]] void fill(Word result, const void *function, uint32_t salt,
                              Words... arguments) {
    uint32_t place = placeOf(salt, arguments...);
    if (entries_[place].tag != 0)
      displaced_[place] = entries_[place];
    entries_[place] = {tagOf(function), {arguments...}, result};
  }
  void clear() {
    std::memset(entries_, 0, sizeof entries_);
    std::memset(displaced_, 0, sizeof displaced_);
  }
  /// Results are found only under the epoch and the view that they were filled in. See
  /// PhaseInfo::view.
  void setEpoch(uint8_t epoch) { select(scope_ % kEpochStep + epoch * kEpochStep); }
  void setView(uint8_t view) { select(scope_ / kEpochStep * kEpochStep + view * kViewStep); }

private:
  struct Entry {
    uint64_t tag;
    Word arguments[kArguments];
    Word result;
  };
  /// Above every address of code.
  static constexpr uint64_t kViewStep = uint64_t{1} << 48, kEpochStep = kViewStep << 8;

  void select(uint64_t scope) {
    scope_ = scope;
    scopeSalt_ = static_cast<uint32_t>(scope / kViewStep) * 0x9E3779B1U;
  }
  uint64_t tagOf(const void *function) const {
    return reinterpret_cast<uintptr_t>(function) + scope_;
  }
  template <class... Words>
  [[gnu::always_inline]] bool holds(const Entry &entry, const void *function,
                                    Words... arguments) const {
    size_t i = 0;
    return entry.tag == tagOf(function) && ((entry.arguments[i++] == arguments) && ...);
  }
  uint32_t placeOf(uint32_t salt, Word a = 0, Word b = 0, Word c = 0) const {
    return (salt + scopeSalt_ + static_cast<uint32_t>(a) * 0x9E3779B1U +
            static_cast<uint32_t>(b) * 0x85EBCA6BU + static_cast<uint32_t>(c) * 0xC2B2AE35U) >>
           (32 - kBits);
  }

  uint64_t scope_ = 0;
  uint32_t scopeSalt_ = 0;
  Entry entries_[1U << kBits] = {}, displaced_[1U << kBits] = {};
};

/// One thread's recent terms of up to two words, found without the table of all terms.
class RecentTerms {
public:
  /// `tag` tells apart what the words are made into, and is not 0.
  template <class Make> Term get(uint32_t tag, Word a, Word b, Make make) {
    Entry &entry = entries_[placeOf(tag, a, b)];
    if (entry.tag != tag || entry.a != a || entry.b != b) [[unlikely]]
      entry = {a, b, tag, make()};
    return entry.term;
  }
  /// Null if it is not at hand.
  [[gnu::always_inline]] Term find(uint32_t tag, Word a, Word b) const {
    const Entry &entry = entries_[placeOf(tag, a, b)];
    return entry.tag == tag && entry.a == a && entry.b == b ? entry.term : Term{};
  }

private:
  struct Entry {
    Word a, b;
    uint32_t tag;
    Term term;
  };
  static constexpr unsigned kBits = 9;
  static size_t placeOf(uint32_t tag, Word a, Word b) {
    return (static_cast<uint64_t>(a) * 0x10001 + static_cast<uint64_t>(b) * 0x3D4D51CB + tag) *
               0x9E3779B97F4A7C15 >>
           (64 - kBits);
  }

  Entry entries_[1U << kBits] = {};
};

} // namespace spirule
