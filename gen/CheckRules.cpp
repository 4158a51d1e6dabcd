// Whole rules, and the functions that rules define.
#include "Checker.h"
#include "RuleAnalyses.h"
#include "Stages.h"

#include <algorithm>

namespace spirule::gen {
namespace {

class RuleChecker {
public:
  RuleChecker(Model &model, Rule &rule) : checker_(model), rule_(rule) {}

  void run() {
    rule_.head = rule_.match.decl;
    function_ = rule_.head->as<Function>();
    checker_.trails = rule_.file->builtIn ? nullptr : &rule_.trails;
    checker_.at(rule_.match, [&] { function_ ? matchFunction() : matchOp(); });
    if (rule_.stepSyntax.empty())
      throw Mistake{"a rule needs at least one step, its result"};
    const Syntax steps{.kind = Syntax::List, .args = rule_.stepSyntax};
    for (size_t i = 0; i < steps.args.size(); ++i) {
      try {
        checker_.at(steps, [&] {
          checker_.at(steps.args[i], [&] { step(steps.args[i], i + 1 == steps.args.size()); });
        });
      } catch (Mistake &mistake) {
        mistake.message.insert(0, "step " + std::to_string(i + 1) + ": ");
        throw;
      }
    }
    checker_.finish();
    rule_.ways = waysThrough(rule_.tests);
    rule_.builds = checker_.effects != 0;
    rule_.names = std::move(checker_.names);
  }

private:
  using Ways = std::vector<std::vector<Test>>;

  Ways waysThrough(const std::vector<Test> &tests) {
    constexpr size_t kMostWays = 256;
    Ways ways = {{}};
    for (const Test &test : tests) {
      Ways options;
      if (test.subject->kind == (test.negated ? Expr::And : Expr::Or))
        for (const Expr *option : test.subject->args) {
          std::vector<Test> own;
          checker_.addTest(option, !test.negated, "", own);
          for (std::vector<Test> &way : waysThrough(own))
            options.push_back(std::move(way));
        }
      if (options.empty() || options.size() * ways.size() > kMostWays)
        options = {{test}};
      Ways longer;
      for (const std::vector<Test> &way : ways)
        for (const std::vector<Test> &option : options) {
          longer.push_back(way);
          longer.back().insert(longer.back().end(), option.begin(), option.end());
        }
      ways = std::move(longer);
    }
    return ways;
  }

  void matchFunction() {
    if (function_->primitive)
      throw Mistake{"`" + function_->name + "` is a primitive, so no rule can define it"};
    if (rule_.match.args.size() != function_->params.size())
      throw Mistake{"`" + function_->name + "` has " + std::to_string(function_->params.size()) +
                    " parameters, but the pattern has " + std::to_string(rule_.match.args.size())};
    checker_.pureBecause = "a pattern only looks";
    for (size_t i = 0; i < function_->params.size(); ++i)
      checker_.pattern(rule_.match.args[i],
                       checker_.make(Expr::Parameter, function_->params[i], {}, nullptr,
                                     static_cast<int64_t>(i)),
                       rule_.tests);
    checker_.pureBecause = function_->builds ? nullptr : "a Fn is pure; make it a Builder";
  }

  void matchOp() {
    root_ = checker_.make(Expr::Parameter, checker_.valueSort);
    if (!rule_.head->as<Op>() && !rule_.head->as<Trait>())
      throw Mistake{"a rule's head is an op, a trait or a function, not `" + rule_.head->name +
                    "`"};
    if (!rule_.group)
      throw Mistake{"a rewrite needs a group; write `let group = ... in`"};
    checker_.pureBecause = "a pattern only looks";
    checker_.bind(rule_.match.name, root_);
    if (const auto *op = rule_.head->as<Op>()) {
      checker_.opArguments(rule_.match, *op, root_, rule_.tests);
      checkNothingDropped(*op);
    } else if (rule_.match.args.size() > 1) {
      throw Mistake{"a trait's pattern has one argument, the list of operands"};
    } else if (!rule_.match.args.empty()) {
      checker_.pattern(
          rule_.match.args[0],
          checker_.primitive("OperandsOf", checker_.model.listOf(checker_.valueSort), {root_}),
          rule_.tests);
    }
    checker_.pureBecause = nullptr;
  }

  void checkNothingDropped(const Op &op) const {
    const std::vector<Syntax> &args = rule_.match.args;
    auto names = [&](auto accept) { return std::any_of(args.begin(), args.end(), accept); };
    bool refuses = !rule_.stepSyntax.empty() && rule_.stepSyntax.back().decl &&
                   rule_.stepSyntax.back().decl->name == "Refuse";
    if (refuses || names([](const Syntax &arg) { return arg.isForm("OtherAttrs"); }))
      return;
    for (const Attr *attr : op.attrs)
      if (attr->key != "operandSegmentSizes" &&
          !names([&](const Syntax &arg) { return arg.decl == attr; }))
        throw Mistake{"the attribute `" + attr->name + "` of " + op.mnemonic +
                      " would be dropped; match it, or write `(" + attr->name + " ?)`"};
  }

  void step(const Syntax &syntax, bool last) {
    bool built = checker_.effects != 0;
    const Expr *value = nullptr;
    if (Checker::isGuard(syntax) && !last) {
      std::vector<Test> tests;
      checker_.guard(syntax, tests);
      const Expr *condition = checker_.conjunction(tests);
      if (!condition->impure && built)
        throw Mistake{"`" + syntax.str() + "` can fail after an op is built; move it up"};
      if (!condition->impure) {
        for (const Test &test : tests)
          checker_.addTest(checker_.conjunction({test}), true, test.text, rule_.tests);
        return;
      }
      value = checker_.make(Expr::Guard, checker_.nothingSort, {condition});
    } else if (!last) {
      value = checker_.expr(syntax, nullptr);
      checkMiddleStep(syntax, value, built);
    } else if (function_) {
      value = checker_.expr(syntax, function_->result);
    } else {
      value = checker_.replacement(syntax, root_);
      checkReplacement(value);
    }
    rule_.steps.push_back({value, syntax.str()});
  }

  static void checkMiddleStep(const Syntax &syntax, const Expr *value, bool built) {
    if (value->impure)
      return;
    if (built && value->kind == Expr::Call && value->decl->as<Function>()->partial)
      throw Mistake{"`" + syntax.str() + "` can fail after an op is built; move it up"};
    if (syntax.name.empty() && value->sort->form == Sort::Bool)
      throw Mistake{"`" + syntax.str() + "` has no effect; to test it, write `(If ...)`"};
  }

  void checkReplacement(const Expr *value) const {
    const auto *op = rule_.head->as<Op>();
    std::vector<const Slot *> results =
        op ? op->slotsOf(Slot::Result) : std::vector<const Slot *>{};
    const Sort *given = value->sort->element ? value->sort->element : value->sort;
    bool needsValue = std::any_of(results.begin(), results.end(),
                                  [](const Slot *result) { return result->arity == Slot::One; });
    bool refuses = value->kind == Expr::Call && value->decl->name == "Refuse";
    if (needsValue && !refuses && given != checker_.valueSort)
      throw Mistake{"the last step is " + value->sort->name + ", but must give the result of " +
                    op->mnemonic};
  }

  Checker checker_;
  Rule &rule_;
  const Function *function_ = nullptr;
  const Expr *root_ = nullptr;
};

bool isData(const Sort *sort) { return sort->form != Sort::List && sort->form != Sort::Node; }

void checkFunction(const Function &function) {
  if (function.view && function.params.size() != 1)
    throw Mistake{"a View has one parameter"};
  if (function.primitive && (function.cached || function.hoisted || function.hook))
    throw Mistake{"only a function that rules define can be Cached, Hoisted or a Hook"};
  bool generic = function.result->isGeneric() ||
                 std::any_of(function.params.begin(), function.params.end(),
                             [](const Sort *sort) { return sort->isGeneric(); });
  if (generic && !function.primitive)
    throw Mistake{"only a primitive can take or give AnySort"};
  if ((function.cached || function.hoisted) &&
      (function.params.size() > 3 ||
       !std::all_of(function.params.begin(), function.params.end(), isData)))
    throw Mistake{"what is Cached or Hoisted has at most three parameters, none a list or a value"};
  if (function.cached && (function.builds || function.result->form == Sort::Node ||
                          (function.result->element && !isData(function.result->element))))
    throw Mistake{"what is Cached neither builds nor gives a part of the IR"};
  if (function.hoisted && (!function.builds || function.result->name != "Value"))
    throw Mistake{"only a Builder of one Value can be Hoisted"};
}

void checkSignature(const Decl &user, const char *field, const Function *function,
                    const std::vector<std::string> &wanted) {
  if (!function)
    return;
  std::vector<std::string> sorts;
  sorts.reserve(function->params.size() + 1);
  for (const Sort *param : function->params)
    sorts.push_back(param->name);
  sorts.push_back(function->result->name);
  if (sorts != wanted)
    reportError(user, std::string("`") + field + "` must be a function from " +
                          joined({wanted.begin(), wanted.end() - 1}) + " to " + wanted.back());
}

} // namespace

void checkRules(Model &model) {
  auto attempt = [](const Decl &decl, auto check) {
    try {
      check();
    } catch (const Mistake &mistake) {
      reportError(decl, mistake);
    }
  };
  for (const Function *function : model.all<Function>())
    attempt(*function, [&] { checkFunction(*function); });
  for (Rule *rule : model.all<Rule>())
    attempt(*rule, [&] {
      for (Rule *variant : expandVariants(model, *rule))
        RuleChecker(model, *variant).run();
    });
  for (const Dialect *dialect : model.all<Dialect>()) {
    checkSignature(*dialect, "intConstant", dialect->intConstant, {"Type", "Int", "Value"});
    checkSignature(*dialect, "floatConstant", dialect->floatConstant, {"Type", "Float", "Value"});
  }
  for (const Phase *phase : model.all<Phase>()) {
    checkSignature(*phase, "types", phase->types, {"Type", "Type"});
    checkSignature(*phase, "admits", phase->admits, {"OpName", "Bool"});
    checkSignature(*phase, "scope", phase->scope, {"Value", "Attribute", "Attribute"});
    checkSignature(*phase, "keeps", phase->keeps, {"Value", "Bool"});
    checkSignature(*phase, "fixedBlock", phase->fixedBlock, {"Block", "Bool"});
  }
  if (anyError())
    return;
  CallGraph calls(model);
  for (Function *function : model.all<Function>()) {
    const std::set<const Decl *> reached = calls.reachedFrom(function);
    function->recursive = reached.contains(function);
    // A result is remembered from one function and module to the next.
    function->cached = function->cached && std::ranges::none_of(reached, [](const Decl *callee) {
                         return callee->as<Function>()->looksAround;
                       });
  }
  for (const Rule *rule : model.all<Rule>())
    attempt(*rule, [&] { checkAccesses(model, calls, *rule); });
}

bool check(Model &model) {
  for (auto *stage : {checkOps, checkRules, orderRules, checkBuiltTypes})
    if (!anyError())
      stage(model);
  return !anyError();
}

} // namespace spirule::gen
