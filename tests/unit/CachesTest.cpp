// What remembers the results of Cached functions and of Hoisted builders.
#include "spirule/rewrite/Rewriter.h"
#include "spirule/spirule.h"

#include <gtest/gtest.h>

namespace spirule {
namespace {

constexpr char kFunctions[2] = {};

TEST(Memo, TellsApartCallsThatShareAPlace) {
  Memo<2, 2> memo;
  constexpr Word kSameHash = Word{1} << 32 | 5;
  memo.fill(7, kFunctions, 0, Word{5}, Word{6});
  ASSERT_NE(memo.find(kFunctions, 0, Word{5}, Word{6}), nullptr);
  EXPECT_EQ(*memo.find(kFunctions, 0, Word{5}, Word{6}), 7);
  EXPECT_EQ(memo.find(kFunctions, 0, kSameHash, Word{6}), nullptr);
  EXPECT_EQ(memo.find(kFunctions + 1, 0, Word{5}, Word{6}), nullptr);
}

TEST(Memo, RecallsAResultThatLostItsPlace) {
  Memo<2, 2> memo;
  memo.fill(7, kFunctions, 0, Word{5});
  memo.fill(8, kFunctions + 1, 0, Word{5});
  EXPECT_EQ(memo.recall(kFunctions, 0, Word{1} << 32 | 5), nullptr);
  for (int turn = 0; turn < 4; ++turn) {
    const char *function = kFunctions + turn % 2;
    ASSERT_EQ(memo.find(function, 0, Word{5}), nullptr);
    const Word *held = memo.recall(function, 0, Word{5});
    ASSERT_NE(held, nullptr);
    EXPECT_EQ(*held, 7 + turn % 2);
    EXPECT_EQ(memo.find(function, 0, Word{5}), held);
  }
}

TEST(Memo, KeepsEpochsApart) {
  Memo<2, 2> memo;
  memo.fill(8, kFunctions + 1, 0, Word{5});
  memo.fill(7, kFunctions, 0, Word{5});
  for (int epoch = 1; epoch <= UINT8_MAX; ++epoch) {
    memo.setEpoch(epoch);
    ASSERT_EQ(memo.find(kFunctions, 0, Word{5}), nullptr) << epoch;
    ASSERT_EQ(memo.recall(kFunctions + 1, 0, Word{5}), nullptr) << epoch;
  }
  memo.setEpoch(0);
  EXPECT_NE(memo.find(kFunctions, 0, Word{5}), nullptr);
}

// Often enough for the count of epochs to wrap.
TEST(Rewriter, RemembersByTargetUntilItForgets) {
  Terms terms(builtInRules());
  Rewriter rewriter(builtInRules(), terms);
  auto held = [&] {
    const Word *found = rewriter.memo.find(kFunctions, 0, Word{5});
    return found ? *found : -1;
  };
  for (Word n = 0; n < 1000; ++n) {
    rewriter.setTarget(terms.list({n}));
    ASSERT_EQ(held(), -1) << n;
    rewriter.memo.fill(n, kFunctions, 0, Word{5});
    ASSERT_EQ(held(), n);
  }
  rewriter.setTarget(terms.list({998}));
  EXPECT_EQ(held(), 998);
  rewriter.forgetCached();
  EXPECT_EQ(held(), -1);
  rewriter.setTarget(terms.list({999}));
  EXPECT_EQ(held(), -1);
}

TEST(HoistedValues, FindsEachOfASeriesUntilItIsCleared) {
  HoistedValues values;
  // A table that grew is replaced, and a small one is reused.
  for (uint32_t count : {5000, 20, 20}) {
    for (uint32_t n = 1; n <= count; ++n)
      values.add({kFunctions, 0, n % 3, n}, Value{n});
    for (uint32_t n = 1; n <= count; ++n) {
      ASSERT_EQ(values.find({kFunctions, 0, n % 3, n}).id, n);
      ASSERT_FALSE(values.find({kFunctions, 0, n % 3 + 1, n}));
      ASSERT_FALSE(values.find({kFunctions + 1, 0, n % 3, n}));
      ASSERT_FALSE(values.findQuickly({kFunctions + 1, 0, n % 3, n}));
    }
    values.clear();
    for (uint32_t n = 1; n <= count; ++n) {
      ASSERT_FALSE(values.find({kFunctions, 0, n % 3, n}));
      ASSERT_FALSE(values.findQuickly({kFunctions, 0, n % 3, n}));
    }
  }
}

} // namespace
} // namespace spirule
