// Memory may change between an op and its user. A rule that looks through an access, or moves one,
// must ask whether it does.
#include "RuleAnalyses.h"

#include <algorithm>
#include <utility>

namespace spirule::gen {
namespace {

bool isCall(const Expr *expr, std::string_view name) {
  return expr->kind == Expr::Call && expr->decl->name == name;
}

bool asksOrder(const Decl *decl) { return decl->as<Function>()->asksOrder; }

/// Whether it is an operand of a parameter, an operand of that, and so on.
bool isBehindOperands(const Expr *expr, bool anyStep = false) {
  if (expr->kind == Expr::Parameter)
    return anyStep;
  bool isOperand =
      expr->kind == Expr::SlotOf && expr->decl->as<Op>()->slots[expr->number].role == Slot::Operand;
  if (isOperand || isCall(expr, "OperandsOf"))
    return isBehindOperands(expr->args[0], true);
  return (isCall(expr, "At") || isCall(expr, "Last") || isCall(expr, "Drop") ||
          isCall(expr, "OwnerOf")) &&
         isBehindOperands(expr->args[0], anyStep);
}

class AccessCheck {
public:
  AccessCheck(const Model &model, const CallGraph &calls, const Rule &rule)
      : model_(model), calls_(calls), rule_(rule),
        effectless_(model.named<Trait>("Pure")->mask | model.named<Trait>("Terminator")->mask) {}

  /// An access behind the operands whose own operands the rule takes, without asking about it.
  const Op *lookedThrough() const {
    const Op *found = nullptr;
    auto look = [&](const Expr *part) {
      for (size_t i = 0; i < part->args.size(); ++i)
        if (isBehindOperands(part->args[i]))
          if (const Op *access = opened(part, i); access && !asksAbout(part->args[i]))
            found = access;
    };
    anyPart(rule_, [&](const Expr *user) {
      if (!isCall(user, "TypeOf"))
        std::ranges::for_each(user->args, look);
      return found != nullptr;
    });
    look(rule_.steps.back().expr);
    return found;
  }

  /// Whether the rule itself takes away, or builds elsewhere, an op that may have an effect.
  bool movesEffects() const {
    return anyPart(rule_, [&](const Expr *part) {
      if (isCall(part, "ReplaceOp"))
        return !isKnownEffectless(part->args[0]);
      return isCall(part, "InsertBefore") && anyPart(part->args[1], [&](const Expr *inner) {
               return inner->kind == Expr::Build && isAccess(*inner->decl->as<Op>());
             });
    });
  }

private:
  /// An allocation has no fixed first operand. A dialect in which no op reads has no memory.
  bool isAccess(const Op &op) const {
    uint32_t reads = model_.named<Trait>("ReadsOnly")->mask;
    return (op.traits & effectless_) == 0 && op.slotsOf(Slot::Region).empty() &&
           !op.slots.empty() && op.slots[0].role == Slot::Operand &&
           op.slots[0].arity == Slot::One &&
           std::ranges::any_of(model_.all<Op>(), [&](const Op *other) {
             return other->dialect == op.dialect && (other->traits & reads) != 0;
           });
  }

  /// The access that an argument is taken for, if the expression gives an operand of it.
  const Op *opened(const Expr *expr, size_t argument) const {
    if (expr->kind == Expr::SlotOf)
      return isAccess(*expr->decl->as<Op>()) ? expr->decl->as<Op>() : nullptr;
    if (expr->kind == Expr::Call && !expr->decl->as<Function>()->primitive)
      for (const Rule *callee : calls_.rulesOf(expr->decl))
        if (const Expr *result = callee->steps.back().expr;
            result->kind == Expr::SlotOf && result->args[0]->kind == Expr::Parameter &&
            std::cmp_equal(result->args[0]->number, argument) && opened(result, 0))
          return opened(result, 0);
    return nullptr;
  }

  bool asksAbout(const Expr *access) const {
    return anyPart(rule_, [&](const Expr *part) {
      return part->kind == Expr::Call && asksOrder(part->decl) &&
             std::ranges::count(part->args, access) != 0;
    });
  }

  bool isKnownEffectless(const Expr *op) const {
    auto says = [&](const Expr *subject, auto first, auto last) {
      return subject->kind == Expr::KindOf && subject->args[0] == op &&
             std::all_of(first, last, [&](const Expr *kind) {
               return (kind->decl->as<Op>()->traits & effectless_) != 0;
             });
    };
    return std::ranges::any_of(rule_.tests,
                               [&](const Test &test) {
                                 return !test.negated &&
                                        says(test.subject, test.values.begin(), test.values.end());
                               }) ||
           anyPart(rule_, [&](const Expr *part) {
             if (isCall(part, "HasTrait"))
               return part->args[0] == op && (part->args[1]->number & effectless_) != 0;
             return part->kind == Expr::OneOf &&
                    says(part->args[0], part->args.begin() + 1, part->args.end());
           });
  }

  const Model &model_;
  const CallGraph &calls_;
  const Rule &rule_;
  uint32_t effectless_;
};

} // namespace

void checkAccesses(const Model &model, const CallGraph &calls, const Rule &rule) {
  const auto *function = rule.head->as<Function>();
  if (function && !function->builds)
    return;
  if (const Op *access = AccessCheck(model, calls, rule).lookedThrough())
    throw Mistake{"it looks through a " + access->mnemonic +
                  ", though memory may have changed since; name that op, and ask "
                  "`(Unwritten $access, $op)`"};
  if (function || !rule.builds || !model.byName.count("ReplaceOp"))
    return;
  std::set<const Decl *> reached = calls.reachedFrom(&rule);
  if ((!reached.count(model.named<Function>("ReplaceOp")) &&
       !reached.count(model.named<Function>("InsertBefore"))) ||
      std::ranges::any_of(reached, asksOrder))
    return;
  for (const Rule *part : model.all<Rule>())
    if ((part == &rule || reached.count(part->head)) &&
        AccessCheck(model, calls, *part).movesEffects())
      throw Mistake{"it moves or drops another op that may be an access; ask `(Unwritten $access, "
                    "$op)` or `(Untouched $access, $op)`, or match that op as a pure one"};
}

} // namespace spirule::gen
