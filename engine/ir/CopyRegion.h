// Copying a region within its body.
#pragma once

#include "spirule/ir/Body.h"

namespace spirule {

/// What the region takes from outside stays as it is.
Region copyRegion(const Terms &terms, Body &body, Region region);

} // namespace spirule
