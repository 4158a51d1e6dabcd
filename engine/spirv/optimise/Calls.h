// The functions of a module and the calls between them: which are inlined, and which are left.
#pragma once

#include "spirv/binary/Origin.h"
#include "spirv/optimise/Passes.h"

namespace spirule::optimise {

struct Function {
  Op standIn;
  Body *body;
  /// It has no body, or an instruction that the grammar lacks, whose words must stay what they are.
  bool isFrozen = false;
  bool isEntryPoint = false;
  /// Anything but an entry point's instruction names it, once calls are inlined.
  bool isNamed = false;
};

/// Inlines calls, and erases the functions that nothing then needs. Gives the others.
std::vector<Function> inlineCalls(Rewriter &rewriter, Module &module, Block contents,
                                  const binary::Origin &origin, const Environment &environment);

} // namespace spirule::optimise
