// What each op's meaning gives for edge cases, to be compared with a device's results.
#pragma once

#include "Theory.h"

namespace spirule::prove {

/// JSON, one op a line.
std::string sampleMeanings(const Theory &theory);

} // namespace spirule::prove
