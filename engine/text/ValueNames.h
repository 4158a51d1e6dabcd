// The SSA names in scope. Leaving a region only marks it closed, so nothing is ever removed.
#pragma once

#include "text/Wide.h"

#include <utility>

namespace spirule::text {

class ValueNames {
public:
  /// Stands for a name until `reset`.
  using Slot = uint32_t;
  /// Consecutive values under one name, as in `%r:2`. `first` is null for an unbound name.
  struct Group {
    Value first;
    uint32_t count = 0;
  };
  struct Scope {
    uint32_t current, floor, shadowed;
  };

  /// Forgets all names. Numbers below `numberLimit` will be indices rather than hashed.
  void reset(size_t numberLimit);

  /// What a name stands for in a scope.
  struct Binding {
    uint32_t value, scope;
  };

  /// Reads the name at `at`, just after its `%`, and moves past it.
  Slot scan(const char *&at) {
    const char *end = at;
    const Binding *known = scanKnown(end);
    if (!known || chars::is(*end, chars::Digit))
      return scanOther(at);
    bool isNumber = chars::is(*std::exchange(at, end), chars::Digit);
    return static_cast<Slot>(isNumber ? (known - numbered_.data()) << 1
                                      : (known - named_.data()) << 1 | 1);
  }
  Slot scanOther(const char *&at);
  /// The same for a small number or a short name that has been met; else null. It may stop before a
  /// digit. The result is good until a new name is scanned.
  [[gnu::always_inline]] Binding *scanKnown(const char *&at) {
    if (size_t number = static_cast<uint8_t>(*at) - size_t{'0'}; number < 10) [[likely]] {
      ++at;
      if (number != 0) {
#pragma GCC unroll 6
        for (int digits = 1; digits < 7; ++digits, ++at) {
          size_t digit = static_cast<uint8_t>(*at) - size_t{'0'};
          if (digit >= 10)
            break;
          number = number * 10 + digit;
        }
      }
      return number < numbered_.size() ? &numbered_[number] : nullptr;
    }
    // This need not be the name's length, but then it is that of no name in the table.
    size_t length = wide::firstBit(wide::below<'0'>(at) | wide::matches<'[', ']'>(at) | 256);
    if (length - 1 >= 7 || chars::is(at[length], chars::InName))
      return nullptr;
    uint64_t key = keyOf(at, length);
    const Bucket *bucket = &buckets_[indexOf(key)];
    // One bucket follows the last, and stays free.
    if (bucket->key != key && (++bucket)->key != key)
      return nullptr;
    at += length;
    return bucket->generation == generation_ ? &named_[bucket->index] : nullptr;
  }
  Binding &bindingOf(Slot slot) { return (slot & 1 ? named_ : numbered_)[slot >> 1]; }

  /// Whether it is the id of one value that is in sight.
  bool isSingle(const Binding &binding) const {
    return scopes_[binding.scope] == Visible && (binding.value & kGroupFlag) == 0;
  }
  /// Only such a name may be given to `bind`.
  bool isFree(const Binding &binding) const { return scopes_[binding.scope] == Closed; }
  void bind(Binding &binding, Value value) const { binding = {value.id, current_}; }

  [[gnu::always_inline]] Group find(Slot slot) {
    const Binding &binding = bindingOf(slot);
    if (scopes_[binding.scope] != Visible)
      return {};
    if ((binding.value & kGroupFlag) != 0) [[unlikely]]
      return groups_[binding.value ^ kGroupFlag];
    return {Value{binding.value}, 1};
  }
  /// False if the name is taken.
  [[gnu::always_inline]] bool define(Slot slot, Group group) {
    Binding &binding = bindingOf(slot);
    if (scopes_[binding.scope] != Closed) [[unlikely]] {
      if (scopes_[binding.scope] == Visible)
        return false;
      shadowed_.push({slot, binding});
    }
    binding = {group.first.id, current_};
    if (group.count != 1) [[unlikely]] {
      binding.value = groups_.size() | kGroupFlag;
      groups_.push(group);
    }
    return true;
  }

  Scope scope() const { return {current_, floor_, shadowed_.size()}; }
  /// An isolated scope sees no outer name, and may reuse them.
  void enter(bool isolated);
  /// Closes every scope that was entered since `outer` was taken.
  void leave(Scope outer);

private:
  static constexpr uint32_t kGroupFlag = 1U << 31;
  /// An isolated scope hides those around it.
  enum Sight : uint8_t { Closed, Visible, Hidden };
  struct Bucket {
    uint64_t key; ///< The last eight characters.
    uint32_t index, generation;
  };
  struct Shadowed {
    Slot slot;
    Binding binding;
  };

  /// Of 1 to 8 characters. The last is its lowest byte.
  static uint64_t keyOf(const char *at, size_t length) {
    return __builtin_bswap64(wide::word(at)) >> (64 - 8 * length);
  }
  static uint64_t keyOf(std::string_view name) {
    size_t length = name.size() < 8 ? name.size() : 8;
    return length == 0 ? 0 : keyOf(name.data() + name.size() - length, length);
  }
  /// Names that differ in their last character, as those of a series do, lie side by side.
  uint32_t indexOf(uint64_t key) const {
    return static_cast<uint32_t>(((key >> 8) * 0x9E3779B97F4A7C15 >> 38) + key) & mask_;
  }
  void makeBuckets(size_t count);
  void setSight(uint32_t from, Sight sight);
  Slot intern(std::string_view name);
  Bucket &bucketFor(std::string_view name);

  Vec<Binding> numbered_, named_;
  Vec<std::string_view> spellings_;
  /// Only those of the generation `generation_` are in use.
  Vec<Bucket> buckets_;
  Vec<Group> groups_;
  Vec<Shadowed> shadowed_;
  /// By their numbers, which go on from one `reset` to the next. The first is never open.
  Vec<Sight> scopes_;
  Vec<uint32_t> enclosing_;
  uint32_t generation_ = 0, mask_ = 0, current_ = 0, floor_ = 0, numberLimit_ = 0;
};

} // namespace spirule::text
