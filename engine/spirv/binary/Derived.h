// A binary that was made from another input, and where in that each instruction came from.
#pragma once

#include "spirule/ir/Module.h"

#include <algorithm>

namespace spirule::binary {

/// From this word on, until the next place, the words stand for what is at `source`.
struct Place {
  uint32_t word;
  Location source;
};

struct Derived {
  std::vector<uint32_t> words;
  std::vector<Place> places;

  Location sourceOf(Location word) const {
    auto after = std::ranges::upper_bound(places, word, {}, &Place::word);
    return word == kNoLocation || after == places.begin() ? kNoLocation : after[-1].source;
  }
};

} // namespace spirule::binary
