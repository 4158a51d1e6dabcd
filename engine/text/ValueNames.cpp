// The scopes of SSA names, and the table of those that are no small number.
#include "text/ValueNames.h"

#include <algorithm>
#include <utility>

namespace spirule::text {

void ValueNames::reset(size_t numberLimit) {
  // Starting afresh costs as much as the tables are long, so it waits for as many scopes.
  if (scopes_.empty() || scopes_.size() > 4096 + numbered_.size() + buckets_.size()) {
    scopes_.assignZeros(1);
    numbered_.clear();
    makeBuckets(256);
  } else {
    leave({0, 0, shadowed_.size()});
  }
  named_.clear();
  spellings_.clear();
  groups_.clear();
  shadowed_.clear();
  enclosing_.clear();
  current_ = 0;
  enter(true);
  generation_ = current_;
  numberLimit_ = static_cast<uint32_t>(numberLimit);
}

void ValueNames::makeBuckets(size_t count) {
  buckets_.assignZeros(count + 1);
  mask_ = static_cast<uint32_t>(count - 1);
}

ValueNames::Slot ValueNames::scanOther(const char *&at) {
  const char *start = at;
  if (!chars::is(*at, chars::Digit)) {
    const char *end = at;
    while (chars::is(*end, chars::InName))
      ++end;
    return intern({start, at = end});
  }
  uint32_t number = 0;
  for (; chars::is(*at, chars::Digit); ++at)
    number = number * 10 + static_cast<uint32_t>(*at - '0');
  if (at - start > 7 || (*start == '0' && at - start > 1) ||
      number >= std::max(numberLimit_, numbered_.size()))
    return intern({start, at});
  if (number >= numbered_.size())
    numbered_.appendZeros(std::min(number + 256, numberLimit_) - numbered_.size());
  return number << 1;
}

/// Of the open scopes from this one inward.
void ValueNames::setSight(uint32_t from, Sight sight) {
  if (current_ != 0)
    scopes_[current_] = sight;
  for (size_t i = enclosing_.size(); i-- > 0 && enclosing_[i] >= from;)
    scopes_[enclosing_[i]] = sight;
}

void ValueNames::enter(bool isolated) {
  if (isolated) {
    setSight(floor_, Hidden);
    floor_ = scopes_.size();
  }
  enclosing_.push(current_);
  current_ = scopes_.size();
  scopes_.push(Visible);
}

void ValueNames::leave(Scope outer) {
  for (; current_ != outer.current; current_ = enclosing_.pop())
    scopes_[current_] = Closed;
  if (std::exchange(floor_, outer.floor) != outer.floor)
    setSight(floor_, Visible);
  while (shadowed_.size() > outer.shadowed) {
    Shadowed hidden = shadowed_.pop();
    bindingOf(hidden.slot) = hidden.binding;
  }
}

inline ValueNames::Bucket &ValueNames::bucketFor(std::string_view name) {
  uint64_t key = keyOf(name), stem = 0;
  for (size_t i = 0; i + 8 < name.size(); i += 8)
    stem = (stem + keyOf(name.data() + i, std::min<size_t>(name.size() - 8 - i, 8))) *
           0x9E3779B97F4A7C15;
  for (uint32_t index = indexOf(key ^ stem >> 32 << 8);; index = (index + 1) & mask_) {
    Bucket &bucket = buckets_[index];
    if (bucket.generation != generation_ ||
        (bucket.key == key && (name.size() < 8 || spellings_[bucket.index] == name)))
      return bucket;
  }
}

ValueNames::Slot ValueNames::intern(std::string_view name) {
  Bucket &bucket = bucketFor(name);
  if (bucket.generation == generation_)
    return bucket.index << 1 | 1;
  bucket = {keyOf(name), named_.size(), generation_};
  named_.push({0, 0});
  spellings_.push(name);
  if (named_.size() * 4 > buckets_.size()) {
    makeBuckets((size_t{mask_} + 1) * 4);
    for (uint32_t i = 0; i < named_.size(); ++i)
      bucketFor(spellings_[i]) = {keyOf(spellings_[i]), i, generation_};
  }
  return (named_.size() - 1) << 1 | 1;
}

} // namespace spirule::text
