// Value numbering: finds the earlier pure op that a new one equals.
#pragma once

#include "rewrite/NodeMap.h"
#include "spirule/ir/RuleSet.h"

#include <algorithm>
#include <utility>

namespace spirule {

/// An op is listed with its newest operand, which few others share, so most need no hashing. An op
/// that is erased or changed is simply missed. Call `reserve` before the rest.
class ValueTable {
public:
  /// Where an op belongs: in the entry of an equal one, with its newest operand, or by its hash.
  struct Spot {
    enum Kind : uint32_t { InEntry, WithOperand, ByHash } kind;
    uint32_t number;
  };
  struct Search {
    /// An equal op whose scope is open.
    Op equal;
    Spot spot;
  };

  void clear();
  uint32_t size() const { return entries_.size() - 1; }
  /// Makes room for so many ops in all, and for operands whose ids are below `limit`.
  void reserve(size_t ops, uint32_t limit) {
    entries_.reserve(1 + ops);
    byOperand_.cover(limit);
  }
  /// The same for what may come, without touching that memory.
  void expect(size_t ops, size_t limit) {
    entries_.reserve(1 + ops);
    byOperand_.reserve(limit);
  }

  /// Whether no op is listed with this operand, so that there is nothing to find.
  bool isUnused(Value newest) const { return byOperand_.data()[newest.id] == 0; }
  /// A caller that knows the number of the op's operands spares the loops over them.
  template <class IsOpen>
  [[gnu::always_inline]] Search find(const Body &body, Op op, size_t count, uint32_t traits,
                                     IsOpen isOpen) {
    const Body::View nodes = body.view();
    const Node &node = nodes[op];
    const Span<Value> operands = nodes.operands(node).take(count);
    uint32_t newest = 0;
    for (Value operand : operands)
      newest = std::max(newest, operand.id);
    auto search = [&](uint32_t at, unsigned most) __attribute__((always_inline)) {
      for (; at != 0 && !equal(nodes, node, operands, nodes[entries_[at].op], traits); --most)
        at = entries_[at].next;
      return std::pair(at, most);
    };
    Spot spot{Spot::WithOperand, newest};
    auto [at, room] = search(byOperand_.data()[newest], newest != 0 ? kMostWithOperand : 0);
    if (at == 0 && room == 0) {
      spot = {Spot::ByHash, hashOf(node, operands)};
      at = search(headOf(spot.number), 0).first;
    }
    if (at == 0)
      return {{}, spot};
    bool serves = entries_[at].op != op && isOpen(entries_[at].scope);
    return {serves ? entries_[at].op : Op(), {Spot::InEntry, at}};
  }
  [[gnu::always_inline]] void add(const Body &body, Spot spot, Op op, uint32_t scope) {
    if (spot.kind == Spot::InEntry) {
      entries_[spot.number] = {op, scope, entries_[spot.number].next};
      return;
    }
    if (spot.kind == Spot::ByHash && ++hashed_ > byHash_.size()) [[unlikely]]
      rehash(body);
    uint32_t &head =
        spot.kind == Spot::ByHash ? headOf(spot.number) : byOperand_.data()[spot.number];
    Entry entry{op, scope, std::exchange(head, entries_.size())};
    *entries_.extendInRoom(1) = entry;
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
  /// The order of two operands does not count, since they may commute.
  [[gnu::always_inline]] static uint32_t hashOf(const Node &node, Span<Value> operands) {
    constexpr uint64_t kOdd = 0x9E3779B97F4A7C15, kSmallOdd = 0x3D4D51CB;
    uint64_t hash = node.kind + (uint64_t{node.attrs.id} << 12) + (uint64_t{node.type.id} << 24);
    if (operands.size() == 2)
      hash += (operands[0].id + kSmallOdd) * (operands[1].id + kSmallOdd);
    else
      for (Value operand : operands)
        hash = hash * kSmallOdd + operand.id;
    return static_cast<uint32_t>(hash * kOdd >> 32);
  }
  uint32_t &headOf(uint32_t hash) { return byHash_[hash & (byHash_.size() - 1)]; }
  void rehash(const Body &body);

  /// The first stands for none.
  Vec<Entry> entries_;
  NodeMap<uint32_t> byOperand_;
  Vec<uint32_t> byHash_;
  uint32_t hashed_ = 0;
};

} // namespace spirule
