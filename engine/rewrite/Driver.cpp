// Takes a body's ops through a phase's rules. The input is the worklist, in order; an op that a
// rule builds goes to its front, so the rule goes on with a finished value.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>
#include <utility>

namespace spirule {
namespace {

bool lists(Span<const char *> names, std::string_view name) {
  return std::any_of(names.begin(), names.end(),
                     [&](const char *listed) { return name == listed; });
}

bool selects(Span<int32_t> groups, int32_t group) {
  return std::find(groups.begin(), groups.end(), group) != groups.end();
}

/// Moves the ops of `from` to the start of `to`.
void splice(Body &body, Block from, Block to) {
  if (Op last = body.lastOp(from)) {
    body[last].next = body[to].next;
    body[to].next = body[from].next;
  }
}

} // namespace

std::shared_ptr<const SymbolTable> symbolsIn(const Rewriter &rewriter, Block block) {
  auto table = std::make_shared<SymbolTable>();
  const Body &body = *rewriter.body;
  for (Op op : body.ops(block)) {
    Term attrs = body.kind(op) == node::Opaque ? Term{} : body[op].attrs;
    if (auto name = rewriter.terms.as<StringAttr>(rewriter.terms.lookup(attrs, key::sym_name)))
      table->emplace(name->text.id, attrs);
  }
  return table;
}

Driver::Driver(Rewriter &rewriter) : rw(rewriter) {
  alwaysEnabled_.reserve(rw.rules.rules.size());
  for (const RuleInfo &rule : rw.rules.rules)
    alwaysEnabled_.push(rule.group < 0 ? 1 : 0);
  rw.enabled_ = alwaysEnabled_.data();
}

Driver::~Driver() {
  for (Chunk chunk : chunks)
    delete[] chunk.words;
}

void Driver::plan(const PhaseInfo &wanted, const RuleControl *control) {
  Span<uint8_t> disabled = control ? Span<uint8_t>(control->disabled) : Span<uint8_t>();
  if (planned_ == &wanted && std::equal(disabled.begin(), disabled.end(), plannedDisabled_.begin(),
                                        plannedDisabled_.end()))
    return;
  planned_ = &wanted;
  plannedDisabled_.assign(disabled.begin(), disabled.end());
  rw.memo.forget();

  const RuleSet &rules = rw.rules;
  plans.assignZeros(rules.ops.size());
  inputEnabled_.assignZeros(rules.rules.size());
  builtEnabled_.assignZeros(rules.rules.size());
  uint32_t inputTraits = 0, builtTraits = 0;
  int32_t group = -1;
  bool forInput = true, forBuilt = true;
  for (size_t i = 0; i < rules.rules.size(); ++i) {
    const RuleInfo &rule = rules.rules[i];
    if (rule.group != group) {
      group = rule.group;
      forInput = group < 0 || selects(wanted.groups, group);
      forBuilt = forInput || selects(wanted.helpers, group);
    }
    if (!forBuilt || (!disabled.empty() && disabled[i] != 0))
      continue;
    builtEnabled_[i] = 1;
    plans[rule.op].built = rules.matchers[rule.op];
    builtTraits |= rule.trait;
    // A function's cases do not depend on whose op is being matched.
    inputEnabled_[i] = forInput || (rule.op == node::None && rule.trait == 0) ? 1 : 0;
    if (forInput) {
      plans[rule.op].input = rules.matchers[rule.op];
      inputTraits |= rule.trait;
    }
  }

  const char *dialect = nullptr;
  bool target = false, illegal = false;
  for (size_t kind = 0; kind < rules.ops.size(); ++kind) {
    const OpInfo &info = rules.ops[kind];
    if (info.dialect != dialect) {
      dialect = info.dialect;
      target = !wanted.convert || lists(wanted.targets, dialect);
      illegal = lists(wanted.illegal, dialect) || (wanted.total && !target);
    }
    OpPlan &plan = plans[kind];
    plan.traits = info.traits;
    plan.target = target;
    bool exempt = kind == node::Unit || (wanted.total && (info.traits & trait::ModuleLike) != 0);
    plan.illegal = (illegal && !exempt) || (info.name && lists(wanted.illegal, info.name));
    bool fallsBack = !wanted.convert || !target;
    plan.inputFallback = fallsBack && (info.traits & inputTraits) != 0;
    plan.builtFallback = fallsBack && (info.traits & builtTraits) != 0;
    plan.plain =
        !target && plan.input && (info.traits & (trait::ModuleLike | trait::FunctionLike)) == 0;
  }
}

void Driver::forgetAdmissions() {
  for (OpPlan &plan : plans) {
    plan.admission = OpPlan::Unknown;
    plan.quick = false;
  }
}

bool Driver::run(Body &body, const PhaseInfo &wanted, const PhaseSettings &given,
                 const Surroundings &outside, Reports &out, bool isUnit) {
  plan(wanted, given.control);
  // What was cached outside a phase did not see the cases that its groups add.
  if (wanted.groups.size() + wanted.helpers.size() != 0 && (!isUnit || !inUnit))
    rw.memo.forget();
  if (rw.analysis != given.analysis || surroundings.symbols != outside.symbols)
    rw.memo.forget();
  phase = &wanted;
  settings = &given;
  reports = &out;
  surroundings = outside;
  converting = wanted.convert != nullptr;
  inUnit = isUnit;
  active = isUnit || !given.root;
  stopped = exhausted = needsSweep = declaring = false;
  endlessFunction = nullptr;
  depth = rw.callDepth_ = 0;
  freshNumber = 0;
  function = isUnit ? functionOf(rw.rules, body) : Op{};
  declared.clear();
  hoisted.clear();
  appended.clear();
  appendedIsOutput = true;

  rw.body = &body;
  rw.analysis = given.analysis;
  rw.setOptions(given.options);
  rw.setTarget(outside.target);
  firedRules = given.control ? given.control->fired : nullptr;
  rw.observing_ = given.control && (given.control->fired || given.control->explain);
  rw.hoisting_ = wanted.hoists && isUnit;
  rw.enabled_ = builtEnabled_.data();
  rw.changes_.clear();
  rw.releaseScratch();
  firstNew = body.size();
  rw.slots_.assignZeros(firstNew);
  if (!isUnit)
    surroundings.symbols = symbolsIn(rw, body.top());

  prologue.tail = prologue.block = newBlock({});
  declarations.tail = declarations.block = newBlock({});
  Block source = body.top(), output = newBlock({});
  rw.region_ = body.addRegion(0);
  rw.block_ = {};
  start(output);
  visitBlock(source, false);
  if (!stopped) {
    body.setTop(output);
    finish();
  }

  rw.slots_.clear();
  rw.hoisting_ = false;
  rw.enabled_ = alwaysEnabled_.data();
  phase = nullptr;
  function = {};
  return !stopped;
}

void Driver::finish() {
  Body &body = *rw.body;
  if (phase->cleans && appendedIsOutput)
    removeDeadOps(rw, body, appended, liveness);
  if (Op made = functionOf(rw.rules, body); made && !body.regions(made).empty())
    if (Block entry = body.entry(body.regions(made)[0]))
      splice(body, prologue.block, entry);
  splice(body, declarations.block, body.top());
  if (needsSweep)
    body.sweep();
  if (phase->cleans && !appendedIsOutput)
    removeDeadCode(rw, body);
}

Op Driver::visitBlock(Block block, bool stopsAtYield) {
  Location outerLocation = location;
  uint32_t outerDepth = std::exchange(depth, 0);
  bool wasTracing = std::exchange(rw.tracing_, false);
  const uint8_t *outerEnabled = std::exchange(rw.enabled_, inputEnabled_.data());
  Word *scratch = rw.scratch_, *scratchEnd = rw.scratchEnd_;
  uint32_t chunk = chunksInUse;
  const bool quiet = active && !(settings->control && settings->control->explain);
  const Body &body = *rw.body;
  Op op = body[block].next;
  for (; op && !stopped; op = body[op].next) {
    const Node &node = body[op];
    const OpPlan &plan = plans[node.kind];
    if (!node.next && stopsAtYield && (plan.traits & trait::Yields) != 0)
      break;
    location = node.location;
    if (plan.plain && quiet) [[likely]] {
      if (bool matched = plan.input(rw, op); !matched || exhausted) [[unlikely]]
        settle(op, op, matched || match(op, nullptr, plan.inputFallback));
    } else if (node.kind != node::Erased) {
      visit(op);
    }
    if (rw.scratch_ != scratch) {
      rw.scratch_ = scratch;
      rw.scratchEnd_ = scratchEnd;
      chunksInUse = chunk;
    }
  }
  location = outerLocation;
  depth = outerDepth;
  rw.tracing_ = wasTracing;
  rw.enabled_ = outerEnabled;
  return op;
}

void Driver::visit(Op op) {
  if ((plans[rw.body->kind(op)].traits & (trait::ModuleLike | trait::FunctionLike)) != 0 || !active)
    visitScope(op);
  else
    rewrite(op);
}

void Driver::enterScope(Op op) {
  const Body &body = *rw.body;
  uint32_t traits = plans[body.kind(op)].traits;
  if ((traits & trait::ModuleLike) != 0 && !body.regions(op).empty())
    if (Block entry = body.entry(body.regions(op)[0]))
      surroundings.symbols = symbolsIn(rw, entry);
  Attribute inner;
  if ((traits & (trait::ModuleLike | trait::FunctionLike)) != 0 && phase->scope &&
      phase->scope(rw, op, surroundings.target, inner)) {
    surroundings.target = inner;
    rw.setTarget(inner);
  }
}

void Driver::visitScope(Op op) {
  Surroundings outer = surroundings;
  bool wasActive = active;
  active |= op == settings->root;
  enterScope(op);
  if (active) {
    rewrite(op);
  } else if (Op copy = clone(op)) {
    append(copy);
    adopt(op, copy);
  }
  active = wasActive;
  surroundings = std::move(outer);
  if (!inUnit)
    rw.setTarget(surroundings.target);
}

bool Driver::match(Op op, Matcher own, bool fallback) {
  if (own && own(rw, op))
    return true;
  if (fallback)
    for (const TraitMatcher &shared : rw.rules.traitMatchers)
      if ((plans[rw.body->kind(op)].traits & shared.trait) != 0 && shared.matcher(rw, op))
        return true;
  return false;
}

bool Driver::matchInput(Op op) {
  const OpPlan &plan = plans[rw.body->kind(op)];
  return match(op, plan.input, plan.inputFallback);
}

inline bool Driver::matchBuilt(Op op, const OpPlan &plan) {
  if (depth >= kMaxDepth || exhausted || stopped) [[unlikely]] {
    exhausted = !stopped;
    return false;
  }
  const uint8_t *outer = std::exchange(rw.enabled_, builtEnabled_.data());
  ++depth;
  bool matched =
      (plan.built && plan.built(rw, op)) || (plan.builtFallback && match(op, nullptr, true));
  --depth;
  rw.enabled_ = outer;
  return matched;
}

void Driver::rewrite(Op op) {
  const OpPlan &plan = plans[rw.body->kind(op)];
  // Rules for what is already output see its operands as they are now.
  Op subject = plan.target ? clone(op) : op;
  if (!subject)
    return;
  bool explains =
      rw.observing_ && settings->control->explain && settings->control->explain(location);
  settle(op, subject, explains ? matchAndExplain(subject) : matchInput(subject));
}

/// What follows the rules: `op` stays, is reported, or stands for what they made of `subject`.
void Driver::settle(Op op, Op subject, bool matched) {
  const OpPlan &plan = plans[rw.body->kind(op)];
  if (exhausted) [[unlikely]]
    return reportExhaustion(subject);
  if (matched) [[likely]] {
    if (subject != op)
      adopt(op, subject);
    return;
  }
  if (stopped)
    return;
  if (plan.illegal)
    return reportUnmatched(subject);
  if (Op copy = plan.target ? subject : clone(op)) {
    append(copy);
    adopt(op, copy);
    if (rw.body->kind(op) == node::Unit)
      unitsMet[rw.body->type(op).id] = surroundings;
  }
}

/// Makes the results of `op` stand for whatever those of `copy` do.
void Driver::adopt(Op op, Op copy) {
  for (uint32_t i = 0, count = rw.body->resultCount(op); i < count; ++i) {
    Slot known = slot(rw.body->result(copy, i));
    slot(rw.body->result(op, i)) = known;
  }
}

Op Driver::clone(Op op) {
  Body &body = *rw.body;
  const Node node = body[op];
  size_t extraCount = body.extras(op).size();
  Value *parts = rw.scratchValues(node.count + extraCount);
  for (uint32_t i = 0; i < node.count + extraCount; ++i) {
    Value part = i < node.count ? body.operand(op, i) : body.extras(op)[i - node.count];
    if (i < node.count)
      parts[i] = kept(part);
    else if (body.kind(part) == node::Edge)
      parts[i] = edgeTo(body.successor(part), rw.values(rw.list(body.passed(part))));
    else
      parts[i] = copyRegion(part, false);
    if (!parts[i]) {
      if (!stopped)
        stop({Severity::Error, node.location,
              "an operand of '" + opName(op) + "' has no value here that it could take"});
      return {};
    }
  }
  location = node.location;
  Op copy = body.addOp(rw.terms, node.kind, node.type, node.attrs, node.location,
                       {parts, node.count}, {parts + node.count, extraCount});
  for (Value made = copy; made.id < body.size(); ++made.id)
    slot(made) = {converting ? Value{} : made, made};
  return copy;
}

bool Driver::admit(OpKind kind) {
  OpPlan &plan = plans[kind];
  if (plan.admission == OpPlan::Unknown || rw.tracing_) {
    bool admitted = !phase->admits;
    if (phase->admits && !phase->admits(rw, kind, admitted))
      admitted = false;
    plan.admission = admitted ? OpPlan::Admitted : OpPlan::Barred;
    Span<SlotInfo> results = rw.rules.ops[kind].results;
    plan.quick = admitted && !plan.builtFallback &&
                 (results.empty() || (results.size() == 1 && results[0].arity == Arity::One));
  }
  if (plan.admission == OpPlan::Barred && rw.tracing_)
    rw.because(std::string("the target lacks ") + rw.rules.ops[kind].name);
  return plan.admission == OpPlan::Admitted;
}

/// Gives the newest op its results, inferring their types if need be. No value is of a PackType.
inline bool Driver::giveType(Op op, Type type) {
  Body &body = *rw.body;
  const OpInfo &info = rw.rules.ops[body.kind(op)];
  if (!type && info.infer && !info.infer(rw, op, type)) [[unlikely]] {
    explainMisfit(op);
    return false;
  }
  body[op].type = type;
  CtorId ctor = rw.terms.ctor(type);
  if (ctor == ResultsType::kId) [[unlikely]]
    body.addResults(op, ResultsType::read(rw.terms, type).members);
  return ctor != PackType::kId;
}

inline Op Driver::add(OpKind kind, Type type, Term attrs, Span<Value> operands,
                      Span<Value> extras) {
  Body &body = *rw.body;
  if (!type && (plans[kind].traits & trait::SameTypeAsFirst) != 0)
    type = body.type(operands[0]);
  Op op = extras.empty() ? body.add(kind, {}, attrs, location, operands)
                         : body.addOp(rw.terms, kind, {}, attrs, location, operands, extras);
  return giveType(op, type) ? op : Op{};
}

bool Driver::isRepeatedDeclaration(Op op) {
  const Node &node = (*rw.body)[op];
  bool named = rw.attr(op, key::sym_name) || (node.count == 0 && !node.hasExtras && !node.type);
  return rw.block_ == declarations.block && named &&
         !declared.insert({node.kind, node.attrs.id, node.type.id}).second;
}

[[gnu::always_inline]] inline Value Driver::simplifyOrAppend(Op op, const OpPlan &plan) {
  if (plan.built || plan.builtFallback) {
    if (matchBuilt(op, plan)) {
      Value lowered = rw.slots_[op.id].lowered;
      return lowered ? lowered : op;
    }
    if (exhausted) [[unlikely]]
      return {};
  }
  if (!declaring || !isRepeatedDeclaration(op)) [[likely]]
    append(op);
  return op;
}

inline Value Driver::buildTarget(OpKind kind, Type type, Term attrs, Span<Value> operands,
                                 Span<Value> extras) {
  const OpPlan &plan = plans[kind];
  if (plan.admission != OpPlan::Admitted && !admit(kind)) [[unlikely]]
    return {};
  Body &body = *rw.body;
  constexpr size_t kFew = 8;
  Value few[kFew];
  size_t count = operands.size() + extras.size();
  Value *parts = count <= kFew ? few : rw.scratchValues(count);
  for (size_t i = 0; i < operands.size(); ++i)
    if (parts[i] = rw.lowered(operands[i]); !parts[i]) [[unlikely]]
      return {};
  for (size_t i = 0; i < extras.size(); ++i) {
    Value extra = extras[i];
    if (extra.id < firstNew)
      extra = body.kind(extra) == node::Region
                  ? copyRegion(extra, true)
                  : edgeTo(body.successor(extra), rw.values(rw.list(body.passed(extra))));
    if (parts[operands.size() + i] = extra; !extra)
      return {};
  }

  Op op =
      add(kind, type, attrs, {parts, operands.size()}, {parts + operands.size(), extras.size()});
  if (!op) [[unlikely]]
    return {};
  if (rw.slots_.size() == op.id && body.size() == op.id + 1) [[likely]] {
    rw.slots_.push({op, op});
  } else {
    for (Value made = op; made.id < body.size(); ++made.id)
      slot(made) = {made, made};
  }
  return simplifyOrAppend(op, plan);
}

Value Driver::buildSource(OpKind kind, Type type, Term attrs, Span<Value> operands,
                          Span<Value> extras) {
  const OpPlan &plan = plans[kind];
  Op op = add(kind, type, attrs, operands, extras);
  if (!op)
    return {};
  coverNewNodes();
  if ((plan.traits & trait::Yields) != 0) {
    append(op);
    return op;
  }
  if (matchBuilt(op, plan))
    return op;
  if (plan.built || plan.illegal || exhausted || stopped)
    return {};
  Op copy = clone(op);
  if (!copy)
    return {};
  append(copy);
  adopt(op, copy);
  return op;
}

Value Driver::build(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Value> extras) {
  return plans[kind].target ? buildTarget(kind, type, attrs, operands, extras)
                            : buildSource(kind, type, attrs, operands, extras);
}

/// As `build`, with the usual case in a straight line.
template <class... Values>
[[gnu::always_inline]] inline Value Driver::buildQuickly(OpKind kind, Type type, Term attrs,
                                                         Values... operands) {
  const OpPlan &plan = plans[kind];
  Body &body = *rw.body;
  Vec<Slot> &slots = rw.slots_;
  if (!plan.quick || slots.size() != body.size() || !slots.hasRoom(1) ||
      !body.hasRoom(sizeof...(operands)) || !(slots[operands.id].lowered && ...)) [[unlikely]]
    return build(kind, type, attrs, {operands...}, {});

  const Value lowered[] = {slots[operands.id].lowered...};
  bool likeFirst = !type && (plan.traits & trait::SameTypeAsFirst) != 0;
  Op op = body.addInRoom(kind, likeFirst ? body.type(lowered[0]) : type, attrs, location, lowered);
  *slots.extendInRoom(1) = {op, op};
  if (!likeFirst && !giveType(op, type)) [[unlikely]]
    return {};
  return simplifyOrAppend(op, plan);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a) {
  return driver_->buildQuickly(kind, type, attrs, a);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a, Value b) {
  return driver_->buildQuickly(kind, type, attrs, a, b);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Value a, Value b, Value c) {
  return driver_->buildQuickly(kind, type, attrs, a, b, c);
}

Value Rewriter::build(OpKind kind, Type type, Term attrs, Span<Value> operands,
                      Span<Value> extras) {
  return driver_->build(kind, type, attrs, operands, extras);
}

} // namespace spirule
