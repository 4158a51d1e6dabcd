// Rules and passes take an op to be what its definition says. A binary's op may be more: it may mix
// signed and unsigned types, have a decoration that changes its meaning, or touch volatile memory.
// While the optimiser runs, such an op is hidden behind one of which only its effects are known.
#pragma once

#include "spirv/optimise/Passes.h"

namespace spirule::optimise {

/// A load from memory that cannot change is hidden too, as a pure op, so that equal ones become
/// one.
void hideOps(FlatFunction &function, const Variables &variables);

/// Brings the ops back, and repeats each OpSampledImage in the blocks that have come to use it.
void revealOps(FlatFunction &function);

} // namespace spirule::optimise
