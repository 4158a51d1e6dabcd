// --spirv-update-vce: gives each spirv.module the version, capabilities and extensions that it
// needs.
#include "../SpirvModules.h"
#include "spirv/requirements/Requirements.h"
#include "spirv/requirements/Target.h"

namespace spirule {
namespace {

bool run(PassContext &context) {
  bool succeeded = true;
  for (auto [op, target] : spirvModulesOf(context))
    if (target)
      succeeded &= spirv::updateVce(context.rewriter, context.module, op, target, context.reports);
    else
      succeeded =
          context.fail(context.module.top[op].location, "missing 'spirv.target_env' attribute");
  return succeeded;
}

} // namespace

SPIRULE_PASS(UpdateVce) = {
    "spirv-update-vce",
    "Work out the version, capabilities and extensions that a spirv.module needs",
    {},
    run};

} // namespace spirule
