// --convert-gpu-to-spirv
#include "../Pass.h"
#include "dialects/passes/ConvertGpuModules.h"
#include "generated/passes/ToSPIRV.h"

namespace spirule {
namespace {

bool run(PassContext &context) {
  return convertGpuModules(context.rewriter, context.module,
                           context.module.rules.phases[phase::ConvertGPUToSPIRV], context.settings,
                           CopyPlace::ByTarget, context.reports);
}

} // namespace

SPIRULE_PASS(ConvertGpu) = {
    "convert-gpu-to-spirv", "Convert a copy of each gpu.module to a spirv.module", {}, run};

} // namespace spirule
