// The primitives that serve constraints.
#include "generated/prelude/Primitives.h"

#include <algorithm>
#include <vector>

namespace spirule::prim {

bool AllDiffer(Rewriter &, List<Int> numbers) {
  std::vector<Int> sorted(numbers.words().begin(), numbers.words().end());
  std::ranges::sort(sorted);
  return std::ranges::adjacent_find(sorted) == sorted.end();
}

bool SameTypes(Rewriter &rw, List<Value> a, List<Value> b) {
  return std::ranges::equal(a.words(), b.words(), [&](Word x, Word y) {
    return rw.body->type(fromWord<Value>(x)) == rw.body->type(fromWord<Value>(y));
  });
}

} // namespace spirule::prim
