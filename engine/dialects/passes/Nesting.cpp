// Places blocks in topological order. Each jump costs the depth of its scope, which is bounded.
#include "dialects/passes/Nesting.h"

namespace spirule {
namespace {

/// A chain of early returns nests one deeper with each. Past this depth within one loop, or past
/// half the limit in all, it starts again at the loop's top behind a guard.
constexpr uint32_t kMaxBranchDepth = 16;

} // namespace

Nesting::Nesting(const FlowGraph &graph)
    : scopes{{kNoIndex, 0, kRoot}}, routes(graph.jumps.size()),
      scopeOfCode(graph.vertices.size(), kRoot), graph_(graph) {
  scopes.reserve(graph.jumps.size() + 1);
  for (uint32_t vertex : graph.outermost)
    place(vertex, kRoot);
  if (tooDeep == kNoIndex)
    endJumps(graph.vertices[FlowGraph::kExit].arrivals, kRoot);
}

uint32_t Nesting::commonScope(uint32_t a, uint32_t b) const {
  while (a != b) {
    uint32_t &deeper = scopes[a].depth > scopes[b].depth ? a : b;
    deeper = scopes[deeper].parent;
  }
  return a;
}

uint32_t Nesting::addScope(uint32_t parent, bool isLoopBody) {
  auto scope = static_cast<uint32_t>(scopes.size());
  scopes.push_back(
      {parent, scopes[parent].depth + 1, isLoopBody ? scope : scopes[parent].loopBody});
  return scope;
}

void Nesting::endJumps(Span<uint32_t> jumps, uint32_t scope) {
  for (uint32_t jump : jumps) {
    uint32_t target = graph_.jumps[jump].to;
    routes[jump].endDepth = scopes[scope].depth;
    for (uint32_t left = routes[jump].scope; left != scope; left = scopes[left].parent) {
      scopes[left].manyExits |= scopes[left].exit != kNoIndex && scopes[left].exit != target;
      scopes[left].exit = target;
    }
  }
  for (; scope != kNoIndex; scope = scopes[scope].parent)
    scopes[scope].passing -= static_cast<uint32_t>(jumps.size());
}

void Nesting::place(uint32_t vertex, uint32_t loopBody) {
  if (tooDeep != kNoIndex)
    return;
  const FlowGraph::Vertex &block = graph_.vertices[vertex];
  uint32_t scope = block.arrivals.empty() ? loopBody : routes[block.arrivals[0]].scope;
  for (uint32_t jump : block.arrivals)
    scope = commonScope(scope, routes[jump].scope);
  while (scopes[scope].loopBody != loopBody)
    scope = scopes[scopes[scope].loopBody].parent;
  if (scopes[scope].depth > scopes[loopBody].depth + kMaxBranchDepth ||
      scopes[scope].depth > kMaxDepth / 2)
    scope = loopBody;

  bool guarded = scopes[scope].passing > block.arrivals.size();
  endJumps(block.arrivals, scope);
  if (guarded) {
    uint32_t inner = addScope(scope);
    scopes[scope].steps.push_back({Step::Guard, vertex, inner, true});
    scope = inner;
  }
  if (block.latches.empty())
    return placeCode(vertex, scope, !guarded);

  if (scopes[scope].depth >= kMaxDepth) {
    tooDeep = vertex;
    return;
  }
  uint32_t body = addScope(scope, true);
  scopes[scope].steps.push_back({Step::Loop, vertex, body, !guarded});
  placeCode(vertex, body, false);
  for (uint32_t member : block.members)
    place(member, body);
  if (tooDeep == kNoIndex)
    endJumps(block.latches, scope);
}

void Nesting::placeCode(uint32_t vertex, uint32_t scope, bool receives) {
  const FlowGraph::Vertex &block = graph_.vertices[vertex];
  scopes[scope].steps.push_back({Step::Code, vertex, kNoIndex, receives});
  scopeOfCode[vertex] = scope;
  for (uint32_t i = 0; i < block.jumpCount; ++i) {
    uint32_t taken = scope;
    if (block.jumpCount > 1) {
      taken = addScope(scope);
      scopes[taken].passing = 1;
    }
    routes[block.firstJump + i].scope = taken;
  }
  for (; scope != kNoIndex; scope = scopes[scope].parent)
    scopes[scope].passing += block.jumpCount;
}

} // namespace spirule
