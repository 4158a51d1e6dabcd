// The range and the known bits of integer values. They follow from each op's `means`, and for other
// values from what rules state.
#pragma once

#include "rewrite/NodeMap.h"
#include "rewrite/analyses/Known.h"
#include "spirule/rewrite/Rewriter.h"

#include <array>

namespace spirule {

class Facts {
public:
  explicit Facts(Driver &driver);

  void clear();
  /// Of every lane, sign-extended from its width. Each value is worked out once.
  Known of(Value value) {
    uint32_t number = numbers_.get(value);
    return known_[number != 0 ? number : find(value)];
  }
  /// Of an integer type or its vector, if that is known and at most 64; else 0.
  Int widthOf(Type type) {
    KnownWidth &known = widths_[type.id % kWidths];
    if (known.type != type) [[unlikely]]
      known = {type, findWidth(type)};
    return known.bits;
  }

private:
  /// All that the facts of an op with a formula follow from. `outer` has the numbers of the
  /// first and the last operand, and `inner` those between.
  struct Shape {
    uint64_t typeAndAttrs, kindAndFirstType, outer, inner;
    bool operator==(const Shape &) const = default;
  };
  static_assert(formula::kMostOperands == 4);
  struct KnownWidth {
    Type type;
    uint32_t bits;
  };
  static constexpr size_t kWidths = 16;
  struct Answer {
    Shape shape;
    uint32_t number;
  };

  uint32_t find(Value value);
  uint32_t numberOf(const Known &found, Int width);
  uint32_t findWidth(Type type) const;
  Known cut(Value op, const Known &exact, Int width);
  Known evaluate(Op op, const char *steps);
  Known stated(Value value, Int width);

  Rewriter &rw_;
  /// Into `known_`, whose first is unused and whose second says nothing.
  NodeMap<uint32_t> numbers_;
  Vec<Known> known_;
  /// By width, once it is needed: the number that says nothing else.
  std::array<uint32_t, 65> unknown_ = {};
  /// Most values say nothing, so the same op meets the same facts again and again.
  Vec<Answer> answers_;
  Vec<Value> path_;
  std::array<KnownWidth, kWidths> widths_ = {};
  /// Of rules that state facts and ask for others.
  unsigned nesting_ = 0;
};

} // namespace spirule
