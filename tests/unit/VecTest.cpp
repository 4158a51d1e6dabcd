// The growable array.
#include "spirule/support/Vec.h"

#include <gtest/gtest.h>

namespace spirule {
namespace {

TEST(Vec, KeepsItsRecordsWhenItGrowsAndIsCopied) {
  Vec<uint32_t> numbers;
  for (uint32_t i = 0; i < 10000; ++i)
    numbers.push(i);
  Vec<uint32_t> copy = numbers;
  numbers.assignZeros(3);
  ASSERT_EQ(copy.size(), 10000U);
  for (uint32_t i = 0; i < copy.size(); ++i)
    ASSERT_EQ(copy[i], i);
  EXPECT_EQ(numbers.size(), 3U);
  EXPECT_EQ(numbers.back(), 0U);
}

} // namespace
} // namespace spirule
