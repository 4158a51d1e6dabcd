// What formulas on floats are, apart from the solver: their values, and their form as sums.
#pragma once

#include "Bits.h"

#include <optional>

namespace spirule::prove {

/// Nothing where a conversion to an integer is out of range.
std::optional<uint64_t> computeFloat(FloatOp op, unsigned width, unsigned operandWidth,
                                     const std::vector<uint64_t> &operands);

bool isFloatOp(Bits formula, FloatOp::Name name);
inline bool isRemainder(Bits formula) { return isFloatOp(formula, FloatOp::Remainder); }

/// Whether two floats are one sum of products, but for its grouping and order. No terms cancel.
bool areRegrouped(Bits a, Bits b, unsigned exponentWidth);

} // namespace spirule::prove
