// Which rules a phase selects, and what it does with each kind of op. A kind is planned when it is
// first met, since a compile meets few.
#pragma once

#include "spirule/rewrite/Rewriter.h"

namespace spirule {

/// All is false until the kind is first met.
struct OpPlan {
  uint32_t traits;
  bool known : 1;
  /// Whether an enabled rule names the op: as an input op, and as one that a rule built.
  bool input : 1, built : 1;
  /// The same, for the rules of its traits.
  bool inputFallback : 1, builtFallback : 1;
  /// Whether rules may take a built op though no operand is a constant and all differ.
  bool alwaysTried : 1;
  /// Whether it is output as it is. Without `types` every op is.
  bool target : 1;
  bool illegal : 1;
  bool infers : 1;
  /// Whether equal ops of this kind become one.
  bool numbered : 1;
  /// Whether an input op of a conversion needs nothing but its own rules.
  bool plain : 1;
  /// Whether it is a defined op to which the rules of no trait apply.
  bool ordinary : 1;
  /// Whether it is that, holds no region or edge, and as an input op has no rules.
  bool idle : 1;
  /// Whether it is a target op that the target has, and no trait's rules apply to it.
  bool quick;
  enum Admission : uint8_t { Unknown, Admitted, Barred } admission;
};
static_assert(sizeof(OpPlan) == 8);

class Plan {
public:
  /// `disabled` has a byte for each rule, or is empty. It must outlive the plan.
  Plan(Rewriter &rewriter, const PhaseInfo &phase, Span<uint8_t> disabled);

  const PhaseInfo &phase() const { return phase_; }
  Span<uint8_t> disabled() const { return disabled_; }
  const OpPlan &operator[](OpKind kind) {
    if (!ops_[kind].known) [[unlikely]]
      make(kind);
    return ops_[kind];
  }
  OpPlan *data() { return ops_.data(); }

  /// By group: whose rewrites apply to input ops, whose to built ops, and whose cases apply.
  const bool *inputGroups() const { return inputGroups_.data(); }
  const bool *builtGroups() const { return builtGroups_.data(); }
  const bool *caseGroups() const { return caseGroups_.data(); }
  /// Whether a rule applies to input ops.
  bool isSelected(uint32_t rule) const;

  /// Whether the target has an op. The kind must have been planned.
  bool admit(OpKind kind);
  void forgetAdmissions();

private:
  void make(OpKind kind);
  bool applies(const Vec<bool> &groups, int32_t group, uint32_t rule) const {
    return (group < 0 || groups[group]) && (disabled_.empty() || disabled_[rule] == 0);
  }

  Rewriter &rw_;
  const PhaseInfo &phase_;
  Span<uint8_t> disabled_;
  Vec<OpPlan> ops_;
  Vec<OpKind> planned_;
  Vec<bool> inputGroups_, builtGroups_, caseGroups_;
  /// The traits that have rules, for input ops and for built ops.
  uint32_t inputTraits_ = 0, builtTraits_ = 0;
};

} // namespace spirule
