// The SSA names in scope. Leaving a region only marks it closed, so nothing is ever removed.
#pragma once

#include "text/Wide.h"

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

  /// Reads the name at `at`, just after its `%`, and moves past it.
  [[gnu::always_inline]] Slot scan(const char *&at) {
    const char *start = at;
    if (auto number = static_cast<uint32_t>(*at - '0'); number < 10) {
      for (unsigned digit; (digit = static_cast<unsigned>(*++at - '0')) < 10;)
        number = number * 10 + digit;
      if (number < numbered_.size() && at - start < 9 && (*start != '0' || at - start == 1))
          [[likely]]
        return number << 1;
      return otherNumber({start, at}, number);
    }
    unsigned length = wide::firstBit(~(wide::keywordCharacters(at) | wide::matches<'-'>(at)));
    if (length < 8) [[likely]] {
      uint64_t head = wide::Packed<1>(at, length).words[0];
      const Bucket &bucket = buckets_[indexOfShort(head, length)];
      if (bucket.head == head && bucket.generation == firstScope_) [[likely]] {
        at += length;
        return bucket.index << 1 | 1;
      }
    }
    for (at += length; chars::is(*at, chars::InName);)
      ++at;
    return intern({start, at});
  }

  Group find(Slot slot) {
    const Binding &binding = bindingOf(slot);
    if (binding.scope < floor_ || !isOpen(binding.scope))
      return {};
    if ((binding.value & kGroupFlag) != 0) [[unlikely]]
      return groups_[binding.value ^ kGroupFlag];
    return {Value{binding.value}, 1};
  }
  /// False if the name is taken.
  bool define(Slot slot, Group group) {
    Binding &binding = bindingOf(slot);
    if (binding.scope >= firstScope_ && isOpen(binding.scope)) [[unlikely]] {
      if (binding.scope >= floor_)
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
  struct Binding {
    uint32_t value, scope;
  };
  struct Named {
    Binding binding;
    std::string_view name;
  };
  struct Bucket {
    uint64_t head; ///< The first eight characters.
    uint32_t index, generation;
  };
  struct Shadowed {
    Slot slot;
    Binding binding;
  };

  Binding &bindingOf(Slot slot) {
    return slot & 1 ? named_[slot >> 1].binding : numbered_[slot >> 1];
  }
  bool isOpen(uint32_t scope) const { return open_[scope - firstScope_] != 0; }
  /// Names that differ in their last character, as those of a series do, lie side by side.
  uint32_t indexOf(uint64_t stem, uint8_t last) const {
    return (static_cast<uint32_t>((stem ^ stem >> 32) * 0x9E3779B97F4A7C15 >> 32) + last) &
           (buckets_.size() - 1);
  }
  uint32_t indexOfShort(uint64_t head, size_t length) const {
    unsigned place = (length - 1) % 8 * 8;
    return indexOf(head & ~(uint64_t{0xFF} << place), static_cast<uint8_t>(head >> place));
  }
  Slot otherNumber(std::string_view name, uint32_t number);
  Slot intern(std::string_view name);
  Bucket &bucketFor(std::string_view name);

  Vec<Binding> numbered_;
  Vec<Named> named_;
  /// Only those of the generation `firstScope_` are in use.
  Vec<Bucket> buckets_;
  Vec<Group> groups_;
  Vec<Shadowed> shadowed_;
  Vec<uint8_t> open_;
  Vec<uint32_t> enclosing_;
  uint32_t firstScope_ = 1, current_ = 1, floor_ = 1, numberLimit_ = 0;
};

} // namespace spirule::text
