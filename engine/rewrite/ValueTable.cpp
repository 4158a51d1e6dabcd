#include "rewrite/ValueTable.h"

namespace spirule {

void ValueTable::clear() {
  constexpr unsigned kFirstBuckets = 128;
  entries_.assignZeros(1);
  byOperand_.clear();
  byHash_.assignZeros(kFirstBuckets);
  hashed_ = 0;
}

void ValueTable::rehash(const Body &body) {
  Vec<uint32_t> old = std::move(byHash_);
  byHash_.assignZeros(old.size() * 4);
  for (uint32_t at : old)
    while (at != 0) {
      Op op = entries_[at].op;
      uint32_t &head = headOf(hashOf(body[op], body.operands(op)));
      at = std::exchange(entries_[at].next, std::exchange(head, at));
    }
}

} // namespace spirule
