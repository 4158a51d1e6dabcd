// What --fast-math does to a function before it is lowered.
#pragma once

#include "spirule/ir/Module.h"

namespace spirule {

/// Gives `fastmath<fast>` to every op that can have it. The rules do not read the option instead,
/// since the ops that they build must stay as exact as they were written.
void assumeFastMath(Rewriter &rewriter, Body &body);

} // namespace spirule
