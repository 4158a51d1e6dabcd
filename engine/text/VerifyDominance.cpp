// Checking that each use is dominated by its definition. Blocks are visited down their dominator
// tree, so a value may be used exactly while its block is open.
#include "text/Verifier.h"

#include "ir/Dominance.h"

#include <algorithm>

namespace spirule::text {
namespace {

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
    uint32_t count = body_.resultCount(op);
    std::fill_n(&home_[op.id + (count > 1)], count, block.id);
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
    uint32_t traits = known ? rules_.traits[body_.kind(op)] : 0;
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

  void visitGraph(Region region) {
    DominatorTree tree(body_, region, numbers_);
    for (Block block : body_.blocks(region))
      if (Op last = body_.lastOp(block))
        for (Edge edge : body_.edges(last))
          if (uint32_t number = numbers_[body_.successor(edge).id];
              number >= tree.size() || tree.block(number) != body_.successor(edge))
            throw SyntaxError{body_[last].location, "a successor is in another region"};
    Vec<Block> path;
    for (uint32_t number : tree.preorder()) {
      while (path.size() > tree.depth(number))
        level_[path.pop().id] = 0;
      path.push(tree.block(number));
      open(tree.block(number));
      visit(tree.block(number));
    }
    if (tree.preorder().size() != tree.size())
      for (Block block : body_.blocks(region))
        openAll(block);
    for (uint32_t number = 0; number < tree.size(); ++number)
      if (!tree.isReached(number))
        visit(tree.block(number));
    for (Block block : body_.blocks(region))
      level_[block.id] = 0;
  }

  const RuleSet &rules_;
  const Body &body_;
  /// By value, its block. By block, the `isolation_` around it while it is open, else 0.
  Vec<uint32_t> home_, level_;
  Vec<uint32_t> numbers_;
  uint32_t isolation_ = 1;
};

} // namespace

void checkDominance(const RuleSet &rules, const Body &body) { DominanceCheck(rules, body).run(); }

} // namespace spirule::text
