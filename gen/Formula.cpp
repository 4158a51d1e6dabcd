#include "Formula.h"

#include "support/Formula.h"

namespace spirule::gen {
namespace {

bool isCall(const Expr *expr, std::string_view name) {
  return expr->kind == Expr::Call && expr->decl->name == name;
}

const Expr *withoutUnsigned(const Expr *expr) {
  return isCall(expr, "Unsigned") && expr->args[1]->kind == Expr::Width ? expr->args[0] : expr;
}

std::string stepsOf(const Expr *expr);

std::string applied(formula::Step step, const std::vector<const Expr *> &arguments) {
  std::string steps;
  for (const Expr *argument : arguments)
    steps += stepsOf(argument);
  return steps + static_cast<char>(step);
}

/// A choice between two numbers by their order says more than either of them does.
std::string choice(const Expr *expr) {
  const Expr *test = expr->args[0], *yes = expr->args[1], *no = expr->args[2];
  if (isCall(test, "LessU")) {
    const Expr *a = withoutUnsigned(test->args[0]), *b = withoutUnsigned(test->args[1]);
    if (a->kind == Expr::Lane && b->kind == Expr::Lane && std::minmax(a, b) == std::minmax(yes, no))
      return applied(a == yes ? formula::MinU : formula::MaxU, {a, b});
  }
  return applied(formula::Cond, expr->args);
}

std::string stepsOf(const Expr *expr) {
  using namespace formula;
  static const std::map<std::string, formula::Step> primitives = {
      {"Add", Add},       {"Sub", Sub},       {"Mul", Mul},           {"Div", Div},
      {"Rem", Rem},       {"DivU", DivU},     {"RemU", RemU},         {"BitAnd", BitAnd},
      {"BitOr", BitOr},   {"BitXor", BitXor}, {"BitNot", BitNot},     {"Neg", Neg},
      {"Shl", Shl},       {"ShrS", ShrS},     {"ShrU", ShrU},         {"Signed", Signed},
      {"Min", Min},       {"Max", Max},       {"Unsigned", Unsigned}, {"Less", Less},
      {"AtMost", AtMost}, {"LessU", LessU}};
  bool isNumber = expr->sort->form == Sort::Int || expr->sort->form == Sort::Bool;
  switch (isNumber ? expr->kind : Expr::Variable) {
  case Expr::Lane:
    return {static_cast<char>('0' + expr->number)};
  case Expr::Width:
    return {Width};
  case Expr::Literal:
    if (expr->number >= kLeastLiteral && expr->number <= kGreatestLiteral)
      return {Literal, static_cast<char>(kLiteralBase + expr->number)};
    break;
  case Expr::Call:
    if (auto found = primitives.find(expr->decl->name); found != primitives.end())
      return applied(found->second, expr->args);
    break;
  case Expr::Equal:
    return applied(Equal, expr->args);
  case Expr::Not:
    return applied(Not, expr->args);
  case Expr::Cond:
    return choice(expr);
  default:
    break;
  }
  return {Anything};
}

} // namespace

std::string formulaOf(const Op &op) {
  std::vector<const Slot *> operands = op.slotsOf(Slot::Operand);
  if (!op.means || operands.empty() || operands.size() > formula::kMostOperands)
    return "";
  for (const Slot *operand : operands)
    if (operand->arity != Slot::One)
      return "";
  std::string steps = stepsOf(op.means);
  return steps.size() > formula::kMostSteps || steps == std::string{formula::Anything} ? "" : steps;
}

} // namespace spirule::gen
