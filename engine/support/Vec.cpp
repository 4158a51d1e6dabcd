#include "spirule/support/Vec.h"

#include "support/Pages.h"

#include <algorithm>
#include <new>

namespace spirule {

void *growArray(void *data, size_t recordSize, size_t needed, uint32_t &capacity) {
  constexpr size_t kMost = INT32_MAX;
  size_t wanted = std::min(std::max({needed, size_t{capacity} * 2, size_t{16}}), kMost);
  void *grown = needed <= kMost ? std::realloc(data, wanted * recordSize) : nullptr;
  if (!grown)
    throw std::bad_alloc();
  preferHugePages(grown, wanted * recordSize);
  capacity = static_cast<uint32_t>(wanted);
  return grown;
}

} // namespace spirule
