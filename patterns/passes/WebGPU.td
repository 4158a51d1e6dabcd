// The last phases on the way to WebGPU. Nothing may simplify what they leave.
#ifndef SPIRULE_PASSES_WEBGPU
#define SPIRULE_PASSES_WEBGPU
include "rules/webgpu/Atomics.td"
include "rules/webgpu/Memory.td"
include "rules/webgpu/Order.td"

// For SPIR-V from anywhere.
def PrepareForWebGPU : Phase<[WebGPUForms]> {
  let flag = "spirv-webgpu-prepare";
  let summary = "Replace the instructions that WebGPU's readers lack or mistake";
  let numbers = false;
}

// For what `Compile` made.
def FinishForWebGPU : Phase<[WebGPUForms, WebGPUOrder]> {
  let once = true;
  let hoists = true;
  let cleans = true;
}

#endif
