// Tries a formula on a few values, which is far quicker than asking a solver for an example.
#pragma once

#include "Bits.h"

#include <optional>
#include <unordered_map>

namespace spirule::prove {

/// The values of variables, and of the parts that the solver takes as variables.
using Example = std::unordered_map<Bits, uint64_t>;

/// Nothing does not mean that `truth` cannot hold.
std::optional<Example> guessExample(Bits truth);

} // namespace spirule::prove
