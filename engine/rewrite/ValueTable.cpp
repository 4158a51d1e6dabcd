#include "rewrite/ValueTable.h"

#include <algorithm>
#include <bit>

namespace spirule {

void ValueTable::reset(uint32_t expected) {
  entries_.assignZeros(std::bit_ceil(std::max(expected + expected / 4, 64U)));
  room_ = entries_.size() - entries_.size() / 5;
}

void ValueTable::grow(const Body &body) {
  Vec<Entry> old = std::move(entries_);
  reset(old.size());
  uint32_t mask = entries_.size() - 1;
  for (Entry entry : old) {
    if (!entry.op || body.kind(entry.op) == node::Erased)
      continue;
    uint32_t index = hashOf(body, body[entry.op]) & mask;
    while (entries_[index].op)
      index = (index + 1) & mask;
    entries_[index] = entry;
    --room_;
  }
}

} // namespace spirule
