// The pass `cse`.
#include "../Bodies.h"
#include "dialects/passes/CommonSubexpressions.h"

namespace spirule {
namespace {

bool run(PassContext &context) {
  for (Body *body : bodiesUnderRoot(context))
    eliminateCommonSubexpressions(context.module.rules, *body);
  return true;
}

} // namespace

SPIRULE_PASS(Cse) = {"cse", "Compute each pure expression once", {}, run};

} // namespace spirule
