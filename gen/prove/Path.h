// One run of a rule, with one choice of types, attributes, options and target, on operands whose
// bits are unknown. It ends in formulas that hold just where the rule is wrong.
#pragma once

#include "Workspace.h"

#include <optional>

namespace spirule::prove {

struct Lane {
  Data type = nullptr;
  Bits bits = nullptr, poison = nullptr;
  /// Of a float that is a product: that product, and whether a sum may take it unrounded.
  Bits product = nullptr, mayFuse = nullptr;
};
using Lanes = std::vector<Lane>;

/// How memory is reached. The numbers in one atomic access have one `step`, from 1.
struct Manner {
  size_t step = 0;
  Bits mustStay = nullptr, demands = nullptr;
};

/// One number in memory, as it is read or written.
struct Cell {
  Bits address = nullptr;
  Lane lane;
  bool isWritten = false;
  Manner manner = {};
  /// What an atomic read finds, if no other invocation may write there.
  Lane undisturbed = {};
};

/// Cells that a rule may reach though its source does not. Others may be using them, if it takes
/// `demands` to write there.
struct Permit {
  Bits start, count, demands;
  /// If not, they are to be left as they were.
  bool isOwn;
};

/// The source and the rule's ops each have their own copy.
struct Memory {
  /// What it held at first, wherever anything looked.
  std::vector<Cell> untouched, bySource, byRule;
  std::vector<Permit> permits;
  size_t steps = 0;
  /// What each of the rule's fences orders, after so many accesses; and what the source's order.
  std::vector<std::pair<size_t, Bits>> fences;
  std::vector<Bits> fencesOfSource;
  /// Addresses, with the powers of two that the source promises to divide them, or the rule does.
  std::vector<std::pair<Bits, Bits>> alignedBySource, alignedByRule;
};

/// An SSA value, or an op. A region's `parts` are its blocks and a block's are its ops, and the
/// `groups` of both are their arguments. An edge passes its `parts` to its `owner`.
struct Node {
  Data type = nullptr;
  const gen::Op *op = nullptr;
  Data attrs = nullptr;
  /// A Value or a list of them, for each operand group.
  DataList groups = {};
  /// Its numbers; with several results, those of all. They are found when first asked for.
  std::optional<Lanes> lanes = {};
  bool converted = false;
  Data lowered = nullptr, owner = nullptr;
  /// What `OwnerOf` has answered, where no op is known.
  Data unknownOwner = nullptr;
  DataList parts = {}, results = {};
  /// An op's edges and regions.
  DataList extras = {};
  /// Of a region: its place among the path's, from 1.
  size_t region = 0;

  /// Nothing is known of what defines an open value, until a pattern asks. Then each answer is a
  /// path: it becomes the `same` as a new op or as another value, or it is `unlike` them.
  bool open = false, mayBePoison = true, variable = false;
  unsigned depth = 0;
  Data same = nullptr, literal = nullptr;
  std::vector<const void *> unlike = {};
  /// Whether it was there before the rule ran; and whether it comes after the root.
  bool isGiven = false, isLater = false;
  /// Of a given op that ran before the root: its accesses.
  std::vector<Cell> past = {};
  /// Of a given op: each attribute that it lacks may yet be anything, until it is first read.
  bool hasOpenAttrs = false;
};

/// Something that must not happen, and its name in a counterexample.
struct Fault {
  Bits where;
  std::string what;
};

/// A branch that a path takes, where a condition holds.
struct Taken {
  const gen::Rule *rule;
  unsigned branch;
  Bits where;
};

class Path {
public:
  explicit Path(Workspace &workspace);

  /// Each is false if the rule does not apply on this path.
  bool runRewrite(const gen::Rule &rule);
  /// `subject` is the claim itself, or the one case of a function that its first call tries.
  bool runClaim(const gen::Rule &claim, const gen::Rule &subject);
  /// An op on open operands. Null if this path has none.
  Data instance(const gen::Op &op, Data wanted = nullptr, bool forTrait = false);

  /// Where the path is taken and the source is defined.
  Bits premise();
  /// Where the source also has a result.
  Bits example() { return f.both(premise(), hasResult_); }
  /// One line for each choice and variable, from the solver's last example.
  std::vector<std::string> counterexample();
  /// Adds to the samples what the rule told apart from this path's.
  void followHints(bool ruleApplied);
  /// The sample that a hint led to, if there is one.
  Data variation() const;
  void noteSizes();
  /// Those of the values that were there before the rule ran, each once.
  DataList givenTypes() const;

  std::vector<Fault> faults;
  std::vector<Taken> taken;
  Limits limits;
  /// How many of the rule's tests held.
  size_t testsPassed = 0;
  /// Where the source may go either way, the rule need match only one. These variables say which,
  /// and `usual` sets them to the likeliest.
  std::vector<Bits> freedoms;
  Substitution usual;
  /// Likewise sets those of the rule's ops too.
  Substitution strict;

  Node &node(Data value);
  const Lanes &lanesOf(Data value);
  DataList operandsOf(Data op);
  /// All of them, as they are chosen for this path.
  Data attrsOf(Data op);
  Data call(const gen::Function *function, const DataList &args);

  Workspace &workspace;
  Formulas &f;
  DataPool &data;

private:
  using Expr = gen::Expr;
  /// Whose code runs: that of the rule's author, other rules, or built-in meanings and instances.
  enum class Distance : uint8_t { Near, Far, None };
  struct Frame {
    DataList params;
    Distance distance = Distance::None;
    /// The rule, if its branches count.
    const gen::Rule *rule = nullptr;
    /// Whether only proofs use it.
    bool serves = false;
    std::vector<std::pair<const Expr *, Data>> known = {};
    /// In a meaning.
    DataList lanes = {};
    Data width = nullptr, resultWidth = nullptr;
  };
  struct Region {
    const Expr *steps;
    Frame frame;
    bool isOfSource;
  };
  /// One pass over a region's steps, which runs its ops or only lists them.
  struct Walk {
    bool onlyLists = false, isReached = true;
    DataList parameters = {}, blocks = {}, yielded = {};
    Data next = nullptr, lastStep = nullptr;
    /// Before its start.
    size_t writes = 0;
  };
  /// One lane of an op on floats.
  struct FloatStep {
    /// The rule's own; the source's, and used by the rule; or the source's alone.
    enum Side : uint8_t { Built, Kept, Replaced } side;
    Bits result, flags;
    const gen::Op *op;
  };
  using Primitives = std::map<std::string, Primitive>;

  const gen::Phase &phase() const { return *workspace.phases.front(); }
  bool isInRule() const { return meaningDepth_ == 0 && !inInstance_; }

  // Interpret.cpp
  Data evaluate(const Expr *expr, Frame &frame);
  Data compute(const Expr *expr, Frame &frame);
  Data withArguments(const Expr *expr, const DataList &args, const Frame &frame);
  Data scoped(const Expr *expr, Frame &frame);
  Data arm(const Expr *choice, const Expr *arm, Bits where, Frame &frame);
  bool buildsNow(const Expr *expr, const Frame &frame) const;
  Data branch(const Expr *cond, Bits condition, Frame &frame);
  Data merged(const Expr *cond, Bits condition, Frame &frame);
  Data logic(const Expr *expr, size_t first, Frame &frame);
  Data quantified(const Expr *expr, const DataList &lists, size_t round, Frame &frame);
  Data loop(const Expr *expr, Frame &frame);
  Bits isAnyOf(const Expr *subject, const std::vector<const Expr *> &values, Frame &frame);
  Bits equal(Data a, Data b);
  void take(const Frame &frame, Branch branch, Bits where);

  // Calls.cpp
  Frame frameFor(const gen::Rule &rule, const DataList &args);
  Frame frameFor(const gen::Op &op, Data subject);
  bool declinesBeforeBuilding(const gen::Rule &rule, Frame &frame);
  Data apply(const gen::Rule &rule, Frame &frame);
  bool selects(const gen::Group &group);
  Data firstCase(const std::vector<const gen::Rule *> &cases, const DataList &args);
  Callee callee(const gen::Function *function);
  const Memo *recall(const Memo *memo);
  void remember(std::unique_ptr<Memo> &start, size_t firstAsked, Data result);
  Data call(std::string_view function, const DataList &args) {
    return call(theory_.function(function), args);
  }
  Data option(const gen::Option &option);
  bool lacksWhatOptionsNeed() const;
  Data setting(const gen::Decl &decl, const DataList &args, const std::vector<int64_t> &answers,
               const gen::Sort *sort);

  // Hints.cpp
  Data pick(Data samples);
  void hint(Hint::Kind kind, const Expr *site, const Frame &frame, Data seen, Data wanted);
  void hintNear(const Expr *site, const Frame &frame, Data seen, int64_t wanted);
  void hintEqual(const Expr *site, const Frame &frame, Data a, Data b);
  void hintOrder(const Expr *site, const Frame &frame, const DataList &args);
  Data tracedField(const Expr *expr, const Frame &frame, Data term);
  Data tracedCall(const Expr *expr, const Frame &frame, const DataList &args, Data result);

  // Path.cpp
  size_t chooseFor(const gen::Decl *cause, size_t count);
  size_t choose(size_t count);
  bool decide(Bits condition);
  /// The number, if it is below the limit.
  std::optional<size_t> decideBelow(Data number, size_t limit);
  void suppose(Bits fact);
  void forbid(Bits where, const std::string &what);
  Bits fresh(unsigned width);
  void expectSame(Data expected, Data given, const std::string &what);
  void expectSameLane(const Lane &want, const Lane &have, const std::string &what);
  void expectSameView(Data expected, Data given, const std::string &what);
  bool expectRefined(const std::function<DataList()> &runSource, const DataList &given);

  // Counterexamples.cpp
  std::string show(Data datum);

  // Values.cpp
  Data add(Node node);
  Data withLanes(Data type, Lanes lanes, bool converted);
  unsigned laneWidth(Data scalar);
  bool isTarget(const gen::Op &op) const;
  Data convert(Data type);
  Bits resizeFloat(Bits bits, Data from, Data to);
  Bits isNaN(const Lane &lane);
  Lanes heldAs(const Lanes &lanes, Data type);
  Lanes unpaired(const Lanes &held, const DataList &scalars);
  Lanes readAs(const Lanes &words, Data type);
  Data lower(Data value);
  Data partsOf(Data value);
  bool flatten(Data value, Lanes &lanes);
  Data pack(Data type, const DataList &parts);
  Data lift(Data type, Data value);
  DataList resultsOf(Data op);
  Data slotOf(const gen::Op &op, size_t index, Data subject);
  Data build(const gen::Op &op, const DataList &operands, Data attrs, Data type,
             const DataList &extras = {}, const Frame *builder = nullptr);
  bool leavesAttrsOpen(const Frame &frame) const { return inInstance_ && !walk_ && frame.serves; }
  void expectWellFormed(Data op);
  Data regroup(Data type, DataList &leaves);
  bool addLeaves(Data value, DataList &leaves);

  // Regions.cpp
  Data region(const Expr *steps, const Frame &frame);
  bool walk(Data region, Walk &walk);
  Data run(Data region, const DataList &arguments);
  Node &listed(Data region);
  void noteInRegion(Data op);
  void terminate(Data op);
  static void addRegionModels(Primitives &models);

  // Cells.cpp
  size_t writeCount() const;
  Bits canonical(Bits number);
  Bits isAt(const Cell &cell, Bits address, unsigned width);
  Lane overlaid(Lane lane, const std::vector<Cell> &cells, Bits address,
                const std::function<bool(const Cell &)> &counts);
  Bits reaches(const std::vector<Cell> &cells, const Cell &place,
               const std::function<Bits(const Cell &)> &counts);
  Lane laneAfter(const std::vector<Cell> &accesses, Bits address, Data type);
  size_t decisiveStep() const;
  Data access(Data address, Data type, Data written);
  Bits differs(const Lane &want, const Lane &have);
  void expectAllowed(const Cell &access);
  void expectAligned();
  void expectSameCells();
  static void addMemoryModels(Primitives &models);

  // Invocations.cpp
  Bits freshInEach(unsigned width, unsigned level = 0);
  static void addInvocationModels(Primitives &models);

  // Meanings.cpp
  Lanes meaningOfGiven(Data op);
  /// With `onlyMeans`, as the engine evaluates it: without the cases of `Meaning`.
  Lanes meaningOf(Data op, bool onlyMeans = false);
  Lanes lanewise(Data op);
  Lanes lanesOfLiteral(Data literal, Data type);

  // FastMath.cpp
  Bits eitherWay(Bits key);
  Bits hasFlag(Bits flags, std::string_view name);
  Bits contracted(Bits result, const Lanes &operands, Bits flags);
  Lane relaxed(Data op, Bits flags, const Lanes &operands, Lane result);
  Bits flagsOfSource(bool withKept);
  Bits isRegrouped(const Lane &want, const Lane &have);
  void expectNoNewFlags();

  // Instances.cpp
  Data openValue(Data type, bool converted, unsigned depth);
  Data pickType(Data samples, Data like);
  Data plainInstance(const gen::Op &op, Data wanted, bool forTrait);
  static constexpr size_t kEverySlot = SIZE_MAX;
  bool meetsConstraints(Data op, size_t slots = kEverySlot);
  void become(Data open, Data other);
  void settleKind(Data value, const std::vector<const gen::Op *> &ops);
  bool isBehind(const Node &part, Data whole);
  bool unify(Data a, Data b);
  bool isSameValue(Data a, Data b);
  Data literalOfLane(const Node &value);
  Data literalOf(Data value);

  // Attributes.cpp
  Data anyLiteral(Data type);
  Data asAttributeHolds(Bits bits, Data scalar);
  size_t anyCount(const std::string &unit);
  Data anyOfSort(const gen::Sort &sort, unsigned depth = 0);
  Data anyOfCtor(Data term, unsigned depth);
  Data anyAttr(const gen::Attr &attr);
  Data withoutFallbacks(Data dict);
  Data readAttr(const gen::Attr &attr, Data owner);
  static void addAttributeModels(Primitives &models);

  // TermModels.cpp, ValueModels.cpp and ClaimModels.cpp
  static const Primitives &primitives();
  static void addListModels(Primitives &models);
  static void addTypeModels(Primitives &models);
  static void addFloatModels(Primitives &models);
  static void addValueModels(Primitives &models);
  static void addConstantModels(Primitives &models);
  static void addClaimModels(Primitives &models);
  Data literalOfType(Data type, Data number);
  Data floatBits(Data type, Data number);
  Data soleNumber(Data value, bool isFloat);
  Data evaluateLanes(Data op);

  // Analyses.cpp
  Data answerAbout(std::string_view question, const DataList &subjects,
                   const std::function<Data()> &make);
  Data fact(Data value, int64_t otherwise, const std::function<Bits(Bits, Bits)> &holds);
  Data useCount(Data value);
  Bits isUnused(Data value);
  static void addAnalysisModels(Primitives &models);

  // Neighbours.cpp
  std::vector<Cell> cellsOf(Data op);
  Bits isUndisturbed(Data access, Data other, bool isUnread);
  Data again(Data op);
  Data given(Data region, bool isLater);
  void runLaterOps();
  void expectReplaced();
  static void addNeighbourModels(Primitives &models);

  const Theory &theory_;
  /// Those of the workspace that agree with the groups of cases that this path has selected.
  std::vector<const gen::Phase *> phases_;
  std::deque<Node> nodes_;
  std::vector<Bits> facts_;
  /// Where the source has undefined behaviour.
  std::vector<Fault> excuses_;
  Bits hasResult_;
  /// Where the arm that runs is taken, if both of a branch do.
  Bits within_;
  ByDigest<Data> answers_;
  /// Each as it was first asked; and those that the calls that are running have asked.
  std::vector<Setting> settings_, asked_;
  /// The attributes that have been put in dictionaries, by their keys.
  std::map<std::string, const gen::Attr *> keys_;
  std::vector<std::pair<Data, Bits>> useCounts_;
  std::vector<Pick> picks_;
  std::vector<Hint> hints_;
  std::map<std::string, Data> remembered_;
  /// The ops after the root, in order; what takes the place of ops; and what is built before them.
  DataList later_;
  std::vector<std::pair<Data, Data>> replaced_, inserted_;
  /// Where each condition holds, nothing reads these cells between the op and the root.
  std::vector<std::tuple<Data, std::vector<Cell>, Bits>> unread_;
  Memory memory_;
  Manner manner_;
  std::vector<Bits> canonical_;
  std::vector<FloatStep> floatSteps_;
  /// The way that the rule's ops go, by what they compute.
  llvm::DenseMap<Bits, Bits> waysOfRule_;
  /// What each low and high word were cut from. Joining them would give another formula.
  llvm::DenseMap<std::pair<Bits, Bits>, Bits> wholes_;
  std::vector<Region> regions_;
  Walk *walk_ = nullptr;
  /// Which of its subgroup this is, if there is one.
  Bits invocation_ = nullptr;
  /// In a block that the path does not reach; and after a branch back, which ends what it checks.
  bool skipping_ = false, repeats_ = false;
  /// Whether an `Instance` chose the types, rather than the samples of every width.
  bool hasFewWidths_ = false;
  unsigned widthsChosen_ = 0;
  bool regionFailed_ = false, mergesBranches_ = false;
  const gen::Rule *rule_ = nullptr, *onlyCase_ = nullptr, *running_ = nullptr;
  Frame top_;
  Data root_ = nullptr, function_ = nullptr;
  std::vector<std::pair<std::string, Data>> outcome_;
  uint64_t variables_ = 0;
  /// Counts what makes a result depend on more of the path than its settings.
  size_t dependencies_ = 0;
  unsigned callDepth_ = 0, instanceDepth_ = 0, meaningDepth_ = 0;
  /// How many recursive functions are running, and how many ops they have looked behind.
  unsigned recursions_ = 0, opsOpenedByRecursion_ = 0;
  bool dead_ = false, inSource_ = false, inInstance_ = false, inClaim_ = false;
  /// In the meaning of an op that ran before the root; and once the rule has run.
  bool isInPast_ = false, isAfterRule_ = false;
};

} // namespace spirule::prove
