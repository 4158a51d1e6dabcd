// The names of a body's nodes. Each kind has its own type, so one cannot be passed for another.
#pragma once

#include <cstdint>

namespace spirule {

/// Any node: its index in its body. 0 is none.
struct NodeId {
  uint32_t id = 0;

  constexpr NodeId() = default;
  constexpr explicit NodeId(uint32_t id) : id(id) {}
  constexpr explicit operator bool() const { return id != 0; }
};

/// A result of an op, or an argument of a block.
struct Value : NodeId {
  using NodeId::NodeId;
  friend constexpr bool operator==(Value a, Value b) { return a.id == b.id; }
};

/// An op with one result is that result. The way back is Body::definingOp, or `Op(value)` where the
/// value's kind has been tested.
struct Op : Value {
  using Value::Value;
  constexpr explicit Op(Value value) : Value(value) {}
};

struct Block : NodeId {
  using NodeId::NodeId;
  friend constexpr bool operator==(Block a, Block b) { return a.id == b.id; }
};

/// What an op holds besides its operands: an edge or a region. A body keeps them in one array with
/// the operands, and so these types may alias a Value.
struct [[gnu::may_alias]] Extra : NodeId {
  using NodeId::NodeId;
  friend constexpr bool operator==(Extra a, Extra b) { return a.id == b.id; }
};

/// A chain of blocks.
struct [[gnu::may_alias]] Region : Extra {
  using Extra::Extra;
  constexpr explicit Region(Extra extra) : Extra(extra) {}
};

/// A successor block, with the values passed to it.
struct [[gnu::may_alias]] Edge : Extra {
  using Extra::Extra;
  constexpr explicit Edge(Extra extra) : Extra(extra) {}
};

/// A place in a block: just after an op, or at the block's start.
struct Position : NodeId {
  using NodeId::NodeId;
  constexpr Position(Op op) : NodeId(op) {}
  constexpr Position(Block block) : NodeId(block) {}
  friend constexpr bool operator==(Position a, Position b) { return a.id == b.id; }
};

} // namespace spirule
