// --convert-spirv-to-llvm: its phase, and then MLIR's order of a module's ops.
#include "../Pass.h"
#include "cli/Program.h"
#include "generated/ops/LLVM.h"
#include "generated/prelude/Builtin.h"
#include "generated/rules/llvm/Module.h"

namespace spirule {
namespace {

bool holdsExecutionMode(const Module &module, Op op) {
  if (module.top.kind(op) != op::llvm_mlir_global)
    return false;
  auto name = module.terms.as<StringAttr>(module.terms.lookup(module.top[op].attrs, key::sym_name));
  std::string_view text = name ? module.terms.text(name->text) : "";
  return text.starts_with("__spv__") && text.find("_execution_mode_info_") != text.npos;
}

/// Each such global goes to the start of its module, so the last comes first.
void raiseExecutionModes(Module &module, Block block) {
  Body &top = module.top;
  Position previous = block;
  while (Op op = top.opAfter(previous)) {
    if (previous != block && holdsExecutionMode(module, op)) {
      top.removeAfter(previous);
      top.insertAfter(block, op);
      continue;
    }
    for (Region region : top.regions(op))
      for (Block inner : top.blocks(region))
        raiseExecutionModes(module, inner);
    previous = op;
  }
}

bool run(PassContext &context) {
  std::string client(context.option("client-api").value_or("Unknown"));
  if (client == "Vulkan" || client == "Metal" || client == "WebGPU")
    context.reports.push_back({Severity::Warning, context.location(),
                               "address space mapping for client '" + client +
                                   "' not implemented: every pointer gets space 0"});
  else if (client != "OpenCL" && client != "Unknown")
    throw cli::UsageError{"the pass option 'client-api' takes Unknown, Metal, OpenCL, Vulkan or "
                          "WebGPU"};
  if (!context.runPhase(phase::ConvertSPIRVToLLVM))
    return false;
  raiseExecutionModes(context.module, context.module.top.top());
  return true;
}

} // namespace

SPIRULE_PASS(ConvertToLlvm) = {
    "convert-spirv-to-llvm", "Convert the spirv dialect to the llvm dialect", {}, run};

} // namespace spirule
