// The phase that is running, and the parts that run it: one sweep that writes new blocks
// (conversion/), or a worklist that edits in place (simplification/).
#pragma once

#include "generated/prelude/Builtin.h"
#include "rewrite/DeadCode.h"
#include "rewrite/Explainer.h"
#include "rewrite/Outsiders.h"
#include "rewrite/Placement.h"
#include "rewrite/Plan.h"
#include "rewrite/ValueTable.h"
#include "rewrite/analyses/Accesses.h"
#include "rewrite/analyses/Facts.h"
#include "rewrite/analyses/Uniformity.h"
#include "rewrite/conversion/Conversion.h"
#include "rewrite/simplification/Simplification.h"

namespace spirule {

struct Driver {
  /// How often what a rule built may be rewritten in its turn.
  static constexpr uint32_t kMaxDepth = 256;
  static constexpr uint32_t kMaxCallDepth = 2048;

  explicit Driver(Rewriter &rewriter);

  bool run(Body &body, const PhaseInfo &phase, const PhaseSettings &settings,
           const Context &outside, Reports &reports, bool isUnit);
  bool isSweeping() const { return !rw.slots_.empty(); }

  /// Whether a rule took the op: one for the input, or also one for what rules built.
  bool matchInput(Op op) { return match(op, false); }
  bool match(Op op, bool built);
  /// Tries only the rules that name its kind, and are in these groups.
  bool matchOwn(Op op, OpKind kind, const bool *groups) {
    rw.selected_ = groups;
    return rw.rules.matchers[kind](rw, op);
  }
  bool matchTraits(Op op);
  /// Gives the newest op its results, inferring their types if `type` is null.
  [[gnu::always_inline]] bool giveType(Op op, Type type) {
    auto *infer = rw.rules.ops[rw.body->kind(op)].infer;
    if (!type && infer && !infer(rw, op, type)) [[unlikely]] {
      explainer.explainMisfit(op);
      return false;
    }
    (*rw.body)[op].type = type;
    return (!rw.terms.is<ResultsType>(type) && !rw.terms.is<PackType>(type)) ||
           giveOtherType(op, type);
  }
  /// Runs `visit` with the target and symbols that hold inside a module or function.
  template <class Visit> void inScopeOf(Op op, Visit visit) {
    Context outer = context;
    bool wasActive = active;
    active = active || settings->isRoot(op);
    enterScope(op);
    visit();
    active = wasActive;
    context = std::move(outer);
    if (!inUnit)
      rw.setTarget(context.target);
  }
  void meetUnit(Op standIn);
  void forgetAdmissions();
  void stop(Report report);

  Rewriter &rw;
  /// Null between phases.
  const PhaseInfo *phase = nullptr;
  const PhaseSettings *settings = nullptr;
  Reports *reports = nullptr;
  Plan *plan = nullptr;
  Context context;
  bool inUnit = false;
  /// False outside PhaseSettings::roots.
  bool active = true;
  /// An error was reported; or a bound was hit, and every rule is failing.
  bool stopped = false, exhausted = false;
  /// Nodes from here on were made by this run.
  uint32_t firstNew = 0;
  /// Of the ops that rules built and that are being rewritten in their turn.
  uint32_t depth = 0;
  Op function;
  Int freshNumber = 0;
  /// By unit index.
  std::vector<std::optional<Context>> unitsMet;

  Placement placement;
  ValueTable values;
  Layout layout;
  Uses uses;
  DeadCode deadCode;
  Facts facts;
  Uniformity uniformity;
  Accesses accesses;
  Explainer explainer;
  Conversion conversion;
  Simplification simplification;
  Outsiders outsiders;

private:
  void select(const PhaseInfo &wanted, const RuleControl *control);
  /// Between phases, only the cases that stand in no group apply.
  void selectNothing();
  void enterScope(Op op);
  bool giveOtherType(Op op, Type type);

  /// One for each phase that has run, since a compile takes each function through several.
  std::vector<std::unique_ptr<Plan>> plans_;
  std::vector<uint8_t> disabled_;
  Vec<bool> noGroups_;
};

} // namespace spirule
