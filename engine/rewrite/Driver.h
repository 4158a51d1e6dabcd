// The state of a running phase. Plan.cpp finds what it does with each kind of op, Driver.cpp takes
// the input through the rules, Build.cpp does so with what they build, Values.cpp maps source
// values to new ones, Regions.cpp places blocks, and Explain.cpp says why.
#pragma once

#include "rewrite/HoistedValues.h"
#include "spirule/rewrite/Phase.h"

#include <array>
#include <set>

namespace spirule {

/// What a phase does with one kind of op. All is false until the kind is first met.
struct OpPlan {
  uint32_t traits;
  bool known : 1;
  /// Whether an enabled rule names the op: as an input op, and as one that a rule built.
  bool input : 1, built : 1;
  /// The same, for the rules of its traits.
  bool inputFallback : 1, builtFallback : 1;
  /// Whether it is output as it is. Without a conversion every op is.
  bool target : 1;
  bool illegal : 1;
  bool infers : 1;
  /// Whether an input op needs nothing but its own rules.
  bool plain;
  /// Whether it is a target op that the target has, no trait's rules apply to it, and the body's
  /// `kinds` hold it already.
  bool quick;
  enum Admission : uint8_t { Unknown, Admitted, Barred } admission;
};
static_assert(sizeof(OpPlan) == 8);

/// An op, and what stands before it in its block.
struct Link {
  Op op;
  Position previous;
};

/// No plain byte, since a store to one may change anything, as far as a compiler knows.
enum class Liveness : uint8_t { Unused, Used };

/// Removes those of `ops` that are dead. They are all of the body's, and most follow what they use.
void removeDeadOps(Rewriter &rewriter, Body &body, Span<Link> ops, Vec<Liveness> &scratch);

struct Driver {
  using Slot = Rewriter::Slot;
  /// How deep ops that rules build may be rewritten in their turn.
  static constexpr uint32_t kMaxDepth = 256;
  static constexpr uint32_t kMaxCallDepth = 2048;

  explicit Driver(Rewriter &rewriter);
  Driver(const Driver &) = delete;
  Driver &operator=(const Driver &) = delete;
  ~Driver();

  // Plan.cpp
  const OpPlan &planOf(OpKind kind) {
    if (!plans[kind].known) [[unlikely]]
      makePlan(kind);
    return plans[kind];
  }
  void forgetAdmissions();
  /// The state outside a phase, where only the cases that stand in no group apply.
  void selectNothing();
  /// Whether a rule applies to input ops.
  bool isSelected(uint32_t rule) const;

  // Driver.cpp
  bool run(Body &body, const PhaseInfo &phase, const PhaseSettings &settings,
           const Surroundings &outside, Reports &reports, bool isUnit);
  /// Gives the Yields op at which it stopped, if any.
  Op visitBlock(Block block, bool stopsAtYield);
  void recordInto(uint8_t *fired) {
    firedRules = fired;
    rw.observing_ = fired != nullptr;
  }

  // Build.cpp
  template <class... Values>
  Value buildQuickly(OpKind kind, Type type, Term attrs, Values... operands);
  Value build(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Extra> extras);

  // Values.cpp
  Slot &slot(NodeId value) {
    if (value.id >= rw.slots_.size()) [[unlikely]]
      makeRoom(0, 0);
    return rw.slots_[value.id];
  }
  /// Whether so many nodes and operands can be written in place, and their slots too.
  bool hasRoom(size_t nodes, size_t operands) const {
    return rw.body->size() + nodes <= rw.slots_.size() && rw.body->hasRoomForOperands(operands);
  }
  void makeRoom(size_t nodes, size_t operands);
  bool convert(Type type, Type &converted);
  Value lower(Value value);
  /// The value of the output that has the same type.
  Value kept(Value value);
  /// Null if the value did not become a pack.
  Op packOf(Value value);
  Value pack(Type type, Span<Value> parts);
  Value lift(Type type, Value value);
  bool flatten(Value value, ListBuilder &leaves);
  bool flatTypes(Type type, ListBuilder &leaves);
  Value regroup(Type type, List<Value> &leaves);
  bool replace(Value result, Value by);
  /// A value from inside a built region, as it is after that region was inlined.
  Value refresh(Value value);

  // Regions.cpp
  void append(Op op) {
    if (!rw.cursor_) [[unlikely]]
      start(newBlock({}));
    rw.body->append(rw.cursor_, op);
    appended.push({op, rw.cursor_});
    rw.cursor_ = op;
  }
  Block newBlock(List<Type> types);
  void start(Block block) {
    rw.body->insertBlock(rw.region_, rw.block_, block);
    rw.changes_.push({rw.block_ ? NodeId(rw.block_) : rw.region_, {}, block});
    rw.cursor_ = rw.block_ = block;
  }
  /// What takes the place of a source block.
  Block madeFor(Block block) { return Block(slot(block).lowered.id); }
  Edge edgeTo(Block block, List<Value> values);
  Region copyRegion(Region region, bool convertTypes);
  Extra copyExtra(Extra extra, bool convertTypes);
  bool inlineRegion(Region region, List<Value> arguments, List<Value> &yielded);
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
  /// By kind.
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
    Position tail;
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
  Vec<Liveness> liveness;

  struct Chunk {
    Word *words;
    size_t size;
  };
  Vec<Chunk> chunks;
  uint32_t chunksInUse = 0;

private:
  void select(const PhaseInfo &wanted, const RuleControl *control);
  void makePlan(OpKind kind);
  bool admit(OpKind kind);

  void enterScope(Op op);
  void visitScope(Op op);
  void visit(Op op);
  void rewrite(Op op);
  void settle(Op op, Op subject, bool matched);
  bool matchTraits(Op op);
  bool matchInput(Op op);
  Op clone(Op op);
  void adopt(Op op, Op copy);
  void finish();

  bool matchBuilt(Op op, OpKind kind);
  bool giveType(Op op, Type type);
  Value place(Op op);
  Value placeQuickly(Op op);
  Value simplifyOrPlace(Op op, OpKind kind);
  Value typeAndPlace(Op op, Type type);
  Value addTarget(OpKind kind, Type type, Term attrs, uint32_t count, uint32_t extraWords);
  template <class... Values> Value buildListed(OpKind kind, Type type, Term attrs, Values...);
  Value buildSlowly(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Extra> extras);
  Value buildSource(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Extra> extras);
  bool isRepeatedDeclaration(Op op);

  Op cast(Value source, Span<Value> inputs, Type type);
  /// A built region is copied each time that it is inlined into another.
  Value newestCopy(Value value);
  Edge edgeToSlowly(Block block, List<Value> values);
  bool prepareBlock(Block block, bool convertTypes);
  Vec<Block> visitingOrder(Region region);

  const PhaseInfo *planned_ = nullptr;
  std::vector<uint8_t> plannedDisabled_;
  /// By group: outside a phase, for input ops, and for built ops.
  Vec<bool> noGroups_, inputGroups_, builtGroups_;
  /// The traits that have rules, for input ops and for built ops.
  uint32_t inputTraits_ = 0, builtTraits_ = 0;
  Vec<OpKind> plannedKinds_;
  const Matcher *matchers_;
};

/// The attributes of the symbols that stand directly in `block`.
std::shared_ptr<const SymbolTable> symbolsIn(const Rewriter &rewriter, Block block);

} // namespace spirule
