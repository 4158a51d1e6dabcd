// Debug information for a binary that was made from text.
#pragma once

#include "spirv/binary/Derived.h"
#include "text/Origins.h"

namespace spirule::binary {

/// Adds an OpLine, and an OpName, wherever `loc(...)` gives an instruction's source a line or a
/// name.
void addLines(Derived &binary, text::Origins &origins);

} // namespace spirule::binary
