// A *choice* is a memref that an scf op or a select gives. Choices that flow into each other are a
// family, and the other memrefs that flow into them are its candidates.
#include "dialects/passes/BufferChoices.h"

#include "generated/ops/Arith.h"
#include "generated/ops/MemRef.h"
#include "generated/ops/SCF.h"
#include "generated/ops/UB.h"
#include "generated/ops/Vector.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/func/Inlining.h"
#include "ir/CopyRegion.h"
#include "spirule/ir/Module.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace spirule {
namespace {

/// Whether an op gives one of several values that flow into it.
constexpr OpKind kChoosers[] = {
    op::scf_if,      op::scf_for, op::scf_while, op::scf_index_switch, op::scf_execute_region,
    op::arith_select};

bool canChoose(OpKind kind) { return std::ranges::count(kChoosers, kind) != 0; }

/// An access is copied once for each candidate of each chosen operand.
constexpr size_t kMaxCandidates = 16, kMaxChosenOperands = 2;
/// So are the views that lead to it. In a longer chain, every so many are built once for all.
constexpr uint32_t kMaxCopiedViews = 8;

class Numbering {
public:
  Numbering(Rewriter &rewriter, Body &body)
      : rewriter_(rewriter), terms_(rewriter.terms), body_(body), i32_(terms_.get(IntType{32})) {}

  void run() {
    survey(body_.top());
    for (const Flow &flow : flows_)
      if (Value from = rootOf(body_.operand(flow.user, flow.index)); isChoice(from))
        choices_[familyOf(from).id].parent = familyOf(flow.into);
    gatherFamilies();
    if (std::none_of(families_.begin(), families_.end(),
                     [](const auto &entry) { return entry.second.isNumbered(); }))
      return;
    for (Op user : users_)
      isView(user) ? share(user) : dispatch(user);
    carryNumbers();
    body_.sweep();
  }

private:
  struct Choice {
    Value parent; ///< Toward the choice that names its family.
    Op owner;
  };
  struct Flow {
    Op user;
    uint32_t index;
    Value into;
  };
  /// Ops are numbered in the order of the text. A value is in sight after `from`, up to `to`.
  struct Extent {
    uint32_t from = 0, to = 0;
  };
  struct Family {
    std::vector<Value> candidates;
    uint32_t firstOwner = UINT32_MAX, lastOwner = 0;
    bool spansBuffers = false, possible = true;
    bool isNumbered() const { return spansBuffers && possible; }
  };

  bool isMemRef(Value value) const { return terms_.is<MemRefType>(body_.type(value)); }
  bool isChoice(Value value) const { return choices_.contains(value.id); }
  /// An op that gives a memref from a memref, and does nothing else.
  bool isView(Value value) const {
    return body_.kind(value) >= node::FirstOp && !canChoose(body_.kind(value)) && isMemRef(value) &&
           (rewriter_.rules.traits[body_.kind(value)] & trait::Pure) != 0 &&
           body_[value].count > 0 && isMemRef(body_.operand(Op(value), 0));
  }
  /// A mask that only gives what its one op does is copied with that op.
  Op accessOf(Op user) const {
    if (body_.kind(user) != op::vector_mask || isMemRef(user))
      return user;
    Op masked = body_.firstOp(body_.entry(body_.regions(user)[0]));
    return !body_[masked].hasExtras && body_.type(masked) == body_.type(user) ? masked : user;
  }
  /// The buffer or the choice that a memref is a view of.
  Value rootOf(Value value) const {
    auto found = roots_.find(value.id);
    return found == roots_.end() ? value : found->second;
  }
  Value familyOf(Value choice) {
    while (choices_[choice.id].parent != choice) {
      Value &parent = choices_[choice.id].parent;
      choice = parent = choices_[parent.id].parent;
    }
    return choice;
  }
  /// Null unless the value is a choice, or a view of one, that becomes a number.
  const Family *numberedFamily(Value value) {
    if (!isChoice(rootOf(value)))
      return nullptr;
    const Family &family = families_[familyOf(rootOf(value)).id];
    return family.isNumbered() ? &family : nullptr;
  }

  //===- Finding the choices ------------------------------------------------------------------===//

  void addChoice(Value value, Op owner, Value sameAs = {}) {
    if (isMemRef(value))
      choices_[value.id] = {sameAs ? sameAs : value, owner};
  }

  /// The operands of `user`, from `first`, flow into these choices.
  void addFlows(Op user, uint32_t first, Span<Value> into) {
    for (uint32_t i = 0; i < into.size() && first + i < body_[user].count; ++i)
      if (isMemRef(into[i]))
        flows_.push_back({user, first + i, into[i]});
  }

  void addChoicesOf(Op op) {
    std::vector<Value> results;
    for (uint32_t i = 0; i < body_.resultCount(op); ++i) {
      results.push_back(body_.result(op, i));
      addChoice(results.back(), op);
    }
    auto entry = [&](size_t region) { return body_.entry(body_.regions(op)[region]); };
    auto addParameters = [&](Span<Value> parameters) {
      for (size_t i = 0; i < parameters.size(); ++i)
        addChoice(parameters[i], op, results[i]);
    };
    if (body_.kind(op) == op::arith_select) {
      addFlows(op, 1, {op, op});
    } else if (body_.kind(op) == op::scf_while) {
      for (Value parameter : body_.arguments(entry(0)))
        addChoice(parameter, op);
      addParameters(body_.arguments(entry(1)));
      addFlows(op, 0, body_.arguments(entry(0)));
      addFlows(body_.lastOp(entry(0)), 1, results);
      addFlows(body_.lastOp(entry(1)), 0, body_.arguments(entry(0)));
    } else {
      if (body_.kind(op) == op::scf_for) {
        addParameters(body_.arguments(entry(0)).drop(1));
        addFlows(op, 3, results);
      }
      for (Region region : body_.regions(op))
        for (Block block : body_.blocks(region))
          if (Op last = body_.lastOp(block); body_.kind(last) == op::scf_yield)
            addFlows(last, 0, results);
    }
  }

  void survey(Block block) {
    std::vector<Value> defined;
    auto define = [&](Value value) {
      if (!isMemRef(value))
        return;
      extents_[value.id].from = clock_;
      defined.push_back(value);
    };
    for (Value argument : body_.arguments(block))
      define(argument);
    for (Op op : body_.ops(block)) {
      OpKind kind = body_.kind(op);
      ++clock_;
      if (canChoose(kind)) {
        times_[op.id] = clock_;
        addChoicesOf(op);
      } else if (kind != op::scf_yield && kind != op::scf_condition) {
        bool usesChoice = false;
        body_.forEachUse(accessOf(op), [&](Value value) { usesChoice |= isChoice(rootOf(value)); });
        if (usesChoice)
          users_.push_back(op);
        if (isView(op)) {
          roots_[op.id] = rootOf(body_.operand(op, 0));
          if (kind == op::memref_view || shifted_.contains(body_.operand(op, 0).id))
            shifted_.insert(op.id);
        }
      }
      for (Region region : accessOf(op) == op ? body_.regions(op) : Span<Region>())
        for (Block inner : body_.blocks(region))
          survey(inner);
      for (uint32_t i = 0; i < body_.resultCount(op); ++i)
        define(body_.result(op, i));
    }
    for (Value value : defined)
      extents_[value.id].to = clock_;
  }

  bool canBeCopied(Op user) const {
    size_t chosen = 0;
    body_.forEachUse(user, [&](Value value) { chosen += isChoice(rootOf(value)); });
    if (isView(user))
      return chosen == 1 && isChoice(rootOf(user));
    for (uint32_t i = 0; i < body_.resultCount(user); ++i)
      if (isMemRef(body_.result(user, i)))
        return false;
    // Nothing would be known of the copies of a choice in its regions, or of their users.
    bool holdsMemRef = false;
    for (Region region : body_.regions(user))
      for (Block block : body_.blocks(region))
        body_.walk(block, [&](Op op) {
          body_.forEachUse(op, [&](Value value) { holdsMemRef |= isMemRef(value); });
        });
    return chosen <= kMaxChosenOperands && !holdsMemRef && body_.edges(user).empty() &&
           (rewriter_.rules.traits[body_.kind(user)] & trait::Terminator) == 0;
  }

  void gatherFamilies() {
    for (const auto &[id, choice] : choices_) {
      Family &family = families_[familyOf(Value{id}).id];
      family.firstOwner = std::min(family.firstOwner, times_[choice.owner.id]);
      family.lastOwner = std::max(family.lastOwner, times_[choice.owner.id]);
      bool movable = false;
      hook::CanChoosePointer(rewriter_, body_.type(Value{id}), movable);
      family.possible &= !movable;
    }
    for (const Flow &flow : flows_) {
      Family &family = families_[familyOf(flow.into).id];
      Value from = body_.operand(flow.user, flow.index);
      if (isChoice(from) || body_.kind(from) == op::ub_poison || !family.possible ||
          std::count(family.candidates.begin(), family.candidates.end(), from) != 0)
        continue;
      Extent extent = extents_[from.id];
      family.candidates.push_back(from);
      family.spansBuffers |=
          rootOf(from) != rootOf(family.candidates[0]) || shifted_.contains(from.id);
      family.possible = !isChoice(rootOf(from)) && family.candidates.size() <= kMaxCandidates &&
                        extent.from < family.firstOwner && family.lastOwner <= extent.to;
    }
    for (Op user : users_)
      if (!canBeCopied(accessOf(user)))
        body_.forEachUse(accessOf(user), [&](Value value) {
          if (isChoice(rootOf(value)))
            families_[familyOf(rootOf(value)).id].possible = false;
        });
  }

  //===- Rewriting ----------------------------------------------------------------------------===//

  Op append(Position &cursor, Op op) {
    body_.insertAfter(cursor, op);
    cursor = op;
    return op;
  }

  Op appendCopy(Position &cursor, Op op, Span<Value> operands) {
    const Node node = body_[op];
    std::vector<Region> regions(body_.regions(op).begin(), body_.regions(op).end());
    for (Region &region : regions)
      region = copyRegion(terms_, body_, region);
    return append(cursor, body_.addOp(terms_, node.kind, node.type, node.attrs, node.location,
                                      operands, regions));
  }

  std::vector<Value> operandsOf(Op op) const {
    return {body_.operands(op).begin(), body_.operands(op).end()};
  }

  /// Builds the views that lead from a choice to `value` on its candidate of this number instead.
  Value viewOfCandidate(Position &cursor, Value value, size_t number) {
    std::vector<Op> views;
    for (; !isChoice(value) && !shared_.contains(value.id); value = body_.operand(Op(value), 0))
      views.emplace_back(value);
    Value candidate =
        (isChoice(value) ? numberedFamily(value)->candidates : shared_[value.id])[number];
    for (auto view = views.rbegin(); view != views.rend(); ++view) {
      std::vector<Value> operands = operandsOf(*view);
      operands[0] = candidate;
      candidate = appendCopy(cursor, *view, operands);
    }
    return candidate;
  }

  /// Builds a view on every candidate, in place, if a chain of them has grown long.
  void share(Op view) {
    const Family *family = numberedFamily(view);
    if (!family ||
        (depths_[view.id] = depths_[body_.operand(view, 0).id] + 1) % kMaxCopiedViews != 0)
      return;
    std::vector<Value> built;
    for (Position cursor = view; built.size() < family->candidates.size();)
      built.push_back(viewOfCandidate(cursor, view, built.size()));
    shared_[view.id] = std::move(built);
  }

  /// Makes an op on a chosen memref a switch, in place, whose arms do the op on each candidate.
  void dispatch(Op user) {
    const std::vector<Value> operands = operandsOf(accessOf(user));
    auto chosen = std::find_if(operands.begin(), operands.end(),
                               [&](Value value) { return numberedFamily(value) != nullptr; });
    if (chosen == operands.end())
      return;
    Value choice = rootOf(*chosen);
    Location location = body_[user].location;
    std::vector<Region> arms;
    std::vector<Word> cases;
    for (size_t number = 0; number < numberedFamily(choice)->candidates.size(); ++number) {
      if (!arms.empty())
        cases.push_back(static_cast<Word>(arms.size()));
      arms.push_back(body_.addRegion(location));
      Block block = body_.addBlock(location);
      body_.insertBlock(arms.back(), {}, block);
      Position cursor = block;
      std::vector<Value> own = operands, results;
      for (Value &operand : own)
        if (rootOf(operand) == choice)
          operand = viewOfCandidate(cursor, operand, number);
      Op copy = appendCopy(cursor, user, operandsOf(user));
      for (uint32_t i = 0; i < own.size(); ++i)
        body_.setOperand(accessOf(copy), i, own[i]);
      dispatch(copy);
      for (uint32_t i = 0; i < body_.resultCount(copy); ++i)
        results.push_back(body_.result(copy, i));
      append(cursor, body_.add(op::scf_yield, {}, {}, location, results));
    }
    Attribute values = terms_.get(DenseArrayAttr{terms_.get(IntType{64}), Span<Word>(cases)});
    body_.setOperands(user, {choice}, arms);
    body_[user].kind = op::scf_index_switch;
    body_[user].attrs = terms_.dict({{key::scf_cases, values}});
  }

  void carryNumbers() {
    Op function = functionOf(rewriter_.rules, body_);
    Position cursor = body_.entry(body_.regions(function)[0]);
    std::vector<Value> numbers;
    for (Int number = 0; number < static_cast<Int>(kMaxCandidates); ++number) {
      Term attrs = terms_.dict({{key::value, terms_.get(IntAttr{i32_, number})}});
      numbers.push_back(
          append(cursor, body_.add(op::arith_constant, i32_, attrs, body_[function].location)));
    }
    for (const Flow &flow : flows_) {
      const Family *family = numberedFamily(flow.into);
      Value from = body_.operand(flow.user, flow.index);
      if (!family || isChoice(from))
        continue;
      // Poison is no candidate, and any number will do for it.
      auto found = std::find(family->candidates.begin(), family->candidates.end(), from);
      size_t number = static_cast<size_t>(found - family->candidates.begin());
      body_.setOperand(flow.user, flow.index, numbers[number % family->candidates.size()]);
    }
    for (Op user : users_)
      if (roots_.contains(user.id) && numberedFamily(user))
        body_.erase(user);
    for (const auto &[id, choice] : choices_)
      if (numberedFamily(Value{id}))
        body_[Value{id}].type = i32_;
    for (const auto &[id, time] : times_) {
      std::vector<Type> types;
      for (uint32_t i = 0; i < body_.resultCount(Op{id}); ++i)
        types.push_back(body_.type(body_.result(Op{id}, i)));
      if (types.size() > 1)
        body_[Op{id}].type = terms_.get(ResultsType{terms_.listOf(types)});
    }
  }

  Rewriter &rewriter_;
  Terms &terms_;
  Body &body_;
  Type i32_;
  std::unordered_map<uint32_t, Choice> choices_;
  std::unordered_map<uint32_t, Family> families_;
  std::unordered_map<uint32_t, Value> roots_;
  /// Of the views of numbered choices: how many lead to each, and some on each candidate.
  std::unordered_map<uint32_t, uint32_t> depths_;
  std::unordered_map<uint32_t, std::vector<Value>> shared_;
  /// Views of bytes. No type has room for their shift, so each counts as a buffer of its own.
  std::unordered_set<uint32_t> shifted_;
  std::unordered_map<uint32_t, Extent> extents_;
  std::unordered_map<uint32_t, uint32_t> times_; ///< Of the ops that choose.
  std::vector<Flow> flows_;
  std::vector<Op> users_; ///< The ops, other than those that carry it, that take a choice.
  uint32_t clock_ = 0;
};

} // namespace

bool choosesMemRefs(const Terms &terms, const Body &body) {
  auto isMemRef = [&](Value value) { return terms.is<MemRefType>(body.type(value)); };
  if (std::ranges::none_of(kChoosers, [&](OpKind kind) { return body.kinds().has(kind); }))
    return false;
  // Few values are memrefs, so that test comes first.
  const Body::View nodes = body.view();
  for (Value id{1}, end{body.size()}; id != end; ++id.id)
    if (terms.is<MemRefType>(nodes[id].type) && canChoose(body.kind(body.definition(id))))
        [[unlikely]]
      return true;
  if (body.kinds().has(op::scf_while))
    for (Op op{1}; op.id < body.size(); ++op.id)
      if (body.kind(op) == op::scf_while &&
          std::any_of(body.operands(op).begin(), body.operands(op).end(), isMemRef))
        return true;
  return false;
}

void numberBufferChoices(Rewriter &rewriter, Body &body) { Numbering(rewriter, body).run(); }

} // namespace spirule
