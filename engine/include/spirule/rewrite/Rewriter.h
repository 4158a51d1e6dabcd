// One thread's workspace for running rules: what generated matchers and primitives call.
#pragma once

#include "spirule/rewrite/HoistedValues.h"
#include "spirule/rewrite/TermAccess.h"

namespace spirule {

class Conversion;
struct Driver;

/// The result of a step that only builds.
struct Nothing {};

class Rewriter : public TermAccess {
public:
  Rewriter(const RuleSet &rules, Terms &terms);
  ~Rewriter();

  const RuleSet &rules;
  /// What rules read. A phase sets it; so does whoever calls a hook or a verifier outside one.
  Body *body = nullptr;
  /// The result of an analysis, for the primitives that query it. See PhaseSettings.
  const void *analysis = nullptr;
  /// Of the op being rewritten, and so of those that are built.
  Location location = 0;

  Attribute target() const { return target_; }
  /// A dictionary of the `Option`s that are set.
  Term options() const { return options_; }
  /// Reads one of them that holds a Bool.
  bool option(Str key, bool fallback) const {
    return fallback ? switches_[key.id] != Switch::Off : switches_[key.id] == Switch::On;
  }
  void forgetCached();
  /// What is cached under one target and set of options is not found under another.
  void setTarget(Attribute target);
  void setOptions(Term options);

  //===- Reading ops -------------------------------------------------------------------------===//

  /// One operand group of a Segmented op.
  List<Value> segment(Op op, unsigned group);
  Span<Value> results(Op op);
  Attribute attr(Value op, Str key) const {
    // An opaque op keeps no plain dictionary, and blocks keep a link there.
    const Node &node = (*body)[op];
    return node.kind >= node::FirstOp ? terms.lookup(node.attrs, key) : Attribute{};
  }

  //===- Building ----------------------------------------------------------------------------===//

  /// Builds an op, to which a conversion applies its rules at once. A null `type` is inferred.
  /// Gives what stands for the op, or null if it fails.
  Value build(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Extra> extras = {});
  /// The same, quicker, for so many operands.
  Value build(OpKind kind, Type type, Term attrs);
  Value build(OpKind kind, Type type, Term attrs, Value a);
  Value build(OpKind kind, Type type, Term attrs, Value a, Value b);
  Value build(OpKind kind, Type type, Term attrs, Value a, Value b, Value c);
  /// And for no operand, but one edge or region.
  Value buildAround(OpKind kind, Type type, Term attrs, Extra extra);
  /// The result type for an op of `kind` that takes the place of `replaced`.
  bool typeInPlaceOf(OpKind kind, Op replaced, Type &type);
  /// The type that `value` has as an operand of an op of `kind`. Null if it cannot be one.
  Type operandType(OpKind kind, Value value);
  /// Null if the value has no single converted form.
  Value lowered(Value value) {
    Value known = loweredYet(value);
    return known ? known : lowerSlowly(value);
  }
  /// The converted value, if there is one without a cast.
  Value loweredYet(Value value) const {
    return value.id < slots_.size() ? slots_[value.id].lowered : Value{};
  }
  bool isConstant(OpKind kind) const { return (rules.traits[kind] & trait::ConstantLike) != 0; }
  /// The ConstantLike op that `value` is, or that it became. Null if there is none.
  Op constantBehind(Value value) const {
    if (isConstant(body->kind(value)))
      return Op(value);
    Value known = loweredYet(value);
    return isConstant(body->kind(known)) ? Op(known) : Op{};
  }

  /// Where building stands. Only what is built after it can be undone.
  struct Mark {
    Position cursor;
    Block block;
    Region region;
    uint32_t changes;
  };
  Mark mark() const { return {cursor_, block_, region_, changes_.size()}; }
  [[gnu::cold]] void undo(const Mark &mark);
  /// Each of these moves building elsewhere, until `leave`.
  Region enterRegion();
  void enterModule();
  void leave(const Mark &mark);
  /// Whether `Hoisted` builders are hoisted here.
  bool hoisting() const { return hoisting_; }
  void enterPrologue();
  void leavePrologue(const Mark &mark, const HoistedValues::Call &call, Value built);

  /// Records what the results of `op` became. Fails if their number is wrong.
  bool replace(Op op, Value result);
  bool replace(Op op, List<Value> results);
  /// For an op that is known to have one result.
  bool replaceSole(Op op, Value result) {
    if (result.id >= slots_.size() || !slots_[result.id].lowered) [[unlikely]]
      return replace(op, result);
    slots_[op.id] = slots_[result.id];
    return true;
  }

  //===- Observing rules ---------------------------------------------------------------------===//

  /// Whether a group's rules apply to the op at hand; and whether its cases of functions do.
  bool selects(uint32_t group) const { return selected_[group]; }
  bool includes(uint32_t group) const { return included_[group]; }
  /// False for a rule that the user switched off. A matcher names a rule by the first of its file.
  bool enabled(const uint32_t &first, uint32_t more = 0) const {
    return __builtin_expect(!disabled_, 1) || isLeftOn(first, more);
  }
  /// Whether a match is being replayed to explain it. Caches are then passed by.
  bool tracing() const { return tracing_; }
  /// A test or step stopped a rule; or, with no rule, the function `test` had no case.
  void miss(const char *rule, const char *test) {
    if (tracing_) [[unlikely]]
      recordMiss(rule, test);
  }
  /// While tracing: a cause in the user's words, such as a missing capability.
  [[gnu::cold]] void because(std::string_view reason);
  void fired(const uint32_t &first, uint32_t more) {
    if (observing_) [[unlikely]]
      recordFired(first, more);
  }
  /// Bounds a recursive function. If this succeeds, `leaveCall` must follow.
  bool enterCall(const char *function);
  void leaveCall() { --callDepth_; }

  /// The engine's own state, behind the rule primitives.
  Driver &driver() { return *driver_; }

private:
  friend struct Driver;
  friend class Conversion;
  friend class Explainer;
  friend class Placement;
  /// What a node became: its converted value, and a pack or a value of its own type.
  struct Slot {
    Value lowered, other;
  };
  /// What `undo` must take back outside the current block: an op, which may be a cast of `source`,
  /// or a block that was linked after or into `source`.
  struct Change {
    NodeId source;
    Slot before;
    NodeId added;
  };

  enum class Switch : uint8_t { Unset, Off, On };

  [[gnu::cold]] bool isLeftOn(const uint32_t &first, uint32_t more) const;
  Value lowerSlowly(Value value);
  [[gnu::cold]] void recordMiss(const char *rule, const char *test);
  [[gnu::cold]] void recordFired(const uint32_t &first, uint32_t more);

  /// During a conversion it reaches past the nodes, and the body has room for that many. Otherwise
  /// it is empty, which sends all building down the slow paths.
  Vec<Slot> slots_;
  const uint8_t *disabled_ = nullptr;
  const bool *selected_ = nullptr, *included_ = nullptr;
  Driver *driver_ = nullptr;
  bool tracing_ = false, observing_ = false, hoisting_ = false;
  Position cursor_;
  Block block_;
  Region region_;
  uint32_t callDepth_ = 0;
  Vec<Change> changes_;
  /// By the id of an option's key.
  Vec<Switch> switches_;
  Attribute target_;
  Term options_;
  /// The number under which the results for a target and options are remembered.
  struct Epoch {
    Attribute target;
    Term options;
    uint8_t number;
  };
  Vec<Epoch> epochs_;
  uint8_t lastEpoch_ = 0;
  void selectCached();

public:
  HoistedValues hoisted;
  /// Of `Cached` functions, by their number of parameters.
  Memo<9, 2> memo;
  Memo<5, 3> wideMemo;
};

} // namespace spirule
