#include "spirv/optimise/Graph.h"

#include <algorithm>
#include <utility>

namespace spirule::optimise {

Graph::Graph(FlatFunction &function) : function_(function), body_(function.body) {
  numbers_.assignZeros(body_.size());
  for (Block block : body_.blocks(function.region())) {
    Vertex vertex{.block = block, .terminator = body_.firstOp(block), .end = block};
    Position earlier = block;
    for (Op next; (next = body_.opAfter(vertex.terminator));)
      earlier = std::exchange(vertex.end, std::exchange(vertex.terminator, next));
    vertex.isLoop = body_.kind(vertex.end) == op::spirv_LoopMerge;
    if (vertex.isLoop || body_.kind(vertex.end) == op::spirv_SelectionMerge)
      vertex.merge = Op(std::exchange(vertex.end, earlier).id);
    numbers_[block.id] = size();
    vertices_.push(vertex);
  }
  findReached();
  order();
  nest();
  emptyUnreached();
  listJumps();
}

/// A pass takes a block away only with the edges to it, if the function's constructs nest.
uint32_t Graph::follow(Edge edge) const {
  if (target(edge) == 0)
    throw binary::Fault{body_[edge].location,
                        "this function's constructs overlap; --validate, without -O, says how"};
  return target(edge);
}

void Graph::findReached() {
  Vec<uint32_t> pending;
  vertices_[0].reached = true;
  for (pending.push(0); !pending.empty();)
    for (Edge edge : body_.edges(vertices_[pending.pop()].terminator))
      if (!std::exchange(vertices_[follow(edge)].reached, true))
        pending.push(target(edge));
}

/// The reverse of the order in which a search finishes. It looks at a merge block first, so that
/// this comes last. Where nothing demands structure, a merge instruction is only a hint.
void Graph::order() {
  struct Step {
    uint32_t vertex, next;
  };
  Vec<Step> path;
  Vec<uint32_t> finished;
  Vec<uint8_t> seen;
  seen.assignZeros(size());
  seen[0] = 1;
  for (path.push({0, 0}); !path.empty();) {
    const Vertex &vertex = vertices_[path.back().vertex];
    Span<Edge> named = vertex.merge ? body_.edges(vertex.merge) : Span<Edge>();
    Span<Edge> taken = body_.edges(vertex.terminator);
    size_t count = named.size() + taken.size(), next = path.back().next++;
    if (!vertex.reached || next == count) {
      finished.push(path.pop().vertex);
      continue;
    }
    if (!function_.environment.structured)
      next = (next + named.size()) % count;
    uint32_t to = follow(next < named.size() ? named[next] : taken[count - 1 - next]);
    if (std::exchange(seen[to], 1) == 0)
      path.push({to, 0});
  }

  Vec<Vertex> ordered;
  ordered.reserve(finished.size());
  Block previous = vertices_[0].block;
  body_.cutBlocksAfter(previous);
  while (!finished.empty()) {
    Vertex vertex = vertices_[finished.pop()];
    if (!ordered.empty())
      body_.insertBlock(function_.region(), std::exchange(previous, vertex.block), vertex.block);
    if (!vertex.reached)
      vertex = {.block = vertex.block};
    numbers_[vertex.block.id] = ordered.size();
    ordered.push(vertex);
  }
  vertices_ = std::move(ordered);
}

void Graph::nest() {
  struct Open {
    uint32_t header;
    bool inContinue;
  };
  Vec<Open> open;
  auto isOpen = [&](uint32_t header) {
    return header != kNone && vertices_[header].depth < open.size() &&
           open[vertices_[header].depth].header == header;
  };
  for (uint32_t number = 0; number < size(); ++number) {
    Vertex &vertex = vertices_[number];
    if (isOpen(vertex.mergeOf))
      open.truncate(vertices_[vertex.mergeOf].depth);
    if (isOpen(vertex.continueOf)) {
      open.truncate(vertices_[vertex.continueOf].depth + 1);
      open.back().inContinue = true;
    }
    vertex.depth = open.size();
    vertex.construct = open.empty() ? kNone : open.back().header;
    vertex.inContinue = !open.empty() && open.back().inContinue;
    if (!vertex.merge)
      continue;
    vertices_[mergeBlock(number)].mergeOf = number;
    if (vertex.isLoop)
      vertices_[continueTarget(number)].continueOf = number;
    if (function_.environment.structured)
      open.push({number, vertex.inContinue});
    vertex.inContinue |= vertex.continueOf == number;
  }
}

void Graph::emptyUnreached() {
  for (const Vertex &vertex : vertices_)
    if (!vertex.reached && !body_.arguments(vertex.block).empty())
      body_.setArguments(vertex.block, {});
  for (uint32_t number = 0; number < size(); ++number) {
    Vertex &vertex = vertices_[number];
    if (vertex.reached)
      continue;
    // Every way through a continue construct leads to the back edge, even one that is never taken.
    uint32_t to = vertex.continueOf;
    if (uint32_t outer = vertex.construct; to == kNone && vertex.inContinue && outer != kNone)
      to = !vertices_[outer].isLoop         ? mergeBlock(outer)
           : continueTarget(outer) > number ? continueTarget(outer)
                                            : outer;
    Location location = body_[vertex.block].location;
    body_.cutAfter(vertex.block);
    Position end = vertex.end = vertex.block;
    vertex.terminator =
        to == kNone ? function_.add(end, op::spirv_Unreachable, {}, {}, location)
                    : function_.add(end, op::spirv_Branch, {}, {}, location, {},
                                    {function_.edgeWithoutValues(vertices_[to].block, location)});
  }
}

void Graph::listJumps() {
  firstJumps_.assignZeros(size() + 2);
  for (const Vertex &vertex : vertices_)
    for (Edge edge : body_.edges(vertex.terminator))
      ++firstJumps_[target(edge) + 2];
  for (uint32_t i = 2; i < firstJumps_.size(); ++i)
    firstJumps_[i] += firstJumps_[i - 1];
  jumps_.extend(firstJumps_.back());
  for (uint32_t number = 0; number < size(); ++number)
    for (Edge edge : body_.edges(vertices_[number].terminator))
      jumps_[firstJumps_[target(edge) + 1]++] = {number, edge};
}

} // namespace spirule::optimise
