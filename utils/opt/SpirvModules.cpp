#include "opt/SpirvModules.h"

#include "generated/ops/SPIRVControl.h"
#include "generated/rules/requirements/Target.h"

namespace spirule {
namespace {

void collect(PassContext &context, Block block, Attribute outer, bool inRoot,
             std::vector<TargetedModule> &found) {
  const Body &top = context.module.top;
  for (Op op : top.ops(block)) {
    if (top.kind(op) < node::FirstOp || top.regions(op).empty())
      continue;
    Attribute target = outer;
    if (Attribute own; hook::OwnTarget(context.rewriter, top[op].attrs, own))
      target = own;
    bool selected = inRoot || context.settings.isRoot(op);
    if (top.kind(op) == op::spirv_module && selected)
      found.push_back({op, target});
    else if (Block inner = top.entry(top.regions(op)[0]))
      collect(context, inner, target, selected, found);
  }
}

} // namespace

std::vector<TargetedModule> spirvModulesOf(PassContext &context) {
  std::vector<TargetedModule> found;
  collect(context, context.module.top.top(), context.settings.target, false, found);
  return found;
}

} // namespace spirule
