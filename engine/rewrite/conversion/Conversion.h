// One forward sweep that reads a body's blocks and writes new ones in the same array.
// Conversion.cpp takes the input through the rules, Build.cpp does so with what they build,
// Values.cpp maps source values to new ones, and Regions.cpp does so with blocks.
#pragma once

#include "rewrite/Placement.h"
#include "rewrite/Plan.h"
#include "rewrite/ValueTable.h"

namespace spirule {

class Conversion {
public:
  using Slot = Rewriter::Slot;

  explicit Conversion(Driver &driver);
  void select(Plan &plan);
  void run();

  // Build.cpp. What is static finds its state from the rewriter, which takes fewer loads.
  template <class... Values>
  static Value buildQuickly(Rewriter &rw, OpKind kind, Type type, Term attrs, Values... operands);
  static Value build(Rewriter &rw, OpKind kind, Type type, Term attrs, Span<Value> operands,
                     Span<Extra> extras);

  // Values.cpp. Outside a sweep, each value and type is its own converted form.
  bool convert(Type type, Type &converted);
  Value lower(Value value);
  /// Null if the value did not become a pack.
  Op packOf(Value value);
  Value pack(Type type, Span<Value> parts);
  Value lift(Type type, Value value);
  bool flatten(Value value, ListBuilder &leaves);
  bool flatTypes(Type type, ListBuilder &leaves);
  Value regroup(Type type, List<Value> &leaves);
  bool replace(Value result, Value by);

  // Regions.cpp
  Block newBlock(List<Type> types);
  Edge edgeTo(Block block, List<Value> values);
  bool inlineRegion(Region region, List<Value> arguments, List<Value> &yielded);

private:
  const OpPlan &plan(OpKind kind) { return plans_[kind].known ? plans_[kind] : (*plan_)[kind]; }

  /// Gives the Yields op at which it stopped, if any.
  Op visitBlock(Block block, bool stopsAtYield);
  void visitScope(Op op);
  void visit(Op op);
  void rewrite(Op op);
  void settle(Op op, Op subject, bool matched);
  Op clone(Op op);
  void adopt(Op op, Op copy);
  void finish();

  static bool matchBuilt(Rewriter &rw, Op op, OpKind kind);
  /// The steps of an op with `kCount` operands, or with -1 any number. Each ends by jumping to the
  /// next, and so has few values to hold. `newest` is the last operand to be made, if it has one.
  template <int kCount>
  static Value addTarget(Rewriter &rw, OpKind kind, Type type, Term attrs, uint32_t count,
                         uint32_t extraWords, Value first, Value newest);
  template <int kCount>
  static Value inferType(Rewriter &rw, Op op, Value newest, const OpPlan &plan);
  static Value giveResults(Rewriter &rw, Op op, Value newest, const OpPlan &plan);
  template <int kCount>
  static Value settleBuilt(Rewriter &rw, Op op, Value newest, const OpPlan &plan);
  template <int kCount> static Value number(Rewriter &rw, Op op, const OpPlan &plan);
  static Value settleApart(Rewriter &rw, Op op);
  static Value simplifyOrPlace(Rewriter &rw, Op op, ValueTable::Spot spot);
  template <class... Values>
  static Value buildListed(Rewriter &rw, OpKind kind, Type type, Term attrs, Values...);
  Value buildSlowly(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Extra> extras);
  Value buildSource(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Extra> extras);

  Slot &slot(NodeId node) {
    if (node.id >= rw.slots_.size()) [[unlikely]]
      makeRoom(0, 0);
    return rw.slots_[node.id];
  }
  /// Whether so many nodes and operands can be written in place, and their slots too.
  static bool hasRoom(const Rewriter &rw, size_t nodes, size_t operands) {
    return rw.body->size() + nodes <= rw.slots_.size() && rw.body->hasRoomForOperands(operands);
  }
  void makeRoom(size_t nodes, size_t operands);
  /// The value of the output that has the same type.
  Value kept(Value value);
  Op cast(Value source, Span<Value> inputs, Type type);
  /// A value from inside a built region, as it is after that region was inlined.
  Value refresh(Value value);
  /// A built region is copied each time that it is inlined into another.
  Value newestCopy(Value value);

  /// What takes the place of a source block.
  Block madeFor(Block block) { return Block(slot(block).lowered.id); }
  Edge edgeToSlowly(Block block, List<Value> values);
  bool prepareBlock(Block block, bool convertTypes);
  Vec<Block> visitingOrder(Region region);
  Region copyRegion(Region region, bool convertTypes);
  Extra copyExtra(Extra extra, bool convertTypes);

  Driver &driver;
  Rewriter &rw;
  Placement &placement;
  Plan *plan_ = nullptr;
  /// Parts of the plan, at hand for each op that is built.
  OpPlan *plans_ = nullptr;
  const bool *builtGroups_ = nullptr;
  const Matcher *matchers_;
  /// Whether the phase has `types`.
  bool converting = false;
};

} // namespace spirule
