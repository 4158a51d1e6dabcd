// What entry points reach, beside a plain search of random graphs.
#include "support/Reach.h"

#include <gmock/gmock.h>
#include <random>
#include <set>

namespace spirule {
namespace {

/// The first `sought` nodes use nothing.
struct Graph {
  uint32_t sought;
  std::vector<std::vector<uint32_t>> uses;

  void search(uint32_t node, std::set<uint32_t> &seen) const {
    if (seen.insert(node).second)
      for (uint32_t used : uses[node])
        search(used, seen);
  }
};

TEST(Reach, FindsEachSoughtNodeOnce) {
  size_t few = 0, many = 0;
  for (uint32_t seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const uint32_t size = seed + 100;
    auto anyNode = [&] { return static_cast<uint32_t>(random() % size); };
    Graph graph{seed, std::vector<std::vector<uint32_t>>(size)};
    Reach reach;
    for (uint32_t node = 0; node < size; ++node) {
      reach.addNode(node < graph.sought);
      for (size_t count = node < graph.sought ? 0 : random() % 7; count != 0; --count)
        reach.addUse(graph.uses[node].emplace_back(anyNode()));
    }
    for (int round = 0; round < 10; ++round) {
      const uint32_t starts[] = {anyNode(), anyNode()};
      std::set<uint32_t> expected;
      for (uint32_t start : starts)
        graph.search(start, expected);
      expected.erase(expected.lower_bound(graph.sought), expected.end());
      Span<uint32_t> found = reach.from(starts);
      ASSERT_THAT(std::vector(found.begin(), found.end()),
                  testing::UnorderedElementsAreArray(expected))
          << "seed " << seed;
      ++(expected.size() > 32 ? many : few);
    }
  }
  // A node that leads to many has no summary.
  EXPECT_GT(few, 100U);
  EXPECT_GT(many, 100U);
}

} // namespace
} // namespace spirule
