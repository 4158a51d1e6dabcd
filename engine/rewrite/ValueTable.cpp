#include "rewrite/ValueTable.h"

#include <utility>

namespace spirule {
namespace {

constexpr unsigned kFirstBuckets = 128;

/// The order of two operands does not count, since they may commute.
uint32_t hashOf(const Body &body, const Node &node) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15, kSmallOdd = 0x3D4D51CB;
  uint64_t hash = node.kind + (uint64_t{node.attrs.id} << 12) + (uint64_t{node.type.id} << 24);
  Span<Value> operands = body.operands(node);
  if (operands.size() == 2)
    hash += (operands[0].id + kSmallOdd) * (operands[1].id + kSmallOdd);
  else
    for (Value operand : operands)
      hash = hash * kSmallOdd + operand.id;
  return static_cast<uint32_t>(hash * kOdd >> 32);
}

} // namespace

void ValueTable::clear() {
  entries_.assignZeros(1);
  byOperand_.clear();
  byHash_.assignZeros(kFirstBuckets);
  hashed_ = 0;
}

uint32_t ValueTable::findByHash(const Body &body, Op op, uint32_t traits) const {
  const Node &node = body[op];
  uint32_t at = byHash_[hashOf(body, node) & (byHash_.size() - 1)];
  while (at != 0 && !equal(body.view(), node, body.operands(node), body[entries_[at].op], traits))
    at = entries_[at].next;
  return at;
}

void ValueTable::addByHash(const Body &body, Op op, uint32_t scope) {
  auto headOf = [&](Op listed) -> uint32_t & {
    return byHash_[hashOf(body, body[listed]) & (byHash_.size() - 1)];
  };
  if (++hashed_ > byHash_.size()) {
    Vec<uint32_t> old = std::move(byHash_);
    byHash_.assignZeros(old.size() * 4);
    for (uint32_t at : old)
      while (at != 0)
        at = std::exchange(entries_[at].next, std::exchange(headOf(entries_[at].op), at));
  }
  link(headOf(op), op, scope);
}

} // namespace spirule
