// Sharing of expressions, and what follows from one test for another.
#include "Model.h"

#include <algorithm>

namespace spirule::gen {
namespace {

bool buildsItself(const Expr &expr) {
  if (expr.kind == Expr::Call)
    return expr.decl->as<Function>()->builds;
  return expr.kind == Expr::Build || expr.kind == Expr::Within || expr.kind == Expr::Declare;
}

bool failsItself(const Expr &expr) {
  if (expr.kind == Expr::Call)
    return expr.decl->as<Function>()->canFail();
  if (expr.isLoop())
    return expr.number > 1;
  return expr.kind == Expr::Guard || expr.kind == Expr::Build || expr.kind == Expr::OperandType ||
         expr.kind == Expr::ReplacedType;
}

template <class T> void appendBytes(std::string &key, const T &value) {
  key.append(reinterpret_cast<const char *>(&value),
             sizeof(T)); // NOLINT(bugprone-sizeof-expression)
}

bool anyPart(const Expr *expr, const std::function<bool(const Expr *)> &accept,
             std::set<const Expr *> &seen) {
  if (!seen.insert(expr).second)
    return false;
  return accept(expr) || std::any_of(expr->args.begin(), expr->args.end(),
                                     [&](const Expr *arg) { return anyPart(arg, accept, seen); });
}

size_t sharedValues(const Test &a, const Test &b) {
  return std::count_if(a.values.begin(), a.values.end(),
                       [&](const Expr *value) { return b.has(value->number); });
}

/// Whether two conditions compare one thing with different strings.
bool comparesToOtherText(const Expr &a, const Expr &b) {
  if (a.kind != Expr::Equal || b.kind != Expr::Equal)
    return false;
  for (size_t i = 0; i < 2; ++i)
    for (size_t j = 0; j < 2; ++j)
      if (a.args[1 - i] == b.args[1 - j] && a.args[i]->kind == Expr::Literal &&
          b.args[j]->kind == Expr::Literal && a.args[i]->text != b.args[j]->text)
        return true;
  return false;
}

} // namespace

bool anyPart(const Expr *expr, const std::function<bool(const Expr *)> &accept) {
  std::set<const Expr *> seen;
  return anyPart(expr, accept, seen);
}

const Expr *ExprPool::get(Expr expr) {
  expr.impure = buildsItself(expr);
  bool unique = expr.impure || expr.kind == Expr::Variable;
  expr.canFail = failsItself(expr);
  for (const Expr *arg : expr.args) {
    expr.impure |= arg->impure;
    expr.canFail |= arg->canFail;
  }
  if (expr.kind == Expr::Succeeds)
    expr.canFail = false;
  if (expr.kind == Expr::OrElse)
    expr.canFail = expr.args[1]->canFail;
  if (unique)
    return &exprs_.emplace_back(std::move(expr));

  std::string key;
  appendBytes(key, expr.kind);
  appendBytes(key, expr.sort);
  appendBytes(key, expr.decl);
  appendBytes(key, expr.number);
  for (const Expr *arg : expr.args)
    appendBytes(key, arg);
  key += expr.text;
  const Expr *&shared = shared_[key];
  if (!shared)
    shared = &exprs_.emplace_back(std::move(expr));
  return shared;
}

bool Test::has(int64_t value) const {
  return std::any_of(values.begin(), values.end(),
                     [&](const Expr *literal) { return literal->number == value; });
}

bool Test::implies(const Test &other) const {
  if (subject != other.subject)
    return false;
  size_t shared = sharedValues(*this, other);
  if (negated)
    return other.negated && shared == other.values.size();
  return shared == (other.negated ? 0 : values.size());
}

bool Test::excludes(const Test &other) const {
  if (!negated && !other.negated && comparesToOtherText(*subject, *other.subject))
    return true;
  if (subject != other.subject || (negated && other.negated))
    return false;
  size_t shared = sharedValues(*this, other);
  if (negated != other.negated)
    return shared == (negated ? other.values : values).size();
  return shared == 0;
}

} // namespace spirule::gen
