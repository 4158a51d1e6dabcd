// Value numbering: finds the earlier pure op that a new one equals.
#pragma once

#include "spirule/ir/RuleSet.h"

namespace spirule {

class ValueTable {
public:
  /// Forgets all, and makes room for about so many ops.
  void reset(uint32_t expected);

  /// Gives an equal op for whose scope `isOpen` holds. Otherwise it enters `op` under `scope`, in
  /// the place of any equal one, and gives null. An op that is erased or changed is simply missed.
  template <class IsOpen>
  [[gnu::always_inline]] Op findOrAdd(const Body &body, Op op, uint32_t traits, uint32_t scope,
                                      IsOpen isOpen) {
    const Node &node = body[op];
    uint32_t mask = entries_.size() - 1;
    for (uint32_t index = hashOf(body, node) & mask;; index = (index + 1) & mask) {
      Entry &entry = entries_[index];
      if (!entry.op) {
        entry = {op, scope};
        if (--room_ == 0) [[unlikely]]
          grow(body);
        return {};
      }
      const Node &other = body[entry.op];
      if (other.kind != node.kind || !equal(body, node, other, traits))
        continue;
      if (entry.op != op && isOpen(entry.scope))
        return entry.op;
      entry = {op, scope};
      return {};
    }
  }

private:
  struct Entry {
    Op op;
    uint32_t scope;
  };

  /// The order of two operands does not count, since they may commute.
  [[gnu::always_inline]] static uint32_t hashOf(const Body &body, const Node &node) {
    constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
    uint64_t hash = node.kind + (uint64_t{node.attrs.id} << 12) + (uint64_t{node.type.id} << 24);
    Span<Value> operands = body.operands(node);
    if (operands.size() == 2) [[likely]]
      hash += (uint64_t{operands[0].id} + 0x3D4D51CB) * (uint64_t{operands[1].id} + 0x3D4D51CB);
    else
      for (Value operand : operands)
        hash = hash * 0x3D4D51CB + operand.id;
    return static_cast<uint32_t>(hash * kOdd >> 32);
  }
  [[gnu::always_inline]] static bool equal(const Body &body, const Node &a, const Node &b,
                                           uint32_t traits) {
    if (a.type != b.type || a.attrs != b.attrs || a.count != b.count)
      return false;
    Span<Value> x = body.operands(a), y = body.operands(b);
    for (size_t i = 0; i < x.size(); ++i)
      if (x[i] != y[i])
        return (traits & trait::Commutes) != 0 && x.size() == 2 && x[0] == y[1] && x[1] == y[0];
    return true;
  }
  void grow(const Body &body);

  Vec<Entry> entries_;
  /// How many more entries fit before it grows.
  uint32_t room_ = 0;
};

} // namespace spirule
