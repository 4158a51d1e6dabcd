// Lengauer and Tarjan's semidominators, and from them the nearest common ancestors, as Georgiadis
// describes it.
#include "ir/Dominance.h"

#include <algorithm>

namespace spirule {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

/// Lists of numbers, one for each block.
class Neighbours {
public:
  explicit Neighbours(uint32_t count) { firsts_.assignZeros(count), links_.assignZeros(1); }
  void add(uint32_t block, uint32_t neighbour) {
    links_.push({neighbour, firsts_[block]});
    firsts_[block] = links_.size() - 1;
  }
  /// Takes the one that was added last, or gives kNone.
  uint32_t pop(uint32_t block) {
    Link link = links_[firsts_[block]];
    bool any = firsts_[block] != 0;
    firsts_[block] = link.next;
    return any ? link.neighbour : kNone;
  }

private:
  struct Link {
    uint32_t neighbour, next;
  };
  Vec<uint32_t> firsts_;
  Vec<Link> links_;
};

/// A block that the search reached, by the order in which it did.
struct Visit {
  uint32_t block, parent;
  /// The forest of those that are done, with its paths compressed, and the least `semi` on each.
  uint32_t ancestor, least;
  uint32_t semi;
};

uint32_t leastSemiAbove(Vec<Visit> &visits, uint32_t start, uint32_t firstDone,
                        Vec<uint32_t> &path) {
  for (uint32_t at = start; at >= firstDone && visits[at].ancestor >= firstDone;
       at = visits[at].ancestor)
    path.push(at);
  while (!path.empty()) {
    Visit &visit = visits[path.pop()];
    visit.least = std::min(visit.least, visits[visit.ancestor].least);
    visit.ancestor = visits[visit.ancestor].ancestor;
  }
  return visits[start].least;
}

} // namespace

DominatorTree::DominatorTree(const Body &body, Region region, Vec<uint32_t> &numbers) {
  if (numbers.size() < body.size())
    numbers.appendZeros(body.size() - numbers.size());
  for (Block block : body.blocks(region)) {
    numbers[block.id] = blocks_.size();
    blocks_.push(block);
  }
  Neighbours successors(size()), predecessors(size());
  for (uint32_t number = 0; number < size(); ++number)
    if (Op last = body.lastOp(blocks_[number]))
      for (Edge edge : body.edges(last))
        if (uint32_t to = numbers[body.successor(edge).id];
            to < size() && blocks_[to] == body.successor(edge))
          successors.add(number, to);

  Vec<Visit> visits;
  Vec<uint32_t> orders, postorder, path;
  orders.assignZeros(size());
  std::fill(orders.begin() + 1, orders.end(), kNone);
  visits.push({});
  for (uint32_t at = 0;;) {
    uint32_t to = successors.pop(visits[at].block);
    if (to == kNone) {
      postorder.push(at);
      if (at == 0)
        break;
      at = visits[at].parent;
      continue;
    }
    predecessors.add(to, at);
    if (orders[to] == kNone) {
      uint32_t order = orders[to] = visits.size();
      visits.push({to, at, at, order, order});
      at = order;
    }
  }

  for (uint32_t at = visits.size() - 1; at > 0; --at) {
    uint32_t semi = at;
    for (uint32_t from; (from = predecessors.pop(visits[at].block)) != kNone;)
      semi = std::min(semi, leastSemiAbove(visits, from, at + 1, path));
    visits[at].semi = visits[at].least = semi;
  }
  // From here on, a parent is the immediate dominator.
  for (Visit &visit : visits)
    while (visit.parent > visit.semi)
      visit.parent = visits[visit.parent].parent;

  vertices_.assignZeros(size());
  for (uint32_t at = visits.size(); at-- > 0;) {
    uint32_t descendants = ++vertices_[visits[at].block].descendants;
    if (at != 0)
      vertices_[visits[visits[at].parent].block].descendants += descendants;
  }
  // In reverse postorder, each block takes the next free positions under its dominator.
  Vec<uint32_t> &nextFree = orders;
  preorder_.assignZeros(visits.size());
  nextFree[0] = 1;
  for (uint32_t i = postorder.size() - 1; i-- > 0;) {
    const Visit &visit = visits[postorder[i]];
    uint32_t above = visits[visit.parent].block;
    Vertex &vertex = vertices_[visit.block];
    vertex.position = nextFree[above];
    vertex.depth = vertices_[above].depth + 1;
    nextFree[above] += vertex.descendants;
    nextFree[visit.block] = vertex.position + 1;
    preorder_[vertex.position] = visit.block;
  }
}

} // namespace spirule
