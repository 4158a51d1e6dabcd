// The pass `reconcile-unrealized-casts`. Unlike a phase that cleans, it drops no dead op but casts.
#include "../Bodies.h"
#include "dialects/passes/CommonSubexpressions.h"
#include "generated/passes/Cleanups.h"

namespace spirule {
namespace {

bool run(PassContext &context) {
  std::vector<Body *> bodies = bodiesUnderRoot(context);
  if (!context.runPhase(phase::ReconcileUnrealizedCasts))
    return false;
  for (Body *body : bodies)
    removeUnused(context.module.rules.bridge, *body);
  return true;
}

} // namespace

SPIRULE_PASS(ReconcileCasts) = {"reconcile-unrealized-casts",
                                "Remove the unrealized casts that undo each other or are unused",
                                {},
                                run};

} // namespace spirule
