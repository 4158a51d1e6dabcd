// The blocks of a flat function, the jumps between them, and the constructs that they form.
#pragma once

#include "spirv/optimise/FlatFunction.h"

namespace spirule::optimise {

inline constexpr uint32_t kNone = UINT32_MAX;

struct Vertex {
  Block block;
  /// `merge` is the merge instruction of a header. `end` is the place before both.
  Op terminator = {}, merge = {};
  Position end = Block();
  /// The header of the innermost construct around it, which for a header is the one outside.
  uint32_t construct = kNone;
  /// The headers whose merge block, and whose continue target, it is.
  uint32_t mergeOf = kNone, continueOf = kNone;
  uint32_t depth = 0;
  bool isLoop = false, reached = false;
  /// Whether it is in any continue construct, which may be left only by its back edge.
  bool inContinue = false;
};

struct Jump {
  uint32_t from;
  Edge edge;
};

/// Making one also tidies the function. It puts the blocks in an order in which each construct is
/// one run and only back edges lead backwards. Of the blocks that nothing reaches it leaves those
/// that a merge instruction names, with nothing but a terminator.
class Graph {
public:
  /// Throws a Fault for some functions that are not valid.
  explicit Graph(FlatFunction &function);

  uint32_t size() const { return vertices_.size(); }
  Vertex &operator[](uint32_t number) { return vertices_[number]; }
  const Vertex &operator[](uint32_t number) const { return vertices_[number]; }
  uint32_t target(Edge edge) const { return numbers_[body_.successor(edge).id]; }
  /// Of a header; and of a loop's.
  uint32_t mergeBlock(uint32_t header) const { return named(header, 0); }
  uint32_t continueTarget(uint32_t header) const { return named(header, 1); }
  /// In the order of their sources. An edge that a switch lists twice is here twice.
  Span<Jump> jumpsTo(uint32_t number) const {
    return {jumps_.data() + firstJumps_[number], firstJumps_[number + 1] - firstJumps_[number]};
  }

private:
  uint32_t named(uint32_t header, size_t which) const {
    return target(body_.edges(vertices_[header].merge)[which]);
  }
  uint32_t follow(Edge edge) const;
  void findReached();
  void order();
  void nest();
  void emptyUnreached();
  void listJumps();

  FlatFunction &function_;
  Body &body_;
  Vec<Vertex> vertices_;
  /// By the id of a block.
  Vec<uint32_t> numbers_;
  Vec<Jump> jumps_;
  Vec<uint32_t> firstJumps_;
};

} // namespace spirule::optimise
