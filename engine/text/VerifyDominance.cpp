// Checking that each use is dominated by its definition. Blocks are visited down their dominator
// tree, so a value may be used exactly while its block is open.
#include "text/Verifier.h"

#include "llvm/ADT/SmallVector.h"
#include <algorithm>

namespace spirule::text {
namespace {

constexpr uint32_t kNone = UINT32_MAX;
/// By block.
using Neighbours = std::vector<llvm::SmallVector<uint32_t, 2>>;

class DominanceCheck {
public:
  DominanceCheck(const RuleSet &rules, const Body &body) : rules_(rules), body_(body) {
    home_.assignZeros(body.size());
    level_.assignZeros(body.size());
  }

  void run() {
    openAll(body_.top());
    visit(body_.top());
  }

private:
  void define(Op op, Block block) {
    for (uint32_t i = 0, count = body_.resultCount(op); i < count; ++i)
      home_[body_.result(op, i).id] = block.id;
  }
  void open(Block block) {
    level_[block.id] = isolation_;
    for (Value argument : body_.arguments(block))
      home_[argument.id] = block.id;
  }
  /// Where order does not matter: in a module, in an unknown op, and in code that is never reached.
  void openAll(Block block) {
    open(block);
    for (Op op : body_.ops(block))
      if (body_.kind(op) != node::Unit)
        define(op, block);
  }

  void visit(Block block) {
    for (Op op : body_.ops(block)) {
      if (body_.kind(op) == node::Unit)
        continue;
      body_.forEachUse(op, [&](Value value) {
        uint32_t level = level_[home_[value.id]];
        if (level != isolation_)
          throw SyntaxError{body_[op].location,
                            level == 0 ? "an operand's definition does not dominate this use"
                                       : "an operand is defined outside this function or module"};
      });
      if (body_[op].hasExtras)
        visitRegions(op);
      define(op, block);
    }
  }

  void visitRegions(Op op) {
    bool known = body_.kind(op) >= node::FirstOp;
    uint32_t traits = known ? rules_.ops[body_.kind(op)].traits : 0;
    bool isolated = (traits & (trait::ModuleLike | trait::FunctionLike)) != 0;
    isolation_ += isolated;
    for (Region region : body_.regions(op)) {
      Block entry = body_.entry(region);
      if (!entry)
        continue;
      if (body_.nextBlock(entry)) {
        visitGraph(region);
        continue;
      }
      !known || (traits & trait::ModuleLike) != 0 ? openAll(entry) : open(entry);
      visit(entry);
      level_[entry.id] = 0;
    }
    isolation_ -= isolated;
  }

  struct Graph {
    std::vector<Block> blocks;
    Neighbours successors;
  };

  Graph graphOf(Region region) {
    Graph graph;
    // A block is no value, so its own entry is free to hold its number.
    for (Block block : body_.blocks(region)) {
      home_[block.id] = static_cast<uint32_t>(graph.blocks.size());
      graph.blocks.push_back(block);
    }
    graph.successors.resize(graph.blocks.size());
    for (size_t i = 0; i < graph.blocks.size(); ++i)
      if (Op last = body_.lastOp(graph.blocks[i]))
        for (Edge edge : body_.edges(last)) {
          uint32_t target = home_[body_.successor(edge).id];
          if (target >= graph.blocks.size() || graph.blocks[target] != body_.successor(edge))
            throw SyntaxError{body_[last].location, "a successor is in another region"};
          graph.successors[i].push_back(target);
        }
    return graph;
  }

  /// Depth first from block 0, calling `enter` and `leave` once for each block that is reached.
  template <class Enter, class Leave>
  static void search(const Neighbours &successors, Enter enter, Leave leave) {
    std::vector<bool> seen(successors.size());
    std::vector<std::pair<uint32_t, size_t>> path = {{0, 0}};
    seen[0] = true;
    enter(0);
    while (!path.empty()) {
      auto [block, next] = path.back();
      if (next == successors[block].size()) {
        leave(block);
        path.pop_back();
      } else if (uint32_t target = successors[block][path.back().second++]; !seen[target]) {
        seen[target] = true;
        enter(target);
        path.emplace_back(target, 0);
      }
    }
  }

  /// The children of each block in the dominator tree, by Cooper, Harvey and Kennedy's iteration.
  static Neighbours dominatorTree(const Graph &graph) {
    size_t count = graph.blocks.size();
    std::vector<uint32_t> postorder, rank(count), parent(count, kNone);
    search(
        graph.successors, [](uint32_t) {},
        [&](uint32_t block) {
          rank[block] = static_cast<uint32_t>(postorder.size());
          postorder.push_back(block);
        });
    // Deepest first, so that meeting many predecessors climbs the tree only once.
    Neighbours predecessors(count), children(count);
    for (uint32_t block : postorder)
      for (uint32_t target : graph.successors[block])
        predecessors[target].push_back(block);
    parent[0] = 0;
    for (bool changed = true; changed;) {
      changed = false;
      for (size_t i = postorder.size() - 1; i-- > 0;) {
        uint32_t block = postorder[i], common = kNone;
        for (uint32_t other : predecessors[block]) {
          if (parent[other] == kNone)
            continue;
          for (common = common == kNone ? other : common; other != common;)
            rank[other] < rank[common] ? other = parent[other] : common = parent[common];
        }
        changed |= parent[block] != common;
        parent[block] = common;
      }
    }
    for (uint32_t block = 1; block < count; ++block)
      if (parent[block] != kNone)
        children[parent[block]].push_back(block);
    return children;
  }

  void visitGraph(Region region) {
    Graph graph = graphOf(region);
    std::vector<bool> reached(graph.blocks.size());
    search(
        dominatorTree(graph),
        [&](uint32_t block) {
          reached[block] = true;
          open(graph.blocks[block]);
          visit(graph.blocks[block]);
        },
        [&](uint32_t block) { level_[graph.blocks[block].id] = 0; });
    if (std::find(reached.begin(), reached.end(), false) == reached.end())
      return;
    for (Block block : graph.blocks)
      openAll(block);
    for (size_t i = 0; i < reached.size(); ++i)
      if (!reached[i])
        visit(graph.blocks[i]);
    for (Block block : graph.blocks)
      level_[block.id] = 0;
  }

  const RuleSet &rules_;
  const Body &body_;
  /// By value, its block. By block, the `isolation_` around it while it is open, else 0.
  Vec<uint32_t> home_, level_;
  uint32_t isolation_ = 1;
};

} // namespace

void checkDominance(const RuleSet &rules, const Body &body) { DominanceCheck(rules, body).run(); }

} // namespace spirule::text
