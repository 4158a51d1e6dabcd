// spirv-lower-abi-attrs: the phase of that name, and then each entry point's interface.
#include "../Pass.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/rules/abi/Attributes.h"
#include "generated/rules/requirements/Target.h"
#include "spirv/requirements/Interfaces.h"

namespace spirule {
namespace {

/// Calls `visit(spirvModule, target)` for each one in `block` that is a root or lies in one.
template <class Visit>
void forEachSpirvModule(PassContext &context, Block block, Attribute outer, bool inRoot,
                        Visit &&visit) {
  Body &top = context.module.top;
  for (Op op : top.ops(block)) {
    if (top.kind(op) < node::FirstOp || top.regions(op).empty())
      continue;
    Attribute target = outer;
    if (Attribute own; hook::OwnTarget(context.rewriter, top[op].attrs, own))
      target = own;
    bool selected = inRoot || context.settings.isRoot(op);
    if (top.kind(op) == op::spirv_module && selected)
      visit(op, target);
    else if (Block inner = top.entry(top.regions(op)[0]))
      forEachSpirvModule(context, inner, target, selected, visit);
  }
}

bool run(PassContext &context) {
  Module &module = context.module;
  Terms &terms = module.terms;
  // The phase renews every op, so a module is known again by its location.
  std::unordered_map<Location, Int> versions;
  bool succeeded = true;
  auto noteVersion = [&](Op op, Attribute target) {
    Location location = module.top[op].location;
    if (auto environment = terms.as<TargetEnvAttr>(target))
      versions[location] = terms.as<VceAttr>(environment->vce)->version;
    else
      succeeded = context.fail(location, "'spirv.module' op missing SPIR-V target env attribute");
  };
  forEachSpirvModule(context, module.top.top(), context.settings.target, false, noteVersion);
  if (!succeeded || !context.runPhase(phase::LowerAbiAttrs))
    return false;
  forEachSpirvModule(context, module.top.top(), {}, true, [&](Op op, Attribute) {
    if (auto known = versions.find(module.top[op].location); known != versions.end())
      spirv::fixInterfaces(module, op, known->second);
  });
  return true;
}

} // namespace

SPIRULE_PASS(LowerAbiAttrs) = {
    "spirv-lower-abi-attrs",
    "Turn the ABI attributes of SPIR-V functions into variables and entry points",
    {},
    run};

} // namespace spirule
