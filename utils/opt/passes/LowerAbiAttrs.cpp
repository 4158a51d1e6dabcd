// spirv-lower-abi-attrs: the phase of that name, and then each entry point's interface.
#include "../SpirvModules.h"
#include "generated/ops/SPIRVControl.h"
#include "generated/ops/SPIRVTypes.h"
#include "generated/rules/abi/Attributes.h"
#include "spirv/requirements/Interfaces.h"

namespace spirule {
namespace {

bool run(PassContext &context) {
  Module &module = context.module;
  Terms &terms = module.terms;
  // The phase renews every op, so a module is known again by its location.
  std::unordered_map<Location, Int> versions;
  bool succeeded = true;
  for (auto [op, target] : spirvModulesOf(context)) {
    Location location = module.top[op].location;
    if (auto environment = terms.as<TargetEnvAttr>(target))
      versions[location] = terms.as<VceAttr>(environment->vce)->version;
    else
      succeeded = context.fail(location, "'spirv.module' op missing SPIR-V target env attribute");
  }
  if (!succeeded || !context.runPhase(phase::LowerAbiAttrs))
    return false;
  module.top.walk(module.top.top(), [&](Op op) {
    if (module.top.kind(op) != op::spirv_module)
      return;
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
