#include "support/Reach.h"

#include <utility>

namespace spirule {

/// Spreads each sought node to all that use it, and to their users, while those have few.
void Reach::summarise() {
  summaries_.resize(nodes_.size());
  std::vector<std::vector<uint32_t>> users(nodes_.size());
  for (uint32_t user = 0; user < nodes_.size(); ++user)
    for (uint32_t used : usesOf(user))
      users[used].push_back(user);
  Vec<uint32_t> open;
  for (uint32_t sought = 0; sought < nodes_.size(); ++sought) {
    if (nodes_[sought].isSought)
      open.push(sought);
    while (!open.empty())
      for (uint32_t user : users[open.pop()])
        if (std::vector<uint32_t> &own = summaries_[user];
            own.size() <= kFew && (own.empty() || own.back() != sought)) {
          own.push_back(sought);
          open.push(user);
        }
  }
}

Span<uint32_t> Reach::from(Span<uint32_t> starts) {
  ++searches_;
  open_.clear();
  found_.clear();
  auto meet = [&](Span<uint32_t> nodes) {
    for (uint32_t node : nodes)
      if (std::exchange(nodes_[node].search, searches_) == searches_)
        continue;
      else if (nodes_[node].isSought)
        found_.push(node);
      else if (!usesOf(node).empty())
        open_.push(node);
  };
  meet(starts);
  // Summaries pay only once a second search passes beyond its starts.
  const uint32_t walked = searches_ == 1 ? UINT32_MAX : open_.size();
  for (uint32_t i = 0; i < open_.size(); ++i) {
    if (i >= walked && summaries_.empty())
      summarise();
    const uint32_t node = open_[i];
    meet(i >= walked && summaries_[node].size() <= kFew ? summaries_[node] : usesOf(node));
  }
  return found_;
}

} // namespace spirule
