// Spelling the memory space of every memref type as a SPIR-V storage class.
#pragma once

#include "spirule/ir/Module.h"

namespace spirule {

/// Changes the types and attributes of `root`, an op of `module.top`, and of all that it holds. The
/// `MappedSpace` rules say what a space becomes. False after an error: a space that has no class.
bool mapMemorySpaces(Rewriter &rewriter, Module &module, Op root, bool forOpenCL, Reports &reports);

} // namespace spirule
