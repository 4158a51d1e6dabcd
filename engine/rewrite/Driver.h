// The state of a running phase. Driver.cpp takes ops through the rules, Values.cpp maps source
// values to new ones, Regions.cpp places blocks, and Explain.cpp says why.
#pragma once

#include "spirule/rewrite/Phase.h"

#include <array>
#include <set>

namespace spirule {

/// What a phase does with one kind of op.
struct OpPlan {
  /// Null where no enabled rule names the op: as an input op, and as one that a rule built.
  Matcher input = nullptr, built = nullptr;
  uint32_t traits = 0;
  bool inputFallback = false, builtFallback = false;
  /// Whether it is output as it is. Without a conversion every op is.
  bool target = false;
  bool illegal = false;
  /// Whether an input op needs nothing but its own rules.
  bool plain = false;
  /// Whether it is a target op that the target has, with at most one result and no trait's rules.
  bool quick = false;
  enum Admission : uint8_t { Unknown, Admitted, Barred } admission = Unknown;
};

/// The values of `Hoisted` builders in one function.
class HoistedValues {
public:
  using Key = std::array<Word, 4>;
  Value find(const Key &key) const;
  void add(const Key &key, Value value);
  void clear();

private:
  struct Entry {
    Key key;
    Value value;
  };
  size_t bucketOf(const Key &key) const;

  Vec<Entry> entries_;
  /// An index into entries_, plus one.
  Vec<uint32_t> buckets_;
};

/// An op, and what stands before it in its block.
struct Link {
  Op op;
  Value previous;
};

/// Removes those of `ops` that are dead. They are all of the body's, and most follow what they use.
void removeDeadOps(Rewriter &rewriter, Body &body, Span<Link> ops, Vec<uint8_t> &scratch);

struct Driver {
  using Slot = Rewriter::Slot;
  /// How deep ops that rules build may be rewritten in their turn.
  static constexpr uint32_t kMaxDepth = 256;
  static constexpr uint32_t kMaxCallDepth = 2048;

  explicit Driver(Rewriter &rewriter);
  Driver(const Driver &) = delete;
  Driver &operator=(const Driver &) = delete;
  ~Driver();

  // Driver.cpp
  bool run(Body &body, const PhaseInfo &phase, const PhaseSettings &settings,
           const Surroundings &outside, Reports &reports, bool isUnit);
  /// Gives the Yields op at which it stopped, if any.
  Op visitBlock(Block block, bool stopsAtYield);
  template <class... Values>
  Value buildQuickly(OpKind kind, Type type, Term attrs, Values... operands);
  Value build(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Value> extras);
  void forgetAdmissions();
  void recordInto(uint8_t *fired) {
    firedRules = fired;
    rw.observing_ = fired != nullptr;
  }

  // Values.cpp
  Slot &slot(Value value) {
    if (value.id >= rw.slots_.size()) [[unlikely]]
      coverNewNodes();
    return rw.slots_[value.id];
  }
  void coverNewNodes() {
    while (rw.slots_.size() < rw.body->size())
      rw.slots_.push({});
  }
  bool convert(Type type, Type &converted);
  Value lower(Value value);
  /// The value of the output that has the same type.
  Value kept(Value value);
  /// Null if the value did not become a pack.
  Value packOf(Value value);
  Value pack(Type type, Span<Value> parts);
  Value lift(Type type, Value value);
  bool flatten(Value value, ListBuilder &leaves);
  bool flatTypes(Type type, ListBuilder &leaves);
  Value regroup(Type type, Span<Value> &leaves);
  bool replace(Value result, Value by);
  /// A value from inside a built region, as it is after that region was inlined.
  Value refresh(Value value);

  // Regions.cpp
  void append(Op op) {
    if (!rw.cursor_) [[unlikely]]
      start(newBlock({}));
    (*rw.body)[rw.cursor_].next = op;
    appended.push({op, rw.cursor_});
    rw.cursor_ = op;
  }
  Block newBlock(Span<Type> types);
  void start(Block block);
  Edge edgeTo(Block block, Span<Value> values);
  Region copyRegion(Region region, bool convertTypes);
  bool inlineRegion(Region region, Span<Value> arguments, List<Value> &yielded);
  void moveTo(const Rewriter::Mark &mark);

  // Explain.cpp
  struct Event {
    uint32_t depth;
    /// A rule's miss; else a function without a case, if there is a `test`; else a `cause`.
    const char *rule, *test;
    std::string cause = {};
    bool afterExhaustion = false;
  };
  bool matchAndExplain(Op op);
  void explainMisfit(Op op);
  void reportUnmatched(Op op);
  void reportExhaustion(Op op);
  std::string opName(Op op) const;
  std::string describe(Type type) const;
  /// Runs `query` with tracing on, and gives what was recorded.
  std::vector<Event> trace(const std::function<void()> &query);
  void stop(Report report);

  Rewriter &rw;
  const PhaseInfo *phase = nullptr;
  const PhaseSettings *settings = nullptr;
  Reports *reports = nullptr;
  Surroundings surroundings;
  Vec<OpPlan> plans;
  bool converting = false, inUnit = false;
  /// False outside PhaseSettings::root.
  bool active = true;
  /// An error was reported; or a bound was hit, and every rule is failing.
  bool stopped = false, exhausted = false;
  const char *endlessFunction = nullptr;
  bool needsSweep = false, declaring = false;
  /// Nodes from here on were made by this run.
  uint32_t firstNew = 0;
  uint32_t depth = 0;
  uint32_t lastFired = 0;
  /// RuleControl::fired of the last phase, so that hooks called after it are counted too.
  uint8_t *firedRules = nullptr;
  Location location = 0;
  Op function;
  Int freshNumber = 0;

  /// Blocks that collect hoisted and declared ops, each with an op at or before its end.
  struct Annex {
    Block block;
    Value tail;
  } prologue, declarations;
  Rewriter::Mark beforeDeclaring = {};
  std::set<std::array<uint32_t, 3>> declared;
  HoistedValues hoisted;
  /// By unit index.
  std::unordered_map<uint32_t, Surroundings> unitsMet;
  std::vector<Event> events;
  /// Every op that was put in a block, each after those that it uses. While that is exactly the
  /// output, dead code is found without a walk.
  Vec<Link> appended;
  bool appendedIsOutput = true;
  Vec<uint8_t> liveness;

  struct Chunk {
    Word *words;
    size_t size;
  };
  Vec<Chunk> chunks;
  uint32_t chunksInUse = 0;

private:
  void plan(const PhaseInfo &wanted, const RuleControl *control);
  void enterScope(Op op);
  void visitScope(Op op);
  void visit(Op op);
  void rewrite(Op op);
  void settle(Op op, Op subject, bool matched);
  Value simplifyOrAppend(Op op, const OpPlan &plan);
  bool match(Op op, Matcher own, bool fallback);
  bool matchInput(Op op);
  bool matchBuilt(Op op, const OpPlan &plan);
  Op clone(Op op);
  void adopt(Op op, Op copy);
  bool admit(OpKind kind);
  bool giveType(Op op, Type type);
  Op add(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Value> extras);
  Value buildTarget(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Value> extras);
  Value buildSource(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Value> extras);
  bool isRepeatedDeclaration(Op op);
  void finish();

  Op cast(Value source, Span<Value> inputs, Type type);
  bool prepareBlock(Block block, bool convertTypes);
  Vec<Block> visitingOrder(Region region);

  const PhaseInfo *planned_ = nullptr;
  std::vector<uint8_t> plannedDisabled_;
  /// One byte a rule: outside a phase, for input ops, and for built ops.
  Vec<uint8_t> alwaysEnabled_, inputEnabled_, builtEnabled_;
};

/// The attributes of the symbols that stand directly in `block`.
std::shared_ptr<const SymbolTable> symbolsIn(const Rewriter &rewriter, Block block);

} // namespace spirule
