#include "Prover.h"

#include "IntModels.h"
#include "Path.h"

#include <algorithm>
#include <ctime>

namespace spirule::prove {
namespace {

using gen::Expr;

/// Past so many ways that a source may go, only a few of their combinations are tried.
constexpr size_t kMostFreedoms = 6;

double secondsOfThread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// A rule's tests, with all but arithmetic and logic taken for unknown numbers.
class Outline {
public:
  explicit Outline(Formulas &formulas) : f_(formulas) {}

  Bits of(const gen::Test &test) {
    Bits holds = isAnyOf(test.subject, test.values);
    return test.negated ? f_.invert(holds) : holds;
  }

private:
  Bits isAnyOf(const Expr *subject, const std::vector<const Expr *> &values) {
    Bits any = f_.truth(false);
    for (const Expr *value : values)
      any = f_.either(any, f_.equal(of(subject), f_.constant(value->number, of(subject)->width)));
    return any;
  }

  Bits of(const Expr *expr) {
    const std::vector<const Expr *> &args = expr->args;
    unsigned width = expr->sort->form == gen::Sort::Bool ? 1 : 64;
    if (expr->kind == Expr::Literal && expr->sort->form != gen::Sort::Term)
      return f_.constant(expr->number, width);
    if (expr->kind == Expr::OneOf)
      return isAnyOf(args[0], {args.begin() + 1, args.end()});
    if (expr->kind == Expr::Equal)
      return f_.equal(of(args[0]), of(args[1]));
    if (expr->kind == Expr::Not)
      return f_.invert(of(args[0]));
    if (expr->kind == Expr::And || expr->kind == Expr::Or) {
      Bits whole = f_.truth(expr->kind == Expr::And);
      for (const Expr *arg : args)
        whole = expr->kind == Expr::And ? f_.both(whole, of(arg)) : f_.either(whole, of(arg));
      return whole;
    }
    if (expr->kind == Expr::Call && intModels().count(expr->decl->name))
      return intModels().at(expr->decl->name).compute(f_, of(args[0]), of(args.back()));
    return f_.variable(unknowns_.try_emplace(expr, unknowns_.size()).first->second, width);
  }

  Formulas &f_;
  std::map<const Expr *, size_t> unknowns_;
};

class Prover {
public:
  Prover(const Theory &theory, const Goal &goal, Cache &cache, Patience patience)
      : theory_(theory), goal_(goal), cache_(cache), patience_(patience) {}

  Verdict run() {
    if (goal_.phases.empty())
      return {.kind = Verdict::NeverFires, .reason = "no phase selects its group"};
    for (const std::vector<const gen::Phase *> &phases : goal_.phases)
      if (!explore(phases, 0))
        return verdict_;
    if (verdict_.kind != Verdict::Proved)
      explainSilence();
    if (!countsLanes_)
      limits_.forget("lanes");
    verdict_.limits = limits_.text();
    verdict_.consulted = {consulted_.begin(), consulted_.end()};
    return verdict_;
  }

private:
  /// Each of these gives false once the verdict is settled.
  bool explore(const std::vector<const gen::Phase *> &phases, unsigned coarseness) {
    Workspace workspace(theory_, cache_, patience_.timeoutMs);
    workspace.subject = goal_.rule;
    workspace.phases = phases;
    workspace.coarseness = coarseness;
    workspace.variations.seed(*goal_.rule);
    workspace.standIns = &goal_.standIns;
    do {
      if (secondsOfThread() - start_ > patience_.seconds)
        return fail(Verdict::Unproved, "time ran out after " + std::to_string(verdict_.paths) +
                                           " paths, mostly of " + workspace.choices.mainCauses());
      try {
        if (Path path(workspace); !follow(path))
          return false;
      } catch (const TooFine &) {
        return explore(phases, coarseness + 1);
      }
    } while (workspace.choices.advance());

    countsLanes_ |= workspace.countsLanes;
    for (const auto &[rule, branches] : workspace.computed)
      verdict_.reached[rule].insert(branches.begin(), branches.end());
    for (const auto &[function, callee] : workspace.callees)
      consulted_.insert(function->name);
    for (const gen::Decl *decl : workspace.consulted)
      consulted_.insert(decl->name);
    return true;
  }

  bool follow(Path &path) {
    bool applies = false;
    try {
      applies =
          goal_.claim ? path.runClaim(*goal_.claim, *goal_.rule) : path.runRewrite(*goal_.rule);
      testsPassed_ = std::max(testsPassed_, path.testsPassed);
      if (applies && !judge(path))
        return false;
    } catch (const Unmodelled &unmodelled) {
      // A gap that the rule's own branches lead to is caught with them.
      Data variation = path.variation();
      if (!unmodelled.isListed && !variation && !theory_.info(*goal_.rule).exemption)
        return fail(Verdict::Unproved, "there is no model of " + unmodelled.what);
      limits_.leaveOut(unmodelled.isListed ? "by way of " + unmodelled.what
                       : variation         ? "for " + describe(variation)
                                           : "where it needs " + unmodelled.what);
      gap_ = unmodelled.isListed ? "it goes through " + unmodelled.what + ", which is out of reach"
                                 : "there is no model of " + unmodelled.what;
    }
    path.followHints(applies);
    return true;
  }

  bool fail(Verdict::Kind kind, const std::string &reason) {
    verdict_.kind = kind;
    verdict_.reason = reason;
    return false;
  }

  bool judge(Path &path) {
    Formulas &f = path.f;
    Bits premise = path.premise();
    // The way that the source goes is settled wherever the path depends on it.
    Variables free;
    for (Bits freedom : path.freedoms)
      free |= freedom->variables & ~premise->variables;
    premise = path.freedoms.empty() ? premise : path.usual.of(premise);

    // One way must serve for all the faults that it bears on.
    std::vector<std::pair<Variables, std::vector<Fault>>> groups;
    for (const Fault &fault : path.faults) {
      std::pair<Variables, std::vector<Fault>> joined{fault.where->variables & free, {fault}};
      if (joined.first.any())
        std::erase_if(groups, [&](const auto &other) {
          if ((other.first & joined.first).none())
            return false;
          joined.first |= other.first;
          joined.second.insert(joined.second.begin(), other.second.begin(), other.second.end());
          return true;
        });
      groups.push_back(std::move(joined));
    }
    for (const auto &[variables, faults] : groups)
      if (!rulesOut(path, premise, faults, variables))
        return false;

    ++verdict_.paths;
    Bits example = f.both(premise, path.usual.of(path.example()));
    auto canHappen = [&](Bits where) {
      return path.workspace.solver.check(f.both(example, where)) == Answer::Possible;
    };
    path.noteSizes();
    limits_.add(path.limits);
    if (verdict_.kind != Verdict::Proved && canHappen(f.truth(true)))
      verdict_.kind = Verdict::Proved;
    for (const auto &[rule, branch, where] : path.taken)
      if (std::set<unsigned> &reached = verdict_.reached[theory_.info(*rule).key];
          !reached.count(branch) && canHappen(where))
        reached.insert(branch);
    return true;
  }

  /// Where a fault holds whichever of these ways the source goes.
  static Bits inEveryWay(Path &path, Bits wrong, const Variables &variables) {
    std::vector<Bits> ways, each;
    std::ranges::copy_if(path.freedoms, std::back_inserter(ways),
                         [&](Bits way) { return (way->variables & variables).any(); });
    bool triesAll = ways.size() <= kMostFreedoms;
    for (size_t k = 0; k < (triesAll ? size_t{1} << ways.size() : ways.size() + 2); ++k) {
      Substitution chosen(path.f);
      for (size_t i = 0; i < ways.size(); ++i)
        chosen.replace(ways[i],
                       path.f.truth(triesAll ? (k >> i & 1) != 0 : k == i || k == ways.size()));
      each.push_back(path.usual.of(chosen.of(wrong)));
    }
    return path.f.all(each);
  }

  bool rulesOut(Path &path, Bits premise, const std::vector<Fault> &faults,
                const Variables &variables) {
    Formulas &f = path.f;
    Solver &solver = path.workspace.solver;
    Bits any = f.truth(false);
    for (const Fault &fault : faults)
      any = f.either(any, fault.where);
    Bits wrong = f.both(premise, path.freedoms.empty() ? any : path.usual.of(any));
    if (variables.any()) {
      if (solver.check(wrong, Solver::WithLemmas) == Answer::Never)
        return true;
      Bits usually = std::exchange(wrong, f.both(premise, inEveryWay(path, any, variables)));
      if (solver.check(wrong, Solver::WithLemmas) == Answer::Never ||
          solver.check(usually) == Answer::Never)
        return true;
    }
    Answer answer = solver.check(wrong);
    if (answer == Answer::Never)
      return true;
    if (answer == Answer::Unknown || solver.findExample(wrong) != Answer::Possible)
      return fail(Verdict::Unproved, "the solver ran out of time on whether " + faults[0].what +
                                         ", for " + describe(path.data.list(path.givenTypes())));

    verdict_.counterexample = path.counterexample();
    std::set<std::string> used;
    for (const Taken &taken : path.taken)
      if (taken.rule != goal_.rule)
        used.insert(taken.rule->name);
    if (!used.empty())
      verdict_.counterexample.push_back("by way of " + gen::joined({used.begin(), used.end()}));
    auto found = std::ranges::find_if(
        faults, [&](const Fault &fault) { return solver.valueOf(fault.where) != 0; });
    return fail(Verdict::Refuted, (found == faults.end() ? faults[0] : *found).what);
  }

  /// No path applied.
  void explainSilence() {
    const std::vector<const gen::Test *> &tests = theory_.info(*goal_.rule).tests;
    Formulas f;
    Outline outline(f);
    Bits all = f.truth(true);
    for (const gen::Test *test : tests) {
      all = f.both(all, outline.of(*test));
      if (Solver(f, cache_, patience_.timeoutMs).check(all) == Answer::Never) {
        fail(Verdict::NeverFires, test->text + " cannot hold, given the tests before it");
        return;
      }
    }
    verdict_.reason = !gap_.empty() ? gap_
                      : testsPassed_ < tests.size()
                          ? "no op that the prover could make passes " + tests[testsPassed_]->text
                          : "it applies to no defined op that the prover could make";
  }

  const Theory &theory_;
  const Goal &goal_;
  Cache &cache_;
  Patience patience_;
  double start_ = secondsOfThread();
  Verdict verdict_;
  Limits limits_;
  std::set<std::string> consulted_;
  size_t testsPassed_ = 0;
  /// Why the last path that was left out was.
  std::string gap_;
  bool countsLanes_ = false;
};

} // namespace

Verdict prove(const Theory &theory, const Goal &goal, Cache &cache, Patience patience) {
  double start = secondsOfThread();
  Verdict verdict = Prover(theory, goal, cache, patience).run();
  verdict.seconds = secondsOfThread() - start;
  return verdict;
}

} // namespace spirule::prove
