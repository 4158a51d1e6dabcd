// Fixing specialisation constants. It works on words, since types, execution modes and instructions
// that the grammar lacks may all name such a constant.
#pragma once

#include "spirv/binary/Derived.h"

#include <map>

namespace spirule::binary {

/// Fixes the constants whose ids `values` has, and with `fixRest` all others at their defaults.
/// Whatever then depends only on fixed values is folded, unless its result is undefined. Ids stay.
/// `words` is in the machine's byte order, and need not be valid. False after an error.
bool specialise(Rewriter &rewriter, Span<uint32_t> words,
                const std::map<uint32_t, std::string> &values, bool fixRest, Derived &result,
                Reports &reports);

} // namespace spirule::binary
