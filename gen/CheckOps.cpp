// Op definitions: their constraints, inferred result types and meanings.
#include "Checker.h"
#include "Stages.h"
#include "support/Format.h"

#include <algorithm>

namespace spirule::gen {
namespace {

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
    for (const Syntax &step : op_.verifySyntax) {
      if (Checker::isGuard(step))
        checker_.guard(step, op_.constraints);
      else if (const Expr *value = checker_.expr(step, nullptr); step.name.empty())
        checker_.addTest(checker_.expr(step, checker_.boolSort), true, step.str(), op_.constraints);
      else if (value->canFail)
        checker_.addTest(checker_.make(Expr::Succeeds, checker_.boolSort, {value}), true,
                         step.str(), op_.constraints);
    }
    checkMeaning();
    checkFormat();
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

  void checkFormat() const {
    if (op_.format.empty())
      return;
    FormatSignature signature;
    std::vector<std::string_view> *byRole[] = {&signature.operands, &signature.successors,
                                               &signature.regions, &signature.results};
    for (const Slot &slot : op_.slots)
      byRole[slot.role]->push_back(slot.name);
    for (const Attr *attr : op_.attrs)
      signature.attributes.push_back(attr->key);
    Format format;
    if (std::string fault = compileFormat(op_.format, signature, format); !fault.empty())
      throw Mistake{"in the format \"" + op_.format + "\": " + fault};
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
      test.text = "the type of " +
                  (slot.name.empty() ? (slot.role == Slot::Result ? "the result" : "an operand")
                                     : "`" + slot.name + "`") +
                  " must match " + slot.pattern.str();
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
  std::map<std::string, const Op *> byMnemonic;
  for (Op *op : model.all<Op>()) {
    try {
      if (auto [earlier, isNew] = byMnemonic.emplace(op->mnemonic, op); !isNew)
        throw Mistake{"`" + earlier->second->name + "` already defines " + op->mnemonic};
      OpChecker(model, *op).run();
    } catch (const Mistake &mistake) {
      reportError(*op, mistake.message);
    }
  }
}

} // namespace spirule::gen
