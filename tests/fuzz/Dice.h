// The random choices of one mutation, which follow from libFuzzer's seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

/// libFuzzer's own mutation of bytes.
extern "C" size_t LLVMFuzzerMutate(char *data, size_t size, size_t maxSize);

namespace spirule::fuzz {

class Dice {
public:
  explicit Dice(unsigned seed) : state_(seed) {}

  /// 0 if `count` is.
  size_t below(size_t count) {
    state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
    return count == 0 ? 0 : (state_ >> 33) % count;
  }
  bool oneIn(size_t count) { return below(count) == 0; }
  template <class Items> auto &pick(Items &&items) { return items[below(std::size(items))]; }

private:
  uint64_t state_;
};

} // namespace spirule::fuzz
