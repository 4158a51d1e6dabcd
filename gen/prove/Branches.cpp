#include "Branches.h"

#include <algorithm>

namespace spirule::prove {
namespace {

using gen::Expr;

bool refuses(const Expr *expr) {
  if (expr->kind == Expr::Do)
    return std::ranges::any_of(expr->args, refuses);
  if (expr->kind == Expr::Cond)
    return refuses(expr->args[1]) && refuses(expr->args[2]);
  return expr->kind == Expr::Call && expr->decl->name == "Refuse";
}

class Collector {
public:
  /// Where `excludes`, the rule goes on only if the expression is false.
  void visit(const Expr *expr, bool excludes = false) {
    if (refuses(expr) || !seen_.emplace(expr, excludes).second)
      return;
    const std::vector<const Expr *> &args = expr->args;
    if (expr->kind == Expr::Cond || expr->kind == Expr::OrElse) {
      for (const Expr *arm : {args[args.size() - 2], args.back()})
        if (!refuses(arm) && !isEmpty(arm))
          add({expr, arm});
    } else if (expr->isLoop()) {
      add({expr, args.back()});
    } else if (expr->kind == Expr::Or && !excludes) {
      for (const Expr *alternative : args)
        add({expr, alternative});
    } else if (expr->kind == Expr::OneOf && !excludes) {
      addValues(args[0], {args.begin() + 1, args.end()});
    }
    bool isLogic = expr->kind == Expr::And || expr->kind == Expr::Or;
    for (const Expr *arg : args) {
      bool leadsToRefusal = expr->kind == Expr::Cond && arg == args[0] && refuses(args[1]);
      visit(arg, expr->kind == Expr::Not ? !excludes : isLogic ? excludes : leadsToRefusal);
    }
  }

  void addValues(const Expr *subject, const std::vector<const Expr *> &values) {
    for (const Expr *value : values)
      if (values.size() > 1)
        add({subject, value, true});
  }

  std::vector<Branch> branches = {{}};

private:
  /// The other arm of a `When`, or a bare truth.
  static bool isEmpty(const Expr *arm) {
    return arm->kind == Expr::Literal &&
           (arm->sort->form == gen::Sort::Nothing || arm->sort->form == gen::Sort::Bool);
  }

  void add(Branch branch) {
    if (std::ranges::count(branches, branch) == 0)
      branches.push_back(branch);
  }

  std::set<std::pair<const Expr *, bool>> seen_;
};

std::string textOf(const gen::Rule &rule, const Expr *expr, int depth = 4) {
  if (auto name = rule.names.find(expr); name != rule.names.end() && expr->kind != Expr::Literal)
    return "$" + name->second;
  if (expr->kind == Expr::Literal)
    return expr->decl                            ? expr->decl->name
           : expr->sort->form != gen::Sort::Term ? std::to_string(expr->number)
           : expr->text.empty()                  ? "Absent"
                                                 : '"' + expr->text + '"';
  if (expr->kind == Expr::KindOf || expr->kind == Expr::CtorOf || expr->kind == Expr::Cast)
    return textOf(rule, expr->args[0], depth);
  static const std::map<Expr::Kind, std::string> forms = {
      {Expr::OneOf, "Matches"}, {Expr::Equal, "Eq"},
      {Expr::Not, "Not"},       {Expr::And, "And"},
      {Expr::Or, "Or"},         {Expr::Cond, "Cond"},
      {Expr::OrElse, "OrElse"}, {Expr::Succeeds, "Succeeds"},
      {Expr::MakeList, "List"}};
  std::string head =
      expr->kind == Expr::Field    ? expr->decl->as<gen::Ctor>()->fieldNames[expr->number]
      : expr->kind == Expr::SlotOf ? expr->decl->as<gen::Op>()->slots[expr->number].name
      : expr->decl                 ? expr->decl->name
      : forms.count(expr->kind)    ? forms.at(expr->kind)
                                   : "";
  if (head.empty() || depth == 0)
    return expr->kind == Expr::Parameter ? "?" : "...";
  std::vector<std::string> parts;
  for (const Expr *arg : expr->kind == Expr::Build ? expr->args[0]->args : expr->args)
    parts.push_back(textOf(rule, arg, depth - 1));
  return parts.empty() ? head : "(" + head + " " + gen::joined(parts) + ")";
}

} // namespace

std::vector<Branch> branchesOf(const gen::Rule &rule) {
  if (std::ranges::any_of(rule.steps, refuses, &gen::Step::expr))
    return {};
  Collector collector;
  for (const gen::Test &test : rule.tests) {
    if (!test.negated)
      collector.addValues(test.subject, test.values);
    collector.visit(test.subject, test.negated);
  }
  for (const gen::Step &step : rule.steps)
    collector.visit(step.expr);
  return collector.branches;
}

std::string describe(const gen::Rule &rule, const Branch &branch) {
  auto quoted = [&](const Expr *expr) { return "`" + textOf(rule, expr) + "`"; };
  const Expr *choice = branch.choice;
  if (!choice)
    return "it";
  if (branch.isValue)
    return "the branch where " + quoted(choice) + " is " + quoted(branch.arm);
  if (choice->isLoop())
    return "the body of the loop over " + quoted(choice->args[1]);
  if (choice->kind == Expr::Or)
    return "the branch where " + quoted(branch.arm) + " holds";
  bool isLast = branch.arm == choice->args.back();
  return "the branch where " + quoted(choice->args[0]) +
         (isLast                       ? " fails"
          : choice->kind == Expr::Cond ? " holds"
                                       : " succeeds");
}

} // namespace spirule::prove
