#include "support/Pages.h"

#include <cstdint>
#include <sys/mman.h>
#include <unistd.h>

namespace spirule {
namespace {

/// On whole pages, with malloc's header: realloc cannot move a mapping that advice has split.
void advise(void *block, size_t bytes, int advice) {
  size_t before = reinterpret_cast<uintptr_t>(block) % static_cast<size_t>(getpagesize());
  madvise(static_cast<char *>(block) - before, before + bytes, advice);
}

} // namespace

void populatePages([[maybe_unused]] void *block, [[maybe_unused]] size_t bytes) {
#ifdef MADV_POPULATE_WRITE
  if (bytes >= size_t{128} << 10)
    advise(block, bytes, MADV_POPULATE_WRITE);
#endif
}

void preferHugePages([[maybe_unused]] void *block, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes >= size_t{8} << 20)
    advise(block, bytes, MADV_HUGEPAGE);
#endif
}

void releaseFilePages(const void *block, size_t bytes) {
  advise(const_cast<void *>(block), bytes, MADV_DONTNEED);
}

} // namespace spirule
