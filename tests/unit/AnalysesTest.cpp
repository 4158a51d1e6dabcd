// What is known of numbers, and dominance, each against a slow and plain way to the same answer.
#include "ir/Dominance.h"
#include "rewrite/analyses/Known.h"
#include "spirule/ir/Module.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <random>
#include <vector>

namespace spirule {
namespace {

using namespace formula;

std::optional<Int> compute(Step step, Int a, Int b) {
  auto x = static_cast<uint64_t>(a), y = static_cast<uint64_t>(b);
  bool divides = b != 0 && (a != INT64_MIN || b != -1), isWidth = y - 1 < 64;
  auto when = [](bool holds, auto give) {
    return holds ? std::optional<Int>(give()) : std::nullopt;
  };
  switch (step) {
  case Add:
    return x + y;
  case Sub:
    return x - y;
  case Mul:
    return x * y;
  case Div:
    return when(divides, [&] { return a / b; });
  case Rem:
    return when(divides, [&] { return a % b; });
  case DivU:
    return when(y != 0, [&] { return x / y; });
  case RemU:
    return when(y != 0, [&] { return x % y; });
  case BitAnd:
    return a & b;
  case BitOr:
    return a | b;
  case BitXor:
    return a ^ b;
  case Shl:
    return y < 64 ? x << y : 0;
  case ShrS:
    return a >> std::min<uint64_t>(y, 63);
  case ShrU:
    return y < 64 ? x >> y : 0;
  case Signed:
    return when(isWidth, [&] { return static_cast<Int>(x << (64 - y)) >> (64 - y); });
  case Unsigned:
    return when(isWidth, [&] { return x << (64 - y) >> (64 - y); });
  case Min:
    return std::min(a, b);
  case Max:
    return std::max(a, b);
  case MinU:
    return std::min(x, y);
  case MaxU:
    return std::max(x, y);
  case Less:
    return a < b;
  case AtMost:
    return a <= b;
  case LessU:
    return x < y;
  default:
    return a == b;
  }
}

bool admits(const Known &known, std::optional<Int> number) {
  return !number || (known.least <= *number && *number <= known.greatest &&
                     (known.zeros & *number) == 0 && (known.ones & ~*number) == 0);
}

TEST(Known, HoldsOfEveryResult) {
  std::mt19937_64 random(1);
  auto anyNumbers = [&] {
    constexpr unsigned kWidths[] = {1, 3, 6, 8, 31, 32, 33, 63, 64};
    unsigned width = kWidths[random() % std::size(kWidths)], spare = random() % 2 * (random() % 4);
    bool isSigned = random() % 2 == 0;
    std::vector<Int> numbers(1 + random() % 3);
    for (Int &number : numbers) {
      uint64_t bits = random();
      number = (isSigned ? static_cast<Int>(bits) >> (64 - width) : bits >> (64 - width)) << spare;
    }
    return numbers;
  };
  auto knownOf = [](const std::vector<Int> &numbers) {
    Known known = Known::exactly(numbers[0]);
    for (Int number : numbers)
      known = either(known, Known::exactly(number));
    return known;
  };
  for (Step step :
       {Add,  Sub,    Mul,      Div, Rem, DivU, RemU, BitAnd, BitOr,  BitXor, Shl,  ShrS,
        ShrU, Signed, Unsigned, Min, Max, MinU, MaxU, Less,   AtMost, LessU,  Equal}) {
    int bounded = 0;
    for (int round = 0; round < 20'000; ++round) {
      std::vector<Int> firsts = anyNumbers(), seconds = anyNumbers();
      Known result = apply(step, knownOf(firsts), knownOf(seconds));
      bounded += result.least != INT64_MIN && result.greatest != INT64_MAX ? 1 : 0;
      for (Int a : firsts)
        for (Int b : seconds)
          ASSERT_TRUE(admits(result, compute(step, a, b))) << a << ' ' << char(step) << ' ' << b;
    }
    EXPECT_GT(bounded, 1000) << char(step);
  }
}

using Graph = std::vector<std::vector<uint32_t>>;

/// Whether the entry reaches a block by a path that avoids another.
bool reaches(const Graph &graph, uint32_t wanted, uint32_t avoided) {
  std::vector<bool> seen(graph.size());
  for (std::vector<uint32_t> pending = {0}; !pending.empty();) {
    uint32_t block = pending.back();
    pending.pop_back();
    if (block == avoided || seen[block])
      continue;
    seen[block] = true;
    pending.insert(pending.end(), graph[block].begin(), graph[block].end());
  }
  return seen[wanted];
}

TEST(DominatorTree, AgreesWithTheDefinition) {
  std::mt19937 random(1);
  Terms terms(builtInRules());
  for (int round = 0; round < 3000; ++round) {
    Graph graph(1 + random() % 10);
    Body body;
    Region region = body.addRegion(kNoLocation);
    std::vector<Block> blocks;
    for (size_t i = 0; i < graph.size(); ++i) {
      Block block = body.addBlock(kNoLocation);
      body.insertBlock(region, blocks.empty() ? Block() : blocks.back(), block);
      blocks.push_back(block);
    }
    for (size_t i = 0; i < graph.size(); ++i) {
      std::vector<Extra> edges;
      for (unsigned count = graph.size() == 1 ? 0 : random() % 4; count > 0; --count) {
        graph[i].push_back(1 + random() % (graph.size() - 1));
        edges.push_back(body.addEdge(blocks[graph[i].back()], {}, kNoLocation));
      }
      body.append(blocks[i], body.addOp(terms, node::Opaque, {}, {}, kNoLocation, {}, edges));
    }
    Vec<uint32_t> numbers;
    DominatorTree tree(body, region, numbers);
    for (uint32_t b = 0; b < graph.size(); ++b) {
      ASSERT_EQ(tree.isReached(b), reaches(graph, b, UINT32_MAX)) << round;
      for (uint32_t a = 0; a < graph.size(); ++a)
        ASSERT_EQ(tree.dominates(a, b), !reaches(graph, b, a)) << round;
    }
  }
}

} // namespace
} // namespace spirule
