// The last step of `spirule --emit=llvm`.
#pragma once

#include "spirule/rewrite/Phase.h"

namespace spirule {

/// Turns the module's spirv.module into llvm ops that C can call: see docs/cpu.md.
bool lowerToLLVM(Rewriter &rewriter, Module &module, const RuleControl *control, Reports &reports);

} // namespace spirule
