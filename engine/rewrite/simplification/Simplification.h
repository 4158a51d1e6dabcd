// The worklist: applies rules in place until none applies. Simplification.cpp decides which op to
// look at next, Edits.cpp carries out what a rule built, and Blocks.cpp tidies control flow.
//
// A sweep visits each op after those that dominate it and those in its regions, so most of what a
// change enables lies ahead. What lies behind goes on the worklist, and if that changes anything,
// another sweep follows.
#pragma once

#include "rewrite/NodeMap.h"
#include "rewrite/Plan.h"

#include <string>
#include <vector>

namespace spirule {

class DominatorTree;

class Simplification {
public:
  explicit Simplification(Driver &driver);
  void run();

  // Edits.cpp. A rule builds in a block apart, and nothing else changes until it has succeeded.
  Value build(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Extra> extras);
  Block newBlock(List<Type> types);
  bool inlineRegion(Region region, List<Value> arguments, List<Value> &yielded);
  bool replaceRoot(List<Value> results);
  bool replaceOp(Op op, List<Value> results);
  bool keepRoot();
  bool insertBefore(Op op, Region region);

  /// The op whose rules are being tried.
  Op root() const { return root_; }
  /// Nodes from here on were made by those rules.
  uint32_t firstBuilt() const { return firstBuilt_; }

private:
  struct State {
    /// The last sweep that finished with the op.
    uint16_t sweep;
    /// Grows with each of the rewrites in a row that led to it.
    uint16_t depth : 13;
    bool queued : 1;
    /// Of an op: a rule built it, or its operands changed. Of a block: nothing reaches it.
    bool changed : 1, dead : 1;
  };
  struct Replacement {
    Value from, to;
  };

  // Simplification.cpp
  void sweepBlock(Block block);
  Op passIdle(Op op, uint32_t special);
  void sweepRegions(Op op);
  void sweepGraph(Region region);
  /// Each of these gives the op to go on with.
  Op visit(Op op);
  Op gatherConstant(Op op);
  /// Null if nothing changed. Otherwise the first op to look at again, which may be erased.
  Op rewrite(Op op);
  /// Its steps before and after the rules.
  void begin(Op op);
  Op conclude(Op op, bool matched);
  bool hasUntrackedUses() const;
  bool withinBounds(Op op, uint32_t depth);
  bool number(Op op, uint32_t scope);
  void drainWorklist();
  uint32_t openScope();
  bool isSwept(Op op) const { return states_.get(op).sweep == sweep_; }
  void revisit(Op op);

  // Edits.cpp
  void prepareToBuild();
  bool isPending(Op edit) const;
  bool canMove(Region region) const;
  Op addEdit(OpKind kind, Span<Value> operands, Span<Extra> extras = {});
  /// Starts to keep track of places and uses, which the first change needs. Call `settle` after it.
  void track();
  Op commit();
  Op carryOut(bool stays);
  void applyReplacements();
  Position adopt(Block from, Position position, Block into);
  void adoptRegion(Region region, Op holder);
  Position moveOps(Block from, Position position, Block into, bool withYield);
  void splitAtRoot();
  void replaceUses(Value from, Value to);
  /// Unlinks what was erased, and revisits what that concerns.
  void settle();

  // Blocks.cpp
  bool isFixed(Block block) const;
  bool isDead(Block block, const DominatorTree &tree, uint32_t number);
  void forwardArguments(Block block);
  void removeUnreachable(Region region);
  void mergeBlocks(Region region);
  void dropUnneededArguments();
  template <class Keep> void keepArguments(Block block, Keep keep);
  template <class Visit> bool forEachJumpTo(Block block, Visit visit);

  Driver &driver_;
  Rewriter &rw_;
  NodeMap<State> states_;
  Vec<Op> worklist_;
  uint16_t sweep_ = 0;
  /// Whether another sweep must follow; whether this one looks for equal ops and needless blocks.
  bool again_ = false, thorough_ = false;
  bool tracking_ = false, mustClean_ = false, draining_ = false;
  /// Whether the blocks of the region at hand have changed since its dominators were found.
  bool reshaped_ = false;
  /// How many regions of several blocks are being swept.
  unsigned graphs_ = 0;
  uint64_t rewrites_ = 0;
  std::vector<std::string> deepRules_;

  /// By number: whether the ops that were numbered under it dominate the one at hand.
  Vec<bool> openScopes_;
  uint32_t scope_ = 0;
  /// The first block of the innermost function, where constants go, and its scope. Values from
  /// outside it are out of reach.
  Block home_;
  uint32_t homeScope_ = 0;
  Vec<uint32_t> blockNumbers_;

  Op root_;
  uint32_t firstBuilt_ = 0;
  Region scratch_;
  Vec<Value> results_;
  /// The edit that keeps the root, and by region the edit that takes it.
  Op keeping_;
  NodeMap<Op> claims_;
  /// Of the rule being carried out.
  uint32_t depth_ = 0;
  Vec<Replacement> replacements_;
  Vec<Op> replaced_, insertions_, adopted_, changed_;
  /// What took the place of a value.
  NodeMap<Value> forwarded_;
};

} // namespace spirule
