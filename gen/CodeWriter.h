// Writes the statements of generated functions: expressions, each computed once in a scope.
#pragma once

#include "Cpp.h"

namespace spirule::gen {

class CodeWriter {
public:
  /// `preamble` collects the constants and prototypes that the code needs.
  explicit CodeWriter(std::set<std::string> &preamble) : preamble_(preamble) {}

  /// Writes what computes `expr`, and gives C++ for its value.
  std::string value(const Expr *expr);
  /// C++ for whether a test holds of its subject's value.
  std::string holds(const Test &test);
  std::string literal(const Expr *expr);
  /// A name for the id of `decl`.
  std::string constant(const char *type, const char *prefix, const Decl &decl);

  void line(const std::string &text);
  /// `head {`, which begins a scope.
  void open(const std::string &head);
  void close(const std::string &tail = "");
  /// Runs `body`, in which a failure jumps out; gives the label, or nothing if no jump was written.
  template <class Body> std::string guarded(Body body) {
    failures_.push_back({fresh("failed"), false});
    body();
    Failure failure = failures_.back();
    failures_.pop_back();
    return failure.used ? failure.label : "";
  }
  void failUnless(const std::string &condition);
  std::string fresh(const std::string &hint);
  std::string take() { return std::move(code_); }

  /// The author's names for the rule at hand.
  const std::map<const Expr *, std::string> *names = nullptr;
  /// If that rule is from outside, and so is checked as it runs: a literal that names it.
  std::string outsider;

private:
  struct Failure {
    std::string label;
    bool used;
  };
  struct Scope {
    std::map<const Expr *, std::string> known;
    /// Values that hold only where a flag is set, by Succeeds.
    std::map<const Expr *, std::pair<std::string, std::string>> tried;
  };

  std::string compute(const Expr *expr);
  std::string nameFor(const Expr *expr);
  std::string let(const Expr *expr, const std::string &code);
  std::string declare(const Expr *expr);
  std::string key(const Attr &attr);
  std::string call(const Expr *expr);
  std::string construct(const Expr *expr);
  std::string slot(const Expr *expr);
  std::string decode(const Attr &attr, const std::string &stored, int64_t fallback);
  std::string encode(const Attr &attr, const std::string &held);
  std::string shortCircuit(const Expr *expr);
  std::string branch(const Expr *expr);
  std::string attempt(const Expr *expr);
  std::string loop(const Expr *expr);
  std::string spread(const Expr *expr);
  std::string dictionary(const Expr *expr);
  std::string build(const Expr *expr);
  std::string elsewhere(const Expr *expr);

  std::set<std::string> &preamble_;
  std::string code_;
  std::vector<Scope> scopes_ = {{}};
  std::vector<Failure> failures_;
  std::map<std::string, unsigned> counts_;
};

} // namespace spirule::gen
