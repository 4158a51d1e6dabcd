// Choosing between buffers at run time, where a pointer cannot be chosen.
#pragma once

#include "spirule/rewrite/Rewriter.h"

namespace spirule {

/// Whether any op gives one of several memrefs that flow into it.
bool choosesMemRefs(const Terms &terms, const Body &body);

/// Where structured control flow or `arith.select` chooses between memrefs of different buffers, as
/// double buffering does, carries a number instead, and makes each access a switch on it. That
/// needs every candidate to be defined before the ops that choose; other choices are left for the
/// rules to refuse. The rewriter's target must be set.
void numberBufferChoices(Rewriter &rewriter, Body &body);

} // namespace spirule
