// Patterns and conditions, as lists of tests.
#include "Checker.h"

#include <algorithm>

namespace spirule::gen {
namespace {

bool isPredicate(const Syntax &syntax) {
  const Function *function = syntax.decl ? syntax.decl->as<Function>() : nullptr;
  return function && syntax.args.empty() && function->params.size() == 1 &&
         function->result->form == Sort::Bool;
}

bool isSwitchable(const Expr *value) {
  return value->kind == Expr::Literal &&
         (value->sort->form == Sort::Int || value->sort->form == Sort::Enum);
}

bool isAbsent(const Expr *value) {
  return value->kind == Expr::Literal && value->sort->form == Sort::Term && value->text.empty();
}

} // namespace

void Checker::addTest(const Expr *condition, bool holds, const std::string &text,
                      std::vector<Test> &tests) {
  const std::vector<const Expr *> &args = condition->args;
  if (condition->kind == Expr::Not)
    return addTest(args[0], !holds, text, tests);
  if (condition->kind == (holds ? Expr::And : Expr::Or)) {
    for (const Expr *arg : args)
      addTest(arg, holds, text, tests);
    return;
  }
  if (condition->kind == Expr::Literal && (condition->number != 0) == holds)
    return;

  Test test{condition, {literal(boolSort, 1)}, !holds, text};
  if (condition->kind == Expr::OneOf) {
    test.subject = args[0];
    test.values.assign(args.begin() + 1, args.end());
  }
  for (size_t side = 0; condition->kind == Expr::Equal && side < 2; ++side) {
    const Expr *constant = args[side], *other = args[1 - side];
    if (constant->kind == Expr::Literal && constant->sort == boolSort)
      return addTest(other, holds == (constant->number != 0), text, tests);
    if (isSwitchable(constant)) {
      test.subject = other;
      test.values = {constant};
    } else if (isAbsent(constant) ||
               (constant->kind == Expr::Construct && constant->args.empty())) {
      test.subject = make(Expr::CtorOf, intSort, {other});
      test.values = {literal(intSort, constant->decl ? constant->decl->id : 0, constant->decl)};
    }
  }
  if (std::none_of(tests.begin(), tests.end(), [&](const Test &old) { return old.implies(test); }))
    tests.push_back(std::move(test));
}

const Expr *Checker::conjunction(const std::vector<Test> &tests) {
  std::vector<const Expr *> parts;
  for (const Test &test : tests) {
    const Expr *part = test.subject;
    if (part->sort != boolSort) {
      std::vector<const Expr *> args = {part};
      args.insert(args.end(), test.values.begin(), test.values.end());
      part = make(Expr::OneOf, boolSort, std::move(args));
    }
    parts.push_back(test.negated ? make(Expr::Not, boolSort, {part}) : part);
  }
  if (parts.empty())
    return literal(boolSort, 1);
  return parts.size() == 1 ? parts[0] : make(Expr::And, boolSort, std::move(parts));
}

bool Checker::isClosed(const Syntax &syntax) const {
  if (syntax.kind == Syntax::Wild)
    return !syntax.name.empty() && find(syntax.name);
  if (isPredicate(syntax) || syntax.isForm("And") || syntax.isForm("Or") || syntax.isForm("Not") ||
      syntax.isForm("Rest") || !syntax.name.empty())
    return false;
  if (const Function *function = syntax.decl ? syntax.decl->as<Function>() : nullptr)
    return !function->view;
  if (syntax.decl && syntax.decl->as<Form>() && !syntax.isForm("Use") && !syntax.isForm("List"))
    return true;
  const Ctor *ctor = syntax.decl ? syntax.decl->as<Ctor>() : nullptr;
  return (!ctor || ctor->fields.size() == syntax.args.size()) &&
         std::all_of(syntax.args.begin(), syntax.args.end(),
                     [&](const Syntax &arg) { return isClosed(arg); });
}

void Checker::expectSubject(const Syntax &syntax, const Expr *subject, const Sort *sort) {
  if (subject->sort != sort)
    throw Mistake{"the pattern `" + syntax.str() + "` matches " + sort->name + ", but is given " +
                  subject->sort->name};
}

void Checker::pattern(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests) {
  at(syntax, [&] { namedPattern(syntax, subject, tests); });
}

void Checker::namedPattern(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests) {
  for (const std::string &name : {syntax.name, syntax.outerName}) {
    const Expr *earlier = name.empty() ? nullptr : find(name);
    if (!earlier) {
      bind(name, subject);
      continue;
    }
    expectSubject(syntax, subject, earlier->sort);
    addTest(make(Expr::Equal, boolSort, {subject, earlier}), true, "`$" + name + "` again", tests);
  }
  if (syntax.kind != Syntax::Wild)
    unnamedPattern(syntax, subject, tests);
}

void Checker::unnamedPattern(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests) {
  if (syntax.kind == Syntax::List || syntax.isForm("List"))
    return listPattern(syntax, subject, tests);
  if (syntax.isForm("And") || syntax.isForm("Use")) {
    for (const Syntax &part : syntax.args)
      pattern(part, subject, tests);
    return;
  }
  if (syntax.isForm("Or") || syntax.isForm("Not"))
    return alternatives(syntax, subject, tests);

  if (const Decl *decl = syntax.decl) {
    if (const auto *ctor = decl->as<Ctor>())
      return ctorPattern(syntax, *ctor, syntax.args, subject, tests);
    if (const auto *sort = decl->as<Sort>(); sort && sort->isEnumeration) {
      expectCount(syntax, 1);
      const Ctor *holder = model.named<Ctor>("EnumAttr");
      ctorPattern(syntax, *holder, {}, subject, tests);
      addTest(make(Expr::Equal, boolSort,
                   {make(Expr::Field, intSort, {subject}, holder, 0),
                    literal(intSort, sort->id, sort)}),
              true, syntax.str(), tests);
      const Expr *held = make(Expr::Field, intSort, {subject}, holder, 1);
      return pattern(syntax.args[0], make(Expr::Cast, sort, {held}), tests);
    }
    if (const auto *op = decl->as<Op>(); op && subject->sort->name != "OpName") {
      expectSubject(syntax, subject, valueSort);
      addTest(make(Expr::Equal, boolSort,
                   {make(Expr::KindOf, intSort, {subject}), literal(intSort, op->id, op)}),
              true, syntax.str(), tests);
      return opArguments(syntax, *op, subject, tests);
    }
    if (const auto *trait = decl->as<Trait>(); trait && syntax.args.empty()) {
      expectSubject(syntax, subject, valueSort);
      return addTest(primitive("HasTrait", boolSort, {subject, literal(intSort, trait->mask)}),
                     true, syntax.str(), tests);
    }
    const auto *function = decl->as<Function>();
    if (isPredicate(syntax)) {
      expectSubject(syntax, subject, function->params[0]);
      return addTest(make(Expr::Call, boolSort, {subject}, function), true, syntax.str(), tests);
    }
    if (function && function->view)
      return viewPattern(syntax, *function, subject, tests);
  }
  const Expr *value = unnamed(syntax, subject->sort);
  expectSubject(syntax, subject, value->sort);
  addTest(make(Expr::Equal, boolSort, {subject, value}), true, syntax.str(), tests);
}

void Checker::alternatives(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests) {
  std::vector<const Expr *> options;
  std::vector<const Expr *> merged;
  bool mergeable = true;
  for (const Syntax &option : syntax.args) {
    std::vector<Test> own;
    options.push_back(scoped([&] {
      pattern(option, subject, own);
      return conjunction(own);
    }));
    const Expr *found = options.back();
    mergeable &= found->kind == Expr::OneOf && (merged.empty() || merged[0] == found->args[0]);
    if (mergeable)
      merged.insert(merged.end(), found->args.begin() + (merged.empty() ? 0 : 1),
                    found->args.end());
  }
  if (options.empty())
    expectCount(syntax, 1);
  const Expr *any = options.size() == 1 ? options[0]
                    : mergeable         ? make(Expr::OneOf, boolSort, merged)
                                        : make(Expr::Or, boolSort, options);
  addTest(any, syntax.isForm("Or"), syntax.str(), tests);
}

void Checker::ctorPattern(const Syntax &syntax, const Ctor &ctor, const Args &args,
                          const Expr *subject, std::vector<Test> &tests) {
  expectSubject(syntax, subject, ctor.result);
  if (!args.empty())
    expectCount(syntax, ctor.fields.size());
  addTest(make(Expr::Equal, boolSort,
               {make(Expr::CtorOf, intSort, {subject}), literal(intSort, ctor.id, &ctor)}),
          true, syntax.str(), tests);
  size_t first = tests.size();
  for (size_t i = 0; i < args.size(); ++i)
    pattern(args[i], make(Expr::Field, ctor.fields[i], {subject}, &ctor, static_cast<int64_t>(i)),
            tests);
  for (size_t i = first; i < tests.size(); ++i)
    tests[i].text = syntax.str();
}

void Checker::listPattern(const Syntax &syntax, const Expr *subject, std::vector<Test> &tests) {
  if (subject->sort->form != Sort::List)
    throw Mistake{"the pattern `" + syntax.str() + "` matches a list, but is given " +
                  subject->sort->name};
  bool open = !syntax.args.empty() && syntax.args.back().isForm("Rest");
  auto fixed = static_cast<int64_t>(syntax.args.size()) - (open ? 1 : 0);
  std::vector<const Expr *> lengths = {primitive("Length", intSort, {subject})};
  for (int64_t length = open ? 0 : fixed; length < (open ? fixed : fixed + 1); ++length)
    lengths.push_back(literal(intSort, length));
  if (lengths.size() > 1)
    addTest(make(Expr::OneOf, boolSort, lengths), !open, syntax.str(), tests);
  for (int64_t i = 0; i < fixed; ++i)
    pattern(syntax.args[i], primitive("At", subject->sort->element, {subject, literal(intSort, i)}),
            tests);
  if (!open)
    return;
  const Syntax &rest = syntax.args.back();
  const Expr *others = primitive("Drop", subject->sort, {subject, literal(intSort, fixed)});
  bind(rest.name, others);
  for (const Syntax &part : rest.args)
    pattern(part, others, tests);
}

void Checker::viewPattern(const Syntax &syntax, const Function &view, const Expr *subject,
                          std::vector<Test> &tests) {
  expectSubject(syntax, subject, view.params[0]);
  if (syntax.args.size() > 1)
    expectCount(syntax, 1);
  // `Typed` is the view of `TypeOf`; one name for both lets guards and patterns share their tests.
  const Expr *seen = view.name == "Typed" ? primitive("TypeOf", typeSort, {subject})
                                          : make(Expr::Call, view.result, {subject}, &view);
  size_t first = tests.size();
  if (view.canFail())
    addTest(make(Expr::Succeeds, boolSort, {seen}), true, "", tests);
  for (const Syntax &part : syntax.args)
    pattern(part, seen, tests);
  for (size_t i = first; i < tests.size(); ++i)
    tests[i].text = syntax.str();
}

void Checker::opArguments(const Syntax &syntax, const Op &op, const Expr *subject,
                          std::vector<Test> &tests) {
  if (std::ranges::any_of(syntax.args, [](const Syntax &arg) { return arg.isForm("EitherOrder"); }))
    throw Mistake{"`EitherOrder` stands only in a rule's pattern or in an `Is` step, and not under "
                  "`Not`; make a function of `" +
                  syntax.str() + "`"};
  size_t slots = op.slots.size() - op.slotsOf(Slot::Result).size();
  size_t given = std::count_if(syntax.args.begin(), syntax.args.end(),
                               [&](const Syntax &arg) { return !isKeyed(arg, op, true); });
  if (given != 0 && given != slots)
    throw Mistake{op.mnemonic + " has " + std::to_string(slots) + " operand" +
                  (slots == 1 ? "" : "s") + ", counting a variadic group as one, but `" +
                  syntax.str() + "` has " + std::to_string(given)};
  size_t next = 0;
  for (const Syntax &argument : syntax.args) {
    if (!isKeyed(argument, op, true)) {
      pattern(argument, slot(op, next++, subject), tests);
    } else if (const auto *attr = argument.decl->as<Attr>()) {
      expectAttr(op, argument);
      const Expr *held = make(Expr::ReadAttr, attr->holds, {subject}, attr);
      size_t first = tests.size();
      bind(argument.name, held);
      if (argument.name.empty())
        expectCount(argument, 1);
      for (const Syntax &part : argument.args)
        pattern(part, held, tests);
      for (size_t i = first; i < tests.size(); ++i)
        tests[i].text = argument.str();
    } else if (argument.isForm("MoreAttrs")) {
      throw Mistake{"`MoreAttrs` stands only in a step; a pattern says `OtherAttrs`"};
    }
  }
}

} // namespace spirule::gen
