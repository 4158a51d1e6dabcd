// Large arrays cost far fewer page faults, and misses of the TLB, in huge pages.
#pragma once

#include <cstddef>

namespace spirule {

/// Asks for huge pages under a block from malloc, if it is large enough to fill a few.
void preferHugePages(void *block, size_t bytes);

} // namespace spirule
