// Which of a head's rules goes first. Overlaps without a winner, and rules that can never fire, are
// errors, so the order of files decides nothing.
#include "Stages.h"

#include <algorithm>

namespace spirule::gen {
namespace {

template <class Range, class Predicate> bool anyOf(const Range &range, Predicate predicate) {
  return std::any_of(range.begin(), range.end(), predicate);
}

using Tests = std::vector<Test>;

bool disjoint(const Tests &a, const Tests &b) {
  return anyOf(
      a, [&](const Test &x) { return anyOf(b, [&](const Test &y) { return x.excludes(y); }); });
}

bool narrows(const Tests &a, const Tests &b) {
  return !anyOf(
      b, [&](const Test &y) { return !anyOf(a, [&](const Test &x) { return x.implies(y); }); });
}

bool disjoint(const Rule &a, const Rule &b) {
  return disjoint(a.tests, b.tests) || !anyOf(a.ways, [&](const Tests &x) {
           return anyOf(b.ways, [&](const Tests &y) { return !disjoint(x, y); });
         });
}

/// Whether `b`'s tests hold wherever `a`'s do.
bool narrows(const Rule &a, const Rule &b) {
  return narrows(a.tests, b.tests) || !anyOf(a.ways, [&](const Tests &x) {
           return !anyOf(b.ways, [&](const Tests &y) { return narrows(x, y); });
         });
}

bool groupWins(const Group *a, const Group *b) {
  return a && anyOf(a->over, [&](const Group *next) { return next == b || groupWins(next, b); });
}

bool namedWinner(const Rule &a, const Rule &b) {
  return anyOf(a.over,
               [&](const Rule *next) { return next == b.original || namedWinner(*next, b); });
}

std::string example(const Rule &a, const Rule &b) {
  std::vector<std::string> facts;
  for (const Rule *rule : {&a, &b})
    for (const Test &test : rule->tests)
      if (std::find(facts.begin(), facts.end(), test.text) == facts.end())
        facts.push_back(test.text);
  const auto *op = a.head->as<Op>();
  std::string subject = op                    ? op->mnemonic
                        : a.head->as<Trait>() ? a.head->name + " op"
                                              : "call of " + a.head->name;
  return facts.empty() ? "every " + subject : "a " + subject + " with " + joined(facts, " and ");
}

class Orderer {
public:
  Orderer(const std::vector<Phase *> &phases, std::vector<Rule *> rules)
      : phases_(phases), rules_(std::move(rules)) {}

  std::vector<const Rule *> run() {
    std::sort(rules_.begin(), rules_.end(), [](const Rule *a, const Rule *b) {
      return a->tests.size() != b->tests.size()
                 ? a->tests.size() < b->tests.size()
                 : std::tie(a->name, a->variant) < std::tie(b->name, b->variant);
    });
    std::vector<std::pair<Rule *, Rule *>> undecided;
    for (size_t i = 0; i < rules_.size(); ++i) {
      checkAlone(*rules_[i]);
      for (size_t j = 0; j < i; ++j)
        if (!disjoint(*rules_[i], *rules_[j]) && meet(*rules_[i], *rules_[j]) &&
            !decide(*rules_[i], *rules_[j]))
          undecided.emplace_back(rules_[i], rules_[j]);
    }
    for (Rule *rule : rules_)
      place(*rule);
    if (circular_)
      return ordered_;
    for (auto [a, b] : undecided) {
      if (follows(*a, *b)) {
        a->after.insert(b);
      } else if (follows(*b, *a)) {
        b->after.insert(a);
      } else if (a->group && b->group && a->group->anyOrder && b->group->anyOrder) {
        continue;
      } else if (reported_.emplace(a->original, b->original).second) {
        reportError(*a, "overlaps `" + b->name + "` on " + example(*a, *b) +
                            "; make their tests disjoint, or name the loser in `over`");
        reportNote(*b, "`" + b->name + "` is here");
      }
    }
    return ordered_;
  }

private:
  static bool applies(const Phase &phase, const Rule &rule) {
    return rule.head->as<Function>() ? phase.includes(rule.group) : phase.selects(rule.group);
  }

  void checkAlone(const Rule &rule) const {
    if (rule.variant != 0)
      return;
    if (disjoint(rule, rule))
      reportError(rule, "can never fire: its own tests exclude each other");
    if (rule.group && !anyOf(phases_, [&](const Phase *phase) { return applies(*phase, rule); }))
      reportError(rule, "can never fire: no phase selects its group `" + rule.group->name + "`");
    for (const Rule *loser : rule.over)
      if (loser->head != rule.head)
        reportError(rule, "names `" + loser->name + "` in `over`, which has another head");
  }

  bool meet(const Rule &a, const Rule &b) const {
    return !a.group || !b.group || anyOf(phases_, [&](const Phase *phase) {
      return applies(*phase, a) && applies(*phase, b);
    });
  }

  /// In a conversion, even a plain op may be refused: the target may lack it or its operands.
  bool mayDecline(const Rule &rule) const {
    bool converts = anyOf(phases_, [&](const Phase *phase) {
      return phase->types && (!rule.group || phase->selects(rule.group));
    });
    return anyOf(rule.steps, [&](const Step &step) {
      return anyPart(step.expr, [&](const Expr *part) {
        return part->kind == Expr::Guard || (part->kind == Expr::Build && converts) ||
               (part->kind == Expr::Call && part->decl->as<Function>()->canFail());
      });
    });
  }

  bool decide(Rule &a, Rule &b) const {
    // Ways to match one rule have no order among them but the one that others give them.
    if (a.original == b.original)
      return true;
    bool aWins = b.isDefault || namedWinner(a, b), bWins = a.isDefault || namedWinner(b, a);
    if (!aWins && !bWins) {
      aWins = groupWins(a.group, b.group);
      bWins = groupWins(b.group, a.group);
    }
    if (!aWins && !bWins) {
      aWins = narrows(a, b);
      bWins = narrows(b, a);
    }
    if (aWins == bWins)
      return false;
    Rule &winner = aWins ? a : b, &loser = aWins ? b : a;
    loser.after.insert(&winner);
    if (winner.group == loser.group && narrows(loser, winner) && !mayDecline(winner) &&
        !loser.hasVariants)
      reportError(loser, "can never fire: `" + winner.name + "` wins wherever it matches");
    return true;
  }

  static bool follows(const Rule &rule, const Rule &earlier) {
    return anyOf(rule.after,
                 [&](const Rule *next) { return next == &earlier || follows(*next, earlier); });
  }

  void place(const Rule &rule) {
    if (placed_.count(&rule))
      return;
    if (auto again = std::find(path_.begin(), path_.end(), rule.name); again != path_.end()) {
      circular_ = true;
      return reportError(rule, "these rules each yield to the next, in a circle: " +
                                   joined({again, path_.end()}));
    }
    path_.push_back(rule.name);
    for (size_t i = 0; !rule.after.empty() && i < rules_.size(); ++i)
      if (rule.after.count(rules_[i]))
        place(*rules_[i]);
    path_.pop_back();
    placed_.insert(&rule);
    ordered_.push_back(&rule);
  }

  const std::vector<Phase *> &phases_;
  std::vector<Rule *> rules_;
  std::vector<const Rule *> ordered_;
  std::set<const Rule *> placed_;
  std::vector<std::string> path_;
  std::set<std::pair<const Rule *, const Rule *>> reported_;
  bool circular_ = false;
};

} // namespace

void orderRules(Model &model) {
  std::map<std::string, std::vector<Rule *>> byHead;
  for (Rule *rule : model.all<Rule>())
    byHead[rule->head->name].push_back(rule);
  std::vector<Phase *> phases = model.all<Phase>();
  for (auto &[name, rules] : byHead)
    model.rulesOf[rules[0]->head] = Orderer(phases, rules).run();
}

} // namespace spirule::gen
