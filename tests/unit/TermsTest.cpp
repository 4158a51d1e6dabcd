#include "generated/prelude/Builtin.h"
#include "spirule/ir/Term.h"
#include "spirule/spirule.h"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

namespace spirule {
namespace {

/// Has four threads make the same series of terms at once, and expects that they agree.
template <class Make> std::vector<Term> race(Word count, Make make) {
  std::vector<std::vector<Term>> seen(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(seen.size());
    for (std::vector<Term> &own : seen)
      threads.emplace_back([&] {
        for (Word n = 0; n < count; ++n)
          own.push_back(make(n));
      });
  }
  for (const std::vector<Term> &own : seen)
    EXPECT_TRUE(own == seen[0]);
  return seen[0];
}

// Enough for the table to grow several times while they race.
TEST(Terms, ThreadsAgreeOnEachTerm) {
  constexpr Word kCount = 40000;
  Terms terms(builtInRules());
  const std::vector<Term> made = race(kCount, [&](Word n) { return terms.list({n, -n}); });
  for (Word n = 0; n < kCount; ++n) {
    Term term = made[n];
    ASSERT_EQ(terms.field(term, 1), -n);
    ASSERT_EQ(terms.list({n, -n}), term);
    ASSERT_LT(term.id, terms.size());
  }
}

// A number is stored with the dictionary that has it as its `value`, which no search finds.
TEST(Terms, DictionaryOfNumberIsOneTerm) {
  constexpr Word kCount = 5000;
  Terms terms(builtInRules());
  const Str other = terms.string("other");
  const Term type = terms.intern(IntType::kId, {32});
  const std::vector<Term> made = race(kCount, [&](Word n) {
    return terms.dict({{key::value, terms.intern(IntAttr::kId, {toWord(type), n})}});
  });
  for (Word n = 0; n < kCount; ++n) {
    Term number = terms.lookup(made[n], key::value);
    ASSERT_EQ(terms.field(number, 1), n);
    Term wider = terms.with(made[n], other, number);
    ASSERT_EQ(terms.with(wider, other, {}), made[n]);
    ASSERT_NE(terms.with(wider, key::value, {}), made[n]);
  }
}

} // namespace
} // namespace spirule
