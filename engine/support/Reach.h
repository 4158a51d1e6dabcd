// Which variables each entry point reaches through calls. Many may call the same functions, so what
// those reach is worked out once.
#pragma once

#include "spirule/support/Vec.h"

#include <vector>

namespace spirule {

/// A graph whose nodes are numbered from 0, in the order in which they are added.
class Reach {
public:
  bool empty() const { return nodes_.empty(); }
  /// A sought node uses no other.
  void addNode(bool isSought) { nodes_.push({uses_.size(), uses_.size(), 0, isSought}); }
  /// Of the last node.
  void addUse(uint32_t used) {
    uses_.push(used);
    ++nodes_.back().end;
  }

  /// The sought nodes among `starts` and those that they lead to, each once. It lasts until the
  /// next call.
  Span<uint32_t> from(Span<uint32_t> starts);

private:
  struct Node {
    uint32_t begin, end;
    /// The search that last met it.
    uint32_t search;
    bool isSought;
  };
  static constexpr size_t kFew = 32;

  Span<uint32_t> usesOf(uint32_t node) const {
    return {uses_.data() + nodes_[node].begin, nodes_[node].end - nodes_[node].begin};
  }
  void summarise();

  Vec<Node> nodes_;
  Vec<uint32_t> uses_, open_, found_;
  uint32_t searches_ = 0;
  /// For each node, the sought ones that it leads to: all, if they are few.
  std::vector<std::vector<uint32_t>> summaries_;
};

} // namespace spirule
