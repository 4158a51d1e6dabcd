#include "cli/Heap.h"

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstdlib>
#include <sys/mman.h>

#if defined(__GLIBC__) && defined(MADV_POPULATE_WRITE)
#include <malloc.h>
#include <unistd.h>

namespace spirule::cli {
namespace {

constexpr size_t kHugePage = size_t{2} << 20, kLargeInput = size_t{128} << 10;

/// Grows the heap by a block. Once that is freed, the next allocations come from it.
char *growHeap(size_t bytes) {
  constexpr int kUsualMappings = 65536, kLargestInHeap = 4 << 20;
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_MMAP_THRESHOLD, kLargestInHeap);
  mallopt(M_MMAP_MAX, 0);
  auto *block = static_cast<char *>(std::malloc(bytes));
  mallopt(M_MMAP_MAX, kUsualMappings);
  return block;
}

size_t distanceToMultiple(const char *address, size_t multiple) {
  return multiple - reinterpret_cast<uintptr_t>(address) % multiple;
}

void mapAtOnce(size_t bytes) {
  if (char *block = growHeap(bytes)) {
    size_t skipped = distanceToMultiple(block, static_cast<size_t>(getpagesize()));
    madvise(block + skipped, bytes - skipped, MADV_POPULATE_WRITE);
    std::free(block);
  }
}

void useHugePages(size_t bytes) {
  if (char *block = growHeap(bytes)) {
    size_t skipped = distanceToMultiple(block, kHugePage);
    madvise(block + skipped, bytes - skipped, MADV_HUGEPAGE);
    // What lies before the first huge page stays allocated, and so is never touched.
    [[maybe_unused]] static void *const kept = std::realloc(block, skipped);
  }
}

} // namespace

void prepareHeap(size_t inputBytes) {
  constexpr size_t kAlwaysNeeded = size_t{256} << 10, kMost = size_t{64} << 20;
  if (inputBytes < kLargeInput)
    mapAtOnce(kAlwaysNeeded + 8 * inputBytes);
  else
    useHugePages(std::min(4 * kHugePage + 8 * inputBytes, kMost));
}

} // namespace spirule::cli
#else
void spirule::cli::prepareHeap(size_t) {}
#endif
