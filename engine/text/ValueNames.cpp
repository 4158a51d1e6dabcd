// The scopes of SSA names, and the table of those that are no small number.
#include "text/ValueNames.h"

#include <algorithm>

namespace spirule::text {
namespace {

uint64_t headOf(std::string_view name) {
  return wide::Packed<1>(name.data(), std::min<size_t>(name.size(), 8)).words[0];
}

} // namespace

void ValueNames::reset(size_t numberLimit) {
  firstScope_ += open_.size();
  if (firstScope_ >= 1U << 31 || buckets_.empty()) {
    firstScope_ = 1;
    numbered_.clear();
    buckets_.assignZeros(256);
  }
  named_.clear();
  groups_.clear();
  shadowed_.clear();
  enclosing_.clear();
  open_.clear();
  open_.push(1);
  current_ = floor_ = firstScope_;
  numberLimit_ = static_cast<uint32_t>(numberLimit);
}

ValueNames::Slot ValueNames::otherNumber(std::string_view name, uint32_t number) {
  if (number >= numberLimit_ || name.size() >= 9 || (name[0] == '0' && name.size() > 1))
    return intern(name);
  size_t added = std::min(number + 256, numberLimit_) - numbered_.size();
  std::memset(numbered_.extend(added), 0, added * sizeof(Binding));
  return number << 1;
}

void ValueNames::enter(bool isolated) {
  enclosing_.push(current_);
  current_ = firstScope_ + open_.size();
  open_.push(1);
  if (isolated)
    floor_ = current_;
}

void ValueNames::leave(Scope outer) {
  for (; current_ != outer.current; current_ = enclosing_.pop())
    open_[current_ - firstScope_] = 0;
  floor_ = outer.floor;
  while (shadowed_.size() > outer.shadowed) {
    Shadowed hidden = shadowed_.pop();
    bindingOf(hidden.slot) = hidden.binding;
  }
}

inline ValueNames::Bucket &ValueNames::bucketFor(std::string_view name) {
  uint64_t head = headOf(name);
  uint32_t index = 0;
  if (name.size() <= 8) {
    index = indexOfShort(head, name.size());
  } else {
    std::string_view stem = name.substr(0, name.size() - 1);
    uint64_t hash = head;
    for (size_t i = 8; i < stem.size(); i += 8)
      hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15 + headOf(stem.substr(i));
    index = indexOf(hash, static_cast<uint8_t>(name.back()));
  }
  for (;; index = (index + 1) & (buckets_.size() - 1)) {
    Bucket &bucket = buckets_[index];
    if (bucket.generation != firstScope_ ||
        (bucket.head == head && (name.size() < 8 || named_[bucket.index].name == name)))
      return bucket;
  }
}

ValueNames::Slot ValueNames::intern(std::string_view name) {
  Bucket &bucket = bucketFor(name);
  if (bucket.generation == firstScope_)
    return bucket.index << 1 | 1;
  bucket = {headOf(name), named_.size(), firstScope_};
  named_.push({{0, 0}, name});
  if (named_.size() * 2 > buckets_.size()) {
    buckets_.assignZeros(size_t{buckets_.size()} * 4);
    for (uint32_t i = 0; i < named_.size(); ++i)
      bucketFor(named_[i].name) = {headOf(named_[i].name), i, firstScope_};
  }
  return (named_.size() - 1) << 1 | 1;
}

} // namespace spirule::text
