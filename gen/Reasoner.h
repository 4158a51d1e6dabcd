// Finds that something cannot happen, by running rules on unknown values along every path. What it
// does not understand may have any result, so it errs only toward "possible".
#pragma once

#include "Model.h"

#include <optional>

namespace spirule::gen {

class Reasoner {
public:
  /// One run of a rule or a signature. Values are expressions over unknowns.
  struct Frame {
    std::vector<const Expr *> parameters;
    std::map<const Expr *, const Expr *> known = {};
  };

  /// For rules of `phases`, which tell what a conversion may do to values.
  Reasoner(const Model &model, std::vector<const Phase *> phases);

  /// Runs the scenario once for each path, until it is true. With too many paths, that is assumed.
  bool possible(const std::function<bool()> &scenario);

  // Within a scenario:

  /// Unknown arguments for the rules of a head.
  Frame frameFor(const Decl &head);
  /// Null if it fails. Building an op fails if that breaks a constraint.
  const Expr *value(const Expr *expr, Frame &frame);
  bool passes(const std::vector<Test> &tests, Frame &frame);

  struct Misfit {
    const Expr *build;
    const Test *constraint;
    /// What is known of the types of its operands and results, by their names.
    std::map<std::string, std::string> types;
  };
  /// Of the ops that broke a constraint on some path, the one that is built last.
  std::optional<Misfit> misfit;

private:
  using Numbers = std::set<int64_t>;
  /// What an unknown can still be.
  struct Range {
    int64_t least = INT64_MIN, greatest = INT64_MAX;
    std::optional<Numbers> only;
    Numbers never;

    bool has(int64_t number) const;
    bool isEmpty() const;
  };

  // Paths.cpp
  bool choose();
  Range rangeOf(const Expr *unknown);
  bool split(const Expr *unknown, const Range &yes, const Range &no);
  bool isOneOf(const Expr *value, const Numbers &numbers);
  bool isAtMost(const Expr *value, int64_t bound);
  bool isTrue(const Expr *condition) { return isOneOf(condition, {1}); }
  bool isA(const Expr *term, std::initializer_list<std::string_view> ctors);
  bool equal(const Expr *a, const Expr *b);
  /// With what this path has learnt since the value was made.
  const Expr *resolved(const Expr *value);
  bool isConsistent();
  std::string shown(const Expr *value);

  const Expr *make(Expr::Kind kind, const Sort *sort, std::vector<const Expr *> args = {},
                   const Decl *decl = nullptr, int64_t number = 0);
  const Expr *literal(const Sort *sort, int64_t number);
  const Expr *truth(bool holds) { return literal(bool_, holds ? 1 : 0); }
  const Expr *fresh(const Sort *sort);
  const Expr *ctorOf(const Expr *term);
  const Expr *field(const Expr *term, const Ctor &ctor, int64_t index);
  const Expr *field(const Expr *term, std::string_view ctor, int64_t index);
  /// A term that is known to be of the constructor, as built from its fields.
  const Expr *opened(const Expr *term, const Ctor &ctor);
  const Expr *lengthOf(const Expr *list);
  const Expr *element(const Expr *list, int64_t index);

  // Reasoner.cpp
  const Expr *compute(const Expr *expr, Frame &frame);
  const Expr *apply(const Expr &expr, std::vector<const Expr *> args);
  const Expr *call(const Function &function, const Sort *sort, std::vector<const Expr *> args);
  bool looksInto(const Function &function, const std::vector<const Expr *> &args) const;
  const Expr *runCases(const Function &function, const std::vector<const Expr *> &args);
  std::optional<const Expr *> primitive(const Function &function, const Sort *sort,
                                        const std::vector<const Expr *> &args);
  const Expr *typeOf(const Expr *value);
  const Expr *scalarOf(const Expr *type);
  bool hasTrait(const Expr *value, uint32_t mask);
  const Expr *constantNumber(const Expr *value, bool isFloat);
  const Expr *typeAsOperand(const Op &op, const Expr *value);
  const Expr *build(const Expr *expr, Frame &frame);

  const Model &model_;
  std::vector<const Phase *> phases_;
  const Sort *bool_, *int_, *type_, *value_;
  ExprPool pool_;
  std::map<std::string, int64_t> strings_;
  std::map<uint32_t, Numbers> opsWithTrait_;
  /// The answers that lead to the path at hand, and on which the next one is based.
  std::vector<bool> choices_;
  size_t steps_ = 0;
  int misfitAfter_ = 0;

  struct Path {
    size_t chosen = 0;
    int64_t unknowns = 0;
    int built = 0;
    std::map<const Expr *, Range> ranges;
    /// Unknowns that were found equal to something, and results of calls. Null is failure.
    std::map<const Expr *, const Expr *> aliases, results;
    /// The dialect of each op that was built.
    std::map<const Expr *, const Dialect *> dialects;
    std::multiset<const Function *> running;
    /// Whether the op at hand may be of a conversion's source.
    bool inSource = false;
  } path_;
};

} // namespace spirule::gen
