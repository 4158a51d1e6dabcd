// Value numbering over a table that is scoped like the regions.
#include "dialects/passes/CommonSubexpressions.h"

#include "generated/ops/SPIRVMemory.h"

#include <algorithm>
#include <bit>

namespace spirule {
namespace {

/// A chained hash set of ops. Entries leave in the reverse of the order in which they came.
class Expressions {
public:
  Expressions(const RuleSet &rules, const Body &body) : rules_(rules), body_(body) {
    heads_.assignZeros(std::bit_ceil(body.size()));
    replacements_.assignZeros(body.size());
  }

  /// Gives the equal op that is in scope, which then stands for `op`; or adds `op` and gives null.
  Op findOrAdd(Op op) {
    uint32_t bucket = hash(op) & (heads_.size() - 1);
    for (uint32_t at = heads_[bucket]; at > floor_; at = entries_[at - 1].below)
      if (Op other = entries_[at - 1].op; equal(op, other))
        return replacements_[op.id] = other;
    entries_.push({op, bucket, heads_[bucket]});
    heads_[bucket] = entries_.size();
    return {};
  }

  struct Scope {
    uint32_t size, floor;
  };
  /// Inside an isolated scope, nothing from outside is found.
  Scope enter(bool isolated = false) {
    Scope outer{entries_.size(), floor_};
    if (isolated)
      floor_ = entries_.size();
    return outer;
  }
  void leave(Scope outer) {
    while (entries_.size() > outer.size) {
      Entry entry = entries_.pop();
      heads_[entry.bucket] = entry.below;
    }
    floor_ = outer.floor;
  }

private:
  struct Entry {
    Op op;
    uint32_t bucket, below;
  };

  uint32_t operand(Op op, uint32_t index) const {
    Value value = body_.operand(op, index);
    if (body_.kind(value) == node::Result) {
      Op owner = body_.definingOp(value);
      Op kept = replacements_[owner.id];
      return kept ? kept.id + (value.id - owner.id) : value.id;
    }
    return replacements_[value.id] ? replacements_[value.id].id : value.id;
  }
  bool commutes(Op op) const {
    return (rules_.ops[body_.kind(op)].traits & trait::Commutes) != 0 && body_[op].count == 2;
  }
  uint32_t hash(Op op) const {
    constexpr uint64_t kScatter = 0x9E3779B97F4A7C15;
    const Node &node = body_[op];
    uint64_t hash = ((node.kind * kScatter + node.type.id) * kScatter + node.attrs.id) * kScatter;
    auto add = [&](uint32_t id) { hash = (hash + id) * kScatter; };
    if (commutes(op)) {
      add(std::min(operand(op, 0), operand(op, 1)));
      add(std::max(operand(op, 0), operand(op, 1)));
    } else {
      for (uint32_t i = 0; i < node.count; ++i)
        add(operand(op, i));
    }
    return static_cast<uint32_t>(hash >> 32);
  }
  bool equal(Op a, Op b) const {
    const Node &x = body_[a], &y = body_[b];
    if (x.kind != y.kind || x.type != y.type || x.attrs != y.attrs || x.count != y.count)
      return false;
    if (commutes(a) && operand(a, 0) == operand(b, 1) && operand(a, 1) == operand(b, 0))
      return true;
    for (uint32_t i = 0; i < x.count; ++i)
      if (operand(a, i) != operand(b, i))
        return false;
    return true;
  }

  const RuleSet &rules_;
  const Body &body_;
  Vec<uint32_t> heads_;
  Vec<Entry> entries_;
  Vec<Op> replacements_;
  uint32_t floor_ = 0;
};

bool hasTrait(const RuleSet &rules, const Body &body, Op op, uint32_t traits) {
  return body.kind(op) >= node::FirstOp && (rules.ops[body.kind(op)].traits & traits) != 0;
}

/// An unknown op may be isolated from the values around it.
bool isolates(const RuleSet &rules, const Body &body, Op op) {
  return body.kind(op) == node::Opaque ||
         hasTrait(rules, body, op, trait::FunctionLike | trait::ModuleLike);
}

void replace(Body &body, Op op, Op kept) {
  for (uint32_t i = 0; i < body.resultCount(op); ++i)
    body.forward(body.result(op, i), body.result(kept, i));
  body.erase(op);
}

class Eliminator {
public:
  Eliminator(const RuleSet &rules, Body &body)
      : rules_(rules), body_(body), expressions_(rules, body) {
    used_.assignZeros(body.size());
    body.walk(body.top(), [&](Op op) {
      body.forEachUse(op, [&](Value value) { used_[body.definingOp(value).id] = true; });
    });
  }

  void visit(Block block) {
    for (Op op : body_.ops(block)) {
      if (body_[op].hasExtras) {
        for (Region region : body_.regions(op))
          visit(region, isolates(rules_, body_, op));
      } else if (hasTrait(rules_, body_, op, trait::Pure) &&
                 !hasTrait(rules_, body_, op, trait::Terminator)) {
        if (!used_[op.id])
          body_.erase(op);
        else if (Op kept = expressions_.findOrAdd(op))
          replace(body_, op, kept);
      }
    }
  }

private:
  void visit(Region region, bool isolated) {
    Expressions::Scope outer = expressions_.enter(isolated);
    for (Block block : body_.blocks(region)) {
      Expressions::Scope before = expressions_.enter();
      visit(block);
      if (block != body_.entry(region))
        expressions_.leave(before);
    }
    expressions_.leave(outer);
  }

  const RuleSet &rules_;
  Body &body_;
  Expressions expressions_;
  Vec<bool> used_;
};

class Gatherer {
public:
  Gatherer(const RuleSet &rules, Body &body)
      : rules_(rules), body_(body), expressions_(rules, body) {}

  /// `home` is the block that takes the constants, or null outside a function.
  void visit(Block block, Block home) {
    Position previous = block;
    bool leading = block == home;
    while (Op op = body_.opAfter(previous)) {
      bool constant = home && hasTrait(rules_, body_, op, trait::ConstantLike);
      leading = leading && constant;
      if (!constant) {
        visitRegions(op, home);
      } else if (Op kept = expressions_.findOrAdd(op)) {
        replace(body_, op, kept);
      } else if (!leading) {
        body_.removeAfter(previous);
        body_.insertAfter(home, op);
        continue;
      }
      previous = op;
    }
  }

private:
  void visitRegions(Op op, Block home) {
    bool isolated = isolates(rules_, body_, op);
    for (Region region : body_.regions(op)) {
      Expressions::Scope outer = expressions_.enter(isolated);
      if (isolated)
        home = hasTrait(rules_, body_, op, trait::ModuleLike) ? Block{} : body_.entry(region);
      for (Block block : body_.blocks(region))
        visit(block, home);
      if (isolated)
        expressions_.leave(outer);
    }
  }

  const RuleSet &rules_;
  Body &body_;
  Expressions expressions_;
};

template <class Removable> void removeUnusedIf(Body &body, Removable removable) {
  Vec<bool> needed;
  needed.assignZeros(body.size());
  Vec<Op> pending;
  body.walk(body.top(), [&](Op op) {
    if (!removable(op))
      pending.push(op);
  });
  while (!pending.empty())
    body.forEachUse(pending.pop(), [&](Value value) {
      if (Op owner = body.definingOp(value); removable(owner) && !needed[owner.id]) {
        needed[owner.id] = true;
        pending.push(owner);
      }
    });
  body.walk(body.top(), [&](Op op) {
    if (removable(op) && !needed[op.id])
      body.erase(op);
  });
  body.sweep();
}

} // namespace

void eliminateCommonSubexpressions(const RuleSet &rules, Body &body) {
  Eliminator(rules, body).visit(body.top());
  body.sweep();
}

void gatherConstants(const RuleSet &rules, Body &body) {
  Gatherer(rules, body).visit(body.top(), Block{});
  body.sweep();
}

void removeUnused(OpKind kind, Body &body) {
  removeUnusedIf(body, [&](Op op) { return body.kind(op) == kind; });
}

void removeUnusedAsMLIRDoes(const RuleSet &rules, Body &body) {
  removeUnusedIf(body, [&](Op op) {
    const Node &node = body[op];
    const OpInfo &info = rules.ops[node.kind];
    auto mayPin = [](const AttrInfo &attr) { return attr.pins != 0; };
    return node.kind >= node::FirstOp && node.kind != op::spirv_Variable && node.type &&
           !node.hasExtras && (info.traits & (trait::Pure | trait::ReadsOnly)) != 0 &&
           std::none_of(info.attrs.begin(), info.attrs.end(), mayPin);
  });
}

} // namespace spirule
