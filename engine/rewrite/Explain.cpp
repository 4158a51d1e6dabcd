// Says which rule fired and why the others did not, by running a match with tracing on. The fast
// path carries no strings.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"
#include "rewrite/Coverage.h"

#include <algorithm>
#include <utility>

namespace spirule {
namespace {

constexpr size_t kMostCauses = 4;

void addOnce(std::vector<std::string> &texts, std::string text) {
  if (std::find(texts.begin(), texts.end(), text) == texts.end())
    texts.push_back(std::move(text));
}

std::string joined(const std::vector<std::string> &texts, const char *separator, size_t most) {
  std::string all;
  for (size_t i = 0; i < texts.size() && i < most; ++i)
    all.append(i == 0 ? "" : separator).append(texts[i]);
  return all;
}

struct Account {
  /// One for each rule that was tried.
  std::vector<std::string> notes;
  /// In the user's words, for the headline.
  std::vector<std::string> causes;
};

/// The matcher may test the pattern of a rule before it sees that the phase lacks that rule.
bool isSelected(const Driver &driver, std::string_view name) {
  Span<RuleInfo> rules = driver.rw.rules.rules;
  for (uint32_t i = 0; i < rules.size(); ++i)
    if (name == rules[i].name)
      return driver.isSelected(i);
  return true;
}

/// If `running` is given, only the rules of its phase get a note.
Account account(const std::vector<Driver::Event> &events, const Driver *running = nullptr) {
  Account result;
  std::vector<std::string> causes, missed;
  std::string detail;
  for (const Driver::Event &event : events) {
    if (!event.test) {
      addOnce(causes, event.cause);
      addOnce(result.causes, event.cause);
    } else if (!event.rule) {
      detail = std::string("no case of ") + event.test + " applies";
    } else if (event.depth != 0) {
      detail = std::string("for an op that it builds, ") + event.rule + " stopped at " + event.test;
    } else if (!running || isSelected(*running, event.rule)) {
      size_t before = missed.size();
      addOnce(missed, event.rule);
      std::string why = causes.empty() ? detail : joined(causes, "; ", kMostCauses);
      if (missed.size() != before)
        result.notes.push_back(std::string(event.rule) + " stopped at " + event.test +
                               (why.empty() ? "" : ": " + why));
      causes.clear();
      detail.clear();
    }
  }
  return result;
}

} // namespace

void Rewriter::recordMiss(const char *rule, const char *test) {
  driver_->events.push_back({driver_->depth, rule, test, {}, driver_->exhausted});
}

void Rewriter::because(std::string_view reason) {
  if (tracing_)
    driver_->events.push_back({driver_->depth, nullptr, nullptr, std::string(reason)});
}

void recordFiredRules(Rewriter &rewriter, uint8_t *fired) { rewriter.driver().recordInto(fired); }

void Rewriter::recordFired(const uint32_t &first, uint32_t more) {
  uint32_t rule = first + more;
  driver_->lastFired = rule;
  if (uint8_t *fired = driver_->firedRules)
    __atomic_store_n(&fired[rule], 1, __ATOMIC_RELAXED);
}

bool Rewriter::enterCall(const char *function) {
  if (callDepth_ >= Driver::kMaxCallDepth && !driver_->exhausted) {
    driver_->exhausted = true;
    driver_->endlessFunction = function;
  }
  if (driver_->exhausted && callDepth_ != 0)
    return false;
  ++callDepth_;
  return true;
}

std::string Driver::opName(Op op) const {
  const Node &node = (*rw.body)[op];
  if (auto opaque = rw.terms.as<OpaqueOp>(node.attrs); opaque && node.kind == node::Opaque)
    return std::string(rw.terms.text(opaque->name));
  const char *name = rw.rules.ops[node.kind].name;
  return name ? name : "function";
}

std::string Driver::describe(Type type) const { return rw.rules.show(rw.rules, rw.terms, type); }

std::vector<Driver::Event> Driver::trace(const std::function<void()> &query) {
  std::vector<Event> outer = std::exchange(events, {});
  bool wasTracing = std::exchange(rw.tracing_, true);
  rw.forgetCached();
  query();
  rw.tracing_ = wasTracing;
  return std::exchange(events, std::move(outer));
}

void Driver::stop(Report report) {
  reports->push_back(std::move(report));
  stopped = true;
}

bool Driver::matchAndExplain(Op op) {
  bool matched = false;
  size_t position = reports->size();
  std::vector<Event> recorded = trace([&] { matched = matchInput(op); });
  const OpPlan &plan = plans[rw.body->kind(op)];
  if (stopped || (!matched && (plan.illegal || (plan.target && !plan.input))) ||
      rw.body->kind(op) == node::Unit)
    return matched;

  Report report{Severity::Remark, (*rw.body)[op].location, "'" + opName(op) + "' ",
                account(recorded, this).notes};
  if (matched) {
    const RuleInfo &rule = rw.rules.rules[lastFired];
    report.message += std::string("is rewritten by ") + rule.name + " (" + rule.file + ":" +
                      std::to_string(rule.line) + ")";
    for (const RuleInfo &other : rw.rules.rules) {
      bool tried = std::any_of(recorded.begin(), recorded.end(), [&](const Event &event) {
        return event.depth == 0 && event.rule && std::string_view(event.rule) == other.name;
      });
      if (other.op == rw.body->kind(op) && &other != &rule && !tried &&
          isSelected(static_cast<uint32_t>(&other - rw.rules.rules.data())))
        report.notes.push_back(std::string(other.name) + " was not reached: " + rule.name +
                               " goes first");
    }
  } else {
    report.message += report.notes.empty()
                          ? std::string("stays: ") + phase->name + " has no rule for it"
                          : "stays: no rule applies";
  }
  // Before the remarks on the ops in its regions.
  reports->insert(reports->begin() + static_cast<ptrdiff_t>(position), std::move(report));
  return matched;
}

void Driver::explainMisfit(Op op) {
  rw.because("the operands of the " + opName(op) + " that it builds do not fit");
}

void Driver::reportUnmatched(Op op) {
  Account why = account(trace([&] { matchInput(op); }), this);
  if (stopped)
    return;
  // A pass uses MLIR's words, which tests expect.
  std::string message =
      phase->total && !*phase->flag ? "no rule lowers '" : "failed to legalize operation '";
  message += opName(op) + (phase->total ? "'" : "' that was explicitly marked illegal");
  if (rw.body->kind(op) == node::Opaque)
    message += ": its dialect is unknown";
  else if (!why.causes.empty())
    message += ": " + joined(why.causes, "; ", kMostCauses);
  for (size_t i = 0; i < plannedDisabled_.size(); ++i)
    if (plannedDisabled_[i] != 0 && rw.rules.rules[i].op == rw.body->kind(op))
      why.notes.push_back(std::string(rw.rules.rules[i].name) + " is disabled");
  stop({Severity::Error, (*rw.body)[op].location, std::move(message), std::move(why.notes)});
}

void Driver::reportExhaustion(Op op) {
  std::string message = "rewriting '" + opName(op) + "' does not end: ";
  if (endlessFunction) {
    message += std::string(endlessFunction) + " calls itself more than " +
               std::to_string(kMaxCallDepth) + " deep";
  } else {
    // As the stack unwinds, the first miss at each depth is the rule that was building there.
    exhausted = false;
    std::vector<std::string> names;
    uint32_t unwound = kMaxDepth + 1;
    for (const Event &event : trace([&] { matchInput(op); }))
      if (event.afterExhaustion && event.rule && event.depth < unwound) {
        unwound = event.depth;
        addOnce(names, event.rule);
      }
    std::sort(names.begin(), names.end());
    message += "these rules undo each other, " + std::to_string(kMaxDepth) +
               " deep: " + joined(names, ", ", names.size());
  }
  exhausted = false;
  if (!stopped)
    stop({Severity::Error, (*rw.body)[op].location, std::move(message)});
}

std::vector<std::string> causesOf(Rewriter &rewriter, const std::function<void()> &query) {
  return account(rewriter.driver().trace(query)).causes;
}

} // namespace spirule
