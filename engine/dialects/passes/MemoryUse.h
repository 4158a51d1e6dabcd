// What a function does with its memory, and so what its variables must and may say of themselves.
#pragma once

#include "spirule/ir/Module.h"
#include "spirule/rewrite/Rewriter.h"

namespace spirule {

/// Gives a kernel the attributes of patterns/rules/memref/Overlap.td and Sharing.td: the use of
/// each argument, and whether its atomics may be relaxed. Sets `shares` if invocations hand memory
/// to each other. False, with an error, for memory that no variable can stand for, and for a
/// dependence between workgroups. The body is structured, and the rewriter has its target and
/// options.
bool noteMemoryUse(Rewriter &rewriter, Body &body, bool &shares, Reports &reports);

} // namespace spirule
