// Facts about products and quotients, for a solver that is spared their circuits.
#pragma once

#include "Bits.h"

namespace spirule::prove {

/// Whether a formula's circuit is so large that the solver first tries without it.
bool isCostly(Bits formula);

/// What is true of the costly parts of `formula`, whatever their operands are.
Bits lemmasFor(Formulas &formulas, Bits formula);

} // namespace spirule::prove
