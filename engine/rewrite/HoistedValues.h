// A table from the calls of `Hoisted` builders to their values.
#pragma once

#include "spirule/ir/Body.h"

#include <array>

namespace spirule {

class HoistedValues {
public:
  /// The builder and its arguments.
  using Key = std::array<Word, 4>;
  Value find(const Key &key) const;
  void add(const Key &key, Value value);
  void clear();

private:
  struct Entry {
    Key key;
    Value value;
  };
  struct Bucket {
    uint32_t hash;
    /// An index into entries_, plus one.
    uint32_t entry;
  };
  void insert(Bucket bucket);

  Vec<Entry> entries_;
  Vec<Bucket> buckets_;
};

} // namespace spirule
