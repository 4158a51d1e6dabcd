// The primitive of Everyday.td, in whose header each name is as it was written.
#include "generated/Everyday.h"

namespace spirule::prim {

Int Least(Rewriter &rewriter, Value) {
  Int distance = 0;
  hook::Distance(rewriter, rewriter.terms.get(Place{10}), distance);
  return distance + (rewriter.rules.phases[phase::Canonicalize].isOutside ? 1 : 0);
}

} // namespace spirule::prim
