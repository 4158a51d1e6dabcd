// A side table: one record for each node of a body, zero until it is written.
#pragma once

#include "spirule/ir/Ids.h"
#include "spirule/support/Vec.h"

namespace spirule {

/// It grows on demand, so a table that is never used costs nothing.
template <class T> class NodeMap {
public:
  /// The reference lasts until the next call.
  T &operator[](NodeId node) {
    if (node.id >= records_.size()) [[unlikely]]
      grow(node.id + kAhead);
    return records_[node.id];
  }
  T get(NodeId node) const { return node.id < records_.size() ? records_[node.id] : T{}; }
  /// Makes room for all ids below `size`, for `data`.
  void cover(uint32_t size) {
    if (size > records_.size())
      grow(size);
  }
  void reserve(size_t size) { records_.reserve(size); }
  T *data() { return records_.data(); }
  const T *data() const { return records_.data(); }
  void clear() { records_.clear(); }

private:
  static constexpr uint32_t kAhead = 128;
  [[gnu::noinline]] void grow(uint32_t size) { records_.appendZeros(size - records_.size()); }

  Vec<T> records_;
};

} // namespace spirule
