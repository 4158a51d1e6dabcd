#include "rewrite/HoistedValues.h"

namespace spirule {
namespace {

/// The second argument is a constant's number or id. Eight in a row share a cache line.
uint32_t hashOf(const HoistedValues::Key &key) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15, kInLine = 7;
  auto word = [&](size_t i) { return static_cast<uint64_t>(key[i]); };
  uint64_t hash =
      (word(0) + word(1) * 0x10001 + (word(2) & ~kInLine) * 0x3D4D51CB + word(3) * 0x632BE5AB) *
      kOdd;
  return static_cast<uint32_t>((hash ^ hash >> 32) * kOdd >> 32 ^ (word(2) & kInLine));
}

} // namespace

Value HoistedValues::find(const Key &key) const {
  uint32_t hash = hashOf(key), mask = buckets_.size() - 1;
  for (uint32_t index = hash & mask; buckets_[index].entry != 0; index = (index + 1) & mask)
    if (const Entry &entry = entries_[buckets_[index].entry - 1];
        buckets_[index].hash == hash && entry.key == key)
      return entry.value;
  return {};
}

void HoistedValues::insert(Bucket bucket) {
  uint32_t mask = buckets_.size() - 1, index = bucket.hash & mask;
  while (buckets_[index].entry != 0)
    index = (index + 1) & mask;
  buckets_[index] = bucket;
}

void HoistedValues::add(const Key &key, Value value) {
  entries_.push({key, value});
  if (entries_.size() * 2 > buckets_.size()) {
    Vec<Bucket> old = std::move(buckets_);
    buckets_.assignZeros(size_t{old.size()} * 4);
    for (Bucket bucket : old)
      if (bucket.entry != 0)
        insert(bucket);
  }
  insert({hashOf(key), entries_.size()});
}

void HoistedValues::clear() {
  constexpr size_t kFirstBuckets = 64;
  entries_.clear();
  buckets_.assignZeros(kFirstBuckets);
}

} // namespace spirule
