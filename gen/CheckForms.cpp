// The forms of steps: guards, logic, branches, loops and regions.
#include "Checker.h"

#include <bit>
#include <cstdlib>
#include <utility>

namespace spirule::gen {

bool Checker::isGuard(const Syntax &syntax) {
  return syntax.isForm("If") || syntax.isForm("Unless") || syntax.isForm("Is");
}

void Checker::guard(const Syntax &syntax, std::vector<Test> &tests) {
  size_t first = tests.size();
  if (syntax.isForm("Is")) {
    expectCount(syntax, 2);
    pattern(syntax.args[1], expr(syntax.args[0], nullptr), tests);
    for (size_t i = first; i < tests.size(); ++i)
      tests[i].text = syntax.str();
    return;
  }
  for (const Syntax &condition : syntax.args)
    addTest(expr(condition, boolSort), syntax.isForm("If"),
            "(" + syntax.decl->name + " " + condition.str() + ")", tests);
}

const Expr *Checker::steps(const Syntax &syntax, size_t first, const Sort *expected) {
  bool isTail = tail_ == &syntax;
  return scoped([&] {
    std::vector<const Expr *> done;
    for (size_t i = first; i < syntax.args.size(); ++i) {
      bool last = i + 1 == syntax.args.size();
      if (last && isTail)
        tail_ = &syntax.args[i];
      done.push_back(expr(syntax.args[i], last ? expected : nullptr));
    }
    if (done.empty())
      done.push_back(coerce(literal(nothingSort, 0), expected, syntax));
    return done.size() == 1 ? done[0] : make(Expr::Do, done.back()->sort, done);
  });
}

const Expr *Checker::logic(const Syntax &syntax) {
  return scoped([&] {
    std::vector<const Expr *> args;
    args.reserve(syntax.args.size());
    for (const Syntax &arg : syntax.args)
      args.push_back(expr(arg, boolSort));
    if (args.empty())
      return literal(boolSort, syntax.isForm("And") ? 1 : 0);
    return args.size() == 1 ? args[0]
                            : make(syntax.isForm("And") ? Expr::And : Expr::Or, boolSort, args);
  });
}

/// Matches, Succeeds and OrElse: they catch a failure, so nothing may be built under them.
const Expr *Checker::probe(const Syntax &syntax, const Sort *expected) {
  const char *outer = pureBecause;
  pureBecause = "Matches, Succeeds and OrElse only look";
  expectCount(syntax, syntax.isForm("Succeeds") ? 1 : 2);
  const Expr *result = scoped([&] {
    if (syntax.isForm("OrElse")) {
      auto [tried, otherwise] = alike(syntax.args[0], syntax.args[1], expected, false);
      return make(Expr::OrElse, tried->sort, {tried, otherwise});
    }
    const Expr *subject = expr(syntax.args[0], nullptr);
    std::vector<Test> tests;
    if (subject->canFail)
      addTest(make(Expr::Succeeds, boolSort, {subject}), true, "", tests);
    if (syntax.isForm("Matches"))
      pattern(syntax.args[1], subject, tests);
    return conjunction(tests);
  });
  pureBecause = outer;
  return result;
}

const Expr *Checker::loop(const Syntax &syntax, const Sort *expected) {
  static const std::map<std::string, Expr::Kind> kinds = {
      {"Map", Expr::Map}, {"FlatMap", Expr::FlatMap}, {"Filter", Expr::Filter},
      {"All", Expr::All}, {"Any", Expr::Any},         {"Fold", Expr::Fold}};
  Expr::Kind kind = kinds.at(syntax.decl->name);
  if (expected == nothingSort)
    expected = nullptr;

  std::vector<const Expr *> args, start;
  std::vector<std::pair<std::string, const Expr *>> variables;
  size_t first = 0;
  for (; first < syntax.args.size(); ++first) {
    const Syntax &clause = syntax.args[first];
    bool each = clause.isForm("Each");
    if (!each && !clause.isForm("From"))
      break;
    expectCount(clause, 1);
    const Expr *value = expr(clause.args[0], each ? nullptr : expected);
    if (each && value->sort->form != Sort::List)
      throw Mistake{"`" + clause.str() + "` needs a list, not " + value->sort->name};
    const Expr *variable = make(Expr::Variable, each ? value->sort->element : value->sort);
    variables.emplace_back(clause.name, variable);
    (each ? args : start).push_back(variable);
    (each ? args : start).push_back(value);
  }
  if (args.empty() || start.size() != (kind == Expr::Fold ? 2 : 0))
    throw Mistake{"`" + syntax.decl->name + "` begins with " +
                  (kind == Expr::Fold ? "one `From` and " : "") + "at least one `Each`"};

  const Sort *bodySort = kind == Expr::Fold      ? start[0]->sort
                         : kind == Expr::FlatMap ? expected
                         : kind == Expr::Map     ? (expected ? expected->element : nullptr)
                                                 : boolSort;
  const Expr *body = scoped([&] {
    for (const auto &[name, variable] : variables)
      bind(name, variable);
    tail_ = nullptr;
    return steps(syntax, first, bodySort);
  });
  if (kind == Expr::FlatMap && body->sort->form != Sort::List)
    throw Mistake{"the last step of a `FlatMap` gives a list, not " + body->sort->name};
  const Sort *sort = kind == Expr::Map      ? model.listOf(body->sort)
                     : kind == Expr::Filter ? args[1]->sort
                                            : body->sort;
  auto lists = static_cast<int64_t>(args.size() / 2);
  args.insert(args.end(), start.begin(), start.end());
  args.push_back(body);
  return make(kind, sort, std::move(args), nullptr, lists);
}

const Expr *Checker::cast(const Syntax &syntax) {
  expectCount(syntax, 2);
  const Sort *to = syntax.args[0].decl ? syntax.args[0].decl->as<Sort>() : nullptr;
  const Expr *value = expr(syntax.args[1], nullptr);
  for (const Sort *sort : {to, value->sort})
    if (!sort || (sort->form != Sort::Int && sort->form != Sort::Bool && sort->form != Sort::Enum))
      throw Mistake{"`" + syntax.str() + "`: a Cast is between Int, Bool, OpName and enumerations"};
  return make(Expr::Cast, to, {value});
}

const Expr *Checker::real(const Syntax &syntax) {
  expectCount(syntax, 1);
  const std::string &text = syntax.args[0].text;
  char *end = nullptr;
  double value = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0')
    throw Mistake{"`" + syntax.str() + "` needs a number in quotes"};
  return literal(floatSort, std::bit_cast<int64_t>(value));
}

const Expr *Checker::form(const Syntax &syntax, const Sort *expected) {
  const std::string &name = syntax.decl->name;
  if (isGuard(syntax)) {
    std::vector<Test> tests;
    guard(syntax, tests);
    return make(Expr::Guard, nothingSort, {conjunction(tests)});
  }
  if (name == "Use") {
    expectCount(syntax, 1);
    if (tail_ == &syntax)
      tail_ = syntax.args.data();
    return expr(syntax.args[0], expected == nothingSort ? nullptr : expected);
  }
  if (name == "As")
    return buildAs(syntax);
  if (name == "Do")
    return steps(syntax, 0, expected);
  if (name == "And" || name == "Or")
    return logic(syntax);
  if (name == "Not") {
    expectCount(syntax, 1);
    return make(Expr::Not, boolSort, {expr(syntax.args[0], boolSort)});
  }
  if (name == "Eq" || name == "Ne") {
    expectCount(syntax, 2);
    auto [a, b] = alike(syntax.args[0], syntax.args[1], nullptr, false);
    const Expr *equal = make(Expr::Equal, boolSort, {a, b});
    return name == "Eq" ? equal : make(Expr::Not, boolSort, {equal});
  }
  if (name == "Cond") {
    expectCount(syntax, 3);
    bool isTail = tail_ == &syntax;
    const Expr *condition = expr(syntax.args[0], boolSort);
    tail_ = isTail ? &syntax : nullptr;
    auto [a, b] = alike(syntax.args[1], syntax.args[2], expected, true);
    return make(Expr::Cond, a->sort, {condition, a, b});
  }
  if (name == "When" && !syntax.args.empty()) {
    const Expr *condition = expr(syntax.args[0], boolSort);
    tail_ = nullptr;
    return make(Expr::Cond, nothingSort,
                {condition, steps(syntax, 1, nothingSort), literal(nothingSort, 0)});
  }
  if (name == "Matches" || name == "Succeeds" || name == "OrElse")
    return probe(syntax, expected);
  for (const char *loopName : {"Map", "FlatMap", "Filter", "All", "Any", "Fold"})
    if (name == loopName)
      return loop(syntax, expected);
  if (name == "Within" || name == "Declare") {
    noteEffect(syntax);
    const Syntax *outerTail = std::exchange(tail_, nullptr);
    const Expr *body = steps(syntax, 0, nullptr);
    tail_ = outerTail;
    return name == "Within" ? make(Expr::Within, model.sort("Region"), {body})
                            : make(Expr::Declare, body->sort, {body});
  }
  if (name == "Cast")
    return cast(syntax);
  if (name == "Real")
    return real(syntax);
  if (name == "Absent")
    return literal(expected && expected->form == Sort::Term ? expected : attributeSort, 0);
  if (name == "Self" && self)
    return self;
  if ((name == "Width" || name == "ResultWidth") && inMeaning)
    return make(name == "Width" ? Expr::Width : Expr::ResultWidth, intSort);
  throw Mistake{"`" + syntax.str() + "` cannot stand here"};
}

} // namespace spirule::gen
