// The primitives of prelude/Analyses.td.
#include "rewrite/Driver.h"

#include "generated/prelude/Analyses.h"
#include "rewrite/analyses/Intervals.h"

#include <algorithm>
#include <bit>

namespace spirule::prim {
namespace {

/// In a worklist, the op at hand is looked at again when the answer changes.
Uses &usesOf(Rewriter &rw, NodeId used) {
  Driver &driver = rw.driver();
  driver.uses.ensure();
  if (!driver.isSweeping())
    driver.uses.watch(used, driver.simplification.root());
  return driver.uses;
}

/// Nothing is known of the uses of what the rule at hand built, or what a conversion did.
bool hasKnownUses(Rewriter &rw, NodeId value) {
  Driver &driver = rw.driver();
  return driver.phase &&
         value.id < (driver.isSweeping() ? driver.firstNew : driver.simplification.firstBuilt());
}

const Layout &layoutOf(Rewriter &rw) {
  rw.driver().layout.ensure();
  return rw.driver().layout;
}

bool given(std::optional<Int> answer, Int &result) {
  result = answer.value_or(0);
  return answer.has_value();
}

bool listOps(Rewriter &rw, Op holder, SearchBudget &budget, ListBuilder &found) {
  const Body &body = *rw.body;
  for (Region region : body.regions(holder))
    for (Block block : body.blocks(region))
      for (Op op : body.ops(block)) {
        if (body.kind(op) != node::Erased)
          found.push(rw, toWord(op));
        if (!budget.spend() || !listOps(rw, op, budget, found))
          return false;
      }
  return true;
}

bool mayEdit(Rewriter &rw) {
  if (rw.driver().isSweeping())
    rw.because("only a phase that simplifies can change other ops than the one at hand");
  return !rw.driver().isSweeping();
}

} // namespace

bool UseCount(Rewriter &rw, Value value, Int &result) {
  if (!hasKnownUses(rw, value))
    return false;
  result = usesOf(rw, value).count(value);
  return true;
}

bool EdgeCount(Rewriter &rw, Block block, Int &result) {
  return UseCount(rw, Value(block.id), result);
}

bool UsersOf(Rewriter &rw, Value value, List<Value> &result) {
  constexpr uint32_t kMostUsers = 4096;
  if (!hasKnownUses(rw, value) || usesOf(rw, value).count(value) > kMostUsers)
    return false;
  Vec<Word> users;
  rw.driver().uses.forEach(value, [&](Uses::Use use) {
    users.push(toWord(use.user));
    return true;
  });
  std::ranges::sort(users);
  users.truncate(std::unique(users.begin(), users.end()) - users.begin());
  result = rw.list<Word>(users).words();
  return true;
}

bool BlockOf(Rewriter &rw, Value value, Block &result) {
  result = layoutOf(rw).homeOf(value);
  return static_cast<bool>(result);
}

bool HolderOf(Rewriter &rw, Block block, Value &result) {
  result = layoutOf(rw).holderOf(block);
  return static_cast<bool>(result);
}

bool IsInside(Rewriter &rw, Value value, Value holder) {
  return layoutOf(rw).isInside(value, Op(holder));
}

bool MayHold(Rewriter &rw, Int name) { return rw.body->kinds().has(static_cast<OpKind>(name)); }

bool OpsInside(Rewriter &rw, Value holder, List<Value> &result) {
  ListBuilder found;
  SearchBudget budget;
  bool complete = listOps(rw, Op(holder), budget, found);
  result = found.words();
  return complete;
}

bool OpBefore(Rewriter &rw, Value op, Value &result) {
  Position position = layoutOf(rw).previous(Op(op));
  result = Value(position.id);
  return position && rw.body->kind(position) != node::Block;
}

bool FirstOpOf(Rewriter &rw, Block block, Value &result) {
  result = rw.body->firstOp(block);
  return static_cast<bool>(result);
}

bool LastOpOf(Rewriter &rw, Block block, Value &result) {
  result = rw.body->lastOp(block);
  return static_cast<bool>(result);
}

Int Least(Rewriter &rw, Value value) { return rw.driver().facts.of(value).least; }
Int Greatest(Rewriter &rw, Value value) { return rw.driver().facts.of(value).greatest; }
Int KnownZeros(Rewriter &rw, Value value) { return Int(rw.driver().facts.of(value).zeros); }
Int KnownOnes(Rewriter &rw, Value value) { return Int(rw.driver().facts.of(value).ones); }
bool IsUniform(Rewriter &rw, Value value) { return rw.driver().uniformity.isUniform(value); }

Int PlaceIn(Rewriter &rw, Value memory, List<Value> indices, List<Int> strides, Int offset,
            Int extent) {
  return rw.driver().accesses.placeIn(memory, indices, strides, offset, extent);
}

bool MemoryOf(Rewriter &rw, Value access, Value &result) {
  result = rw.driver().accesses.memoryOf(Op(access));
  return static_cast<bool>(result);
}

bool Distance(Rewriter &rw, Value from, Value to, Int &result) {
  return given(rw.driver().accesses.distance(Op(from), Op(to)), result);
}

bool OffsetModulo(Rewriter &rw, Value access, Int modulus, Int &result) {
  return given(rw.driver().accesses.remainder(Op(access), modulus), result);
}

bool StrideOfIndex(Rewriter &rw, Value access, Value index, Int &result) {
  return given(rw.driver().accesses.strideOf(Op(access), index), result);
}

bool EarlierAccess(Rewriter &rw, Value access, Int distance, Value &result) {
  result = rw.driver().accesses.earlier(Op(access), distance, false);
  return static_cast<bool>(result);
}

bool EarlierStore(Rewriter &rw, Value access, Int distance, Value &result) {
  result = rw.driver().accesses.earlier(Op(access), distance, true);
  return static_cast<bool>(result);
}

bool RunFrom(Rewriter &rw, Value access, Int least, Int most, List<Value> &result) {
  Span<Word> found;
  bool complete = rw.driver().accesses.listRun(Op(access), least, most, found);
  result = found;
  return complete;
}

bool Unwritten(Rewriter &rw, Value access, Value other) {
  return rw.driver().accesses.isClearBetween(Op(access), Op(other), false);
}

bool Untouched(Rewriter &rw, Value access, Value other) {
  return rw.driver().accesses.isClearBetween(Op(access), Op(other), true);
}

bool WritesIn(Rewriter &rw, Value holder, Value access, List<Value> &result) {
  ListBuilder found;
  bool complete = rw.driver().accesses.listConflictsIn(Op(holder), Op(access), false, found);
  result = found.words();
  return complete;
}

bool AccessesIn(Rewriter &rw, Value holder, Value access, List<Value> &result) {
  ListBuilder found;
  bool complete = rw.driver().accesses.listConflictsIn(Op(holder), Op(access), true, found);
  result = found.words();
  return complete;
}

bool EffectsSince(Rewriter &rw, Value op, List<Value> &result) {
  rw.driver().accesses.noteAsked();
  return listEffectsAround(rw, layoutOf(rw), Op(op), Direction::Backward, result);
}

bool EffectsUntil(Rewriter &rw, Value op, List<Value> &result) {
  rw.driver().accesses.noteAsked();
  return listEffectsAround(rw, layoutOf(rw), Op(op), Direction::Forward, result);
}

bool ReplaceOp(Rewriter &rw, Value op, List<Value> results, Nothing &) {
  return mayEdit(rw) && rw.driver().simplification.replaceOp(Op(op), results);
}

bool InsertBefore(Rewriter &rw, Value op, Region region, Nothing &) {
  return mayEdit(rw) && rw.driver().simplification.insertBefore(Op(op), region);
}

bool Keep(Rewriter &rw, Value &result) {
  result = rw.driver().simplification.root();
  return mayEdit(rw) && rw.driver().simplification.keepRoot();
}

} // namespace spirule::prim
