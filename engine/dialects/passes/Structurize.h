// Turning the branches of the cf dialect into the structured ops of scf.
#pragma once

#include "spirule/ir/Module.h"

namespace spirule {

/// Leaves one block in each region of the body whose blocks are joined by cf ops. False after an
/// error, such as a loop with two entries.
///
/// An `scf.index_switch` that it makes keeps the integer type of its `cf.switch`.
bool structurize(Terms &terms, Body &body, Reports &reports);

} // namespace spirule
