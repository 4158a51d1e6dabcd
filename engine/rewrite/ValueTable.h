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

  template <class IsOpen>
  [[gnu::always_inline]] Search find(const Body &body, Op op, uint32_t traits, IsOpen isOpen) {
    const Node &node = body[op];
    Value newest;
    for (Value operand : body.operands(node))
      newest.id = std::max(newest.id, operand.id);
    uint32_t at = newest ? byOperand_.get(newest) : 0;
    if (newest && at == 0) [[likely]]
      return {{}, 0, newest};
    at = locate(body, node, traits, at, newest);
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

  /// The entry of an equal op, or 0. It clears `newest` if that has too many users to list more.
  uint32_t locate(const Body &body, const Node &node, uint32_t traits, uint32_t at,
                  Value &newest) const;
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
