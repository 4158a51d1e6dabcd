// map-memref-spirv-storage-class: numbered memory spaces become SPIR-V storage classes.
#include "../Pass.h"
#include "dialects/passes/MapMemorySpaces.h"
#include "spirv/requirements/Target.h"

#include "generated/rules/requirements/Target.h"

namespace spirule {
namespace {

constexpr PassOption kOptions[] = {
    {"client-api", "Whose numbering applies where no target says: vulkan (default) or opencl"}};

bool run(PassContext &context) {
  Body &top = context.module.top;
  std::string_view api = context.option("client-api").value_or("vulkan");
  if (api != "vulkan" && api != "opencl")
    return context.fail(context.location(), "client-api must be vulkan or opencl");
  for (Op root : context.settings.roots) {
    bool forOpenCL = api == "opencl";
    if (Attribute target =
            spirv::targetInside(context.rewriter, top[root].attrs, context.settings.target)) {
      context.rewriter.setTarget(target);
      hook::IsKernelTarget(context.rewriter, forOpenCL);
    }
    if (!mapMemorySpaces(context.rewriter, context.module, root, forOpenCL, context.reports))
      return false;
  }
  return true;
}

} // namespace

SPIRULE_PASS(MapStorageClass) = {"map-memref-spirv-storage-class",
                                 "Map the memory spaces of memrefs to SPIR-V storage classes",
                                 kOptions, run};

} // namespace spirule
