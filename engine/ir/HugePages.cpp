#include "ir/HugePages.h"

#include <cstdint>
#include <sys/mman.h>
#include <unistd.h>

namespace spirule {

void preferHugePages([[maybe_unused]] void *block, [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr size_t kLeast = size_t{4} << 20;
  if (bytes < kLeast)
    return;
  // Whole pages, with malloc's header: realloc cannot move a mapping that advice has split.
  size_t before = reinterpret_cast<uintptr_t>(block) % static_cast<size_t>(getpagesize());
  madvise(static_cast<char *>(block) - before, before + bytes, MADV_HUGEPAGE);
#endif
}

} // namespace spirule
