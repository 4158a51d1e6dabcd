// The last step of -O, on finished words.
#pragma once

#include <cstdint>
#include <vector>

namespace spirule::optimise {

/// Drops the types and plain constants that nothing names, with their names and decorations.
void pruneDeclarations(std::vector<uint32_t> &words);

} // namespace spirule::optimise
