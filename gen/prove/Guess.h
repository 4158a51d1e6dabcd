// Tries a formula on a few values, which is far quicker than asking a solver for an example.
#pragma once

#include "Bits.h"

namespace spirule::prove {

/// True only if `truth` can hold.
bool holdsForSomeGuess(Bits truth);

} // namespace spirule::prove
