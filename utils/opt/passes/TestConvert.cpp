// --test-convert-to-spirv
#include "../Pass.h"
#include "dialects/passes/ConvertGpuModules.h"
#include "generated/passes/ToSPIRV.h"

namespace spirule {
namespace {

constexpr PassOption kOptions[] = {
    {"run-signature-conversion", "Split the vectors in function signatures that the target lacks"},
    {"run-vector-unrolling", "Split the vectors in function bodies that the target lacks"},
    {"convert-gpu-modules", "Convert a copy of each gpu.module, and nothing else"},
    {"nest-in-gpu-module", "Put each such copy inside its gpu.module"}};

bool run(PassContext &context) {
  if (context.flag("convert-gpu-modules"))
    return convertGpuModules(
        context.rewriter, context.module, context.module.rules.phases[phase::ConvertWholeModule],
        context.settings,
        context.flag("nest-in-gpu-module") ? CopyPlace::Inside : CopyPlace::Beside,
        context.reports);
  bool splits =
      context.flag("run-signature-conversion", true) || context.flag("run-vector-unrolling", true);
  return mapSpacesByTarget(context.rewriter, context.module, context.settings, context.reports) &&
         context.runPhase(splits ? phase::ConvertAllAndSplit : phase::ConvertAll);
}

} // namespace

SPIRULE_PASS(TestConvert) = {"test-convert-to-spirv", "Convert every compute dialect to spirv",
                             kOptions, run};

} // namespace spirule
