// The primitives that compute with a rule's floats.
#include "generated/prelude/Primitives.h"

#include <cmath>

namespace spirule::prim {

Float FloatAdd(Rewriter &, Float a, Float b) { return a + b; }
Float FloatSub(Rewriter &, Float a, Float b) { return a - b; }
Float FloatMul(Rewriter &, Float a, Float b) { return a * b; }
Float FloatDiv(Rewriter &, Float a, Float b) { return a / b; }
bool FloatLess(Rewriter &, Float a, Float b) { return a < b; }
bool FloatAtMost(Rewriter &, Float a, Float b) { return a <= b; }
Float FloatNeg(Rewriter &, Float x) { return -x; }
Float FloatAbs(Rewriter &, Float x) { return std::fabs(x); }
Float FloatSqrt(Rewriter &, Float x) { return std::sqrt(x); }
Float FloatFloor(Rewriter &, Float x) { return std::floor(x); }
Float FloatRound(Rewriter &, Float x) { return std::nearbyint(x); }

bool IntOfFloat(Rewriter &, Float x, Int &result) {
  bool fits = x >= -0x1p63 && x < 0x1p63;
  result = fits ? static_cast<Int>(x) : 0;
  return fits;
}

} // namespace spirule::prim
