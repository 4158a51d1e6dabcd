// A phase over a whole module: its top, then each function, then the functions' declarations.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"
#include "ir/ByFunction.h"

#include <algorithm>
#include <deque>

namespace spirule {
namespace {

class Linker {
public:
  explicit Linker(Module &module) : module_(module), top_(module.top) {}

  void link(Block block) {
    std::set<Identity> present;
    for (Op op : top_.ops(block))
      if (top_.kind(op) != node::Unit)
        present.insert(identity(top_, op));
    Position previous = block;
    while (Op op = top_.opAfter(previous)) {
      if (top_.kind(op) == node::Unit && module_.unit(op).body) {
        previous = unpack(op, previous, present);
        continue;
      }
      for (size_t i = 0; i < top_.regions(op).size(); ++i)
        for (Block inner : top_.blocks(top_.regions(op)[i]))
          link(inner);
      previous = op;
    }
  }

private:
  using Identity = std::array<uint32_t, 3>;
  static Identity identity(const Body &body, Op op) {
    return {body.kind(op), body[op].attrs.id, body.type(op).id};
  }

  /// Puts the ops of a unit's top block in the place of its stand-in, and gives the last.
  Position unpack(Op standIn, Position previous, std::set<Identity> &present) {
    Body &body = *module_.unit(standIn).body;
    Op function = functionOf(module_.rules, body);
    top_.removeAfter(previous);
    Vec<Value> copies;
    for (Op op : body.ops(body.top())) {
      const Node node = body[op];
      Op moved = standIn;
      if (op == function) {
        top_[standIn].attrs = node.attrs;
      } else if (node.count == 0 && !present.insert(identity(body, op)).second) {
        continue;
      } else {
        if (copies.empty())
          copies.assignZeros(body.size());
        moved = move(body, op, copies);
      }
      top_.insertAfter(previous, moved);
      previous = moved;
    }
    body.cutAfter(body.top());
    if (function)
      body.insertAfter(body.top(), function);
    return previous;
  }

  Op move(const Body &from, Op op, Vec<Value> &copies) {
    if ((module_.rules.traits[from.kind(op)] & trait::FunctionLike) == 0)
      return copyOp(module_.terms, from, op, top_, copies);
    auto body = std::make_unique<Body>();
    body->insertAfter(body->top(), copyOp(module_.terms, from, op, *body, copies));
    body->sweep();
    return module_.addUnit({std::move(body)}, from[op].attrs, from[op].location);
  }

  Module &module_;
  Body &top_;
};

} // namespace

bool PhaseSettings::isRoot(Op op) const {
  return std::ranges::binary_search(roots, op.id, {}, &Op::id);
}

bool rewriteTop(Rewriter &rewriter, Module &module, const PhaseInfo &phase,
                const PhaseSettings &settings, std::vector<PendingUnit> &pending,
                Reports &reports) {
  Driver &driver = rewriter.driver();
  driver.unitsMet.clear();
  if (!driver.run(module.top, phase, settings, {settings.target, nullptr}, reports, false))
    return false;
  module.top.walk(module.top.top(), [&](Op op) {
    if (module.top.kind(op) != node::Unit)
      return;
    if (size_t index = module.top.type(op).id; index < driver.unitsMet.size())
      if (std::optional<Context> &met = driver.unitsMet[index])
        pending.push_back({op, std::move(*met)});
  });
  return true;
}

bool rewriteUnit(Rewriter &rewriter, Body &body, const PhaseInfo &phase,
                 const PhaseSettings &settings, const Context &context, Reports &reports) {
  return rewriter.driver().run(body, phase, settings, context, reports, true);
}

void linkUnits(Module &module) {
  Linker(module).link(module.top.top());
  module.top.sweep();
}

bool runPhase(Rewriter &rewriter, Module &module, const PhaseInfo &phase,
              const PhaseSettings &settings, Reports &reports, unsigned threads) {
  std::vector<PendingUnit> pending;
  if (!rewriteTop(rewriter, module, phase, settings, pending, reports))
    return false;
  size_t ops = 0;
  for (const PendingUnit &unit : pending)
    ops += module.unit(unit.standIn).body->size();
  // An analysis is a pass's own, and may not be safe to share.
  size_t count = settings.analysis ? 1 : threadsFor(ops, pending.size(), threads);
  std::deque<Rewriter> helpers;
  while (helpers.size() + 1 < count)
    helpers.emplace_back(module.rules, module.terms);

  struct Outcome {
    Reports reports;
    bool succeeded = false, unfinished = false;
  };
  std::vector<Outcome> outcomes(pending.size());
  forAll(pending.size(), count, [&](unsigned thread, size_t index) {
    Outcome &outcome = outcomes[index];
    PhaseSettings own = settings;
    own.unfinished = &outcome.unfinished;
    outcome.succeeded = rewriteUnit(thread == 0 ? rewriter : helpers[thread - 1],
                                    *module.unit(pending[index].standIn).body, phase, own,
                                    pending[index].context, outcome.reports);
    return true;
  });

  Outsiders &outsiders = rewriter.driver().outsiders;
  for (Rewriter &helper : helpers) {
    outsiders.fired.merge(helper.driver().outsiders.fired);
    outsiders.unverified |= helper.driver().outsiders.unverified;
  }
  bool succeeded = true;
  for (const Outcome &outcome : outcomes) {
    reports.insert(reports.end(), outcome.reports.begin(), outcome.reports.end());
    succeeded &= outcome.succeeded;
    if (outcome.unfinished && settings.unfinished)
      *settings.unfinished = true;
  }
  linkUnits(module);
  rewriter.body = &module.top;
  return succeeded;
}

} // namespace spirule
