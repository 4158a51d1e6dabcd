// Value numbering: finds the earlier pure op that a new one equals.
#pragma once

#include "rewrite/NodeMap.h"
#include "spirule/ir/RuleSet.h"

#include <algorithm>

namespace spirule {

/// An op is listed with its newest operand, which few others share, so most need no hashing. An op
/// that is erased or changed is simply missed.
class ValueTable {
public:
  struct Search {
    /// An equal op whose scope is open.
    Op equal;
    /// Otherwise, where the op belongs: in the entry of an equal one, with a value, or by its hash.
    uint32_t entry;
    Value newest;
  };

  void clear();

  /// `operands` are the op's own. A caller that has them at hand spares a loop.
  template <class IsOpen>
  [[gnu::always_inline]] Search find(const Body &body, Op op, Span<Value> operands, uint32_t traits,
                                     IsOpen isOpen) {
    Value newest;
    for (Value operand : operands)
      newest.id = std::max(newest.id, operand.id);
    uint32_t at = newest ? byOperand_.get(newest) : 0;
    if (newest && at == 0) [[likely]]
      return {{}, 0, newest};
    const Body::View nodes = body.view();
    unsigned listed = 0;
    for (; at != 0 && !equal(nodes, nodes[op], operands, nodes[entries_[at].op], traits); ++listed)
      at = entries_[at].next;
    if (at == 0 && (!newest || listed == kMostWithOperand)) {
      newest = {};
      at = findByHash(body, op, traits);
    }
    bool serves = at != 0 && entries_[at].op != op && isOpen(entries_[at].scope);
    return {serves ? entries_[at].op : Op(), at, newest};
  }
  [[gnu::always_inline]] void add(const Body &body, const Search &search, Op op, uint32_t scope) {
    if (search.entry != 0)
      entries_[search.entry] = {op, scope, entries_[search.entry].next};
    else if (search.newest) [[likely]]
      link(byOperand_[search.newest], op, scope);
    else
      addByHash(body, op, scope);
  }

private:
  struct Entry {
    Op op;
    uint32_t scope, next;
  };

  /// Further ops with the same newest operand are listed by their hash.
  static constexpr unsigned kMostWithOperand = 8;

  [[gnu::always_inline]] static bool equal(Body::View nodes, const Node &a, Span<Value> x,
                                           const Node &b, uint32_t traits) {
    if (a.kind != b.kind || a.type != b.type || a.attrs != b.attrs || x.size() != b.count)
      return false;
    const Value *y = nodes.operands(b).data();
    for (size_t i = 0; i < x.size(); ++i)
      if (x[i] != y[i])
        return x.size() == 2 && x[0] == y[1] && x[1] == y[0] && (traits & trait::Commutes) != 0;
    return true;
  }
  /// The entry of an equal op, or 0.
  uint32_t findByHash(const Body &body, Op op, uint32_t traits) const;
  void link(uint32_t &head, Op op, uint32_t scope) {
    entries_.push({op, scope, head});
    head = entries_.size() - 1;
  }
  void addByHash(const Body &body, Op op, uint32_t scope);

  /// The first stands for none.
  Vec<Entry> entries_;
  NodeMap<uint32_t> byOperand_;
  Vec<uint32_t> byHash_;
  uint32_t hashed_ = 0;
};

} // namespace spirule
