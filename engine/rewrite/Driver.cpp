// Takes a body's ops through a phase's rules. The input is the worklist, in order; an op that a
// rule builds goes to its front, so the rule goes on with a finished value.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <utility>

namespace spirule {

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

Driver::Driver(Rewriter &rewriter) : rw(rewriter), matchers_(rw.rules.matchers.data()) {}

Driver::~Driver() {
  for (Chunk chunk : chunks)
    delete[] chunk.words;
}

bool Driver::run(Body &body, const PhaseInfo &wanted, const PhaseSettings &given,
                 const Surroundings &outside, Reports &out, bool isUnit) {
  select(wanted, given.control);
  // What was cached outside a phase did not see the cases that its groups add.
  if (wanted.groups.size() + wanted.helpers.size() != 0 && (!isUnit || !inUnit))
    rw.forgetCached();
  if (rw.analysis != given.analysis || surroundings.symbols != outside.symbols)
    rw.forgetCached();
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
  for (OpKind kind : plannedKinds_)
    plans[kind].quick = false;
  hoisted.clear();
  rw.recentlyHoisted.forget();
  appended.clear();
  appendedIsOutput = true;

  rw.body = &body;
  rw.analysis = given.analysis;
  rw.setOptions(given.options);
  rw.setTarget(outside.target);
  firedRules = given.control ? given.control->fired : nullptr;
  rw.observing_ = given.control && (given.control->fired || given.control->explain);
  rw.hoisting_ = wanted.hoists && isUnit;
  rw.changes_.clear();
  rw.releaseScratch();
  firstNew = body.size();
  rw.slots_.clear();
  makeRoom(0, 0);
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
  selectNothing();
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
      body.splice(entry, prologue.block);
  body.splice(body.top(), declarations.block);
  if (needsSweep)
    body.sweep();
  if (phase->cleans && !appendedIsOutput)
    removeDeadCode(rw, body);
}

Op Driver::visitBlock(Block block, bool stopsAtYield) {
  Location outerLocation = location;
  uint32_t outerDepth = std::exchange(depth, 0);
  bool wasTracing = std::exchange(rw.tracing_, false);
  const bool *outerGroups = std::exchange(rw.selected_, inputGroups_.data());
  Word *scratch = rw.scratch_;
  size_t scratchLeft = rw.scratchLeft_;
  uint32_t chunk = chunksInUse;
  const bool quiet = active && !(settings->control && settings->control->explain);
  const Body &body = *rw.body;
  Op op = body.firstOp(block);
  for (; op && !stopped; op = body.opAfter(op)) {
    const Node &node = body[op];
    const OpPlan &plan = planOf(node.kind);
    if (!body.opAfter(op) && stopsAtYield && (plan.traits & trait::Yields) != 0)
      break;
    location = node.location;
    if (plan.plain && quiet) [[likely]] {
      if (bool matched = matchers_[node.kind](rw, op); !matched || exhausted) [[unlikely]]
        settle(op, op, matched || (plan.inputFallback && matchTraits(op)));
    } else if (node.kind != node::Erased) {
      visit(op);
    }
    rw.scratch_ = scratch;
    rw.scratchLeft_ = scratchLeft;
    chunksInUse = chunk;
  }
  location = outerLocation;
  depth = outerDepth;
  rw.tracing_ = wasTracing;
  rw.selected_ = outerGroups;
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

bool Driver::matchTraits(Op op) {
  for (const TraitMatcher &shared : rw.rules.traitMatchers)
    if ((plans[rw.body->kind(op)].traits & shared.trait) != 0 && shared.matcher(rw, op))
      return true;
  return false;
}

bool Driver::matchInput(Op op) {
  OpKind kind = rw.body->kind(op);
  const OpPlan &plan = plans[kind];
  return (plan.input && matchers_[kind](rw, op)) || (plan.inputFallback && matchTraits(op));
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
  auto *operands = rw.scratchIds<Value>(node.count);
  auto *extras = rw.scratchIds<Extra>(extraCount);
  bool complete = true;
  for (uint32_t i = 0; complete && i < node.count; ++i)
    complete = static_cast<bool>(operands[i] = kept(body.operand(op, i)));
  for (uint32_t i = 0; complete && i < extraCount; ++i)
    complete = static_cast<bool>(extras[i] = copyExtra(body.extras(op)[i], false));
  if (!complete) {
    if (!stopped)
      stop({Severity::Error, node.location,
            "an operand of '" + opName(op) + "' has no value here that it could take"});
    return {};
  }
  location = node.location;
  Op copy = body.addOp(rw.terms, node.kind, node.type, node.attrs, node.location,
                       {operands, node.count}, {extras, extraCount});
  for (Value made = copy; made.id < body.size(); ++made.id)
    slot(made) = {converting ? Value{} : made, made};
  return copy;
}

} // namespace spirule
