// Derives an op's plan by walking the grammar's layout beside the op's definition.
#include "spirv/binary/Plans.h"

namespace spirule::binary {
namespace {

using grammar::Kind;
using grammar::Quantifier;

class Planner {
public:
  Planner(const OpInfo &info, Plan &plan) : info_(info), plan_(plan) {}

  void follow(Span<grammar::Operand> layout) {
    for (auto [kind, quantifier] : layout) {
      bool optional = quantifier != Quantifier::One;
      if (kind == Kind::IdResultType || kind == Kind::IdResult)
        plan_.hasResult = true;
      else if (kind == Kind::StorageClass && plan_.code == opcode::OpGenericCastToPtrExplicit)
        add({Step::Storage, false, 0});
      else if (kind == Kind::MemoryAccess)
        attribute(Step::Access, optional, 2);
      else if (grammar::category(kind) == grammar::Category::Id)
        id(kind, quantifier);
      else
        attribute(quantifier == Quantifier::Many ? Step::Literals : Step::Literal, optional);
    }
    add({Step::Operands, true, 0});
  }

private:
  const AttrInfo *nextAttr() const {
    bool any = plan_.attrCount < info_.attrs.size() && info_.attrs[plan_.attrCount].inherent;
    return any ? &info_.attrs[plan_.attrCount] : nullptr;
  }

  void id(Kind kind, Quantifier quantifier) {
    const AttrInfo *attr = nextAttr();
    // The grammar calls the layout of a cooperative matrix a plain id.
    uint32_t layoutAt = plan_.code == opcode::OpCooperativeMatrixLoadKHR    ? 1
                        : plan_.code == opcode::OpCooperativeMatrixStoreKHR ? 2
                                                                            : UINT32_MAX;
    if (attr && (kind != Kind::IdRef || plan_.stepCount == layoutAt))
      attribute(Step::Constant, false);
    else if (attr && attr->storage == Storage::Type && info_.operands.empty())
      attribute(Step::TypeId, false);
    else if (quantifier == Quantifier::Many)
      add({Step::Operands, true, 0});
    else
      add({Step::Operand, quantifier == Quantifier::Optional, 0});
  }

  void attribute(Step::Action action, bool optional, unsigned count = 1) {
    if (!nextAttr() || plan_.attrCount + count > info_.attrs.size())
      return;
    add({action, optional, plan_.attrCount});
    plan_.attrCount += count;
  }

  void add(Step step) {
    if (plan_.stepCount != Plan::kMaxSteps)
      plan_.stepArray[plan_.stepCount++] = step;
  }

  const OpInfo &info_;
  Plan &plan_;
};

Plan planOf(const OpInfo &info) {
  Plan plan = {};
  plan.form = Plan::None;
  if (info.code < 0 || std::string_view(info.dialect) != "spirv" || !info.regions.empty() ||
      !info.successors.empty())
    return plan;
  std::string_view set = info.encoding;
  plan.code = static_cast<uint16_t>(info.code);
  plan.isExtended = set.starts_with("GLSL.std.450") || set.starts_with("OpenCL.std");
  const grammar::Entry *entry = plan.isExtended ? nullptr : grammar::findInstruction(plan.code);
  plan.hasResult = plan.isExtended || (!entry && !info.results.empty());
  Planner(info, plan).follow(entry ? entry->operands() : Span<grammar::Operand>());
  bool plain = true;
  for (Step step : plan.steps())
    plain = plain && (step.optional || step.action == Step::Operand);
  plan.form = plain ? Plan::Plain : Plan::Stepwise;
  return plan;
}

} // namespace

const Plan &Plans::add(OpKind kind) {
  plans_.push(planOf(rules_.ops[kind]));
  indices_[kind] = static_cast<uint16_t>(plans_.size());
  return plans_.back();
}

} // namespace spirule::binary
