// Turns the syntax of one rule or op signature into typed expressions and tests.
// It throws a Mistake at the first fault.
#pragma once

#include "Model.h"

#include "llvm/ADT/ScopeExit.h"

namespace spirule::gen {

class Checker {
public:
  explicit Checker(Model &model);

  /// `expected` may be null. Otherwise the result has that sort.
  const Expr *expr(const Syntax &syntax, const Sort *expected);
  /// Adds the tests under which `subject` matches, and binds the pattern's names.
  void pattern(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests);
  /// Matches the operands and attributes of `subject`, which is known to be an `op`.
  void opArguments(const Syntax &syntax, const Op &op, const Expr *subject,
                   std::vector<Test> &tests);
  static bool isGuard(const Syntax &syntax);
  void guard(const Syntax &syntax, std::vector<Test> &tests);
  /// The last step of a rewrite, where a built op may take its type from `replaced`.
  const Expr *replacement(const Syntax &syntax, const Expr *replaced);
  /// Whether a pattern is an expression over the names bound so far.
  bool isClosed(const Syntax &syntax) const;

  void bind(const std::string &name, const Expr *value);
  const Expr *find(const std::string &name) const;
  /// Ends the outermost scope, and rejects a name that was never used.
  void finish() { popScope(0); }

  const Expr *make(Expr::Kind kind, const Sort *sort, std::vector<const Expr *> args = {},
                   const Decl *decl = nullptr, int64_t number = 0);
  const Expr *literal(const Sort *sort, int64_t number, const Decl *decl = nullptr);
  const Expr *primitive(std::string_view name, const Sort *sort, std::vector<const Expr *> args);
  const Expr *slot(const Op &op, size_t index, const Expr *subject);
  const Expr *conjunction(const std::vector<Test> &tests);
  void addTest(const Expr *condition, bool holds, const std::string &text,
               std::vector<Test> &tests);
  /// Runs `body` in a scope of its own.
  template <class Body> auto scoped(Body body) {
    size_t outer = bindings_.size();
    auto result = body();
    popScope(outer);
    return result;
  }

  /// Runs `body`, which checks a part of what is being checked. A mistake in it points there.
  template <class Body> auto at(const Syntax &syntax, Body body) {
    around_.push_back(&syntax);
    try {
      llvm::scope_exit leave([&] { around_.pop_back(); });
      return body();
    } catch (Mistake &mistake) {
      if (mistake.trail.empty())
        mistake.trail = trailTo(syntax);
      throw;
    }
  }
  /// The way to a part of the innermost thing that is being checked.
  Trail trailTo(const Syntax &part) const;

  Model &model;
  const Sort *boolSort, *intSort, *floatSort, *valueSort, *typeSort, *attributeSort, *nothingSort;
  /// In a signature: the op, whose attributes stand bare.
  const Expr *self = nullptr;
  bool inMeaning = false;
  /// Why nothing may be built here, or null.
  const char *pureBecause = nullptr;
  /// How many building expressions have been made.
  unsigned effects = 0;
  std::map<const Expr *, std::string> names;
  /// If set, it gets the way to each op that is built.
  std::map<const Expr *, Trail> *trails = nullptr;

private:
  struct Binding {
    std::string name;
    const Expr *value;
    mutable bool used;
  };
  using Args = std::vector<Syntax>;

  void popScope(size_t outer);
  void noteEffect(const Syntax &syntax);
  void expectCount(const Syntax &syntax, size_t count) const;
  static bool isFlexible(const Syntax &syntax);
  const Expr *coerce(const Expr *value, const Sort *expected, const Syntax &syntax);
  const Expr *unnamed(const Syntax &syntax, const Sort *expected);
  const Expr *variable(const Syntax &syntax);
  const Expr *number(int64_t value, const Sort *expected);
  const Expr *call(const Syntax &syntax, const Function &function, const Sort *expected);
  const Expr *construct(const Syntax &syntax, const Ctor &ctor);
  const Expr *readAttr(const Syntax &syntax, const Attr &attr);
  const Expr *list(const Syntax &syntax, const Sort *expected);
  std::pair<const Expr *, const Expr *> alike(const Syntax &a, const Syntax &b,
                                              const Sort *expected, bool branches);

  // CheckForms.cpp
  const Expr *form(const Syntax &syntax, const Sort *expected);
  const Expr *steps(const Syntax &syntax, size_t first, const Sort *expected);
  const Expr *logic(const Syntax &syntax);
  const Expr *probe(const Syntax &syntax, const Sort *expected);
  const Expr *loop(const Syntax &syntax, const Sort *expected);
  const Expr *cast(const Syntax &syntax);
  const Expr *real(const Syntax &syntax);

  // CheckBuild.cpp
  struct Operand {
    const Slot *slot;
    const Expr *value;
  };
  const Expr *buildAs(const Syntax &syntax);
  const Expr *build(const Syntax &syntax, const Op &op, const Expr *type);
  std::vector<Operand> buildOperands(const Syntax &syntax, const Op &op);
  const Expr *buildAttrs(const Syntax &syntax, const Op &op, const std::vector<Operand> &operands);
  const Expr *constantOperand(const Op &op, const std::vector<Operand> &operands, size_t index,
                              const Expr *resultType);
  static bool isKeyed(const Syntax &argument, const Op &op, bool inPattern);
  void expectAttr(const Op &op, const Syntax &key) const;

  // CheckPattern.cpp
  void namedPattern(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests);
  void unnamedPattern(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests);
  void alternatives(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests);
  void ctorPattern(const Syntax &syntax, const Ctor &ctor, const Args &args, const Expr *subject,
                   std::vector<Test> &tests);
  void listPattern(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests);
  void viewPattern(const Syntax &syntax, const Function &view, const Expr *subject,
                   std::vector<Test> &tests);
  static void expectSubject(const Syntax &syntax, const Expr *subject, const Sort *sort);

  std::vector<Binding> bindings_;
  std::vector<const Syntax *> around_;
  /// The op being replaced, and the step whose result stands for it.
  const Expr *replaced_ = nullptr;
  const Syntax *tail_ = nullptr;
};

} // namespace spirule::gen
