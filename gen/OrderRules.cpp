// Which of a head's rules goes first. Overlaps without a winner, and rules that can never fire, are
// errors, so the order of files decides nothing.
#include "Reasoner.h"
#include "RuleAnalyses.h"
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
  return std::ranges::count(b.under, a.original) != 0 || anyOf(a.over, [&](const Rule *next) {
           return next == b.original || (next != &a && namedWinner(*next, b));
         });
}

bool isBuiltInRival(const Rule &rival, const Rule &rule) {
  return rival.file->builtIn && !rule.file->builtIn;
}

/// Whether a test is about what made an operand, rather than about types, attributes or the target.
bool looksAtCode(const Test &test) {
  return anyPart(test.subject, [](const Expr *part) {
    bool readsType = part->kind == Expr::Call && part->decl->name.starts_with("Type");
    return !readsType && anyOf(part->args, [](const Expr *arg) {
      return arg->kind == Expr::SlotOf && !arg->sort->element;
    });
  });
}

std::string called(const Rule &rival, const Rule &rule) {
  return (isBuiltInRival(rival, rule) ? "the built-in `" : "`") + rival.name + "`";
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
  Orderer(const Model &model, const std::vector<Phase *> &phases, std::vector<Rule *> rules)
      : model_(model), phases_(phases), rules_(std::move(rules)) {}

  std::vector<const Rule *> order() {
    std::sort(rules_.begin(), rules_.end(), [](const Rule *a, const Rule *b) {
      return a->tests.size() != b->tests.size()
                 ? a->tests.size() < b->tests.size()
                 : std::tie(a->name, a->variant) < std::tie(b->name, b->variant);
    });
    for (size_t i = 0; i < rules_.size(); ++i) {
      checkAlone(*rules_[i]);
      for (size_t j = 0; j < i; ++j)
        if (!disjoint(*rules_[i], *rules_[j]) && meet(*rules_[i], *rules_[j]) &&
            !decide(*rules_[i], *rules_[j]))
          undecided_.emplace_back(rules_[i], rules_[j]);
    }
    placeAll();
    if (circular_)
      return ordered_;
    std::erase_if(undecided_, [&](auto pair) { return settle(*pair.first, *pair.second); });
    placeAll();
    return ordered_;
  }

  /// It runs the functions that tests call, so those must have their order.
  void check() {
    if (circular_)
      return;
    std::set<std::pair<const Rule *, const Rule *>> reported;
    for (auto [a, b] : undecided_) {
      if (isBuiltInRival(*a, *b))
        std::swap(a, b);
      if (!canBothMatch(*a, *b) || !reported.emplace(a->original, b->original).second)
        continue;
      reportError(*a, "overlaps " + called(*b, *a) + " on " + example(*a, *b) +
                          "; make their tests disjoint, or name the loser in `over`");
      reportNote(*b, "`" + b->name + "` is here");
    }
    for (const Rule *rule : rules_)
      if (reported.empty() && !rule->file->builtIn && rule->variant == 0 && rule->under.empty())
        checkOverride(*rule);
  }

private:
  /// Whether the signature of the rule's op can hold too.
  static bool isWellFormed(Reasoner &reasoner, const Rule &rule, Reasoner::Frame &frame) {
    const auto *op = rule.head->as<Op>();
    return !op || reasoner.passes(op->constraints, frame);
  }

  bool canBothMatch(const Rule &a, const Rule &b) const {
    Reasoner reasoner(model_, phasesOf(model_, a));
    return reasoner.possible([&] {
      Reasoner::Frame frame = reasoner.frameFor(*a.head);
      return reasoner.passes(a.tests, frame) && reasoner.passes(b.tests, frame) &&
             isWellFormed(reasoner, a, frame);
    });
  }

  /// Whether, in some phase, the rule can match where none of the winners does.
  bool getsItsTurn(const Rule &rule, const std::vector<const Rule *> &winners) const {
    return anyOf(phasesOf(model_, rule), [&](const Phase *phase) {
      Reasoner reasoner(model_, {phase});
      return reasoner.possible([&] {
        Reasoner::Frame frame = reasoner.frameFor(*rule.head);
        return reasoner.passes(rule.tests, frame) && isWellFormed(reasoner, rule, frame) &&
               !anyOf(winners, [&](const Rule *winner) {
                 return applies(*phase, *winner) && reasoner.passes(winner->tests, frame);
               });
      });
    });
  }

  /// Its author may not know of the built-in rules that go before a rule.
  void checkOverride(const Rule &rule) const {
    std::vector<const Rule *> winners;
    std::vector<std::string> names;
    const Rule *broad = nullptr;
    for (const Rule *winner : rules_) {
      if (!winner->file->builtIn || !rule.after.count(winner) || !canBothMatch(rule, *winner))
        continue;
      winners.push_back(winner);
      if (std::ranges::count(names, winner->name) == 0)
        names.push_back(winner->name);
      if (!broad && rule.over.empty() && rule.head->as<Op>() && !anyOf(winner->tests, looksAtCode))
        broad = winner;
    }
    if (winners.empty())
      return;
    std::string advice = "; to go first, give yours `[" + joined(names) +
                         "]` as its `over`, or to follow on purpose, as its `under`";
    bool beaten = !anyOf(rules_, [&](const Rule *way) {
      return way->original == &rule && getsItsTurn(*way, winners);
    });
    if (beaten)
      reportError(rule, "wherever it matches, a built-in rule wins" + advice);
    else if (broad)
      reportWarning(rule, "it gets only what " + called(*broad, rule) + " leaves" + advice);
    else
      return;
    const Rule &shown = beaten ? *winners[0] : *broad;
    reportNote(shown, "`" + shown.name + "` is here");
  }

  /// Whether two rules that neither wins over can be given an order.
  static bool settle(Rule &a, Rule &b) {
    auto yields = [](const Rule &rival, const Rule &rule) {
      return isBuiltInRival(rival, rule) && rival.group &&
             (rival.group->anyOrder || rival.group->givesWay);
    };
    if (follows(a, b) || (!follows(b, a) && yields(a, b)))
      a.after.insert(&b);
    else if (follows(b, a) || yields(b, a))
      b.after.insert(&a);
    else
      return a.group && b.group && a.group->anyOrder && b.group->anyOrder;
    return true;
  }

  void checkAlone(const Rule &rule) const {
    if (rule.variant != 0)
      return;
    if (disjoint(rule, rule))
      reportError(rule, "can never fire: its own tests exclude each other");
    if (rule.group && !anyOf(phases_, [&](const Phase *phase) { return applies(*phase, rule); }))
      reportError(rule, "can never fire: no phase selects its group `" + rule.group->name + "`");
    for (auto [field, rivals] : {std::pair("over", &rule.over), {"under", &rule.under}})
      for (const Rule *rival : *rivals)
        if (rival->head != rule.head)
          reportError(rule,
                      "names `" + rival->name + "` in `" + field + "`, which has another head");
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
    for (auto [rival, rule] : {std::pair(&a, &b), {&b, &a}})
      if (!aWins && !bWins && isBuiltInRival(*rival, *rule) && rival->group &&
          rival->group->givesWay)
        return false;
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
        !loser.hasVariants && winner.file->builtIn == loser.file->builtIn)
      reportError(loser, "can never fire: `" + winner.name + "` wins wherever it matches");
    return true;
  }

  static bool follows(const Rule &rule, const Rule &earlier) {
    return anyOf(rule.after,
                 [&](const Rule *next) { return next == &earlier || follows(*next, earlier); });
  }

  void placeAll() {
    placed_.clear();
    ordered_.clear();
    for (Rule *rule : rules_)
      place(*rule);
  }

  void place(const Rule &rule) {
    if (placed_.count(&rule))
      return;
    if (auto again = std::ranges::find(path_, &rule); again != path_.end()) {
      circular_ = true;
      std::vector<std::string> names;
      const Rule *blamed = &rule;
      for (; again != path_.end(); ++again) {
        names.push_back((*again)->name);
        blamed = blamed->file->builtIn ? *again : blamed;
      }
      return reportError(*blamed,
                         "these rules each yield to the next, in a circle: " + joined(names));
    }
    path_.push_back(&rule);
    for (size_t i = 0; !rule.after.empty() && i < rules_.size(); ++i)
      if (rule.after.count(rules_[i]))
        place(*rules_[i]);
    path_.pop_back();
    placed_.insert(&rule);
    ordered_.push_back(&rule);
  }

  const Model &model_;
  const std::vector<Phase *> &phases_;
  std::vector<Rule *> rules_;
  std::vector<const Rule *> ordered_;
  std::set<const Rule *> placed_;
  std::vector<const Rule *> path_;
  std::vector<std::pair<Rule *, Rule *>> undecided_;
  bool circular_ = false;
};

} // namespace

void orderRules(Model &model) {
  std::map<std::string, std::vector<Rule *>> byHead;
  for (Rule *rule : model.all<Rule>())
    byHead[rule->head->name].push_back(rule);
  std::vector<Phase *> phases = model.all<Phase>();
  std::deque<Orderer> orderers;
  for (auto &[name, rules] : byHead)
    model.rulesOf[rules[0]->head] = orderers.emplace_back(model, phases, rules).order();
  for (Orderer &orderer : orderers)
    orderer.check();
}

} // namespace spirule::gen
