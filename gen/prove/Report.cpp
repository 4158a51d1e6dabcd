#include "Report.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <ctime>
#include <thread>

namespace spirule::prove {
namespace {

using gen::Rule;

std::string placeOf(const Rule &rule) {
  return rule.file->stem + ".td:" + std::to_string(rule.line) + ": " + rule.name;
}

double secondsOfThread() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

class Report {
public:
  Report(const Theory &theory, const Request &request) : theory_(theory), request_(request) {}

  bool run(AnswerCache &cache) {
    for (const Rule *rule : theory_.model.all<Rule>())
      if (!rule->head->as<gen::Function>() && isWanted(*rule) && !exemptionNaming(*rule))
        goals_.push_back({rule});
    for (const Claim &claim : theory_.claims)
      if (isWanted(*claim.steps))
        goals_.push_back({claim.steps, &claim});
    proveAll(cache);

    for (size_t i = 0; i < goals_.size(); ++i)
      if (verdicts_[i].kind == Verdict::Proved)
        for (const Rule *used : verdicts_[i].cases)
          provedIn_.emplace(used, goals_[i].rule);
    for (const Rule *rule : theory_.model.all<Rule>())
      account(*rule);
    for (const auto &[exemption, rules] : outOfReach_) {
      std::printf("out of reach: %s; tested by %s\n", exemption->reason.c_str(),
                  exemption->test.c_str());
      for (const Rule *rule : rules)
        std::printf("  %s\n", placeOf(*rule).c_str());
    }
    std::fputs(failures_.c_str(), stdout);
    std::printf("%zu questions went to the solver, and %zu were answered before\n", cache.solved,
                cache.reused);
    std::printf("%zu proved, %zu refuted, %zu unproved, %zu out of reach\n", proved_, refuted_,
                unproved_, exempt_);
    return refuted_ + unproved_ == 0;
  }

private:
  bool isWanted(const Rule &rule) const {
    if (request_.only.empty())
      return request_.all || theory_.inputs.count(rule.file->stem) != 0;
    return std::any_of(request_.only.begin(), request_.only.end(), [&](const std::string &name) {
      return rule.name == name || (rule.file->stem + ".td").starts_with(name);
    });
  }

  const Exemption *exemptionNaming(const Rule &rule) const {
    for (const Exemption &exemption : theory_.exemptions)
      if (exemption.rules.count(&rule))
        return &exemption;
    return nullptr;
  }

  /// The longest start of its file's name wins.
  const Exemption *exemptionOf(const Rule &rule) const {
    const Exemption *found = nullptr;
    size_t longest = 0;
    for (const Exemption &exemption : theory_.exemptions)
      for (const std::string &start : exemption.files)
        if (start.size() > longest && (rule.file->stem + ".td").starts_with(start)) {
          found = &exemption;
          longest = start.size();
        }
    return exemptionNaming(rule) ? exemptionNaming(rule) : found;
  }

  void proveAll(AnswerCache &cache) {
    verdicts_.resize(goals_.size());
    std::atomic<size_t> next = 0, done = 0;
    auto work = [&] {
      for (size_t i = next++; i < goals_.size(); i = next++) {
        double start = secondsOfThread();
        verdicts_[i] = prove(theory_, goals_[i], cache, request_.timeoutMs);
        std::fprintf(stderr, "[%zu/%zu] %s: %zu paths in %.2f s; %s\n", ++done, goals_.size(),
                     goals_[i].rule->name.c_str(), verdicts_[i].paths, secondsOfThread() - start,
                     verdicts_[i].kind == Verdict::Proved ? "proved" : verdicts_[i].reason.c_str());
      }
    };
    std::vector<std::jthread> others(std::max(request_.threads, 1U) - 1);
    for (std::jthread &thread : others)
      thread = std::jthread(work);
    work();
  }

  /// A claim, and what only proofs use, is no rule of the compiler's.
  bool isPartOfProofs(const Rule &rule) const {
    auto standsIn = [&](const StandIns &standIns) {
      return std::any_of(standIns.begin(), standIns.end(), [&](const auto &pair) {
        return pair.second == rule.head && pair.first != rule.head;
      });
    };
    return rule.head->file->stem.starts_with("proofs/") || standsIn(theory_.standIns) ||
           std::any_of(theory_.claims.begin(), theory_.claims.end(), [&](const Claim &claim) {
             return claim.steps == &rule || standsIn(claim.standIns);
           });
  }

  void account(const Rule &rule) {
    auto goal = std::find_if(goals_.begin(), goals_.end(),
                             [&](const Goal &each) { return each.rule == &rule; });
    if (goal != goals_.end())
      return accountGoal(*goal, verdicts_[goal - goals_.begin()]);
    const auto *function = rule.head->as<gen::Function>();
    if (!isWanted(rule) || (function && !function->builds) || isPartOfProofs(rule))
      return;
    if (auto user = provedIn_.find(&rule); user != provedIn_.end()) {
      ++proved_;
      std::printf("%s: proved as a part of %s\n", placeOf(rule).c_str(),
                  user->second->name.c_str());
    } else if (!exempt(rule)) {
      fail(rule, unproved_, "unproved: no proved rewrite or claim goes through it");
    }
  }

  void accountGoal(const Goal &goal, const Verdict &verdict) {
    const Rule &rule = *goal.rule;
    if (verdict.kind == Verdict::Proved) {
      proved_ += goal.claim ? 0 : 1;
      std::printf("%s: %s on %zu paths\n", placeOf(rule).c_str(), goal.claim ? "holds" : "proved",
                  verdict.paths);
    } else if (verdict.kind == Verdict::Refuted) {
      fail(rule, refuted_, "refuted: " + verdict.reason);
      for (const std::string &line : verdict.counterexample)
        failures_ += "  " + line + "\n";
      std::set<std::string> used;
      for (const Rule *each : verdict.cases)
        if (!isPartOfProofs(*each))
          used.insert(each->name);
      if (!used.empty())
        failures_ += "  by way of " + gen::joined({used.begin(), used.end()}) + "\n";
    } else if (verdict.kind != Verdict::TimedOut && !goal.claim && exempt(rule)) {
      return;
    } else if (verdict.kind == Verdict::NeverApplies && !goal.claim) {
      failures_ += placeOf(rule) + ": not counted: " + verdict.reason + "\n";
    } else {
      fail(rule, unproved_, "unproved: " + verdict.reason);
    }
  }

  bool exempt(const Rule &rule) {
    const Exemption *exemption = exemptionOf(rule);
    if (exemption) {
      ++exempt_;
      outOfReach_[exemption].push_back(&rule);
    }
    return exemption != nullptr;
  }

  void fail(const Rule &rule, size_t &count, const std::string &message) {
    ++count;
    failures_ += placeOf(rule) + ": " + message + "\n";
  }

  const Theory &theory_;
  const Request &request_;
  std::vector<Goal> goals_;
  std::vector<Verdict> verdicts_;
  std::map<const Rule *, const Rule *> provedIn_;
  /// The exemptions lie in one vector, so this is in their order.
  std::map<const Exemption *, std::vector<const Rule *>> outOfReach_;
  std::string failures_;
  size_t proved_ = 0, refuted_ = 0, unproved_ = 0, exempt_ = 0;
};

} // namespace

bool proveAndReport(const Theory &theory, const Request &request, AnswerCache &cache) {
  return Report(theory, request).run(cache);
}

} // namespace spirule::prove
