// The compact IR: every op, value, block, region and branch edge of one function is a 24-byte node
// in one array, named by its index. An op with one result is that result.
#pragma once

#include "spirule/ir/Ids.h"
#include "spirule/ir/Term.h"

#include <cassert>

namespace spirule {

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
  /// While a rule simplifies: a change that takes effect if it succeeds.
  ReplaceUses, ///< Operands: a value, and the one that takes its place.
  EraseOp,     ///< Operand: the op.
  InsertOps,   ///< Operand: the op before which the ops of its region go.
  MoveOps,     ///< Its region's ops go here. Operands: the values for that region's parameters.
  MoveBlocks,  ///< The blocks of its second region go to its first.
  FirstOp = 32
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
  uint32_t hasExtras : 1; ///< Whether it has edges or regions.

private:
  friend class Body;
  Node(OpKind kind, uint32_t count, bool hasExtras, uint32_t first, Type type, Term attrs,
       Location location)
      : kind(kind), count(static_cast<uint16_t>(count)), hasExtras(hasExtras), first_(first),
        type(type), attrs(attrs), location(location) {}
  /// Of its operands, which a count, its edges and its regions follow.
  uint32_t first_ : 31;

public:
  Type type;  ///< Null without a result, a ResultsType with several.
  Term attrs; ///< A dictionary. A block keeps its link to the next here.

private:
  /// The next op. In a block: its first op. In a region: its first block.
  uint32_t next_ = 0;

public:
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
  template <class Id> struct Chain {
    struct Iterator {
      const Body *body;
      Id at;
      Id operator*() const { return at; }
      void operator++() {
        if constexpr (__is_same(Id, Block))
          at = body->nextBlock(at);
        else
          at = body->opAfter(at);
      }
      bool operator==(const Iterator &) const = default;
    };
    Iterator first;
    Iterator begin() const { return first; }
    Iterator end() const { return {first.body, Id{}}; }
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

  //===- Reading -----------------------------------------------------------------------------===//

  Node &operator[](NodeId node) {
    assert(node.id < size());
    return nodes_[node.id];
  }
  const Node &operator[](NodeId node) const {
    assert(node.id < size());
    return nodes_[node.id];
  }
  OpKind kind(NodeId node) const { return (*this)[node].kind; }
  Type type(Value value) const { return (*this)[value].type; }

  Span<Value> operands(const Node &node) const { return {&operands_[node.first_], node.count}; }
  Span<Value> operands(Op op) const { return operands((*this)[op]); }
  Value operand(Op op, uint32_t index) const {
    assert(index < (*this)[op].count);
    return operands_[(*this)[op].first_ + index];
  }
  /// The op's edges, then its regions.
  Span<Extra> extras(Op op) const {
    const Node &node = (*this)[op];
    if (!node.hasExtras)
      return {};
    const Value *count = &operands_[node.first_ + node.count];
    return {reinterpret_cast<const Extra *>(count + 1), count->id};
  }
  Span<Edge> edges(Op op) const {
    Span<Extra> all = extras(op);
    size_t count = !all.empty() && kind(all[0]) == node::Region ? 0 : all.size();
    while (count > 0 && kind(all[count - 1]) == node::Region)
      --count;
    return {static_cast<const Edge *>(all.data()), count};
  }
  Span<Region> regions(Op op) const {
    Span<Extra> rest = extras(op).drop(edges(op).size());
    return {static_cast<const Region *>(rest.data()), rest.size()};
  }
  Block successor(Edge edge) const {
    assert(kind(edge) == node::Edge);
    return Block(operands((*this)[edge])[0].id);
  }
  Span<Value> passed(Edge edge) const { return operands((*this)[edge]).drop(1); }

  uint32_t resultCount(Op op) const {
    if (!type(op) || kind(op) == node::Unit)
      return 0;
    Value first(op.id + 1);
    bool several = first.id < size() && kind(first) == node::Result && holder(first) == op.id;
    // The first of several results holds their number.
    return several ? (*this)[first].attrs.id : 1;
  }
  Value result(Op op, uint32_t index) const {
    return resultCount(op) > 1 ? Value(op.id + 1 + index) : op;
  }
  /// Null for an argument.
  Op definingOp(Value value) const {
    return kind(value) == node::Result     ? Op(holder(value))
           : kind(value) == node::Argument ? Op()
                                           : Op(value);
  }
  Block blockOf(Value argument) const {
    assert(kind(argument) == node::Argument);
    return Block(holder(argument));
  }
  /// The first place where the value may be used.
  Position definition(Value value) const {
    return Position(kind(value) == node::Result || kind(value) == node::Argument ? holder(value)
                                                                                 : value.id);
  }

  Span<Value> arguments(Block block) const { return operands((*this)[block]); }
  /// Each of these is null where there is none.
  Block entry(Region region) const { return Block((*this)[region].next_); }
  Block nextBlock(Block block) const { return Block((*this)[block].attrs.id); }
  Op opAfter(Position position) const { return Op((*this)[position].next_); }
  Op firstOp(Block block) const { return opAfter(block); }
  /// Walks the block.
  Op lastOp(Block block) const;
  /// The place after the last op. Walks the block.
  Position end(Block block) const {
    Op last = lastOp(block);
    return last ? Position(last) : block;
  }
  Chain<Op> ops(Block block) const { return {{this, firstOp(block)}}; }
  Chain<Block> blocks(Region region) const { return {{this, entry(region)}}; }

  /// The same reads, through pointers that a hot loop can keep in registers while it stores words.
  /// Adding a node invalidates it.
  class View {
  public:
    const Node &operator[](NodeId node) const { return nodes_[node.id]; }
    Span<Value> operands(const Node &node) const { return {operands_ + node.first_, node.count}; }
    static Op opAfter(const Node &node) { return Op(node.next_); }

  private:
    friend Body;
    View(const Node *nodes, const Value *operands) : nodes_(nodes), operands_(operands) {}
    const Node *nodes_;
    const Value *operands_;
  };
  View view() const { return {nodes_.data(), operands_.data()}; }

  /// Calls `visit(op)` for each op under `block`, an op before those in its regions.
  template <class Visit> void walk(Block block, Visit &&visit) const {
    for (Op op : ops(block)) {
      visit(op);
      for (size_t i = 0; i < extras(op).size(); ++i)
        if (Extra extra = extras(op)[i]; kind(extra) == node::Region)
          for (Block inner : blocks(Region(extra)))
            walk(inner, visit);
    }
  }
  /// Calls `visit(value)` for each operand of `op` and each value that its edges pass.
  template <class Visit> [[gnu::always_inline]] void forEachUse(Op op, Visit &&visit) const {
    for (Value value : operands(op))
      visit(value);
    for (Extra extra : extras(op))
      if (kind(extra) == node::Edge)
        for (Value value : passed(Edge(extra)))
          visit(value);
  }

  //===- Adding nodes, which are in no block yet ---------------------------------------------===//

  /// The spans must not point into this body.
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
           Span<Value> operands, Span<Extra> extras = {});
  /// Gives the newest node one Result node for each of `types`.
  void addResults(Op op, List<Type> types);
  Region addRegion(Location location) { return Region(add(node::Region, {}, {}, location).id); }
  Block addBlock(Location location, Span<Type> argumentTypes = {}) {
    Block block(add(node::Block, {}, {}, location).id);
    if (!argumentTypes.empty())
      setArguments(block, argumentTypes);
    return block;
  }
  Edge addEdge(Block successor, Span<Value> passed, Location location);

  //===- Adding nodes in place, for a caller that has reserved room for many -----------------===//

  bool hasRoomForOperands(size_t count) const { return operands_.hasRoom(count); }
  /// Where the next node's operands are written; then, if it has extras, their count and they.
  Value *nextOperands() { return operands_.end(); }
  /// `noteKind` must have seen the kind of an op.
  Op addWritten(OpKind kind, Type type, Term attrs, Location location, uint32_t count,
                uint32_t extraWords = 0) {
    assert(nodes_.hasRoom(1) && operands_.hasRoom(count + extraWords));
    Op op(nodes_.size());
    uint32_t first = operands_.size();
    operands_.extendInRoom(count + extraWords);
    *nodes_.extendInRoom(1) = Node(kind, count, extraWords != 0, first, type, attrs, location);
    return op;
  }
  void noteKind(OpKind kind) { kinds_.add(kind); }

  //===- Changing ----------------------------------------------------------------------------===//

  void setOperand(Op op, uint32_t index, Value value) {
    assert(index < (*this)[op].count);
    operands_[(*this)[op].first_ + index] = value;
  }
  void setOperands(Op op, Span<Value> operands, Span<Extra> extras = {});
  void setSuccessor(Edge edge, Block block) { operands_[(*this)[edge].first_] = Value(block.id); }
  void setPassed(Edge edge, uint32_t index, Value value) {
    assert(index < passed(edge).size());
    operands_[(*this)[edge].first_ + 1 + index] = value;
  }
  void setPassed(Edge edge, Span<Value> values);
  /// Gives the block new arguments.
  void setArguments(Block block, Span<Type> types);

  /// Leaves the block these of its arguments.
  void keepArguments(Block block, Span<Value> kept) { setOperands(Op(block.id), kept); }

  void insertAfter(Position position, Op op) {
    assert(position != op && kind(op) != node::Block);
    (*this)[op].next_ = (*this)[position].next_;
    (*this)[position].next_ = op.id;
  }
  /// The same, quicker, for a new op at the end of a block.
  void append(Position last, Op op) {
    assert(!opAfter(last) && !opAfter(op));
    (*this)[last].next_ = op.id;
  }
  /// Ends a block with ops that `cutAfter` gave.
  void appendRest(Position last, Op rest) {
    assert(!opAfter(last));
    (*this)[last].next_ = rest.id;
  }
  /// Unlinks the op that follows. That keeps its own link, so a walk that is at it can go on.
  void removeAfter(Position position) {
    assert(opAfter(position));
    (*this)[position].next_ = (*this)[opAfter(position)].next_;
  }
  /// Ends the block here, and gives the first of the ops that followed.
  Op cutAfter(Position position) {
    Op rest = opAfter(position);
    (*this)[position].next_ = 0;
    return rest;
  }
  /// Moves the ops of `from` after `position`, and gives the place after the last.
  Position splice(Position position, Block from);
  /// Links `block` after `previous`, or first in the region if that is null.
  void insertBlock(Region region, Block previous, Block block) {
    uint32_t &link = blockLink(region, previous);
    hasBlockChains_ |= previous || link != 0;
    (*this)[block].attrs.id = link;
    link = block.id;
  }
  /// Unlinks the block that `insertBlock` would put there.
  void removeBlock(Region region, Block previous) {
    uint32_t &link = blockLink(region, previous);
    link = nextBlock(Block(link)).id;
  }

  /// Gives an empty region the blocks of another.
  void moveBlocks(Region from, Region to) {
    assert(!entry(to));
    (*this)[to].next_ = (*this)[from].next_;
    (*this)[from].next_ = 0;
  }
  /// Makes this the last block of its region.
  void cutBlocksAfter(Block block) { (*this)[block].attrs = {}; }

  void erase(Op op) { (*this)[op].kind = node::Erased; }
  /// Makes every use of `from` mean `to` after the next sweep.
  void forward(Value from, Value to) { forwards_.push({from, to}); }
  void forward(Block from, Block to) { forward(Value(from.id), Value(to.id)); }
  /// Unlinks erased ops and resolves forwarded values, in everything that the top block reaches.
  void sweep();

private:
  struct Forward {
    Value from, to;
  };
  /// The op of a Result, the block of an Argument.
  uint32_t holder(Value value) const { return operands((*this)[value])[0].id; }
  uint32_t &blockLink(Region region, Block previous) {
    assert(previous ? kind(previous) == node::Block : kind(region) == node::Region);
    return previous ? (*this)[previous].attrs.id : (*this)[region].next_;
  }
  void sweep(Block block, Span<Value> replacements);

  Vec<Node> nodes_;
  Vec<Value> operands_;
  Vec<Forward> forwards_;
  Block top_;
  bool hasBlockChains_ = false;
  KindSet kinds_;
};

} // namespace spirule
