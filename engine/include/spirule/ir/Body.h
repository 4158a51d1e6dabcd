// The compact IR: every op, value, block, region and branch edge of one function is a 24-byte node
// in one array, named by its index. An op with one result is that result.
#pragma once

#include "spirule/ir/Term.h"

namespace spirule {

struct Value {
  uint32_t id = 0;
  constexpr explicit operator bool() const { return id != 0; }
  friend constexpr bool operator==(Value, Value) = default;
};
using Op = Value;
using Block = Value;
using Region = Value;
using Edge = Value;

using OpKind = uint16_t;

/// The kinds of node that no .td file defines.
namespace node {
enum : OpKind {
  None,
  Block,       ///< Operands: its arguments.
  Argument,    ///< Operand: its block.
  Result,      ///< One of several results. Operand: the op, which it follows in the array.
  Region,      ///< A chain of blocks.
  Edge,        ///< Operands: the successor block, then the values passed to it.
  Unit,        ///< Stands in a module for a function, which has a Body of its own. See Module.h.
  Opaque,      ///< An op of an unknown dialect. Its attributes are an OpaqueOp term.
  Pack,        ///< While converting: the several values that one source value became.
  Lifted,      ///< While converting: a converted value, seen under a source type.
  Placeholder, ///< A value used before it is defined. See Body::forward.
  Erased,      ///< Dropped by the next Body::sweep.
  FirstOp = 16
};
} // namespace node

/// A set of kinds. Past 2,048 of them, it may seem to hold more than it does.
class KindSet {
public:
  void add(OpKind kind) { words_[kind / 64 % kWords] |= uint64_t{1} << kind % 64; }
  bool has(OpKind kind) const { return (words_[kind / 64 % kWords] >> kind % 64 & 1) != 0; }
  /// Whether `test` holds for one of its kinds below `limit`.
  template <class Test> bool any(size_t limit, Test test) const {
    for (size_t first = 0; first < limit; first += 64)
      for (uint64_t bits = words_[first / 64 % kWords]; bits != 0; bits &= bits - 1)
        if (size_t kind = first + __builtin_ctzll(bits);
            kind < limit && test(static_cast<OpKind>(kind)))
          return true;
    return false;
  }

private:
  static constexpr size_t kWords = 32;
  uint64_t words_[kWords] = {};
};

/// A byte offset in the source text, or a word offset in a binary.
using Location = uint32_t;

inline constexpr uint32_t kMaxOperands = 65535;

struct Node {
  OpKind kind;
  uint16_t count;         ///< Of value operands.
  uint32_t hasExtras : 1; ///< The operands are followed by a count, edges and then regions.
  uint32_t first : 31;
  Type type;  ///< Null without a result, a ResultsType with several.
  Term attrs; ///< A dictionary. In a block: the next block of the region.
  Value next; ///< The next op. In a block: its first op. In a region: its first block.
  Location location;
};
static_assert(sizeof(Node) == 24);

/// Thrown when an op would have more than kMaxOperands operands.
struct TooManyOperands {
  Location location;
};

/// Adding a node invalidates references to nodes and spans of operands; ids stay good.
class Body {
public:
  template <bool OfBlocks> struct Chain {
    struct Iterator {
      const Body *body;
      Value at;
      Value operator*() const { return at; }
      void operator++() { at = OfBlocks ? body->nextBlock(at) : (*body)[at].next; }
      bool operator==(const Iterator &) const = default;
    };
    Iterator first;
    Iterator begin() const { return first; }
    Iterator end() const { return {first.body, Value{}}; }
  };

  Body() { clear(); }
  /// Leaves an empty top block, and keeps the memory.
  void clear();
  /// Makes room for so many more.
  void reserve(size_t nodes, size_t operands);

  /// The outermost ops: a file's, or a function and the module-level ops that it brought.
  Block top() const { return top_; }
  void setTop(Block block) { top_ = block; }
  /// Every id is below this. Nodes that no block reaches are garbage.
  uint32_t size() const { return nodes_.size(); }

  /// The kinds with which nodes were added. It lets a search of the body be skipped.
  const KindSet &kinds() const { return kinds_; }
  /// False if no region was ever given a second block.
  bool hasBlockChains() const { return hasBlockChains_; }

  Node &operator[](Value value) { return nodes_[value.id]; }
  const Node &operator[](Value value) const { return nodes_[value.id]; }
  OpKind kind(Value value) const { return (*this)[value].kind; }
  Type type(Value value) const { return (*this)[value].type; }

  Span<Value> operands(const Node &node) const { return {&operands_[node.first], node.count}; }
  Span<Value> operands(Op op) const { return operands((*this)[op]); }
  Value operand(Op op, uint32_t index) const { return operands_[(*this)[op].first + index]; }
  void setOperand(Op op, uint32_t index, Value value) {
    operands_[(*this)[op].first + index] = value;
  }
  /// The op's edges, then its regions.
  Span<Value> extras(Op op) const {
    const Node &node = (*this)[op];
    if (!node.hasExtras)
      return {};
    const Value *count = &operands_[node.first + node.count];
    return {count + 1, count->id};
  }
  Span<Edge> edges(Op op) const {
    Span<Value> all = extras(op);
    size_t count = all.size();
    while (count > 0 && kind(all[count - 1]) == node::Region)
      --count;
    return all.take(count);
  }
  Span<Region> regions(Op op) const { return extras(op).drop(edges(op).size()); }
  Block successor(Edge edge) const { return operand(edge, 0); }
  Span<Value> passed(Edge edge) const { return operands(edge).drop(1); }

  uint32_t resultCount(Op op) const {
    if (!type(op) || kind(op) == node::Unit)
      return 0;
    Value first{op.id + 1};
    bool several = first.id < size() && kind(first) == node::Result && operand(first, 0) == op;
    // The first of several results holds their number.
    return several ? (*this)[first].attrs.id : 1;
  }
  Value result(Op op, uint32_t index) const {
    return resultCount(op) > 1 ? Value{op.id + 1 + index} : op;
  }
  /// The op of a result, the block of an argument.
  Value owner(Value value) const {
    return kind(value) == node::Result || kind(value) == node::Argument ? operand(value, 0) : value;
  }

  Span<Value> arguments(Block block) const { return operands(block); }
  Block entry(Region region) const { return (*this)[region].next; }
  Block nextBlock(Block block) const { return Block{(*this)[block].attrs.id}; }
  Chain<false> ops(Block block) const { return {{this, (*this)[block].next}}; }
  Chain<true> blocks(Region region) const { return {{this, entry(region)}}; }
  /// Walks the block. Null if it is empty.
  Op lastOp(Block block) const;

  /// Adds a node that is in no block yet. The spans must not point into this body.
  Op add(OpKind kind, Type type, Term attrs, Location location, Span<Value> operands = {}) {
    if (operands.size() > kMaxOperands) [[unlikely]]
      throw TooManyOperands{location};
    if (!nodes_.hasRoom(1) || !operands_.hasRoom(operands.size())) [[unlikely]]
      reserve(1, operands.size());
    Value *place = nextOperands();
    for (Value operand : operands)
      *place++ = operand;
    kinds_.add(kind);
    return addWritten(kind, type, attrs, location, static_cast<uint32_t>(operands.size()));
  }
  /// Adds an op in full: `type` may be a ResultsType, and `extras` are its edges, then its regions.
  Op addOp(const Terms &terms, OpKind kind, Type type, Term attrs, Location location,
           Span<Value> operands, Span<Value> extras = {});
  /// Gives the newest node one Result node for each of `types`.
  void addResults(Op op, List<Type> types);
  void setOperands(Op op, Span<Value> operands, Span<Value> extras = {});
  Region addRegion(Location location) { return add(node::Region, {}, {}, location); }
  Block addBlock(Location location, Span<Type> argumentTypes = {}) {
    Block block = add(node::Block, {}, {}, location);
    if (!argumentTypes.empty())
      setArguments(block, argumentTypes);
    return block;
  }
  void setArguments(Block block, Span<Type> types);
  Edge addEdge(Block successor, Span<Value> passed, Location location);

  /// Links `op` after `position`, which is an op, or a block for its start.
  void insertAfter(Value position, Op op) {
    (*this)[op].next = (*this)[position].next;
    (*this)[position].next = op;
  }
  /// Links `block` after `position`, which is a block, or a region for its start.
  void insertBlockAfter(Value position, Block block) {
    Node &before = (*this)[position];
    bool first = before.kind == node::Region;
    uint32_t &link = first ? before.next.id : before.attrs.id;
    hasBlockChains_ |= !first || link != 0;
    (*this)[block].attrs.id = link;
    link = block.id;
  }
  void erase(Op op) { (*this)[op].kind = node::Erased; }
  /// Makes every use of `from`, a value or a block, mean `to` after the next sweep.
  void forward(Value from, Value to) { forwards_.push({from, to}); }
  /// Unlinks erased ops and resolves forwarded values, in everything that the top block reaches.
  void sweep();

  /// Calls `visit(op)` for each op under `block`, an op before those in its regions.
  template <class Visit> void walk(Block block, Visit &&visit) const {
    for (Op op : ops(block)) {
      visit(op);
      for (size_t i = 0; i < extras(op).size(); ++i)
        if (Value extra = extras(op)[i]; kind(extra) == node::Region)
          for (Block inner : blocks(extra))
            walk(inner, visit);
    }
  }
  /// Calls `visit(value)` for each operand of `op` and each value that its edges pass.
  template <class Visit> [[gnu::always_inline]] void forEachUse(Op op, Visit &&visit) const {
    for (Value value : operands(op))
      visit(value);
    for (Value extra : extras(op))
      if (kind(extra) == node::Edge)
        for (Value value : passed(extra))
          visit(value);
  }

private:
  /// It writes operands in place, having made room for many nodes at once.
  friend struct Driver;
  Value *nextOperands() { return operands_.end(); }
  /// Adds a node for which there is room, with the operands that stand at `nextOperands`.
  Op addWritten(OpKind kind, Type type, Term attrs, Location location, uint32_t count,
                uint32_t extraWords = 0) {
    Op op{nodes_.size()};
    uint32_t first = operands_.size();
    operands_.extendInRoom(count + extraWords);
    *nodes_.extendInRoom(1) = {
        kind, static_cast<uint16_t>(count), extraWords != 0, first, type, attrs, {}, location};
    return op;
  }

  struct Forward {
    Value from, to;
  };
  void sweep(Block block, Span<Value> replacements);

  Vec<Node> nodes_;
  Vec<Value> operands_;
  Vec<Forward> forwards_;
  Block top_;
  bool hasBlockChains_ = false;
  KindSet kinds_;
};

} // namespace spirule
