// Targets: the named ones, what the command line asks for, and which one holds in a module.
// A target is a TargetEnvAttr.
#pragma once

#include "spirule/ir/Module.h"

namespace spirule::spirv {

/// What `--target-env`, `--capability` and `--extension` say.
struct TargetRequest {
  /// A name such as "vulkan1.2", a whole `#spirv.vce<...>`, or empty.
  std::string environment = {};
  std::vector<std::string> capabilities = {}, extensions = {};
};

/// Why the request is malformed. Empty if it is not.
std::string checkRequest(const TargetRequest &request);

/// The requested environment, else the file's, else vulkan1.1; with the request's additions.
/// `ofFile` may be null. The request must have passed checkRequest.
Attribute resolveTarget(Terms &terms, const TargetRequest &request, Attribute ofFile);

/// The same for the module `holder` of a text, whose functions may name the target too. A shader's
/// target that names no API is taken for Vulkan's. Null after an error; warns as checkTarget does.
Attribute targetToCompileFor(Rewriter &rewriter, const Module &module, Op holder, Attribute ofFile,
                             const TargetRequest &request, Reports &reports);

/// The target that a module's or function's attributes give it, else `outer`. A spirv.module with
/// neither has what it `requires`.
Attribute targetInside(Rewriter &rewriter, Term attrs, Attribute outer);

/// A target with this VceAttr, an unknown device and default limits.
Attribute targetOfVce(Terms &terms, Attribute vce);

bool isWebGpu(Rewriter &rewriter, Attribute target);

/// Gives one warning if the target lists capabilities that it cannot use, and fails on one that
/// its API lacks. The target becomes the rewriter's.
bool checkTarget(Rewriter &rewriter, Attribute target, Location location, Reports &reports);

} // namespace spirule::spirv
