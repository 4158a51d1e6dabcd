// Reading a finished binary for what its caller must supply.
#pragma once

#include "spirule/Reflection.h"
#include "spirule/ir/RuleSet.h"

namespace spirule {

/// `words` is in the machine's byte order, and need not be valid.
Reflection reflect(Rewriter &rewriter, Span<uint32_t> words);

} // namespace spirule
