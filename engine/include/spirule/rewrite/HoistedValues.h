// A table from the calls of `Hoisted` builders to their values.
#pragma once

#include "spirule/ir/Body.h"

namespace spirule {

class HoistedValues {
public:
  struct Call {
    const void *builder;
    /// Any number that goes with the builder. It keeps its address out of the hash.
    uint32_t salt;
    Word a = 0, b = 0, c = 0;
  };

  HoistedValues() { clear(); }

  /// It may miss a call that `find` has.
  [[gnu::always_inline]] Value findQuickly(const Call &call) const {
    const Entry &entry = entries_[placeOf(call)];
    return holds(entry, call) ? entry.value : Value{};
  }
  Value find(const Call &call) const;
  void add(const Call &call, Value value);
  void clear();

private:
  struct Entry {
    Call call;
    Value value;
    /// An entry of another round is free.
    uint32_t round;
  };
  [[gnu::always_inline]] bool holds(const Entry &entry, const Call &call) const {
    return entry.round == round_ && entry.call.builder == call.builder && entry.call.a == call.a &&
           entry.call.b == call.b && entry.call.c == call.c;
  }
  [[gnu::always_inline]] size_t placeOf(const Call &call) const {
    auto bits = [](Word word) { return static_cast<uint64_t>(word); };
    return (bits(call.a) * 0x3D4D51CB + bits(call.b) + bits(call.c) * 0x632BE5AB + call.salt) *
               0x9E3779B97F4A7C15 >>
           shift_;
  }
  void insert(const Call &call, Value value);
  void resize(unsigned bits);

  Vec<Entry> entries_;
  uint32_t round_ = 0, count_ = 0;
  unsigned shift_ = 0;
};

} // namespace spirule
