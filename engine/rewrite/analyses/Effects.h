// What an op may do besides giving its results, as its traits tell.
#pragma once

#include "spirule/rewrite/Rewriter.h"

namespace spirule {

enum class Effect : uint8_t {
  None,
  Reads,
  Writes, ///< Or anything else, such as ending the invocation.
  Regions ///< Whatever the ops in its regions do.
};

[[gnu::always_inline]] inline Effect effectOf(const Rewriter &rw, Op op) {
  const Body &body = *rw.body;
  const Node &node = body[op];
  uint32_t traits = rw.rules.traits[node.kind];
  if ((traits & trait::Pure) != 0) [[likely]]
    return Effect::None;
  if ((traits & trait::ReadsOnly) != 0 && !node.attrs)
    return Effect::Reads;
  const OpInfo &info = rw.rules.ops[node.kind];
  if ((traits & trait::ReadsOnly) != 0) {
    for (size_t i = 0; i < info.attrs.size(); ++i)
      if (const AttrInfo &attr = info.attrs[i];
          attr.pins != 0 && (rw.readInt(rw.terms.lookup(node.attrs, attr.key), 0) & attr.pins) != 0)
        return Effect::Writes;
    return Effect::Reads;
  }
  if ((traits & (trait::RunsRegions | trait::RepeatsRegions)) != 0)
    return Effect::Regions;
  bool onlySteers = (traits & trait::Yields) != 0 || !info.successors.empty();
  return onlySteers && info.regions.empty() ? Effect::None : Effect::Writes;
}

/// As Body::walk, but it passes over the pure ops without regions. `visit` must add no node.
template <class Visit> void walkImpure(const Rewriter &rw, Block block, Visit &&visit) {
  const Body &body = *rw.body;
  const Body::View nodes = body.view();
  const uint32_t *traits = rw.rules.traits.data();
  for (Op op = body.firstOp(block); op; op = Body::View::opAfter(nodes[op])) {
    if (const Node &node = nodes[op]; (traits[node.kind] & trait::Pure) != 0 && !node.hasExtras)
      continue;
    visit(op);
    if (nodes[op].hasExtras)
      for (Region region : body.regions(op))
        for (Block inner : body.blocks(region))
          walkImpure(rw, inner, visit);
  }
}

/// How many ops one question may look at. It keeps the cost of a phase linear.
class SearchBudget {
public:
  bool spend() { return left_-- > 0; }

private:
  int left_ = 2048;
};

/// Calls `visit(op, effect)` for each op that reads or writes in the regions of `holder`. False if
/// that gives false, or if the budget runs out.
template <class Visit>
bool forEachEffectIn(const Rewriter &rw, Op holder, SearchBudget &budget, Visit &&visit) {
  const Body &body = *rw.body;
  for (size_t i = 0; i < body.regions(holder).size(); ++i)
    for (Block block : body.blocks(body.regions(holder)[i]))
      for (Op op : body.ops(block)) {
        Effect effect = body.kind(op) == node::Erased ? Effect::None : effectOf(rw, op);
        if (!budget.spend() ||
            (effect == Effect::Regions ? !forEachEffectIn(rw, op, budget, visit)
                                       : effect != Effect::None && !visit(op, effect)))
          return false;
      }
  return true;
}

} // namespace spirule
