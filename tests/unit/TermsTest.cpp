#include "spirule/ir/Term.h"
#include "spirule/spirule.h"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

namespace spirule {
namespace {

// Enough for the table to grow several times while they race.
TEST(Terms, ThreadsAgreeOnEachTerm) {
  constexpr Word kCount = 40000;
  Terms terms(builtInRules());
  std::vector<std::vector<Term>> seen(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(seen.size());
    for (std::vector<Term> &own : seen)
      threads.emplace_back([&] {
        for (Word n = 0; n < kCount; ++n)
          own.push_back(terms.list({n, -n}));
      });
  }
  for (const std::vector<Term> &own : seen)
    EXPECT_TRUE(own == seen[0]);
  for (Word n = 0; n < kCount; ++n) {
    Term term = seen[0][n];
    ASSERT_EQ(terms.field(term, 1), -n);
    ASSERT_EQ(terms.list({n, -n}), term);
    ASSERT_LT(term.id, terms.size());
  }
}

} // namespace
} // namespace spirule
