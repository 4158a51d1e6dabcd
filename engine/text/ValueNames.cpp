// The scopes of SSA names, and the table of those that are no small number.
#include "text/ValueNames.h"

namespace spirule::text {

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

void ValueNames::growNumbered(uint32_t number) {
  size_t added = number + 256 - numbered_.size();
  std::memset(numbered_.extend(added), 0, added * sizeof(Binding));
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

inline ValueNames::Bucket &ValueNames::bucketFor(std::string_view name, uint64_t head) {
  uint64_t hash = head;
  for (size_t i = 8; i < name.size(); ++i)
    hash = (hash >> 57 | hash << 7) + static_cast<uint8_t>(name[i]) * 0x100000001B3;
  hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15;
  for (auto index = static_cast<uint32_t>(hash >> 32);; ++index) {
    Bucket &bucket = buckets_[index & (buckets_.size() - 1)];
    if (bucket.generation != firstScope_)
      return bucket;
    const Named &named = named_[bucket.index];
    if (named.head == head && (name.size() < 8 || named.name == name))
      return bucket;
  }
}

ValueNames::Slot ValueNames::intern(std::string_view name) {
  uint64_t head = wide::Packed<1>(name.data(), name.size() < 8 ? name.size() : 8).words[0];
  Bucket &bucket = bucketFor(name, head);
  if (bucket.generation == firstScope_)
    return bucket.index << 1 | 1;
  bucket = {named_.size(), firstScope_};
  named_.push({{0, 0}, name, head});
  if (named_.size() * 2 > buckets_.size()) {
    buckets_.assignZeros(size_t{buckets_.size()} * 4);
    for (uint32_t i = 0; i < named_.size(); ++i)
      bucketFor(named_[i].name, named_[i].head) = {i, firstScope_};
  }
  return (named_.size() - 1) << 1 | 1;
}

} // namespace spirule::text
