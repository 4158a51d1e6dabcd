#include "rewrite/Driver.h"

#include "ir/Dominance.h"

#include <utility>

namespace spirule {
namespace {

/// What a rule built is so much deeper than its op. An op that stays is deeper by one, since a loop
/// may stay while each of its ops is taken out.
constexpr uint32_t kStep = 16, kDeepest = Driver::kMaxDepth * kStep;
/// From this depth on, the rules that fire are noted, to be named if the bound is hit.
constexpr uint32_t kNotedDepth = kDeepest - 32 * kStep;

} // namespace

Simplification::Simplification(Driver &driver) : driver_(driver), rw_(driver.rw) {}

void Simplification::run() {
  Body &body = *rw_.body;
  const PhaseInfo &phase = *driver_.phase;
  const PhaseSettings &settings = *driver_.settings;
  states_.clear();
  claims_.clear();
  forwarded_.clear();
  worklist_.clear();
  deepRules_.clear();
  driver_.deadCode.erased.clear();
  tracking_ = mustClean_ = draining_ = false;
  sweep_ = graphs_ = rewrites_ = 0;
  prepareToBuild();
  for (again_ = true; again_ && !driver_.stopped && sweep_ < settings.maxSweeps;) {
    if (++sweep_ > 1) {
      driver_.facts.clear();
      driver_.uniformity.clear();
      driver_.accesses.clear();
    }
    thorough_ = !phase.sparse || sweep_ > 1;
    if (thorough_ && (phase.cleans || phase.fixedBlock)) {
      track();
      settle();
    }
    if (phase.hoists || (thorough_ && phase.numbers))
      driver_.values.clear();
    again_ = false;
    openScopes_.clear();
    home_ = {};
    homeScope_ = scope_ = openScope();
    sweepBlock(body.top());
    drainWorklist();
    if (thorough_ && phase.fixedBlock && settings.simplifiesBlocks && body.hasBlockChains())
      dropUnneededArguments();
    again_ |= !thorough_ && tracking_ && (phase.numbers || phase.fixedBlock);
  }
  if (settings.unfinished && (again_ || rewrites_ >= settings.maxRewrites))
    *settings.unfinished = true;
  root_ = {};
  if (driver_.stopped)
    return;
  driver_.placement.finish();
  if (phase.total || !phase.illegal.empty())
    body.walk(body.top(), [&](Op op) {
      if (!driver_.stopped && isSwept(op) && (*driver_.plan)[body.kind(op)].illegal)
        driver_.explainer.reportUnmatched(root_ = op);
    });
}

uint32_t Simplification::openScope() {
  openScopes_.push(true);
  return openScopes_.size() - 1;
}

inline void Simplification::begin(Op op) {
  root_ = op;
  firstBuilt_ = rw_.body->size();
  rw_.location = (*rw_.body)[op].location;
  results_.clear();
  keeping_ = {};
}

/// The rules may have counted uses, among which are those of dead ops.
inline bool Simplification::hasUntrackedUses() const {
  return !tracking_ && driver_.uses.isListed() && driver_.phase->cleans;
}

/// Marks ops as swept for as long as they have no rules. Gives the first that has, or null.
inline Op Simplification::passIdle(Op op, uint32_t special) {
  const Body::View nodes = rw_.body->view();
  const OpPlan *plans = driver_.plan->data();
  states_.cover(rw_.body->size());
  State *states = states_.data();
  for (const uint16_t sweep = sweep_; op; op = Body::View::opAfter(nodes[op])) {
    if (const OpPlan &plan = plans[nodes[op].kind];
        !plan.idle || states[op.id].changed || (plan.traits & special) != 0)
      break;
    states[op.id].sweep = sweep;
  }
  return op;
}

void Simplification::sweepBlock(Block block) {
  const Body &body = *rw_.body;
  const Scratch::Level level = rw_.scratchLevel();
  const PhaseSettings &settings = *driver_.settings;
  const bool isQuiet = driver_.active && !(settings.control && settings.control->explain) &&
                       settings.maxRewrites == UINT64_MAX && !draining_;
  const uint32_t special = trait::ModuleLike | trait::FunctionLike |
                           (driver_.phase->hoists ? uint32_t{trait::ConstantLike} : 0);
  const OpPlan *plans = driver_.plan->data();
  const bool *inputGroups = driver_.plan->inputGroups(), *builtGroups = driver_.plan->builtGroups();
  // An op that was unlinked still leads to the one that followed it.
  for (Op op = body.firstOp(block); op;) {
    if (isQuiet && !reshaped_ && !thorough_ && !(op = passIdle(op, special)))
      break;
    const Node &node = body[op];
    const OpPlan &plan = plans[node.kind];
    State &state = states_[op];
    // Most ops need no more of `visit` than this, and many have no rules.
    if (plan.ordinary && !node.hasExtras && isQuiet && !reshaped_ && (plan.traits & special) == 0 &&
        state.depth < kNotedDepth) [[likely]] {
      if (state.changed ? plan.built : plan.input) {
        begin(op);
        bool matched = driver_.matchOwn(op, node.kind, state.changed ? builtGroups : inputGroups);
        Op next = matched || driver_.exhausted || driver_.stopped || hasUntrackedUses()
                      ? conclude(op, matched)
                      : Op();
        rw_.releaseScratch(level);
        if (next || driver_.stopped) [[unlikely]] {
          op = driver_.stopped ? Op() : next;
          continue;
        }
      }
      states_.data()[op.id].sweep = sweep_;
      if (thorough_ && plan.numbered)
        number(op, scope_);
      op = body.opAfter(op);
      continue;
    }
    if (driver_.stopped)
      return;
    op = node.kind == node::Erased ? body.opAfter(op) : visit(op);
    rw_.releaseScratch(level);
  }
}

Op Simplification::visit(Op op) {
  const Body &body = *rw_.body;
  const OpPlan plan = (*driver_.plan)[body.kind(op)];
  // The ops after a split are told of their new block only here, so that many splits stay linear.
  if (Layout &layout = driver_.layout; reshaped_ && tracking_) [[unlikely]] {
    Position before = layout.previous(op);
    layout.setBlock(op, body.kind(before) == node::Block ? Block(before.id)
                                                         : layout.blockOf(Op(before.id)));
  }
  Op next;
  auto look = [&] {
    if (body[op].hasExtras && (plan.traits & trait::FixedRegions) == 0)
      sweepRegions(op);
    if (!driver_.active || body.kind(op) == node::Erased)
      return;
    if (body.kind(op) == node::Unit)
      return driver_.meetUnit(op);
    if ((next = rewrite(op)))
      return;
    states_[op].sweep = sweep_;
    if (driver_.phase->hoists && (plan.traits & trait::ConstantLike) != 0 && home_)
      next = gatherConstant(op);
    else if (thorough_ && plan.numbered)
      number(op, scope_);
    else if (tracking_ && driver_.phase->cleans && body[op].hasExtras) {
      driver_.deadCode.eraseIfDead(op);
      settle();
    }
  };
  if ((plan.traits & (trait::ModuleLike | trait::FunctionLike)) != 0 || !driver_.active)
    driver_.inScopeOf(op, look);
  else
    look();
  return next ? next : body.opAfter(op);
}

void Simplification::sweepRegions(Op op) {
  const Body &body = *rw_.body;
  uint32_t traits = (*driver_.plan)[body.kind(op)].traits;
  // An unknown op may be cut off from the values around it.
  bool isolated =
      body.kind(op) == node::Opaque || (traits & (trait::FunctionLike | trait::ModuleLike)) != 0;
  const uint32_t outerScope = scope_, outerHomeScope = homeScope_;
  const Block outerHome = home_;
  for (size_t i = 0; i < body.regions(op).size() && body.kind(op) != node::Erased; ++i) {
    Region region = body.regions(op)[i];
    Block entry = body.entry(region);
    if (!entry)
      continue;
    uint32_t own = scope_ = openScope();
    if (isolated) {
      home_ = (traits & trait::ModuleLike) != 0 ? Block() : entry;
      homeScope_ = own;
    }
    bool wasReshaped = std::exchange(reshaped_, false);
    body.nextBlock(entry) ? sweepGraph(region) : sweepBlock(entry);
    reshaped_ = wasReshaped;
    openScopes_[own] = false;
  }
  scope_ = outerScope;
  homeScope_ = outerHomeScope;
  home_ = outerHome;
}

void Simplification::sweepGraph(Region region) {
  const Body &body = *rw_.body;
  ++graphs_;
  if (!thorough_) {
    for (Block block : body.blocks(region))
      sweepBlock(block);
    --graphs_;
    return;
  }
  bool tidies = driver_.phase->fixedBlock && driver_.settings->simplifiesBlocks && driver_.active;
  // What leaves a dead block may be ignored only if that block is sure to go.
  bool prunes = tidies;
  for (Block block : body.blocks(region)) {
    states_[block].dead = false;
    prunes = prunes && !isFixed(block);
  }
  DominatorTree tree(body, region, blockNumbers_);
  Vec<uint32_t> path;
  path.push(scope_);
  for (uint32_t number : tree.preorder()) {
    Block block = tree.block(number);
    if (number != 0) {
      while (path.size() > tree.depth(number))
        openScopes_[path.pop()] = false;
      path.push(scope_ = openScope());
      if (prunes && !reshaped_ && isDead(block, tree, number)) {
        states_[block].dead = true;
        continue;
      }
      if (tidies && !reshaped_)
        forwardArguments(block);
    }
    sweepBlock(block);
  }
  while (path.size() > 1)
    openScopes_[path.pop()] = false;
  if (tidies && !driver_.stopped) {
    removeUnreachable(region);
    if (!reshaped_)
      mergeBlocks(region);
  }
  --graphs_;
}

bool Simplification::number(Op op, uint32_t scope) {
  Body &body = *rw_.body;
  driver_.values.reserve(driver_.values.size() + 1, body.size());
  auto search = driver_.values.find(
      body, op, body[op].count, rw_.rules.traits[body.kind(op)],
      [&](uint32_t other) { return other >= homeScope_ && openScopes_[other]; });
  if (!search.equal) [[likely]] {
    driver_.values.add(body, search.spot, op, scope);
    return false;
  }
  track();
  for (uint32_t i = 0, count = body.resultCount(op); i < count; ++i)
    replaceUses(body.result(op, i), body.result(search.equal, i));
  driver_.deadCode.erase(op);
  settle();
  return true;
}

Op Simplification::gatherConstant(Op op) {
  const Body &body = *rw_.body;
  Layout &layout = driver_.layout;
  if (number(op, homeScope_))
    return {};
  layout.ensure();
  Position before = layout.previous(op);
  bool isLeading =
      layout.blockOf(op) == home_ && (before == home_ || rw_.isConstant(body.kind(before)));
  Op next = body.opAfter(op);
  if (isLeading || !next)
    return {};
  layout.unlink(op);
  layout.insertAfter(home_, home_, op);
  again_ |= graphs_ != 0;
  return next;
}

bool Simplification::withinBounds(Op op, uint32_t depth) {
  Explainer &explainer = driver_.explainer;
  if (depth >= kNotedDepth && !driver_.exhausted)
    deepRules_.emplace_back(rw_.rules.rules[explainer.lastFired].name);
  if (depth < kDeepest && !driver_.exhausted)
    return true;
  explainer.reportEndless(op, std::move(deepRules_));
  return false;
}

Op Simplification::rewrite(Op op) {
  const State state = states_.get(op);
  const OpPlan plan = (*driver_.plan)[rw_.body->kind(op)];
  bool isFresh = state.changed || draining_;
  const RuleControl *control = driver_.settings->control;
  bool explains =
      control && control->explain && sweep_ == 1 && !draining_ && op.id < driver_.firstNew;
  if (isFresh ? !plan.built && !plan.builtFallback
              : !plan.input && !plan.inputFallback && !explains)
    return {};
  if (rewrites_ >= driver_.settings->maxRewrites) [[unlikely]]
    return {};
  Explainer &explainer = driver_.explainer;
  if (state.depth >= kNotedDepth) [[unlikely]]
    explainer.recordInto(explainer.firedRules, true);
  begin(op);
  return conclude(op, explains && !state.changed && explainer.isAskedHere()
                          ? explainer.matchAndExplain(op)
                          : driver_.match(op, isFresh));
}

Op Simplification::conclude(Op op, bool matched) {
  if (!matched && !driver_.exhausted) [[likely]] {
    if (!hasUntrackedUses())
      return {};
    track();
    settle();
    return op;
  }
  uint32_t depth = states_.get(op).depth;
  if (!withinBounds(op, depth))
    return {};
  depth_ = depth + kStep;
  Op first = commit();
  rewrites_ += first ? 1 : 0;
  again_ |= first && (draining_ || graphs_ != 0);
  return first;
}

void Simplification::revisit(Op op) {
  if (State &state = states_[op]; !state.queued) {
    state.queued = true;
    worklist_.push(op);
  }
}

void Simplification::drainWorklist() {
  draining_ = true;
  // The target and the symbols around an op are known only while a sweep is at it.
  again_ |= !driver_.inUnit && !worklist_.empty();
  while (!worklist_.empty()) {
    Op op = worklist_.pop();
    states_[op].queued = false;
    if (driver_.inUnit && !driver_.stopped && rw_.body->kind(op) != node::Erased &&
        !states_.get(driver_.layout.blockOf(op)).dead && rewrite(op))
      revisit(op);
    rw_.releaseScratch();
  }
  draining_ = false;
}

} // namespace spirule
