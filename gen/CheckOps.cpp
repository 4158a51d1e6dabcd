// Definitions of ops and of types: their constraints, inferred result types and meanings.
#include "Checker.h"
#include "Stages.h"
#include "TextForms.h"

#include <algorithm>

namespace spirule::gen {
namespace {

/// Adds the tests of one step of `verify`.
void addConstraint(Checker &checker, const Syntax &step, std::vector<Test> &tests) {
  size_t first = tests.size();
  bool worded = step.isForm("Needs");
  if (worded) {
    if (step.args.size() < 2 || step.args[0].kind != Syntax::String)
      throw Mistake{"`Needs` takes words that follow \"needs\" in an error, and then steps"};
    for (size_t i = 1; i < step.args.size(); ++i)
      addConstraint(checker, step.args[i], tests);
  } else if (Checker::isGuard(step)) {
    checker.guard(step, tests);
  } else if (const Expr *value = checker.expr(step, nullptr); step.name.empty()) {
    checker.addTest(checker.expr(step, checker.boolSort), true, "", tests);
  } else if (value->canFail) {
    checker.addTest(checker.make(Expr::Succeeds, checker.boolSort, {value}), true, "", tests);
  }
  for (size_t i = first; i < tests.size(); ++i)
    tests[i].text = worded ? "needs " + step.args[0].text : "breaks a constraint: " + step.str();
}

void checkCtor(Model &model, Ctor &ctor) {
  checkText(model, ctor);
  Checker checker(model);
  checker.self = checker.make(Expr::Parameter, ctor.result);
  checker.pureBecause = "a constructor's definition only looks";
  for (size_t i = 0; !ctor.verifySyntax.empty() && i < ctor.fields.size(); ++i)
    checker.bind(ctor.fieldNames[i], checker.make(Expr::Field, ctor.fields[i], {checker.self},
                                                  &ctor, static_cast<int64_t>(i)));
  for (const Syntax &step : ctor.verifySyntax)
    addConstraint(checker, step, ctor.constraints);
}

/// What a pattern for a type takes, in words; empty if it has none.
std::string wordsFor(const Syntax &pattern) {
  if (const auto *function = pattern.decl ? pattern.decl->as<Function>() : nullptr)
    return function->summary;
  if (pattern.isForm("Or")) {
    std::vector<std::string> ways;
    for (const Syntax &way : pattern.args)
      ways.push_back(wordsFor(way));
    return std::ranges::count(ways, "") == 0 ? joined(ways, " or ") : "";
  }
  const auto *ctor = pattern.decl ? pattern.decl->as<Ctor>() : nullptr;
  if (!ctor)
    return "";
  if (ctor->name == "IndexType")
    return "index";
  if ((ctor->name == "IntType" || ctor->name == "FloatType") && pattern.args.size() == 1 &&
      pattern.args[0].kind == Syntax::Number)
    return (ctor->name == "IntType" ? "i" : "f") + std::to_string(pattern.args[0].number);
  auto isWild = [](const Syntax &field) {
    return field.kind == Syntax::Wild && field.name.empty();
  };
  return !ctor->mnemonic.empty() && std::ranges::all_of(pattern.args, isWild)
             ? "a !" + ctor->mnemonic
             : "";
}

/// The error for a value whose type its pattern rejects.
std::string typeFault(const Slot &slot) {
  std::string what = !slot.name.empty()          ? "'" + slot.name + "'"
                     : slot.role == Slot::Result ? "its result"
                                                 : "an operand";
  std::string actual = slot.name.empty() ? "" : ", not {" + slot.name + "}";
  if (const Syntax &pattern = slot.pattern;
      pattern.decl && pattern.decl->name == "TypeOf" && pattern.args[0].kind == Syntax::Wild)
    return "needs " + what + " to have the type of '" + pattern.args[0].name + "', {" +
           pattern.args[0].name + "}" + actual;
  std::string words = wordsFor(slot.pattern);
  return words.empty() ? "needs another type for " + what
                       : "needs " + what + " to be " + words + actual;
}

class OpChecker {
public:
  OpChecker(Model &model, Op &op) : checker_(model), op_(op) {
    checker_.self = checker_.make(Expr::Parameter, checker_.valueSort);
    checker_.pureBecause = "an op's definition only looks";
  }

  void run() {
    checkShape();
    for (size_t i = 0; i < op_.slots.size(); ++i) {
      values_.push_back(checker_.slot(op_, i, checker_.self));
      op_.slots[i].typeClass = static_cast<unsigned>(i);
      if (!checker_.find(op_.slots[i].name) || op_.slots[i].name.empty())
        checker_.bind(op_.slots[i].name, values_[i]);
    }
    for (size_t i = 0; i < op_.slots.size(); ++i)
      if (op_.slots[i].role == Slot::Operand)
        constrain(i);
    inferResults();
    for (size_t i = 0; i < op_.slots.size(); ++i)
      if (op_.slots[i].role == Slot::Result)
        constrain(i);
    checkVerify();
    checkMeaning();
    checkText(checker_.model, op_);
  }

private:
  void checkShape() const {
    for (size_t i = 1; i < op_.slots.size(); ++i)
      if (op_.slots[i].role < op_.slots[i - 1].role)
        throw Mistake{"an op lists its values, then its edges, then its regions"};
    std::set<std::string> keys;
    for (const Attr *attr : op_.attrs)
      if (!keys.insert(attr->key).second)
        throw Mistake{"the attribute `" + attr->key + "` is listed twice"};
  }

  void checkVerify() {
    const char *const around[] = {"", "parent", "function", "symbol"};
    for (int64_t i = 1; i < 4; ++i)
      if (!checker_.find(around[i]))
        checker_.bind(around[i], checker_.make(Expr::Parameter,
                                               i == 3 ? checker_.attributeSort : checker_.valueSort,
                                               {}, nullptr, i));
    std::vector<Test> tests;
    for (const Syntax &step : op_.verifySyntax)
      addConstraint(checker_, step, tests);
    for (Test &test : tests) {
      bool placed = false;
      for (int64_t i = 1; i < 4; ++i)
        if (anyPart(test.subject, [i](const Expr *part) {
              return part->kind == Expr::Parameter && part->number == i;
            }))
          placed = op_.reads[i] = true;
      for (const std::string &name : placeholdersIn(test.text))
        if (test.text.starts_with("needs") && !checker_.find(name) &&
            std::ranges::count(op_.attrs, name, &Attr::key) == 0)
          throw Mistake{"{" + name + "} is no operand, result or attribute"};
      (placed ? op_.placement : op_.constraints).push_back(std::move(test));
    }
    if (op_.reads[3] && std::ranges::count(op_.attrs, "Symbol", &Attr::storage) == 0)
      throw Mistake{"`$symbol` is what the op's first SymbolKey names, and it has none"};
  }

  const Expr *typeOf(const Expr *value) {
    return checker_.primitive("TypeOf", checker_.typeSort, {value});
  }

  bool readsResult(const Expr *expr) const {
    return anyPart(expr, [&](const Expr *part) {
      return part->kind == Expr::SlotOf && op_.slots[part->number].role == Slot::Result;
    });
  }

  void tie(Slot &slot, const Expr *type) {
    if (!anyPart(type, [](const Expr *part) { return part->kind == Expr::Parameter; }))
      slot.fixedType = type;
    for (size_t other = 0; other < op_.slots.size(); ++other) {
      if (op_.slots[other].arity != Slot::One || type != typeOf(values_[other]))
        continue;
      unsigned from = slot.typeClass, to = op_.slots[other].typeClass;
      for (Slot &member : op_.slots)
        member.typeClass = member.typeClass == from ? to : member.typeClass;
    }
  }

  void constrain(size_t index) {
    Slot &slot = op_.slots[index];
    if (slot.pattern.kind == Syntax::Wild && slot.pattern.name.empty())
      return;
    std::vector<Test> tests;
    bool closed = checker_.isClosed(slot.pattern);
    if (closed)
      tie(slot, checker_.expr(slot.pattern, checker_.typeSort));
    if (slot.arity == Slot::One) {
      checker_.pattern(slot.pattern, typeOf(values_[index]), tests);
    } else {
      const Expr *each = checker_.make(Expr::Variable, checker_.valueSort);
      const Expr *holds = checker_.scoped([&] {
        std::vector<Test> own;
        checker_.pattern(slot.pattern, typeOf(each), own);
        return checker_.conjunction(own);
      });
      checker_.addTest(
          checker_.make(Expr::All, checker_.boolSort, {each, values_[index], holds}, nullptr, 1),
          true, "", tests);
    }
    for (Test &test : tests) {
      test.text = typeFault(slot);
      if (!closed && test.subject->sort != checker_.boolSort && !readsResult(test.subject))
        op_.shapeTests.push_back(test);
      op_.constraints.push_back(std::move(test));
    }
  }

  void inferResults() {
    std::vector<const Expr *> types;
    for (const Slot *result : op_.slotsOf(Slot::Result)) {
      if (result->arity != Slot::One || !checker_.isClosed(result->pattern))
        return;
      types.push_back(checker_.expr(result->pattern, checker_.typeSort));
      if (readsResult(types.back()))
        return;
    }
    if (types.size() == 1)
      op_.resultType = types[0];
    else if (!types.empty())
      op_.resultType = checker_.make(
          Expr::ResultsType, checker_.typeSort,
          {checker_.make(Expr::MakeList, checker_.model.listOf(checker_.typeSort), types)});
    op_.sameTypeAsFirst = types.size() == 1 && op_.slots[0].role == Slot::Operand &&
                          op_.slots[0].arity == Slot::One && types[0] == typeOf(values_[0]);
  }

  void checkMeaning() {
    Checker lanes(checker_.model);
    lanes.self = checker_.self;
    lanes.pureBecause = checker_.pureBecause;
    lanes.inMeaning = true;
    int64_t index = 0;
    for (const Slot *operand : op_.slotsOf(Slot::Operand))
      lanes.bind(operand->name, lanes.make(Expr::Lane, lanes.intSort, {}, nullptr, index++));
    for (const Syntax &syntax : op_.meansSyntax) {
      op_.means = lanes.expr(syntax, nullptr);
      const Sort *sort = op_.means->sort->element ? op_.means->sort->element : op_.means->sort;
      if (sort != lanes.intSort && sort != lanes.boolSort)
        throw Mistake{"`means` gives an Int, a Bool or a list of them, not " +
                      op_.means->sort->name};
    }
    for (const Syntax &syntax : op_.undefinedSyntax)
      op_.undefined = lanes.expr(syntax, lanes.boolSort);
    for (const Syntax &syntax : op_.poisonSyntax)
      op_.poison = lanes.expr(syntax, lanes.boolSort);
  }

  Checker checker_;
  Op &op_;
  std::vector<const Expr *> values_;
};

} // namespace

void checkOps(Model &model) {
  for (Ctor *ctor : model.all<Ctor>()) {
    try {
      checkCtor(model, *ctor);
    } catch (const Mistake &mistake) {
      reportError(*ctor, mistake);
    }
  }
  std::map<std::string, const Op *> byMnemonic;
  for (Op *op : model.all<Op>()) {
    try {
      if (auto [earlier, isNew] = byMnemonic.emplace(op->mnemonic, op); !isNew)
        throw Mistake{"`" + earlier->second->name + "` already defines " + op->mnemonic};
      OpChecker(model, *op).run();
    } catch (const Mistake &mistake) {
      reportError(*op, mistake);
    }
  }
}

} // namespace spirule::gen
