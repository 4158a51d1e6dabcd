// Where the values of a region stand in the tree that it becomes.
#pragma once

#include "dialects/passes/Nesting.h"

namespace spirule {

/// A value that one of the graph's blocks defines, or that is made for it.
struct Definition {
  uint32_t scope;
  uint32_t depth;
  uint32_t endDepth; ///< Less than `depth` if it is used outside its scope.
  Value current;     ///< What stands for it at the place being written.
};

/// By value. One table serves all the regions of a body in turn.
class Definitions {
public:
  void startRegion() { ++region_; }
  Definition *find(Value value) {
    bool known = value.id < entries_.size() && entries_[value.id].region == region_;
    return known ? &entries_[value.id].definition : nullptr;
  }
  Definition &operator[](uint32_t id) {
    if (id >= entries_.size())
      entries_.appendZeros(id + 1 - entries_.size());
    if (entries_[id].region != region_)
      entries_[id] = {{Nesting::kRoot, 0, 0, {}}, region_};
    return entries_[id].definition;
  }

private:
  struct Entry {
    Definition definition;
    uint32_t region;
  };
  Vec<Entry> entries_;
  uint32_t region_ = 0;
};

} // namespace spirule
