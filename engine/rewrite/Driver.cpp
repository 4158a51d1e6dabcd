// Starting a phase, and trying its rules on one op.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"
#include "ir/SymbolTable.h"

#include <algorithm>

namespace spirule {

Driver::Driver(Rewriter &rewriter)
    : rw(rewriter), placement(*this), layout(rw), uses(rw), deadCode(*this), facts(*this),
      uniformity(rw), accesses(*this), explainer(*this), conversion(*this), simplification(*this) {
  noGroups_.assignZeros(rw.rules.groups.size());
  selectNothing();
}

void Driver::selectNothing() {
  rw.selected_ = rw.included_ = noGroups_.data();
  rw.disabled_ = nullptr;
  rw.memo.setView(0);
  rw.wideMemo.setView(0);
}

void Driver::select(const PhaseInfo &wanted, const RuleControl *control) {
  Span<uint8_t> disabled = control ? Span<uint8_t>(control->disabled) : Span<uint8_t>();
  if (!std::ranges::equal(disabled, disabled_)) {
    disabled_.assign(disabled.begin(), disabled.end());
    plans_.clear();
    rw.forgetCached();
  }
  auto known = std::ranges::find(plans_, &wanted, [](const auto &held) { return &held->phase(); });
  plan = known != plans_.end()
             ? known->get()
             : plans_.emplace_back(std::make_unique<Plan>(rw, wanted, disabled_)).get();
  conversion.select(*plan);
  rw.selected_ = plan->builtGroups();
  rw.included_ = plan->caseGroups();
  rw.disabled_ = disabled_.empty() ? nullptr : disabled_.data();
  rw.memo.setView(wanted.view);
  rw.wideMemo.setView(wanted.view);
}

void Driver::forgetAdmissions() {
  for (const auto &held : plans_)
    held->forgetAdmissions();
}

bool Driver::run(Body &body, const PhaseInfo &wanted, const PhaseSettings &given,
                 const Context &outside, Reports &out, bool isUnit) {
  select(wanted, given.control);
  // A rule whose result is remembered does not fire again.
  if (given.control && given.control->fired && (!isUnit || context.symbols != outside.symbols))
    rw.forgetCached();
  phase = &wanted;
  settings = &given;
  reports = &out;
  context = outside;
  inUnit = isUnit;
  active = isUnit || given.roots.empty();
  stopped = exhausted = false;
  depth = rw.callDepth_ = 0;
  freshNumber = 0;
  function = isUnit ? functionOf(rw.rules, body) : Op{};
  firstNew = body.size();

  rw.body = &body;
  rw.analysis = given.analysis;
  rw.setOptions(given.options);
  rw.setTarget(outside.target);
  rw.slots_.clear();
  rw.releaseScratch();
  explainer.endlessFunction = nullptr;
  explainer.recordInto(given.control ? given.control->fired : nullptr,
                       given.control && given.control->explain);
  if (!isUnit)
    context.symbols = symbolsIn(rw.terms, body, body.top());
  layout.clear();
  uses.clear();
  facts.clear();
  uniformity.clear();
  accesses.clear();

  wanted.once ? conversion.run() : simplification.run();

  rw.hoisting_ = false;
  selectNothing();
  phase = nullptr;
  function = {};
  return !stopped;
}

void Driver::enterScope(Op op) {
  const Body &body = *rw.body;
  uint32_t traits = (*plan)[body.kind(op)].traits;
  if ((traits & trait::ModuleLike) != 0 && !body.regions(op).empty())
    if (Block entry = body.entry(body.regions(op)[0]))
      context.symbols = symbolsIn(rw.terms, body, entry);
  Attribute inner;
  if ((traits & (trait::ModuleLike | trait::FunctionLike)) != 0 && phase->scope &&
      phase->scope(rw, op, context.target, inner)) {
    context.target = inner;
    rw.setTarget(inner);
  }
}

void Driver::meetUnit(Op standIn) {
  size_t index = rw.body->type(standIn).id;
  unitsMet.resize(std::max(unitsMet.size(), index + 1));
  unitsMet[index] = context;
}

bool Driver::matchTraits(Op op) {
  for (const TraitMatcher &shared : rw.rules.traitMatchers)
    if (((*plan)[rw.body->kind(op)].traits & shared.trait) != 0 && shared.matcher(rw, op))
      return true;
  return false;
}

bool Driver::match(Op op, bool built) {
  OpKind kind = rw.body->kind(op);
  const OpPlan known = (*plan)[kind];
  rw.selected_ = built ? plan->builtGroups() : plan->inputGroups();
  return ((built ? known.built : known.input) && rw.rules.matchers[kind](rw, op)) ||
         ((built ? known.builtFallback : known.inputFallback) && matchTraits(op));
}

bool Driver::giveOtherType(Op op, Type type) {
  if (auto several = rw.terms.as<ResultsType>(type))
    rw.body->addResults(op, several->members);
  // No value is of a PackType.
  return !rw.terms.is<PackType>(type);
}

void Driver::stop(Report report) {
  reports->push_back(std::move(report));
  stopped = true;
}

} // namespace spirule
