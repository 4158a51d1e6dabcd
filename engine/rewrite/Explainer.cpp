#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"
#include "rewrite/Coverage.h"

#include <algorithm>
#include <utility>

namespace spirule {
namespace {

using Event = Explainer::Event;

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

/// As in `(i32, i32) -> (i1)`.
std::string signatureOf(const Rewriter &rw, Op op) {
  const Body &body = *rw.body;
  std::vector<std::string> operands, results;
  for (Value operand : body.operands(op))
    operands.push_back(rw.rules.show(rw.rules, rw.terms, body.type(operand)));
  for (uint32_t i = 0; i < body.resultCount(op); ++i)
    results.push_back(rw.rules.show(rw.rules, rw.terms, body.type(body.result(op, i))));
  return "(" + joined(operands, ", ", SIZE_MAX) + ") -> (" + joined(results, ", ", SIZE_MAX) + ")";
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
      return driver.plan->isSelected(i);
  return true;
}

/// If `running` is given, only the rules of its phase get a note.
Account account(const std::vector<Event> &events, const Driver *running = nullptr) {
  Account result;
  std::vector<std::string> causes, missed;
  std::string detail;
  for (const Event &event : events) {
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

Explainer::Explainer(Driver &driver) : driver(driver), rw(driver.rw) {}

void Rewriter::recordMiss(const char *rule, const char *test) {
  driver_->explainer.events.push_back({driver_->depth, rule, test, {}, driver_->exhausted});
}

void Rewriter::because(std::string_view reason) {
  if (tracing_)
    driver_->explainer.events.push_back({driver_->depth, nullptr, nullptr, std::string(reason)});
}

void recordFiredRules(Rewriter &rewriter, uint8_t *fired) {
  rewriter.driver().explainer.recordInto(fired);
}

void Rewriter::recordFired(const uint32_t &first, uint32_t more) {
  uint32_t rule = first + more;
  driver_->explainer.lastFired = rule;
  if (uint8_t *fired = driver_->explainer.firedRules)
    __atomic_store_n(&fired[rule], 1, __ATOMIC_RELAXED);
}

bool Rewriter::enterCall(const char *function) {
  if (callDepth_ >= Driver::kMaxCallDepth && !driver_->exhausted) {
    driver_->exhausted = true;
    driver_->explainer.endlessFunction = function;
  }
  if (driver_->exhausted && callDepth_ != 0)
    return false;
  ++callDepth_;
  return true;
}

std::string Explainer::opName(Op op) const {
  const Node &node = (*rw.body)[op];
  if (auto opaque = rw.terms.as<OpaqueOp>(node.attrs); opaque && node.kind == node::Opaque)
    return std::string(rw.terms.text(opaque->name));
  const char *name = rw.rules.ops[node.kind].name;
  return name ? name : "function";
}

std::string Explainer::describe(Type type) const { return rw.rules.show(rw.rules, rw.terms, type); }

std::vector<Explainer::Event> Explainer::trace(const std::function<void()> &query) {
  std::vector<Event> outer = std::exchange(events, {});
  bool wasTracing = std::exchange(rw.tracing_, true);
  rw.forgetCached();
  query();
  rw.tracing_ = wasTracing;
  return std::exchange(events, std::move(outer));
}

bool Explainer::isAskedHere() const {
  const RuleControl *control = driver.settings->control;
  return control && control->explain && control->explain(rw.location);
}

void Explainer::recordInto(uint8_t *fired, bool observes) {
  firedRules = fired;
  rw.observing_ = observes || fired != nullptr;
}

bool Explainer::matchAndExplain(Op op) {
  bool matched = false;
  size_t position = driver.reports->size();
  std::vector<Event> recorded = trace([&] { matched = driver.matchInput(op); });
  const OpPlan &plan = (*driver.plan)[rw.body->kind(op)];
  if (driver.stopped || (!matched && (plan.illegal || (plan.target && !plan.input))) ||
      rw.body->kind(op) == node::Unit)
    return matched;

  Report report{Severity::Remark, (*rw.body)[op].location, "'" + opName(op) + "' ",
                account(recorded, &driver).notes};
  if (matched) {
    const RuleInfo &rule = rw.rules.rules[lastFired];
    report.message += std::string("is rewritten by ") + rule.name + " (" + rule.file + ":" +
                      std::to_string(rule.line) + ")";
    for (const RuleInfo &other : rw.rules.rules) {
      bool tried = std::any_of(recorded.begin(), recorded.end(), [&](const Event &event) {
        return event.depth == 0 && event.rule && std::string_view(event.rule) == other.name;
      });
      if (other.op == rw.body->kind(op) && &other != &rule && !tried &&
          driver.plan->isSelected(static_cast<uint32_t>(&other - rw.rules.rules.data())))
        report.notes.push_back(std::string(other.name) + " was not reached: " + rule.name +
                               " goes first");
    }
  } else {
    report.message += report.notes.empty()
                          ? std::string("stays: ") + driver.phase->name + " has no rule for it"
                          : "stays: no rule applies";
  }
  // Before the remarks on the ops in its regions.
  driver.reports->insert(driver.reports->begin() + static_cast<ptrdiff_t>(position),
                         std::move(report));
  return matched;
}

void Explainer::explainMisfit(Op op) {
  rw.because("the operands of the " + opName(op) + " that it builds do not fit");
}

void Explainer::reportUnmatched(Op op) {
  Account why = account(trace([&] { driver.matchInput(op); }), &driver);
  if (driver.stopped)
    return;
  // A pass uses MLIR's words, which tests expect.
  bool compiles = driver.phase->total && !*driver.phase->flag;
  std::string message = (compiles ? "cannot compile '" : "failed to legalize operation '") +
                        opName(op) +
                        (driver.phase->total ? "'" : "' that was explicitly marked illegal");
  if (rw.body->kind(op) == node::Opaque)
    message += ": its dialect is unknown";
  else if (!why.causes.empty())
    message += ": " + joined(why.causes, "; ", kMostCauses);
  else if (compiles)
    message += " of type " + signatureOf(rw, op) + ": it is not supported in this form";
  const RuleControl *control = driver.settings->control;
  // The steps of rules mean something only to one who asks for them.
  if (!why.notes.empty() && !(control && control->explain))
    why.notes.assign(why.causes.empty() ? 1 : 0, "--explain shows the rules that were tried");
  for (size_t i = 0; i < driver.plan->disabled().size(); ++i)
    if (driver.plan->disabled()[i] != 0 && rw.rules.rules[i].op == rw.body->kind(op))
      why.notes.push_back(std::string(rw.rules.rules[i].name) + " is disabled");
  driver.stop({Severity::Error, (*rw.body)[op].location, std::move(message), std::move(why.notes)});
}

void Explainer::reportExhaustion(Op op) {
  std::vector<std::string> names;
  if (!endlessFunction) {
    // As the stack unwinds, the first miss at each depth is the rule that was building there.
    driver.exhausted = false;
    uint32_t unwound = Driver::kMaxDepth + 1;
    for (const Event &event : trace([&] { driver.matchInput(op); }))
      if (event.afterExhaustion && event.rule && event.depth < unwound) {
        unwound = event.depth;
        addOnce(names, event.rule);
      }
  }
  reportEndless(op, std::move(names));
}

void Explainer::reportEndless(Op op, std::vector<std::string> rules) {
  std::string message = "rewriting '" + opName(op) + "' does not end: ";
  std::sort(rules.begin(), rules.end());
  rules.erase(std::unique(rules.begin(), rules.end()), rules.end());
  if (endlessFunction)
    message += std::string(endlessFunction) + " calls itself more than " +
               std::to_string(Driver::kMaxCallDepth) + " deep";
  else
    message += "these rules undo each other, " + std::to_string(Driver::kMaxDepth) +
               " deep: " + joined(rules, ", ", rules.size());
  driver.exhausted = false;
  if (!driver.stopped)
    driver.stop({Severity::Error, (*rw.body)[op].location, std::move(message)});
}

std::vector<std::string> causesOf(Rewriter &rewriter, const std::function<void()> &query) {
  return account(rewriter.driver().explainer.trace(query)).causes;
}

} // namespace spirule
