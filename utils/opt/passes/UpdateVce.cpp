// --spirv-update-vce: gives each spirv.module the version, capabilities and extensions that it
// needs.
#include "../Pass.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/rules/requirements/Target.h"
#include "spirv/requirements/Requirements.h"
#include "spirv/requirements/Target.h"

namespace spirule {
namespace {

/// Updates the modules in `block` that are roots or lie in one.
bool updateModules(PassContext &context, Block block, Attribute outer, bool inRoot) {
  Body &top = context.module.top;
  bool succeeded = true;
  for (Op op : top.ops(block)) {
    if (top.kind(op) < node::FirstOp || top.regions(op).empty())
      continue;
    Attribute target = outer;
    if (Attribute own; hook::OwnTarget(context.rewriter, top[op].attrs, own))
      target = own;
    bool selected = inRoot || context.settings.isRoot(op);
    if (top.kind(op) != op::spirv_module) {
      if (Block inner = top.entry(top.regions(op)[0]))
        succeeded &= updateModules(context, inner, target, selected);
    } else if (selected && !target) {
      succeeded = context.fail(top[op].location, "missing 'spirv.target_env' attribute");
    } else if (selected) {
      succeeded &= spirv::updateVce(context.rewriter, context.module, op, target, context.reports);
    }
  }
  return succeeded;
}

bool run(PassContext &context) {
  return updateModules(context, context.module.top.top(), context.settings.target, false);
}

} // namespace

SPIRULE_PASS(UpdateVce) = {
    "spirv-update-vce",
    "Work out the version, capabilities and extensions that a spirv.module needs",
    {},
    run};

} // namespace spirule
