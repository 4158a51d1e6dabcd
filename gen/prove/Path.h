// One run of a rule, with one choice of types, attributes, options and target, on operands whose
// bits are unknown. It ends in a formula that holds just where the rule is wrong.
#pragma once

#include "Data.h"
#include "Polynomials.h"
#include "Solver.h"
#include "Theory.h"

#include <optional>

namespace spirule::prove {

/// The choices that a path makes, in order. Paths are run from the start, each with the next.
class Choices {
public:
  size_t choose(size_t count);
  /// False after the last path.
  bool advance();

private:
  std::vector<std::pair<size_t, size_t>> made_;
  size_t next_ = 0;
};

/// What the paths of one proof share.
struct Workspace {
  Workspace(const Theory &theory, AnswerCache &cache, unsigned timeoutMs)
      : theory(theory), data(theory.model, formulas), solver(formulas, cache, timeoutMs) {}

  const Theory &theory;
  Formulas formulas;
  Polynomials polynomials{formulas};
  DataPool data;
  Solver solver;
  Choices choices;
  const gen::Phase *phase = nullptr;
  /// All that may run the rule and convert types as `phase` does.
  std::vector<const gen::Phase *> phases;
  const StandIns *standIns = &theory.standIns;
  /// Results of calls that asked nothing of their path, by function and arguments.
  std::unordered_map<Digest, Data, Digest::Hash> settled;
};

struct Lane {
  Data type = nullptr;
  Bits bits = nullptr, poison = nullptr;
};
using Lanes = std::vector<Lane>;

/// One number in memory, as it is read or written.
struct Cell {
  Bits address = nullptr;
  Lane lane;
  bool isWritten = false;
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
  Bits knownZeros = nullptr, knownSigns = nullptr;
};

/// Something that must not happen, and its name in a counterexample.
struct Fault {
  Bits where;
  std::string what;
};

class Path {
public:
  explicit Path(Workspace &workspace);

  /// Each is false if the rule does not apply on this path.
  bool runRewrite(const gen::Rule &rule);
  bool runClaim(const gen::Rule &rule);
  /// An op on open operands. Null if this path has none.
  Data instance(const gen::Op &op, Data wanted = nullptr, bool forTrait = false);

  /// Where the path is taken and the source is defined.
  Bits premise();
  /// Where the source also has a result.
  Bits example() { return f.both(premise(), hasResult_); }
  std::vector<Fault> faults;
  /// The cases of builders that it went through.
  std::vector<const gen::Rule *> fired;
  /// One line for each choice and variable, from the solver's last example.
  std::vector<std::string> counterexample();

  Node &node(Data value);
  const Lanes &lanesOf(Data value);
  DataList operandsOf(Data op);
  Data primitive(const gen::Function &function, const DataList &args);

  Workspace &workspace;
  Formulas &f;
  DataPool &data;

private:
  using Expr = gen::Expr;
  struct Frame {
    DataList params;
    std::vector<std::pair<const Expr *, Data>> known = {};
    /// In a meaning.
    DataList lanes = {};
    Data width = nullptr, resultWidth = nullptr;
  };
  using Remembered = std::map<std::string, Data>;
  struct Region {
    const Expr *steps;
    Frame frame;
    bool isOfSource;
  };
  /// One pass over a region's steps, which runs its ops or only lists them.
  struct Walk {
    bool onlyLists = false, isReached = true;
    DataList parameters = {}, blocks = {}, yielded = {};
    Data next = nullptr;
    /// Memory at its start.
    Remembered remembered = {};
    size_t writes = 0;
  };
  using Primitive = std::function<Data(Path &, const DataList &)>;
  using Primitives = std::map<std::string, Primitive>;

  // Interpret.cpp
  Data evaluate(const Expr *expr, Frame &frame);
  Data compute(const Expr *expr, Frame &frame);
  Data withArguments(const Expr *expr, const DataList &args);
  Data scoped(const Expr *expr, Frame &frame);
  bool buildsNow(const Expr *expr, const Frame &frame) const;
  Data branch(Bits condition, const Expr *yes, const Expr *no, Frame &frame);
  Data merged(Bits condition, const Expr *yes, const Expr *no, Frame &frame);
  Data logic(const Expr *expr, size_t first, Frame &frame);
  Data loop(const Expr *expr, Frame &frame);
  Bits isAnyOf(const Expr *subject, const std::vector<const Expr *> &values, Frame &frame);
  Data apply(const gen::Rule &rule, Frame &frame);
  Data call(const gen::Function *function, const DataList &args);
  bool selects(const gen::Group &group);
  Data firstCase(const std::vector<const gen::Rule *> &cases, const DataList &args);
  Data readAttr(const gen::Attr &attr, Data owner);
  Data setting(const gen::Decl &decl, const DataList &args, const std::vector<int64_t> &answers,
               const gen::Sort *sort);
  Bits equal(Data a, Data b);

  // Path.cpp
  size_t choose(size_t count);
  bool decide(Bits condition);
  /// The number, if it is below the limit.
  std::optional<size_t> decideBelow(Data number, size_t limit);
  void suppose(Bits fact);
  void forbid(Bits where, const std::string &what);
  Bits fresh(unsigned width);
  void expectSame(Data expected, Data given, const std::string &what);
  void expectSameView(Data expected, Data given, const std::string &what);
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
  Lanes readAs(const Lanes &held, Data type);
  Data lower(Data value);
  Data partsOf(Data value);
  bool flatten(Data value, Lanes &lanes);
  Data pack(Data type, const DataList &parts);
  Data lift(Data type, Data value);
  DataList resultsOf(Data op);
  Data slotOf(const gen::Op &op, size_t index, Data subject);
  Data build(const gen::Op &op, const DataList &operands, Data attrs, Data type,
             const DataList &extras = {});
  Data regroup(Data type, DataList &leaves);
  bool addLeaves(Data value, DataList &leaves);

  // Regions.cpp
  Data region(const Expr *steps, const Frame &frame);
  bool walk(Data region, Walk &walk);
  Data run(Data region, const DataList &arguments);
  Node &listed(Data region);
  size_t writeCount() const;
  void noteInRegion(Data op);
  void terminate(Data op);
  static void addRegionModels(Primitives &models);

  // Cells.cpp
  Bits canonical(Bits number);
  Bits isAt(const Cell &cell, Bits address, unsigned width);
  Lane laneAfter(const std::vector<Cell> &accesses, Bits address, Data type);
  void expectSameCells();
  void expectSameMemory(const Remembered &afterRule);
  static void addMemoryModels(Primitives &models);

  // Invocations.cpp
  Bits freshInEach(unsigned width, unsigned level = 0);
  static void addInvocationModels(Primitives &models);

  // Meanings.cpp
  Lanes meaningOf(Data op);
  Lanes lanewise(Data op);
  Lanes lanesOfLiteral(Data literal, Data type);

  // Instances.cpp
  Data openValue(Data type, bool converted, unsigned depth);
  Data plainInstance(const gen::Op &op, Data wanted, bool forTrait);
  Data anyAttrs(const gen::Op &op);
  Data anyLiteral(Data type);
  Data asAttributeHolds(Bits bits, Data scalar);
  static constexpr size_t kEverySlot = SIZE_MAX;
  bool meetsConstraints(Data op, size_t slots = kEverySlot);
  void become(Data open, Data other);
  void settleKind(Data value, const std::vector<const Expr *> &ops);
  bool isSameValue(Data a, Data b);
  Data literalOf(Data value);

  // TermModels.cpp, ValueModels.cpp and ClaimModels.cpp
  static void addListModels(Primitives &models);
  static void addTypeModels(Primitives &models);
  static void addValueModels(Primitives &models);
  static void addConstantModels(Primitives &models);
  static void addClaimModels(Primitives &models);
  Data literalOfType(Data type, Data number);
  Data floatBits(Data type, Data number);
  Data soleNumber(Data value, bool isFloat);
  Data evaluateLanes(Data op);
  Data knownUpperBits(Data value, bool zeros);

  const Theory &theory_;
  /// Those of the workspace that agree with the groups of cases that this path has selected.
  std::vector<const gen::Phase *> phases_;
  std::deque<Node> nodes_;
  std::vector<Bits> facts_;
  /// Where the source has undefined behaviour.
  std::vector<Fault> excuses_;
  Bits hasResult_;
  std::unordered_map<Digest, Data, Digest::Hash> answers_;
  std::vector<std::string> settings_;
  Remembered remembered_;
  /// What memory held at first, wherever anything looked.
  std::vector<Cell> untouched_, sourceAccesses_, ruleAccesses_;
  /// The start and the length of each of the rule's own variables.
  std::vector<std::pair<Bits, Bits>> ownCells_;
  std::vector<Bits> canonical_;
  std::vector<Region> regions_;
  Walk *walk_ = nullptr;
  /// Which of its subgroup this is, if there is one.
  Bits invocation_ = nullptr;
  /// In a block that the path does not reach; and after a branch back, which ends what it checks.
  bool skipping_ = false, repeats_ = false;
  bool regionFailed_ = false, mergesBranches_ = false;
  const gen::Rule *rule_ = nullptr;
  Frame top_;
  std::vector<std::pair<std::string, Data>> outcome_;
  uint64_t variables_ = 0;
  /// Counts what makes a result depend on the path.
  size_t dependencies_ = 0;
  unsigned callDepth_ = 0, instanceDepth_ = 0, meaningDepth_ = 0;
  bool dead_ = false, inSource_ = false, inInstance_ = false, inClaim_ = false;
};

} // namespace spirule::prove
