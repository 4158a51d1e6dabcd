#include "Survey.h"

#include "Fingerprints.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <thread>

namespace spirule::prove {
namespace {

using gen::Rule;

class Survey {
public:
  Survey(const Theory &theory, const Request &request, Cache &cache)
      : theory_(theory), request_(request), cache_(cache), fingerprints_(theory, request.program) {}

  std::vector<Finding> run() {
    proveEach([&](const Goal &goal) { return isWanted(*goal.rule); });
    for (const Rule *rule : rules_)
      if (rule->head->as<gen::Function>() && !rule->head->file->builtIn &&
          calls(reached_, *rule->head))
        called_.insert(rule);
    // A case of a builder is proved by whatever goes through it.
    std::set<const gen::Decl *> callers;
    for (const Rule *rule : rules_)
      if (isWanted(*rule) && isCase(*rule) && !theory_.info(*rule).exemption &&
          !missing(*rule).empty())
        callers.insert(rule->head);
    addCallers(callers);
    proveEach([&](const Goal &goal) { return callsAny(*goal.rule, callers); });

    std::vector<Finding> findings;
    for (const Rule *rule : rules_)
      if (std::optional<Finding> found = find(*rule); found && (isWanted(*rule) || failed(*rule)))
        if (!stopped_ || failed(*rule))
          add(*found, findings);
    for (const Finding &gap : std::vector(findings))
      for (Finding &finding : findings)
        if (gap.fails() && called_.count(gap.rule) && finding.status == Finding::Proved &&
            verdicts_.count(finding.rule) &&
            calls(verdicts_.at(finding.rule).reached, *gap.rule->head))
          finding = {Finding::Unproved, finding.rule,
                     "unproved: it may go through " + gap.rule->name + ", which is unproved"};
    return findings;
  }

private:
  /// A rule with several ways to match is as good as its worst.
  static void add(const Finding &finding, std::vector<Finding> &findings) {
    auto twin = std::ranges::find(findings, finding.rule->original,
                                  [](const Finding &each) { return each.rule->original; });
    if (twin == findings.end())
      findings.push_back(finding);
    else if (!twin->fails() && finding.fails())
      *twin = finding;
  }

  bool isWanted(const Rule &rule) const {
    if (called_.count(&rule))
      return true;
    if (request_.only.empty())
      return request_.all || theory_.inputs.count(rule.file) != 0;
    return std::ranges::any_of(request_.only, [&](const std::string &name) {
      return rule.name == name || (rule.file->stem + ".td").starts_with(name);
    });
  }

  const std::string &keyOf(const Rule &rule) const { return theory_.info(rule).key; }

  bool isCase(const Rule &rule) const {
    return rule.head->as<gen::Function>() && theory_.info(rule).role == RuleInfo::Builds;
  }

  bool failed(const Rule &rule) const {
    auto found = verdicts_.find(&rule);
    return found != verdicts_.end() && found->second.kind != Verdict::Proved;
  }

  static bool callsAny(const Rule &rule, const std::set<const gen::Decl *> &functions) {
    bool calls = false;
    if (!functions.empty())
      forEachPart(rule, [&](const gen::Expr *part) {
        calls |= part->kind == gen::Expr::Call && functions.count(part->decl);
      });
    return calls;
  }

  void addCallers(std::set<const gen::Decl *> &functions) const {
    for (size_t count = 0; count != functions.size();) {
      count = functions.size();
      for (const Rule *rule : rules_)
        if (isCase(*rule) && !functions.count(rule->head) && callsAny(*rule, functions))
          functions.insert(rule->head);
    }
  }

  void proveEach(const std::function<bool(const Goal &)> &isChosen) {
    std::vector<std::pair<double, const Goal *>> goals;
    for (const Goal &goal : theory_.goals) {
      const RuleInfo &info = theory_.info(*goal.rule);
      if (verdicts_.count(goal.rule) || info.isUntried() || info.branches.empty() ||
          !isChosen(goal))
        continue;
      std::optional<Verdict> last = cache_.find(info.key);
      if (last && last->basis == fingerprints_.basisOf(goal, last->consulted)) {
        note(goal, *last);
        continue;
      }
      // The longest go first, so that all threads end together; but a trial wants a quick failure.
      double seconds = last ? last->seconds : goal.claim ? 1 : 0;
      bool isAffected = last && last->reached.count(request_.mutated);
      goals.emplace_back(request_.mutated.empty() ? -seconds
                         : isAffected             ? -1 / (1 + seconds)
                                                  : seconds,
                         &goal);
    }
    std::ranges::stable_sort(goals, {}, &std::pair<double, const Goal *>::first);

    std::atomic<size_t> next = 0, done = 0;
    auto work = [&] {
      for (size_t i = next++; i < goals.size() && !stopped_; i = next++) {
        const Goal &goal = *goals[i].second;
        Verdict verdict = prove(theory_, goal, cache_, request_.patience);
        note(goal, verdict);
        if (!request_.mutated.empty()) {
          stopped_ = stopped_ || (spent_ += verdict.seconds) > request_.secondsForTrial;
          continue;
        }
        verdict.basis = fingerprints_.basisOf(goal, verdict.consulted);
        cache_.remember(keyOf(*goal.rule), verdict);
        std::fprintf(stderr, "[%zu/%zu] %s: %zu paths in %.2f s%s%s\n", ++done, goals.size(),
                     goal.rule->name.c_str(), static_cast<size_t>(verdict.paths), verdict.seconds,
                     verdict.reason.empty() ? "" : "; ", verdict.reason.c_str());
      }
    };
    std::vector<std::jthread> others(std::max(request_.threads, 1U) - 1);
    for (std::jthread &thread : others)
      thread = std::jthread(work);
    work();
  }

  void note(const Goal &goal, const Verdict &verdict) {
    std::lock_guard lock(mutex_);
    verdicts_[goal.rule] = verdict;
    if (verdict.kind != Verdict::Proved) {
      stopped_ = !request_.mutated.empty();
      return;
    }
    for (const auto &[rule, branches] : verdict.reached) {
      reached_[rule].insert(branches.begin(), branches.end());
      // The first in the files, whichever thread ends first.
      const Goal *&user = users_[rule];
      user = !branches.empty() && (!user || &goal < user) ? &goal : user;
    }
  }

  /// One line for each branch that no proved path takes.
  std::vector<std::string> missing(const Rule &rule) {
    const std::vector<Branch> &branches = theory_.info(rule).branches;
    auto reached = reached_.find(keyOf(rule));
    if (!branches.empty() && (reached == reached_.end() || !reached->second.count(0)))
      return {"no proved rewrite or claim goes through it"};
    std::vector<std::string> lines;
    for (unsigned i = 1; i < branches.size(); ++i)
      if (!reached->second.count(i))
        lines.push_back("no proved path reaches " + describe(rule, branches[i]));
    return lines;
  }

  bool calls(const Reached &reached, const gen::Decl &function) const {
    return std::ranges::any_of(theory_.model.rules(&function),
                               [&](const Rule *each) { return reached.count(keyOf(*each)) != 0; });
  }

  std::optional<Finding> find(const Rule &rule) {
    const RuleInfo &info = theory_.info(rule);
    auto found = verdicts_.find(&rule);
    const Verdict *verdict = found == verdicts_.end() ? nullptr : &found->second;
    if (!verdict && (info.role == RuleInfo::Serves ||
                     (info.role == RuleInfo::Computes && !called_.count(&rule))))
      return std::nullopt;
    if (verdict && verdict->kind == Verdict::Refuted) {
      std::vector<std::string> lines = {"refuted: " + verdict->reason};
      lines.insert(lines.end(), verdict->counterexample.begin(), verdict->counterexample.end());
      return Finding{Finding::Refuted, &rule, gen::joined(lines, "\n  ")};
    }
    if (verdict && verdict->kind != Verdict::Proved)
      return Finding{
          Finding::Unproved, &rule,
          (verdict->kind == Verdict::NeverFires ? "error: it can never fire: " : "unproved: ") +
              verdict->reason};
    std::string extent =
        verdict ? " on " + std::to_string(verdict->paths) + " paths" + verdict->limits : "";
    if (info.role == RuleInfo::Serves)
      return Finding{Finding::Holds, &rule, "holds" + extent};
    if (info.branches.empty())
      return info.role == RuleInfo::Builds
                 ? std::optional(Finding{Finding::Holds, &rule, "only refuses"})
                 : std::nullopt;

    std::vector<std::string> gaps = missing(rule);
    if (info.isUntried() || (info.exemption && (verdict || !gaps.empty())))
      return Finding{Finding::OutOfReach, &rule,
                     info.isUntried()
                         ? ""
                         : (verdict ? "proved in part" + extent : "proved in part") +
                               (gaps.empty() ? "" : "\n    " + gen::joined(gaps, "\n    "))};
    if (!gaps.empty())
      return Finding{Finding::Unproved, &rule, "unproved: " + gen::joined(gaps, "\n  ")};
    if (info.role == RuleInfo::Computes)
      return std::nullopt;
    return Finding{Finding::Proved, &rule,
                   verdict ? "proved" + extent
                           : "proved as a part of " + users_.at(keyOf(rule))->rule->name};
  }

  const Theory &theory_;
  const Request &request_;
  Cache &cache_;
  Fingerprints fingerprints_;
  std::vector<Rule *> rules_ = theory_.model.all<Rule>();
  /// The cases of a user's own functions that a proof has called. Even the plain ones count, where
  /// those that are built in serve more than proofs can reach.
  std::set<const Rule *> called_;
  std::mutex mutex_;
  std::map<const Rule *, Verdict> verdicts_;
  Reached reached_;
  std::map<std::string, const Goal *> users_;
  std::atomic<bool> stopped_ = false;
  std::atomic<double> spent_ = 0;
};

} // namespace

std::vector<Finding> survey(const Theory &theory, const Request &request, Cache &cache) {
  return Survey(theory, request, cache).run();
}

std::string placeOf(const Rule &rule) {
  return rule.file->stem + ".td:" + std::to_string(rule.line) + ": " + rule.name;
}

} // namespace spirule::prove
