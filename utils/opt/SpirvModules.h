// The spirv.modules that a pass is to work on.
#pragma once

#include "Pass.h"

namespace spirule {

struct TargetedModule {
  Op op;
  /// The one in force inside it. Null if there is none.
  Attribute target;
};

/// Those that are roots or lie in one, and in no other of them, in the order of the text.
std::vector<TargetedModule> spirvModulesOf(PassContext &context);

} // namespace spirule
