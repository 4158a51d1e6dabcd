// One depth-first search numbers the blocks, and Tarjan's reducibility test finds the loops.
#include "dialects/passes/FlowGraph.h"

#include <numeric>
#include <unordered_map>

namespace spirule {
namespace {

/// Vertices are numbered in preorder, so the descendants of each are a range.
struct Search {
  std::vector<uint32_t> postorder, lastDescendant;
};

Search search(FlowGraph &graph, const Body &body, Region region) {
  Search found;
  std::unordered_map<uint32_t, uint32_t> vertexOfBlock;
  struct Frame {
    uint32_t vertex, jumpsLeft;
  };
  std::vector<Frame> path;
  auto discover = [&](Block block) {
    auto vertex = static_cast<uint32_t>(graph.vertices.size());
    auto firstJump = static_cast<uint32_t>(graph.jumps.size());
    Op terminator = body.lastOp(block);
    for (Edge edge : body.edges(terminator))
      graph.jumps.push_back({vertex, kNoIndex, edge});
    if (graph.jumps.size() == firstJump)
      graph.jumps.push_back({vertex, FlowGraph::kExit, {}});
    uint32_t jumpCount = static_cast<uint32_t>(graph.jumps.size()) - firstJump;
    graph.vertices.push_back({block, terminator, firstJump, jumpCount});
    found.lastDescendant.push_back(kNoIndex);
    vertexOfBlock[block.id] = vertex;
    path.push_back({vertex, jumpCount});
    return vertex;
  };

  size_t count = 1;
  for ([[maybe_unused]] Block block : body.blocks(region))
    ++count;
  graph.vertices.reserve(count);
  vertexOfBlock.reserve(count);
  graph.vertices.emplace_back();
  found.lastDescendant.push_back(FlowGraph::kExit);
  discover(body.entry(region));
  while (!path.empty()) {
    uint32_t vertex = path.back().vertex;
    if (path.back().jumpsLeft == 0) {
      found.lastDescendant[vertex] = static_cast<uint32_t>(graph.vertices.size()) - 1;
      found.postorder.push_back(vertex);
      path.pop_back();
      continue;
    }
    // Last successor first, so that reverse postorder keeps the terminator's order.
    uint32_t jump = graph.vertices[vertex].firstJump + --path.back().jumpsLeft;
    if (Edge edge = graph.jumps[jump].edge) {
      auto known = vertexOfBlock.find(body.successor(edge).id);
      bool isNew = known == vertexOfBlock.end();
      uint32_t to = isNew ? discover(body.successor(edge)) : known->second;
      graph.jumps[jump].to = to;
      graph.jumps[jump].backward = !isNew && found.lastDescendant[to] == kNoIndex;
    }
    FlowGraph::Vertex &target = graph.vertices[graph.jumps[jump].to];
    graph.jumps[jump].backward ? target.latches.push_back(jump) : target.arrivals.push_back(jump);
  }
  return found;
}

/// Gives each vertex the header of the innermost loop around it, not counting its own.
std::vector<uint32_t> findLoops(FlowGraph &graph, const Search &found) {
  auto count = static_cast<uint32_t>(graph.vertices.size());
  std::vector<uint32_t> enclosing(count, kNoIndex), collapsedInto(count), work;
  std::iota(collapsedInto.begin(), collapsedInto.end(), 0);
  auto representative = [&](uint32_t vertex) {
    while (collapsedInto[vertex] != vertex)
      vertex = collapsedInto[vertex] = collapsedInto[collapsedInto[vertex]];
    return vertex;
  };
  for (uint32_t header = count - 1; header >= FlowGraph::kEntry; --header) {
    Span<uint32_t> latches = graph.vertices[header].latches;
    work.assign(latches.begin(), latches.end());
    while (!work.empty()) {
      uint32_t jump = work.back(), member = representative(graph.jumps[jump].from);
      work.pop_back();
      if (member == header)
        continue;
      if (member < header || member > found.lastDescendant[header]) {
        graph.irreducibleJump = jump;
        return {};
      }
      enclosing[member] = collapsedInto[member] = header;
      Span<uint32_t> arrivals = graph.vertices[member].arrivals;
      work.insert(work.end(), arrivals.begin(), arrivals.end());
    }
  }
  return enclosing;
}

} // namespace

FlowGraph::FlowGraph(const Body &body, Region region) {
  Search found = search(*this, body, region);
  std::vector<uint32_t> enclosing = findLoops(*this, found);
  if (irreducibleJump != kNoIndex)
    return;
  for (auto vertex = found.postorder.rbegin(); vertex != found.postorder.rend(); ++vertex)
    (enclosing[*vertex] == kNoIndex ? outermost : vertices[enclosing[*vertex]].members)
        .push_back(*vertex);
}

} // namespace spirule
