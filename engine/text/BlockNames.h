// The labels of one region.
#pragma once

#include "text/ValueNames.h"

namespace spirule::text {

struct BlockName {
  /// Null if the label is new.
  Block block;
  /// Of the label, or until that is read, of its first use.
  Location location;
  bool defined;
};

class BlockNames {
public:
  void clear() { all_.clear(); }
  /// In the order in which they first appear.
  Span<BlockName> all() const { return all_; }

  /// Of the name at `at`, just after its `^`.
  BlockName &find(const char *at) {
    if (all_.empty())
      places_.reset(0);
    ValueNames::Slot slot = places_.scan(at);
    if (Value place = places_.find(slot).first)
      return all_[place.id - 1];
    all_.push({});
    places_.define(slot, {Value{all_.size()}, 1});
    return all_.back();
  }

private:
  /// Binds each name to its place in `all_`, plus one.
  ValueNames places_;
  Vec<BlockName> all_;
};

} // namespace spirule::text
