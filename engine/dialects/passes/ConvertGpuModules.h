// Converting a copy of each gpu.module, since the host's launches still name the original.
#pragma once

#include "spirule/rewrite/Phase.h"

namespace spirule {

enum class CopyPlace : uint8_t {
  Beside,
  Inside,
  /// Inside for OpenCL, whose toolchain looks there and wants stubs in place of the kernels.
  ByTarget
};

/// Maps the memory spaces in each of `settings.roots` as the target there numbers them. False after
/// an error.
bool mapSpacesByTarget(Rewriter &rewriter, Module &module, const PhaseSettings &settings,
                       Reports &reports);

/// Copies each gpu.module under `settings.roots`, maps the copy's memory spaces and runs `phase` on
/// it. False after an error.
bool convertGpuModules(Rewriter &rewriter, Module &module, const PhaseInfo &phase,
                       PhaseSettings settings, CopyPlace place, Reports &reports);

} // namespace spirule
