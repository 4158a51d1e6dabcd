// Ops that all invocations of a workgroup, or all workgroups, must reach together.
#pragma once

#include "spirule/ir/Module.h"
#include "spirule/rewrite/Rewriter.h"

namespace spirule {

/// Checks that of each `gpu.all_reduce` that does not promise it, and of each mapped `scf.forall`.
/// Takes the mapping from a loop that lies in another of its kind, and sets `one_invocation`. The
/// rewriter has the function's target and options. False after an error.
bool checkConvergence(Rewriter &rewriter, Body &body, Reports &reports);

/// Whether the invocations of a workgroup may run different numbers of rounds of a loop that holds
/// an atomic update.
bool updatesUnevenly(Rewriter &rewriter, Body &body);

} // namespace spirule
