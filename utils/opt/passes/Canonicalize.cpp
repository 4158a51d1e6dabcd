// The pass `canonicalize`: its phase, between two gatherings of the constants.
#include "../Bodies.h"
#include "dialects/passes/CommonSubexpressions.h"
#include "generated/passes/Cleanups.h"

namespace spirule {
namespace {

constexpr const char *kIgnored = "Accepted and ignored: one sweep reaches the fixed point";
constexpr PassOption kOptions[] = {
    {"top-down", kIgnored},
    {"max-iterations", kIgnored},
    {"max-num-rewrites", kIgnored},
    {"test-convergence", kIgnored},
    {"region-simplify", "Accepted and ignored: blocks are left alone"}};

bool run(PassContext &context) {
  std::vector<Body *> bodies = bodiesUnderRoot(context);
  auto gather = [&] {
    for (Body *body : bodies)
      gatherConstants(context.module.rules, *body);
  };
  gather();
  if (!context.runPhase(phase::Canonicalize))
    return false;
  // A folded constant that the function had already keeps its place, even if nothing else uses it.
  gather();
  for (Body *body : bodies)
    removeUnusedAsMLIRDoes(context.module.rules, *body);
  return true;
}

} // namespace

SPIRULE_PASS(Canonicalize) = {"canonicalize", "Fold constants and identities, and remove dead code",
                              kOptions, run};

} // namespace spirule
