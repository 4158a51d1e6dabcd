#include "spirule/rewrite/HoistedValues.h"

#include <utility>

namespace spirule {

Value HoistedValues::find(const Call &call) const {
  size_t mask = entries_.size() - 1;
  for (size_t place = placeOf(call); entries_[place].round == round_; place = (place + 1) & mask)
    if (holds(entries_[place], call))
      return entries_[place].value;
  return {};
}

[[gnu::always_inline]] inline void HoistedValues::insert(const Call &call, Value value) {
  size_t mask = entries_.size() - 1, place = placeOf(call);
  while (entries_[place].round == round_)
    place = (place + 1) & mask;
  entries_[place] = {call, value, round_};
}

[[gnu::noinline]] void HoistedValues::resize(unsigned bits) {
  Vec<Entry> larger;
  larger.assignZeros(size_t{1} << bits);
  shift_ = 64 - bits;
  for (const Entry &entry : std::exchange(entries_, std::move(larger)))
    if (entry.round == round_)
      insert(entry.call, entry.value);
}

void HoistedValues::add(const Call &call, Value value) {
  if (++count_ * 2 > entries_.size()) [[unlikely]]
    resize(64 - shift_ + 1);
  insert(call, value);
}

void HoistedValues::clear() {
  constexpr unsigned kFirstBits = 7, kMostKept = 512;
  count_ = 0;
  // A table that is larger than most functions need would spread them over more of the cache.
  if (++round_ == 0 || entries_.empty() || entries_.size() > kMostKept) {
    entries_ = {};
    round_ = 1;
    resize(kFirstBits);
  }
}

} // namespace spirule
