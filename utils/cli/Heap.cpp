#include "cli/Heap.h"

#include "support/Pages.h"

#include <climits>
#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace spirule::cli {

void prepareHeap() {
#ifdef __GLIBC__
  constexpr int kStep = 1 << 20, kAlwaysNeeded = 296 << 10;
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_TOP_PAD, kStep);
  mallopt(M_MMAP_THRESHOLD, kStep);
  if (void *block = std::malloc(kAlwaysNeeded)) {
    populatePages(block, kAlwaysNeeded);
    std::free(block);
  }
#endif
}

} // namespace spirule::cli
